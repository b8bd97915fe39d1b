from pathlib import Path

import pytest

import footy
from footy.storage import network

SEASON = b"Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\nE0,12/08/2023,Rovers,City,2,1\n"
ADDRESS, SAVED = "/mmz4281/2324/E0.csv", Path("premier-league-2023-24.csv")


def test_seasons_go_to_the_chosen_folder(server, cli):
    server.pages = {ADDRESS: SEASON, "/mmz4281/2425/E0.csv": SEASON.replace(b"2023", b"2024")}
    report = cli(
        "fetch",
        "premier-league",
        "--seasons",
        "2023-2024",
        "--to",
        "new/folder",
        "--mirror",
        server.url,
        "--format",
        "json",
    ).json
    assert report["files"] == [f"new/folder/{SAVED}", "new/folder/premier-league-2024-25.csv"]
    assert Path(report["files"][0]).read_bytes() == SEASON and report["credit"].startswith(
        "football-data.co.uk. Its files are meant for private"
    )


@pytest.mark.parametrize(
    "source, path",
    [
        ("internationals", "/martj42/international_results/master/results.csv"),
        ("womens-internationals", "/martj42/womens-international-results/master/results.csv"),
        ("brazil", "/new/BRA.csv"),
    ],
)
def test_sources_in_one_file(server, cli, source, path):
    server.pages = {
        path: b"Country,League,Date,Home,Away,HG,AG\nBrazil,Serie A,19/05/2012,A,B,1,1\n"
    }
    assert f"{source}.csv" in cli("fetch", source, "--mirror", server.url).out
    assert Path(f"{source}.csv").read_bytes() == server.pages[path]


@pytest.mark.parametrize(
    "page, cause",
    [
        (b"<!DOCTYPE HTML><title>300 Multiple Choices</title>", "web page"),
        (SEASON.replace(b"E0", b"SP1"), "another league"),
        (SEASON.replace(b"2023", b"2019"), "another season"),
        (404, "404"),
        ((SEASON, 5_000), "complete"),
        ((b"", 5_000), "too long"),
    ],
)
def test_a_bad_download_leaves_the_old_file(server, page, cause):
    server.pages = {ADDRESS: page}
    SAVED.write_text("old")
    with pytest.raises(footy.FootyError, match=cause):
        footy.fetch("premier-league", "2023-24", mirror=server.url, timeout=0.3)
    assert SAVED.read_text() == "old" and list(Path().iterdir()) == [SAVED]


@pytest.mark.parametrize(
    "source, seasons",
    [("../x", None), ("serie-a", None), ("serie-a", "2025-2020"), ("brazil", "2020")],
)
def test_bad_requests_are_refused_before_any_download(server, source, seasons):
    with pytest.raises(footy.UsageError):
        footy.fetch(source, seasons, mirror=server.url)


LONGER = SEASON + b"E0,19/08/2023,City,Rovers,0,0\n"


def fetch(server, seasons="2023", **options):
    return footy.fetch("premier-league", seasons, mirror=server.url, **options)


@pytest.mark.parametrize(
    "own, cause",
    [
        (b"my notes", "something other"),
        (LONGER, "1 match that the download lacks"),
        (SEASON.replace(b"2,1", b"3,1"), "Rovers 3-1 City"),
        (SEASON.replace(b"FTAG", b"FTAG,Mine"), "Mine"),
    ],
)
def test_a_file_that_holds_more_is_kept_unless_forced(server, own, cause):
    server.pages = {ADDRESS: SEASON}
    SAVED.write_bytes(own)
    with pytest.raises(footy.FootyError, match=f"{cause}.*force=True"):
        fetch(server)
    assert SAVED.read_bytes() == own
    fetch(server, force=True)
    assert SAVED.read_bytes() == SEASON


def test_a_later_copy_replaces_an_earlier_one(server):
    server.pages = {ADDRESS: LONGER}
    SAVED.write_bytes(SEASON.replace(b"\n", b"\r\n") + b"E0,18/08/2023,City,Rovers,,\r\n")
    assert fetch(server).results == [2] and SAVED.read_bytes() == LONGER


@pytest.mark.parametrize("page", [404, b"<html>300 Multiple Choices</html>"])
def test_a_missing_season_does_not_stop_the_rest(server, page):
    server.pages = {"/mmz4281/2223/E0.csv": page, ADDRESS: SEASON}
    report = fetch(server, "2022-2023")
    assert report.files == [str(SAVED)] and "2223" in report.notes[0]


def test_a_passing_failure_is_retried_after_a_pause(server, monkeypatch):
    pauses = []
    monkeypatch.setattr(network.time, "sleep", pauses.append)
    server.pages = {
        ADDRESS: [503, 429, SEASON],
        "/mmz4281/2425/E0.csv": SEASON.replace(b"2023", b"2024"),
    }
    assert len(fetch(server, "2023-2024").files) == 2
    assert [pause for pause in pauses if pause] == [0.02, 0.04, 0.01]
    assert all(agent.startswith("footy/0.") for _, agent in server.requests)


