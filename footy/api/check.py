"""A health report on match files."""

from dataclasses import dataclass
from typing import Unpack

import numpy as np

from footy.api.report import Report, Row
from footy.estimators.connectivity import playing_groups
from footy.reading.oddities import misspellings, oddities
from footy.reading.options import Reading, ReadOptions, Source, check_names
from footy.reading.reader import read_matches


@dataclass(frozen=True, kw_only=True)
class Check(Report):
    """All the counts but `unplayed`, `listed_teams`, `skipped` and `duplicates` are of played matches."""

    played: int
    unplayed: int
    teams: int
    listed_teams: int
    home_goals: int
    away_goals: int
    first_date: str | None
    last_date: str | None
    neutral: int
    undated: int
    skipped: int
    duplicates: int
    measures: dict[str, int]
    groups: list[list[str]]
    misspellings: list[Row]
    files: list[Row]


def check(source: Source, **options: Unpack[ReadOptions]) -> Check:
    """Say what the files hold and how they were read."""
    check_names(options, ReadOptions)
    data = read_matches(source, Reading(**options))
    results = data.matches.in_order(data.matches.is_played)
    groups: dict[int, list[str]] = {}
    if len(results):
        for team, group in zip(
            results.teams, playing_groups(results.sides, len(results.teams)).tolist(), strict=True
        ):
            groups.setdefault(group, []).append(team)
    else:
        data.notes.append(f"{data.name} holds only fixtures, and no results.")
    data.notes.extend(oddities(data.matches))
    first_date, last_date = results.date_range()
    return Check(
        played=len(results),
        unplayed=len(data.matches) - len(results),
        teams=len(results.teams),
        listed_teams=np.count_nonzero(data.matches.appearances()).item(),
        home_goals=int(results.goals[0].sum()),
        away_goals=int(results.goals[1].sum()),
        first_date=first_date,
        last_date=last_date,
        neutral=int(results.neutral.sum()),
        undated=int(np.isnat(results.dates).sum()),
        skipped=sum(report.skipped for report in data.files),
        duplicates=data.duplicates,
        measures={
            kind: int((~np.isnan(values[0])).sum()) for kind, values in results.measures.items()
        },
        groups=[sorted(groups[group]) for group in sorted(groups)],
        misspellings=[
            {"name": rare, "resembles": common} for rare, common in misspellings(data.matches)
        ],
        files=[
            {key: getattr(report, key) for key in ("name", "columns", "date_order", "skipped_rows")}
            for report in data.files
        ],
        notes=data.notes,
    )
