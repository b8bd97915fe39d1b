from footy.api.outlook import OutlookRequest, outlook
from footy.cli.flags import Options, command
from footy.cli.output import PlottedOutput
from footy.render.views.outlook import outlook_view


@command(OutlookRequest, PlottedOutput, arguments=["source"])
def run(options: Options) -> None:
    """Show each team's next matches, and how hard they are.

    The matches are the files' rows with no score or, with --before, those from that day on.

    \b
    Example:
      footy outlook data/football.csv --where "division=Serie A" --before 2017-01-01 --next 5
    """
    output = PlottedOutput(options)
    output.show(outlook(**options), outlook_view)
