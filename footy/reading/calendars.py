"""Give each row of a table its date, from one column, from three, or from the rows above."""

from calendar import isleap
from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np

from footy.arrays import Bools, Dates, Ints
from footy.errors import FootyError
from footy.matches import Labels
from footy.reading import cells
from footy.reading.date_spellings import MONTHS, looks_like_date
from footy.reading.dates import NO_DATE, Clues, ReadDates, read_dates
from footy.reading.headers import is_day_first_layout
from footy.reading.known_days import KnownDays
from footy.reading.labels import of_role, season_in
from footy.reading.table import Column, Table
from footy.seasons import season_middles, season_years
from footy.teams import fold
from footy.wording import counted

_DITTO_MARKS = ('"', "''", "”", "“", "〃", "ditto", "do", "do.", "same", "^")
_LEAST_DITTO_SHARE = 0.25
_NEXT_MATCH_DAYS = 45


@dataclass(frozen=True)
class RowDates:
    """`written` has each row's own text, for messages."""

    dates: Dates
    is_bad: Bools
    written: Column
    order: str | None = None
    notes: list[str] = field(default_factory=list)


def date_headings(table: Table, roles: dict[str, int], teams: Ints) -> Column | None:
    """With no date column, a sheet may still head each day's matches with their date.

    Gives those dates, with dittos between, and marks the headings in `teams` as naming no team.
    """
    is_heading = teams[1] < 0
    if roles.keys() & {"date", "month"} or not is_heading.any():
        return None
    for position in (0, roles["home"]):
        column = table.column(position)
        found = is_heading & column.where(looks_like_date)
        if found.any():
            teams[:, found] = -1
            return Column.of(np.where(found, column.cells(), np.where(found.cumsum(), '"', "")))
    return None


def row_dates(
    table: Table,
    roles: dict[str, int],
    order: str | None,
    seasons: Labels,
    teams: Ints,
    headings: Column | None,
    days: KnownDays | None,
) -> RowDates:
    """`teams` (2, rows) numbers the teams, with -1 where a row names none."""
    count = teams.shape[1]
    written = headings or _written_dates(table, roles)
    if written is None:
        is_typed = "date" in roles
        dates = table.values(roles["date"]).astype("M8[D]") if is_typed else np.full(count, NO_DATE)
        return RowDates(dates, np.zeros(count, bool), Column(np.zeros(count, np.intp), [""]))

    codes, texts = written.codes, written.texts

    def quote(code: int) -> str:
        place = table.place(int(np.argmax(codes == code)))
        return f"'{texts[code].strip()}' ({place})"

    anchor = season_middles(seasons[:1])[0] if count else NO_DATE
    clues = Clues(table.name, quote, order, is_day_first_layout(table.headers), anchor)
    read, notes = _read_in_order(written.texts, clues, days)
    if np.isnat(read.dates).any():
        sources = _ditto_sources(written, read, teams)
        if copied := int(((sources != np.arange(count)) & (teams[1] >= 0)).sum()):
            notes.append(f"{table.name}: {counted(copied, 'row')} took the date above.")
        written = replace(written, codes=written.codes[sources])
    dates, is_bad = read.dates[written.codes], read.is_bad[written.codes]
    if read.lacks_year.any():
        dates = _with_years(read, written.codes, _year_labels(table, roles, seasons))
        if days:
            own = days.with_years(read)[written.codes]
            if (np.isnat(dates) & ~np.isnat(own)).any():
                notes.append(f"{table.name}: dates with no year take that of {days.name}.")
            dates = np.where(np.isnat(dates), own, dates)
        is_bad |= np.isnat(dates) & read.lacks_year[written.codes]
    return RowDates(_in_seasons_century(dates, seasons), is_bad, written, read.order, notes)


def _read_in_order(
    texts: list[str], clues: Clues, days: KnownDays | None
) -> tuple[ReadDates, list[str]]:
    """With a note, if it took the competition's days to tell the day from the month."""
    try:
        return read_dates(texts, clues), []
    except FootyError:
        if days is None:
            raise
        readings = {
            order: read_dates(texts, replace(clues, order=order)) for order in ("dmy", "mdy")
        }
        if (order := days.only_fitting(readings)) is None:
            raise
    first = "day" if order == "dmy" else "month"
    return readings[order], [f"{clues.name}: dates are read {first} first, to fit {days.name}."]


def _in_seasons_century(dates: Dates, seasons: Labels) -> Dates:
    """A two-digit 46 is 1946 in the season 1946-47."""
    if not any(seasons.names):
        return dates
    months = dates.astype("M8[M]")
    earlier = (months - np.timedelta64(1200, "M")) + (dates - months)
    return np.where(
        np.abs(earlier - season_middles(seasons)) < np.timedelta64(500, "D"), earlier, dates
    )


