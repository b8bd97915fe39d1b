"""Find the leagues in results whose labels do not tell them apart.

Otherwise every team would be expected to be near one average, and the few matches between two
leagues could never show how far apart they are.
"""

from dataclasses import replace

import numpy as np
from scipy import sparse

from footy.arrays import Bools, Ints, sums
from footy.matches import Labels, Matches

_SMALLEST_LEAGUE, _LARGEST_LEAGUE = 6, 128
_FEWEST_MATCHES = 8  # for each team; a league's first few rounds fall into sets by chance
_LEAST_WITHIN = 0.75  # of a league's teams' matches
_MET_IN_ONE_LEAGUE = 0.7  # of all the teams, by the busiest
_MOST_ROUNDS = 8


def with_leagues_found(matches: Matches, groups: Ints) -> Matches:
    """Each league becomes a competition with no name. `groups` is each team's."""
    labels = matches.competition
    is_open = _says_nothing(matches, len(groups))
    if not is_open.any():
        return matches
    leagues = leagues_among(matches.sides if is_open.all() else matches.sides[:, is_open], groups)
    if not leagues.any():
        return matches
    home, away = leagues[matches.sides]
    codes = np.where(
        is_open & (home == away) & (home > 0), len(labels.names) - 1 + home, labels.codes
    )
    return replace(matches, competition=Labels(codes, labels.names + ("",) * int(leagues.max())))


def _says_nothing(matches: Matches, teams: int) -> Bools:
    """The matches with no label, or with the commonest if it has far more teams than any league."""
    labels = matches.competition
    is_open = ~labels.where(bool)
    if teams > _LARGEST_LEAGUE:
        is_commonest = labels.codes == np.bincount(labels.codes).argmax()
        if np.count_nonzero(np.bincount(matches.sides[:, is_commonest].ravel())) > _LARGEST_LEAGUE:
            is_open |= is_commonest
    return is_open


def leagues_among(sides: Ints, groups: Ints) -> Ints:
    """Each team's league, from 1; or 0 if it is in none, or its group has only one."""
    if _is_one_league(sides):
        return np.zeros(len(groups), np.intp)
    circles = _circles(sides, len(groups))
    home, away = circles[sides]
    within = sums(home, 2 * (home == away), len(groups))
    is_league = within >= _LEAST_WITHIN * np.bincount(circles[sides].ravel(), minlength=len(groups))
    sizes = np.bincount(circles, minlength=len(groups))
    is_league &= (sizes >= _SMALLEST_LEAGUE) & (within >= _FEWEST_MATCHES * sizes)
    is_league &= sums(groups, is_league)[groups] > 1
    return np.asarray((np.cumsum(is_league) * is_league)[circles])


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
        # Each row's largest entry, with its column in the last digits so that it can be read back.
        best = np.maximum.reduceat(played.data * teams + played.indices, played.indptr[:-1]) % teams
        if (best == circles).all():
            break
        circles = best
    return circles
