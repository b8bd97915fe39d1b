"""Plots of a cup's or a season's chances."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from footy.api.season import SeasonForecast
from footy.api.simulate import CupForecast
from footy.api.simulation.forecast import CompetitionForecast
from footy.errors import FootyError
from footy.render.blocks import HeatChart
from footy.render.canvas import (
    COLOURS,
    MARKERS,
    date_ticks,
    has_room_for_numbers,
    heat_map,
    ratings_date,
    set_page,
    short,
)
from footy.render.phrases import one_line, percent
from footy.render.views.cups import chances_of, followed, outcome_titles
from footy.render.views.positions import by_mean_position
from footy.render.views.season import season_title, zone_titles
from footy.render.views.stakes import races
from footy.wording import counted, listed

_MOST_ROWS = 48


def _basis(report: CupForecast | SeasonForecast) -> list[str]:
    supposed = f"Supposing {listed(report.supposed)}" if report.supposed else ""
    return [supposed, ratings_date(report.model), counted(report.runs, "simulation")]


def draw_cup(report: CupForecast, figure: Figure) -> None:
    teams, titles = report.teams[:_MOST_ROWS], outcome_titles(report)
    if report.timeline is not None:
        _timeline(report, report.competition, followed(report), figure)
        return
    if not titles:
        raise FootyError(f"{report.competition} has no rounds or zones to plot.")
    rest = len(report.teams) - len(teams)
    set_page(
        figure,
        (max(6, 2 + 0.8 * len(titles)), 1.6 + 0.2 * len(teams)),
        f"{report.competition}: chance of each round, %",
        f"{counted(rest, 'more team')} not shown" if rest else "",
        f"After the matches of {report.as_of}" if report.as_of else "",
        *_basis(report),
    )
    names, chances = [team["team"] for team in teams], [chances_of(report, team) for team in teams]
    heat_map(figure.subplots(), HeatChart(names, list(titles.values()), chances), 1)


def draw_season(report: SeasonForecast, figure: Figure) -> None:
    name = season_title(report.competition, report.season)
    if report.timeline is not None:
        _timeline(report, name, zone_titles(report), figure)
        return
    positions = {team["team"]: team["positions"] for team in report.teams}
    teams, places = by_mean_position(positions), max(map(len, positions.values()))
    size = (max(7, 2 + 0.33 * places), 1.6 + 0.24 * len(teams))
    if not has_room_for_numbers(places):
        size = (11, 1.6 + 0.14 * len(teams))
    title = f"{name}: chance of each final position, %"
    set_page(figure, size, title, f"After {counted(report.played, 'match')}", *_basis(report))
    chances = [positions[team] + [0] * (places - len(positions[team])) for team in teams]
    heat_map(figure.subplots(), HeatChart(teams, range(1, places + 1), chances), 0)


def _timeline(
    report: CompetitionForecast, name: str, titles: Mapping[str, str], figure: Figure
) -> None:
    found = races(report, titles)
    if not found:
        raise FootyError(f"No chance in {name} has been large enough to plot.")
    title = f"{name}: how the chances moved, to {found[0].dates[-1]}"
    set_page(figure, (9, 1 + 2.3 * len(found)), title, counted(report.runs, "simulation"))
    panels = figure.subplots(len(found), sharex=True, squeeze=False)[:, 0]
    for axes, race in zip(panels, found, strict=True):
        dates = np.array(race.dates, "M8[D]")
        for team, chances in race.chances.items():
            at = race.styles[team]
            axes.plot(dates, chances, color=COLOURS[at], marker=MARKERS[at], ms=3, lw=1.2)
        labels = [f"{short(team)} {percent(own[-1])}" for team, own in race.chances.items()]
        axes.legend(axes.lines, labels, loc="center left", bbox_to_anchor=(1, 0.5))
        axes.set(title=one_line(titles[race.outcome]), ylim=(-0.02, None))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.yaxis.grid(True)
        date_ticks(axes.xaxis)
