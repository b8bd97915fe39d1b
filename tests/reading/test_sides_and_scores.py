import re
import shlex

import numpy as np
import pytest

import footy
from footy.reading.extras import Extras
from footy.reading.options import Reading
from footy.reading.reader import read_matches
from footy.reading.scores import read_score
from tests.reading.helpers import FIXTURES, MATCHES, UNDATED, read, rows, written


@pytest.mark.parametrize(
    "header, template",
    [
        ("Date,Away,Score,Home", "{date},{a},{ag}-{hg},{h}"),
        ("Date,Visitor/Neutral,PTS,Home/Neutral,PTS", "{date},{a},{ag},{h},{hg}"),
        ("Date,Away,,,Home", "{date},{a},{ag},{hg},{h}"),
        ("Date,Away,Home,Score 1,Score 2", "{date},{a},{h},{ag},{hg}"),
        ("Date,Game", "{date},{a} @ {h} {ag}-{hg}"),
        ("Date,Match", "{date},{h} {hg}-{ag} {a}"),
        (
            "Date,Home,Away,gf_home,gf_away,result_home,result_away",
            "{date},{h},{a},{hg},{ag},{hp},{ap}",
        ),
        ("Date,Home,Away,home_points,away_points,Outcome", "{date},{h},{a},{hp},{ap},{hg}:{ag}"),
        ("Date,Home,Away,Jahrgang,Endstand?", "{date},{h},{a},24-25,{hg}-{ag}"),
        ("Date,Home,Away,Anpfiff,Ausgang", "{date},{h},{a},15:30,{hg}:{ag}"),
        ("Date,Home,Away,Result,Score", "{date},{h},{a},{hr},{hg}-{ag}"),
        (
            "Date,home_team_id,away_team_id,home_team,away_team,HG,AG",
            "{date},{hid},{aid},{h},{a},{hg},{ag}",
        ),
        ("Dato,Hjemmelag,Bortelag,Resultat", "{d}.{m}.{y},{h},{a},{hg} - {ag}"),
        ("Dato,Hjemmehold,Udehold,Hjemmemål,Udemål", "{date},{h},{a},{hg},{ag}"),
        ("Data,Gospodarze,Goście,Gole gospodarzy,Gole gości", "{date},{h},{a},{hg},{ag}"),
        ("Tarih,Ev Sahibi Takım,Deplasman Takımı,Skor", "{date},{h},{a},{hg}-{ag}"),
        ("Datum,Thuisclub,Uitclub,Doelpunten thuis,Doelpunten uit", "{date},{h},{a},{hg},{ag}"),
        ("Date,Home,Score,Away", "{date},{h} ({n}),{hg}-{ag},{a} ({n})"),
        ("Date,Home,Score,Away", "{date},{h} eng,{hg}-{ag},eng {a}"),
    ],
)
def test_each_side_gets_its_own_goals(write, header, template):
    assert rows(write(written(header, template))) == MATCHES


@pytest.mark.parametrize(
    "header, template",
    [
        ("Date,Home,Away,Sea", "{date},{h},{a},24-25"),
        ("Date,Home,Away,Kick", "{date},{h},{a},19:45"),
        ("Date,Home,No,No,Away", "{date},{h},{hid},{aid},{a}"),
        ("Date,Home,Away,home_points,away_points", "{date},{h},{a},{hp},{ap}"),
        ("Date,Home,Away,home_result,away_result", "{date},{h},{a},{hr},{ar}"),
        ("Date,Home,Away,home_penalties,away_penalties", "{date},{h},{a},5,4"),
    ],
)
def test_other_figures_are_not_goals(write, header, template):
    assert rows(write(written(header, template))) == FIXTURES


