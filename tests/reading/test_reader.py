import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

import footy
from footy.reading import sources
from footy.reading.reader import read_matches

CLEAN = "Date,Home,Away,HG,AG\n2024-01-13,Málaga,Betis,2,1\n2024-02-03,Betis,Eibar,0,3\n"
FIGURES = ("played", "unplayed", "teams", "home_goals", "away_goals", "first_date", "last_date")
OF_CLEAN = [2, 0, 3, 2, 4, "2024-01-13", "2024-02-03"]


def figures(source, **options):
    report = footy.check(source, **options)
    return [getattr(report, name) for name in FIGURES]


@pytest.mark.parametrize("folder", ["layouts", "leagues"])
def test_every_real_file(shared, folder):
    for row in pd.read_csv(
        shared / "data" / folder / "expected.csv", keep_default_na=False
    ).to_dict("records"):
        path = shared / "data" / folder / row["path"]
        if row["quirk"].startswith("REFUSE"):
            with pytest.raises(footy.FootyError, match="web page"):
                footy.check(path)
        else:
            assert figures(path) == [None if row[name] == "" else row[name] for name in FIGURES], (
                path
            )


def test_awkward_real_files(shared):
    folder = shared / "data" / "layouts" / "awkward"
    with pytest.raises(footy.FootyError, match="year"):
        footy.check(folder / "wc2014-no-year.csv")
    assert figures(folder / "wc2014-no-year.csv", column={"date": ""})[:5] == [16, 0, 16, 18, 17]
    assert footy.check(folder / "world-cup-2022-placeholders.csv").skipped == 8


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").replace("\n", "\r"),
        CLEAN.replace(",", ", ").upper(),
        '"' + CLEAN.strip().replace(",", '","').replace("\n", '"\r\n"') + '"',
        "Our league; 2024\n\n"
        + CLEAN.replace("1\n", "1\n,,,,\n   \nDate,Home,Away,HG,AG\n")
        + "Total,,,2,4\n",
        CLEAN.replace("2,1", "2.0,1e0,extra,cells"),
        CLEAN.split("\n", 1)[1],
        "Date,Match,Result\n2024-01-13,Málaga v Betis,2-1\n2024-02-03,Betis - Eibar,0-3",
        "Date,Visitor,G,Home,G\n2024-01-13,Betis,1,Málaga,2\n2024-02-03,Eibar,3,Betis,0",
        CLEAN.replace("HG,AG", "Score").replace("2,1", "2 – 1 (1-0)").replace("0,3", "0:3"),
    ],
)
def test_as_people_save_it(write, text):
    assert figures(write(text)) == OF_CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(write, encoding):
    assert footy.check(write(CLEAN, encoding=encoding)).groups == [["Betis", "Eibar", "Málaga"]]


@pytest.mark.parametrize("name, shown", [("横浜", "横浜"), ("Śląsk", "Śląsk")])
def test_short_utf_8_files_are_not_taken_for_another_encoding(write, name, shown):
    for padding in ("", " "):
        assert shown in footy.check(write(f"home,away,score\n{name},B,1-0{padding}\n")).groups[0]


HEADERS = [
    "Fecha,Local,Visitante,Goles Local,Goles Visitante",
    "Data,Time da Casa,Time Visitante,Gols Casa,Gols Visitante",
    "Datum,Heimmannschaft,Gastmannschaft,Tore Heim,Tore Gast",
    "Date,Équipe domicile,Équipe extérieur,Buts domicile,Buts extérieur",
    "Data,Squadra di casa,Squadra ospite,Gol casa,Gol ospite",
    "match_date,home_team_name,away_team_name,home_team_score,away_team_score",
    "Date,Team A,Team B,Score A,Score B",
    "Date,Team,Team,Goals,Goals",
    "dateEvent,strHomeTeam,strAwayTeam,intHomeScore,intAwayScore",
    "kickoff_time,team_h,team_a,team_h_score,team_a_score",
    "Date,HT,AT,HS,AS",
    "Played on,Home,Away,F,A",
    "Data,Visitado,Visitante,,",
    "Date,Home,Away,Home,Away",
    "Date,Home,Visitor,Home PTS,Visitor PTS",
]


@pytest.mark.parametrize("header", HEADERS)
def test_headers_by_their_words(write, header):
    assert figures(write(header + CLEAN[CLEAN.index("\n") :])) == OF_CLEAN


