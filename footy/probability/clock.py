"""Goals over the course of a match, and what settles a level tie."""

import numpy as np

from footy.arrays import Floats
from footy.errors import require_between
from footy.probability.families import Poisson
from footy.probability.grid import USUAL_LEAD, GoalRates, ScoreGrid
from footy.probability.poisson import margin_chances
from footy.wording import option

# The percentage of normal-time goals still to come, from internationals since 2010. Minute 45
# is half-time. At minute 90 stoppage time is still to play; how it tails off is an assumption.
_GOALS_LEFT = {0: 100, 15: 87.7, 30: 73.5, 45: 56.3, 60: 39.9, 75: 23.4, 90: 7, 95: 2, 105: 0}
HALF_TIME, FULL_TIME, END_OF_EXTRA_TIME = 45, 90, 120
LONGEST_STOPPAGE = 10  # that a forecast is given for, after minute 90 or 120
# A third of a match, at the slightly lower rate seen in World Cups and Euros.
_EXTRA_TIME_SHARE = 0.88 / 3
# No edge in shoot-outs is well established.
SHOOT_OUT = 0.5


def share_left(minute: float) -> float:
    require_between(option("minute"), minute, 0, FULL_TIME + LONGEST_STOPPAGE)
    return float(np.interp(minute, list(_GOALS_LEFT), list(_GOALS_LEFT.values()))) / 100


def chasing(rates: GoalRates, score: tuple[int, int]) -> Floats:
    """Factors on the two sides' rates, (2, 1): the side behind presses; the leader eases."""
    lead = np.sign([[score[0] - score[1]], [score[1] - score[0]]])
    factors = rates.one_goal_lead if abs(score[0] - score[1]) == 1 else USUAL_LEAD
    return np.select([lead > 0, lead < 0], factors, 1.0)


def in_play(
    rates: GoalRates, minute: float, score: tuple[int, int], aggregate: tuple[int, int]
) -> GoalRates:
    """The rates of the goals still to come. Sides chase the `aggregate`."""
    share = share_left(minute)
    shapes = np.empty(len(rates.shapes))
    for fixtures, family in rates.by_family():
        shapes[fixtures] = family.in_play(share, score[0] == score[1]).shape
    # The forecast before a match ignores any first leg, so its pull comes in over the first half.
    own, of_tie = chasing(rates, score), chasing(rates, aggregate)
    weight = min(minute / HALF_TIME, 1)
    return rates._replace(shapes=shapes).times(share * (own + weight * (of_tie - own)))


def in_extra_time(rates: GoalRates, minute: float, aggregate: tuple[int, int]) -> GoalRates:
    """The rates of the goals still to come in extra time, which are independent Poisson counts.

    Their timing is an assumption: that of a whole match, three times as fast until stoppage time.
    """
    name = f"In extra time, {option('minute')}"
    require_between(name, minute, FULL_TIME, END_OF_EXTRA_TIME + LONGEST_STOPPAGE)
    stoppage = max(minute - END_OF_EXTRA_TIME, 0)
    share = share_left(3 * (minute - stoppage - FULL_TIME) + stoppage)
    goals = _extra_time_goals(rates.expected_goals()) * share * chasing(rates, aggregate)
    return GoalRates.of(goals, rates.family())


def tie_chances(
    to_come: GoalRates, whole: GoalRates, aggregate: tuple[int, int], is_extra_time: bool = False
) -> Floats:
    """That the home side goes through, that the other does, extra time and a shoot-out: (4, n)."""
    ahead, level, _ = to_come.result_chances(aggregate)
    if is_extra_time:
        extra_time, shoot_out = np.ones_like(level), level
    else:
        wins, still_level = extra_time_chances(whole.expected_goals())
        ahead, extra_time, shoot_out = ahead + level * wins, level, level * still_level
    home = np.minimum(ahead + SHOOT_OUT * shoot_out, 1)
    return np.stack([home, 1 - home, extra_time, shoot_out])


def extra_time_chances(expected_goals: Floats) -> tuple[Floats, Floats]:
    """That the first side wins in extra time, and that the tie is still level after it."""
    ahead, level, _ = margin_chances(_extra_time_goals(expected_goals))
    return ahead, level


def _extra_time_goals(expected_goals: Floats) -> Floats:
    goals: Floats = np.minimum(expected_goals * _EXTRA_TIME_SHARE, 60)
    return goals


def after_extra_time(grid: ScoreGrid, expected_goals: Floats) -> ScoreGrid:
    """The scores after 120 minutes, from those after 90."""
    return _played_on(grid, Poisson().grid(_extra_time_goals(expected_goals)))


def after_shoot_out(grid: ScoreGrid) -> ScoreGrid:
    """The scores if a shoot-out counts as one more goal for its winner."""
    return _played_on(grid, np.array([[0, 1 - SHOOT_OUT], [SHOOT_OUT, 0]])[:, :, None])


def _played_on(grid: ScoreGrid, more: Floats) -> ScoreGrid:
    """Every draw goes on, and gets further goals with the chances in the grid `more`."""
    rows, columns = more.shape[:2]
    cells = np.pad(grid.cells, ((0, rows - 1), (0, columns - 1), (0, 0)))
    draws = np.arange(min(grid.cells.shape[:2]))
    cells[draws, draws] = 0
    for goals in draws:
        cells[goals : goals + rows, goals : goals + columns] += grid.cells[goals, goals] * more
    return ScoreGrid(cells)
