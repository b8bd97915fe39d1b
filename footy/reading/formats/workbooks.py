"""Spreadsheet workbooks, with one table for each sheet."""

import io
from collections.abc import Iterator

import numpy as np

from footy.arrays import Array
from footy.errors import FootyError, NotMatchDataError
from footy.reading.headers import two_row_header
from footy.reading.table import (
    HEADER_SEARCH,
    HeaderTest,
    Table,
    cell_text,
    check_size,
    find_header,
    from_columns,
)

_MAX_CELLS = 50_000_000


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

    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for title in book.sheet_names:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            # A sheet is read as a full rectangle, so one far-off cell can fill memory.
            if (sheet.total_height + 1) * (sheet.total_width + 1) > _MAX_CELLS:
                raise FootyError(
                    f"{name} has a sheet past the limit of {_MAX_CELLS:,} cells. Delete its "
                    "far-off cells, or save it as CSV."
                )
            if sheet.height:
                sheets[title] = np.array(sheet.to_python(skip_empty_area=False), object)
    except CalamineError as error:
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
