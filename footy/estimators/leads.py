"""How safe a one-goal lead is, from the results' half-time scores."""

import numpy as np

from footy.arrays import Floats
from footy.matches import Matches
from footy.probability.clock import HALF_TIME, share_left
from footy.probability.grid import USUAL_LEAD
from footy.probability.poisson import TINY, margin_chances

# Chosen, not searched for. A league's scoring when ahead or behind is taken to be within about
# 10% of the usual, and to change over a few seasons.
_SPREAD = 0.1
_HALF_LIFE = np.timedelta64(3 * 365, "D")
_HIGHEST_RATE = 10
_NEWTON_STEPS = 3


def one_goal_lead(results: Matches, rates: Floats) -> list[float]:
    """Factors on the rates of a side one goal up, and of its opponents.

    The usual ones are moved apart, or together, until such leads are held as often as they were.
    """
    early = results.measures.get("half_time")
    if early is None:
        return list(USUAL_LEAD)
    leaders, rows = np.nonzero((early - early[::-1] == 1) & (results.goals >= early).all(axis=0))
    sides = np.stack([leaders, 1 - leaders])
    has_won = np.subtract(*results.goals[sides, rows]) > 0
    weights = 0.5 ** np.nan_to_num((results.dates[-1] - results.dates[rows]) / _HALF_LIFE)
    usual = np.minimum(rates[sides, rows] * share_left(HALF_TIME), _HIGHEST_RATE)
    pull = 0.0
    for _ in range(_NEWTON_STEPS if len(rows) else 0):
        late = usual * _factors(pull)[:, None]
        ahead, level, behind_one = margin_chances(late)
        held, slope = ahead + level, -late[0] * behind_one - late[1] * level
        per_variance = weights * slope / np.maximum(held * (1 - held), TINY)
        gradient = per_variance @ (has_won - held) - pull / _SPREAD**2
        pull += np.clip(gradient / (per_variance @ slope + 1 / _SPREAD**2), -0.5, 0.5)
    return [float(factor) for factor in _factors(pull)]


def _factors(pull: float) -> Floats:
    return np.asarray(np.array(USUAL_LEAD) * np.exp([-pull, pull]))
