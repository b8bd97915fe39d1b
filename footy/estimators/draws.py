"""The draw correction: Dixon and Coles's rho, set to make up the draws that Poissons lack."""

import numpy as np

from footy.arrays import Floats, Ints, sums
from footy.probability.families import CorrectedPoisson
from footy.probability.families.dixon_coles import USUAL_RHO
from footy.probability.poisson import margin_chances

_GROUP_SPREAD, _COMPETITION_SPREAD = 0.03, 0.025
_HIGHEST_RATE = 8.0  # above this, rho changes nothing


def draw_corrections(
    goals: Floats, rates: Floats, weights: Floats, competitions: Ints, groups: Ints
) -> Floats:
    """A rho for each competition, shrunk to its group's, which is shrunk to the usual one.

    The chance of a draw is linear in rho, so this is weighted least squares under normal priors.
    `competitions` is each match's, and `groups` is each competition's.
    """
    weights = weights * (np.maximum(rates[0], rates[1]) < _HIGHEST_RATE)
    rates = np.clip(rates, 1e-6, _HIGHEST_RATE).astype(np.float32)
    level = margin_chances(rates)[1].astype(float)
    per_rho = CorrectedPoisson.draws_per_rho(rates)
    surplus = (goals[0] == goals[1]) - level - USUAL_RHO * per_rho
    scale = weights * per_rho / (level * (1 - level) + 1e-6)
    slope = sums(competitions, scale * surplus, len(groups))
    information = sums(competitions, scale * per_rho, len(groups))
    # What a competition says of its group is limited by how far it may differ from it.
    passed_on = 1 / (1 + information * _COMPETITION_SPREAD**2)
    common = sums(groups, slope * passed_on) / (
        sums(groups, information * passed_on) + _GROUP_SPREAD**-2
    )
    own = (slope - information * common[groups]) / (information + _COMPETITION_SPREAD**-2)
    return np.clip(USUAL_RHO + common[groups] + own, *CorrectedPoisson.shape_range)
