"""Decode a text file, and hand it to the reader for its kind."""

import io
import re
from codecs import BOM_UTF8
from itertools import islice

import charset_normalizer

from footy.errors import FootyError, NotMatchDataError, UsageError
from footy.reading.formats.delimited import long_lines, read_delimited, rough_cells
from footy.reading.formats.lines import holds_match_lines, read_lines
from footy.reading.formats.records import read_json
from footy.reading.headers import two_row_header
from footy.reading.table import HEADER_SEARCH, HeaderTest, Table, find_header
from footy.wording import option

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_LONGEST_LINE = 1_000_000  # bytes
_WEB_PAGE = re.compile(rb"\s*<(!doctype|html|head|body|\?xml)", re.IGNORECASE)
_JSON = re.compile(rb'\s*(\{\s*["}]|\[\s*[\[{\]])')


def _as_utf_8(name: str, data: bytes, encoding: str | None) -> bytes:
    if encoding:
        try:
            return data.decode(encoding).encode(errors="replace")
        except LookupError:
            raise UsageError(f"'{encoding}' is not a known {option('encoding')}.") from None
        except UnicodeError as error:
            raise FootyError(f"{name} is not {encoding} text: {error}.") from None
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0)
    # Valid UTF-8 is no accident, though the library sometimes likes cp1252's reading of it better.
    if b"\0" not in data and any("utf_8" in each.could_be_from_charset for each in readings):
        return data
    found = readings.best()
    if found is None:
        raise NotMatchDataError(
            f"{name} is not text in a common encoding. Give its {option('encoding')}."
        )
    return data if found.encoding == "utf_8" else found.output()


def read_text(name: str, data: bytes, encoding: str | None, is_header: HeaderTest) -> Table:
    text = _as_utf_8(name, data, encoding).removeprefix(BOM_UTF8)
    if b"\r" in text or b"\0" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n").replace(b"\0", b"")
    if not text or text.isspace():
        raise NotMatchDataError(f"{name} is empty.")
    if _WEB_PAGE.match(text):
        raise NotMatchDataError(f"{name} is a web page, not match data. Download it again.")
    if _JSON.match(text):
        return read_json(name, text.decode())

    for long in long_lines(text, _LONGEST_LINE):
        number = text.count(b"\n", 0, long.start) + 1
        raise NotMatchDataError(f"{name}, line {number}: it is past the limit of 1 MB a line.")
    top = list(islice(io.BytesIO(text), HEADER_SEARCH))
    lines = [line[:100_000].decode(errors="replace").rstrip("\n") for line in top]
    if lines[0].startswith("= ") and holds_match_lines(lines):  # football.txt's title
        return read_lines(name, text.decode())
    start, has_header, rows = 0, True, [rough_cells(line) for line in lines[:2]]
    if not is_header(rows[0]):
        rows = [rough_cells(line) for line in lines]
        start, has_header = find_header(rows, is_header)
        if not is_header(rows[start]) and holds_match_lines(lines):
            return read_lines(name, text.decode())
    start, joined = two_row_header(rows, start) or (start, ())
    body = text[sum(map(len, top[:start])) :]
    table = read_delimited(name, body, start + 1, has_header or bool(joined), joined)
    table.title = " ".join(lines[:start])
    return table
