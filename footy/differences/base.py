"""What every distribution shares, under scipy's names. Parameters broadcast."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from inspect import signature

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp

from footy.arrays import Array, Floats, Ints
from footy.errors import UsageError

Seed = int | np.random.Generator | None
Size = int | tuple[int, ...] | None
_HIGHEST_RATE = 1e6
_TAIL_BLOCK = 32
_FAR = 1e15


def checked(name: str, value: ArrayLike, high: float = _HIGHEST_RATE, above: float = -1) -> Floats:
    array = np.asarray(value, float)
    if not ((array >= 0) & (array <= high) & (array > above)).all():
        lowest = "above 0 and at most" if above == 0 else "from 0 to"
        raise UsageError(f"{name} must be {lowest} {high:g}, not {value!s:.40}.")
    return array[()]


class Distribution(ABC):
    """On the whole numbers. A subclass gives `_logpmf`, `_draw` and its first four moments."""

    @abstractmethod
    def _logpmf(self, k: Ints) -> Floats: ...

    @abstractmethod
    def _draw(self, size: tuple[int, ...], rng: np.random.Generator) -> Array: ...

    @abstractmethod
    def _moments(self) -> Sequence[Floats]:
        """The mean, and the second to fourth central moments."""

    @abstractmethod
    def _log_tail(self, k: Ints, step: int) -> Floats:
        """log P(Z >= k) if `step` is 1, and log P(Z <= k) if it is -1."""

    def __repr__(self) -> str:
        values = (f"{name}={getattr(self, name)}" for name in signature(type(self)).parameters)
        return f"{type(self).__name__}({', '.join(values)})"

    def logpmf(self, k: ArrayLike) -> Floats:
        values = np.asarray(k, float)
        is_whole = np.isfinite(values) & (values == np.floor(values))
        logs = np.where(
            is_whole,
            self._logpmf(np.where(is_whole, values, 0).clip(-_FAR, _FAR).astype(int)),
            -np.inf,
        )
        return np.where(np.isnan(values), np.nan, logs)[()]

    def pmf(self, k: ArrayLike) -> Floats:
        return np.exp(self.logpmf(k))

    def logcdf(self, k: ArrayLike) -> Floats:
        return self._tail(k, -1)

    def logsf(self, k: ArrayLike) -> Floats:
        return self._tail(k, 1)

    def cdf(self, k: ArrayLike) -> Floats:
        return np.exp(self.logcdf(k))

    def sf(self, k: ArrayLike) -> Floats:
        return np.exp(self.logsf(k))

    def _tail(self, k: ArrayLike, step: int) -> Floats:
        values = np.asarray(k, float)
        edges = np.floor(np.nan_to_num(values).clip(-_FAR, _FAR)).astype(int) + (step > 0)
        at_infinity = np.where(values * step > 0, -np.inf, 0.0)
        logs = np.where(np.isinf(values), at_infinity, np.minimum(self._log_tail(edges, step), 0))
        return np.where(np.isnan(values), np.nan, logs)[()]

    def ppf(self, q: ArrayLike) -> Floats:
        """The least k with cdf(k) >= q, for q strictly between 0 and 1."""
        given = np.asarray(q, float)
        level = np.where((given > 0) & (given < 1), given, 0.5)
        reach, centre = np.ceil(8 * self.std() + 8), np.round(self.mean())
        while (
            (self.cdf(centre - reach) >= level) | (self.cdf(centre + reach) < level)
        ).any() and reach.max() < _FAR:
            reach = 4 * reach
        low, high = centre - reach + 0 * level, centre + reach
        while (high - low > 1).any():
            middle = np.floor((low + high) / 2)
            is_enough = self.cdf(middle) >= level
            low, high = np.where(is_enough, low, middle), np.where(is_enough, middle, high)
        return np.where(level == given, high, np.nan)[()]

    def rvs(self, size: Size = None, random_state: Seed = None) -> Array:
        shape = np.shape(self.mean()) if size is None else np.broadcast_shapes(size)
        return np.asarray(self._draw(shape, np.random.default_rng(random_state)))[()]

    def mean(self) -> Floats:
        return self._moments()[0]

    def var(self) -> Floats:
        return self._moments()[1]

    def std(self) -> Floats:
        return np.sqrt(self.var())

    def moment(self, order: int) -> Floats:
        """The raw moment of order 0 to 4."""
        if order not in range(5):
            raise UsageError(f"Moments of order 0 to 4 are available, not {order}.")
        return _shifted(self._moments(), 0.0)[order]

    def stats(self, moments: str = "mv") -> tuple[Floats, ...]:
        """Any of the mean, variance, skewness and excess kurtosis: "m", "v", "s" and "k"."""
        mean, variance, third, fourth = self._moments()
        with np.errstate(divide="ignore", invalid="ignore"):
            values = mean, variance, third / variance**1.5, fourth / variance**2 - 3
        return tuple(
            value for letter, value in zip("mvsk", values, strict=True) if letter in moments
        )


def _shifted(moments: Sequence[Floats], origin: Floats | float) -> list[Floats]:
    """Moments of order 0 to 4 about `origin`, from the mean and central moments."""
    mean, second, third, fourth = moments
    d = mean - origin
    return [
        d**0,
        d,
        second + d**2,
        third + 3 * second * d + d**3,
        fourth + 4 * third * d + 6 * second * d**2 + d**4,
    ]


def mixed_moments(weights: Sequence[Floats], parts: Sequence[Sequence[Floats]]) -> list[Floats]:
    pairs = list(zip(weights, parts, strict=True))
    mean = np.sum([weight * part[0] for weight, part in pairs], axis=0)
    about = [[weight * moment for moment in _shifted(part, mean)] for weight, part in pairs]
    return [mean, *np.sum(about, axis=0)[2:]]


class Unimodal(Distribution):
    def _log_tail(self, k: Ints, step: int) -> Floats:
        """Add up whichever tail leads away from the mean, until its terms stop mattering."""
        is_outward = (k - self.mean()) * step > 0
        direction = np.where(is_outward, step, -step)
        start = np.where(is_outward, k, k - step)
        offsets = np.arange(_TAIL_BLOCK).reshape(-1, *[1] * start.ndim) * direction
        total: Floats = np.full(start.shape, -np.inf)
        while True:
            terms = self._logpmf(start + offsets)
            total = np.logaddexp(total, logsumexp(terms, axis=0))
            if not (terms[-1] > total - 42).any():
                break
            start = start + _TAIL_BLOCK * direction
        with np.errstate(divide="ignore"):
            return np.where(is_outward, total, np.log1p(-np.exp(np.minimum(total, 0))))
