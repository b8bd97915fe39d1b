"""How well the ratings are known, from the curvature of the objective at its summit."""

import numpy as np

from footy.arrays import Floats, Ints
from footy.fitting.sweeps import KINDS, Problem

EXACT_TEAMS = 1_200
_RIDGE = 1e-8  # pins the free common scale, which the centring then removes


def rating_covariance(problem: Problem, point: Floats, groups: Ints, shares: Floats) -> Floats:
    """Variances of log attack and log defence, and their covariance: (3, teams).

    They are relative to the group's average, in which each team has the given share. Up to
    `EXACT_TEAMS` they allow for the doubt about every opponent. That takes memory in the square
    of the teams, so beyond it the opponents are taken as known.
    """
    size, count = problem.size, len(groups)
    by_kind = problem.pairings(problem.rates(point) * problem.rows.exposure)
    expected = sum(by_kind[kind * size : (kind + 1) * size] for kind in range(1, KINDS))
    expected += by_kind[:size]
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

    return np.stack([centred(attacks), centred(defences), centred(mixed)])


def idle_matches(sides: Ints, groups: Ints) -> Floats:
    """How many matches each team's rivals have played, on average, since its last."""
    match_groups = groups[sides[0]]
    position = np.empty(len(match_groups), np.intp)
    position[np.argsort(match_groups, kind="stable")] = np.arange(len(position))
    last = np.zeros(len(groups), np.intp)
    np.maximum.at(last, sides.ravel(), np.tile(position, 2))
    matches_since = np.cumsum(np.bincount(match_groups))[groups] - 1 - last
    teams_since = np.cumsum(np.bincount(groups))[groups] - np.searchsorted(np.sort(last), last)
    idle: Floats = 2 * matches_since / teams_since
    return idle
