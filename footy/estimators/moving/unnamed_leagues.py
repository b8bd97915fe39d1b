"""Find the leagues in results that name no competition.

Otherwise every team would be expected to be near one average, and the few matches between two
leagues could never show how far apart they are.
"""

from dataclasses import replace

import numpy as np
from scipy import sparse

from footy.arrays import Ints, sums
from footy.matches import Labels, Matches

_SMALLEST_LEAGUE = 6
_FEWEST_MATCHES = 8  # for each team; a league's first few rounds fall into sets by chance
_LEAST_WITHIN = 0.75  # of a league's teams' matches
_MET_IN_ONE_LEAGUE = 0.7  # of all the teams, by the busiest
_MOST_ROUNDS = 8


def with_leagues_found(matches: Matches, groups: Ints) -> Matches:
    """Each league becomes a competition with no name. `groups` is each team's."""
    sides = matches.sides
    if any(matches.competition.names) or _is_one_league(sides):
        return matches
    circles = _circles(sides, len(groups))
    home, away = circles[sides]
    within = sums(home, 2 * (home == away), len(groups))
    is_league = within >= _LEAST_WITHIN * np.bincount(circles[sides].ravel(), minlength=len(groups))
    sizes = np.bincount(circles, minlength=len(groups))
    is_league &= (sizes >= _SMALLEST_LEAGUE) & (within >= _FEWEST_MATCHES * sizes)
    is_league &= sums(groups, is_league)[groups] > 1
    if not is_league.any():
        return matches
    codes = np.cumsum(is_league)[home] * (is_league[home] & (home == away))
    return replace(matches, competition=Labels(codes, ("",) * (1 + int(is_league.sum()))))


def _is_one_league(sides: Ints) -> bool:
    """A quick look, which spares most fits the search."""
    played = np.bincount(sides.ravel())
    met = np.bincount(sides[::-1][sides == played.argmax()])
    return bool(np.count_nonzero(met) + 1 > _MET_IN_ONE_LEAGUE * np.count_nonzero(played))


def _circles(sides: Ints, teams: int) -> Ints:
    """Sets of teams that mostly play each other, each numbered as one of the teams.

    Again and again, every team joins the set that it has played most (label propagation: Raghavan,
    Albert and Kumara, 2007). Counting itself as an opponent stops two teams from swapping for ever.
    """
    circles = each = np.arange(teams)
    pairs = np.append(sides, each), np.append(sides[::-1], each)
    meetings = sparse.csr_array((np.ones(len(pairs[0]), np.int64), pairs))
    for _ in range(_MOST_ROUNDS):
        played = meetings @ sparse.csr_array((np.ones(teams, np.int64), (each, circles)))
        best = np.maximum.reduceat(played.data * teams + played.indices, played.indptr[:-1]) % teams
        if (best == circles).all():
            break
        circles = best
    return circles
