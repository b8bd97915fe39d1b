"""A health report on match files."""

from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from footy.api.public import public
from footy.api.result import Result
from footy.api.sources import SourceOption
from footy.estimators.connectivity import playing_groups
from footy.matches import Matches
from footy.reading.oddities import misspellings, oddities
from footy.reading.options import Reading
from footy.reading.reader import read_matches


@dataclass(frozen=True, repr=False, eq=False)
class CheckRequest(Reading):
    source: SourceOption


class Misspelling(TypedDict):
    name: str
    resembles: str


class FileRead(TypedDict):
    """`columns` has the header for each role. `skipped_rows` explains the first hundred."""

    name: str
    columns: dict[str, str]
    date_order: str | None
    skipped_rows: list[str]


@dataclass(frozen=True, kw_only=True, eq=False)
class Check(Result):
    """`teams`, the goals and the dates are of played matches. `listed_teams` is of all rows."""

    played: int
    unplayed: int
    teams: int
    home_goals: int
    away_goals: int
    first_date: str | None
    last_date: str | None
    neutral: int
    undated: int
    skipped: int
    duplicates: int
    listed_teams: int
    measures: dict[str, int]
    groups: list[list[str]]
    misspellings: list[Misspelling]
    files: list[FileRead]


@public(CheckRequest)
def check(request: CheckRequest) -> Check:
    """Say what the files hold and how they were read."""
    data = read_matches(request.source, request)
    played = data.matches.in_order(data.matches.is_played)
    if not len(played):
        data.notes.append(f"{data.name} holds only fixtures, and no results.")
    first_date, last_date = played.date_range()
    return Check(
        played=len(played),
        unplayed=len(data.matches) - len(played),
        teams=len(played.teams),
        listed_teams=int(np.count_nonzero(data.matches.appearances())),
        home_goals=int(played.goals[0].sum()),
        away_goals=int(played.goals[1].sum()),
        first_date=first_date,
        last_date=last_date,
        neutral=int(played.neutral.sum()),
        undated=int(np.isnat(played.dates).sum()),
        skipped=sum(report.skipped for report in data.files),
        duplicates=data.duplicates,
        measures={
            kind: int((~np.isnan(values[0])).sum())
            for kind, values in played.measures.items()
            if kind not in ("withdrawn", "unawarded")
        },
        groups=_groups(played),
        misspellings=[
            Misspelling(name=rare, resembles=common) for rare, common in misspellings(data.matches)
        ],
        files=[
            FileRead(
                name=each.name,
                columns=each.columns,
                date_order=each.date_order,
                skipped_rows=each.skipped_rows,
            )
            for each in data.files
        ],
        notes=[*data.notes, *oddities(data.matches)],
    )


def _groups(played: Matches) -> list[list[str]]:
    if not len(played):
        return []
    groups = playing_groups(played.sides, len(played.teams)).tolist()
    members: list[list[str]] = [[] for _ in range(max(groups) + 1)]
    for team, group in sorted(zip(played.teams, groups, strict=True)):
        members[group].append(team)
    return members
