import pandas as pd
import pytest

import footy
from tests.reading.helpers import MATCHES, rows, written

SCORES = ",{h},{a},{hg}-{ag}"


@pytest.mark.parametrize(
    "header, template",
    [
        ("Year,Month,Day", "{y},{m},{d}"),
        ("Tag,Monat,Jahr", "{d},August,{y}"),
        ("Season,Day,Month", "2024/25,{d},{m}"),
        ("Year,Date", "{y},Aug {d}"),
        ("Season,Date", "2024-25,{d}/{m}"),
        ("startTimestamp", "{unix}"),
        ("ts", "{unix}000"),
        ("Date", "{unix}.0"),
        ("Date", "{yy}-{m}-{d}"),
        ("Date", "{d}-{m}-{yy}"),
        ("Date", "{yy}/{m}/{d}"),
        ("Date", "{y}{m}{d}1500"),
        ("Season,Date", "2024,{days}"),
        ("Date", "{d} Ağustos {y} Paz"),
        ("Date", "{d} sierpnia {y}"),
        ("Day,Date,Updated", "Sat,{date},2025-01-01"),
    ],
)
def test_ways_to_write_a_date(write, header, template):
    assert rows(write(written(f"{header},Home,Away,Score", template + SCORES))) == MATCHES


def test_ids_are_not_unix_times(write):
    assert footy.check(write(written("Key,Home,Away,Score", "172390680{n}" + SCORES))).undated == 6


@pytest.mark.parametrize("cell", ["now", "today", "2024", "7"])
def test_these_are_not_dates(write, cell):
    with pytest.raises(footy.FootyError, match="not a real date"):
        footy.check(write(f"Date,Home,Away,Score\n2024-08-17,A,B,1-0\n{cell},B,A,2-0"))


def test_a_lone_two_digit_year_is_asked_about(write):
    path = write("Date,Home,Away,Score\n24-08-16,A,B,1-0")
    with pytest.raises(footy.FootyError, match="year first or year last"):
        footy.check(path)
    assert footy.check(path, date_order="ymd").first_date == "2024-08-16"


@pytest.mark.parametrize("ditto", ["", '""""', "ditto"])
def test_dittos_repeat_the_date_above(write, ditto):
    lines = written("Date,Home,Away,Score", "{date}" + SCORES).splitlines()
    lines[2::2] = [ditto + line[10:] for line in lines[2::2]]
    assert rows(write("\n".join(lines))) == MATCHES


def test_dates_may_head_their_matches(write):
    lines = written("Home,Away,Score", "{h},{a},{hg}-{ag}").splitlines()
    for at, day in ((5, 31), (3, 24), (1, 17)):
        lines.insert(at, f"Saturday {day} August 2024,,")
    assert rows(write("\n".join(lines))) == MATCHES


def test_a_missing_date_is_not_a_ditto(write):
    report = footy.check(
        write(written("Date,Home,Away,Score", "{date}" + SCORES) + ",Eden,Fyfe,1-0")
    )
    assert report.undated == 1


def test_undated_fixtures_do_not_all_take_the_last_date(write):
    text = "Date,Home,Away,Score\n2024-08-17,A,B,1-0\n,C,D,1-0\n2024-08-24,A,C,1-0\n,B,D,\n,D,A,\n"
    assert [row[0] for row in rows(write(text))] == ["2024-08-17"] * 2 + [
        "2024-08-24",
        "NaT",
        "NaT",
    ]


def test_a_date_with_no_year_takes_it_from_the_season(write):
    text = "Season,Date,Home,Away,Score\n"
    text += "".join(
        f"2019-20,{day},A,B,{at}-0\n"
        for at, day in enumerate(["9 Aug", "29 Feb", "27 Jun", "26 Jul"])
    )
    assert [row[0] for row in rows(write(text))] == [
        "2019-08-09",
        "2020-02-29",
        "2020-06-27",
        "2020-07-26",
    ]


def seasons(write, labels):
    """A beats B in the first season, and loses in the second."""
    old, new = labels
    return write(
        "Season,Home,Away,Score\n"
        + f"{new},A,B,0-2\n{new},B,A,3-1\n{old},A,B,2-0\n{old},B,A,1-3\n" * 5
    )


@pytest.mark.parametrize(
    "labels", [("2014-15", "2024-25"), ("1999/2000", "2009/2010"), ("0910", "1920"), (2014, 2024)]
)
def test_seasons_order_undated_matches(write, labels):
    forecast = footy.fit(seasons(write, labels)).predict("A", "B", neutral=True)
    assert forecast.away_win > 1.5 * forecast.home_win


def test_a_fit_with_no_dates_says_so(write):
    assert "have no dates" in footy.fit(seasons(write, ("old", "new"))).notes[0]


@pytest.fixture
def italy(sample):
    return (
        pd.read_csv(sample)
        .query("division == 'Serie A' and date > '2016-07-01'")
        .sort_values("date")
    )


def test_a_mistyped_year_is_pointed_out(italy):
    assert not footy.check(italy).notes
    italy.iloc[100, 0] = italy.date.iloc[100].replace("2016", "2006")
    assert "2006" in footy.check(italy).notes[0]


def test_dates_that_a_spreadsheet_swapped_are_pointed_out(italy):
    italy["date"] = [f"{d[:4]}-{d[8:]}-{d[5:7]}" if d[8:] <= "12" else d for d in italy.date]
    assert "day and month swapped" in footy.check(italy).notes[0]


@pytest.mark.parametrize(
    ("season", "days", "early"),
    [
        ("2025/26", ["2025-08-02", "2025-12-29", "2025-01-01", "2025-05-02"], 2),
        ("2025/26", ["2025-08-02", "2025-12-29", "2026-01-01", "2026-05-02"], 0),
        ("2011/12", ["2011-03-12", "2011-08-20", "2011-11-27", "2012-05-13"], 0),
        ("2025", ["2025-01-02", "2025-02-20", "2025-07-27", "2025-11-13"], 0),
    ],
)
def test_a_year_that_does_not_turn_is_pointed_out(season, days, early):
    records = [
        {"season": season, "date": day, "home": "Aton", "away": away, "score": "1-0"}
        for day, away in zip(days, ("Bury", "Cole", "Dax", "Eke"), strict=True)
    ]
    notes = [note for note in footy.check(records).notes if "a year early" in note]
    assert [f"{early} matches" in note for note in notes] == [True] * bool(early)
