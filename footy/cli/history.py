from footy.api.history import HistoryRequest, history
from footy.cli.flags import Options, command
from footy.cli.output import PlottedOutput, progress_bar
from footy.render.views.history import history_view


@command(HistoryRequest, PlottedOutput, arguments=["teams"])
def run(options: Options) -> None:
    """Show teams' ratings over time, as known on each date.

    \b
    Example:
      footy history Juventus Napoli --results data/football.csv --every quarter
    """
    output = PlottedOutput(options)
    with progress_bar("Rating") as progress:
        result = history(**options, progress=progress)
    output.show(result, history_view)
