"""League tables and tie-breaks, for cups and leagues alike, in all runs at once.

A team's rank is the number of teams ahead of it, so level teams share one. Each tie-break
splits level teams further, and is worked out only in the runs that still have some.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from footy.arrays import Array, Bools, Floats, Ints
from footy.errors import require_choice

MAX_TABLE = 128
_MINI, _OPPONENTS = "head_to_head_", "opponents_"
RESTART = "restart"
_MEASURES = ("points", "goal_difference", "goals", "away_goals", "wins", "away_wins")
TIE_BREAKS = (
    *_MEASURES[1:],
    *(_MINI + measure for measure in _MEASURES[:4]),
    *(_OPPONENTS + measure for measure in _MEASURES[:3]),
    RESTART,
)


@dataclass(frozen=True)
class Rules:
    """The tie-breaks after points, in order; lots follow the last.

    Successive `head_to_head_` steps share one table of the matches among the level teams. At
    `restart`, teams still level after others were split off go back to the first step.
    """

    tie_breaks: tuple[str, ...] = ("goal_difference", "goals")
    win_points: int = 3

    def __post_init__(self) -> None:
        for step in self.tie_breaks:
            require_choice("A tie-break", step, TIE_BREAKS)


class Standings:
    """Teams and the matches among them. Goals are (2, matches, runs); ranks are (teams, runs).

    `precedence` holds a user's orders, each of which settles ties among its teams before lots.
    `walkovers` (2, matches) marks the sides that won without playing, whatever the goals.
    """

    def __init__(
        self,
        size: int,
        sides: Ints,
        rules: Rules,
        deductions: Floats | None = None,
        precedence: Sequence[Ints] = (),
        walkovers: Bools | None = None,
    ) -> None:
        self.walkovers = walkovers if walkovers is not None and walkovers.any() else None
        self.size, self.sides, self.rules, self.precedence = size, sides, rules, precedence
        self.deductions = np.zeros((size, 1), np.float32)
        if deductions is not None:
            self.deductions[:, 0] = deductions
        # Multiplying by this sums a value over each team's matches.
        self.plays = (np.arange(size)[:, None] == sides.ravel()).astype(np.float32)

    def measure(self, name: str, goals: Array, counted: Array | None = None) -> Floats:
        """Each team's total, from all matches or from those `counted`."""
        if name.startswith(_OPPONENTS):
            totals = self.measure(name.removeprefix(_OPPONENTS), goals)
            values = totals[self.sides[::-1]]
        elif name == "points":
            wins = self._wins(goals)
            values = wins * np.float32(self.rules.win_points) + (wins[0] == wins[1])
        elif name == "goal_difference":
            values = goals - goals[::-1]
        else:
            values = goals if name.endswith("goals") else self._wins(goals).astype(np.float32)
            if name.startswith("away"):
                values = values * np.array([0, 1], np.float32)[:, None, None]
        if counted is not None:
            values = values * counted
        sums: Floats = self.plays @ values.reshape(self.plays.shape[1], goals.shape[2])
        return sums - self.deductions if name == "points" and counted is None else sums

    def _wins(self, goals: Array) -> Bools:
        wins: Bools = goals > goals[::-1]
        if self.walkovers is not None:
            wins |= self.walkovers[:, :, None]
        return wins

    def ranks(self, goals: Array, points: Floats, rng: np.random.Generator | None) -> Ints:
        """Without `rng` there are no lots, and teams that nothing splits stay level."""
        ranks = self._break_ties(self.rules.tie_breaks, split(None, points), goals)
        return last_resort(ranks, self.precedence, np.arange(self.size)[:, None], rng)

    def _break_ties(self, steps: Sequence[str], ranks: Ints, goals: Array) -> Ints:
        result, runs, before, counted = ranks.copy(), np.arange(ranks.shape[1]), ranks, None
        for at, step in enumerate(steps):
            if counted is None or not step.startswith(_MINI):
                level = with_ties(ranks)
                if not len(level):
                    break
                if 2 * len(level) < len(runs):
                    result[:, runs] = ranks
                    runs, counted = runs[level], None
                    ranks, before, goals = (a.take(level, axis=-1) for a in (ranks, before, goals))
            if step == RESTART:
                again = with_ties(ranks)
                again = again[(ranks[:, again] != before[:, again]).any(axis=0)]
                ranks = ranks.copy()
                ranks[:, again] = self._break_ties(
                    steps[: at + 1], ranks[:, again], goals.take(again, axis=-1)
                )
                counted = None
                continue
            if not step.startswith(_MINI):
                counted = None
            elif counted is None:
                counted = ranks[self.sides[0]] == ranks[self.sides[1]]
            ranks = split(ranks, self.measure(step.removeprefix(_MINI), goals, counted))
        result[:, runs] = ranks
        return result


def split(ranks: Ints | None, values: Array) -> Ints:
    """Rank by higher value, within the ranks so far."""
    ahead = values[:, None] > values
    if ranks is not None:
        ahead &= ranks[:, None] == ranks
    behind: Ints = ahead.view(np.uint8).sum(axis=0, dtype=np.uint8)
    return behind if ranks is None else ranks + behind


def with_ties(ranks: Ints) -> Ints:
    """The runs in which two teams are level, as then the ranks sum to less than 0 + 1 + 2 + ..."""
    return np.flatnonzero(ranks.sum(axis=0, dtype=np.uint16) < len(ranks) * (len(ranks) - 1) // 2)


def last_resort(
    ranks: Ints, precedence: Sequence[Ints], teams: Ints, rng: np.random.Generator | None
) -> Ints:
    """Settle what scores cannot: by the user's orders, then by lots. `teams` names the rows."""
    level = with_ties(ranks)
    if not len(level) or (rng is None and not precedence):
        return ranks
    tied, teams = ranks[:, level], np.broadcast_to(teams, ranks.shape)[:, level]
    lots = np.zeros(tied.shape) if rng is None else rng.random(tied.shape)
    for order in precedence:
        place = (teams == order[:, None, None]).argmax(axis=0)
        is_named = np.isin(teams, order)
        # An order binds only where it names every one of the level teams.
        binds = ~((tied[:, None] == tied) & ~is_named[:, None]).any(axis=0)
        lots = np.where(binds, -place, lots)
    ranks[:, level] = split(tied, lots)
    return ranks


def position_counts(ranks: Ints) -> Ints:
    """How often each team took each place: (teams, places)."""
    size = len(ranks)
    cells = (ranks + size * np.arange(size)[:, None]).ravel()
    return np.bincount(cells, minlength=size**2).reshape(size, size)
