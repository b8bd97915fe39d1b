"""The half-time result, given the full-time score."""

from functools import lru_cache

import numpy as np

from footy.arrays import Floats
from footy.probability.clock import HALF_TIME, share_left


@lru_cache(maxsize=4)
def half_time_results(rows: int, columns: int, lead: int, minute: float) -> Floats:
    """Home lead, level and away lead at half-time, for each cell of a grid: (3, rows, columns).

    Each goal still to come falls in the first half by itself, with that half's share of goals. So
    half-time markets agree with the full-time ones. `lead` is the home side's at `minute`.
    """
    share = 1 - share_left(HALF_TIME) / share_left(minute)
    early = np.zeros((max(rows, columns),) * 2)  # [goals, of which in the first half]
    early[0, 0] = 1
    for goals in range(1, len(early)):
        early[goals] = (1 - share) * early[goals - 1] + share * np.roll(early[goals - 1], 1)
    signs = np.sign(lead + np.subtract.outer(np.arange(rows), np.arange(columns)))
    home, away = early[:rows, :rows], early[:columns, :columns]
    return np.stack([home @ (signs == sign) @ away.T for sign in (1, 0, -1)])
