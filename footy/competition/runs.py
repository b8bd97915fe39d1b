"""Some runs of a competition, as they stand between two stages."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from footy.arrays import Array, Bools, Dates, Floats, Ints
from footy.competition.competition import Competition
from footy.competition.sampling import RatingSampler
from footy.competition.scores import Scores


class SimulatedMatches(NamedTuple):
    """Matches to play whose `sides` (2, n) are known, and their `goals` (2, n, runs)."""

    sides: Ints
    dates: Dates
    goals: Floats


@dataclass
class Runs:
    """The last axis of each array is the runs. `slots` holds a team's number.

    For each team, `logs` has its ratings, `points` its points in its latest table, and `seeds`
    how many teams were placed above it there. `scores` are the matches that count in those tables.
    `orders` are the user's, which settle ties before lots.
    """

    sampler: RatingSampler
    rng: np.random.Generator
    orders: Sequence[Ints]
    slots: Ints
    logs: Floats
    points: Floats
    seeds: Ints
    scores: list[Scores] = field(default_factory=list)
    coming: list[SimulatedMatches] = field(default_factory=list)

    @classmethod
    def begin(
        cls,
        competition: Competition,
        sampler: RatingSampler,
        count: int,
        rng: np.random.Generator,
        orders: Sequence[Ints],
        deductions: Floats,
    ) -> "Runs":
        size = len(competition.names)
        slots = np.zeros((competition.slot_count, count), np.int16)
        slots[:size] = np.arange(size)[:, None]
        points = np.zeros((size, count), np.float32)
        points[: len(deductions)] -= deductions[:, None]
        seeds = np.zeros((size, count), np.int16)
        seeds[len(competition.teams) :] = -1  # an outsider comes from the league above
        return cls(sampler, rng, orders, slots, sampler.draw(count, rng), points, seeds)

    @classmethod
    def standing_still(
        cls, competition: Competition, orders: Sequence[Ints], deductions: Floats
    ) -> "Runs":
        """One run in which nothing is drawn, to hold the tables so far."""
        sampler = RatingSampler.of_equals(len(competition.names))
        return cls.begin(competition, sampler, 1, np.random.default_rng(0), orders, deductions)

    @property
    def count(self) -> int:
        return len(self.points[0])

    def keep_only(self, is_right: Bools) -> Ints:
        """Replace the runs that contradict real matches by copies of runs that do not.

        So a later match reveals how lots or a shoot-out fell. Gives the run that each now copies.
        """
        source = np.arange(self.count)
        if is_right.all():
            return source
        source[~is_right] = self.rng.choice(source[is_right], (~is_right).sum())
        self.slots, self.seeds = self.slots.take(source, axis=1), self.seeds.take(source, axis=1)
        self.logs, self.points = self.logs.take(source, axis=2), self.points.take(source, axis=1)
        self.scores = [each.in_runs(source) for each in self.scores]
        self.coming = [each._replace(goals=each.goals[..., source]) for each in self.coming]
        return source


def set_for_teams(values: Array, teams: Ints, new: Array) -> None:
    """In values for every team (size, runs), set those of the `teams` (n, runs) in each run."""
    if teams.shape[1] == 1:
        values[teams[:, 0]] = new
    else:
        count = values.shape[1]
        values.ravel()[teams * np.intp(count) + np.arange(count)] = new
