"""League tables and tie-breaks, for cups and leagues alike, in all runs at once.

A team's rank is the number of teams ahead of it, so level teams share one. Each tie-break
splits level teams further, and is worked out only in the runs that still have some.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from footy.arrays import Array, Floats, Ints
from footy.competition.scores import Scores, by_team, in_runs, of_teams
from footy.errors import require_choice

MAX_TABLE = 128
MINI, _OPPONENTS = "head_to_head_", "opponents_"
RESTART = "restart"
UNROUNDED_POINTS, EARLIER_PLACE = "unrounded_points", "earlier_place"
_MEASURES = ("points", "goal_difference", "goals", "away_goals", "wins", "away_wins")
SCORE_TIE_BREAKS = (
    *_MEASURES[1:],
    *(MINI + measure for measure in _MEASURES[:4]),
    *(_OPPONENTS + measure for measure in _MEASURES[:3]),
    RESTART,
)
TIE_BREAKS = (*SCORE_TIE_BREAKS, UNROUNDED_POINTS, EARLIER_PLACE)


@dataclass(frozen=True)
class Rules:
    """The tie-breaks after points, in order; lots follow the last.

    Successive `head_to_head_` steps share one table of the matches among the level teams. At
    `restart`, teams still level after others were split off go back to the first step.
    """

    tie_breaks: tuple[str, ...] = ("goal_difference", "goals")
    win_points: int = 3
    draw_points: int = 1

    def __post_init__(self) -> None:
        for step in self.tie_breaks:
            require_choice("A tie-break", step, TIE_BREAKS)


@dataclass(frozen=True)
class Standings:
    """The `teams` (n, runs) of one table, and the scores that count in it.

    Those may include other teams' matches. `earlier` has the tie-breaks that come from an earlier
    stage, for each of these teams; a higher value is better.
    """

    teams: Ints
    scores: Sequence[Scores]
    rules: Rules
    earlier: Mapping[str, Array] = field(default_factory=dict)

    def in_runs(self, runs: Ints) -> "Standings":
        teams = in_runs(self.teams, runs)
        scores = [
            each.in_runs(runs, teams if each.teams is self.teams else None) for each in self.scores
        ]
        earlier = {name: in_runs(values, runs) for name, values in self.earlier.items()}
        return Standings(teams, scores, self.rules, earlier)

    def total(self, measure: str, level: Ints | None = None) -> Floats:
        """Each team's, from all matches or from those among teams that share a rank in `level`."""
        if measure in (UNROUNDED_POINTS, EARLIER_PLACE):
            return self.earlier.get(measure, np.zeros((len(self.teams), 1)))
        totals = np.zeros((len(self.teams), 1), np.float32)
        for scores in self.scores:
            totals = totals + _moved(self._sums(scores, measure, level), scores.teams, self.teams)
        return totals

    def _sums(self, scores: Scores, measure: str, level: Ints | None) -> Floats:
        points = self.rules.win_points, self.rules.draw_points
        if measure.startswith(_OPPONENTS):
            theirs = replace(self, teams=scores.teams).total(measure.removeprefix(_OPPONENTS))
            return scores.sums(theirs[scores.sides[::-1]])
        if level is None:
            return scores.totals(measure, *points)
        # Teams of other tables get 0, so their matches count for none of this one's.
        home, away = _moved(level + 1, self.teams, scores.teams).astype(np.uint8)[scores.sides]
        return scores.totals_of_some(measure, *points, home == away)

    def ranks(self, points: Floats) -> Ints:
        """Teams that nothing splits stay level."""
        return self._break_ties(self.rules.tie_breaks, split(None, points))

    def _break_ties(self, steps: Sequence[str], ranks: Ints) -> Ints:
        result, runs = ranks.copy(), np.arange(ranks.shape[1])
        table, before, mini_table = self, ranks, None
        for at, step in enumerate(steps):
            if not step.startswith(MINI):
                mini_table = None
            if mini_table is None:
                level = with_ties(ranks)
                if not len(level):
                    break
                if 2 * len(level) < len(runs):
                    result[:, runs] = ranks
                    runs, table = runs[level], table.in_runs(level)
                    ranks, before = ranks.take(level, axis=1), before.take(level, axis=1)
            if step == RESTART:
                again = with_ties(ranks)
                again = again[(ranks[:, again] != before[:, again]).any(axis=0)]
                if len(again):
                    ranks = ranks.copy()
                    ranks[:, again] = table.in_runs(again)._break_ties(
                        steps[: at + 1], ranks.take(again, axis=1)
                    )
                continue
            if step.startswith(MINI) and mini_table is None:
                mini_table = ranks
            ranks = split(ranks, table.total(step.removeprefix(MINI), mini_table))
        result[:, runs] = ranks
        return result


def _moved(values: Array, teams: Ints, others: Ints) -> Array:
    """Values for some teams, as those of another list of teams."""
    if teams is others:
        return values
    return of_teams(by_team(values, teams, int(max(teams.max(), others.max())) + 1), others)


def split(ranks: Ints | None, values: Array) -> Ints:
    """Rank by higher value, within the ranks so far."""
    ahead = values[:, None] > values
    if ranks is not None:
        ahead = ahead & (ranks[:, None] == ranks)
    behind: Ints = ahead.view(np.uint8).sum(axis=0, dtype=np.uint8)
    return behind if ranks is None else ranks + behind


def with_ties(ranks: Ints) -> Ints:
    """The runs in which two teams are level, as then the ranks sum to less than 0 + 1 + 2 + ..."""
    return np.flatnonzero(ranks.sum(axis=0, dtype=np.uint16) < len(ranks) * (len(ranks) - 1) // 2)


def last_resort(
    ranks: Ints, orders: Sequence[Ints], teams: Ints, rng: np.random.Generator | None
) -> Ints:
    """Split level teams by the user's `orders` and then, if there is an `rng`, by lots."""
    level = with_ties(ranks)
    if not len(level):
        return ranks
    tied = ranks.take(level, axis=1)
    teams = np.broadcast_to(in_runs(teams, level), tied.shape)
    lots = np.zeros(tied.shape) if rng is None else rng.random(tied.shape)
    for order in orders:
        place = (teams == order[:, None, None]).argmax(axis=0)
        is_named = np.isin(teams, order)
        # An order binds only where it names every one of the level teams.
        binds = ~((tied[:, None] == tied) & ~is_named[:, None]).any(axis=0)
        lots = np.where(binds, -place, lots)
    ranks[:, level] = split(tied, lots)
    return ranks