@pytest.mark.parametrize(
    "first, second",
    [
        ("13/01/2024", "03/02/2024"),
        ("1/13/24", "2/3/24 8:45"),
        ("13.1.2024", "3 févr. 2024"),
        ("Sat Jan 13 2024(P)", "February 3rd, 2024"),
        ("45304", "45325.75"),
        ("20240113", "2024-02-03T23:30:00-05:00"),
        ("1705147200", "sáb, 3 de febrero de 2024"),
    ],
)
def test_date_spellings(write, first, second):
    assert (
        figures(
            write(CLEAN.replace("2024-01-13", f'"{first}"').replace("2024-02-03", f'"{second}"'))
        )
        == OF_CLEAN
    )


def test_date_order_is_settled_for_each_file(write):
    american, british = (
        write(f"Date,Home,Away,Score\n{sure},A,B,1-0\n02/03/2024,B,A,2-2", name)
        for sure, name in (("01/13/2024", "a.csv"), ("20/01/2024", "b.csv"))
    )
    assert sorted(map(str, read_matches([american, british]).matches.dates)) == [
        "2024-01-13",
        "2024-01-20",
        "2024-02-03",
        "2024-03-02",
    ]
    unsure = write("Date,Home,Away,Score\n02/03/2024,B,A,2-2")
    with pytest.raises(footy.FootyError, match="date_order='dmy'"):
        footy.check(unsure)
    assert footy.check(unsure, date_order="mdy").first_date == "2024-02-03"


@pytest.mark.parametrize(
    "cell, goals",
    [
        ("(4) 3–3 (2)", [3, 3]),
        ("3-2 pen. 1-1 (1-1, 1-1)", [1, 1]),
        ("1-1 (4-3 pens)", [1, 1]),
        ("1 (4) x (3) 1", [1, 1]),
        ("2-1 a.e.t.", [2, 1]),
        ("23:25", [23, 25]),
    ],
)
def test_score_cells(write, cell, goals):
    assert figures(write(f'Home,Away,Score\nA,B,"{cell}"'))[3:5] == goals


@pytest.mark.parametrize("cell", ["", "NA", "?", "v", "P-P", "Postponed", "19:45"])
def test_fixtures_are_not_goalless_draws(write, cell):
    assert figures(write(f"Home,Away,Score\nA,B,1-0\nB,A,{cell}"))[:2] == [1, 1]


@pytest.mark.parametrize(
    "row, cause",
    [
        ("2024-03-01,A,B,-1,0", "negative"),
        ("2024-03-01,A,B,1.9,0.8", "home_xg"),
        ("2024-03-01,A,B,two,0", "not a number"),
        ("2024-03-01,A,B,1,", "only one side"),
        ("2024-03-01,A,B,1001,0", "limit"),
        ("2024-02-30,A,B,1,0", "not a real date"),
        ("2024-03-01,A, a,1,0", "plays itself"),
        ("2024-03-01,,B,1,0", "name"),
    ],
)
def test_an_unreadable_result_is_an_error_with_its_line(write, row, cause):
    path = write("Title\n" + CLEAN.replace("Eibar", '"Eibar\n"') + "\n" + row)
    with pytest.raises(footy.FootyError, match=f"line 7: .*{cause}"):
        footy.check(path)
    report = footy.check(path, skip_bad_rows=True)
    assert (report.played, report.skipped) == (2, 1) and "line 7" in report.notes[0]


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "is empty"),
        ("A,B,1.9,0.8", "home_xg"),
        ("<!DOCTYPE html><html>", "web page"),
        ("Home,Away,Score\n", "only a header"),
        ("Home,Away\nA,B", "only fixtures"),
        ("Home,Away,Score\nA,B,02-Jan", "spreadsheet"),
        ("Us,Them,P,Q\nA,B,1,0", "Us, Them, P, Q.*'home': 'NAME'"),
        ("Home,Away,HG,home_score,AG\nA,B,1,2,0", "'home_goals': 'HG'"),
        ('Home,Away,Score\n"A,B,1-0\nB,C,1-0\nC",A,2-2', "line 2: a quotation mark"),
        ("Date,Home,Away,Score\n13/01/2024,A,B,1-0\n01/14/2024,B,A,1-0", "line 2.*line 3"),
        ("Home,Away,Score\nA,B,0-0", "No match has a goal"),
    ],
)
def test_files_are_named_for_what_is_wrong(write, text, message):
    with pytest.raises(footy.FootyError, match=message):
        footy.fit(write(text))


def test_duplicates_count_once_and_rematches_stay(write):
    more = "2024-01-13,malaga,Betis,2,1\n2024-01-13,Málaga,Betis,0,0\n"
    more += "2024-02-03,Betis,Eibar,,\n,A,B,1,0\n,A,B,1,0\n"
    report = footy.check([write(CLEAN), write("Date,Home,Away,HG,AG\n" + more, "more.csv")])
    assert (report.played, report.unplayed, report.duplicates) == (5, 0, 2)
    assert "Counted once" in report.notes[0]


