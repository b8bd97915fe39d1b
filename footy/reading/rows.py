"""Turn one table's rows into matches, accounting for every row that is not one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from footy.arrays import Array, Bools, Dates, Floats, Ints
from footy.errors import FootyError, counted
from footy.matches import MAX_TEAMS, Labels, Matches
from footy.reading import cells
from footy.reading.columns import is_day_first_layout, squash
from footy.reading.dates import read_dates
from footy.reading.layout import Layout, find_column, found_in, settle
from footy.reading.measures import measure_columns, read_measures
from footy.reading.tables import Table, cell_text
from footy.teams import fold, plain_text, team_key

_TOTAL = re.compile(r"(grand |sub)?(totals?e?|sum|summe|gesamt|average|mean):?")
_MOST_LISTED = 100
_SMALL_NUMBERS = {"i": [str(number) for number in range(32)], "b": ["False", "True"]}


@dataclass(frozen=True)
class Reading:
    """The reading options that apply within a table."""

    column: Mapping[str, str]
    where: Mapping[str, list[str]]
    key_of: Callable[[str], str] = team_key
    date_order: str | None = None
    skip_bad_rows: bool = False
    measures: bool = True


@dataclass
class FileReport:
    """How one table was read. `skipped_rows` explains the first hundred skipped rows."""

    name: str
    columns: dict[str, str]
    found: str
    date_order: str | None = None
    skipped: int = 0
    skipped_rows: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def distinct(values: Array) -> tuple[Ints, list[str]]:
    """Each cell as a position among the column's different texts, so each is read only once."""
    if values.dtype.kind in "ib" and len(values) and 0 <= values.min() <= values.max() < 32:
        return values.astype(np.intp), _SMALL_NUMBERS[values.dtype.kind][: int(values.max()) + 1]
    codes, found = pd.factorize(values)
    texts = found.tolist()
    if set(map(type, texts)) != {str}:
        texts = list(map(cell_text, texts))
    codes[codes < 0] = len(texts)
    return codes, [*texts, ""]


