"""Competition format 2, and the step up from format 1. docs/competition-files.md explains both."""

import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from footy.storage.formats import competition_1

Names = Annotated[list[str], Field(max_length=1_024)]
TieBreaks = Annotated[list[str], Field(max_length=20)]
Meetings = Annotated[int, Field(ge=0, le=8)]
Score = Annotated[str, Field(pattern=r"^\d{1,3}-\d{1,3}$")]
Fixture = tuple[str, str] | tuple[str, str, datetime.date] | tuple[str, str, datetime.date, Score]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class LimitEntry(_Entry):
    teams: Names
    most: Annotated[int, Field(ge=1, le=100)] = 1


class TableEntry(_Entry):
    kind: Literal["table"]
    name: str = "the table"
    groups: dict[str, Names] = {}
    pots: list[Names] = []
    limits: Annotated[list[LimitEntry], Field(max_length=256)] = []
    meetings: Meetings = 2
    fixtures: list[Fixture] = []
    matches: Annotated[int, Field(ge=1, le=100)] | None = None
    neutral: bool = False
    tie_breaks: TieBreaks | None = None


class PartEntry(_Entry):
    name: str
    places: str
    meetings: Annotated[int, Field(ge=1, le=8)] = 1
    points: Literal["kept", "halved_up", "halved_down"] = "kept"


class SplitEntry(_Entry):
    kind: Literal["split"]
    name: str = "the split"
    groups: Annotated[list[PartEntry], Field(min_length=1)]
    tie_breaks: TieBreaks | None = None


class RankingEntry(_Entry):
    kind: Literal["ranking"]
    name: str = "the ranking"
    place: Annotated[int, Field(ge=1)] | None = None
    count: Annotated[int, Field(ge=1)] | None = None
    prefix: Annotated[str, Field(pattern="^[A-KM-VX-Z]$")] = "T"
    tie_breaks: TieBreaks | None = None
    table: list[str] = []


class TieEntry(_Entry):
    id: str | None = None
    sides: tuple[str, str]
    venue: str | None = None


class GapEntry(_Entry):
    place: str
    leads: str
    by_more_than: Annotated[int, Field(ge=0, le=1_000)]


class RoundEntry(_Entry):
    kind: Literal["round"]
    name: str
    matches: list[TieEntry] = []
    seeded: Names = []
    pots: Annotated[list[Names], Field(max_length=2)] = []
    draws: list[Names] = []
    limits: Annotated[list[LimitEntry], Field(max_length=256)] = []
    legs: Literal[1, 2, 3] = 1
    home: Literal["neutral", "first", "better_placed"] | None = None
    extra_time: bool = True
    away_goals: bool = False
    level: Literal["penalties", "better_placed", "more_points"] = "penalties"
    inherit_seeding: bool = False
    skipped_if: GapEntry | None = None


class EligibleEntry(_Entry):
    kind: Literal["eligible"]
    name: str = "the eligible teams"
    without: Names


StageEntry = Annotated[
    TableEntry | SplitEntry | RankingEntry | EligibleEntry | RoundEntry, Field(discriminator="kind")
]


class ContentEntry(_Entry):
    format_version: Literal[2] = 2
    name: str
    start: datetime.date | None = None
    end: datetime.date | None = None
    label: str | None = None
    hosts: list[str] = []
    teams: Annotated[int, Field(ge=2, le=128)] | None = None
    win_points: Annotated[int, Field(ge=1, le=10)] = 3
    draw_points: Annotated[int, Field(ge=0, le=10)] = 1
    tie_breaks: TieBreaks = ["goal_difference", "goals"]
    stages: Annotated[list[StageEntry], Field(min_length=1, max_length=66)] = [
        TableEntry(kind="table")
    ]
    zones: Annotated[dict[str, Names], Field(max_length=64)] = {}
    deductions: dict[str, Annotated[int, Field(ge=-1_000, le=1_000)]] = {}
    twice_a_year: tuple[str, str] | None = None
    status: Literal["known", "presumed", "stopped_early", "unknown"] = "known"
    note: str = ""


def from_version_1(old: competition_1.ContentEntry) -> ContentEntry:
    stages: list[StageEntry] = []
    if old.groups:
        stages.append(
            TableEntry(
                kind="table",
                name="the groups",
                groups=old.groups,
                meetings=old.group_legs,
                fixtures=list(old.fixtures),
                neutral=old.group_legs == 1 and not old.fixtures,
            )
        )
    if old.best_thirds:
        stages.append(RankingEntry(kind="ranking", name="best_thirds", **dict(old.best_thirds)))
    for round_ in old.rounds:
        stages.append(
            RoundEntry(
                kind="round",
                name=round_.name,
                matches=[TieEntry(**dict(tie)) for tie in round_.matches],
                draws=round_.draws,
                legs=round_.legs,
                home="first" if round_.first_at_home else None,
            )
        )
    kept = {"name", "start", "end", "label", "hosts", "win_points", "tie_breaks"}
    return ContentEntry(stages=stages, **old.model_dump(include=kept))
