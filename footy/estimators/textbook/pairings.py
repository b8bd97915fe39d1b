"""Sum the matches by pairing, so that a sweep is a few matrix products."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse

from footy.arrays import Bools, Floats, Ints, sums
from footy.estimators.textbook.sweeps import AT_HOME, ELSEWHERE, OWN_HOME_PRIOR, Factors, Totals

DENSE_TEAMS = 110


@dataclass(frozen=True)
class Pairings:
    """For both sides of each match, (2, n): `slots` is its venue * teams + its own number."""

    teams: int
    slots: Ints
    opponents: Ints
    prior_goals: float
    has_own_home: bool

    @classmethod
    def of(
        cls, sides: Ints, at_home: Bools, teams: int, prior_goals: float, has_own_home: bool
    ) -> "Pairings":
        slots = sides + ELSEWHERE * teams
        slots[0] -= at_home * teams
        return cls(teams, slots, sides[::-1].copy(), prior_goals, has_own_home)

    def __getitem__(self, rows: Ints) -> "Pairings":
        return replace(
            self, slots=self.slots.take(rows, axis=1), opponents=self.opponents.take(rows, axis=1)
        )

    @property
    def size(self) -> int:
        """The number of factors."""
        return self.teams * (3 if self.has_own_home else 2) + 2

    def rates(self, point: Floats) -> Floats:
        attack, defence, venue, own_home = Factors.of(np.exp(point), self.teams)
        scoring = venue[:, None] * attack
        if self.has_own_home:
            scoring[AT_HOME] *= own_home
        rates: Floats = scoring.take(self.slots) * defence.take(self.opponents)
        return rates

    def by_factor(self, values: Floats) -> Floats:
        """Sum a value (2, n) over the sides in which each factor takes part."""
        by_slot = sums(self.slots.ravel(), values.ravel(), 2 * self.teams).reshape(2, -1)
        conceded = sums(self.opponents.ravel(), values.ravel(), self.teams)
        blocks = [by_slot[0] + by_slot[1], conceded, by_slot.sum(axis=1), by_slot[AT_HOME]]
        return np.concatenate(blocks)[: self.size]

    def by_pairing(self, values: Floats) -> Any:
        """Sum a value (2, n) by slot and opponent."""
        shape = (2 * self.teams, self.teams)
        if self.teams > DENSE_TEAMS:
            return sparse.csr_array(
                (values.ravel(), (self.slots.ravel(), self.opponents.ravel())), shape=shape
            )
        cells = self.slots * self.teams + self.opponents
        return sums(cells.ravel(), values.ravel(), shape[0] * shape[1]).reshape(shape)

    def totals(self, goals: Floats, meetings: Any) -> Totals:
        """From the results of `by_factor` and `by_pairing`."""
        prior = np.zeros(self.size)
        prior[: 2 * self.teams] = self.prior_goals
        prior[2 * self.teams + 2 :] = OWN_HOME_PRIOR
        prior[goals + prior == 0] = 1  # a factor that no goal bears on is held at 1
        return Totals(goals + prior, prior, meetings, meetings.T)

    def expected_goals(self, expected: Floats) -> Any:
        """By attack and defence, at any venue: (teams, teams)."""
        by_slot = self.by_pairing(expected)
        return by_slot[: self.teams] + by_slot[self.teams :]
