"""What the result of a league and of a cup have in common."""

from dataclasses import dataclass

from footy.api.result import Cell, Result, flat
from footy.api.simulation.importance import MatchImportance
from footy.api.simulation.timeline import PastChances


@dataclass(frozen=True, kw_only=True, eq=False)
class CompetitionForecast(Result):
    """`pairings` has the ties that are certain, and `next_ties` those of them still to be played.

    `overdue` are the earlier matches with no result, which are left to chance.
    The CSV is `timeline` or else `importance`, if either was asked for.
    """

    competition: str
    runs: int
    played: int
    overdue: list[str]
    supposed: list[str]
    pairings: dict[str, list[list[str]]]
    next_ties: dict[str, list[list[str]]]
    importance: list[MatchImportance] | None
    timeline: list[PastChances] | None

    main_table = "teams"

    def rows(self) -> list[dict[str, Cell]]:
        asked_for = self.importance if self.timeline is None else self.timeline
        return super().rows() if asked_for is None else [flat(row) for row in asked_for]
