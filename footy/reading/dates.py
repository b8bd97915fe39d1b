"""Read a file's dates, in whatever spellings, with one order of day and month for the file.

Cells are grouped by shape (digits masked), so each spelling is worked out once and its
numbers are then read for all its cells together.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from footy.arrays import Array, Bools, Dates, Ints
from footy.reading.cells import is_blank
from footy.teams import fold

_MONTH_NAMES = (
    "january enero janeiro januar janner janvier gennaio",
    "february febrero fevereiro februar fevrier febbraio",
    "march marzo marco marz mrz mars",
    "april abril avril aprile",
    "may mayo maio mai maggio",
    "june junio junho juni juin giugno",
    "july julio julho juli juillet luglio",
    "august agosto aout",
    "september septiembre setembro septembre settembre",
    "october octubre outubro oktober octobre ottobre",
    "november noviembre novembro novembre",
    "december diciembre dezembro dezember decembre dicembre",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] != "jui"
}
_TIME = re.compile(r"0?0[:h]00.*|(?<=0)T0{4}.*")
_LONGEST = 48
_CENTURY_PIVOT = 50  # two-digit years run from 1950 to 2049
_SPREADSHEET_EPOCH = np.datetime64("1899-12-30")
_NOT_A_DATE = np.datetime64("NaT", "D")

Span = tuple[int, int]


@dataclass(frozen=True)
class _Spelling:
    """Where a shape keeps its fields. With `either_way`, day and month may be swapped."""

    year: Span | None = None
    month: Span | int = 0
    day: Span = (0, 0)
    either_way: bool = False
    dotted: bool = False
    count: Span | None = None  # of days, seconds or milliseconds


@dataclass(frozen=True)
class ReadDates:
    """`order` is how day and month were told apart, if that was needed.

    `ambiguous` and `conflict` point at the cells that kept it from being settled.
    """

    dates: Dates
    is_bad: Bools
    order: str | None
    ambiguous: int | None = None
    conflict: tuple[int, int] | None = None


@lru_cache(maxsize=4096)
def _spelling(shape: str) -> _Spelling | None:
    shape = _TIME.sub("", shape)
    spans = [found.span() for found in re.finditer("0+", shape)]
    widths = [end - start for start, end in spans]
    months = [_MONTHS[word] for word in re.findall("[a-z]+", fold(shape)) if word in _MONTHS]
    if months:  # the last, as a weekday such as "mar" (martes) may come first
        if len(spans) != 2 or sorted(widths)[1] not in (2, 4) or min(widths) > 2:
            return None
        day, year = spans[::-1] if widths[0] == 4 else spans
        return _Spelling(year, months[-1], day)
    if re.fullmatch(r"\s*(0{5}|0{9,13})([.,]0*)?\s*", shape):
        return _Spelling(count=spans[0])
    if widths == [8]:
        at = spans[0][0]
        return _Spelling((at, at + 4), (at + 4, at + 6), (at + 6, at + 8))
    if len(spans) == 3 and widths[0] == 4 and max(widths[1:]) <= 2:
        return _Spelling(spans[0], spans[1], spans[2])
    if len(spans) == 3 and widths[2] in (2, 4) and max(widths[:2]) <= 2:
        return _Spelling(spans[2], spans[1], spans[0], True, shape[spans[0][1]] == ".")
    return None


def _number(digits: Array, span: Span) -> Ints:
    values: Ints = digits[:, span[0] : span[1]] @ 10 ** np.arange(span[1] - span[0])[::-1]
    return values


def _calendar(years: Ints, months: Ints, days: Ints) -> Dates:
    first = ((years - 1970) * 12 + months - 1).astype("M8[M]")
    dates = first.astype("M8[D]") + (days - 1)
    is_real = (months >= 1) & (months <= 12) & (days >= 1) & (years >= 1800) & (years < 2200)
    late = np.flatnonzero(days > 28)
    is_real[late] &= dates[late].astype("M8[M]") == first[late]
    return np.where(is_real, dates, _NOT_A_DATE)


def _from_count(counts: Ints, width: int) -> Dates:
    if width == 5:
        return _SPREADSHEET_EPOCH + counts
    return (counts // (86_400 if width < 12 else 86_400_000)).astype("M8[D]")


def read_dates(cells: list[str], order: str | None, layout_is_day_first: bool) -> ReadDates:
    """Settle the order from `order`, else the values, else the layout or dotted spelling."""
    texts = np.array(cells, f"U{min(max(map(len, cells)) + 1, _LONGEST)}")
    letters = texts.view(np.uint32).reshape(len(texts), texts.itemsize // 4)
    digits = letters - np.uint32(ord("0"))
    shapes = (letters - digits * (digits < 10)).view(texts.dtype).ravel()
    fields = np.zeros((3, len(texts)), np.int64)  # year, month, day
    dates = np.full(len(texts), _NOT_A_DATE)
    either_way, is_empty = np.zeros((2, len(texts)), bool)
    for shape, rows in _grouped(shapes):
        spelling = _spelling(shape)
        if spelling is None:
            is_empty[rows] = is_blank(shape)
        elif spelling.count:
            width = spelling.count[1] - spelling.count[0]
            dates[rows] = _from_count(_number(digits[rows], spelling.count), width)
        elif spelling.year:
            for field, span in enumerate((spelling.year, spelling.month, spelling.day)):
                fields[field, rows] = span if isinstance(span, int) else _number(digits[rows], span)
            if spelling.year[1] - spelling.year[0] == 2:
                fields[0, rows] += np.where(fields[0, rows] < _CENTURY_PIVOT, 2000, 1900)
            either_way[rows] = spelling.either_way
            layout_is_day_first |= spelling.dotted

    years, months, days = fields
    ambiguous = conflict = None
    if not either_way.any():
        order = None
    elif order is None:
        day_first = np.flatnonzero(either_way & (days > 12) & (days <= 31) & (months <= 12))
        month_first = np.flatnonzero(either_way & (months > 12) & (months <= 31) & (days <= 12))
        open_cells = np.flatnonzero(either_way & (days != months))
        order = "mdy" if len(month_first) > len(day_first) else "dmy"
        if len(day_first) and len(month_first):
            conflict = (int(day_first[0]), int(month_first[0]))
        elif not (len(day_first) or len(month_first) or layout_is_day_first) and len(open_cells):
            ambiguous = int(open_cells[0])
    if order == "mdy":
        months, days = np.where(either_way, [days, months], [months, days])
    dates = np.where(np.isnat(dates), _calendar(years, months, days), dates)
    return ReadDates(dates, np.isnat(dates) & ~is_empty, order, ambiguous, conflict)


def _grouped(shapes: Array) -> list[tuple[str, Ints | slice]]:
    """The rows of each shape. Most files have one, apart from the blank that comes last."""
    same = int(np.argmax(np.append(shapes != shapes[0], True)))
    rows: dict[str, list[int]] = {}
    for row, shape in enumerate(shapes[same:].tolist(), same):
        rows.setdefault(shape, []).append(row)
    rest = ((shape, np.array(found)) for shape, found in rows.items())
    return [(str(shapes[0]), slice(same)), *rest]


def looks_like_date(cell: str) -> bool:
    return _spelling(re.sub("[0-9]", "0", cell[:_LONGEST])) is not None
