"""Coordinate ascent on the multiplicative Poisson model.

Each row of data says that `goals` were scored where exposure * attack[attacker] *
defence[defender] * venue[kind] were expected. Real matches and priors are both such rows.
With the other blocks held, each block's best value is goals seen / goals expected.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from footy.arrays import Floats, Ints, sums
from footy.ascent import Step

NEUTRAL, HOME, AWAY, SELF = range(4)
KINDS = 4
DENSE_SIZE = 110


@dataclass(frozen=True)
class Rows:
    attacker: Ints
    defender: Ints
    kind: Ints
    goals: Floats
    exposure: Floats

    def __add__(self, other: "Rows") -> "Rows":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Rows(*(np.concatenate(pair) for pair in pairs))


@dataclass(frozen=True)
class Problem:
    """Rows, and gamma priors on the venue factors, each worth some goals around a mean.

    A point is the logarithm of: attacks, defences, venue factors and, if `team_home_prior`
    is set, each team's own multiple of the home factor.
    """

    size: int
    rows: Rows
    venue_prior: Floats
    venue_means: Floats
    team_home_prior: float | None = None

    @property
    def dimension(self) -> int:
        return self.size * (2 if self.team_home_prior is None else 3) + KINDS

    def split(self, point: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        size, venues_end = self.size, 2 * self.size + KINDS
        return (
            point[:size],
            point[size : 2 * size],
            point[2 * size : venues_end],
            point[venues_end:],
        )

    @cached_property
    def _slots(self) -> Ints:
        return self.rows.kind * self.size + self.rows.attacker

    def rates(self, point: Floats) -> Floats:
        """Each row's expected goals per unit of exposure."""
        attack, defence, venue, own_home = self.split(np.exp(point))
        scoring = venue[:, None] * attack
        if len(own_home):
            scoring[HOME] *= own_home
        rates: Floats = scoring.ravel()[self._slots] * defence[self.rows.defender]
        return rates

    def pairings(self, values: Floats) -> Any:
        """Sum a value over the rows of each pairing: (kinds * attackers, defenders)."""
        shape = (KINDS * self.size, self.size)
        if self.size > DENSE_SIZE:
            from scipy import sparse  # slow to import, and a league does without

            return sparse.csr_array((values, (self._slots, self.rows.defender)), shape=shape)
        cells = self._slots * self.size + self.rows.defender
        return sums(cells, values, shape[0] * shape[1]).reshape(shape)

    def expected(self, point: Floats) -> Any:
        """Expected goals by attacker and defender, over all kinds."""
        by_kind, size = self.pairings(self.rates(point) * self.rows.exposure), self.size
        return sum((by_kind[kind * size :][:size] for kind in range(1, KINDS)), by_kind[:size])

    def per_parameter(self, values: Floats) -> Floats:
        """Sum a value over the rows in which each parameter takes part."""
        slots = sums(self._slots, values, KINDS * self.size).reshape(KINDS, self.size)
        blocks = [slots.sum(0), sums(self.rows.defender, values, self.size), slots.sum(1)]
        return np.concatenate([*blocks, slots[HOME]])[: self.dimension]

    @cached_property
    def prior_goals(self) -> Floats:
        goals = np.zeros(self.dimension)
        _, _, venue, own_home = self.split(goals)
        venue[:] = self.venue_prior
        own_home[:] = self.team_home_prior or 0
        return goals


class Totals:
    """All that a sweep needs of the rows: goals by parameter, and exposure by pairing."""

    def __init__(self, problem: Problem, goals: Floats, exposure: Any) -> None:
        self.exposure = exposure
        self.transposed = self.exposure.T
        self.goals = goals + problem.prior_goals
        self.prior_exposure = problem.prior_goals.copy()
        problem.split(self.prior_exposure)[2][:] /= problem.venue_means
        self.has_venue_prior = bool(problem.venue_prior.any())
        # A parameter that no goal bears on is held at 1.
        unused = self.goals == 0
        self.goals[unused] = self.prior_exposure[unused] = 1
        self.scale = np.sqrt(self.goals)
        self.blocks = (*problem.split(self.goals), *problem.split(self.prior_exposure))


def sweep(problem: Problem, totals: Totals, point: Floats) -> Step:
    """The objective at `point`, and the point after each block has taken its best value."""
    scored, conceded, venue_goals, home_goals, *priors = totals.blocks
    values = np.exp(point)
    attack, defence, venue, own_home = problem.split(values)
    against = (totals.exposure @ defence).reshape(KINDS, -1)
    if len(own_home):
        against[HOME] *= own_home
    expected = venue @ against
    objective = totals.goals @ point - attack @ expected - totals.prior_exposure @ values

    np.divide(scored, expected + priors[0], out=attack)
    np.divide(venue_goals, against @ attack + priors[2], out=venue)
    if totals.has_venue_prior:
        # The rows cannot tell the venue factors' common scale from the attacks', so it is
        # a block of its own, which the prior alone decides.
        common = problem.venue_prior.sum() / (problem.venue_prior / problem.venue_means @ venue)
        venue *= common
        attack /= common
    scoring = venue[:, None] * attack
    if len(own_home):
        own_home[:] = home_goals / (scoring[HOME] * against[HOME] / own_home + priors[3])
        scoring[HOME] *= own_home
    np.divide(conceded, totals.transposed @ scoring.ravel() + priors[1], out=defence)
    return Step(objective, np.log(values), totals.scale)
