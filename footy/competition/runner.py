"""Play any competition many times, from what is known, and count what happens."""

from dataclasses import dataclass

import numpy as np

from footy.arrays import Bools, Floats, Ints, Progress
from footy.competition.competition import NOBODY, Competition, Eligible, Ranking, Table
from footy.competition.importance import Importance
from footy.competition.knockouts import play_round
from footy.competition.known import Known
from footy.competition.runs import Runs
from footy.competition.sampling import RatingSampler
from footy.competition.so_far import matches_left
from footy.competition.tables import pass_over_barred, play_ranking, play_table

# Among fewer runs, none may have the lots and shoot-outs that really fell.
FEWEST_RUNS = 1_000
_MOST_RUNS_AT_ONCE = 5_000
_MATCHES_AT_ONCE = 800_000


@dataclass(frozen=True)
class Outcome:
    """Shares of runs: of each team in each table's places, (slots, teams), and in each zone.

    `rounds` count a bye as reaching the round that it skips, and `playing` does not. `points` is
    (teams, totals from `least_points`).
    """

    places: Floats
    zones: dict[str, Floats]
    rounds: dict[str, Floats]
    playing: dict[str, Floats]
    points: Floats
    least_points: int
    importance: Importance | None = None

    def expected_points(self) -> Floats:
        return self.points @ (self.least_points + np.arange(self.points.shape[1]))

    def points_range(self, share: float) -> tuple[Ints, Ints]:
        """The central range whose ends cut off nearest to equal tails, holding about `share`."""
        upto, tail = np.cumsum(self.points, axis=1), (1 - share) / 2
        middles = upto - self.points / 2
        high = np.maximum((middles <= 1 - tail).sum(axis=1) - 1, 0)
        low = np.minimum((middles < tail).sum(axis=1), high)
        return self.least_points + low, self.least_points + high


def play_stage(competition: Competition, at: int, known: Known, runs: Runs) -> None:
    stage = competition.stages[at]
    if isinstance(stage, Table):
        play_table(stage, known.tables.get(at), competition.is_host, runs)
    elif isinstance(stage, Ranking):
        play_ranking(stage, runs)
    elif isinstance(stage, Eligible):
        pass_over_barred(stage, runs)
    else:
        play_round(stage, known.rounds.get(at), runs)


def play_competition(
    competition: Competition,
    known: Known,
    sampler: RatingSampler,
    count: int,
    seed: int,
    progress: Progress | None = None,
    with_importance: bool = False,
) -> Outcome:
    rng = np.random.default_rng(seed)
    if competition.has_outsider:
        sampler = sampler.with_outsider()
    tally = _Tally(competition, known, with_importance)
    must_agree = bool(known.rounds) or len(known.tables) > 1
    # Enough that each NumPy call has much to do, and few enough to take little memory.
    matches = len(competition.teams) + matches_left(competition, known)
    at_once = max(64, min(_MOST_RUNS_AT_ONCE, _MATCHES_AT_ONCE // matches))
    for done in range(0, count, at_once):
        wanted = min(at_once, count - done)
        size = max(wanted, FEWEST_RUNS) if must_agree else wanted
        runs = Runs.begin(competition, sampler, size, rng, known.orders, known.deductions)
        for at in range(len(competition.stages)):
            play_stage(competition, at, known, runs)
        tally.add(runs, wanted)
        if progress:
            progress(done + wanted, count)
    return tally.outcome(count)


class _Tally:
    def __init__(self, competition: Competition, known: Known, with_importance: bool) -> None:
        self.competition, self.size = competition, len(competition.teams)
        places = [table.places for table in competition.tables]
        self.counted = np.unique(np.concatenate([*places, competition.positions]))
        self.places = np.zeros((competition.slot_count, self.size))
        self.outcomes = {**competition.rounds, **competition.zones}
        self.zones = np.zeros((len(self.outcomes), self.size))
        self.playing = {name: np.zeros(self.size) for name in competition.seats}
        self.least = int(min(-known.deductions.max(initial=0), 0))
        self.points: Ints = np.zeros((self.size, 1), np.intp)
        self.importance = Importance(list(self.outcomes)) if with_importance else None

    def add(self, runs: Runs, wanted: int) -> None:
        """Count the first so many runs."""
        slots = runs.slots[:, :wanted]
        for slot in self.counted:
            self.places[slot] += np.bincount(slots[slot], minlength=self.size)[: self.size]
        for name, seats in self.competition.seats.items():
            teams = slots[seats]
            self.playing[name] += np.bincount(teams[teams != NOBODY], minlength=self.size)[
                : self.size
            ]
        is_in = self._in_zones(slots)
        self.zones += np.count_nonzero(is_in, axis=2)
        if self.importance:
            self.importance.add(runs.coming, is_in)
        totals = runs.points[: self.size, :wanted].astype(np.intp) - self.least
        width = max(self.points.shape[1], totals.max() + 1)
        cells = (totals + width * np.arange(self.size)[:, None]).ravel()
        counts = np.bincount(cells, minlength=self.size * width).reshape(self.size, width)
        self.points = counts + np.pad(self.points, ((0, 0), (0, width - self.points.shape[1])))

    def _in_zones(self, slots: Ints) -> Bools:
        """(zones, teams, runs). Two spare rows take an outsider, and nobody."""
        count = slots.shape[1]
        is_in = np.zeros((len(self.outcomes), self.size + 2, count), bool)
        for own, zone in zip(is_in, self.outcomes.values(), strict=True):
            own.ravel()[slots[zone] * np.intp(count) + np.arange(count)] = True
        return is_in[:, : self.size]

    def outcome(self, count: int) -> Outcome:
        shares = dict(zip(self.outcomes, self.zones / count, strict=True))
        return Outcome(
            self.places / count,
            {name: shares[name] for name in self.competition.zones},
            {name: shares[name] for name in self.competition.rounds},
            {name: runs / count for name, runs in self.playing.items()},
            self.points / count,
            self.least,
            self.importance,
        )
