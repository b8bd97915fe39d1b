"""Coordinate ascent on the multiplicative Poisson model (Maher, 1982).

Team i scores Poisson(venue * attack[i] * defence[j]) goals against team j. With everything else
held, the best value of any one factor has a closed form:

    (the goals that it took part in + k) / (the goals expected there if it were 1 + k)

where k is what a gamma prior around 1 is worth. The textbook estimate has k = 0. A sweep gives
each block of factors its best value in turn. The log-likelihood is concave in their logarithms,
so sweeps reach its top.
"""

from typing import Any, NamedTuple

import numpy as np

from footy.arrays import Floats
from footy.ascent import Step

AT_HOME, ELSEWHERE = 0, 1
OWN_HOME_PRIOR = 100.0  # goals


class Factors(NamedTuple):
    """`venue` has a value for sides at home and one for the rest. `own_home` multiplies the first,
    team by team, and is empty unless teams have their own.
    """

    attack: Floats
    defence: Floats
    venue: Floats
    own_home: Floats

    @classmethod
    def of(cls, values: Floats, teams: int) -> "Factors":
        """As views of one flat array."""
        ends = teams, 2 * teams, 2 * teams + 2
        return cls(
            values[: ends[0]],
            values[ends[0] : ends[1]],
            values[ends[1] : ends[2]],
            values[ends[2] :],
        )


class Totals(NamedTuple):
    """All that a sweep needs of the matches.

    `goals` and `prior` are flat arrays with an entry for each factor. `meetings` counts how often
    each attack met each defence, at home and then elsewhere: (2 * teams, teams), maybe sparse.
    """

    goals: Floats
    prior: Floats
    meetings: Any
    transposed: Any


def sweep(totals: Totals, point: Floats) -> Step:
    """The log posterior at `point`, which holds the factors' logarithms, and the next point."""
    teams, values = totals.meetings.shape[1], np.exp(point)
    attack, defence, venue, own_home = Factors.of(values, teams)
    goals, prior = Factors.of(totals.goals, teams), Factors.of(totals.prior, teams)

    defences_met = (totals.meetings @ defence).reshape(2, teams)
    if len(own_home):
        defences_met[AT_HOME] *= own_home
    chances = venue @ defences_met
    objective = totals.goals @ point - attack @ chances - totals.prior @ values

    attack[:] = goals.attack / (chances + prior.attack)
    venue[:] = goals.venue / (defences_met @ attack + prior.venue)
    scoring = venue[:, None] * attack
    if len(own_home):
        expected = scoring[AT_HOME] * defences_met[AT_HOME] / own_home
        own_home[:] = goals.own_home / (expected + prior.own_home)
        scoring[AT_HOME] *= own_home
    defence[:] = goals.defence / (totals.transposed @ scoring.ravel() + prior.defence)
    return Step(objective, np.log(values), np.sqrt(totals.goals))
