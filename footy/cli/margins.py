from footy.api.margins import MarginsRequest, margins
from footy.cli.flags import Options, command
from footy.cli.output import PlottedOutput
from footy.render.views.margins import margins_view


@command(MarginsRequest, PlottedOutput, arguments=["source"])
def run(options: Options) -> None:
    """Fit Poisson-difference distributions to match margins.

    \b
    Examples:
      footy margins data/football.csv
      footy margins --counts 0:19,1:27,2:6,3:8,4:1,5:3 --absolute --cells 0 4
    """
    output = PlottedOutput(options)
    output.show(margins(**options), margins_view)
