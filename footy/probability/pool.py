"""What each possible pick earns in a prediction pool."""

from dataclasses import dataclass

import numpy as np

from footy.arrays import Floats
from footy.errors import require_between
from footy.probability.grid import ScoreGrid
from footy.wording import option


@dataclass(frozen=True)
class Points:
    """A pick earns the best that it qualifies for. A draw of another score has the right margin."""

    exact: float = 4
    margin: float = 3
    result: float = 2

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            require_between(f"{name} in {option('points')}", value, 0, 1e6)


def expected_points(grid: ScoreGrid, points: Points) -> Floats:
    """For picking each cell of the grid: (home goals, away goals, fixtures)."""
    rows, columns = grid.cells.shape[:2]
    diagonal = np.arange(rows)[:, None] - np.arange(columns) + columns - 1
    same_margin = grid.margin.chances[diagonal]
    same_result = grid.result()[1 - np.sign(grid.margin.values[diagonal])]
    for_margin = max(points.margin, points.result)
    earned: Floats = (
        points.result * same_result
        + (for_margin - points.result) * same_margin
        + max(points.exact - for_margin, 0) * grid.cells
    )
    return earned
