from typing import Any

import footy
from footy.cli.shared import Files, Format, reading_options, show, takes
from footy.render.rating_views import show_check


@takes(reading_options)
def command(files: Files, format: Format = "table", **options: Any) -> None:
    """Report what match files hold, and how they were read.

    \b
    Example:
      footy check data/football.csv
    """
    show(footy.check(files, **options), format, show_check)
