"""What `predict`, `markets` and `pick` make of a file of fixtures."""

import csv
import io

import pandas as pd
import pytest

import footy
from tests.api.test_outlook import TEAMS, day, season
from tests.invented import league

COMMANDS = pytest.mark.parametrize("command", ["predict", "markets", "pick"])
PRICED = "Div,Date,HomeTeam,AwayTeam,B365H,B365D,B365A\n"


def sheet(write, played, dropped=()):
    return write(season(played).drop(columns=list(dropped)).to_csv(index=False), f"wk{played}.csv")


@COMMANDS
@pytest.mark.parametrize("dropped", [[], ["date"]])
@pytest.mark.parametrize("where", [[], ["--where", "round=Week 12"]])
def test_newer_results_in_the_file_call_for_a_new_fit(cli, write, command, dropped, where):
    old, new = sheet(write, 10, dropped), sheet(write, 11, dropped)
    footy.fit(old).save()
    assert "`footy fit` again" in cli(command, "--fixtures", new, *where).err
    ran = cli(command, "--fixtures", old, *where)
    assert ran.code == 0 and "footy fit" not in ran.err


def test_results_that_are_being_forecast_call_for_no_new_fit():
    report = footy.predict_fixtures(
        season(12), model=footy.fit(season(10)), where={"round": "Week 11"}
    )
    assert not any("fit" in note for note in report.notes)


@COMMANDS
def test_a_withdrawn_teams_fixtures_are_left_out(cli, write, command):
    path = sheet(write, 10)
    footy.fit(path).save()
    ran = cli(command, "--fixtures", path, "--withdrawn", "Oak")
    assert "Ash" in ran.out and "Oak" not in ran.out and "Oak, as withdrawn" in ran.err
    assert "no team 'Yew'" in cli(command, "--fixtures", path, "--withdrawn", "Yew").err
    ran = cli(command, "Ash", "Oak", "--withdrawn", "Elm")
    assert ran.code == 2 and "--withdrawn has no effect" in ran.err


def test_a_fixture_that_the_file_calls_off_is_not_forecast(write):
    rows = "Spain,Japan,W/O,\nPeru,Ghana,,Ghana withdrawn\nBrazil,Chile,,\nItaly,Wales,1-0,"
    found = footy.predict_fixtures(write(f"Home,Away,Score,Notes\n{rows}"), model="bundled")
    assert [each.home for each in found.predictions] == ["Brazil"]
    assert any("Spain v Japan, Peru v Ghana" in note for note in found.notes)


@pytest.fixture
def two_leagues(write):
    other = season().replace(dict(zip(TEAMS, "UVWXYZ", strict=True)))
    footy.fit(pd.concat([season().assign(league="X1"), other.assign(league="X2")])).save()
    rows = ["X1,{},Ash,Oak,,,", "X2,{},U,V,2,3.4,3.8", "X1,{},Elm,Birch,2,3.4,3.8"]
    return write(PRICED + "\n".join(row.format(day(11)) for row in rows), "fixtures.csv")


@COMMANDS
def test_many_leagues_are_grouped_and_each_match_is_shown_once(cli, two_leagues, command):
    out = cli(command, "--fixtures", two_leagues).out
    marks = ["X1\n", "Ash v Oak", "Elm v Birch", "X2\n", "U v V"]
    assert [out.count(mark) for mark in marks] == [1] * 5
    assert sorted(marks, key=out.index) == marks
    alone = footy.predict("U", "V")
    assert f"{100 * alone.home_win:.0f}/{100 * alone.draw:.0f}" in out.split("U v V")[1]
    rows = list(
        csv.reader(io.StringIO(cli(command, "--fixtures", two_leagues, "--format", "csv").out))
    )
    assert list(dict.fromkeys(row[-1] for row in rows)) == ["league", "X1", "X2"]


def test_a_competition_taken_for_a_filter_is_pointed_to_where(cli, two_leagues):
    ran = cli("predict", "--fixtures", two_leagues, "--competition", "X1")
    assert ran.code == 1 and "--where Div=X1" in ran.err
    ran = cli("predict", "--fixtures", two_leagues, "--competition", "X1", "--where", "Div=X1")
    assert ran.code == 0 and "--where" not in ran.err


@COMMANDS
def test_with_no_model_a_file_of_strangers_is_to_be_fitted(cli, write, command):
    path = sheet(write, 10)
    for where in ([], ["--where", "round=Week 12"]):
        ran = cli(command, "--fixtures", path, *where)
        assert f"`footy fit` on {path}" in ran.err and "--newcomer" not in ran.err
    assert "on a file of their results" in cli(command, "--fixtures", sheet(write, 0)).err


@pytest.mark.parametrize("dates", [(day(11), day(11, 1)), ("", "")])
def test_a_fixture_listed_again_is_staked_only_in_its_later_row(write, dates):
    rows = [
        f"X1,{date},Oak,Ash,{odds}"
        for date, odds in zip(dates, ["2,3.4,3.8", "2.1,3.4,3.5"], strict=True)
    ]
    report = footy.markets(
        fixtures=write(PRICED + "\n".join(rows)), model=footy.fit(season()), market_weight=0
    )
    assert [bet["price"] for bet in report.staked if bet["selection"] == "away"] == [3.5]
    assert any("Listed again" in note and "Oak v Ash" in note for note in report.notes)


def test_a_repeated_row_says_whose_prices_count(write):
    path = write(f"{PRICED}X1,{day(11)},Oak,Ash,2,3.4,3.8\nX1,{day(11)},Oak,Ash,2.1,3.4,3.5")
    report = footy.pick(fixtures=path, model=footy.fit(season()))
    assert len(report.picks) == 1 and any("its first row" in note for note in report.notes)


def test_each_forecast_speaks_only_of_its_own_teams():
    fixtures = [{"home": "Spain", "away": "Japan"}, {"home": "Ghana", "away": "Peru"}]
    found = footy.predict_fixtures(fixtures, model="bundled")
    assert list(found.predictions[1].model["last_matches"]) == ["Ghana", "Peru"]
    assert len(found.model["last_matches"]) == 4


def test_only_its_own_forecast_speaks_of_an_idle_team():
    frame, _ = league(matches=600)
    plays = (frame.home_team == "T0") | (frame.away_team == "T0")
    model = footy.fit(frame[~plays | (frame.date < "2020-09-01")])
    fixtures = [{"home": "T0", "away": "T1"}, {"home": "T2", "away": "T3"}]
    found = footy.predict_fixtures(fixtures, model=model).predictions
    assert [each.model["idle"] for each in found] == [["T0"], []]


def test_a_rematch_weeks_later_is_not_a_fixture_listed_again(write):
    rows = [f"{date},T0,T1,2,3.4,3.8" for date in ("2022-01-08", "2022-02-05")]
    path = write("Date,HomeTeam,AwayTeam,B365H,B365D,B365A\n" + "\n".join(rows))
    report = footy.markets(fixtures=path, model=footy.fit(league()[0]))
    assert not any("Listed again" in note for note in report.notes)
