"""Which teams can be compared, and which have a finite textbook estimate."""

from typing import Literal

import numpy as np

from footy.arrays import Bools, Floats, Ints

_DENSE_NODES = 256


def _components(tails: Ints, heads: Ints, size: int, kind: Literal["weak", "strong"]) -> Ints:
    """Label each node with its component, from 0 for the largest."""
    arcs = tails * size + heads
    if size <= _DENSE_NODES:
        is_arc = np.bincount(arcs, minlength=size**2).reshape(size, size) > 0
        if _all_within_eight_steps(is_arc if kind == "strong" else is_arc | is_arc.T):
            return np.zeros(size, np.intp)
    from scipy import sparse  # slow to import, and a league seldom gets this far
    from scipy.sparse.csgraph import connected_components

    arcs.sort()
    arcs = arcs[np.append(True, arcs[1:] != arcs[:-1])]
    starts = np.searchsorted(arcs, np.arange(size + 1) * size).astype(np.int32)
    ends = (arcs % size).astype(np.int32)
    graph = sparse.csr_array((np.ones(len(arcs)), ends, starts), shape=(size, size))
    _, labels = connected_components(graph, connection=kind)
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]


def _all_within_eight_steps(is_arc: Bools) -> bool:
    """Whether node 0 reaches every node, and every node reaches it."""
    for arcs in (is_arc, is_arc.T):
        reached = np.arange(len(arcs)) == 0
        for _ in range(8):
            reached |= reached @ arcs
            if reached.all():
                break
        else:
            return False
    return True


def playing_groups(sides: Ints, team_count: int) -> Ints:
    """Each team's group in the graph of who played whom."""
    return _components(sides[0], sides[1], team_count, "weak")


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
