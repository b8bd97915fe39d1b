"""Results with remarks, marks and statuses, as people keep them."""

import json

import pytest

import footy
from tests.conftest import ROOT
from tests.reading.helpers import MATCHES, rows, written


@pytest.mark.parametrize(
    "header, template",
    [
        ("", "{date} {a} {ag} at {h} {hg}"),
        ("", "{date} {h} {hg}-{ag} {a} (HT 0-0)"),
        ("", "{date} {h} {hg} (Smith), {a} {ag}"),
        ("Date,Home,Away,HG,AG,Status", "{date},{h},{a},{hg},{ag},FT"),
        ("Date,Home,Away,Score", "{d}{m}{y},{h},{a},{hg}-{ag}"),
    ],
)
def test_typed_ways_read_as_the_clean_file(write, header, template):
    matches = [
        (date, home.replace(" 04", ""), away.replace(" 04", ""), *goals)
        for date, home, away, *goals in MATCHES
    ]
    assert rows(write(written(header, template, matches=matches))) == matches


def test_dates_without_separators(write):
    text = "Date,Home,Away,Score\n19082023,A,B,1-0\n9092023,B,A,2-2\n20092023,A,B,0-1\n"
    assert [row[0] for row in rows(write(text))] == ["2023-08-19", "2023-09-09", "2023-09-20"]


def test_a_winner_column_turns_scores_written_winner_first(write):
    text = "Home,Away,Winner,Score\nA,B,A,3-0\nC,D,D,1-0\nB,C,C,2-1\nD,A,D,4-2\n"
    assert [row[3:] for row in rows(write(text))] == [(3, 0), (0, 1), (1, 2), (4, 2)]


def test_a_match_in_play_is_no_result(write):
    text = "Home,Away,HG,AG,Status\nA,B,3,0,FT\nC,D,1,1,FT\nB,C,1,0,Live\n"
    assert [row[3:] for row in rows(write(text))] == [(3, 0), (1, 1), (None, None)]


def test_venue_marks_on_opponents(write):
    text = "Date,Team,Opponent,F,A\n2024-08-17,Aton,Cole (A),0,3\n2024-08-24,Aton,Dax (H),2,1\n"
    assert [row[1:] for row in rows(write(text))] == [("Cole", "Aton", 3, 0), ("Aton", "Dax", 2, 1)]


def test_a_json_list_for_each_round(write):
    keys = ("date", "home", "away", "home_goals", "away_goals")
    records = [dict(zip(keys, match, strict=True)) for match in MATCHES]
    rounds = {f"Round {at + 1}": records[2 * at : 2 * at + 2] for at in range(3)}
    assert rows(write(json.dumps(rounds), "rounds.json")) == MATCHES


def test_a_walkover_with_no_score_is_a_win_in_a_cup(world, write):
    def chances(score):
        played = write(f"Date,Home,Away,Score\n2024-06-14,Germany,Scotland,{score}\n")
        return footy.simulate("euro-2024", world, 500, results=played).to_frame()

    assert chances("H-W").equals(chances("3-0"))
    assert chances("A-W").equals(chances("0-3"))
    assert not chances("H-W").equals(chances("0-0"))


def test_away_yellow_cards_are_not_a_month(cli, write):
    path = write("Date,HomeTeam,AwayTeam,FTHG,FTAG,HY,AY\n2024-08-17,A,B,2,1,1,3\n")
    assert "month" not in cli("check", path).out


def test_an_unreadable_venue_in_a_log_is_named(write):
    text = written(
        "date,team,opponent,home,gf,ga", "{date},{h},{a},1,{hg},{ag}", "{date},{a},{h},0,{ag},{hg}"
    )
    assert rows(write(text)) == MATCHES
    with pytest.raises(footy.FootyError, match="line 2: '#DIV/0!' in home"):
        rows(write(text.replace(",1,", ",#DIV/0!,", 1)))


@pytest.mark.parametrize("kicks, winner", [("4-3", "Uruguay"), ("2-4", "Chile")])
def test_a_shoot_out_beside_the_score_settles_a_tie(world, write, kicks, winner):
    played = write(f"Home,Away,Score\nUruguay,Chile,1-1 ({kicks} pens)\n")
    cup = footy.simulate(ROOT / "examples" / "knockout-with-byes.toml", world, 50, results=played)
    assert cup.to_frame().set_index("team").semi_final[winner] == 1


def test_a_fixture_between_names_that_end_in_numbers_has_no_score(write):
    lines = (
        "= League 2025/26\n  Sat Aug/16\n    Aue v Jena 1-0\n    Hannover 96   v FC Schalke 04\n"
    )
    report = footy.check(write(lines, "league.txt"))
    assert (report.played, report.unplayed, report.home_goals) == (1, 1, 1)
