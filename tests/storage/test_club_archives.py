import gzip
import io
import tarfile
from pathlib import Path

import pytest

import footy
from footy.storage import archives
from footy.storage.sources import plan

SEASON = b"= Coast League 2024/25\n  Sat Aug/17\n    Rovers v City 2-1\n    Town v Albion 0-0\n"


def archive(members):
    """Each is a file's content, or a link's target."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            if isinstance(content, str):
                info.type, info.linkname = tarfile.SYMTYPE, content
                tar.addfile(info)
            else:
                info.size = len(content)
                tar.addfile(info, io.BytesIO(content))
    return packed.getvalue()


@pytest.fixture
def fetch(server):
    """Fetch from a site where England's archive is this one, and the others hold no match."""

    def call(england, **options):
        for item in plan("clubs", None, server.url):
            page = england if item.file_name == "england" else archive({"top/README.md": b"x"})
            server.pages[item.url.removeprefix(server.url)] = page
        return footy.fetch("clubs", mirror=server.url, **options)

    return call


def files_here():
    return sorted(path.as_posix() for path in Path().rglob("*") if not path.is_dir())


def test_only_recent_match_files_are_saved_and_they_can_be_fitted(fetch):
    names = [
        "2024-25/1.txt",
        "2024-25/1-full.txt",
        "1999-00/1.txt",
        "2024-25/squads/a.txt",
        "a.txt",
    ]
    members = {f"top/{name}": SEASON for name in names}
    members |= {"top/2024-25/notes.txt": b"Some words", "top/2024-25/link.txt": "../../secret"}
    report = fetch(archive(members))
    assert files_here() == ["clubs/england/2024-25/1.txt"] and report.results == [2]
    assert "notes.txt" in report.notes[0] and "CC0" in report.credit
    assert footy.fit("clubs").matches == 2


@pytest.mark.parametrize("name", ["top/../../2024-25/out.txt", "/2024-25/out.txt"])
def test_a_path_that_leads_out_stops_the_archive(fetch, name):
    with pytest.raises(footy.FootyError, match="leads out"):
        fetch(archive({"top/2024-25/1.txt": SEASON, name: SEASON}), to="deep/folder")
    assert files_here() == []


def test_a_link_in_the_folder_is_not_followed_out_of_it(fetch):
    Path("elsewhere").mkdir()
    Path("clubs").mkdir()
    Path("clubs/england").symlink_to("../elsewhere")
    with pytest.raises(footy.FootyError, match="leads out"):
        fetch(archive({"top/2024-25/1.txt": SEASON}))
    assert files_here() == []


@pytest.mark.parametrize(
    "content, message",
    [
        (archive({"top/2024-25/1.txt": b" " * 200_000}), "limit"),
        (b"<html>", "cannot be unpacked"),
        (gzip.compress(b"no tar"), "cannot be unpacked"),
        (archive({"top/2024-25/1.txt": SEASON})[:-30], "cannot be unpacked"),
    ],
    ids=["too large", "a web page", "not a tar", "cut off"],
)
def test_a_bad_archive_is_refused(fetch, monkeypatch, content, message):
    monkeypatch.setattr(archives, "MAX_UNPACKED", 100_000)
    with pytest.raises(footy.FootyError, match=message):
        fetch(content)
    assert files_here() == []


def test_a_file_that_holds_more_is_kept_unless_forced(fetch):
    fetch(archive({"top/2024-25/1.txt": SEASON}))
    shorter = archive({"top/2024-25/1.txt": SEASON.rpartition(b"    Town")[0]})
    with pytest.raises(footy.FootyError, match="is kept"):
        fetch(shorter)
    assert Path("clubs/england/2024-25/1.txt").read_bytes() == SEASON
    assert fetch(shorter, force=True).results == [1]


def test_a_damaged_extended_header_is_reported():
    packed, info = io.BytesIO(), tarfile.TarInfo("top/2024-25/1.txt")
    info.pax_headers = {"GNU.sparse.map": "many"}
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        tar.addfile(info)
    with pytest.raises(footy.FootyError, match="cannot be unpacked"):
        archives.match_files(packed.getvalue(), range(2024, 2025))