def test_a_misspelling_is_pointed_out_and_kept_apart(write):
    path = write("Home,Away,Score\nUruguay,Peru,1-0\n Uruguay,Chile,2-0\nUruguray,Peru,1-1")
    assert footy.check(path).misspellings == [{"name": "Uruguray", "resembles": "Uruguay"}]
    assert "Uruguray" in footy.fit(path).notes[0]
    assert footy.fit(path, alias={"uruguray": "Uruguay"}).teams == ("Uruguay", "Peru", "Chile")


def test_bad_measures_never_cost_the_match(write):
    text = "Home,Away,HG,AG,HS,AS,PSCH,PSCD,PSCA,B365H,B365D,B365A\n"
    text += "A,B,1,0,#,3,0,x,,6/5,5/2,9/4\nB,A,1,1,9,8,+120,+240,+230,,,\nA,C,2,2,-1,-1,9,9,9,,,"
    measures = read_matches(write(text)).matches.measures
    nan = np.nan
    np.testing.assert_allclose(measures["odds"].T, [[2.2, 3.5, 3.25], [2.2, 3.4, 3.3], [nan] * 3])
    np.testing.assert_allclose(measures["shots"].T, [[nan, nan], [9, 8], [nan, nan]])


def test_reading_options(write):
    path = write(
        "When,Us,Them,F,A,Cup\n2024-01-01,Спартак,B,1,0,x\n2024-01-02,B,C,2,0,X\n2024-01-02,B,D,4,0,y\n2024-01-03,C,D,8,0,x",
        encoding="cp1251",
    )
    options = {
        "column": {"home": "us", "away": "Them", "home_goals": "F", "away_goals": "5"},
        "encoding": "cp1251",
    }
    assert "Спартак" in footy.check(path, **options).groups[0]
    assert (
        footy.check(
            path,
            since="2024-01-02",
            before=datetime.date(2024, 1, 3),
            where={"cup": "x"},
            **options,
        ).home_goals
        == 2
    )
    with pytest.raises(footy.UsageError, match="sinse"):
        footy.check(path, sinse="2024-01-02")


def test_workbook_frame_and_folder(write, tmp_path):
    frame = pd.read_csv(write(CLEAN), parse_dates=["Date"])
    (tmp_path / "all").mkdir()
    with pd.ExcelWriter(tmp_path / "all" / "league.XLSX", engine="openpyxl") as book:
        pd.DataFrame({"Notes": ["hello"]}).to_excel(book, sheet_name="About")
        frame.to_excel(book, sheet_name="Results", startrow=3, startcol=1, index=False)
    for source in (
        frame,
        frame.set_index("Date"),
        frame.convert_dtypes(),
        frame.astype("category"),
        frame.assign(Date=frame.Date.dt.tz_localize("Asia/Tokyo")),
        tmp_path / "all",
    ):
        assert figures(source) == OF_CLEAN
    assert "About" in footy.check(tmp_path / "all").notes[0]


def test_a_long_file_reads_like_a_short_one(write):
    path = write("Season,Home,Away,HG,AG\n" + "0910,NA,007,1,0\n" * 12_000)
    report = footy.check(path, where={"Season": "0910"})
    assert (report.played, report.groups) == (12_000, [["007", "NA"]])


def test_limits(write, monkeypatch):
    with pytest.raises(footy.FootyError, match="5,000,000 rows"):
        footy.check(write("Home,Away,Score\n" + "\n" * 5_000_001))
    with pytest.raises(footy.FootyError, match="100,000 teams"):
        footy.check(pd.DataFrame({"home": range(60_000), "away": range(60_000, 120_000)}))
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Home", "stray"
    book.save("wide.xlsx")
    with pytest.raises(footy.FootyError, match=r"[Cc]ell"):
        footy.check("wide.xlsx")
    monkeypatch.setattr(sources, "MAX_BYTES", 10)
    with pytest.raises(footy.FootyError, match="1 GB"):
        footy.check(write(CLEAN))


def test_columns_with_unknown_headers_are_found_by_their_contents(write):
    report = footy.check(write("Kicked,Home,How it went,Away\n13/01/2024,A,2-1,B"))
    assert (report.home_goals, report.first_date, len(report.notes)) == (2, "2024-01-13", 2)
    assert footy.check(write("Home,Away,My prediction\nA,B,2-1")).played == 0
    with pytest.raises(footy.FootyError, match="could each be the score"):
        footy.check(write("Home,Away,Break,Whistle\nA,B,0-1,2-1"))


def test_files_without_a_header(write):
    assert figures(write("Team A,Team B,2,1\nTeam B,Team A,1,2"))[:5] == [2, 0, 2, 3, 3]
    assert figures(write("Rovers,City\nCity,Athletic"))[:2] == [0, 2]
