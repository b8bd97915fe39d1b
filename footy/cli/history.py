from pathlib import Path
from typing import Annotated, Any

from typer import Argument

import footy
from footy.cli.shared import (
    End,
    Format,
    Plot,
    fitting_options,
    option,
    progress_bar,
    reading_options,
    show,
    takes,
)
from footy.render.rating_views import show_history


@takes(fitting_options, reading_options)
def command(
    teams: Annotated[list[str], Argument(metavar="TEAM...", help="The teams to follow.")],
    results: Annotated[list[Path], option("FILE", "A match file or folder. Repeatable.")],
    start: Annotated[str | None, option("DATE", "The first day.", "--from")] = None,
    end: End = None,
    every: Annotated[
        str | None,
        option("PERIOD", "day, week, month, quarter or year. By default it suits the span."),
    ] = None,
    format: Format = "table",
    plot: Plot = None,
    **options: Any,
) -> None:
    """Show teams' ratings over time, as known on each date.

    \b
    Example:
      footy history Juventus Napoli --results data/football.csv --every quarter
    """
    with progress_bar("Rating") as progress:
        report = footy.history(teams, results, start, end, every, progress=progress, **options)
    show(report, format, show_history, plot)
