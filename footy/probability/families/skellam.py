"""Families fitted to the margin alone. Their grids are right along the diagonals only."""

from typing import Self

import numpy as np

from footy.arrays import Array, Floats, Ints
from footy.probability.families.base import Family, Slopes


class Skellam(Family):
    name = "skellam"
    has_scores = False
    poisson_ratings = False

    def slopes(self, goals: Ints, rates: Floats) -> Slopes:
        from footy.probability.difference import hidden_counts  # scipy is slow to import

        return Slopes(*hidden_counts(goals[0] - goals[1], rates[0], rates[1]))


class ZeroInflatedSkellam(Skellam):
    """With probability `shape` the match is drawn, whatever the rates."""

    name = "zero-inflated-skellam"
    shape_name = "extra_draws"
    shape_range = (0.0, 0.99)
    shape_spread = 0.05

    def grid(self, rates: Floats) -> Floats:
        cells = (1 - self.shape) * super().grid(rates)
        cells[0, 0] += self.shape
        return cells

    def slopes(self, goals: Ints, rates: Floats) -> Slopes:
        from footy.probability.difference import inflate_zero

        inner = super().slopes(goals, rates)
        drawn = goals[0] == goals[1]
        log_pmf, ordinary = inflate_zero(inner.log_pmf, drawn, self.shape)
        slope = np.exp(-log_pmf * drawn) * drawn - ordinary / (1 - self.shape)
        return Slopes(log_pmf, inner.goals * ordinary, ordinary, slope)

    def sample(self, rates: Floats, rng: "np.random.Generator") -> Array:
        goals: Array = super().sample(rates, rng) * (rng.random(rates.shape[1:]) >= self.shape)
        return goals

    def expected_goals(self, rates: Floats) -> Floats:
        return (1 - self.shape) * rates

    def in_play(self, share: float, is_level: bool) -> Self:
        return type(self)(self.shape * share * is_level)
