"""A term of the model: some parameters, the matches that they bear on, and their normal prior.

Each match has three predictors, and each is a sum of terms. The goal rates are
exp((PRODUCT + RATIO) / 2) and exp((PRODUCT - RATIO) / 2). Shots follow RATIO + FINISHING.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from footy.arrays import Floats, Ints, sums

RATIO, PRODUCT, FINISHING = range(3)
HOME_MINUS_AWAY = np.array([[1.0], [-1.0]])


class Placing(NamedTuple):
    """Where matches lie among a path's knots: the one before each, and the share of the next."""

    knots: Ints
    shares: Floats

    @classmethod
    def of(cls, ages: Floats, knots: Floats) -> "Placing":
        if len(knots) == 1:
            return STILL
        # Ages are whole days, and a table of them is quicker than a search for each.
        table = np.interp(np.arange(knots[-1] + 1), knots, np.arange(len(knots)))
        places = table.take(ages.astype(np.intp), mode="clip")
        before = np.minimum(places.astype(np.intp), len(knots) - 2)
        return cls(before, places - before)


STILL = Placing(np.zeros(1, np.intp), np.zeros(1))  # for a term with one value for all time


class Use(NamedTuple):
    """A predictor gains `multipliers` times the values of `units`, both (1 or 2 sides, n)."""

    predictor: int
    units: Ints
    multipliers: Floats | float = 1.0
    placing: Placing = STILL


@dataclass(frozen=True)
class Term:
    """Each unit, such as a team, has a path: one value at each knot.

    `precision` is the inverse of the prior's covariance: (units, knots, knots), or
    (1, knots, knots) if they all share it. `keys` name the units from one fit to the next, in
    rising order.
    """

    uses: tuple[Use, ...]
    keys: Ints
    precision: Floats
    means: Floats | float = 0.0

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.keys), self.precision.shape[1]

    def entries(self, use: Use) -> list[tuple[Ints, Floats]]:
        """The term's part of the design matrix: columns and values, each (sides, n)."""
        columns = use.units * self.shape[1] + use.placing.knots
        values = np.full(use.units.shape, use.multipliers)
        if use.placing is STILL:
            return [(columns, values)]
        later = values * use.placing.shares
        return [(columns, values - later), (columns + 1, later)]

    def information(self, curvatures: Floats, entries: list[list[tuple[Ints, Floats]]]) -> Floats:
        """What the matches say of each path with all else held: (units, knots, knots)."""
        units, knots = self.shape
        blocks = np.zeros((units, knots * knots))
        for use, parts in zip(self.uses, entries, strict=True):
            weighted = [values * curvatures[use.predictor] for _, values in parts]
            for (columns, values), scaled in zip(parts, weighted, strict=True):
                own = sums(columns.ravel(), (scaled * values).ravel(), units * knots)
                blocks[:, :: knots + 1] += own.reshape(units, knots)
            if len(parts) == 2:
                shared = sums(
                    parts[0][0].ravel(), (weighted[0] * parts[1][1]).ravel(), units * knots
                )
                blocks[:, 1 :: knots + 1] += shared.reshape(units, knots)[:, :-1]
                blocks[:, knots :: knots + 1] += shared.reshape(units, knots)[:, :-1]
        return blocks.reshape(units, knots, knots)


# Changes to the units of some terms which together leave every predictor as it was.
Trade = dict[str, Floats | float]


def fixed_prior(variances: Floats | float) -> Floats:
    """The precision of a term with one value for all time."""
    return inverses(np.reshape(variances, (-1, 1, 1)).astype(float))


def walking_prior(variances: Floats | float, daily: float, knots: Floats) -> Floats:
    """The precision of a random walk that starts with these variances at the oldest knot."""
    gathered = daily * (knots[-1] - np.maximum.outer(knots, knots))
    return inverses(np.reshape(variances, (-1, 1, 1)) + gathered)


def inverses(blocks: Floats) -> Floats:
    return 1 / blocks if blocks.shape[1] == 1 else np.linalg.inv(blocks)
