"""The Poisson distribution, on NumPy alone so that a forecast starts quickly."""

import math
from functools import cache

import numpy as np

from footy.arrays import Array, Floats, Ints

TINY = 1e-300


@cache
def _log_factorials(size: int) -> Floats:
    return np.array([math.lgamma(count + 1) for count in range(size)])


def log_factorial(counts: Ints) -> Floats:
    return _log_factorials(1 << int(counts.max(initial=1)).bit_length())[counts]


def log_pmf(counts: Ints, rates: Floats) -> Floats:
    """log P(count) = count log(rate) - rate - log(count!), broadcast."""
    values: Floats = counts * np.log(np.maximum(rates, TINY)) - rates - log_factorial(counts)
    return values


def support(rate: float) -> Ints:
    """The counts from 0 up to where less than 1e-15 of the probability is left."""
    return np.arange(int(rate + 8.2 * math.sqrt(rate) + 11))


def pmf_table(rates: Floats) -> Floats:
    """Probabilities of 0, 1, 2, ... goals: (goals, n) from rates (n,)."""
    table: Floats = np.exp(log_pmf(support(float(rates.max(initial=0)))[:, None], rates))
    return table


def sample(rates: Floats, rng: "np.random.Generator") -> Array:
    """Poisson counts of the same shape and float type as the rates.

    At football's rates, inverting the first few terms for the whole array at once is several
    times faster than NumPy's generator, which loops for each draw.
    """
    if rates.size < 256 or rates.max() > 30:
        return rng.poisson(rates).astype(rates.dtype)
    left = rng.random(rates.shape, dtype=np.float32)
    term = np.exp(-rates)
    return _invert(left, term, rates, 0).astype(rates.dtype)


def _invert(left: Floats, term: Floats, rates: Floats, first: int) -> Array:
    """Count the terms from `first` on that fit into `left`, following only the draws still open."""
    counts = np.zeros(rates.shape, np.uint8)
    for count in range(first, first + 5):
        left -= term
        beyond = left > 0
        counts += beyond.view(np.uint8)
        term *= rates
        term *= 1 / (count + 1)
    still = np.flatnonzero(beyond)
    # Rounding can leave a sliver that no term fills.
    still = still[(term.ravel()[still] > 1e-8) | (rates.ravel()[still] > count)]
    if len(still):
        rest = (values.ravel()[still] for values in (left, term, rates))
        counts.ravel()[still] += _invert(next(rest), next(rest), next(rest), first + 5)
    return counts


def margin_chances(rates: Floats, top: float | None = None) -> tuple[Floats, Floats, Floats]:
    """P(home ahead), P(level) and P(home one behind) for independent counts; rates are (2, n).

    It needs no grid of scores, so it suits long arrays. With `top`, a bound on the rates, each
    result is the same to the last digit whatever the other rates are.
    """
    home_term, away_term = np.exp(-rates)
    ahead, behind_one, away_below = np.zeros((3, *home_term.shape), rates.dtype)
    level = home_term * away_term
    top = top or float(rates.max(initial=0))
    for count in range(1, int(top + 5 * math.sqrt(top) + 5)):
        away_below += away_term
        away_term = away_term * rates[1] / count
        behind_one += home_term * away_term
        home_term = home_term * rates[0] / count
        ahead += home_term * away_below
        level += home_term * away_term
    return ahead, level, behind_one
