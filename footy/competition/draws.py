"""Draw teams from pots into groups or ties, in all runs at once.

Each pot is shuffled. If there are limits, teams of one pot then swap places wherever that breaks
no more of them than before. Once none is broken, further swaps make all legal draws about equally
likely (Metropolis et al., 1953).
"""

from collections.abc import Sequence

import numpy as np

from footy.arrays import Array, Bools, Ints
from footy.competition.competition import Draw
from footy.competition.runs import Runs
from footy.errors import FootyError

_LEGAL_SWEEPS = 20
_MOST_SWEEPS = 2_000
_BLIND_SWAP = 0.02  # the chance that an illegal draw takes a bad swap, to get out of a dead end


def drawn(
    name: str,
    draw: Draw,
    teams: Ints,
    group_of: Ints,
    runs: Runs,
    together: Sequence[tuple[int, int]] = (),
) -> Ints:
    """The entrants (n, runs) after the draw. The pairs in `together` are known to have met."""
    teams = teams.copy()
    for pot in draw.pots:
        teams[pot] = runs.rng.permuted(teams[pot], axis=0)
    if not (draw.limits or together):
        return teams
    # Which entrants each rule is about: (entrants, rules, runs).
    sets = [(teams[:, None] == runs.slots[limit.slots]).any(axis=1) for limit in draw.limits]
    sets += [(teams == one) | (teams == other) for one, other in together]
    most = [limit.most for limit in draw.limits]
    swapper = _Swapper(draw.pots, group_of, np.array(most, np.int8)[:, None], runs.rng)
    if not swapper.settle(teams, np.stack(sets, axis=1).astype(np.int8)):
        known = " and the matches already known" if together else ""
        raise FootyError(f"No draw for {name} fits its pots, its limits{known}. Check them.")
    return teams


class _Swapper:
    def __init__(
        self, pots: Sequence[Ints], group_of: Ints, most: Ints, rng: np.random.Generator
    ) -> None:
        self.pots, self.group_of, self.most, self.rng = pots, group_of, most, rng

    def settle(self, teams: Ints, members: Array) -> bool:
        """Swap `teams` in place until every run's draw is legal."""
        counts = np.zeros((self.group_of.max() + 1, *members.shape[1:]), np.int8)
        for group, own in zip(self.group_of, members, strict=True):
            counts[group] += own
        active, own_teams = np.arange(teams.shape[1]), teams.copy()
        legal_sweeps = np.zeros(len(active), np.intp)
        for _ in range(_MOST_SWEEPS):
            is_legal = self._faults(counts).sum(axis=0) == 0
            legal_sweeps += is_legal
            is_left = legal_sweeps <= _LEGAL_SWEEPS
            if 2 * is_left.sum() <= len(active):
                teams[:, active] = own_teams
                active, own_teams, members, counts, legal_sweeps, is_legal = (
                    values.compress(is_left, axis=-1)
                    for values in (active, own_teams, members, counts, legal_sweeps, is_legal)
                )
                if not len(active):
                    return True
            for pot in self.pots:
                self._swap(pot, own_teams, members, counts, is_legal)
        return False

    def _faults(self, counts: Array) -> Ints:
        """For each group and run: the teams past a limit, and those parted from their partner."""
        limits = len(self.most)
        past = np.maximum(counts[:, :limits] - self.most, 0).sum(axis=1, dtype=np.int16)
        faults: Ints = past + (counts[:, limits:] == 1).sum(axis=1, dtype=np.int16)
        return faults

    def _swap(self, pot: Ints, teams: Ints, members: Array, counts: Array, is_legal: Bools) -> None:
        """Offer a swap to pairs of the pot's places, no two of which are in one group."""
        places = self.rng.permutation(pot)
        firsts = np.sort(np.unique(self.group_of[places], return_index=True)[1])
        one, other = places[firsts[: len(firsts) // 2 * 2]].reshape(2, -1)
        here, there = self.group_of[one], self.group_of[other]
        change = members[other] - members[one]
        before = self._faults(counts[here]) + self._faults(counts[there])
        after = self._faults(counts[here] + change) + self._faults(counts[there] - change)
        luck = self.rng.random(before.shape, dtype=np.float32)
        # A swap that changes nothing is sometimes passed over, or all runs would swap in step.
        swaps = (after < before) | ((after == before) & (luck < 0.7))
        swaps |= ~is_legal & (luck < _BLIND_SWAP / max(len(one), 1))
        change *= swaps[:, None]
        counts[here] += change
        counts[there] -= change
        members[one] += change
        members[other] -= change
        moved = (teams[other] - teams[one]) * swaps
        teams[one] += moved
        teams[other] -= moved
