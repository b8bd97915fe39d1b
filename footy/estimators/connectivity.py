"""Which teams can be compared, and which have a finite textbook estimate."""

from typing import Literal

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from footy.arrays import Bools, Floats, Ints


def _components(tails: Ints, heads: Ints, size: int, kind: Literal["weak", "strong"]) -> Ints:
    """Label each node of a graph with its component, from 0 for the largest."""
    arcs = tails * size + heads
    if size**2 < 8 * len(arcs):  # counting is then quicker than sorting
        arcs = np.flatnonzero(np.bincount(arcs))
    else:
        arcs.sort()
        arcs = arcs[np.append(True, arcs[1:] != arcs[:-1])]
    starts = np.searchsorted(arcs, np.arange(size + 1) * size).astype(np.int32)
    if kind == "weak" and (starts[1:] - starts[:-1]).max() == size - 1:
        return np.zeros(size, np.intp)  # as in any league, one team has hosted all the others
    ends = (arcs % size).astype(np.int32)
    graph = sparse.csr_array((np.ones(len(arcs)), ends, starts), shape=(size, size))
    count, labels = connected_components(graph, connection=kind)
    if count == 1:
        return np.zeros(size, np.intp)
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]


def playing_groups(sides: Ints, team_count: int) -> Ints:
    """Each team's group in the graph of who played whom."""
    return _components(sides[0], sides[1], team_count, "weak")


class GroupFinder:
    """The groups after ever more matches, found afresh only when a match may have changed them."""

    def __init__(self, sides: Ints) -> None:
        self._sides, self._count = sides, 0
        self._groups: Ints = np.zeros(0, np.intp)

    def after(self, count: int) -> Ints:
        added, groups = self._sides[:, self._count : count], self._groups
        has_same_teams = 0 < self._count <= count and added.max(initial=0) < len(groups)
        if not (has_same_teams and (groups[added[0]] == groups[added[1]]).all()):
            sides = self._sides[:, :count]
            self._groups = playing_groups(sides, int(sides.max()) + 1)
        self._count = count
        return self._groups


def scoring_parts(sides: Ints, goals: Floats, team_count: int) -> Ints:
    """The strong component of each attack and defence: (2, teams).

    An arc runs from an attack to each defence that it met, and back if it scored. The likelihood
    has a finite maximum within a component; between two, it sends the goal rate to zero.
    """
    attacks, defences = sides.ravel(), sides[::-1].ravel() + team_count
    scored = np.flatnonzero(goals.ravel() > 0)
    tails = np.concatenate([attacks, defences[scored]])
    heads = np.concatenate([defences, attacks[scored]])
    return _components(tails, heads, 2 * team_count, "strong").reshape(2, team_count)


def has_finite_estimate(parts: Ints, groups: Ints) -> Bools:
    """Whether both of a team's ratings lie in its group's main scoring component."""
    whole = parts[0] == parts[1]
    main = np.full(groups.max() + 1, parts.size)
    np.minimum.at(main, groups[whole], parts[0, whole])
    finite: Bools = whole & (parts[0] == main[groups])
    return finite