def test_the_bare_domain_is_tried_when_www_fails(server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url)  # so that the test's own server sees both hosts
    server.pages = {f"http://www.site.test{ADDRESS}": 503, f"http://site.test{ADDRESS}": SEASON}
    assert footy.fetch("premier-league", "2023", mirror="http://www.site.test").results == [1]


def test_an_unusable_proxy_is_named_and_not_quoted(server, monkeypatch):
    monkeypatch.setenv("all_proxy", "ftp://me:secret@127.0.0.1:1")
    with pytest.raises(footy.FootyError, match="proxy setting") as error:
        fetch(server)
    assert "secret" not in str(error.value) and not server.requests


def test_the_sites_terms_are_in_the_help(cli):
    assert "private individuals" in " ".join(cli("fetch", "--help").out.split())


HEADER = b"Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,B365H,B365D,B365A\n"
THIS_WEEK = HEADER + b"E0,05/02/2024,Rovers,City,,,2,3.4,3.8\nD1,06/02/2024,Ulm,Kiel,,,2,3.4,3.8\n"
LAST_WEEK = HEADER + b"E0,28/01/2024,Town,Rovers,,,2,3.4,3.8\n"
FIXTURES = Path("fixtures.csv")


def test_several_sources_at_once(server, cli):
    german = SEASON.replace(b"E0", b"D1")
    server.pages = {ADDRESS: SEASON, "/mmz4281/2324/D1.csv": german, "/fixtures.csv": THIS_WEEK}
    sources = ("premier-league", "bundesliga", "fixtures", "bundesliga")
    report = cli(
        "fetch", *sources, "--seasons", 2023, "--mirror", server.url, "--format", "json"
    ).json
    assert report["files"] == [str(SAVED), "bundesliga-2023-24.csv", str(FIXTURES)]
    assert (report["results"], report["fixtures"]) == ([1, 1, 0], [0, 0, 2])
    assert len(server.requests) == 3 and report["credit"].count("football-data") == 1


@pytest.mark.parametrize(
    "sources, seasons",
    [([], None), (["fixtures", "x"], None), (["fixtures", "serie-a"], None), (["fixtures"], 2023)],
)
def test_one_bad_source_stops_all_before_any_download(server, sources, seasons):
    with pytest.raises(footy.UsageError):
        footy.fetch(sources, seasons, mirror=server.url)
    assert not server.requests


@pytest.mark.parametrize("page", [404, b"<html>Sorry</html>", HEADER, SEASON])
def test_no_new_fixtures_is_a_failure_that_keeps_the_rest(server, page):
    server.pages = {ADDRESS: SEASON, "/fixtures.csv": page}
    FIXTURES.write_bytes(LAST_WEEK)
    with pytest.raises(footy.FootyError, match=f"fixtures.csv.*Saved: {SAVED}"):
        footy.fetch(["fixtures", "premier-league"], 2023, mirror=server.url)
    assert FIXTURES.read_bytes() == LAST_WEEK


def test_new_fixtures_replace_last_weeks(server):
    server.pages = {"/fixtures.csv": THIS_WEEK}
    FIXTURES.write_bytes(LAST_WEEK)
    assert footy.fetch("fixtures", mirror=server.url).fixtures == [2]
    assert FIXTURES.read_bytes() == THIS_WEEK


@pytest.mark.parametrize(
    "own",
    [
        b"my notes",
        LAST_WEEK.replace(b",,,", b",1,0,"),
        LAST_WEEK.replace(b"B365A", b"B365A,My tip"),
        b"Date,HomeTeam,AwayTeam\n28/01/2024,Red Lion,Swan\n",
    ],
)
def test_new_fixtures_replace_nothing_else_unless_forced(server, own):
    server.pages = {"/fixtures.csv": THIS_WEEK}
    FIXTURES.write_bytes(own)
    with pytest.raises(footy.FootyError, match="force=True"):
        footy.fetch("fixtures", mirror=server.url)
    assert FIXTURES.read_bytes() == own
    footy.fetch("fixtures", mirror=server.url, force=True)
    assert FIXTURES.read_bytes() == THIS_WEEK


def test_the_sites_own_layout_of_fixtures(server, shared):
    page = (shared / "data/layouts/football-data-fixtures/fixtures.csv").read_bytes()
    server.pages = {"/fixtures.csv": [page.replace(b"Everton", b"Fulham"), page]}
    assert [footy.fetch("fixtures", mirror=server.url).fixtures for _ in range(2)] == [[12]] * 2
