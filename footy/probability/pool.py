"""What each possible pick earns in a prediction pool."""

from dataclasses import dataclass

import numpy as np

from footy.arrays import Floats, Ints
from footy.errors import require_between
from footy.probability.grid import ScoreGrid
from footy.wording import option


@dataclass(frozen=True, kw_only=True)
class Points:
    """A pick earns the best that it qualifies for.

    `draw` is for a draw of another score, in place of `margin` and `result`. `close` is for the
    right result with a score that is one goal out, or two with the right margin.
    """

    exact: float = 0.0
    margin: float = 0.0
    result: float = 0.0
    draw: float = 0.0
    close: float = 0.0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            require_between(f"{name} in {option('points')}", value, 0, 1e6)

    @classmethod
    def of(cls, **given: float) -> "Points":
        """Unless `draw` is given, a draw of another score has the right margin."""
        draw = max(0, given.get("margin", 0), given.get("result", 0))
        return cls(**{name: float(value) for name, value in ({"draw": draw} | given).items()})


USUAL_POINTS = Points.of(exact=4, margin=3, result=2)
# Each site's default points. Superbru's are from a summary of its rules.
POOLS = {
    "kicktipp": Points.of(exact=4, margin=3, result=2, draw=2),
    "superbru": Points.of(exact=3, close=1.5, result=1),
}


def expected_points(grid: ScoreGrid, points: Points) -> Floats:
    """For picking each cell of the grid: (home goals, away goals, fixtures)."""
    rows, columns = grid.cells.shape[:2]
    leads = np.subtract.outer(np.arange(rows), np.arange(columns))
    same_margin = grid.margin.chances[leads + columns - 1]
    same_result = grid.result()[1 - np.sign(leads)]
    for_margin = np.where(leads == 0, points.draw, max(points.margin, points.result))[:, :, None]
    # Each narrower hit adds what it pays beyond the wider one that contains it.
    earned: Floats = (
        points.result * same_result
        + (for_margin - points.result) * same_margin
        + np.maximum(max(points.exact, points.close) - for_margin, 0) * grid.cells
    )
    if points.close:
        one_out = _nearby(grid.cells, leads, [(1, 0), (-1, 0), (0, 1), (0, -1)])
        two_out = _nearby(grid.cells, leads, [(1, 1), (-1, -1)])
        earned += max(points.close - points.result, 0) * one_out
        earned += np.maximum(points.close - for_margin, 0) * two_out
    return earned


def _nearby(cells: Floats, leads: Ints, steps: list[tuple[int, int]]) -> Floats:
    """The chance of a score one of these steps from each cell, with the same result."""
    rows, columns = leads.shape
    padded, chances = np.pad(cells, ((1, 1), (1, 1), (0, 0))), np.zeros(cells.shape)
    for home, away in steps:
        is_same = np.sign(leads + home - away) == np.sign(leads)
        chances += is_same[:, :, None] * padded[1 + home :, 1 + away :][:rows, :columns]
    return chances
