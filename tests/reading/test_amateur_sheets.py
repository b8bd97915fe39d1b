import pandas as pd
import pytest

import footy
from tests.reading.helpers import MATCHES, UNDATED, rows, written

SHEET = written("Home,Score,Away,Notes", "{h},{hg}-{ag},{a},")


@pytest.mark.parametrize(
    "text, expected",
    [
        (written("", "{h} {hg}-{ag} {a}"), UNDATED),
        (written("Coast League - Results\n\nWeek 1", "{h}  {hg} – {ag}  {a}"), UNDATED),
        (written("", "{h} v {a} {hg}:{ag}"), UNDATED),
        (written("", "{h} - {a} {hg}-{ag}"), UNDATED),
        (written("", "{d}/{m}/{y} {h} {hg}-{ag} {a}"), MATCHES),
        (written("", "Saturday {d} August {y}\n{h} {hg}-{ag} {a}"), MATCHES),
        (
            written(
                "= Coast League 2024/25",
                "[Sat Aug/{d}]\n  15.00  {h}  {hg}-{ag} (0-0)  {a}\n"
                "    (Ode 9', 45+2'(p);\n     Pim 80')",
            ),
            MATCHES,
        ),
    ],
)
def test_one_match_to_a_line(write, text, expected):
    path = write(text, "results.txt")
    assert rows(path) == expected and footy.check(path).skipped == 0


def test_goals_after_each_name(write):
    assert rows(write("Aton 3, Cole 1\nCole 0, Dax 2\n")) == [
        ("NaT", "Aton", "Cole", 3, 1),
        ("NaT", "Cole", "Dax", 0, 2),
    ]


def test_a_line_that_is_not_understood_is_listed(write):
    report = footy.check(write(written("", "{h} {hg}-{ag} {a}") + "Aton 2-1\n"))
    assert report.played == 6 and report.files[0]["skipped_rows"][0].startswith("line 7")


@pytest.mark.parametrize("header", [",Aton,Cole,Dax", "Home \\ Away,ATO,COL,DAX", "Team,1,2,3"])
def test_a_results_grid(write, header):
    found = rows(write(f"{header}\nAton,—,2–1,3–0\nCole,0–0,—,\nDax,1–2,4–4,—\n"))
    assert [row[1:] for row in found] == [
        ("Aton", "Cole", 2, 1), ("Aton", "Dax", 3, 0), ("Cole", "Aton", 0, 0),
        ("Cole", "Dax", None, None), ("Dax", "Aton", 1, 2), ("Dax", "Cole", 4, 4),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "row, winner",
    [
        ("Dax,H-W,Cole,", "Dax"),
        ("Dax,A-W,Cole,", "Cole"),
        ("Dax,L-W,Cole,", "Cole"),
        ("Dax,3-0 w/o,Cole,", "Dax"),
        ("Dax,0-3,Cole,walkover", "Cole"),
    ],
)
def test_a_walkover_earns_points_and_is_no_evidence(write, row, winner):
    def points(path):
        return {team["team"]: team["points"] for team in footy.season(path, 10).teams}

    without, with_walkover = write(SHEET, "a.csv"), write(SHEET + row, "b.csv")
    expected = points(without)
    expected[winner] += 3
    assert points(with_walkover) == expected
    assert footy.fit(with_walkover).rank(all=True).equals(footy.fit(without).rank(all=True))


def test_a_walkover_across_two_goal_cells(write):
    path = write(written("Home,HG,AG,Away", "{h},{hg},{ag},{a}") + "Dax,A,W,Cole\nCole,P,P,Aton")
    assert (footy.check(path).played, footy.check(path).unplayed, footy.fit(path).matches) == (
        7,
        1,
        6,
    )


@pytest.mark.parametrize(
    "row",
    [
        "Dax,P-P,Cole,",
        "Dax,A-A,Cole,",
        "Dax,1-0 abd,Cole,",
        "Dax,1-0,Cole,Abandoned after 60 minutes",
    ],
)
def test_matches_called_off_are_still_to_play(write, row):
    report = footy.check(write(SHEET + row))
    assert (report.played, report.unplayed) == (6, 1)


def test_an_abandoned_match_whose_result_stands(write):
    assert footy.check(write(SHEET + "Dax,1-0,Cole,abandoned; result stands")).played == 7


@pytest.mark.parametrize(
    "row", ["Dax,,Bye,", "BYE,0-3,Dax,", "Dax,,TBD,", "Dax,,Winner of match 3,"]
)
def test_these_are_not_teams(write, row):
    report = footy.check(write(SHEET + row))
    assert (report.listed_teams, report.skipped) == (4, 1)


def test_a_closing_run_of_zeros_is_fixtures_unless_asked(write):
    path = write(SHEET + written("", "{a},0-0,{h},"))
    assert footy.check(path).played == 6 and "0-0" in footy.check(path).notes[0]
    assert footy.check(path, keep_zeros=True).played == 12


def test_an_unknown_status_is_judged_by_its_scores(write):
    text = written("Home,Away,Score,Status", "{h},{a},{hg}-{ag},gespielt") + "Dax,Cole,0-0,offen\n"
    assert (footy.check(write(text)).played, footy.check(write(text)).unplayed) == (6, 1)


@pytest.mark.parametrize(
    ("header", "template"),
    [
        (",Home,,Away,\nDate,Team,Goals,Team,Goals", "{date},{h},{hg},{a},{ag}"),
        (
            "Our league,,,,,\n,Away,,Home,,\n,Team,Goals,Team,Goals,Date",
            ",{a},{ag},{h},{hg},{date}",
        ),
        ("Date,Home,Away,Home,Away\n,Team,Team,Goals,Goals", "{date},{h},{a},{hg},{ag}"),
        ("Date,Home,Away,Score,\n,,,H,A", "{date},{h},{a},{hg},{ag}"),
        (
            "Date,Team,,Corners,,Goals,\n,Home,Away,Home,Away,Home,Away",
            "{date},{h},{a},7,{n},{hg},{ag}",
        ),
    ],
)
def test_a_header_of_two_rows_is_joined(write, header, template):
    text = written(header, template)
    pd.DataFrame([line.split(",") for line in text.splitlines()]).to_excel(
        "book.xlsx", header=False, index=False
    )
    assert rows(write(text)) == rows("book.xlsx") == MATCHES


def test_a_second_header_that_cannot_be_joined_is_named(write):
    text = written("Date,Home,Away,Score\nDatum,Heim,Gast,Ergebnis", "{date},{h},{a},{hg}-{ag}")
    with pytest.raises(footy.FootyError, match=r"line 2: .* second row of headers"):
        rows(write(text))
