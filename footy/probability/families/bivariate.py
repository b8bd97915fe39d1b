"""The bivariate Poisson: each side's own goals, plus a count that both sides share."""

from typing import Self

import numpy as np

from footy.arrays import Array, Floats, Ints
from footy.probability import poisson
from footy.probability.families.base import Family, Slopes


def shared_count_terms(goals: Ints, rates: Floats, covariance: Floats) -> tuple[Floats, Floats]:
    """log P(x, y), and E[shared count | x, y] / covariance, which stays finite at covariance 0.

    P(x, y) = P0(x, y) exp(-c) sum over k of t_k, where P0 is the independent probability,
    t_0 = 1 and t_(k+1) = t_k (x - k) (y - k) c / ((k + 1) home rate * away rate).
    """
    product = np.maximum(rates[0] * rates[1], 1e-100)
    log_scale = poisson.log_pmf(goals, rates).sum(axis=0) - covariance
    term, mean = np.ones((2, *log_scale.shape))
    mean *= 0
    for count in range(int(np.minimum(goals[0], goals[1]).max(initial=0))):
        step = term * (np.maximum(goals[0] - count, 0) * np.maximum(goals[1] - count, 0)) / product
        term = step * (covariance / (count + 1))
        # The running sum is kept at 1, so that high scores cannot overflow it.
        grown = 1 + term
        mean, term = (mean + step) / grown, term / grown
        log_scale += np.log(grown)
    return log_scale, mean


class BivariateFamily(Family):
    """Karlis and Ntzoufras (2003), Analysis of sports data by using bivariate Poisson models."""

    name = "bivariate-poisson"
    shape_name = "covariance"
    shape_range = (0.0, 1000.0)
    shape_spread = 0.2
    poisson_ratings = False

    def grid(self, rates: Floats) -> Floats:
        own = super().grid(rates)
        shared = poisson.pmf_table(np.array([self.shape]))[:, 0]
        rows, columns, fixtures = own.shape
        cells = np.zeros((rows + len(shared), columns + len(shared), fixtures))
        for count, chance in enumerate(shared):
            cells[count : count + rows, count : count + columns] += chance * own
        return cells

    def grid_side(self, rate: float) -> int:
        return super().grid_side(rate) + super().grid_side(self.shape)

    def slopes(self, goals: Ints, rates: Floats) -> Slopes:
        log_pmf, per_covariance = shared_count_terms(goals, rates, np.array(self.shape))
        own_goals = np.maximum(goals - self.shape * per_covariance, 0)
        return Slopes(log_pmf, own_goals, shape=per_covariance - 1)

    def sample(self, rates: Floats, rng: "np.random.Generator") -> Array:
        shared = poisson.sample(np.full_like(rates[0], self.shape), rng)
        goals: Array = super().sample(rates, rng) + shared
        return goals

    @property
    def shared_goals(self) -> float:
        return self.shape

    def in_play(self, share: float, is_level: bool) -> Self:
        return type(self)(self.shape * share)
