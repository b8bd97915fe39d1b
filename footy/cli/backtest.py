from pathlib import Path
from typing import Annotated, Any

from typer import Option

import footy
from footy.cli.shared import (
    End,
    Files,
    Format,
    Plot,
    fitting_options,
    number,
    option,
    progress_bar,
    reading_options,
    show,
    takes,
)
from footy.errors import require_choice
from footy.render import formats
from footy.render.study_views import show_backtest

_SWITCHES = ("plain", "home_advantage", "team_home_advantage")


def _changes(text: str) -> Any:
    """Fitting options from a text such as "family=skellam half-life=300 no-home-advantage"."""
    changes: dict[str, Any] = {}
    for word in text.split():
        name, _, value = word.lstrip("-").partition("=")
        name = name.replace("-", "_")
        if name.removeprefix("no_") in _SWITCHES:
            require_choice(f"{name} in --compare", value.lower() or "true", ("true", "false"))
            changes[name.removeprefix("no_")] = name.startswith("no_") == (value.lower() == "false")
        elif not value:
            changes["family"] = word
        else:
            changes[name] = number("--compare", value, float) if name == "prior" else value
    return changes


@takes(fitting_options, reading_options)
def command(
    files: Files,
    start: Annotated[str, option("DATE", "The first day to forecast.", "--from")],
    end: End = None,
    every: Annotated[
        str, Option(metavar="PERIOD", help="Refit every day, week, month, quarter or year.")
    ] = "week",
    compare: Annotated[
        list[str] | None,
        option(
            "SETTINGS",
            'Also score a family, or settings such as "use=goals half-life=300". Repeatable.',
        ),
    ] = None,
    forecasts: Annotated[Path | None, option("OUT.csv", "Save every match's forecast.")] = None,
    bets: Annotated[
        bool,
        Option("--bets", help="Report what flat stakes at the files' odds would have returned."),
    ] = False,
    min_edge: Annotated[
        float, Option(metavar="SHARE", help="The edge that --bets needs to bet.")
    ] = 0.05,
    format: Format = "table",
    plot: Plot = None,
    **options: Any,
) -> None:
    """Measure forecasts on matches that the model had not seen.

    \b
    Example:
      footy backtest data/football.csv --from 2016-07-01 --every month --compare plain
    """
    if forecasts:
        formats.require_forecasts_target(forecasts)
    options |= {
        "compare": [_changes(text) for text in compare or ()],
        "bets": bets,
        "min_edge": min_edge,
    }
    with progress_bar("Walking forward") as progress:
        report = footy.backtest(files, start, end, every, progress=progress, **options)
    if forecasts:
        formats.write_csv(forecasts, report.forecasts)
    show(report, format, show_backtest, plot)
