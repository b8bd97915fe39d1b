import gzip
import json
import zipfile
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import footy
from footy.reading import sources
from tests.reading.helpers import MATCHES, rows, written

TEXT = written("date,home,away,hg,ag", "{date},{h},{a},{hg},{ag}")
RECORDS = [dict(zip(("date", "home", "away", "hg", "ag"), row, strict=True)) for row in MATCHES]


def open_football(date, home, away, *goals):
    return {
        "date": date,
        "team1": home,
        "team2": away,
        "score": {"ht": [0, 0], "ft": [0, 0], "et": goals},
    }


def stats_bomb(date, home, away, scored, conceded):
    def team(side, name):
        return {
            f"{side}_team_id": 1,
            f"{side}_team_name": name,
            "country": {"id": 2, "name": "X"},
            "managers": [{"name": "M"}],
        }

    return {
        "match_id": 9, "match_date": date, "kick_off": "15:00:00.000",
        "competition": {"competition_id": 1, "country_name": "X", "competition_name": "Coast"},
        "season": {"season_id": 4, "season_name": "2024/2025"},
        "home_team": team("home", home), "away_team": team("away", away),
        "home_score": scored, "away_score": conceded, "match_status": "available",
        "last_updated": "2025-01-01T10:00", "stadium": {"name": "Park"},
    }  # fmt: skip


def football_data_org(date, home, away, scored, conceded):
    return {
        "season": {"id": 7, "startDate": "2024-08-01", "endDate": "2025-05-01"}, "id": 5,
        "utcDate": f"{date}T19:00:00Z", "status": "FINISHED", "lastUpdated": "2025-01-01T10:00:00Z",
        "homeTeam": {"id": 1, "name": home, "shortName": "H", "tla": "HHH"},
        "awayTeam": {"id": 2, "name": away, "shortName": "A", "tla": "AAA"},
        "score": {
            "winner": "HOME_TEAM", "duration": "REGULAR",
            "fullTime": {"home": scored, "away": conceded}, "halfTime": {"home": 0, "away": 0},
        },
    }  # fmt: skip


def api_football(date, home, away, scored, conceded):
    goals = {"home": scored, "away": conceded}
    return {
        "fixture": {"id": 3, "date": f"{date}T15:00:00+00:00", "status": {"short": "FT"}},
        "teams": {"home": {"id": 1, "name": home}, "away": {"id": 2, "name": away}},
        "goals": goals, "score": {"halftime": {"home": 0, "away": 0}, "fulltime": goals},
    }  # fmt: skip


@pytest.mark.parametrize("shape", [open_football, stats_bomb, football_data_org, api_football])
def test_json_shapes(write, shape):
    records = [shape(*row) for row in MATCHES]
    for text in (
        json.dumps(records, indent=2),
        json.dumps({"filters": {}, "matches": records}),
        json.dumps({"name": "Coast 2024/25", "rounds": [{"name": "1", "matches": records}]}),
        "\n".join(map(json.dumps, records)),
    ):
        assert rows(write(text, "matches.json")) == MATCHES


def test_tables_in_memory():
    frame = pl.DataFrame(RECORDS).with_columns(pl.col("date").str.to_date())
    for source in (
        RECORDS,
        [RECORDS],
        frame,
        frame.lazy(),
        frame.to_arrow(),
        pa.Table.from_pylist(RECORDS),
    ):
        assert rows(source) == MATCHES


def test_packed_files(tmp_path):
    Path("all").mkdir()
    Path("all/results.csv.gz").write_bytes(gzip.compress(TEXT.encode()))
    pd.DataFrame(RECORDS).to_parquet("results.parquet")
    with zipfile.ZipFile("results.zip", "w") as archive:
        archive.writestr("README.txt", "Results of our league")
        archive.writestr("data/results.csv", TEXT)
    for source in ("all", "results.zip", "results.parquet", "*.parquet"):
        assert rows(source) == MATCHES


def test_packed_files_keep_to_the_limit(monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", 5_000)
    Path("large.gz").write_bytes(gzip.compress(TEXT.encode() * 100))
    with zipfile.ZipFile("large.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in "abc":
            archive.writestr(f"{name}.csv.gz", gzip.compress(TEXT.encode() * 10))
    for name in ("large.gz", "large.zip"):
        with pytest.raises(footy.FootyError, match="when unpacked"):
            footy.check(name)


@pytest.mark.parametrize(
    "content",
    [gzip.compress(TEXT.encode())[:-9], b"PK\x03\x04broken", b'{"a": [1,', b"PAR1x"],
    ids=range(4),
)
def test_damaged_files_get_a_clear_error(content):
    Path("damaged").write_bytes(content)
    with pytest.raises(footy.FootyError, match="damaged"):
        footy.check("damaged")


@pytest.mark.parametrize("command", ["predict", "pick", "markets"])
def test_footy_reads_its_own_forecasts_as_fixtures(cli, write, command):
    cli("fit", write(TEXT.replace("Dax", "=Dax")))
    fixtures = write("Home,Away\nAton,=Dax\nCole,Aton\n", "fixtures.csv")
    output = write(cli(command, "--fixtures", fixtures, "--format", "csv").out, "output.csv")
    assert rows(output) == rows(fixtures) and not footy.check(output).measures


def test_footy_reads_its_own_backtest_as_results(cli, write):
    cli("backtest", write(TEXT), "--from", "2024-08-24", "--forecasts", "out.csv")
    assert rows("out.csv") == MATCHES[2:]


FIGURES = ("played", "unplayed", "teams", "home_goals", "away_goals", "first_date", "last_date")


def expectations(folder):
    return pd.read_csv(folder / "expected.csv", dtype=str, keep_default_na=False).to_dict("records")


def test_every_known_fault(shared, cli):
    for row in expectations(shared / "faults"):
        if row["command"].startswith(("check", "refuse")):
            ran = cli("check", shared / "faults" / row["file"], "--format", "json")
            assert ran.code == (row["command"] == "refuse") and row["mentions"] in ran.out, row
            expected = {name: row[name] for name in FIGURES if row[name]}
            assert {name: str(ran.json[name]) for name in expected} == expected, row


def test_a_season_with_wrong_dates_is_not_the_latest(shared):
    assert footy.season(shared / "faults" / "season-wrong-year.csv", 10).season == "2003-04"


def test_every_open_football_sample(shared):
    folder = shared / "data" / "openfootball"
    for row in expectations(folder):
        report = footy.check(folder / row["path"])
        found = {name: getattr(report, name) for name in FIGURES} | {"teams": report.listed_teams}
        assert {name: "" if found[name] is None else str(found[name]) for name in FIGURES} == {
            name: row[name] for name in FIGURES
        }, row


@pytest.mark.parametrize(
    "source, teams",
    [
        ("internationals/results.csv", ("Brazil", "Guam")),
        ("leagues/la-liga", ("Barcelona", "Getafe")),
        ("openfootball/england/master/2024-25", ("Liverpool FC", "Ipswich Town FC")),
    ],
)
def test_published_files_need_no_options(shared, cli, source, teams):
    assert cli("fit", shared / "data" / source).code == 0
    assert cli("predict", *teams, "--format", "json").json["home_win"] > 0.6
    assert teams[0] in cli("rank", "--top", 10).out


def test_valid_utf_8_is_never_read_as_cp1252(shared):
    folder = shared / "data" / "openfootball" / "austria" / "master"
    for season in ("2016-17", "2018-19"):
        model = footy.fit(folder / season / "1-bundesliga.txt")
        assert "SKN St. Pölten" in model.teams
