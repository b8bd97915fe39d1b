"""The bivariate Poisson distribution."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import pdtr

from footy.arrays import Array, Floats
from footy.differences.base import (
    Seed,
    Size,
    checked,
)
from footy.differences.distributions import PoissonDifference
from footy.probability import poisson
from footy.probability.families.bivariate import shared_count_terms


@dataclass(init=False)
class BivariatePoisson:
    """(X, Y) = (U + W, V + W) for Poisson counts with rates theta1, theta2 and theta3."""

    theta1: Floats
    theta2: Floats
    theta3: Floats

    def __init__(self, theta1: ArrayLike, theta2: ArrayLike, theta3: ArrayLike) -> None:
        rates = checked("theta1", theta1), checked("theta2", theta2), checked("theta3", theta3)
        self.theta1, self.theta2, self.theta3 = np.broadcast_arrays(*rates)

    def logpmf(self, x: ArrayLike, y: ArrayLike) -> Floats:
        first, second, *rates = np.broadcast_arrays(x, y, self.theta1, self.theta2, self.theta3)
        counts = np.stack([first, second]).reshape(2, -1)
        is_count = ((counts >= 0) & (counts == np.floor(counts)) & np.isfinite(counts)).all(axis=0)
        checked("The smaller count", np.where(is_count, counts, 0).min(axis=0), 1e5)
        own = np.maximum(np.reshape(rates[:2], (2, -1)), 1e-50)
        logs, _ = shared_count_terms(
            np.where(is_count, counts, 0).astype(int), own, rates[2].ravel()
        )
        return np.where(is_count, logs, -np.inf).reshape(first.shape)[()]

    def pmf(self, x: ArrayLike, y: ArrayLike) -> Floats:
        return np.exp(self.logpmf(x, y))

    def cdf(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """P(X <= x and Y <= y), summed over the shared count."""
        first, second, shared = np.broadcast_arrays(np.floor(x), np.floor(y), self.theta3)
        counts = poisson.support(float(shared.max())).reshape(-1, *[1] * first.ndim)
        terms = np.exp(poisson.log_pmf(counts, shared))
        for limit, rate in ((first, self.theta1), (second, self.theta2)):
            terms = terms * np.where(counts <= limit, pdtr(np.maximum(limit - counts, 0), rate), 0)
        total: Floats = np.minimum(terms.sum(axis=0), 1)
        return total

    def rvs(self, size: Size = None, random_state: Seed = None) -> Array:
        """Pairs, along the last axis."""
        rng = np.random.default_rng(random_state)
        first, second, shared = (rng.poisson(rate, size) for rate in vars(self).values())
        return np.stack([first + shared, second + shared], axis=-1)

    def mean(self) -> Floats:
        return np.stack([self.theta1 + self.theta3, self.theta2 + self.theta3], axis=-1)

    var = mean

    def cov(self) -> Floats:
        """The covariance matrix, on the last two axes."""
        return np.where(np.eye(2, dtype=bool), self.mean()[..., None], self.theta3[..., None, None])

    def difference(self) -> PoissonDifference:
        """X - Y, in which theta3 plays no part."""
        return PoissonDifference(self.theta1, self.theta2)
