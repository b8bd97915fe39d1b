"""The grid of each team's coming fixtures."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure

from footy.api.outlook import Outlook
from footy.api.short_names import short_names
from footy.render.canvas import (
    RED,
    SKY,
    cell_text,
    ratings_date,
    set_page,
    short,
)
from footy.render.views.outlook import DIFFICULTY, outlook_title, venue

_MOST_NAMED_ROUNDS = 12


def draw_outlook(report: Outlook, figure: Figure) -> None:
    teams, titles = report.teams, report.round_titles()
    names, width = {team["team"]: team["code"] for team in teams}, 0.65
    if len(titles) <= _MOST_NAMED_ROUNDS:
        names, width = short_names(list(names)), 1.45
    size = (max(8, 3 + width * len(titles)), 2.2 + 0.36 * len(teams))
    key = "Points are expected points. H is home, A away and N neutral"
    set_page(figure, size, outlook_title(report), key, ratings_date(report.model))
    axes = figure.subplots()
    colours = LinearSegmentedColormap.from_list("", [SKY, "#F4F4F4", RED])
    shades = ScalarMappable(Normalize(25, 75), colours)
    _cells(axes, report, names, shades)
    middles = np.arange(len(teams)) + 0.5
    axes.set(xlim=(0, len(titles)), ylim=(len(teams), 0))
    axes.set_xticks(np.arange(len(titles)) + 0.5, map(short, titles), size=8)
    axes.set_yticks(middles, [short(team["team"]) for team in teams])
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    totals = axes.secondary_yaxis("right")
    totals.set_ticks(middles, [f"{team['expected_points']:.1f} pts" for team in teams])
    totals.tick_params(length=0)
    totals.spines[:].set_visible(False)
    figure.colorbar(
        shades,
        ax=axes,
        location="bottom",
        label=DIFFICULTY,
        extend="both",
        aspect=50,
        shrink=0.6,
        pad=0.15 / size[1],  # a share of the height
        fraction=0.5 / size[1],
    )


def _cells(axes: Axes, report: Outlook, names: Mapping[str, str], shades: ScalarMappable) -> None:
    """Fixtures in the same round share its cell."""
    boxes, difficulties = [], []
    for row, team in enumerate(report.teams):
        for left, fixtures in enumerate(report.by_round(team)):
            for at, fixture in enumerate(fixtures):
                top, bottom = row + at / len(fixtures), row + (at + 1) / len(fixtures)
                boxes.append([(left, top), (left + 1, top), (left + 1, bottom), (left, bottom)])
                difficulties.append(fixture["difficulty"])
                text = f"{short(names[fixture['opponent']], 18)} ({venue(fixture)})"
                if len(fixtures) == 1:
                    text += f"\n{fixture['expected_points']:.1f} pts"
                cell_text(axes, left + 0.5, (top + bottom) / 2, text)
    colours = shades.to_rgba(np.array(difficulties))
    axes.add_collection(PolyCollection(boxes, facecolors=colours, edgecolors="white"))
