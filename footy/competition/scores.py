"""The scores of some matches in all runs at once, and each team's totals from them."""

from dataclasses import dataclass, field, replace

import numpy as np

from footy.arrays import Array, Bools, Floats, Ints, sums

_AWAY = np.array([False, True])[:, None, None]
_LARGE_TABLE = 6


@dataclass(frozen=True)
class Scores:
    """`sides` (2, matches) are positions in `teams` (n, runs), and `goals` is (2, matches, runs).

    What is the same in every run has one run. `walkovers` marks the sides that won without
    playing, whatever the goals. Multiplying by `plays` sums a value over each team's matches.
    """

    teams: Ints
    sides: Ints
    goals: Floats
    plays: Floats
    walkovers: Bools | None
    _totals: dict[str, Floats] = field(default_factory=dict)

    @classmethod
    def of(
        cls, teams: Ints, sides: Ints, goals: Floats, walkovers: Bools | None = None
    ) -> "Scores":
        plays = (np.arange(len(teams))[:, None] == sides.ravel()).astype(np.float32)
        if walkovers is not None and not walkovers.any():
            walkovers = None
        return cls(teams, sides, goals.astype(np.float32, copy=False), plays, walkovers)

    def in_runs(self, runs: Ints, teams: Ints | None = None) -> "Scores":
        """`teams` are those of the runs, if they are already at hand."""
        teams = in_runs(self.teams, runs) if teams is None else teams
        totals = {measure: in_runs(values, runs) for measure, values in self._totals.items()}
        goals = in_runs(self.goals, runs)
        return Scores(teams, self.sides, goals, self.plays, self.walkovers, totals)

    def totals(self, measure: str, win_points: int, draw_points: int) -> Floats:
        """For each of `teams`. They are kept, as several tables may count the same matches."""
        if measure not in self._totals:
            self._totals[measure] = self.sums(self.values(measure, win_points, draw_points))
        return self._totals[measure]

    def totals_of_some(
        self, measure: str, win_points: int, draw_points: int, counted: Bools
    ) -> Floats:
        """The same from the matches that are `counted` (matches, runs)."""
        count = max(counted.shape[1], self.goals.shape[2])
        if len(self.teams) < _LARGE_TABLE or counted.shape[1] < count:
            return self.sums(self.values(measure, win_points, draw_points) * counted)
        # In a large table few matches are between level teams, so those are picked out first.
        cells = np.flatnonzero(counted)
        matches, runs = np.divmod(cells, count)
        goals = self.goals.reshape(2, -1).take(
            cells if self.goals.shape[2] > 1 else matches, axis=1
        )
        walkovers = None if self.walkovers is None else self.walkovers[:, matches]
        picked = replace(self, goals=goals[:, :, None], walkovers=walkovers)
        values = picked.values(measure, win_points, draw_points)
        cells = self.sides.take(matches, axis=1) * count + runs
        return sums(cells.ravel(), values.ravel(), len(self.teams) * count).reshape(-1, count)

    def wins(self) -> Bools:
        wins: Bools = self.goals > self.goals[::-1]
        return wins if self.walkovers is None else wins | self.walkovers[:, :, None]

    def values(self, measure: str, win_points: int, draw_points: int) -> Array:
        """What each side gets from each match."""
        goals: Floats = self.goals
        if measure == "goal_difference":
            goals = goals - goals[::-1]
        if measure == "away_goals":
            goals = goals * _AWAY
        if "goal" in measure:
            return goals
        wins = self.wins()
        if measure == "points":
            draws = (wins[0] == wins[1]).view(np.uint8)
            points: Ints = wins.view(np.uint8) * win_points + draws * draw_points
            return points
        if measure == "draws":
            return ~(wins | wins[::-1])
        return wins & _AWAY if measure == "away_wins" else wins

    def sums(self, values: Array) -> Floats:
        """For each of `teams`, from a value for each side of each match."""
        flat = values.reshape(self.plays.shape[1], values.shape[2])
        totals: Floats = self.plays @ flat.astype(np.float32, copy=False)
        return totals


def in_runs(values: Array, runs: Ints) -> Array:
    """The last axis is the runs, or else one run that stands for all."""
    return values if values.shape[-1] == 1 else values.take(runs, axis=-1)


def of_teams(values: Array, teams: Ints) -> Array:
    """From values for every team (size, runs), those of the `teams` (..., runs) in each run."""
    runs = values.shape[1]
    if teams.shape[-1] == 1:
        return values[teams[..., 0]]
    if runs == 1:
        return values[:, 0].take(teams)
    return values.take(teams * np.intp(runs) + np.arange(runs))


def by_team(values: Array, teams: Ints, size: int) -> Floats:
    """The reverse of `of_teams`: each team's sum, and 0 for a team that is not there."""
    runs = max(values.shape[1], teams.shape[1])
    if teams.shape[1] == 1:  # and so no team is there twice
        spread = np.zeros((size, runs), np.float32)
        spread[teams[:, 0]] = values
        return spread
    cells = teams * np.intp(runs) + np.arange(runs)
    totals = sums(cells.ravel(), np.broadcast_to(values, cells.shape).ravel(), size * runs)
    return totals.reshape(size, runs).astype(np.float32)
