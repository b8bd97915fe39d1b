"""Does a distribution fit? The chi-square test, and the dispersion test for Poisson goals."""

import numpy as np
from scipy.special import chdtrc

from footy.arrays import Floats, Ints, sums
from footy.differences.base import Distribution
from footy.differences.estimators import Tally
from footy.probability import poisson

_LEAST_EXPECTED = 5
_LEAST_IN_A_TAIL = 2
_BOOTSTRAPS = 2_000


def _cumulative(distribution: Distribution, run: Ints) -> Floats:
    """The cdf over consecutive values, with one tail sum in place of one each."""
    return distribution.cdf(run[0] - 1) + np.cumsum(distribution.pmf(run))


def pooled_edges(tally: Tally, distribution: Distribution) -> Ints:
    """Each cell's highest value, bar the open last one, so that none expects too few matches."""
    values = np.arange(tally.values[0] - 1, tally.values[-1] + 1)
    below = tally.size * _cumulative(distribution, values)
    edges: list[int] = []
    used = 0.0
    for value, expected in zip(values.tolist(), below, strict=True):
        least = _LEAST_EXPECTED if edges else _LEAST_IN_A_TAIL
        if expected - used >= least and tally.size - expected >= _LEAST_IN_A_TAIL:
            edges.append(value)
            used = expected
    return np.array(edges, int)


def observed_counts(tally: Tally, edges: Ints) -> Floats:
    return sums(np.searchsorted(edges, tally.values), tally.counts, len(edges) + 1)


def expected_counts(tally: Tally, distribution: Distribution, edges: Ints) -> Floats:
    if not len(edges):
        return np.array([tally.size])
    inner = np.diff(
        _cumulative(distribution, np.arange(edges[0], edges[-1] + 1))[edges - edges[0]], prepend=0
    )
    return tally.size * np.append(inner, distribution.sf(edges[-1]))


def chi_square(
    observed: Floats, expected: Floats, parameters: int
) -> tuple[float, int, float | None]:
    """The statistic, its degrees of freedom and, if there are any, its p-value."""
    statistic = float(((observed - expected) ** 2 / np.maximum(expected, 1e-12)).sum())
    freedom = len(observed) - 1 - parameters
    return statistic, max(freedom, 0), float(chdtrc(freedom, statistic)) if freedom > 0 else None


def dispersion_p_value(goals: Floats, rng: np.random.Generator) -> float | None:
    """How often Poisson samples of this size and mean have so high a variance / mean."""
    if len(goals) < 2 or not goals.any():
        return None
    chances = poisson.pmf_table(np.array([goals.mean()]))[:, 0]
    values = np.arange(len(chances))
    shares = rng.multinomial(len(goals), chances / chances.sum(), _BOOTSTRAPS) / len(goals)
    means = shares @ values
    return float(np.mean(shares @ values**2 - means**2 >= means * goals.var() / goals.mean()))
