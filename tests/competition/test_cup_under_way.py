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
