"""How far each coming match swings each outcome, by sorting one set of runs on its result."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from footy.arrays import Bools, Floats, Ints
from footy.competition.runs import SimulatedMatches

MOST_MATCHES = 1_000
_LEAST_SWING = 0.005
_STANDARD_ERRORS = 4  # so that, among thousands of swings, hardly any is luck
_RESULTS = np.array([1, 0, -1])[:, None, None]


class Swing(NamedTuple):
    """A team's `chances` after a home win, a draw and an away win; NaN if no run had one."""

    home: int
    away: int
    date: np.datetime64
    team: int
    outcome: str
    chances: Floats
    size: float


class Importance:
    def __init__(self, outcomes: Sequence[str]) -> None:
        self.outcomes = outcomes
        self.sides: Ints = np.zeros((2, 0), np.intp)
        self.dates = np.zeros(0, "M8[D]")
        self.results: Floats = np.zeros((3, 1))
        self.both: Floats = np.zeros((3, 1, 1, 1))

    def add(self, coming: Sequence[SimulatedMatches], is_in: Bools) -> None:
        """`is_in` (outcomes, teams, runs) says what happened to each team."""
        if not coming:
            return
        count, dates = is_in.shape[2], np.concatenate([each.dates for each in coming])
        soonest = np.argsort(dates, kind="stable")[:MOST_MATCHES]
        self.sides = np.hstack([each.sides for each in coming])[:, soonest]
        self.dates = dates[soonest]
        margins = np.vstack([each.goals[0] - each.goals[1] for each in coming])[soonest, :count]
        had = (np.sign(margins) == _RESULTS).astype(np.float32)
        both = had.reshape(-1, count) @ is_in.reshape(-1, count).T.astype(np.float32)
        self.results = self.results + had.sum(axis=2)
        self.both = self.both + both.reshape(3, len(soonest), *is_in.shape[:2])

    def swings(self) -> list[Swing]:
        """The largest first: for each match's own teams, and for any other that it moves more."""
        return sorted(self._swings(), key=lambda swing: -swing.size)

    def _swings(self) -> Iterator[Swing]:
        for at, (home, away) in enumerate(self.sides.T.tolist()):
            runs, both = self.results[:, at, None, None], self.both[:, at]
            chances = np.divide(both, runs, out=np.full(both.shape, np.nan), where=runs > 0)
            sizes = np.nanmax(chances, axis=0) - np.nanmin(chances, axis=0)
            overall = both.sum(axis=0) / runs.sum()
            error = np.sqrt(overall * (1 - overall) * (1 / runs[runs > 0]).sum())
            plays = np.isin(np.arange(sizes.shape[1]), (home, away))
            is_more = sizes > sizes[:, plays].max(axis=1, keepdims=True)
            is_shown = plays | (is_more & (sizes > _STANDARD_ERRORS * error))
            for outcome, team in np.argwhere(is_shown & (sizes >= _LEAST_SWING)).tolist():
                yield Swing(
                    home,
                    away,
                    self.dates[at],
                    team,
                    self.outcomes[outcome],
                    chances[:, outcome, team],
                    float(sizes[outcome, team]),
                )
