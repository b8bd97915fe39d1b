"""Take the match files out of one of OpenFootball's archives, which is not trusted.

Nothing is extracted to disk here: the archive is read in memory, up to a limit.
"""

import gzip
import io
import re
import tarfile
from pathlib import PurePosixPath

from footy.errors import FootyError
from footy.reading.formats.damage import damage_reported

MAX_UNPACKED = 200_000_000
_MOST_MEMBERS = 50_000
_PLAIN_PART = re.compile(r"[A-Za-z0-9][A-Za-z0-9._+-]{0,99}")
_SEASON = re.compile(r"(\d{4})(-\d\d)?(_.*)?")
# Line-ups and fuller copies repeat other files. So does that Russian one, under the wrong tier.
_UNWANTED = re.compile(r"-full\.txt$|squads|archive/|^russia/2019-20_ru2")
# The world's repository is taken only for UEFA's members.
_OTHER_CONTINENTS = re.compile(
    r"(africa|asia|middle-east|[a-z-]*america|pacific)/(?!israel|kazakh)"
)


def match_files(archive: bytes, seasons: range) -> list[tuple[PurePosixPath, bytes]]:
    """Each with its path below the top folder. A path that could lead elsewhere stops it all."""
    with damage_reported("it cannot be unpacked"):
        content = gzip.GzipFile(fileobj=io.BytesIO(archive)).read(MAX_UNPACKED + 1)
        if len(content) > MAX_UNPACKED:
            raise FootyError("it is past the limit of 200 MB when unpacked")
        with tarfile.open(fileobj=io.BytesIO(content), mode="r:") as members:
            files = _wanted_files(members, seasons)
    return sorted(files.items())


def _wanted_files(members: tarfile.TarFile, seasons: range) -> dict[PurePosixPath, bytes]:
    files = {}
    for count, member in enumerate(members):
        whole = PurePosixPath(member.name)
        if count == _MOST_MEMBERS:
            raise FootyError(f"it is past the limit of {_MOST_MEMBERS:,} files")
        if whole.is_absolute() or ".." in whole.parts:
            raise FootyError("it has a path that leads out of its folder")
        path = PurePosixPath(*whole.parts[1:])
        # A sparse file can claim any size, and a link can lead anywhere.
        is_plain = member.isreg() and not member.issparse()
        if is_plain and _holds_matches(path, seasons) and (file := members.extractfile(member)):
            files[path] = file.read()
    return files


def _holds_matches(path: PurePosixPath, seasons: range) -> bool:
    if path.suffix != ".txt" or not all(map(_PLAIN_PART.fullmatch, path.parts)):
        return False
    if _UNWANTED.search(str(path)) or _OTHER_CONTINENTS.match(str(path)):
        return False
    return any(int(found[1]) in seasons for found in map(_SEASON.fullmatch, path.parts) if found)
