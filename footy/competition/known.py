"""The one record of what is known: results, listed fixtures, and results that are supposed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from footy.arrays import Bools, Dates, Floats, Ints
from footy.competition.competition import NOBODY, Round

NO_DATE = np.datetime64("NaT", "D")
_FORFEIT_GOALS = 3  # as FIFA's and UEFA's disciplinary codes score a forfeit


class Match(NamedTuple):
    """A result has `goals`, which include any extra time. A fixture has none.

    A supposed match has goals, or else only a `result`: 1 for a home win, 0 or -1. `shoot_out`
    and `walkover` are the team that won one. `row` is the match's place in the user's files.
    One that `is_unawarded` is a walkover that names no winner: left to chance, but not to come.
    """

    home: int
    away: int
    goals: tuple[float, float] | None = None
    date: np.datetime64 = NO_DATE
    neutral: bool = False
    result: int | None = None
    is_supposed: bool = False
    shoot_out: int = NOBODY
    walkover: int = NOBODY
    is_play_off: bool = False
    row: int | None = None
    is_unawarded: bool = False

    @property
    def pair(self) -> tuple[int, int]:
        return (self.home, self.away) if self.home < self.away else (self.away, self.home)

    @property
    def is_played(self) -> bool:
        return self.goals is not None and not self.is_supposed

    def turned(self) -> "Match":
        """With the sides the other way round."""
        return self._replace(
            home=self.away,
            away=self.home,
            goals=self.goals and self.goals[::-1],
            result=self.result and -self.result,
        )

    def ending_as(self, supposed: "Match") -> "Match":
        supposed = supposed if supposed.home == self.home else supposed.turned()
        return self._replace(goals=supposed.goals, result=supposed.result, is_supposed=True)

    def with_forfeit(self) -> "Match":
        """With a score for a walkover that has none."""
        if self.walkover == NOBODY or self.goals != (0, 0):
            return self
        won = (_FORFEIT_GOALS, 0) if self.walkover == self.home else (0, _FORFEIT_GOALS)
        return self._replace(goals=won)


class Fixtures(NamedTuple):
    """Matches as arrays. `goals` and `results` are NaN where they are left to chance."""

    sides: Ints
    at_home: Bools
    goals: Floats
    results: Floats
    walkovers: Bools
    dates: Dates

    @classmethod
    def of(cls, matches: Sequence[Match]) -> "Fixtures":
        def pairs(values: Sequence[object], kind: type) -> np.ndarray:
            return np.array(values, kind).reshape(-1, 2).T

        sides = pairs([(each.home, each.away) for each in matches], np.intp)
        return cls(
            sides,
            pairs([(not each.neutral, False) for each in matches], bool),
            pairs([each.goals or (np.nan, np.nan) for each in matches], np.float32),
            np.array([each.result for each in matches], np.float32),
            sides == np.array([each.walkover for each in matches]),
            np.array([each.date for each in matches], "M8[D]"),
        )


class Schedule(NamedTuple):
    """The matches among some `teams` (n, 1), whose positions the sides are.

    `settled` have scores, real or supposed. `open_visitors` (matches, lists) holds lists of
    opponents for `open_hosts`, of which each run takes one.
    """

    teams: Ints
    settled: Fixtures
    to_play: Fixtures
    open_hosts: Ints
    open_visitors: Ints

    @property
    def left(self) -> int:
        return len(self.to_play.dates) + len(self.open_hosts)


class KnownTable(NamedTuple):
    """A table whose groups are known: the `teams` (n, 1) of each, and all its matches."""

    teams: list[Ints]
    matches: list[Match]
    schedules: list[Schedule]


class KnownTies(NamedTuple):
    """Those of one round, by team: its opponent, and each leg as that team saw it.

    `goals` is (legs, 2, teams), for and against. `results` and `shoot_outs` (legs, teams) are 1
    for a win and -1 for a loss, and `hosted` is 1 or 0. All are NaN where nothing is known.
    """

    ties: dict[tuple[int, int], list[Match]]
    opponents: Ints
    goals: Floats
    results: Floats
    shoot_outs: Floats
    hosted: Floats

    @classmethod
    def of(cls, ties: dict[tuple[int, int], list[Match]], legs: int, size: int) -> "KnownTies":
        opponents, goals = np.full(size, NOBODY), np.full((legs, 2, size), np.nan, np.float32)
        results, shoot_outs, hosted = np.full((3, legs, size), np.nan, np.float32)
        for (one, other), matches in ties.items():
            opponents[[one, other]] = other, one
            for leg, match in enumerate(matches):
                for seen in (match.with_forfeit(), match.with_forfeit().turned()):
                    team = seen.home
                    goals[leg, :, team] = seen.goals or np.nan
                    results[leg, team] = np.nan if seen.result is None else seen.result
                    if seen.shoot_out != NOBODY:
                        shoot_outs[leg, team] = 1 if seen.shoot_out == team else -1
                    if match.row is not None and not match.neutral:
                        hosted[leg, team] = team == match.home
        return cls(ties, opponents, goals, results, shoot_outs, hosted)

    def is_over(self, round_: Round) -> Bools:
        """For each team, whether nothing but a shoot-out is left to settle its tie."""
        has_score = ~np.isnan(self.goals[:, 0])
        is_won = np.abs(self.results) == 1
        if round_.legs == 3:
            margins = np.sign(self.goals[:2, 0] - self.goals[:2, 1])
            first, second = np.where(is_won[:2], self.results[:2], margins)
            first, second = np.where([first, second], [first, second], self.shoot_outs[:2])
            return np.asarray((first == second) | (has_score | is_won).all(axis=0))
        return np.asarray(has_score.all(axis=0) if round_.legs == 2 else (has_score | is_won)[0])


@dataclass(frozen=True)
class Known:
    """What is known of each stage, by its position. `left_over` are the matches that fit none.

    `orders` settle ties before lots. `deductions` has the points taken off each team.
    """

    orders: Sequence[Ints]
    deductions: Floats
    tables: Mapping[int, KnownTable] = field(default_factory=dict)
    rounds: Mapping[int, KnownTies] = field(default_factory=dict)
    left_over: Sequence[Match] = ()

    def matches(self) -> list[Match]:
        """All that belong to a stage."""
        in_tables = [match for table in self.tables.values() for match in table.matches]
        ties = [legs for round_ in self.rounds.values() for legs in round_.ties.values()]
        return in_tables + [match for legs in ties for match in legs]
