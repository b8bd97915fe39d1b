"""Elo ratings, as a baseline for backtests.

The update is the World Football Elo formula. An ordered logit, fitted to the earlier matches,
turns a difference in rating into chances (Hvattum and Arntzen, 2010).
"""

import numpy as np
from scipy.special import expit

from footy.arrays import Floats, Ints
from footy.estimators.protocol import Chances
from footy.matches import Matches

_HOME_POINTS = 75
_LEAGUE_STEP, _NATIONS_STEP = 20.0, 40.0  # K; teams that seldom play learn more from each match
_MOSTLY_AT_HOME = 0.95
_MATCHES_FITTED = 10_000
# The logit's cut points and slope for a usual league, and how firmly few matches are held to them.
_USUAL, _FIRMNESS = np.array([0.55, -0.55, 2.0]), 5.0


class Elo:
    def __init__(self, matches: Matches) -> None:
        self.matches = matches
        self._points = [0.0] * len(matches.teams)
        self._leads: list[float] = []  # the home side's, in points, before each match so far
        self._logit = _USUAL

    def forecast(self, count: int, day: np.datetime64, fixtures: Matches) -> Chances:
        self._play_up_to(count)
        recent = slice(max(0, count - _MATCHES_FITTED), count)
        self._logit = _fit_logit(
            np.array(self._leads[recent]) / 400, self.matches[recent].outcomes, self._logit
        )
        home, away = np.array(self._points)[fixtures.sides]
        leads = (home - away + _HOME_POINTS * ~fixtures.neutral) / 400
        wins, avoids_defeat = expit(self._logit[2] * leads - self._logit[:2, None])
        is_new = fixtures.sides > self.matches.sides[:, :count].max()
        return Chances(
            np.stack([wins, avoids_defeat - wins, 1 - avoids_defeat]), is_new[0] | is_new[1]
        )

    def _play_up_to(self, count: int) -> None:
        """Each side gains K * (a factor for the margin) * (its result - the result expected)."""
        new, points = self.matches[len(self._leads) : count], self._points
        is_league = np.mean(~self.matches.neutral[:count]) > _MOSTLY_AT_HOME
        margins = np.abs(new.goals[0] - new.goals[1])
        factors = np.select([margins < 2, margins == 2], [1, 1.5], (11 + margins) / 8)
        steps = factors * (_LEAGUE_STEP if is_league else _NATIONS_STEP)
        columns = (*new.sides, _HOME_POINTS * ~new.neutral, 1 - new.outcomes / 2, steps)
        for home, away, advantage, result, step in zip(
            *(each.tolist() for each in columns), strict=True
        ):
            lead = points[home] - points[away] + advantage
            change = step * (result - 1 / (1 + 10 ** (-lead / 400)))
            points[home] += change
            points[away] -= change
            self._leads.append(lead)


def _fit_logit(leads: Floats, outcomes: Ints, start: Floats) -> Floats:
    """P(win) and P(win or draw) are logistic with one slope; Newton's method fits both at once."""
    happened = np.concatenate([outcomes == 0, outcomes <= 1])
    design = np.column_stack([-np.repeat(np.eye(2), len(leads), axis=0), np.tile(leads, 2)])
    values = start
    for _ in range(20):
        chances = expit(design @ values)
        curvature = (design.T * (chances * (1 - chances))) @ design + _FIRMNESS * np.eye(3)
        step = np.linalg.solve(
            curvature, design.T @ (happened - chances) - _FIRMNESS * (values - _USUAL)
        )
        values = values + step
        if np.abs(step).max() < 1e-6:
            break
    return values
