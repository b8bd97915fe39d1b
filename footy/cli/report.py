from footy.api.report import ReportRequest
from footy.cli.flags import Options, command
from footy.cli.output import Output, progress_bar
from footy.render.blocks import Note
from footy.render.report import report


@command(ReportRequest, Output, arguments=["source"])
def run(options: Options) -> None:
    """Write a league's or a cup's forecast as a web page to share.

    \b
    Example:
      footy report champions-league-2026-27 --to page.html --runs 5000
    """
    output = Output(options)
    with progress_bar("Simulating") as progress:
        result = report(**options, progress=progress)
    output.show(result, lambda written: [Note(f"Wrote {written.file}.")])
