"""Read any sources into one set of matches.

source -> tables -> roles -> rows -> one name for each team -> one row for each match
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from footy.errors import FootyError, NotMatchDataError, require_choice
from footy.matches import MAX_ROWS, Matches
from footy.options import optional_day
from footy.reading.aliases import read_aliases
from footy.reading.duplicates import without_duplicates
from footy.reading.extras import Extras
from footy.reading.headers import is_header
from footy.reading.identities import identify_teams
from footy.reading.joining import Joined, join
from footy.reading.options import DATE_ORDERS, SCORE_ORDERS, Reading, Source
from footy.reading.rows import FileReport, Part, TableReader
from footy.reading.sources import Opener, separate_sources
from footy.reading.table import Table
from footy.reading.words import ROLES
from footy.teams import plain_text, team_key
from footy.wording import counted, listed, option

_ROLE_SYNONYMS = {
    "home_team": "home",
    "away_team": "away",
    "home_score": "home_goals",
    "away_score": "away_goals",
}
_MOST_PASSED_OVER = 5


@dataclass(frozen=True)
class MatchData:
    """`qualifiers` has what else is known of a team's name, such as "women" or its country.

    `sections` has that of each team that is not a men's first team.
    """

    matches: Matches
    files: list[FileReport]
    duplicates: int
    qualifiers: Mapping[str, list[str]]
    notes: list[str]
    before: np.datetime64 | None
    sections: Mapping[str, str]

    @property
    def name(self) -> str:
        return listed((report.name for report in self.files), 2)

    @property
    def has_scores(self) -> bool:
        """Whether any file has a column for them, filled in or not."""
        return any(report.has_scores for report in self.files)

    def require_results(self) -> None:
        if (self.matches.is_played & ~self.matches.is_walkover).any():
            return
        if self.has_scores:
            cause = " ".join(note for note in self.notes if "0-0" in note or "not played" in note)
            raise FootyError(
                f"{self.name} holds only fixtures ({len(self.matches):,}) and no results. "
                f"{cause}".strip()
            )
        pair = option("column", {"home_goals": "NAME", "away_goals": "NAME"})
        raise FootyError(
            f"{self.name} holds only fixtures: no column has scores. If one does, add "
            f"{option('column', {'score': 'NAME'})}, or {pair}. {self.files[0].found}"
        )


def read_matches(
    source: Source, options: Reading | None = None, extras: Extras | None = None
) -> MatchData:
    options = options or Reading()
    if options.date_order is not None:
        require_choice(option("date_order"), options.date_order, DATE_ORDERS)
    if options.score_order is not None:
        require_choice(option("score_order"), options.score_order, SCORE_ORDERS)
    since, before = optional_day("since", options.since), optional_day("before", options.before)
    renamed = [*read_aliases(options.aliases, options.encoding), *(options.alias or {}).items()]
    aliases = {team_key(str(old)): plain_text(str(new)) for old, new in renamed}

    notes: list[str] = []
    files, joined = read_tables(source, options, aliases, extras or Extras(), notes)
    identities = identify_teams(joined, aliases)
    unique = without_duplicates(joined.with_matches(identities.matches))
    notes += identities.notes + unique.notes
    matches = _within_dates(unique.matches, since, before, notes)
    data = MatchData(
        matches, files, unique.duplicates, identities.qualifiers, notes, before, identities.sections
    )
    if not len(matches):
        filters = [option(name) for name in ("since", "before", "where") if getattr(options, name)]
        cause = f" that pass {' and '.join(filters)}" if filters else ": there is only a header"
        raise FootyError(f"{data.name} has no matches{cause}. {' '.join(notes[-1:])}".strip())
    return data


def read_tables(
    source: Source, options: Reading, aliases: Mapping[str, str], extras: Extras, notes: list[str]
) -> tuple[list[FileReport], Joined]:
    """Every table's rows, with the teams as they are spelt."""
    parts = list(_read_parts(source, options, aliases, extras, notes))
    notes += [note for part in parts for note in _notes_on(part.report)]
    joined = join(parts, {team_key(name): name for name in aliases.values()})
    return [part.report for part in parts], joined


def _chosen_columns(column: Mapping[str, str]) -> dict[str, str]:
    chosen = {}
    for role, name in column.items():
        role = role.strip().lower().replace("-", "_")
        role = _ROLE_SYNONYMS.get(role, role)
        require_choice(f"The role in {option('column')}", role, ROLES)
        chosen[role] = str(name or "")
    return chosen


def _read_parts(
    source: Source, options: Reading, aliases: Mapping[str, str], extras: Extras, notes: list[str]
) -> Iterator[Part]:
    """A folder or workbook may hold other tables too; those are passed over, with a note."""
    chosen = _chosen_columns(options.column or {})
    opener = Opener(options.encoding, partial(is_header, chosen=chosen))
    rows = 0

    @cache
    def key_of(name: str) -> str:
        key = team_key(name)
        return team_key(aliases[key]) if key in aliases else key

    def read(found: Table | NotMatchDataError) -> Part | NotMatchDataError:
        nonlocal rows
        if isinstance(found, NotMatchDataError):
            return found
        try:
            part = TableReader(found, options, chosen, key_of, extras).read()
        except NotMatchDataError as failure:
            return failure
        rows += len(part.matches)
        if rows > MAX_ROWS:
            raise FootyError(f"Together the files are past the limit of {MAX_ROWS:,} rows.")
        return part

    for single in separate_sources(source):
        repeated_before = len(opener.repeated)
        outcomes = [read(found) for found in opener.tables(single)]
        parts = [each for each in outcomes if isinstance(each, Part)]
        failures = [each for each in outcomes if not isinstance(each, Part)]
        if not parts and len(opener.repeated) == repeated_before:
            raise failures[0] if failures else FootyError(f"{single} holds no match files.")
        causes = [str(failure).split(". ")[0].rstrip(".") for failure in failures]
        notes += [f"Passed over: {cause}." for cause in causes[:_MOST_PASSED_OVER]]
        if others := len(causes[_MOST_PASSED_OVER:]):
            notes.append(f"Passed over {counted(others, 'more file')} with no matches.")
        yield from parts
    notes += [f"{path} is given twice, and counted once." for path in opener.repeated]


def _notes_on(report: FileReport) -> list[str]:
    notes = list(report.notes)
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
