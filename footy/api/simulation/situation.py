"""A league or a cup as it stands, from which the rest is played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from footy.arrays import Dates, Floats, Ints, Progress
from footy.competition.certainty import Possible
from footy.competition.competition import Competition
from footy.competition.known import NO_DATE, Known, Match
from footy.competition.replay import Replay, replay
from footy.competition.runner import Outcome, play_competition
from footy.competition.sampling import RatingSampler
from footy.wording import counted, listed, option


@dataclass(frozen=True)
class Situation:
    """A competition, and all that is known or supposed of it.

    If `is_strict`, a result that fits no stage is an error. `orders` settle ties before lots.
    `before` is the day that the user asked for, and `remarks` concern any reader of the forecast.
    """

    competition: Competition
    matches: Sequence[Match]
    deductions: Floats
    is_strict: bool
    supposed: Sequence[Match] = ()
    orders: Sequence[Ints] = ()
    before: np.datetime64 | None = None
    remarks: Sequence[str] = ()

    @cached_property
    def replayed(self) -> Replay:
        return replay(
            self.competition,
            self.matches,
            self.supposed,
            self.orders,
            self.deductions,
            self.is_strict,
        )

    @property
    def known(self) -> Known:
        return self.replayed.known

    @cached_property
    def real(self) -> Known:
        """Without the supposed results, which change neither the table so far nor the ratings."""
        return (replace(self, supposed=()) if self.supposed else self).known

    @cached_property
    def possible(self) -> Possible:
        return Possible(self.competition, self.replayed)

    def play(
        self,
        sampler: RatingSampler,
        runs: int,
        seed: int,
        progress: Progress | None = None,
        with_importance: bool = False,
    ) -> Outcome:
        outcome = play_competition(
            self.competition, self.known, sampler, runs, seed, progress, with_importance
        )
        return self.possible.applied_to(outcome)

    def pairings(self, only_to_play: bool = False) -> dict[str, list[list[str]]]:
        names = self.competition.names
        return {
            name: [[names[team] for team in tie] for tie in ties]
            for name, ties in self.possible.pairings(only_to_play).items()
        }

    @property
    def last_day(self) -> np.datetime64:
        """Of the dated results; NaT if there is none."""
        days = self.result_days[~np.isnat(self.result_days)]
        return days[-1] if len(days) else NO_DATE

    def is_overdue(self, match: Match) -> bool:
        """Whether its result is missing: it is past, or a walkover that names no winner."""
        today = self.last_day if self.before is None else self.before
        is_open = not (match.is_played or match.is_supposed)
        return is_open and (match.is_unawarded or bool(match.date < today))

    def overdue(self) -> list[str]:
        names = self.competition.names
        return [
            f"{names[each.home]} v {names[each.away]}"
            + ("" if np.isnat(each.date) else f" on {each.date}")
            + " (a walkover that names no winner)" * each.is_unawarded
            for each in filter(self.is_overdue, self.known.matches())
        ]

    def notes(self) -> list[str]:
        return [*self.remarks, *self._note_on_overdue(), *self._note_on_shoot_outs()]

    def _note_on_overdue(self) -> list[str]:
        if not (overdue := self.overdue()):
            return []
        return [f"{left_to_chance(len(overdue))}: {listed(overdue)}."]

    def _note_on_shoot_outs(self) -> list[str]:
        names = self.competition.names
        ties = [f"{names[one]} v {names[other]}" for one, other in self.possible.open_shoot_outs()]
        if not ties:
            return []
        return [
            f"Nothing shows who won the shoot-out in {listed(ties)}, so it is a coin toss. Write "
            f"it in the score, as in 1-1 (4-3 pens), or give {option('shootouts')}."
        ]

    @cached_property
    def result_days(self) -> Dates:
        used = [match.date for match in self.known.matches() if match.is_played]
        return np.unique(np.array(used, "M8[D]"))

    @property
    def has_timeline(self) -> bool:
        return len(self.result_days) > 0 and not np.isnat(self.result_days).any()


def left_to_chance(overdue: int) -> str:
    has, is_ = ("has", "is") if overdue == 1 else ("have", "are")
    return f"{counted(overdue, 'earlier match')} {has} no result, and {is_} left to chance"


def deductions_of(points: dict[str, int], teams: Sequence[str]) -> Floats:
    """From points by the teams' own names."""
    return np.array([points.get(team, 0) for team in teams], np.float32)
