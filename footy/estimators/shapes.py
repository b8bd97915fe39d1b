"""A family's own parameter, given the goal rates."""

import numpy as np

from footy.arrays import Floats, Ints, dot
from footy.probability.families import Family, Slopes

_STEPS = 4


def scoring_step(
    family: Family, slopes: Slopes, weights: Floats, precision: float
) -> tuple[float, float]:
    """The next value, and the information about it, under a normal prior around 0.

    The information is the sum of the squared slopes (Berndt, Hall, Hall and Hausman, 1974).
    """
    if slopes.shape is None:
        return family.shape, 1.0
    information = 1 + dot(weights, slopes.shape**2) + precision
    shape = family.shape + (dot(weights, slopes.shape) - precision * family.shape) / information
    return float(np.clip(shape, *family.shape_range)), information


def better_shape(family: Family, goals: Ints, rates: Floats, weights: Floats) -> Family:
    """A few steps, under the family's own prior, with the expected goals held."""
    expected = rates + family.shared_goals
    for _ in range(_STEPS):
        own_rates = np.maximum(expected - family.shared_goals, expected / 4)
        shape, _ = scoring_step(
            family, family.slopes(goals, own_rates), weights, family.shape_spread**-2
        )
        family = type(family)(shape)
    return family
