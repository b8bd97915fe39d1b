"""Read files, folders, standard input or DataFrames into one set of matches."""

import datetime
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Unpack

import numpy as np
import pandas as pd

from footy.errors import FootyError, NotMatchDataError, UsageError, counted, listed, require_choice
from footy.matches import Matches
from footy.reading import merging
from footy.reading.columns import ROLES
from footy.reading.layout import is_header
from footy.reading.opening import TEXT_SUFFIXES, WORKBOOK_SUFFIXES, open_tables
from footy.reading.options import Day, ReadOptions, Source
from footy.reading.rows import FileReport, Reading, TableReader
from footy.reading.tables import Table, from_frame
from footy.teams import lookalikes, plain_text, team_key

_ENOUGH_TO_JUDGE = 10
_ROLE_SYNONYMS = {
    "home_team": "home",
    "away_team": "away",
    "home_score": "home_goals",
    "away_score": "away_goals",
}


@dataclass(frozen=True)
class MatchData:
    matches: Matches
    files: list[FileReport]
    duplicates: int
    notes: list[str]
    before: np.datetime64 | None

    @property
    def name(self) -> str:
        return listed((report.name for report in self.files), 2)

    def require_results(self) -> None:
        if self.matches.is_played.any():
            return
        if not any(report.columns.keys() & {"score", "home_goals"} for report in self.files):
            raise FootyError(
                f"{self.name} holds only fixtures: no column has scores. Forecast them with "
                "`footy predict --fixtures`, or add --column score=NAME, or --column "
                f"home_goals=NAME --column away_goals=NAME. {self.files[0].found}"
            )
        raise FootyError(
            f"{self.name} holds only fixtures ({len(self.matches):,}) and no results. Forecast "
            "them with `footy predict --fixtures`."
        )

    def oddities(self) -> Iterator[str]:
        """A lone score or date far beyond the rest, which may be a slip of the hand."""
        matches = self.matches
        played = np.flatnonzero(matches.is_played)
        dated = played[~np.isnat(matches.dates[played])]
        if len(played) < _ENOUGH_TO_JUDGE:
            return
        most = np.maximum(matches.goals[0], matches.goals[1])[played]
        if most.max() > 2 * np.partition(most, -2)[-2] + 3:
            match = merging.describe(matches, played[most.argmax()])
            yield f"Check {match}: {most.max():.0f} goals is far more than any other score."
        days = matches.dates[dated].astype(np.int64)
        if len(dated) >= _ENOUGH_TO_JUDGE and days.max() > np.partition(days, -2)[-2] + 300:
            match = merging.describe(matches, dated[days.argmax()])
            yield f"Check {match}: it is long after every other result."

    def misspellings(self) -> list[tuple[str, str]]:
        """Rare names, each with a commoner one that it resembles and has never played."""
        teams, (home, away) = self.matches.teams, self.matches.sides
        pairs = lookalikes(teams, self.matches.appearances().tolist())
        if not pairs:
            return []
        meetings = np.minimum(home, away) * len(teams) + np.maximum(home, away)
        met = np.isin([min(pair) * len(teams) + max(pair) for pair in pairs], meetings)
        return [
            (teams[a], teams[b]) for (a, b), has_met in zip(pairs, met, strict=True) if not has_met
        ]


def as_day(name: str, value: Day) -> np.datetime64:
    try:
        return np.datetime64(datetime.datetime.fromisoformat(str(value)).date())
    except ValueError:
        raise UsageError(f"{name} needs a date such as 2024-08-31, not '{value}'.") from None


def optional_day(name: str, value: Day | None) -> np.datetime64 | None:
    return None if value is None else as_day(name, value)


def read_matches(
    source: Source, measures: bool = True, **options: Unpack[ReadOptions]
) -> MatchData:
    """`measures=False` saves the time of reading shots, xG and odds."""
    aliases = {team_key(old): plain_text(new) for old, new in (options.get("alias") or {}).items()}

    @cache
    def key_of(name: str) -> str:
        key = team_key(name)
        return team_key(aliases[key]) if key in aliases else key

    reading = Reading(
        _chosen_columns(options.get("column") or {}),
        {name: _as_list(wanted) for name, wanted in (options.get("where") or {}).items()},
        key_of,
        options.get("date_order"),
        options.get("skip_bad_rows", False),
        measures,
    )
    if reading.date_order is not None:
        require_choice("--date-order", reading.date_order, ("dmy", "mdy"))
    since, before = (
        optional_day("--since", options.get("since")),
        optional_day("--before", options.get("before")),
    )
    notes: list[str] = []
    parts, reports = [], []
    for reader in _readers(source, reading, options.get("encoding"), notes):
        parts.append(reader.read())
        reports.append(reader.report)
        notes += _file_notes(reader)
    matches = merging.join(parts, {team_key(name): name for name in aliases.values()})
    origin = np.repeat(np.arange(len(parts)), [len(part) for part, _ in parts])
    matches, duplicates, merge_notes = merging.without_duplicates(matches, origin)
    notes += merge_notes
    matches = _within_dates(matches, since, before, notes)
    data = MatchData(matches, reports, duplicates, notes, before)
    if not len(matches):
        filters = [f"--{name}" for name in ("since", "before", "where") if options.get(name)]
        cause = f" that pass {' and '.join(filters)}" if filters else ": there is only a header"
        raise FootyError(f"{data.name} has no matches{cause}. {' '.join(notes[-1:])}".strip())
    return data


