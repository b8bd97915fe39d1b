from footy.api.check import CheckRequest, check
from footy.cli.flags import Options, command
from footy.cli.output import Output
from footy.render.views.files import check_view


@command(CheckRequest, Output, arguments=["source"])
def run(options: Options) -> None:
    """Report what match files hold, and how they were read.

    \b
    Example:
      footy check data/football.csv
    """
    output = Output(options)
    output.show(check(**options), check_view)
