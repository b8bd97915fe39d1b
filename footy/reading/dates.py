"""Read a column of dates, in whatever spellings, with one order of fields for the whole file."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from footy.arrays import Array, Bools, Dates, Floats, Ints
from footy.errors import FootyError
from footy.reading.cells import is_blank
from footy.reading.date_spellings import Spelt, spelling_of
from footy.seasons import full_year
from footy.wording import option

NO_DATE = np.datetime64("NaT", "D")
_EARLIEST, _LATEST = np.datetime64("1800-01-01"), np.datetime64("2200-01-01")
_LATEST_GUESS = np.datetime64("2050-01-01")
_DAY_ZERO = {
    "spreadsheet": np.datetime64("1899-12-30"),
    "days-since-1970": np.datetime64("1970-01-01"),
}
_CLEARLY_BETTER = 3  # times shorter, for the path through a calendar


@dataclass(frozen=True)
class Clues:
    """What else the file, or the user, says about its dates.

    `anchor` is a day near the matches, from their season. `quote(at)` names a text for a message.
    """

    name: str
    quote: Callable[[int], str]
    order: str | None = None
    is_day_first_layout: bool = False
    anchor: np.datetime64 = NO_DATE


@dataclass(frozen=True)
class ReadDates:
    """One entry for each text. `order` is how the fields were told apart, if that was needed.

    Where a text `lacks_year`, its date has a placeholder, and `weekdays` may help to find it.
    """

    dates: Dates
    is_bad: Bools
    lacks_year: Bools
    weekdays: Ints
    order: str | None = None


def to_days(texts: Sequence[str] | Array) -> Dates:
    """From year-month-day texts; NaT for any that is not a real date."""
    found = pd.to_datetime(
        np.asarray(texts, object), format="%Y-%m-%d", errors="coerce", cache=False
    )
    days: Dates = found.to_numpy().astype("M8[D]")
    days[(days < _EARLIEST) | (days >= _LATEST)] = NO_DATE
    return days


def read_dates(texts: list[str], clues: Clues) -> ReadDates:
    dates: Dates = np.full(len(texts), NO_DATE)
    if any(text[4:5] == "-" for text in texts[:3]):  # the usual spelling, which needs no search
        dates = to_days([text[:10] if text[4:5] == "-" else "" for text in texts])
    is_bad, lacks_year = np.zeros((2, len(texts)), bool)
    weekdays = np.full(len(texts), -1)
    by_kind: dict[str, dict[int, Spelt]] = {"settled": {}, "numbers": {}, "count": {}}
    for at in np.flatnonzero(np.isnat(dates)).tolist():
        spelt = spelling_of(texts[at])
        is_bad[at] = spelt.kind != "unreadable" or not is_blank(texts[at])
        lacks_year[at], weekdays[at] = spelt.lacks_year, spelt.weekday
        if spelt.kind != "unreadable":
            by_kind[spelt.kind][at] = spelt

    order = None
    if settled := by_kind["settled"]:
        dates[list(settled)] = to_days([spelt.fields for spelt in settled.values()])
    if numbers := by_kind["numbers"]:
        anchor = _middle(dates[~lacks_year], clues.anchor)
        order, dates[list(numbers)] = _read_numbers(numbers, texts, anchor, clues)
    if counts := by_kind["count"]:
        anchor = _middle(dates[~lacks_year], clues.anchor)
        dates[list(counts)] = _read_counts(counts, anchor, clues)
    return ReadDates(dates, is_bad & np.isnat(dates), lacks_year, weekdays, order)


def _middle(dates: Dates, default: np.datetime64) -> np.datetime64:
    known = np.sort(dates[~np.isnat(dates)])
    return known[len(known) // 2] if len(known) else default


def _path_length(dates: Dates, anchor: np.datetime64) -> float:
    """The days travelled from each date to the next. A wrong reading leaps about the calendar."""
    path = np.append(anchor, dates)
    steps = np.diff(path[~np.isnat(path)])
    return float(np.abs(steps.astype(np.int64)).sum()) + 1


def _in_order(fields: list[list[str]], order: str) -> Dates:
    year, month, day = (order.index(letter) for letter in "ymd")
    return to_days([f"{full_year(int(each[year]))}-{each[month]}-{each[day]}" for each in fields])


def _read_numbers(
    numbers: dict[int, Spelt], texts: list[str], anchor: np.datetime64, clues: Clues
) -> tuple[str, Dates]:
    """Dates such as 03/04/24: by the user's order, else their values, else the file's layout."""
    fields = [spelt.fields.split("-") for spelt in numbers.values()]
    if clues.order in ("dmy", "mdy", "ymd"):
        return clues.order, _in_order(fields, clues.order)
    positions = list(numbers)
    day_first, month_first = _in_order(fields, "dmy"), _in_order(fields, "mdy")
    only_day_first = np.isnat(month_first) & ~np.isnat(day_first)
    only_month_first = np.isnat(day_first) & ~np.isnat(month_first)
    order, dates = "dmy", day_first
    if only_month_first.sum() > only_day_first.sum():
        order, dates = "mdy", month_first
    example = texts[positions[0]]

    if all(len(each[2]) == 2 for each in fields):
        year_first = _in_order(fields, "ymd")
        verdict = _is_year_first(year_first, [day_first, month_first], anchor)
        if verdict:
            return "ymd", year_first
        if verdict is None and not re.search("[/.]", example) and not clues.is_day_first_layout:
            raise _question(clues, positions[0], "year first or year last", "ymd", order)
    if only_day_first.any() and only_month_first.any():
        one, other = (positions[found.argmax()] for found in (only_day_first, only_month_first))
        raise FootyError(
            f"{clues.name}: {clues.quote(one)} is day first but {clues.quote(other)} is month "
            "first. Correct the dates that are wrong."
        )
    is_open = (day_first != month_first) & ~np.isnat(day_first)
    is_settled = only_day_first.any() or only_month_first.any() or clues.is_day_first_layout
    if is_open.any() and not (is_settled or "." in example[:6]):
        raise _question(
            clues, positions[is_open.argmax()], "day first or month first", "dmy", "mdy"
        )
    return order, dates


def _is_year_first(year_first: Dates, others: list[Dates], anchor: np.datetime64) -> bool | None:
    """By which reading gives real dates in a believable calendar; None if both do."""

    def is_mostly_real(dates: Dates) -> bool:
        return bool(np.isnat(dates).mean() <= 0.1)

    if not is_mostly_real(year_first):
        return False
    lengths = [_path_length(dates, anchor) for dates in others if is_mostly_real(dates)]
    own = _path_length(year_first, anchor)
    if not lengths or _CLEARLY_BETTER * own < min(lengths):
        return True
    return False if _CLEARLY_BETTER * min(lengths) < own else None


def _read_counts(counts: dict[int, Spelt], anchor: np.datetime64, clues: Clues) -> Dates:
    """Unix times, in seconds or finer; or days, as a spreadsheet or R counts them."""
    values: Floats = np.array([float(spelt.fields) for spelt in counts.values()])
    if np.abs(values).max() >= 1e8:
        while np.abs(values).max() >= 1e10:
            values = values / 1000
        # A 0 among Unix times stands for a time that is not known.
        return _days_from(_DAY_ZERO["days-since-1970"], np.where(values, values / 86_400, np.inf))
    readings = {name: _days_from(day, values) for name, day in _DAY_ZERO.items()}
    if clues.order in readings:
        return readings[clues.order]
    is_far_from_zero = np.abs(values) > 2_200  # smaller numbers are years, rounds or plain counts
    if not np.isnat(anchor):
        nearest = min(readings.values(), key=lambda dates: _path_length(dates[:1], anchor))
        is_near = np.abs(nearest - anchor) < np.timedelta64(5 * 365, "D")
        return np.where(is_far_from_zero | is_near & ~_is_year(values), nearest, NO_DATE)
    if not is_far_from_zero.any() or np.isnat(readings["spreadsheet"]).all():
        return np.full(len(values), NO_DATE)
    if (readings["days-since-1970"] >= _LATEST_GUESS).any():
        return readings["spreadsheet"]
    first = int(is_far_from_zero.argmax())
    either = " or ".join(str(dates[first]) for dates in readings.values())
    raise _question(clues, list(counts)[first], either, *readings)


def _is_year(values: Floats) -> Bools:
    return (values >= 1850) & (values <= 2100)


def _days_from(day_zero: np.datetime64, counts: Floats) -> Dates:
    dates = day_zero + np.floor(np.clip(counts, -1e6, 1e6)).astype("m8[D]")
    return np.where((dates >= _EARLIEST) & (dates < _LATEST), dates, NO_DATE)


def _question(clues: Clues, at: int, choices: str, *orders: str) -> FootyError:
    answers = " or ".join(option("date_order", order) for order in orders)
    return FootyError(
        f"{clues.name}: dates such as {clues.quote(at)} could be {choices}. Add {answers}."
    )
