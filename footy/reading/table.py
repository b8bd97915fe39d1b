"""The one kind of table that every source becomes."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

import numpy as np
import pandas as pd

from footy.arrays import Array, Bools, Ints
from footy.errors import FootyError
from footy.matches import MAX_ROWS
from footy.wording import listed

MAX_COLUMNS = 2_000
MAX_CELLS = 50_000_000  # where each cell becomes a Python object
HEADER_SEARCH = 40  # rows
SAMPLE_ROWS = 60
_SMALL_NUMBERS = {"i": [str(number) for number in range(32)], "b": ["False", "True"]}

Cells = tuple[str, ...]
HeaderTest = Callable[[Cells], bool]
# Gives the columns at two sets of positions: texts, and those that may come as numbers.
Loader = Callable[[set[int], set[int]], Mapping[int, Array]]


@dataclass(frozen=True)
class Column:
    """Each cell as a position among the column's different texts, so each is read only once."""

    codes: Ints
    texts: list[str]

    @classmethod
    def of(cls, values: Array) -> "Column":
        kind = values.dtype.kind
        if kind in _SMALL_NUMBERS and len(values) and 0 <= values.min() <= values.max() < 32:
            return cls(np.asarray(values, np.intp), _SMALL_NUMBERS[kind][: int(values.max()) + 1])
        codes, found = pd.factorize(values)
        texts = found.tolist()
        if set(map(type, texts)) != {str}:
            texts = [cell_text(value) for value in texts]
        if len(codes) and codes.min() < 0:  # pandas gives -1 for a missing value
            codes[codes < 0] = len(texts)
            texts.append("")
        return cls(codes, texts)

    def read(self, reader: Callable[[str], Any], dtype: type = float) -> Array:
        """What `reader` makes of each cell."""
        values: Array = np.array([reader(text) for text in self.texts], dtype)[self.codes]
        return values

    def where(self, test: Callable[[str], object]) -> Bools:
        return self.read(lambda text: bool(test(text)), bool)

    def cells(self) -> Array:
        return self.read(str, object)

    def at(self, row: int) -> str:
        return self.texts[int(self.codes[row])]


@dataclass
class Table:
    """Columns go by position, and a large file's are loaded only when they are needed.

    `sample(position)` gives a column's first few cells, and `place(row)` names a row for a
    message. `title` is any text above the header. `competition` is set by a format that names
    its competition and season. `unread` lists the lines that could not become rows.
    """

    name: str
    headers: Cells
    sample: Callable[[int], list[str]]
    loader: Loader
    place: Callable[[int], str]
    has_header: bool = True
    title: str = ""
    competition: str = ""
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    _values: dict[int, Array] = field(default_factory=dict)
    _columns: dict[int, Column] = field(default_factory=dict)

    def load(self, texts: set[int], numbers: set[int]) -> None:
        """Fetch several columns in one pass over the source."""
        texts, numbers = texts - self._values.keys(), numbers - self._values.keys()
        if texts or numbers:
            self._values |= self.loader(texts, numbers - texts)

    def values(self, position: int) -> Array:
        self.load({position}, set())
        return self._values[position]

    def column(self, position: int) -> Column:
        if position not in self._columns:
            self._columns[position] = Column.of(self.values(position))
        return self._columns[position]

    def header(self, position: int) -> str:
        """What to call a column in a message."""
        name = self.headers[position].strip() if self.has_header else ""
        return name or f"column {position + 1}"

    def describe_headers(self) -> str:
        names = listed((header.strip()[:40] for header in self.headers if header.strip()), 30)
        return f"Columns found: {names}." if self.has_header else f"Its first row is: {names}."


def cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    is_missing = value is None or value is pd.NA or value != value
    return "" if is_missing else str(value)


def cells_of(column: "pd.Series[Any]") -> Array:
    """pandas numbers categories and Arrow's texts faster than it turns them into NumPy's."""
    if isinstance(column.array, pd.Categorical | pd.arrays.ArrowStringArray):
        return cast(Array, column.array)
    return np.asarray(column.array)


def check_size(name: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise FootyError(
            f"{name} is past the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns."
        )


def check_cells(name: str, cells: int, most: int = MAX_CELLS, advice: str = "") -> None:
    if cells > most:
        raise FootyError(f"{name} is past the limit of {most:,} cells. {advice}".strip())


def from_columns(
    name: str,
    headers: Cells,
    columns: Sequence[Array] | Array,
    place: Callable[[int], str],
    has_header: bool = True,
) -> Table:
    """A table of columns that are already in memory."""

    def sample(position: int) -> list[str]:
        return [cell_text(cell) for cell in columns[position][:SAMPLE_ROWS].tolist()]

    def loader(texts: set[int], numbers: set[int]) -> dict[int, Array]:
        return {position: columns[position] for position in texts | numbers}

    return Table(name, headers, sample, loader, place, has_header)


def find_header(rows: Sequence[Cells], is_header: HeaderTest) -> tuple[int, bool]:
    """Where the table starts, below any title, and whether its first row is a header."""
    for position, row in enumerate(rows):
        if is_header(row):
            return position, True
    widths = [sum(1 for cell in row if cell.strip()) for row in rows]
    start = next(at for at, width in enumerate(widths) if width >= min(3, max(widths)))
    below = rows[start + 1] if start + 1 < len(rows) else ()
    return start, _is_unknown_header(rows[start], below)


def _is_unknown_header(row: Cells, below: Cells) -> bool:
    """A row of matches has figures, or is just two teams. A grid's header may count from 1."""
    filled = [cell.strip() for cell in row if cell.strip()]
    if len(filled) > 3 and " 1 2 3 " in f" {' '.join(filled)} ":
        return True
    if holds_a_result(row):
        return False
    return len(filled) > 2 or holds_a_result(below)


def holds_a_result(row: Cells) -> bool:
    """Whether a cell is a number or a score, or has a score or a "v" between names."""
    return any(
        re.search(r"^\s*\d+(\.\d+)?\s*$|\d ?[-–:x] ?\d|\S vs?\.? \S", cell[:200]) for cell in row
    )
