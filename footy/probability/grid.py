"""The score grid, from which every forecast and market is read."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from footy.arrays import Floats, Ints
from footy.errors import FootyError
from footy.probability.families import Family

MAX_RATE = 2_000
_CELLS_PER_BATCH = 400_000


@dataclass(frozen=True)
class Counts:
    """A distribution on whole numbers for each fixture: `chances` is (values, fixtures)."""

    values: Ints
    chances: Floats


@dataclass(frozen=True)
class ScoreGrid:
    """`cells[i, j, n]` is the chance that fixture n has i more home and j more away goals."""

    cells: Floats
    score: tuple[int, int] = (0, 0)

    @classmethod
    def of(cls, family: Family, rates: Floats, score: tuple[int, int] = (0, 0)) -> "ScoreGrid":
        if not rates.max(initial=0) <= MAX_RATE:
            raise FootyError(f"A side would score over {MAX_RATE:,} goals, which is the limit.")
        return cls(family.grid(rates), score)

    @cached_property
    def margin(self) -> Counts:
        """Home goals minus away goals."""
        lowest = self.score[0] - self.score[1] - self.cells.shape[1] + 1
        return _counts(lowest, _diagonal_sums(self.cells[:, ::-1]))

    @cached_property
    def total(self) -> Counts:
        return _counts(sum(self.score), _diagonal_sums(self.cells))

    @cached_property
    def home_goals(self) -> Counts:
        return _counts(self.score[0], self.cells.sum(axis=1))

    @cached_property
    def away_goals(self) -> Counts:
        return _counts(self.score[1], self.cells.sum(axis=0))

    @cached_property
    def weaker_side_goals(self) -> Counts:
        """The smaller of the two scores, capped at 1: whether both sides score."""
        both = self.cells[self.score[0] == 0 :, self.score[1] == 0 :].sum(axis=(0, 1))
        return _counts(0, np.stack([np.maximum(1 - both, 0), both]))

    def result(self) -> Floats:
        """Home win, draw and away win: (3, fixtures)."""
        rows, columns, fixtures = self.cells.shape
        leads = (
            np.subtract.outer(np.arange(rows), np.arange(columns)) + self.score[0] - self.score[1]
        )
        signs = np.sign(leads.ravel()) == np.array([[1], [0], [-1]])
        result: Floats = np.minimum(signs @ self.cells.reshape(-1, fixtures), 1)
        return result

    def chance_of(self, home: int, away: int) -> Floats:
        row, column = home - self.score[0], away - self.score[1]
        inside = 0 <= row < self.cells.shape[0] and 0 <= column < self.cells.shape[1]
        return self.cells[row, column] if inside else np.zeros(self.cells.shape[2])


def _counts(lowest: int, chances: Floats) -> Counts:
    return Counts(lowest + np.arange(len(chances)), chances)


def _diagonal_sums(cells: Floats) -> Floats:
    rows, columns, fixtures = cells.shape
    sums = np.zeros((rows + columns - 1, fixtures))
    for row in range(rows):
        sums[row : row + columns] += cells[row]
    return sums


def grids(
    family: Family, rates: Floats, score: tuple[int, int] = (0, 0)
) -> Iterator[tuple[Ints, ScoreGrid]]:
    """Grids for many fixtures, in batches of like size, each with its fixtures' positions."""
    order = np.argsort(-rates.max(axis=0), kind="stable")
    while len(order):
        size = family.grid_side(min(float(rates[:, order[0]].max()), MAX_RATE))
        count = max(1, _CELLS_PER_BATCH // size**2)
        batch, order = order[:count], order[count:]
        yield batch, ScoreGrid.of(family, rates[:, batch], score)


def result_chances(family: Family, rates: Floats) -> Floats:
    """Home win, draw and away win for many fixtures: (3, n) from rates (2, n)."""
    chances = np.empty((3, rates.shape[1]))
    for batch, grid in grids(family, rates):
        chances[:, batch] = grid.result()
    return chances
