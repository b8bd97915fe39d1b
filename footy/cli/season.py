from functools import partial
from typing import Annotated, Any

from typer import Option

import footy
from footy.api.simulate import DEFAULT_RUNS
from footy.cli.shared import (
    Adjust,
    Files,
    Format,
    Order,
    Plot,
    Runs,
    Seed,
    Uncertainty,
    fitting_options,
    number,
    option,
    progress_bar,
    reading_options,
    show,
    split_pair,
    takes,
)
from footy.render.simulation_views import show_season


def league_options(
    rules: Annotated[
        str | None,
        option(
            "NAME",
            "premier-league, bundesliga, la-liga, serie-a, ligue-1, or tie-breaks such as "
            "head_to_head_points,goals. By default, from the file's Div, else goal difference "
            "and goals.",
        ),
    ] = None,
    deduct: Annotated[
        list[str] | None, option("TEAM=8", "Take points off a team. Repeatable.")
    ] = None,
    competition: Annotated[
        str | None, option("NAME", "The league to play out, if the files have several.")
    ] = None,
    meetings: Annotated[
        int | None,
        option("N", "How often each pair meets in a season; 0 to play only the file's fixtures."),
    ] = None,
    win_points: Annotated[
        int | None, option("N", "Points for a win, if not the rules' own.")
    ] = None,
    top: Annotated[int, Option(metavar="N", help="How many top places to report.")] = 4,
    relegated: Annotated[
        int | None, option("N", "How many go down, if not the rules' own.")
    ] = None,
    order: Order = None,
    adjust: Adjust = None,
    uncertainty: Uncertainty = True,
) -> dict[str, Any]:
    deductions: dict[str, int] = {}
    for team, points in (split_pair("--deduct", text) for text in deduct or ()):
        deductions[team] = deductions.get(team, 0) + number("--deduct", points, int)
    return {
        "rules": rules,
        "deduct": deductions,
        "competition": competition,
        "meetings": meetings,
        "win_points": win_points,
        "top": top,
        "relegated": relegated,
        "order": order,
        "adjust": adjust,
        "uncertainty": uncertainty,
    }


@takes(league_options, fitting_options, reading_options)
def command(
    files: Files,
    positions: Annotated[
        bool, Option("--positions", help="Also show the chance of every position.")
    ] = False,
    runs: Runs = DEFAULT_RUNS,
    seed: Seed = 0,
    format: Format = "table",
    plot: Plot = None,
    **options: Any,
) -> None:
    """Play out the rest of a league season.

    Earlier seasons in the files feed the ratings. --before replays the season from a past date.

    \b
    Example:
      footy season data/football.csv --where "division=Serie A" --rules serie-a --before 2017-01-01
    """
    with progress_bar("Simulating") as progress:
        report = footy.season(files, runs, seed, progress=progress, **options)
    show(report, format, partial(show_season, positions=positions), plot)
