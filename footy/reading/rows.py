"""Turn one table's rows into matches, accounting for every row that is not one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from footy.arrays import Bools, Floats, Ints
from footy.errors import FootyError
from footy.matches import Labels, Matches
from footy.options import as_texts
from footy.reading import cells, labels, names, repeats
from footy.reading.calendars import RowDates, date_headings, row_dates
from footy.reading.extras import Extras, read_extras
from footy.reading.grids import unfold_grid
from footy.reading.headers import GOALS, SIDES, candidates, find_column, squash
from footy.reading.measures import measure_columns, read_half_time, read_measures
from footy.reading.options import Reading
from footy.reading.quotes import find_quotes, read_quotes
from footy.reading.remarks import read_remarks, settle_walkovers
from footy.reading.results import Problem, Results, closing_zeros, read_results
from footy.reading.roles import settle
from footy.reading.table import Table, cell_text, holds_a_result
from footy.reading.team_logs import fold_team_log
from footy.teams import fold, plain_text
from footy.wording import counted, option

_TOTAL = re.compile(r"(grand |sub)?(totals?e?|sum|summe|gesamt|average|mean):?")
_MOST_LISTED = 100


@dataclass
class FileReport:
    """How one table was read. `skipped_rows` explains the first hundred skipped rows."""

    name: str
    columns: dict[str, str]
    headers: tuple[str, ...]
    found: str
    has_scores: bool = False
    is_full_time: bool = True
    date_order: str | None = None
    skipped: int = 0
    skipped_rows: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Part:
    """One table's matches, with a "team" for each spelling, and what else tells them apart.

    `keys` and `countries` go with the spellings, and the rest with the matches. An `occasion`
    is a round and a time of day. `rows` are the matches' rows in the table.
    """

    matches: Matches
    keys: list[str]
    countries: list[str]
    country: Labels
    section: Labels
    occasion: Ints
    is_called_off: Bools
    rows: Ints
    report: FileReport


class TableReader:
    """Settles a table's columns at once, and raises if it does not hold matches."""

    def __init__(
        self,
        table: Table,
        options: Reading,
        chosen: Mapping[str, str],
        key_of: Callable[[str], str],
        extras: Extras,
    ) -> None:
        reshaped = fold_team_log(
            table, chosen, [*(options.where or {}), *extras.covariates, extras.weight or ""]
        )
        if reshaped is None and not (chosen or set(SIDES) <= candidates(table.headers).keys()):
            reshaped = unfold_grid(table)
        if reshaped is not None:
            chosen = {
                role: name for role, name in chosen.items() if role not in (*SIDES, *GOALS, "score")
            }
        self.table, self.options, self.key_of = reshaped or table, options, key_of
        self.layout = settle(self.table, chosen, options.score_order)
        self.roles = self.layout.roles
        self.extras = extras
        self.may_infer_dates = "date" not in chosen
        self.report = FileReport(
            table.name, self._describe_columns(), table.headers, table.describe_headers()
        )
        self.report.notes += self.table.notes + self.layout.notes
        self.report.is_full_time = self.layout.is_full_time
        self.report.skipped = len(table.unread)
        self.report.skipped_rows = table.unread[:_MOST_LISTED]

    def _describe_columns(self) -> dict[str, str]:
        columns = {role: self.table.header(position) for role, position in self.roles.items()}
        for book in self.layout.books:
            columns.setdefault(book.market, ", ".join(map(self.table.header, book.positions)))
        return columns

    def read(self) -> Part:
        table, roles, books, extras = self.table, self.roles, self.layout.books, self.extras
        filters = self._filters()
        quotes = find_quotes(table, books) if extras.quotes else {}
        measured = measure_columns(roles, books).union(*quotes.values())
        half_time = self.layout.half_time if extras.half_time else ()
        goals = {roles[role] for role in GOALS if role in roles}.union(half_time)
        texts = set(roles.values()) - measured - goals | filters.keys()
        table.load(texts, goals | measured if extras.measures else goals)

        named = names.read_names(table, roles)
        keys = [self.key_of(name) for name in named.spellings]
        first_with_key = {"": -1}
        teams = np.array([first_with_key.setdefault(key, at) for at, key in enumerate(keys)], int)[
            named.sides
        ]
        count = teams.shape[1]
        results = read_results(table, self.layout, named.scores, count)
        settle_walkovers(table, roles, named, results)
        seasons = labels.seasons(table, roles, count)
        headings = date_headings(table, roles, teams) if self.may_infer_dates else None
        dates = row_dates(
            table, roles, self.options.date_order, seasons, teams, headings, extras.days
        )
        repeats.refuse_events(table, teams, dates.dates, results.goals)
        self.keep = self._wanted(filters, count) & ~repeats.further_bets(table, teams)
        own_measures, problems = read_extras(
            table, extras, ~np.isnan(results.goals[0]) & (results.walkover == 0)
        )
        results.problems += problems
        self._sift(named, teams, results, dates)

        competitions = labels.competitions(table, roles, count)
        rounds = labels.rounds(table, roles, count)
        self._blank_closing_zeros(results, dates, competitions)
        neutral = self._drop_mirror_images(teams, dates, results, self._neutral(count))
        measures = read_measures(table, roles, books, dates.dates) if extras.measures else {}
        measures |= read_quotes(table, quotes, dates.dates) | read_half_time(table, half_time)
        if extras.half_time and results.half_time is not None:
            measures.setdefault("half_time", results.half_time)
        measures |= own_measures | _winners(results)
        measures |= read_remarks(table, roles, named, results, self.keep)
        matches = Matches(
            tuple(named.spellings), named.sides, results.goals, dates.dates, neutral,
            competitions, seasons, rounds, measures,
        )  # fmt: skip
        self._complete_report(named, results, dates)
        rows = np.flatnonzero(self.keep)
        kept = slice(None) if len(rows) == count else rows
        return Part(
            matches[kept],
            keys,
            named.countries,
            labels.of_role(table, roles, "country", count)[kept],
            labels.sections(table, roles, competitions)[kept],
            labels.occasions(table, roles, rounds)[kept],
            results.is_called_off[kept],
            rows,
            self.report,
        )

    def _complete_report(self, named: names.Names, results: Results, dates: RowDates) -> None:
        report, table = self.report, self.table
        report.has_scores = named.scores is not None or bool(self.roles.keys() & {"score", *GOALS})
        report.date_order = dates.order
        if not table.has_header:
            roles = ", ".join(sorted(self.roles, key=self.roles.__getitem__))
            report.notes.append(f"{table.name} has no header, so its columns are read as {roles}.")
        if not report.has_scores and len(table.headers) > 2:
            report.notes.append(f"{table.name} has no score column, so its rows are fixtures.")
        report.notes += results.notes + dates.notes

    def _filters(self) -> dict[int, list[str]]:
        filters = {}
        for name, wanted in (self.options.where or {}).items():
            position = find_column(self.table.headers, name)
            if position is None and name not in self.roles:
                raise FootyError(
                    f"{self.table.name} has no column '{name}' for {option('where')}. "
                    f"{self.table.describe_headers()}"
                )
            filters[self.roles[name] if position is None else position] = as_texts(wanted)
        return filters

    def _wanted(self, filters: dict[int, list[str]], count: int) -> Bools:
        wanted = np.ones(count, bool)
        for position, values in filters.items():
            folded = {fold(value) for value in values}
            column = self.table.column(position)
            wanted &= np.array([fold(text) in folded for text in column.texts], bool)[column.codes]
        return wanted

    def _sift(self, named: names.Names, teams: Ints, results: Results, dates: RowDates) -> None:
        """Leave out what is not a match. Raises for a row that looks like a result and is bad."""
        has_result, is_unnamed = ~np.isnan(results.goals[0]), teams < 0
        lacks_a_name = is_unnamed[0] | is_unnamed[1]
        is_odd = lacks_a_name | (teams[0] == teams[1])
        scores = self.table.column(self.roles["score"]) if "score" in self.roles else None
        self._skip(names.byes(named, scores), lambda _: "a bye")
        if has_result.all() and not (is_odd.any() or results.problems or dates.is_bad.any()):
            return
        self.keep &= ~self._repeated_headers(named)
        self.keep &= ~(is_unnamed.all(axis=0) & ~has_result & ~self._has_stray_text(dates))
        is_open = is_odd | names.placeholders(named, has_result)
        self._skip(is_open & ~has_result, lambda _: "not a match between two teams")
        self._skip(self._totals(is_odd & self.keep), lambda _: "a row of totals")

        def plays_itself(row: int) -> str:
            return f"{plain_text(named.spellings[named.sides[0, row]])} plays itself"

        def bad_date(row: int) -> str:
            return (
                f"'{dates.written.at(row)[:40]}' is not a real date with a day, month and year "
                "(a Season or Year column can give the year; "
                f"{option('column', {'date': ''})} ignores dates)"
            )

        self._refuse_or_skip(
            [
                Problem(lacks_a_name, lambda _: "a score lacks a team's name"),
                Problem(is_odd, plays_itself),
                *results.problems,
                Problem(dates.is_bad & has_result, bad_date),  # a fixture may have no date yet
            ]
        )

    def _refuse_or_skip(self, problems: list[Problem]) -> None:
        is_bad = np.logical_or.reduce([rows for rows, _ in problems]) & self.keep

        def first_reason(row: int) -> str:
            return next(reason(row) for rows, reason in problems if rows[row])

        if is_bad.any() and not self.options.skip_bad_rows:
            row = int(is_bad.argmax())
            advice = f"Correct it, or add {option('skip_bad_rows', True)} to leave out"
            advice += f" {counted(is_bad.sum(), 'such row')}."
            if is_bad.sum() > max(2, self.keep.sum() / 2):  # leaving them out would mend nothing
                advice = f"Most rows are like it. {self.table.describe_headers()}"
                advice += f" Correct them, or name the right column with {option('column')}."
            elif row == 0 and self._starts_with_words():
                advice = "If this is a second row of headers, delete it, and give each column one "
                advice += f"name, such as Home goals. {self.table.describe_headers()}"
            raise FootyError(
                f"{self.table.name}, {self.table.place(row)}: {first_reason(row)}. {advice}"
            )
        self._skip(is_bad, first_reason)

    def _starts_with_words(self) -> bool:
        first = tuple(self.table.sample(position)[0] for position in self.roles.values())
        return self.table.has_header and not holds_a_result(first) and bool(candidates(first))

    def _skip(self, rows: Bools, reason: Callable[[int], str]) -> None:
        found = np.flatnonzero(rows & self.keep)
        self.keep[found] = False
        self.report.skipped += len(found)
        for row in found[: _MOST_LISTED - len(self.report.skipped_rows)].tolist():
            self.report.skipped_rows.append(f"{self.table.place(row)}: {reason(row)}")

    def _repeated_headers(self, named: names.Names) -> Bools:
        home, away = (squash(self.table.headers[self.roles[side]]) for side in SIDES)
        texts = np.array([squash(name) for name in named.spellings], object)[named.sides]
        return np.asarray((texts[0] == home) & (texts[1] == away) & self.table.has_header)

    def _has_stray_text(self, dates: RowDates) -> Bools:
        """Rows with something where the date or competition goes, such as #REF! or a heading."""
        if "competition" not in self.roles:
            return dates.is_bad
        return dates.is_bad | self.table.column(self.roles["competition"]).where(str.strip)

    def _totals(self, suspects: Bools) -> Bools:
        totals = np.zeros(len(suspects), bool)
        for row in np.flatnonzero(suspects)[-_MOST_LISTED:]:
            texts = (cell_text(self.table.values(at)[row]) for at in {0, *self.roles.values()})
            totals[row] = any(_TOTAL.fullmatch(fold(text)) for text in texts)
        return totals

    def _blank_closing_zeros(self, results: Results, dates: RowDates, competitions: Labels) -> None:
        if self.options.keep_zeros or "status" in self.roles:
            return
        totals = results.goals[0] + results.goals[1]
        totals[~self.keep | (results.walkover != 0)] = np.nan
        zeros = closing_zeros(totals, dates.dates, competitions)
        if zeros.any():
            results.goals[:, zeros] = np.nan
            self.report.notes.append(
                f"{self.table.name}: the last {zeros.sum():,} scores are all 0-0, so they are read "
                f"as fixtures. If they were played, add {option('keep_zeros', True)}."
            )

    def _neutral(self, count: int) -> Bools:
        role = next((role for role in ("neutral", "home_advantage") if role in self.roles), None)
        if role is None:
            return np.zeros(count, bool)
        column = self.table.column(self.roles[role])
        unclear = column.where(lambda cell: cells.flag(cell) is None) & self.keep
        if unclear.any():
            self.report.notes.append(
                f"{self.table.name}, {self.table.place(int(unclear.argmax()))}: "
                f"{self.table.header(self.roles[role])} is neither true nor false in "
                f"{counted(unclear.sum(), 'row')}, where the first team is taken to be at home."
            )
        if role == "neutral":
            return column.where(cells.flag)
        return column.where(lambda cell: cells.flag(cell) is False and not cells.is_blank(cell))

    def _drop_mirror_images(
        self, teams: Ints, dates: RowDates, results: Results, neutral: Bools
    ) -> Bools:
        """Gives which matches are on neutral ground, as such a file cannot say who was at home."""
        if neutral.all() and not np.isnat(dates.dates).any():
            return neutral  # these are duplicates like any others
        mirrored = repeats.mirror_images(teams, dates.dates, results.goals, self.keep)
        if not mirrored.any():
            return neutral
        self.keep &= ~mirrored
        self.report.notes.append(
            f"{self.table.name} gives each result twice, once from each side. Each counts once "
            "and, as nothing says who was at home, as on neutral ground."
        )
        return np.ones(len(neutral), bool)


def _winners(results: Results) -> dict[str, Floats]:
    """Walkovers and shoot-outs as measures, if there are any."""
    return {
        kind: np.where(winner == 0, np.nan, np.stack([winner > 0, winner < 0]))
        for kind, winner in (("walkover", results.walkover), ("shoot_out", results.shoot_out))
        if winner.any()
    }