@pytest.mark.parametrize(
    "header, template, answer",
    [
        ("Date,Away,Home,Score", "{date},{a},{h},{hg}-{ag}", 0),
        ("Date,Away,Home,Score", "{date},{a},{h},{ag}-{hg}", 1),
        ("Date,Home,Away,Pause,Slut", "{date},{h},{a},0-{n},{hg}-{ag}", 1),
        ("Date,Home,Away,Score", "{days},{h},{a},{hg}-{ag}", 1),
    ],
)
def test_following_the_advice_gives_the_right_reading(write, cli, header, template, answer):
    path = write(written(header, template))
    refusal = cli("check", path)
    assert refusal.code == 1
    advice = re.findall(r"--[\w-]+ [\w=-]+", refusal.err)[answer]
    report = cli("check", path, *shlex.split(advice), "--format", "json").json
    assert (report["home_goals"], report["away_goals"], report["last_date"]) == (
        10,
        8,
        "2024-08-31",
    )


def test_goals_follow_the_teams_that_the_user_names(write):
    path = write(written("date,team1,team2,score1,score2", "{date},{a},{h},{ag},{hg}"))
    assert rows(path, column={"home": "team2", "away": "team1"}) == MATCHES


@pytest.mark.parametrize(
    "header, templates",
    [
        (
            "Date,Team,Opponent,Venue,GF,GA",
            ["{date},{a},{h},Away,{ag},{hg}", "{date},{h},{a},Home,{hg},{ag}"],
        ),
        ("date,team,opponent,was_home,scored,conceded", ["{date},{a},{h},False,{ag},{hg}"]),
        (
            "Date,Team,,Opp,Result",
            ["{date},{h},,{a},{hr} {hg}-{ag}", "{date},{a},@,{h},{ar} {hg}-{ag}"],
        ),
        ("match_id,date,team,side,goals", ["{n},{date},{a},a,{ag}", "{n},{date},{h},h,{hg}"]),
    ],
)
def test_a_log_of_teams_counts_each_match_once(write, header, templates):
    path = write(written(header, *templates))
    assert rows(path) == MATCHES and not read(path).matches.neutral.any()


def test_a_log_is_a_log_even_if_its_columns_are_named_as_sides(write):
    text = written(
        "Date,Team,Opponent,Venue,GF,GA", "{date},{a},{h},A,{ag},{hg}", "{date},{h},{a},H,{hg},{ag}"
    )
    column = {"home": "Team", "away": "Opponent", "home_goals": "GF", "away_goals": "GA"}
    assert rows(write(text), column=column) == MATCHES


@pytest.mark.parametrize("header", ["team,opponent,gf,ga", "team1,team2,score1,score2"])
def test_a_log_with_no_venues_has_nobody_at_home(write, header):
    path = write(written(header, "{h},{a},{hg},{ag}", "{a},{h},{ag},{hg}"))
    assert rows(path) == UNDATED and read(path).matches.neutral.all()


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,HG,AG\nA,B,1,0\nA,B,1,1\nA,B,2,1\nC,D,0,1\nC,D,0,2\n",
        "Home,Away,HG,AG,Player\nA,B,2,1,Ode\nA,B,2,1,Pim\nC,D,0,1,Rusk\n",
    ],
)
def test_rows_of_goals_are_refused(write, text):
    with pytest.raises(footy.FootyError, match="each goal"):
        footy.check(write(text))


@pytest.mark.parametrize(
    "cell, goals, shoot_out",
    [
        ("(4) 3–3 (2)", (3, 3), 1),
        ("1-1 (3-4 pens)", (1, 1), -1),
        ("1-1 pen. 4-3", (1, 1), 1),
        ("3-5 pen. 2-3 a.e.t. (2-3, 1-2)", (2, 3), -1),
        ("4-3 pen. (1-1, 0-1)", (1, 1), 1),
        ("5:3 (0:0, 1:1, 1:1) i.E.", (1, 1), 1),
        ("2-2 (pens)", (2, 2), 0),
        ("2-1 a.e.t. (1-1, 0-0)", (2, 1), 0),
        ("38:26", (38, 26), 0),
        ("5-4 pen.", (np.nan, np.nan), 1),
        ("6:5 (n.E.)", (np.nan, np.nan), 1),
        ("1-0 (abandoned)", (np.nan, np.nan), 0),
    ],
)
def test_kicks_are_never_goals(cell, goals, shoot_out):
    score = read_score(cell)
    np.testing.assert_equal((score[:2], score.shoot_out), (goals, shoot_out))


