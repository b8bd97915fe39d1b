"""The score grid, from which every forecast and market is read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from footy.arrays import Floats, Ints
from footy.errors import FootyError
from footy.probability.families import Family

MAX_RATE = 2_000
# Second-half goals against those expected, of a side that leads at half-time and of one that
# trails. They are right for OpenFootball's leagues up to 2018-19.
USUAL_LEAD = (0.98, 1.09)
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

    def count_in_cells(self, name: str) -> Ints:
        """The value of one of the counts above in each cell: (home goals, away goals)."""
        home, away = np.indices(self.cells.shape[:2]) + np.array(self.score)[:, None, None]
        counts = {
            "margin": home - away,
            "total": home + away,
            "home_goals": home,
            "away_goals": away,
            "weaker_side_goals": np.minimum(np.minimum(home, away), 1),
        }
        return np.asarray(counts[name])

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


def best_cells(values: Floats, count: int) -> tuple[Ints, Ints, Floats]:
    """The home goals, away goals and values of the highest cells, each (fixtures, count)."""
    flat = np.ascontiguousarray(values.reshape(-1, values.shape[2]).T)
    left = flat.round(14)  # so that equal values are ordered by score, not by rounding error
    fixtures, best = np.arange(len(flat)), np.empty((len(flat), count), np.intp)
    for place in range(count):
        best[:, place] = left.argmax(axis=1)
        left[fixtures, best[:, place]] = -1
    home, away = np.divmod(best, values.shape[1])
    return home, away, flat[fixtures[:, None], best]


class GoalRates(NamedTuple):
    """Fixtures' goal rates (2, n), and the family that turns them into scores, with its
    parameter for each fixture (n,). `one_goal_lead` replaces `USUAL_LEAD` when one goal is the gap.
    """

    rates: Floats
    family: type[Family]
    shapes: Floats
    one_goal_lead: Sequence[float] = USUAL_LEAD

    @classmethod
    def of(cls, rates: Floats, family: Family) -> "GoalRates":
        return cls(rates, type(family), np.full(rates.shape[1], family.shape))

    @classmethod
    def joined(cls, parts: Sequence["GoalRates"]) -> "GoalRates":
        rates = np.hstack([part.rates for part in parts])
        return parts[0]._replace(rates=rates, shapes=np.hstack([part.shapes for part in parts]))

    def times(self, factors: Floats | float) -> "GoalRates":
        return self._replace(rates=self.rates * factors)

    def part(self, fixtures: Ints | slice) -> "GoalRates":
        return self._replace(rates=self.rates[:, fixtures], shapes=self.shapes[fixtures])

    def by_family(self) -> Iterator[tuple[Ints, Family]]:
        """The fixtures that share each value of the parameter."""
        for shape in sorted(set(self.shapes.tolist())):
            yield np.flatnonzero(self.shapes == shape), self.family(shape)

    def expected_goals(self) -> Floats:
        goals = np.empty(self.rates.shape)
        for fixtures, family in self.by_family():
            goals[:, fixtures] = family.expected_goals(self.rates[:, fixtures])
        return goals

    def goal_variances(self) -> Floats:
        """Of each side's goals: (2, n). Only the Poisson's equal the expected goals."""
        variances = np.empty(self.rates.shape)
        for batch, grid in self.grids():
            for side, counts in enumerate((grid.home_goals, grid.away_goals)):
                goals, chances = counts.values, counts.chances
                variances[side, batch] = goals**2 @ chances - (goals @ chances) ** 2
        return variances

    def grids(self, score: tuple[int, int] = (0, 0)) -> Iterator[tuple[Ints, ScoreGrid]]:
        """Grids in batches of like size, each with its fixtures' positions."""
        for fixtures, family in self.by_family():
            highest = self.rates[:, fixtures].max(axis=0)
            waiting = fixtures[np.argsort(-highest, kind="stable")]
            while len(waiting):
                size = family.grid_side(min(float(self.rates[:, waiting[0]].max()), MAX_RATE))
                count = max(1, _CELLS_PER_BATCH // size**2)
                batch, waiting = waiting[:count], waiting[count:]
                yield batch, ScoreGrid.of(family, self.rates[:, batch], score)

    def result_chances(self, score: tuple[int, int] = (0, 0)) -> Floats:
        """Home win, draw and away win, from this score on: (3, n)."""
        return results_in(self.grids(score), len(self.shapes))


def results_in(grids: Iterable[tuple[Ints, ScoreGrid]], fixtures: int) -> Floats:
    """Home win, draw and away win, gathered from batches of grids: (3, fixtures)."""
    chances = np.empty((3, fixtures))
    for batch, grid in grids:
        chances[:, batch] = grid.result()
    return chances
