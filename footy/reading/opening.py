"""Open a file as its tables: one for text, or one for each sheet of a workbook."""

import fnmatch
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import pandas as pd

from footy.arrays import Array
from footy.errors import FootyError, NotMatchDataError
from footy.reading.tables import (
    HEADER_SEARCH,
    SAMPLE_ROWS,
    HeaderTest,
    Table,
    cell_text,
    check_size,
    find_header,
    first_row_is_data,
    sampler,
)
from footy.reading.text_tables import from_text

MAX_BYTES = 1_000_000_000
_MAX_CELLS = 50_000_000
TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")


def open_tables(path: Path, encoding: str | None, is_header: HeaderTest) -> Iterator[Table]:
    """The table in a text file or on standard input, or one for each sheet of a workbook."""
    name = "standard input" if str(path) == "-" else str(path)
    _check_bytes(name, 0 if str(path) == "-" else path.stat().st_size)
    if str(path) == "-":
        data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    else:
        with path.open("rb") as file:  # a pipe or device has no size to check beforehand
            data = file.read(-1 if path.is_file() else MAX_BYTES + 1)
    _check_bytes(name, len(data))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield from _from_workbook(name, data, is_header)
    else:
        yield from_text(name, data, encoding, is_header)


def _check_bytes(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise FootyError(f"{name} is past the limit of 1 GB.")


def _check_extent(name: str, data: bytes) -> None:
    """A sheet is read as a full rectangle, so one far-off cell in a tiny file can fill memory."""
    with suppress(BadZipFile, zlib.error), ZipFile(io.BytesIO(data)) as archive:
        _check_bytes(name, sum(member.file_size for member in archive.infolist()))
        for sheet in fnmatch.filter(archive.namelist(), "xl/worksheets/*.xml"):
            with archive.open(sheet) as file:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', file.read(4096))
            columns = (
                reduce(lambda total, letter: 26 * total + letter - 64, corner[1], 0)
                if corner
                else 0
            )
            if corner and columns * int(corner[2]) > _MAX_CELLS:
                raise FootyError(
                    f"{name} has a sheet that reaches {(corner[1] + corner[2]).decode()}, past the "
                    f"limit of {_MAX_CELLS:,} cells. Delete its far-off cells, or save it as CSV."
                )


def _from_workbook(name: str, data: bytes, is_header: HeaderTest) -> Iterator[Table]:
    from python_calamine import CalamineError

    _check_extent(name, data)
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
    check_size(name, *cells.shape)
    top = [tuple(map(cell_text, row)) for row in cells[: HEADER_SEARCH + SAMPLE_ROWS]]
    at, is_named = find_header(top[:HEADER_SEARCH], is_header)
    has_header = is_named or not first_row_is_data(top[at])
    first = at + has_header
    return Table(
        name,
        top[at],
        sampler(lambda: top[first:]),
        lambda texts, numbers: {position: cells[first:, position] for position in texts | numbers},
        lambda row: f"row {first + row + 1}",
        has_header,
    )
