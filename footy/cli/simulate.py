import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import footy
from footy.api.simulate import DEFAULT_RUNS
from footy.cli.shared import (
    Adjust,
    Format,
    ModelPath,
    Newcomer,
    Order,
    Plot,
    Runs,
    Seed,
    Uncertainty,
    option,
    progress_bar,
    reading_options,
    show,
    takes,
)
from footy.errors import UsageError
from footy.render.simulation_views import show_competitions, show_cup, show_fixtures
from footy.storage.competition_file import locate


@takes(reading_options)
def command(
    competition: Annotated[
        str | None, Argument(metavar="COMPETITION", help="A bundled competition, or a TOML file.")
    ] = None,
    list_bundled: Annotated[bool, Option("--list", help="List the bundled competitions.")] = False,
    template: Annotated[
        bool, Option("--template", help="Print the competition's file, to copy and edit.")
    ] = False,
    fixtures: Annotated[
        bool, Option("--fixtures", help="List the group matches still to play.")
    ] = False,
    results: Annotated[
        list[Path] | None, option("FILE", "Results so far; other matches in the file are ignored.")
    ] = None,
    shootouts: Annotated[
        Path | None, option("FILE", "Shoot-outs so far, with a winner column.")
    ] = None,
    order: Order = None,
    groups: Annotated[bool, Option("--groups", help="Also show group positions.")] = False,
    runs: Runs = DEFAULT_RUNS,
    seed: Seed = 0,
    uncertainty: Uncertainty = True,
    model: ModelPath = None,
    newcomer: Newcomer = None,
    adjust: Adjust = None,
    format: Format = "table",
    plot: Plot = None,
    **options: Any,
) -> None:
    """Simulate a cup: who will reach each round, and win?

    \b
    Examples:
      footy simulate --list
      footy simulate world-cup-2026 --groups
    """
    if list_bundled:
        show(footy.competitions(), format, show_competitions)
    elif competition is None:
        raise UsageError("Name a competition. `footy simulate --list` shows the bundled ones.")
    elif template:
        sys.stdout.buffer.write(locate(competition).read_bytes())
    elif fixtures:
        show(
            footy.group_fixtures(competition, results or None, **options),
            format,
            show_fixtures,
            plot,
        )
    else:
        options |= {
            "results": results or None,
            "shootouts": shootouts,
            "order": order,
            "newcomer": newcomer,
            "adjust": adjust,
        }
        with progress_bar("Simulating") as progress:
            report = footy.simulate(
                competition,
                model,
                runs,
                seed,
                uncertainty=uncertainty,
                progress=progress,
                **options,
            )
        show(report, format, partial(show_cup, groups=groups), plot)
