from typing import Annotated, Any

from typer import Option

import footy
from footy.cli.shared import (
    Format,
    Runs,
    Seed,
    fitting_options,
    number,
    option,
    progress_bar,
    show,
    takes,
)
from footy.render.study_views import show_recovery


@takes(fitting_options)
def command(
    teams: Annotated[int, Option(metavar="N", help="How many teams to invent.")] = 20,
    sizes: Annotated[str | None, option("100,400", "The numbers of matches to try.")] = None,
    runs: Runs = 100,
    seed: Seed = 0,
    format: Format = "table",
    **options: Any,
) -> None:
    """Simulate from known ratings, refit, and measure the error.

    \b
    Example:
      footy recover --plain --sizes 100,400,1600 --runs 50
    """
    counts = [number("--sizes", size, int) for size in sizes.split(",")] if sizes else None
    with progress_bar("Refitting") as progress:
        report = footy.recover(teams, counts, runs, seed, progress=progress, **options)
    show(report, format, show_recovery)
