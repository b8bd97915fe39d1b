"""CSV and TSV text as a table."""

import csv
import io
import re
import warnings
from codecs import BOM_UTF8
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice
from typing import TYPE_CHECKING

import charset_normalizer
import pandas as pd

from footy.arrays import Array
from footy.errors import FootyError, NotMatchDataError, UsageError
from footy.reading.tables import (
    HEADER_SEARCH,
    SAMPLE_ROWS,
    HeaderTest,
    Row,
    Table,
    cells_of,
    check_size,
    find_header,
    first_row_is_data,
    sampler,
)

if TYPE_CHECKING:
    from _csv import Reader

_LONG_FILE = 10_000  # from here it pays to have the parser number the texts
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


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


@lru_cache(maxsize=256)
def _delimiter(line: str) -> str:
    with suppress(csv.Error):
        return csv.Sniffer().sniff(line[:200].replace('"', "").replace("'", ""), ",;\t|").delimiter
    return ","


def _records(text: bytes, delimiter: str) -> "Reader":
    return csv.reader(
        io.StringIO(text.decode(errors="replace")), delimiter=delimiter, skipinitialspace=True
    )


def from_text(name: str, data: bytes, encoding: str | None, is_header: HeaderTest) -> Table:
    text = _decode(name, data, encoding)
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\0" in text:
        text = text.replace(b"\0", b"")
    if not text or text.isspace():
        raise NotMatchDataError(f"{name} is empty.")
    if re.match(rb"\s*<(!doctype|html|head|body|\?xml)", text[:200], re.IGNORECASE):
        raise NotMatchDataError(f"{name} is a web page, not match data. Download it again.")
    line_count = text.count(b"\n") + (not text.endswith(b"\n"))
    top = list(islice(io.BytesIO(text), HEADER_SEARCH))
    lines = [line[:100_000].decode(errors="replace").rstrip("\n") for line in top]

    def split(line: str) -> Row:
        return tuple(next(_records(line.encode(), _delimiter(line)), ()))

    at, is_named = (
        (0, True)
        if is_header(split(lines[0]))
        else find_header([split(line) for line in lines], is_header)
    )
    delimiter, headers = _delimiter(lines[at]), split(lines[at])
    check_size(name, line_count - at - 1, len(headers))
    has_header = is_named or not first_row_is_data(headers)
    first_line = at + has_header
    body = text[sum(map(len, top[:first_line])) :]

    sample = sampler(cache(lambda: list(islice(_records(body[:30_000], delimiter), SAMPLE_ROWS))))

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
        return {int(str(label)): cells_of(column) for label, column in frame.items()}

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