def _as_list(values: object) -> list[str]:
    return [str(value) for value in (values if isinstance(values, list | tuple) else [values])]


def _chosen_columns(column: Mapping[str, str]) -> dict[str, str]:
    chosen = {}
    for role, name in column.items():
        role = role.strip().lower().replace("-", "_")
        role = _ROLE_SYNONYMS.get(role, role)
        require_choice("The role in --column", role, ROLES)
        chosen[role] = str(name or "")
    return chosen


def _readers(
    source: Source, reading: Reading, encoding: str | None, notes: list[str]
) -> Iterator[TableReader]:
    """A folder or workbook may hold other tables too; those are passed over, with a note."""
    header_test = partial(is_header, chosen=reading.column)
    items = [source] if isinstance(source, str | os.PathLike | pd.DataFrame) else list(source)
    if not items:
        raise UsageError("Give at least one file of results.")
    seen: set[Path] = set()
    for item in items:
        if isinstance(item, pd.DataFrame):
            yield TableReader(from_frame(item), reading)
            continue
        failures: list[NotMatchDataError] = []
        is_empty = True
        for path in _files_in(Path(item)):
            if path.resolve() in seen:
                notes.append(f"{path} is given twice, and counted once.")
                is_empty = False
                continue
            seen.add(path.resolve())
            for reader in _match_tables(
                open_tables(path, encoding, header_test), reading, failures
            ):
                is_empty = False
                yield reader
        if is_empty:
            raise failures[0] if failures else FootyError(f"{item} has no CSV, TSV or xlsx files.")
        notes += [
            f"Passed over: {str(failure).split('. ')[0].rstrip('.')}." for failure in failures
        ]


def _match_tables(
    tables: Iterable[Table], reading: Reading, failures: list[NotMatchDataError]
) -> Iterator[TableReader]:
    try:
        for table in tables:
            try:
                yield TableReader(table, reading)
            except NotMatchDataError as failure:
                failures.append(failure)
    except NotMatchDataError as failure:
        failures.append(failure)


def _files_in(path: Path) -> Sequence[Path]:
    if str(path) != "-" and not path.exists():
        raise FootyError(f"There is no file {path}.")
    if not path.is_dir():
        return [path]
    return sorted(
        found
        for found in path.rglob("*")
        if found.suffix.lower() in TEXT_SUFFIXES + WORKBOOK_SUFFIXES
        and found.is_file()
        and not any(part.startswith((".", "~$")) for part in found.relative_to(path).parts)
    )


def _file_notes(reader: TableReader) -> list[str]:
    report = reader.report
    notes = list(report.notes)
    if not reader.table.has_header:
        roles = ", ".join(sorted(reader.roles, key=reader.roles.__getitem__))
        notes.append(f"{report.name} has no header, so its columns are read as {roles}.")
    if not reader.roles.keys() & {"score", "home_goals"} and len(reader.table.headers) > 2:
        notes.append(f"{report.name} has no score column, so its rows are read as fixtures.")
    if report.skipped:
        rows = "; ".join(report.skipped_rows[:3]) + ("; ..." if report.skipped > 3 else ".")
        notes.append(f"{report.name}: skipped {counted(report.skipped, 'row')}: {rows}")
    return notes


def _within_dates(
    matches: Matches, since: np.datetime64 | None, before: np.datetime64 | None, notes: list[str]
) -> Matches:
    if since is None and before is None:
        return matches
    undated = np.isnat(matches.dates)
    keep = ~undated
    if since is not None:
        keep &= matches.dates >= since
    if before is not None:
        keep &= matches.dates < before
    if undated.any():
        notes.append(f"Left out {counted(undated.sum(), 'row')} with no date to compare.")
    return matches[keep]