def _written_dates(table: Table, roles: dict[str, int]) -> Column | None:
    """None if there are no dates, or if they are dates already and not text."""
    if "date" in roles:
        is_typed = table.values(roles["date"]).dtype.kind == "M"
        return None if is_typed else table.column(roles["date"])
    if not {"month", "day"} <= roles.keys():
        return None
    months = table.column(roles["month"]).read(_month_name, object)
    texts = table.column(roles["day"]).read(_filled, object) + " " + months
    if "year" in roles:
        texts = texts + " " + table.column(roles["year"]).read(_plain_year, object)
    return Column.of(np.where(months == "", "", texts))


def _filled(cell: str) -> str:
    return "" if cells.is_blank(cell) else cell.removesuffix(".0")


def _plain_year(cell: str) -> str:
    """A year such as 2024-25 is a season, from which the year is worked out later."""
    return _filled(cell) if cells.is_number(cell) else ""


def _month_name(cell: str) -> str:
    """By name, so that no order of fields has to be settled."""
    number = cells.number(cell)
    return next((name for name, month in MONTHS.items() if month == number), _filled(cell))


def _ditto_sources(written: Column, read: ReadDates, teams: Ints) -> Ints:
    """For each row, the row whose date it takes: its own or, for a ditto, the last dated one.

    Blanks are dittos only in a sheet that writes each date once, at the head of its matches.
    """
    rows = np.arange(len(written.codes))
    is_dated = ~np.isnat(read.dates)[written.codes]
    above = np.maximum.accumulate(np.where(is_dated, rows, -1))
    is_ditto = written.where(lambda cell: fold(cell) in _DITTO_MARKS)
    is_match = (teams[0] >= 0) & (teams[1] >= 0)
    is_empty = written.where(lambda cell: not cell.strip()) & is_match
    dated = written.codes[is_dated]
    writes_each_once = 10 * (dated[1:] == dated[:-1]).sum() <= len(dated)
    if writes_each_once and is_empty.sum() >= _LEAST_DITTO_SHARE * is_match.sum() > 0:
        is_ditto |= is_empty & _is_one_match_day(above, teams, is_match)
    return np.where(is_ditto & (above >= 0), above, rows)


def _is_one_match_day(days: Ints, teams: Ints, is_match: Bools) -> Bools:
    """Whether each row could be on the day above it: no team plays twice, unless that is usual.

    So undated fixtures at the end of a sheet do not all take the last result's date.
    """
    seen: set[tuple[int, int]] = set()
    crowded = set()
    for day, home, away in zip(*(row[is_match].tolist() for row in (days, *teams)), strict=True):
        if {(day, home), (day, away)} & seen:
            crowded.add(day)
        seen |= {(day, home), (day, away)}
    if 2 * len(crowded) > len(set(days[is_match].tolist())) > 1:
        return is_match
    return ~np.isin(days, list(crowded))


def _year_labels(table: Table, roles: dict[str, int], seasons: Labels) -> Labels:
    if "year" in roles:
        return of_role(table, roles, "year", len(seasons.codes))
    if any(seasons.names):
        return seasons
    return Labels(np.zeros_like(seasons.codes), (season_in(table.title),))


def _with_years(read: ReadDates, codes: Ints, labels: Labels) -> Dates:
    """Each row's date, where some are written with no year."""
    seasons = [season_years(name) for name in labels.names]
    middles = season_middles(labels)
    is_new = np.append(True, (codes[1:] != codes[:-1]) | (labels.codes[1:] != labels.codes[:-1]))
    starts = np.flatnonzero(is_new)
    own = codes[starts]
    days: list[date | None] = read.dates[own].tolist()
    columns = (read.lacks_year[own], read.weekdays[own], labels.codes[starts], middles[starts])
    last = None
    for at, (lacks_year, weekday, season, middle) in enumerate(
        zip(*(each.tolist() for each in columns), strict=True)
    ):
        if lacks_year and (day := days[at]):
            days[at] = _in_best_year(day, weekday, middle if seasons[season] else last, last)
        last = days[at] or last
    return np.repeat(np.array(days, "M8[D]"), np.diff(starts, append=len(codes)))


def _in_best_year(day: date, weekday: int, near: date | None, last: date | None) -> date | None:
    """By its weekday; else soon after the `last` date above; else nearest the season's middle."""
    if near is None:
        return None
    years = range(near.year - 1, near.year + 2)
    is_leap_day = (day.month, day.day) == (2, 29)
    options = [day.replace(year) for year in years if isleap(year) or not is_leap_day]
    fitting = [each for each in options if each.weekday() == weekday]
    following = [each for each in options if last and 0 <= (each - last).days <= _NEXT_MATCH_DAYS]
    return min(fitting or following or options, key=lambda each: abs(each - near), default=None)