class TableReader:
    def __init__(self, table: Table, reading: Reading) -> None:
        self.table, self.reading = table, reading
        self.layout: Layout = settle(table, reading.column)
        self.roles = self.layout.roles
        self.report = FileReport(table.name, self._describe_columns(), found_in(table))
        self.report.notes += self.layout.notes
        self.filters = {self._filter_column(name): wanted for name, wanted in reading.where.items()}
        measures = measure_columns(self.layout)
        goals = {at for role, at in self.roles.items() if role.endswith("_goals")}
        texts = set(self.roles.values()) - measures - goals | self.filters.keys()
        self.columns = table.load(texts, goals | measures if reading.measures else goals)
        self.count = len(self.columns[self.roles["home"]])
        self.problems: list[tuple[Bools, Callable[[int], str]]] = []

    def _describe_columns(self) -> dict[str, str]:
        def header(at: int) -> str:
            return self.table.headers[at].strip() if self.table.has_header else f"column {at + 1}"

        columns = {role: header(position) for role, position in self.roles.items()}
        for market, books in self.layout.books.items():
            if books:
                columns[market] = ", ".join(map(header, books[0]))
        return columns

    def _filter_column(self, name: str) -> int:
        position = find_column(self.table.headers, name)
        if position is None and name not in self.roles:
            raise FootyError(
                f"{self.table.name} has no column '{name}' for --where. {found_in(self.table)}"
            )
        return self.roles[name] if position is None else position

    def read(self) -> tuple[Matches, list[str]]:
        """The matches, with a "team" for each spelling, and the key of each spelling."""
        home, home_names = distinct(self.columns[self.roles["home"]])
        away, away_names = distinct(self.columns[self.roles["away"]])
        if self.roles["home"] == self.roles["away"]:
            pairs = [cells.two_teams(text) for text in home_names]
            home_names, away_names = ([pair[side] for pair in pairs] for side in (0, 1))
        spellings = home_names + away_names
        if len(spellings) > 4 * MAX_TEAMS:
            raise FootyError(f"{self.table.name} is past the limit of {MAX_TEAMS:,} teams.")
        sides = np.stack([home, away + len(home_names)])
        keys = [self.reading.key_of(name) for name in spellings]
        goals, dates = self._goals(), self._dates()
        keep = self.kept = self._sift(sides, spellings, keys, goals)
        measures = read_measures(self.layout, self.columns) if self.reading.measures else {}
        labels = (self._labels("competition"), self._labels("season"))
        matches = Matches(
            tuple(spellings), sides, goals, dates, self._neutral(keep), *labels, measures
        )
        return (matches if keep.all() else matches[keep]), keys

    def _parse(self, role: str, read: Callable[[str], Any], fallback: Any) -> Array:
        """Apply `read` to a column, noting the rows where it fails."""
        codes, texts = distinct(self.columns[self.roles[role]])
        values, reasons = [], {}
        for code, text in enumerate(texts):
            try:
                values.append(read(text))
            except cells.BadCellError as error:
                values.append(fallback)
                reasons[code] = f"'{plain_text(text)[:40]}' in {self.report.columns[role]} {error}"
        if reasons:
            self.problems.append((np.isin(codes, list(reasons)), lambda row: reasons[codes[row]]))
        parsed: Array = np.array(values)[codes]
        return parsed

    def _goals(self) -> Floats:
        """A bad cell counts as a result for now, so that its row is not taken for a fixture."""
        if "score" in self.roles:
            goals = self._parse("score", self._score_reader(), (0.0, 0.0)).T.copy()
        elif "home_goals" in self.roles:
            goals = np.stack(
                [self._parse(f"{s}_goals", cells.goals, 0.0) for s in ("home", "away")]
            )
        else:
            return np.full((2, self.count), np.nan)
        if "status" in self.roles:
            goals[:, ~self._parse("status", cells.is_finished, True)] = np.nan
        lopsided = np.isnan(goals[0]) != np.isnan(goals[1])
        if lopsided.any():
            self.problems.append((lopsided, lambda _: "only one side has a score"))
            goals[:, lopsided] = 0
        return goals

    def _score_reader(self) -> Callable[[str], tuple[float, float]]:
        """Fixture lists put the kick-off where the score will go, but handball writes 23:25."""
        texts = distinct(self.columns[self.roles["score"]])[1]
        clocks = {text for text in texts if cells.CLOCK.fullmatch(text)}
        has_dashes = any(re.search(r"\d\s*[-–]\s*\d", text) for text in texts)
        if not (clocks and (has_dashes or any(":0" in text for text in clocks))):
            return cells.score
        self.report.notes.append(
            f"{self.table.name}: cells such as {min(clocks).strip()} in the score column are "
            "read as kick-off times of fixtures."
        )
        return lambda text: cells.score("" if text in clocks else text)

    def _dates(self) -> Dates:
        self.bad_dates: tuple[Bools, Callable[[int], str]] | None = None
        if "date" not in self.roles:
            return np.full(self.count, "NaT", "M8[D]")
        values = self.columns[self.roles["date"]]
        if values.dtype.kind == "M":
            return values.astype("M8[D]")
        codes, texts = distinct(values)
        day_first = is_day_first_layout(self.table.headers)
        read = read_dates(texts, self.reading.date_order, day_first)
        self.report.date_order = read.order

        def quoted(code: int) -> str:
            return f"'{texts[code].strip()}' ({self.table.place(int(np.argmax(codes == code)))})"

        if read.ambiguous is not None:
            raise FootyError(
                f"{self.table.name}: dates such as {quoted(read.ambiguous)} could be day first or "
                "month first. Add --date-order dmy or --date-order mdy."
            )
        if read.conflict:
            raise FootyError(
                f"{self.table.name}: {quoted(read.conflict[0])} is day first but "
                f"{quoted(read.conflict[1])} is month first. Correct one, or give --date-order."
            )
        if read.is_bad.any():
            advice = "is not a real date with a day, month and year (--column date= ignores dates)"
            self.bad_dates = read.is_bad[codes], lambda row: f"'{texts[codes[row]][:40]}' {advice}"
        return read.dates[codes]

    def _sift(self, sides: Ints, spellings: list[str], keys: list[str], goals: Floats) -> Bools:
        """The rows to keep. Raises for one that looks like a result and cannot be read."""
        first_with_key = {"": -1}
        identity = np.array([first_with_key.setdefault(k, at) for at, k in enumerate(keys)])[sides]
        has_result, unnamed = ~np.isnan(goals[0]), identity < 0
        keep = self._wanted()
        odd = unnamed[0] | unnamed[1] | (identity[0] == identity[1])
        if not (odd.any() or self.problems or self.bad_dates) and has_result.all():
            return keep
        header = [squash(self.table.headers[self.roles[side]]) for side in ("home", "away")]
        texts = np.array([squash(name) for name in spellings], object)[sides]
        keep &= ~((texts[0] == header[0]) & (texts[1] == header[1]) & self.table.has_header)
        keep &= ~(unnamed.all(axis=0) & ~has_result & ~self._has_stray_text())

        def skip(rows: Bools, reason: Callable[[int], str]) -> None:
            found = np.flatnonzero(rows & keep)
            keep[found] = False
            self.report.skipped += len(found)
            for row in found[: _MOST_LISTED - len(self.report.skipped_rows)].tolist():
                self.report.skipped_rows.append(f"{self.table.place(row)}: {reason(row)}")

        skip(odd & ~has_result, lambda _: "not a match between two teams")
        skip(self._totals(odd & keep), lambda _: "a row of totals")
        problems: list[tuple[Array, Callable[[int], str]]] = [
            (unnamed[0] | unnamed[1], lambda _: "a score lacks a team's name"),
            (odd, lambda row: f"{plain_text(spellings[sides[0, row]])} plays itself"),
            *self.problems,
        ]
        if self.bad_dates:  # a fixture may well have no date yet
            problems.append((self.bad_dates[0] & has_result, self.bad_dates[1]))
        bad = np.logical_or.reduce([rows for rows, _ in problems]) & keep

        def first_reason(row: int) -> str:
            return next(reason(row) for rows, reason in problems if rows[row])

        if bad.any() and not self.reading.skip_bad_rows:
            row = int(bad.argmax())
            raise FootyError(
                f"{self.table.name}, {self.table.place(row)}: {first_reason(row)}. Correct it, or "
                f"pass --skip-bad-rows to leave out {counted(bad.sum(), 'such row')}."
            )
        skip(bad, first_reason)
        return keep

    def _has_stray_text(self) -> Bools:
        """Rows with something where the date or competition goes, such as #REF! or a heading."""
        stray = np.zeros(self.count, bool)
        for role in self.roles.keys() & {"date", "competition"}:
            codes, texts = distinct(self.columns[self.roles[role]])
            stray |= np.array([bool(text.strip()) for text in texts])[codes]
        return stray

    def _totals(self, suspects: Bools) -> Bools:
        totals = np.zeros(self.count, bool)
        if suspects.any():
            columns = self.table.load({0, *self.roles.values()}, set()).values()
            for row in np.flatnonzero(suspects)[-_MOST_LISTED:]:
                totals[row] = any(_TOTAL.fullmatch(fold(cell_text(c[row]))) for c in columns)
        return totals

    def _wanted(self) -> Bools:
        wanted = np.ones(self.count, bool)
        for position, values in self.filters.items():
            codes, texts = distinct(self.columns[position])
            folded = {fold(value) for value in values}
            wanted &= np.array([fold(text) in folded for text in texts])[codes]
        return wanted

    def _neutral(self, keep: Bools) -> Bools:
        if "neutral" not in self.roles:
            return np.zeros(self.count, bool)
        codes, texts = distinct(self.columns[self.roles["neutral"]])
        flags = [cells.flag(text) for text in texts]
        unclear = np.array([flag is None for flag in flags])[codes] & keep
        if unclear.any():
            self.report.notes.append(
                f"{self.table.name}, {self.table.place(int(unclear.argmax()))}: the neutral column "
                f"is neither true nor false in {counted(unclear.sum(), 'row')}; taken as false."
            )
        neutral: Bools = np.array([bool(flag) for flag in flags])[codes]
        return neutral

    def _labels(self, role: str) -> Labels:
        if role not in self.roles:
            return Labels.unknown(self.count)
        codes, texts = distinct(self.columns[self.roles[role]])
        return Labels(codes, tuple(map(plain_text, texts)))