@pytest.mark.parametrize(
    "last, goals",
    [("6,5,5,4", (1, 1)), ("1,1,5,4", (1, 1)), ("2,1,1,0", (2, 1)), ("3,3,3,2", (3, 3))],
)
def test_kicks_come_off_only_where_the_score_includes_them(write, last, goals):
    path = write(f"Home,Away,HG,AG,Home pens,Away pens\nA,B,1,0,,\nB,A,{last}")
    assert rows(path)[1][3:] == goals


def test_kick_offs_among_colon_scores_are_fixtures(write):
    assert footy.check(write("Heim,Gast,Ergebnis\nA,B,2:1\nB,C,0:10\nC,A,15:30")).away_goals == 11


EVIDENCE = written(
    "Date,HomeTeam,AwayTeam,FTHG,FTAG,HTHG,HTAG,HS,AS,HC,AC,AvgH,AvgD,AvgA",
    "{date},{h},{a},{hg},{ag},1,0,12,9,{n},4,2.1,3.4,3.6",
)


@pytest.mark.parametrize(
    "column, away_goals, measures",
    [
        ({"home_goals": "FTHG", "away_goals": "FTAG"}, 8, {"shots", "odds"}),
        ({"home_goals": "HTHG", "away_goals": "HTAG"}, 0, set()),
        ({"home_goals": "HTHG"}, 0, set()),
        ({"home_goals": "HC"}, 24, set()),
        ({"home_goals": "HC", "home_shots": "HS", "away_shots": "AS"}, 24, {"shots"}),
    ],
)
def test_evidence_belongs_to_its_score(write, column, away_goals, measures):
    report = footy.check(write(EVIDENCE), column=column)
    assert (report.away_goals, set(report.measures)) == (away_goals, measures)


def test_half_time_goals_keep_their_own_level(leagues):
    path = leagues / "premier-league" / "season-2425.csv"
    model = footy.fit(path, column={"home_goals": "HTHG", "away_goals": "HTAG"})
    goals = footy.predict_fixtures(path, model=model).to_frame().expected_goals_home.mean()
    assert goals == pytest.approx(
        footy.check(path, column={"home_goals": "HTHG"}).home_goals / 380, rel=0.06
    )


def test_pinnacle_is_not_preferred_once_stale(write):
    text = "Date,Home,Away,HG,AG,PSCH,PSCD,PSCA,AvgCH,AvgCD,AvgCA\n"
    text += "2025-07-22,A,B,1,0,2,3.5,4,2.2,3.4,3.3\n2025-07-24,B,C,1,0,2,3.5,4,2.2,3.4,3.3\n"
    text += "2025-07-25,C,A,1,0,2,3.5,4,,,\n"
    assert read(write(text)).matches.measures["odds"][0].tolist() == [2, 2.2, 2]


def test_a_league_with_its_sides_the_wrong_way_round_is_pointed_out(sample):
    def notes(**column):
        return footy.check(sample, where={"division": "Serie A"}, column=column).notes

    assert not notes()
    assert "which side is at home" in notes(home="away_team", away="home_team")[0]


@pytest.mark.parametrize("cell", ["1-1 (4-3)", "2-0 (2-1)", "0-2 (1-2)"])
def test_brackets_with_more_goals_than_the_score_are_not_half_time(cell):
    assert np.isnan(read_score(cell).first_at_half_time)


def test_half_time_turns_with_a_score_that_has_the_away_goals_first():
    rows = [{"home": "A", "away": "B", "score": "3-1 (2-0)"}]
    matches = read_matches(rows, Reading(score_order="away-first"), Extras(half_time=True)).matches
    assert matches.goals.ravel().tolist() == [1, 3]
    assert matches.measures["half_time"].ravel().tolist() == [0, 2]
