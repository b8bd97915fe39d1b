"""The Poisson-difference probability, and the expectations that EM takes from it."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln, ive, xlogy

from footy.arrays import Array, Floats

_SMALLEST_BESSEL = 1e-280
_SERIES_LIMIT = 1e-4


def log_difference(margin: ArrayLike, theta1: ArrayLike, theta2: ArrayLike) -> Floats:
    """log P(z) = -(t1 + t2) + z/2 log(t1 / t2) + log I_|z|(2 sqrt(t1 t2)), broadcast.

    It is computed as a Poisson term times a series in t1 t2, which also holds where a rate is 0.
    """
    margin, first, second = np.broadcast_arrays(margin, theta1, theta2)
    order = np.abs(margin).astype(float)
    leading = np.where(margin >= 0, first, second)
    series = _log_series(order.ravel(), (first * second).astype(float).ravel())
    values: Floats = xlogy(order, leading) - first - second + series.reshape(order.shape)
    return values


def _log_series(order: Floats, product: Floats) -> Floats:
    """log of the sum over k of product^k / (k! (order + k)!)."""
    values = np.empty(order.shape)
    small = product < _SERIES_LIMIT * (order + 1)
    if small.any():
        n, q = order[small], product[small]
        head = q / (n + 1) * (1 + q / (2 * (n + 2)) * (1 + q / (3 * (n + 3))))
        values[small] = np.log1p(head) - gammaln(n + 1)
    n, root = order[~small], np.sqrt(product[~small])
    values[~small] = _log_bessel(n, 2 * root) - n * np.log(root)
    return values


def _log_bessel(order: Floats, x: Floats) -> Floats:
    scaled = ive(order, x)
    values: Floats = np.log(np.maximum(scaled, _SMALLEST_BESSEL)) + x
    lost = ~(scaled > _SMALLEST_BESSEL)
    if lost.any():  # only at large orders, where Debye's uniform expansion is exact enough
        n = order[lost]
        radius = np.hypot(n, x[lost])
        p2 = (n / radius) ** 2
        terms = (
            (3 - 5 * p2) / (24 * radius)
            + (81 + p2 * (-462 + 385 * p2)) / (1152 * radius**2)
            + (30375 + p2 * (-369603 + p2 * (765765 - 425425 * p2))) / (414720 * radius**3)
        )
        exponent = radius + n * np.log(x[lost] / (n + radius))
        values[lost] = exponent - np.log(2 * np.pi * radius) / 2 + np.log1p(terms)
    return values


def hidden_counts(margin: Array, theta1: ArrayLike, theta2: ArrayLike) -> tuple[Floats, Floats]:
    """log P(z), and the two counts expected given their difference z: (2, n).

    The first is t1 P(z - 1) / P(z). The smaller count is worked out and the margin added to
    it, so that nothing cancels.
    """
    first, second = np.maximum(theta1, 1e-150), np.maximum(theta2, 1e-150)
    log_pmf = log_difference(margin, first, second)
    ahead = margin >= 0
    wider = log_difference(margin + np.where(ahead, 1, -1), first, second)
    smaller = np.where(ahead, second, first) * np.exp(wider - log_pmf)
    return log_pmf, smaller + np.maximum([margin, -margin], 0)


def inflate_zero(log_pmf: Floats, is_zero: Array, p: ArrayLike) -> tuple[Floats, Floats]:
    """log((1 - p) P(z) + p [z = 0]), and the share of it that comes from P."""
    with np.errstate(divide="ignore", invalid="ignore"):
        ordinary = np.log1p(-np.asarray(p)) + log_pmf
        inflated = np.where(is_zero, np.logaddexp(ordinary, np.log(p)), ordinary)
        return inflated, np.where(is_zero, np.exp(ordinary - inflated), 1.0)
