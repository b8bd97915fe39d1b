"""CSV text, workbook sheets and DataFrames, as one kind of table."""

import csv
import io
import re
import sys
import warnings
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import charset_normalizer
import numpy as np
import pandas as pd

from footy.arrays import Array
from footy.errors import FootyError, NotMatchDataError, UsageError
from footy.matches import MAX_ROWS

if TYPE_CHECKING:
    from _csv import Reader

MAX_BYTES = 1_000_000_000
MAX_COLUMNS = 2_000
TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_HEADER_SEARCH = 40
_SAMPLE_ROWS = 60
_LONG_FILE = 10_000  # from here it pays to have the parser number the texts
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]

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


def _cells(column: "pd.Series[Any]") -> Array:
    """A Categorical serves as well as an array wherever a column is used."""
    is_numbered = isinstance(column.array, pd.Categorical)
    return cast(Array, column.array) if is_numbered else np.asarray(column.array)


def from_frame(frame: pd.DataFrame) -> Table:
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    _check_size("The DataFrame", *frame.shape)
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
        return _cells(series)

    return Table(
        "the DataFrame",
        headers,
        lambda position: [cell_text(cell) for cell in column(position)[:_SAMPLE_ROWS].tolist()],
        lambda texts, numbers: {position: column(position) for position in texts | numbers},
        lambda row: f"row {frame.index[row]}",
    )


