"""Independent negative binomial counts: Poisson counts whose rates vary from match to match."""

import math

import numpy as np

from footy.arrays import Array, Floats, Ints
from footy.errors import FootyError
from footy.probability import poisson
from footy.probability.families.base import Family, Slopes
from footy.wording import option

_LONGEST_SIDE = 6_000
_NO_DISPERSION = 1e-15


def negative_binomial_log_pmf(counts: Ints, means: Floats, dispersion: float) -> Floats:
    """With variance mean + dispersion * mean^2. It is the Poisson at dispersion 0."""
    if dispersion < _NO_DISPERSION:
        return poisson.log_pmf(counts, means)
    rising = _partial_sums(np.log1p(dispersion * np.arange(counts.max(initial=0))))[counts]
    spread = (counts + 1 / dispersion) * np.log1p(dispersion * means)
    values: Floats = poisson.log_pmf(counts, means) + means + rising - spread
    return values


def negative_binomial_support(mean: float, dispersion: float) -> Ints:
    """As `poisson.support`, with room for the geometric tail."""
    excess = dispersion * mean
    return np.arange(int(mean + 8.2 * math.sqrt(mean * (1 + excess)) + 11 + 34 * excess))


def _partial_sums(terms: Floats) -> Floats:
    return np.concatenate([[0.0], np.cumsum(terms)])


class NegativeBinomial(Family):
    name = "negative-binomial"
    shape_name = "dispersion"
    shape_range = (0.0, 5.0)
    poisson_ratings = False

    def grid(self, rates: Floats) -> Floats:
        home, away = (self._pmf_table(side) for side in rates)
        cells: Floats = home[:, None] * away
        return cells

    def _pmf_table(self, rates: Floats) -> Floats:
        counts = np.arange(self.grid_side(float(rates.max(initial=0))))
        table: Floats = np.exp(negative_binomial_log_pmf(counts[:, None], rates, self.shape))
        return table

    def grid_side(self, rate: float) -> int:
        side = len(negative_binomial_support(rate, self.shape))
        if side > _LONGEST_SIDE:
            raise FootyError(
                f"Scores would spread past {_LONGEST_SIDE:,}. Try {option('family', 'poisson')}."
            )
        return side

    def slopes(self, goals: Ints, rates: Floats) -> Slopes:
        excess = self.shape * rates
        steps = np.arange(goals.max(initial=0))
        rising = _partial_sums(steps / (1 + self.shape * steps))[goals]
        if self.shape > 1e-6:
            curve = (np.log1p(excess) - excess / (1 + excess)) / self.shape**2
        else:  # the same by its series, where the difference would be lost in rounding
            curve = rates**2 * (0.5 - 2 / 3 * excess)
        return Slopes(
            negative_binomial_log_pmf(goals, rates, self.shape).sum(axis=0),
            goals,
            (1 + self.shape * goals) / (1 + excess),
            (rising + curve - goals * rates / (1 + excess)).sum(axis=0),
        )

    def sample(self, rates: Floats, rng: "np.random.Generator") -> Array:
        if self.shape > _NO_DISPERSION:
            rates = rates * rng.gamma(1 / self.shape, self.shape, rates.shape).astype(rates.dtype)
        return super().sample(rates, rng)
