"""A cup whose results are typed in round by round."""

import pytest

import footy

CL = "champions-league-2026-27"


def by_team(cup):
    return {team["team"]: team for team in cup.teams}


def test_a_round_that_some_skip_is_not_titled_by_its_name(cli):
    cup = footy.simulate(CL, runs=500)
    assert cup.skipped_rounds == {"play_off": 24}
    for team in cup.teams:
        either = team["plays_in"]["play_off"] + team["zones"]["top_eight"]
        assert team["play_off"] == pytest.approx(either, abs=1e-6)
    shown = cli("simulate", CL, "--runs", 50).out
    assert "Top 24" in shown.splitlines()[3] and "Play-off" not in shown


def test_a_cup_with_no_byes_has_no_skipped_round():
    cup = footy.simulate("euro-2024", runs=50)
    assert not cup.skipped_rounds and "plays_in" not in cup.teams[0]


def test_a_forgotten_round_is_told_of(cli, write):
    results = write("8 Dec 2026 Barcelona 3-1 Man City", "six.txt")
    ran = cli("simulate", CL, "--results", results, "--runs", 50)
    assert ran.out.splitlines()[1].startswith("18 earlier matches have no result")
    assert "Arsenal v Borussia Dortmund on 2026-11-24" in " ".join(ran.err.split())
    assert not footy.simulate(CL, runs=50).overdue


def test_an_undated_result_does_not_suggest_hindsight(write):
    cup = footy.simulate(CL, runs=50, results=write("Dortmund 1-3 Arsenal", "five.txt"))
    assert "has seen" not in " ".join(cup.notes)


def test_an_entrant_that_withdrew_is_not_played_on(write):
    results = write("home,away,score,notes\nArsenal,Dortmund,3-1,\nComo,AEK,,Como withdrew\n")
    with pytest.raises(footy.FootyError, match=r"says that Como withdrew.*H-W"):
        footy.simulate(CL, runs=50, results=results)
