"""How well the ratings are known, from the curvature of the objective at its summit."""

import numpy as np

from footy.arrays import Floats, Ints
from footy.estimators.sweeps import Problem

EXACT_TEAMS = 1_200
_UNKNOWN = 1e6
_RIDGE = 1e-8  # pins the free common scale, which the centring then removes


def rating_covariance(problem: Problem, point: Floats, groups: Ints, shares: Floats) -> Floats:
    """Variances of log attack and log defence, and their covariance: (3, teams).

    They are relative to the group's average, in which each team has the given share. Up to
    `EXACT_TEAMS` they allow for the doubt about every opponent. That takes memory in the square
    of the teams, so beyond it the opponents are taken as known.
    """
    count = len(groups)
    expected = problem.expected(point)
    scoring, conceding = (
        np.where(total > 0, total * (1 + _RIDGE), 1) for total in (expected.sum(1), expected.sum(0))
    )
    if count > EXACT_TEAMS:
        own = expected.diagonal()
        apart: Floats = np.stack([conceding, scoring, -own]) / (scoring * conceding - own**2)
        return apart[:, :count]

    expected = expected if isinstance(expected, np.ndarray) else expected.toarray()
    share_of_attack = expected / scoring[:, None]
    defences = np.linalg.inv(np.diag(conceding) - expected.T @ share_of_attack)
    mixed = -share_of_attack @ defences
    attacks = np.diag(1 / scoring) - mixed @ share_of_attack.T

    def centred(block: Floats) -> Floats:
        block = block[:count, :count]
        across, down = block @ shares, shares @ block
        values: Floats = block.diagonal() - across - down
        return values + np.bincount(groups, shares * across)[groups]

    # Where a rating is all but undetermined, rounding can leave any value at all.
    found = np.stack([centred(attacks), centred(defences), centred(mixed)])
    is_sound = (found[:2] > -1e-6).all(axis=0) & (np.abs(found) < _UNKNOWN).all(axis=0)
    found[:2] = np.maximum(found[:2], 0)
    return np.where(is_sound, found, _UNKNOWN * np.array([[1], [1], [0]]))


def idle_matches(sides: Ints, groups: Ints, back: int) -> Floats:
    """How many matches each team's rivals have played for each of its own last `back`."""
    match_groups = groups[sides[0]]
    position = np.empty(len(match_groups), np.intp)
    position[np.argsort(match_groups, kind="stable")] = np.arange(len(position))
    teams, position = sides.ravel(), np.concatenate([position, position])
    last = np.full(len(groups), len(position))
    for _ in range(back):
        earlier = np.full(len(groups), -1)
        np.maximum.at(earlier, teams, np.where(position < last[teams], position, -1))
        last = np.where(earlier < 0, last, earlier)
    matches_since = np.cumsum(np.bincount(match_groups))[groups] - 1 - last
    teams_since = np.cumsum(np.bincount(groups))[groups] - np.searchsorted(np.sort(last), last)
    idle: Floats = 2 * matches_since / teams_since / back
    return idle
