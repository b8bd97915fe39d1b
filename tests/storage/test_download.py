import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import footy

SEASON = b"Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\nE0,12/08/2023,Rovers,City,2,1\n"
ADDRESS, SAVED = "/mmz4281/2324/E0.csv", Path("premier-league-2023-24.csv")


@pytest.fixture
def server(monkeypatch):
    """Serves `pages` on loopback: for each path, a body, or a body and the length to claim."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            page = site.pages.get(self.path)
            if page is None:
                return self.send_error(404)
            body, length = page if isinstance(page, tuple) else (page, len(page))
            self.send_response(200)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)
            return time.sleep(0 if body else 1)

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        site.pages, site.url = {}, f"http://127.0.0.1:{site.server_port}"
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield site
        site.shutdown()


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
    assert (
        Path(report["files"][0]).read_bytes() == SEASON
        and report["credit"] == "football-data.co.uk"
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
        (None, "404"),
        ((SEASON, 5_000), "complete"),
        ((b"", 5_000), "too long"),
    ],
)
def test_a_bad_download_leaves_the_old_file(server, page, cause):
    server.pages = {ADDRESS: page}
    SAVED.write_text("old")
    with pytest.raises(footy.FootyError, match=cause):
        footy.fetch("premier-league", "2023-24", mirror=server.url, timeout=0.5)
    assert SAVED.read_text() == "old" and list(Path().iterdir()) == [SAVED]


@pytest.mark.parametrize(
    "source, seasons",
    [("../x", None), ("serie-a", None), ("serie-a", "2025-2020"), ("brazil", "2020")],
)
def test_bad_requests_are_refused_before_any_download(server, source, seasons):
    with pytest.raises(footy.UsageError):
        footy.fetch(source, seasons, mirror=server.url)
