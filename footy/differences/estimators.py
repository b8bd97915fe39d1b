"""Estimate one distribution for a whole set of margins. All work on counts of distinct values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize

from footy.arrays import Floats, Ints, sums
from footy.ascent import Step, ascend
from footy.differences.base import Distribution
from footy.differences.distributions import (
    AbsoluteDifference,
    NegativeBinomialMinusPoisson,
    PoissonDifference,
    ZeroInflatedDifference,
)
from footy.errors import ConvergenceError, FootyError
from footy.matches import MAX_SCORE
from footy.probability.difference import hidden_counts, inflate_zero

_EDGE = 1e-6  # a parameter this close to its limit is on it
_LEAST_DISPERSION = 1e-9
_WIDEST_MARGIN = 100 * MAX_SCORE
_WIDEST_VARIANCE = 30_000

Sample = ArrayLike | Mapping[int, int]  # margins, or how often each came
# An E and an M step: the log-probabilities of the values, and the next parameters.
Update = Callable[[Floats], tuple[Floats, Sequence[float]]]


@dataclass(frozen=True)
class Estimate:
    """A standard error is None for a parameter on a limit, where the usual theory fails.

    `trace` is the log-likelihood at each EM step of the best start.
    """

    distribution: Distribution
    parameters: dict[str, float]
    standard_errors: dict[str, float | None]
    log_likelihood: float
    trace: list[float]

    @property
    def aic(self) -> float:
        return 2 * len(self.parameters) - 2 * self.log_likelihood


class Tally:
    """The distinct values of a sample, and how often each occurs."""

    def __init__(self, values: Sample, counts: ArrayLike | None = None) -> None:
        if isinstance(values, Mapping):
            counts, values = list(values.values()), list(values)
        given = np.asarray(values, float).ravel()
        weights = np.ones(len(given)) if counts is None else np.asarray(counts, float).ravel()
        if not ((given == np.round(given)) & (np.abs(given) <= _WIDEST_MARGIN)).all():
            raise FootyError(f"Margins must be whole numbers, within {_WIDEST_MARGIN:,} of zero.")
        if len(weights) != len(given) or not ((weights >= 0).all() and 0 < weights.sum() < 1e15):
            raise FootyError("Give at least one margin, and a count of 0 or more for each.")
        distinct, positions = np.unique(given[weights > 0], return_inverse=True)
        self.values: Ints = distinct.astype(int)
        self.counts: Floats = sums(positions, weights[weights > 0])
        self.size = float(self.counts.sum())
        self.shares = self.counts / self.size
        self.mean = float(self.shares @ self.values)
        self.variance = float(self.shares @ (self.values - self.mean) ** 2)
        if self.variance > _WIDEST_VARIANCE:
            raise FootyError(f"The margins' variance is past the limit of {_WIDEST_VARIANCE:,}.")

    def log_likelihood(self, distribution: Distribution) -> float:
        return float(self.counts @ distribution.logpmf(self.values))

    def starts(self) -> list[list[float]]:
        """Pairs of rates with the right mean, from far too narrow to far too wide."""
        spare = max(self.variance - abs(self.mean), 0.2) / 2
        lead = np.maximum([self.mean, -self.mean], 0)
        return [(lead + spare * times).tolist() for times in (1, 0.2, 4)]


def pd_moments(margins: Sample, counts: ArrayLike | None = None) -> tuple[float, float]:
    """The moment estimates of PD's rates: (sample variance + or - mean) / 2."""
    tally = Tally(margins, counts)
    variance = tally.variance * tally.size / max(tally.size - 1, 1)
    if variance < abs(tally.mean):
        raise FootyError(
            f"Moment estimates do not exist: the variance ({variance:.3g}) is below the absolute "
            f"mean ({abs(tally.mean):.3g}), so a rate would be negative. Use fit_pd."
        )
    return (variance + tally.mean) / 2, (variance - tally.mean) / 2


def _expectation_maximisation(
    tally: Tally, update: Update, starts: Sequence[Sequence[float]], highest: Sequence[float]
) -> tuple[Floats, list[float]]:
    """The best end of several runs. A parameter that starts at 0 stays there, as EM has it.

    The runs work on square roots, in which EM's slow crawl towards a zero is easy to extrapolate.
    """
    ones = np.ones(len(highest))

    def step(roots: Floats) -> Step:
        log_pmf, following = update(roots**2)
        return Step(float(tally.counts @ log_pmf), np.sqrt(np.maximum(following, 0)), ones)

    optima, tolerance = [], 1e-10 * max(1, tally.variance / 100)  # rounding grows with the rates
    for start in starts:
        try:
            limits = -np.sqrt(highest), np.sqrt(highest)
            optima.append(ascend(step, np.sqrt(start), tolerance, 3_000, limits))
        except ConvergenceError:  # it is crawling to a limit, which another start is already on
            continue
    if not optima:
        raise ConvergenceError("EM did not converge from any start.")
    top = max(optimum.objectives[-1] for optimum in optima)
    best = next(optimum for optimum in optima if optimum.objectives[-1] >= top - 1e-10)
    return np.where(best.point**2 < 1e-14, 0, best.point**2), best.objectives


def _one_sided(tally: Tally) -> list[list[float]]:
    """A start with a rate of 0, where the margins allow one."""
    is_one_sided = tally.values[0] >= 0 or tally.values[-1] <= 0
    return [[max(tally.mean, 0), max(-tally.mean, 0)]] if is_one_sided else []


