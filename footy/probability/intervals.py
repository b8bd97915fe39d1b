"""Intervals on a match's chances, from the uncertainty of its two goal rates."""

import numpy as np

from footy.arrays import Floats
from footy.probability.grid import MAX_RATE, GoalRates

_Z_80 = 1.281552
_DIRECTIONS = 12
_WIDEST_ERROR = 1.5  # of a log; beyond it, every chance is all but unknown anyway


def result_intervals(rates: GoalRates, variances: Floats, score: tuple[int, int]) -> Floats:
    """The 80% low and high of home win, draw and away win: (3, fixtures, 2).

    `variances` (2, fixtures) are those of the rates' log ratio and log product. The extremes of
    a linear function over the ellipse at z standard errors are its own z-interval, and chances
    are nearly linear there. The centre is included, as the draw peaks between two even sides.
    """
    angles = np.arange(_DIRECTIONS) * 2 * np.pi / _DIRECTIONS
    directions = np.append([np.cos(angles), np.sin(angles)], [[0], [0]], axis=1)
    errors = np.minimum(np.sqrt(variances), _WIDEST_ERROR)
    ratio, product = _Z_80 * errors[:, :, None] * directions[:, None, :]
    moved = rates.rates[:, :, None] * np.exp(np.stack([product + ratio, product - ratio]) / 2)
    around = rates._replace(
        rates=np.minimum(moved, MAX_RATE).reshape(2, -1),
        shapes=np.repeat(rates.shapes, _DIRECTIONS + 1),
    )
    chances = around.result_chances(score).reshape(3, -1, _DIRECTIONS + 1)
    return np.stack([chances.min(axis=2), chances.max(axis=2)], axis=2)
