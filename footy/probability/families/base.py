"""What every family does. Each starts from two independent Poisson counts."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from footy.arrays import Array, Bools, Floats, Ints
from footy.probability import poisson


@dataclass(frozen=True)
class Slopes:
    """A family's likelihood at given rates, as the Poisson data that has the same gradient.

    d log P / d log rate = goals - exposure * rate, with both (2, n); for EM these are the
    expected complete data. `shape` is d log P / d shape, (n,).
    """

    log_pmf: Floats
    goals: Array
    exposure: Floats | float = 1.0
    shape: Floats | None = None


@dataclass(frozen=True)
class Family:
    """Rates and goals are (2, ...), home side first. A shape of 0 adds nothing to the family."""

    shape: float = 0.0

    name: ClassVar[str]
    shape_name: ClassVar[str | None] = None
    shape_range: ClassVar[tuple[float, float]] = (0.0, 0.0)
    shape_spread: ClassVar[float] = 0.1  # of the prior that steadies it on little data
    has_scores: ClassVar[bool] = True
    poisson_ratings: ClassVar[bool] = True  # whether the Poisson fit is already its fit

    def grid(self, rates: Floats) -> Floats:
        """The chance of each score: (home goals, away goals, n)."""
        cells: Floats = poisson.pmf_table(rates[0])[:, None] * poisson.pmf_table(rates[1])
        return cells

    def grid_side(self, rate: float) -> int:
        return len(poisson.support(rate))

    def departs(self, goals: Array) -> Bools:
        """Which scores' chances the family changes from the Poisson's."""
        return np.ones(goals.shape[1:], bool)

    def slopes(self, goals: Ints, rates: Floats) -> Slopes:
        return Slopes(poisson.log_pmf(goals, rates).sum(axis=0), goals)

    def sample(self, rates: Floats, rng: "np.random.Generator") -> Array:
        return poisson.sample(rates, rng)

    def expected_goals(self, rates: Floats) -> Floats:
        return rates + self.shared_goals

    @property
    def shared_goals(self) -> float:
        """Goals that both sides expect on top of their rates."""
        return 0.0

    def in_play(self, share: float, is_level: bool) -> Self:
        """The family for the goals to come, when a share of the match is left."""
        return self


class Poisson(Family):
    """Two independent Poisson counts, with nothing added (Maher, 1982)."""

    name = "poisson"
