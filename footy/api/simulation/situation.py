"""A league or a cup as it stands, from which the rest is played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from footy.arrays import Dates, Floats, Ints, Progress
from footy.competition.certainty import Possible
from footy.competition.competition import Competition
from footy.competition.known import Known, Match
from footy.competition.replay import Replay, replay
from footy.competition.runner import Outcome, play_competition
from footy.competition.sampling import RatingSampler
from footy.wording import listed, option


@dataclass(frozen=True)
class Situation:
    """A competition, and all that is known or supposed of it.

    If `is_strict`, a result that fits no stage is an error. `orders` settle ties before lots.
    """

    competition: Competition
    matches: Sequence[Match]
    deductions: Floats
    is_strict: bool
    supposed: Sequence[Match] = ()
    orders: Sequence[Ints] = ()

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

    def notes(self) -> list[str]:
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


def deductions_of(points: dict[str, int], teams: Sequence[str]) -> Floats:
    """From points by the teams' own names."""
    return np.array([points.get(team, 0) for team in teams], np.float32)
