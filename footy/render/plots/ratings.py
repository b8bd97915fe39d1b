"""Plots of ratings, now and over time."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from footy.api.history import History
from footy.api.model import BUNDLED_NAME
from footy.api.rank import RankedLeague, RankedTeam, Ranking
from footy.errors import FootyError
from footy.render.canvas import (
    BLUE,
    COLOURS,
    MARKERS,
    PALE,
    date_ticks,
    label_points,
    log_ticks,
    ratings_date,
    set_page,
    short,
    titled,
)
from footy.wording import counted, option

_MOST_RANKED = 30
_LONGEST_RANKED = 50  # characters; a league's name may end with its country
_MOST_NAMED_LINES = 14


def _other_groups(rows: Sequence[RankedTeam | RankedLeague], leagues: set[str]) -> str:
    """Unconnected groups share no scale, so only the first is drawn, and the plot says so."""
    others = len({row["group"] for row in rows}) - 1
    name = f" ({leagues.pop()})" if len(leagues) == 1 and any(leagues) else ""
    return (
        f"The top of group 1{name}; {counted(others, 'unconnected group')} not shown"
        if others
        else ""
    )


def _competitions(report: Ranking, teams: Sequence[RankedTeam]) -> list[str]:
    if report.model["name"] == BUNDLED_NAME:
        return ["National teams"]
    return [report.league] if report.league else [team["league"] for team in teams]


def _ratios(axes: Axes, names: Sequence[str], rows: Sequence[RankedTeam | RankedLeague]) -> None:
    ratio, low, high = np.transpose([(row["ratio"], row["low"], row["high"]) for row in rows])
    reach, places = (ratio - low, high - ratio), range(len(rows))
    axes.errorbar(ratio, places, xerr=reach, fmt="o", color=BLUE, ms=4, lw=1)
    axes.set_yticks(places, [short(name, _LONGEST_RANKED) for name in names])
    axes.set(xscale="log", title="Attack / defence, 95% intervals", ylim=(len(rows) - 0.5, -0.5))
    log_ticks(axes.xaxis)


def _leagues(report: Ranking, leagues: list[RankedLeague], figure: Figure) -> None:
    rows = [row for row in leagues if row["group"] == leagues[0]["group"]][:_MOST_RANKED]
    size, title = (8, max(3, 1.4 + 0.2 * len(rows))), f"The top {counted(len(rows), 'league')}"
    set_page(figure, size, title, _other_groups(leagues, set()), ratings_date(report.model))
    _ratios(figure.subplots(), [row["league"] for row in rows], rows)


def draw_ranking(report: Ranking, figure: Figure) -> None:
    if report.leagues:
        _leagues(report, report.leagues, figure)
        return
    if not report.teams:
        raise FootyError(f"There is no team to plot. Add {option('all', True)}.")
    teams = [team for team in report.teams if team["group"] == report.teams[0]["group"]][
        :_MOST_RANKED
    ]
    attack, defence = np.transpose([(team["attack"], team["defence"]) for team in teams])
    names = [team["team"] for team in teams]
    set_page(
        figure,
        (12, max(5, 2 + 0.22 * len(teams))),
        titled(_competitions(report, teams), f"the top {len(teams)}"),
        _other_groups(report.teams, {team["league"] for team in teams}),
        ratings_date(report.model),
    )
    left, right = figure.subplots(1, 2, width_ratios=(2, 1))
    _ratios(right, names, teams)
    left.scatter(attack, defence, color=BLUE, s=16)
    left.margins(0.24, 0.1)  # room for a long name beside the outermost dot
    left.invert_yaxis()
    left.set(
        title="Better teams lie up and to the right",
        xlabel="Attack: goals scored, times average",
        ylabel="Defence: goals conceded, times average",
    )
    label_points(figure, left, np.column_stack([attack, defence]), names)


def draw_history(report: History, figure: Figure) -> None:
    dates = sorted({row["date"] for row in report.history})
    ratios = {(row["team"], row["date"]): row["ratio"] for row in report.history}
    latest = {row["team"]: row["ratio"] for row in report.history}
    teams = sorted(latest, key=lambda team: -latest[team])
    named = teams if len(teams) <= _MOST_NAMED_LINES else teams[: len(COLOURS)]
    set_page(
        figure,
        (9, 4.8),
        titled(report.competitions, "ratings as they were known at the time"),
        f"{dates[0]} to {dates[-1]}",
        "" if named == teams else f"The {len(teams) - len(named):,} lower teams are in pale grey",
    )
    axes, days = figure.subplots(), np.array(dates, "M8[D]")
    for at, team in enumerate(teams):
        values = [ratios.get((team, date), np.nan) for date in dates]
        if at < len(named):
            marker = MARKERS[(at + at // len(COLOURS)) % len(MARKERS)]
            axes.plot(days, values, color=COLOURS[at % len(COLOURS)], marker=marker, ms=3, lw=1.2)
        else:
            axes.plot(days, values, color=PALE, lw=0.6, zorder=1)
    axes.set(yscale="log", ylabel="Attack / defence; an average team has 1")
    date_ticks(axes.xaxis)
    log_ticks(axes.yaxis)
    figure.legend(axes.lines[: len(named)], list(map(short, named)), loc="outside right center")
