"""Play out the rest of a league season."""

from dataclasses import dataclass

import numpy as np

from footy.arrays import Floats, Ints, Progress
from footy.competition.sampling import RatingSampler, chunks
from footy.competition.standings import Standings, position_counts

_CELLS_PER_CHUNK = 100_000


@dataclass(frozen=True)
class LeagueOutcome:
    """Shares of runs: `positions` is (teams, places), `points` (teams, totals from `least`)."""

    positions: Floats
    points: Floats
    least: int

    def expected_points(self) -> Floats:
        return self.points @ (self.least + np.arange(self.points.shape[1]))

    def points_range(self, share: float) -> tuple[Ints, Ints]:
        """The central range whose ends cut off nearest to equal tails, holding about `share`."""
        upto, tail = np.cumsum(self.points, axis=1), (1 - share) / 2
        middles = upto - self.points / 2
        high = np.maximum((middles <= 1 - tail).sum(axis=1) - 1, 0)
        return self.least + np.minimum((middles < tail).sum(axis=1), high), self.least + high


def simulate_league(
    table: Standings,
    played: Floats,
    at_home: Floats,
    sampler: RatingSampler,
    runs: int,
    rng: np.random.Generator,
    progress: Progress | None,
) -> LeagueOutcome:
    """The table's first matches ended as `played`, (2, n); `at_home` is for the rest."""
    count, size = played.shape[1], table.size
    least = -int(np.ceil(max(table.deductions.max(), 0)))
    width = (
        int(table.plays.sum(axis=1).max() * table.rules.win_points - min(table.deductions.min(), 0))
        + 1
        - least
    )
    positions, totals, done = np.zeros((size, size)), np.zeros(size * width), 0
    for chunk in chunks(runs, max(64, _CELLS_PER_CHUNK // table.sides.shape[1])):
        goals = np.empty((*table.sides.shape, chunk), np.float32)
        goals[:, :count] = played[:, :, None]
        goals[:, count:] = sampler.play(
            sampler.draw(chunk, rng), table.sides[:, count:], at_home, rng
        )
        points = table.measure("points", goals)
        positions += position_counts(table.ranks(goals, points, rng))
        cells = points.astype(np.intp) - least + width * np.arange(size)[:, None]
        totals += np.bincount(cells.ravel(), minlength=len(totals))
        done += chunk
        if progress:
            progress(done, runs)
    return LeagueOutcome(positions / runs, totals.reshape(size, width) / runs, least)
