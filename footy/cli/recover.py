from footy.api.recover import RecoverRequest, recover
from footy.cli.flags import Options, command
from footy.cli.output import Output, progress_bar
from footy.render.views.recovery import recovery_view


@command(RecoverRequest, Output)
def run(options: Options) -> None:
    """Simulate from known ratings, refit, and measure the error.

    \b
    Example:
      footy recover --plain --sizes 100,400,1600 --runs 50
    """
    output = Output(options)
    with progress_bar("Refitting") as progress:
        result = recover(**options, progress=progress)
    output.show(result, recovery_view)
