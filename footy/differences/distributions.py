"""The Poisson difference, and the distributions made from it."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, betaincc, gammaln, logsumexp, xlogy

from footy.arrays import Array, Floats, Ints
from footy.differences.base import (
    Distribution,
    Unimodal,
    checked,
    mixed_moments,
)
from footy.errors import UsageError
from footy.probability import poisson
from footy.probability.difference import inflate_zero, log_difference


class PoissonDifference(Unimodal):
    """PD, or Skellam: X - Y for Poisson counts with rates theta1 and theta2.

    Sums and differences of independent ones stay PD, so `+` and `-` work.
    """

    def __init__(self, theta1: ArrayLike, theta2: ArrayLike) -> None:
        self.theta1, self.theta2 = checked("theta1", theta1), checked("theta2", theta2)

    def __add__(self, other: Self) -> Self:
        return type(self)(self.theta1 + other.theta1, self.theta2 + other.theta2)

    def __neg__(self) -> Self:
        return type(self)(self.theta2, self.theta1)

    def __sub__(self, other: Self) -> Self:
        return self + -other

    def _logpmf(self, k: Ints) -> Floats:
        return log_difference(k, self.theta1, self.theta2)

    def _draw(self, size: tuple[int, ...], rng: np.random.Generator) -> Array:
        return rng.poisson(self.theta1, size) - rng.poisson(self.theta2, size)

    def _moments(self) -> Sequence[Floats]:
        odd, even = self.theta1 - self.theta2, self.theta1 + self.theta2  # the cumulants
        return odd, even, odd, even + 3 * even**2


class AbsoluteDifference(Distribution):
    """APD: |X - Y|, for matches with no home side. Swapping the rates changes nothing."""

    def __init__(self, theta1: ArrayLike, theta2: ArrayLike) -> None:
        self.signed = PoissonDifference(theta1, theta2)
        self.theta1, self.theta2 = self.signed.theta1, self.signed.theta2

    def _logpmf(self, k: Ints) -> Floats:
        mirrored = np.where(k > 0, self.signed._logpmf(-k), -np.inf)
        return np.where(k >= 0, np.logaddexp(self.signed._logpmf(k), mirrored), -np.inf)

    def _log_tail(self, k: Ints, step: int) -> Floats:
        if step > 0:
            tails = np.logaddexp(self.signed._log_tail(k, 1), self.signed._log_tail(-k, -1))
            return np.where(k > 0, tails, 0.0)
        # P(-k <= Z <= k), with Z turned so that both ends lie in its lower, accurate tail.
        rates = self.signed.theta1, self.signed.theta2
        turned = PoissonDifference(np.maximum(*rates), np.minimum(*rates))
        upto, below = turned._log_tail(k, -1), turned._log_tail(-k - 1, -1)
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            return np.where(k >= 0, upto + np.log1p(-np.exp(below - upto)), -np.inf)

    def _draw(self, size: tuple[int, ...], rng: np.random.Generator) -> Array:
        return np.abs(self.signed._draw(size, rng))

    def _moments(self) -> Sequence[Floats]:
        centre = np.round(self.signed.mean()).astype(int)
        reach = int(12 * np.max(self.signed.std()) + 25)
        values = centre + np.arange(-reach, reach + 1).reshape(-1, *[1] * centre.ndim)
        chances = np.exp(self.signed._logpmf(values))
        mean = (chances * np.abs(values)).sum(axis=0) / chances.sum(axis=0)
        return [mean, *((chances * (np.abs(values) - mean) ** n).sum(axis=0) for n in (2, 3, 4))]


class DifferenceMixture(Distribution):
    """A finite mixture of PD distributions; the first axis of each parameter is the component."""

    def __init__(self, weights: ArrayLike, theta1: ArrayLike, theta2: ArrayLike) -> None:
        self.weights = list(np.atleast_1d(checked("weights", weights, 1)))
        rates = self.theta1, self.theta2 = np.atleast_1d(theta1), np.atleast_1d(theta2)
        if not (
            len(rates[0]) == len(rates[1]) == len(self.weights)
            and np.allclose(sum(self.weights), 1)
        ):
            raise UsageError(
                "A mixture needs two rates for each weight, and weights that sum to 1."
            )
        self.parts = [PoissonDifference(*pair) for pair in zip(*rates, strict=True)]

    @staticmethod
    def of_poisson_mixtures(
        weights1: ArrayLike, rates1: ArrayLike, weights2: ArrayLike, rates2: ArrayLike
    ) -> "DifferenceMixture":
        """X - Y, where each is a finite Poisson mixture: one component for each pair."""
        theta1, theta2 = np.meshgrid(rates1, rates2, indexing="ij")
        return DifferenceMixture(
            np.outer(np.asarray(weights1), np.asarray(weights2)).ravel(),
            theta1.ravel(),
            theta2.ravel(),
        )

    def _mix(self, logs: list[Floats]) -> Floats:
        terms = [xlogy(1, weight) + log for weight, log in zip(self.weights, logs, strict=True)]
        mixed: Floats = np.logaddexp.reduce(np.broadcast_arrays(*terms))
        return mixed

    def _logpmf(self, k: Ints) -> Floats:
        return self._mix([part._logpmf(k) for part in self.parts])

    def _log_tail(self, k: Ints, step: int) -> Floats:
        return self._mix([part._log_tail(k, step) for part in self.parts])

    def _draw(self, size: tuple[int, ...], rng: np.random.Generator) -> Array:
        chosen = rng.random(size)
        passed = [chosen < edge for edge in np.cumsum(self.weights, axis=0)]
        return np.select(passed, [part._draw(size, rng) for part in self.parts])

    def _moments(self) -> Sequence[Floats]:
        return mixed_moments(self.weights, [part._moments() for part in self.parts])


class ZeroInflatedDifference(DifferenceMixture):
    """ZPD: a draw with probability p, and otherwise PD."""

    def __init__(self, theta1: ArrayLike, theta2: ArrayLike, p: ArrayLike) -> None:
        first, second, self.p = np.broadcast_arrays(theta1, theta2, checked("p", p, 1))
        super().__init__([1 - self.p, self.p], [first, 0 * first], [second, 0 * second])
        self.theta1, self.theta2 = first, second

    def _logpmf(self, k: Ints) -> Floats:
        return inflate_zero(self.parts[0]._logpmf(k), k == 0, self.p)[0]


class NegativeBinomialMinusPoisson(Distribution):
    """NBP: PD whose first rate is Gamma with shape alpha and rate beta."""

    def __init__(self, alpha: ArrayLike, beta: ArrayLike, theta2: ArrayLike) -> None:
        self.alpha, self.beta = checked("alpha", alpha, 1e15, 0), checked("beta", beta, 1e15, 0)
        self.theta2 = checked("theta2", theta2)

    def _logpmf(self, k: Ints) -> Floats:
        """The convolution, over the stretch of Y around its largest term."""
        alpha, beta, theta2, k = np.broadcast_arrays(self.alpha, self.beta, self.theta2, k)
        # Successive terms are equal where y (y + k) = pull (y + k + alpha).
        pull = theta2 / (1 + beta)
        peak = (pull - k + np.sqrt(np.maximum((pull + k) ** 2 + 4 * pull * alpha, 0))) / 2
        reach = int(10 * np.sqrt(np.max(np.minimum(peak, peak + k), initial=0) + 1) + 20)
        first = np.maximum(peak.astype(int) - reach, np.maximum(-k, 0))
        y = first + np.arange(2 * reach).reshape(-1, *[1] * k.ndim)
        x = y + k
        terms = (
            _log_rising(alpha, x)
            - gammaln(x + 1)
            - x * np.log1p(beta)
            - alpha * np.log1p(1 / beta)
            + (xlogy(y, theta2) - theta2 - gammaln(y + 1))
        )
        summed: Floats = logsumexp(terms, axis=0)
        return summed

    def _log_tail(self, k: Ints, step: int) -> Floats:
        """X's own tail, averaged over Y, as X's terms can fall too slowly to add up."""
        alpha, beta, theta2, k = np.broadcast_arrays(self.alpha, self.beta, self.theta2, k)
        reach = len(poisson.support(float(theta2.max()))) + 20
        y = np.maximum(-k, 0) * (step < 0) + np.arange(reach).reshape(-1, *[1] * k.ndim)
        least = y + k + (step < 0)  # P(X >= least), or else P(X < least)
        tail = (betainc if step > 0 else betaincc)(np.maximum(least, 1), alpha, 1 / (1 + beta))
        terms = xlogy(1, np.where(least > 0, tail, step > 0))
        summed: Floats = logsumexp(terms + xlogy(y, theta2) - theta2 - gammaln(y + 1), axis=0)
        return summed

    def _draw(self, size: tuple[int, ...], rng: np.random.Generator) -> Array:
        first = rng.poisson(rng.gamma(self.alpha, 1 / self.beta, size), size)
        return first - rng.poisson(self.theta2, size)

    def _moments(self) -> Sequence[Floats]:
        mean, s, theta2 = self.alpha / self.beta, 1 / self.beta, self.theta2
        variance = mean * (1 + s) + theta2
        third = mean * (1 + s) * (1 + 2 * s) - theta2
        fourth = mean * (1 + s) * (1 + 6 * s * (1 + s)) + theta2
        return mean - theta2, variance, third, fourth + 3 * variance**2


def _log_rising(alpha: Floats, count: Ints) -> Floats:
    """log(Gamma(alpha + count) / Gamma(alpha)), by Stirling's series for a large alpha."""
    end = alpha + count
    stirling = (alpha - 0.5) * np.log1p(count / alpha) + count * (np.log(end) - 1)
    stirling += (1 / end - 1 / alpha) / 12
    return np.where(alpha > 1e4, stirling, gammaln(end) - gammaln(alpha))
