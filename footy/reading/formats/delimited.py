"""CSV and TSV text. pandas does all the parsing."""

import csv
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from footy.arrays import Array, Ints
from footy.errors import FootyError
from footy.reading.cells import is_number
from footy.reading.table import (
    MAX_COLUMNS,
    Cells,
    Column,
    Table,
    cells_of,
    check_cells,
    check_size,
    from_columns,
)

_DELIMITERS = ",;\t|"
_MAX_CELLS = 500_000_000
_SHORT_FILE = 2_000  # rows; a longer file is parsed again, for the columns that matter alone


@lru_cache(maxsize=256)
def delimiter_of(line: str) -> str:
    """A line with none is one cell, and any delimiter reads that."""
    unquoted = re.sub(r'"[^"]*"|["\']', "x", line[:200])
    with suppress(csv.Error):
        return csv.Sniffer().sniff(unquoted, _DELIMITERS).delimiter
    return ","


def rough_cells(line: str) -> Cells:
    """Near enough to tell a header from a title."""
    cells = next(csv.reader([line], delimiter=delimiter_of(line), skipinitialspace=True))
    return tuple(cell.strip(' "') for cell in cells) or ("",)


def long_lines(text: bytes, length: int) -> Iterator[slice]:
    """Those of more bytes than that. It leaps over the others, so it costs next to nothing."""
    start = 0
    while len(text) - start > length:
        end = text.rfind(b"\n", start, start + length + 1)
        if end < 0:
            end = text.find(b"\n", start) % (len(text) + 1)  # the last line may have no break
            yield slice(start, end)
        start = end + 1


def read_delimited(
    name: str, text: bytes, first_line: int, has_header: bool, headers: Cells = ()
) -> Table:
    """`text` is UTF-8 from the table's first row on, which is on `first_line` of the file.

    Any `headers` stand in for that row's.
    """
    parser = _Parser(name, text, first_line, len(headers))
    # pandas fills out each row to the width of the widest above it.
    widths = (parser.width_of(text[line]) for line in long_lines(text, MAX_COLUMNS - 1))
    widest = max([parser.width, *widths])
    check_size(name, parser.line_count - has_header, widest)
    check_cells(name, parser.line_count * widest, _MAX_CELLS)
    top = parser.parse(range(parser.width), nrows=_SHORT_FILE, dtype=object, na_filter=False)
    is_whole = len(top) < _SHORT_FILE
    if is_whole:
        parser.check_quotes(len(top))
    cells, first_row = top.to_numpy(), int(has_header)

    def place(row: int) -> str:
        return f"line {parser.line_of(row + first_row)}"

    table = from_columns(name, headers or tuple(cells[0]), cells[first_row:].T, place, has_header)

    def load(texts: set[int], numbers: set[int]) -> dict[int, Array]:
        # pandas would turn categories such as 0910 into numbers, so no column of those becomes one.
        words = {at for at in texts if not any(map(is_number, table.sample(at)))}
        frame = parser.parse(
            sorted(texts | numbers),
            skip_header=has_header,
            dtype={str(at): "category" if at in words else "object" for at in texts},
            keep_default_na=False,
            na_values={str(at): [""] for at in numbers},
        )
        parser.check_quotes(len(frame) + first_row)
        return {int(str(label)): cells_of(column) for label, column in frame.items()}

    if not is_whole:
        table.loader = load
    return table


class _Parser:
    def __init__(self, name: str, text: bytes, first_line: int, width: int) -> None:
        self.name, self.first_line = name, first_line
        self.line_count = text.count(b"\n") + (not text.endswith(b"\n"))
        header = io.BytesIO(text).readline()
        self.delimiter = delimiter_of(header.decode())
        self.width = width or self.width_of(header)
        self.is_spaced = f"{self.delimiter} ".encode() in text[:10_000]
        # A made-up header fixes the width, however short or long the rows are.
        self.text = self.delimiter.join(map(str, range(self.width))).encode() + b"\n" + text

    def width_of(self, line: bytes) -> int:
        return re.sub(rb'"[^"]*"', b"", line).count(self.delimiter.encode()) + 1

    def parse(
        self, positions: Sequence[int], skip_header: bool = False, **options: Any
    ) -> pd.DataFrame:
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame: pd.DataFrame = pd.read_csv(
                    io.BytesIO(self.text),
                    sep=self.delimiter,
                    usecols=list(positions),
                    skiprows=[1] if skip_header else None,
                    index_col=False,
                    skip_blank_lines=False,
                    skipinitialspace=self.is_spaced,
                    **options,
                )
        except pd.errors.ParserError as error:
            if found := re.search(r"EOF inside string starting at row (\d+)", str(error)):
                raise self._open_quote(self.first_line + int(found[1]) - 1) from None
            raise FootyError(f"{self.name} is not a readable table: {error}".strip()) from None
        return frame

    @cached_property
    def _columns(self) -> list[Column]:
        frame = self.parse(range(self.width), dtype="category", na_filter=False)
        return [Column.of(cells_of(column)) for _, column in frame.items()]

    @cached_property
    def _breaks_before(self) -> Ints:
        """For each row, the line breaks inside the quoted cells of the rows above it."""
        breaks = [column.read(lambda cell: cell.count("\n"), int) for column in self._columns]
        return np.append(0, np.cumsum(np.sum(breaks, axis=0)))

    def line_of(self, row: int) -> int:
        return self.first_line + row + (int(self._breaks_before[row]) if b'"' in self.text else 0)

    def check_quotes(self, rows: int) -> None:
        """A cell may hold a line break, but one that holds whole rows has swallowed them."""

        def holds_a_row(cell: str) -> bool:
            return "\n" in cell and cell.count(self.delimiter) >= self.width - 1

        if rows < self.line_count:
            swallows = np.any([column.where(holds_a_row) for column in self._columns], axis=0)
            if swallows.any():
                raise self._open_quote(self.line_of(int(swallows.argmax())))

    def _open_quote(self, line: int) -> FootyError:
        return FootyError(f"{self.name}, line {line}: a quotation mark is never closed.")
