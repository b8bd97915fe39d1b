"""Open whatever the user gave (files, folders, archives, frames) as tables."""

import glob
import gzip
import io
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import cast
from zipfile import ZipFile

from footy.errors import FootyError, NotMatchDataError, UsageError
from footy.reading.formats.damage import damage_reported
from footy.reading.formats.frames import is_frame, read_frame, read_parquet
from footy.reading.formats.records import Record, read_records
from footy.reading.formats.text import read_text
from footy.reading.formats.workbooks import check_repeats, read_workbook
from footy.reading.table import HeaderTest, Table

MAX_BYTES = 1_000_000_000
MAX_MEMBERS = 20_000
_SUFFIXES = {
    ".csv", ".tsv", ".txt", ".json", ".jsonl", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet",
    ".gz", ".zip",
}  # fmt: skip
_ZIP, _OLD_WORKBOOK, _GZIP, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"PAR1"
_WORKBOOK_MEMBERS = {"[Content_Types].xml", "mimetype"}
_DEEPEST_PACKING = 2  # a compressed file or a workbook, inside an archive

# A folder, archive or workbook may hold other things beside matches, so those do not raise.
Found = Table | NotMatchDataError


def separate_sources(source: object) -> list[object]:
    """A list may hold several sources, or be one source: a dictionary for each match."""
    if isinstance(source, str | os.PathLike) or is_frame(source):
        return [source]
    if isinstance(source, Mapping | bytes) or not hasattr(source, "__iter__"):
        raise UsageError(
            "A source is a path, a DataFrame, a list of dictionaries, or a list of those; "
            f"not {type(source).__name__}."
        )
    items = list(cast(Sequence[object], source))
    if not items:
        raise UsageError("Give at least one file of results.")
    if all(isinstance(item, Mapping) for item in items):
        return [items]
    return [single for item in items for single in separate_sources(item)]


class Opener:
    """Opens one source after another, and each file only once."""

    def __init__(self, encoding: str | None, is_header: HeaderTest) -> None:
        self.encoding, self.is_header = encoding, is_header
        self.repeated: list[Path] = []
        self._seen: set[Path] = set()

    def tables(self, source: object) -> Iterator[Found]:
        if isinstance(source, list):
            yield read_records("the list", cast(list[Record], source))
        elif not isinstance(source, str | os.PathLike):
            yield read_frame(source)
        else:
            for path in _files_at(Path(source)):
                if path.resolve() in self._seen:
                    self.repeated.append(path)
                    continue
                self._seen.add(path.resolve())
                name = "standard input" if str(path) == "-" else str(path)
                yield from self._unpack(name, _read_bytes(name, path), _Allowance(), 0)

    def _unpack(
        self, name: str, data: bytes, allowance: "_Allowance", depth: int
    ) -> Iterator[Found]:
        if depth > _DEEPEST_PACKING:
            raise FootyError(f"{name} is packed inside too many archives. Unpack it first.")
        if data.startswith(_GZIP):
            with damage_reported(f"{name} cannot be unpacked"):
                content = gzip.GzipFile(fileobj=io.BytesIO(data)).read(allowance.left + 1)
            allowance.take(name, len(content))
            yield from self._unpack(name, content, allowance, depth + 1)
        elif data.startswith(_ZIP):
            yield from self._unzip(name, data, allowance, depth)
        else:
            yield from self._read(name, data)

    def _unzip(
        self, name: str, data: bytes, allowance: "_Allowance", depth: int
    ) -> Iterator[Found]:
        complaint = f"{name} cannot be unpacked"
        with damage_reported(complaint):
            archive = ZipFile(io.BytesIO(data))
        # zipfile never gives more of a member than the size that it declares.
        sizes = [member.file_size for member in archive.infolist()]
        allowance.take(name, sum(sizes), len(sizes))
        if _WORKBOOK_MEMBERS & set(archive.namelist()):
            check_repeats(name, archive, MAX_BYTES)
            yield from self._read(name, data)
            return
        for member in sorted(archive.namelist()):
            if _may_hold_matches(PurePath(member)):
                with damage_reported(complaint):
                    content = archive.read(member)
                yield from self._unpack(f"{name}/{member}", content, allowance, depth + 1)

    def _read(self, name: str, data: bytes) -> Iterator[Found]:
        try:
            if data.startswith((_ZIP, _OLD_WORKBOOK)):
                yield from read_workbook(name, data, self.is_header)
            elif data.startswith(_PARQUET):
                yield read_parquet(name, data, MAX_BYTES)
            else:
                yield read_text(name, data, self.encoding, self.is_header)
        except NotMatchDataError as failure:
            yield failure


@dataclass
class _Allowance:
    """What one file may still unpack to."""

    used: int = 0
    members: int = 0

    @property
    def left(self) -> int:
        return MAX_BYTES - self.used

    def take(self, name: str, size: int, members: int = 0) -> None:
        self.used += size
        self.members += members
        if self.members > MAX_MEMBERS:
            raise FootyError(f"{name} is past the limit of {MAX_MEMBERS:,} files in an archive.")
        if self.left < 0:
            raise FootyError(f"{name} is past the limit of 1 GB when unpacked.")


def _read_bytes(name: str, path: Path) -> bytes:
    too_large = FootyError(f"{name} is past the limit of 1 GB.")
    if str(path) == "-":
        data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    elif path.stat().st_size > MAX_BYTES:
        raise too_large
    else:
        with path.open("rb") as file:  # a pipe or device has no size to check beforehand
            data = file.read(-1 if path.is_file() else MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise too_large
    return data


def _files_at(path: Path) -> list[Path]:
    if path.is_dir():
        inside = (found for found in path.rglob("*") if _may_hold_matches(found.relative_to(path)))
        return sorted(found for found in inside if found.is_file())
    if str(path) == "-" or path.exists():
        return [path]
    matching = sorted(glob.glob(str(path)))  # noqa: PTH207 (pathlib takes no absolute pattern)
    if not matching:
        raise FootyError(f"There is no file {path}.")
    return [file for match in matching for file in _files_at(Path(match))]


def _may_hold_matches(path: PurePath) -> bool:
    is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
    return path.suffix.lower() in _SUFFIXES and not is_hidden
