"""The one kind of table that text, workbook sheets and DataFrames all become."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
import pandas as pd

from footy.arrays import Array
from footy.errors import FootyError
from footy.matches import MAX_ROWS

MAX_COLUMNS = 2_000
HEADER_SEARCH = 40
SAMPLE_ROWS = 60

Row = tuple[str, ...]


@dataclass(frozen=True)
class Table:
    """`load(texts, numbers)` gives those columns by position; the second kind may come as floats.

    `sample(position)` gives a column's first few cells, and `place(row)` names a row for a message.
    """

    name: str
    headers: Row
    sample: Callable[[int], list[str]]
    load: Callable[[set[int], set[int]], dict[int, Array]]
    place: Callable[[int], str]
    has_header: bool = True


HeaderTest = Callable[[Row], bool]


def cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None or value != value else str(value)


def cells_of(column: "pd.Series[Any]") -> Array:
    """A Categorical serves as well as an array wherever a column is used."""
    is_numbered = isinstance(column.array, pd.Categorical)
    return cast(Array, column.array) if is_numbered else np.asarray(column.array)


def from_frame(frame: pd.DataFrame) -> Table:
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    check_size("The DataFrame", *frame.shape)
    labels, is_unique = frame.columns.tolist(), frame.columns.is_unique
    names = list(map(str, labels))
    # pandas renames a repeated header to "xG.1", which would read as the first side's.
    headers = tuple(
        name[:-2] if name[-2:] == ".1" and name[:-2] in names else name for name in names
    )

    def column(position: int) -> Array:
        series = frame[labels[position]] if is_unique else frame.iloc[:, position]
        if isinstance(series.dtype, pd.DatetimeTZDtype):
            series = series.dt.tz_localize(None)
        return cells_of(series)

    return Table(
        "the DataFrame",
        headers,
        lambda position: [cell_text(cell) for cell in column(position)[:SAMPLE_ROWS].tolist()],
        lambda texts, numbers: {position: column(position) for position in texts | numbers},
        lambda row: f"row {frame.index[row]}",
    )


def check_size(name: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise FootyError(
            f"{name} is past the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns."
        )


def find_header(rows: Sequence[Row], is_header: HeaderTest) -> tuple[int, bool]:
    """The header's position or, if there is none, that of the first of the fullest rows."""
    for position, row in enumerate(rows):
        if is_header(row):
            return position, True
    widths = [sum(1 for cell in row if cell.strip()) for row in rows]
    return next(at for at, width in enumerate(widths) if width >= min(3, max(widths))), False


def first_row_is_data(row: Row) -> bool:
    """Of a table with no known header: it has a score, or is just two teams."""
    return holds_a_score(row) or len(row) == 2


def holds_a_score(row: Row) -> bool:
    return any(re.fullmatch(r"\s*\d+(\s*\D\s*\d+)?\s*", cell) for cell in row)


def sampler(rows: Callable[[], Sequence[Sequence[str]]]) -> Callable[[int], list[str]]:
    return lambda position: [row[position] for row in rows() if position < len(row)]