def fit_pd(margins: Sample, counts: ArrayLike | None = None) -> Estimate:
    """The Poisson difference, by EM."""
    tally = Tally(margins, counts)

    def update(rates: Floats) -> tuple[Floats, Sequence[float]]:
        log_pmf, hidden = hidden_counts(tally.values, rates[0], rates[1])
        return log_pmf, (hidden @ tally.shares).tolist()

    found = _expectation_maximisation(tally, update, _one_sided(tally) + tally.starts(), [1e6] * 2)
    return _estimate(tally, PoissonDifference, ("theta1", "theta2"), *found)


def fit_zpd(margins: Sample, counts: ArrayLike | None = None) -> Estimate:
    """The zero-inflated difference, by EM."""
    tally = Tally(margins, counts)

    def update(parameters: Floats) -> tuple[Floats, Sequence[float]]:
        log_pmf, hidden = hidden_counts(tally.values, parameters[0], parameters[1])
        log_pmf, ordinary = inflate_zero(log_pmf, tally.values == 0, parameters[2])
        weights = tally.shares * ordinary
        return log_pmf, [*(hidden @ weights / weights.sum()), float(tally.shares @ (1 - ordinary))]

    rates = _one_sided(tally) + tally.starts()
    starts = [[*pair, p] for p, pair in product((0, 0.1, 0.6), rates)]
    found = _expectation_maximisation(tally, update, starts, [1e6, 1e6, 1 - 1e-12])
    return _estimate(tally, ZeroInflatedDifference, ("theta1", "theta2", "p"), *found)


def _absolute(margins: Sample, counts: ArrayLike | None) -> Tally:
    tally = Tally(margins, counts)
    if tally.values[0] < 0:
        raise FootyError("Absolute margins cannot be negative.")
    return tally


def fit_apd(margins: Sample, counts: ArrayLike | None = None) -> Estimate:
    """The absolute difference, by EM, with theta1 >= theta2."""
    tally = _absolute(margins, counts)

    def update(rates: Floats) -> tuple[Floats, Sequence[float]]:
        log_ahead, if_ahead = hidden_counts(tally.values, rates[0], rates[1])
        log_behind, if_behind = hidden_counts(-tally.values, rates[0], rates[1])
        log_pmf = np.logaddexp(log_ahead, np.where(tally.values > 0, log_behind, -np.inf))
        ahead = np.exp(log_ahead - log_pmf)
        return log_pmf, ((ahead * if_ahead + (1 - ahead) * if_behind) @ tally.shares).tolist()

    # Equal rates stay equal, so that start tries the edge; the others try the inside.
    half_square = (tally.variance + tally.mean**2) / 2
    starts = [*_one_sided(tally), [half_square] * 2, *tally.starts()]
    rates, trace = _expectation_maximisation(tally, update, starts, [1e6] * 2)
    return _estimate(tally, AbsoluteDifference, ("theta1", "theta2"), np.sort(rates)[::-1], trace)


def fit_poisson(margins: Sample, counts: ArrayLike | None = None) -> Estimate:
    """A plain Poisson for absolute margins, as the yardstick for `fit_apd`."""
    tally = _absolute(margins, counts)
    return _estimate(
        tally, lambda rate: PoissonDifference(rate, 0), ("theta",), np.array([tally.mean]), []
    )


def fit_nbp(margins: Sample, counts: ArrayLike | None = None) -> Estimate:
    """Negative binomial minus Poisson, by direct maximisation. A huge alpha means PD."""
    tally = Tally(margins, counts)

    def natural(point: Floats) -> Floats:
        """From the first mean, 1 / alpha and the second rate, in which PD is a plain limit."""
        return np.array([1 / point[1], 1 / (point[1] * point[0]), point[2]])

    def cost(point: Floats) -> float:
        return -tally.log_likelihood(NegativeBinomialMinusPoisson(*natural(point))) / tally.size

    first, second = np.maximum(list(fit_pd(margins, counts).parameters.values()), 1e-6)
    limits = [(1e-6, 1e5), (_LEAST_DISPERSION, 1e3), (1e-12, 1e5)]
    options = {"ftol": 1e-14, "gtol": 1e-9}
    runs = [
        minimize(cost, [first, spread, second], method="L-BFGS-B", bounds=limits, options=options)  # type: ignore[call-overload]
        for spread in (_LEAST_DISPERSION, 0.3 / max(first, 1))
    ]
    best = min(runs, key=lambda run: run.fun).x
    held = [best[1] < _EDGE] * 2 + [False]
    return _estimate(
        tally, NegativeBinomialMinusPoisson, ("alpha", "beta", "theta2"), natural(best), [], held
    )


def _estimate(
    tally: Tally,
    build: Callable[..., Distribution],
    names: Sequence[str],
    point: Floats,
    trace: list[float],
    held: ArrayLike = False,
) -> Estimate:
    """Standard errors come from the observed information, by central differences."""
    free = np.flatnonzero((point > _EDGE) & ~np.asarray(held))
    steps = np.diag(1e-4 * point)[free]

    def curvature(one: Floats, other: Floats) -> float:
        corners = ((a * b, point + a * one + b * other) for a, b in product((1, -1), repeat=2))
        total = sum(sign * tally.log_likelihood(build(*corner)) for sign, corner in corners)
        return float(-total / (4 * one.sum() * other.sum()))

    errors: dict[str, float | None] = dict.fromkeys(names)
    if len(free):
        information = np.array([[curvature(one, other) for other in steps] for one in steps])
        if np.linalg.eigvalsh(information * np.outer(point[free], point[free]))[0] > 1e-6:
            for at, variance in zip(free, np.linalg.inv(information).diagonal(), strict=True):
                errors[names[int(at)]] = float(np.sqrt(variance))
    distribution = build(*point)
    parameters = dict(zip(names, point.tolist(), strict=True))
    return Estimate(distribution, parameters, errors, tally.log_likelihood(distribution), trace)
