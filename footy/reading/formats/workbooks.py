"""Spreadsheet workbooks, with one table for each sheet."""

import io
from collections.abc import Iterator
from contextlib import suppress
from xml.parsers.expat import ExpatError, ParserCreate
from zipfile import ZipFile

import numpy as np

from footy.arrays import Array
from footy.errors import FootyError, NotMatchDataError
from footy.reading.formats.damage import damage_reported
from footy.reading.headers import two_row_header
from footy.reading.table import (
    HEADER_SEARCH,
    HeaderTest,
    Table,
    cell_text,
    check_cells,
    check_size,
    find_header,
    from_columns,
)

_ADVICE = "Delete its far-off cells, or save it as CSV."
_REPEATS = ("table:number-rows-repeated", "table:number-columns-repeated")


def check_repeats(name: str, archive: ZipFile, most_bytes: int) -> None:
    """An ods file may say that a cell repeats, and the library then makes every copy at once."""
    if "content.xml" not in archive.namelist():
        return
    rows, copies, cells, size = 1, 0, 0, 0

    def count_text(text: str) -> None:
        nonlocal size
        size += copies * len(text)

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal rows, copies, cells
        if tag == "table:table-row":
            rows = max(1, int(attributes.get(_REPEATS[0], 1)))
        elif tag.endswith("table-cell"):
            is_filled = any(key.startswith("office:") for key in attributes)
            copies = is_filled * rows * max(1, int(attributes.get(_REPEATS[1], 1)))
            cells += copies
            count_text(attributes.get("office:string-value", ""))

    parser = ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = start, count_text
    # What is no XML, as with a password, is for the library to explain.
    with damage_reported(f"{name} is not a readable workbook"), suppress(ExpatError):
        parser.ParseFile(archive.open("content.xml"))
    check_cells(name, cells, advice=_ADVICE)
    if size > most_bytes:
        raise FootyError(f"{name} is past the limit of 1 GB when unpacked.")


def read_workbook(name: str, data: bytes, is_header: HeaderTest) -> Iterator[Table]:
    sheets = _filled_sheets(name, data)
    if not sheets:
        raise NotMatchDataError(f"{name} is empty.")
    for title, cells in sheets.items():
        table = _from_cells(f"{name} ({title})" if len(sheets) > 1 else name, cells, is_header)
        table.title = f"{title} {table.title}"
        yield table


def _filled_sheets(name: str, data: bytes) -> dict[str, Array]:
    from python_calamine import CalamineError, CalamineWorkbook

    sheets, cells = {}, 0
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for title in book.sheet_names:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            # A sheet is read as a full rectangle, so one far-off cell can fill memory.
            cells += (sheet.total_height + 1) * (sheet.total_width + 1)
            check_cells(name, cells, advice=_ADVICE)
            if sheet.height:
                sheets[title] = np.array(sheet.to_python(skip_empty_area=False), object)
            del sheet  # or two rectangles are held at once
    except BaseException as error:
        # Rust's panic at some damaged files is no Exception, and its class cannot be imported.
        if not isinstance(error, CalamineError) and type(error).__name__ != "PanicException":
            raise
        raise NotMatchDataError(
            f"{name} is not a readable workbook: {error}. Save it as CSV."
        ) from None
    return sheets


def _from_cells(name: str, cells: Array, is_header: HeaderTest) -> Table:
    check_size(name, *cells.shape)
    top = [tuple(map(cell_text, row)) for row in cells[:HEADER_SEARCH]]
    start, has_header = find_header(top, is_header)
    start, joined = two_row_header(top, start) or (start, ())
    has_header |= bool(joined)
    first = start + has_header

    def place(row: int) -> str:
        return f"row {first + row + 1}"

    table = from_columns(name, joined or top[start], cells[first:].T, place, has_header)
    table.title = " ".join(cell for row in top[:start] for cell in row)
    return table