def open_tables(path: Path, encoding: str | None, is_header: HeaderTest) -> Iterator[Table]:
    """The table in a text file or on standard input, or one for each sheet of a workbook."""
    name = "standard input" if str(path) == "-" else str(path)
    if str(path) == "-":
        data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    elif path.stat().st_size > MAX_BYTES:
        raise FootyError(f"{name} is past the limit of 1 GB.")
    else:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1 if not path.is_file() else -1)
    if len(data) > MAX_BYTES:
        raise FootyError(f"{name} is past the limit of 1 GB.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield from _from_workbook(name, data, is_header)
    else:
        yield _from_text(name, _decode(name, data, encoding), is_header)


def _decode(name: str, data: bytes, encoding: str | None) -> bytes:
    """As UTF-8, which is what the parser takes."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff").encode()
        except LookupError:
            raise UsageError(f"'{encoding}' is not a known --encoding.") from None
        except UnicodeError as error:
            raise FootyError(f"{name} is not {encoding} text: {error}.") from None
    readings = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=100, steps=1, chunk_size=128
    )
    # Other encodings are hardly ever valid UTF-8 by chance, so that reading outranks the scores.
    found = min(
        readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None
    )
    if found is None:
        raise NotMatchDataError(f"{name} is not text in a common encoding. Give its --encoding.")
    return data.removeprefix(BOM_UTF8) if found.encoding == "utf_8" else str(found).encode()


def _check_size(name: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise FootyError(
            f"{name} is past the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns."
        )


@lru_cache(maxsize=256)
def _delimiter(line: str) -> str:
    with suppress(csv.Error):
        return csv.Sniffer().sniff(line[:200].replace('"', "").replace("'", ""), ",;\t|").delimiter
    return ","


def _records(text: bytes, delimiter: str) -> "Reader":
    return csv.reader(
        io.StringIO(text.decode(errors="replace")), delimiter=delimiter, skipinitialspace=True
    )


def _find_header(rows: Sequence[Row], is_header: HeaderTest) -> tuple[int, bool]:
    """The header's position or, if there is none, that of the first of the fullest rows."""
    for position, row in enumerate(rows):
        if is_header(row):
            return position, True
    widths = [sum(1 for cell in row if cell.strip()) for row in rows]
    return next(at for at, width in enumerate(widths) if width >= min(3, max(widths))), False


def _first_row_is_data(row: Row) -> bool:
    """Of a table with no known header: it has a score, or is just two teams."""
    return holds_a_score(row) or len(row) == 2


def holds_a_score(row: Row) -> bool:
    return any(re.fullmatch(r"\s*\d+(\s*\D\s*\d+)?\s*", cell) for cell in row)


def _sampler(rows: Callable[[], Sequence[Sequence[str]]]) -> Callable[[int], list[str]]:
    return lambda position: [row[position] for row in rows() if position < len(row)]


def _from_text(name: str, text: bytes, is_header: HeaderTest) -> Table:
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\0" in text:
        text = text.replace(b"\0", b"")
    if not text or text.isspace():
        raise NotMatchDataError(f"{name} is empty.")
    if re.match(rb"\s*<(!doctype|html|head|body|\?xml)", text[:200], re.IGNORECASE):
        raise NotMatchDataError(f"{name} is a web page, not match data. Download it again.")
    line_count = text.count(b"\n") + (not text.endswith(b"\n"))
    top = list(islice(io.BytesIO(text), _HEADER_SEARCH))
    lines = [line[:100_000].decode(errors="replace").rstrip("\n") for line in top]

    def split(line: str) -> Row:
        return tuple(next(_records(line.encode(), _delimiter(line)), ()))

    at, is_named = (
        (0, True)
        if is_header(split(lines[0]))
        else _find_header([split(line) for line in lines], is_header)
    )
    delimiter, headers = _delimiter(lines[at]), split(lines[at])
    _check_size(name, line_count - at - 1, len(headers))
    has_header = is_named or not _first_row_is_data(headers)
    first_line = at + has_header
    body = text[sum(map(len, top[:first_line])) :]

    sample = _sampler(cache(lambda: list(islice(_records(body[:30_000], delimiter), _SAMPLE_ROWS))))

    def text_type(position: int) -> str:
        """pandas would turn categories such as 0910 into numbers, so only words become them."""
        is_long = line_count > _LONG_FILE
        return (
            "category"
            if is_long and any(cell[:1].isalpha() for cell in sample(position))
            else "object"
        )

    def load(texts: set[int], numbers: set[int]) -> dict[int, Array]:
        # A made-up header fixes the width, however short or long the rows are.
        numbered = delimiter.join(map(str, range(len(headers))))
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame = pd.read_csv(
                    io.BytesIO(f"{numbered}\n".encode() + body),
                    sep=delimiter,
                    usecols=sorted(texts | numbers),
                    dtype={str(position): text_type(position) for position in texts},
                    index_col=False,
                    keep_default_na=False,
                    na_values={str(position): [""] for position in numbers - texts},
                    skip_blank_lines=False,
                    skipinitialspace=True,
                )
        except pd.errors.ParserError as error:
            _refuse_stray_quote(name, body, delimiter, first_line, len(headers))
            raise FootyError(f"{name} is not a readable table: {error}".strip()) from None
        if len(frame) < line_count - first_line:
            _refuse_stray_quote(name, body, delimiter, first_line, len(headers))
        return {int(str(label)): _cells(column) for label, column in frame.items()}

    @cache
    def line_numbers() -> list[int]:
        reader, starts = _records(body, delimiter), [0]
        with suppress(csv.Error):
            starts.extend(reader.line_num for _ in reader)
        return starts

    def place(row: int) -> str:
        starts = line_numbers() if b'"' in body else ()
        return f"line {first_line + 1 + (starts[row] if row < len(starts) else row)}"

    return Table(name, headers, sample, load, place, has_header)


def _refuse_stray_quote(
    name: str, body: bytes, delimiter: str, first_line: int, width: int
) -> None:
    """A cell may hold a line break, but one that holds whole rows has swallowed them."""
    reader, line = _records(body, delimiter), 0
    with suppress(csv.Error):
        for row in reader:
            if any("\n" in cell and cell.count(delimiter) >= width - 1 for cell in row):
                break
            line = reader.line_num
        else:
            return
    raise FootyError(f"{name}, line {first_line + line + 1}: a quotation mark is never closed.")


def _from_workbook(name: str, data: bytes, is_header: HeaderTest) -> Iterator[Table]:
    from python_calamine import CalamineError

    try:
        sheets = pd.read_excel(
            io.BytesIO(data), None, header=None, dtype=object, na_filter=False, engine="calamine"
        )
    except CalamineError as error:
        raise NotMatchDataError(f"{name} is not a readable workbook: {error}.") from None
    filled = {title: frame.to_numpy() for title, frame in sheets.items() if frame.size}
    if not filled:
        raise NotMatchDataError(f"{name} is empty.")
    for title, cells in filled.items():
        yield _from_cells(f"{name} ({title})" if len(filled) > 1 else name, cells, is_header)


def _from_cells(name: str, cells: Array, is_header: HeaderTest) -> Table:
    _check_size(name, *cells.shape)
    top = [tuple(map(cell_text, row)) for row in cells[: _HEADER_SEARCH + _SAMPLE_ROWS]]
    at, is_named = _find_header(top[:_HEADER_SEARCH], is_header)
    has_header = is_named or not _first_row_is_data(top[at])
    first = at + has_header
    return Table(
        name,
        top[at],
        _sampler(lambda: top[first:]),
        lambda texts, numbers: {position: cells[first:, position] for position in texts | numbers},
        lambda row: f"row {first + row + 1}",
        has_header,
    )
