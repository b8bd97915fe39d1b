"""Damaged files, and small ones that would grow huge, are refused before they are read."""

import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import footy
from footy.reading import reader, sources
from footy.reading.formats import records
from footy.reading.formats.delimited import long_lines
from tests.reading.helpers import MATCHES, read, rows, written

TEXT = written("date,home,away,hg,ag", "{date},{h},{a},{hg},{ag}")
XLS = Path(__file__).with_name("results.xls").read_bytes()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def ods(last_row):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    cells = ["".join(map(cell.format, line.split(","))) for line in TEXT.splitlines()]
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells) + last_row
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<a><table:table table:name="Results">{body}</table:table></a>',
        }
    )


def repeated(columns, text=""):
    content = f' office:value-type="string"><text:p>{text}</text:p>' if text else ">"
    return (
        '<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
        f'table:number-columns-repeated="{columns}"{content}</table:table-cell></table:table-row>'
    )


def parquet():
    return pd.read_csv(io.StringIO(TEXT)).to_parquet(compression=None)


def spoilt(method):
    data = zipped({"a.csv": TEXT}, method)
    return data[:45] + bytes(9) + data[54:]


REFUSED = {
    "long line": (lambda: TEXT + "x" * 1_000_001, "line 8: .* 1 MB a line"),
    "wide row": (lambda: TEXT + "," * 2_000 + "\n", "2,000 columns"),
    "short rows": (lambda: "home,away" + ",x" * 1_998 + "\nA,B" * 260_000, "500,000,000 cells"),
    "long key": (lambda: json.dumps([{"k" * 1_000: {"a": 1}}]), "key of over 1,000"),
    "long number": (lambda: f'[{{"hg": {"9" * 5_000}}}]', "not valid JSON"),
    "ods cells": (lambda: ods(repeated(90, "x")), "50,000,000 cells"),
    "ods text": (lambda: ods(repeated(1, "x" * 2_000)), "when unpacked"),
    "xls": (lambda: XLS[:2142] + bytes([229]) + XLS[2143:], "not a readable workbook"),
    "bzip2": (lambda: spoilt(zipfile.ZIP_BZIP2), "cannot be unpacked"),
    "lzma": (lambda: spoilt(zipfile.ZIP_LZMA), "cannot be unpacked"),
    "parquet text": (lambda: parquet().replace(b"Cole", b"Col\xff"), "not a readable Parquet"),
    "parquet header": (lambda: parquet().replace(b"home", b"hom\xff"), "not a readable Parquet"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_refusals(kind):
    make, message = REFUSED[kind]
    content = make()
    Path("input").write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(footy.FootyError, match=message):
        read("input")


def test_long_lines_are_found_exactly():
    text = b"abc\nabcd\n\nab\nabc\nabcde"
    assert [text[line] for line in long_lines(text, 3)] == [b"abcd", b"abcde"]


def test_the_older_workbooks_are_read():
    Path("book.ods").write_bytes(ods(repeated(1_024)))  # as LibreOffice ends a sheet
    Path("book.xls").write_bytes(XLS)
    assert rows("book.ods") == rows("book.xls") == MATCHES


@pytest.mark.parametrize(
    ("module", "limit", "value", "message"),
    [(sources, "MAX_MEMBERS", 3, "3 files"), (reader, "MAX_ROWS", 10, "Together .* 10 rows")],
)
def test_limits_count_across_an_archive(monkeypatch, module, limit, value, message):
    monkeypatch.setattr(module, limit, value)
    inner = zipped({"a.csv": TEXT})
    Path("all.zip").write_bytes(zipped({"a.zip": inner, "b.zip": inner}))
    with pytest.raises(footy.FootyError, match=message):
        read("all.zip")


def test_cells_count_across_a_workbook(monkeypatch):
    monkeypatch.setattr("footy.reading.table.check_cells.__defaults__", (150, ""))
    book = openpyxl.Workbook()
    book.active["J10"] = book.create_sheet()["J10"] = 1
    book.save("book.xlsx")
    with pytest.raises(footy.FootyError, match="150 cells"):
        read("book.xlsx")


def test_parquet_is_measured_as_it_unpacks(monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", 50_000)
    pd.DataFrame({"home": ["A" * 100] * 1_000, "away": "B"}).to_parquet("a.parquet")
    with pytest.raises(footy.FootyError, match="when unpacked"):
        read("a.parquet")


def test_json_objects_are_counted_before_they_are_made(monkeypatch, write):
    monkeypatch.setattr(records, "_MAX_OBJECTS", 3)
    with pytest.raises(footy.FootyError, match="3 objects"):
        read(write("[{}, {}, {}]"))
