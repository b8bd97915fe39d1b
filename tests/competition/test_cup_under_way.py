"""A cup whose results are typed in round by round."""

import re

import pytest

import footy
from tests.competition.helpers import by_team, clubs, round_robin, season_of

CL = "champions-league-2026-27"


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
    notes = footy.simulate(CL, runs=50, results=results).notes
    assert "Arsenal v Borussia Dortmund on 2026-11-24" in " ".join(notes)
    assert not footy.simulate(CL, runs=50).overdue


def test_an_undated_result_does_not_suggest_hindsight(write):
    cup = footy.simulate(CL, runs=50, results=write("Dortmund 1-3 Arsenal", "five.txt"))
    assert "has seen" not in " ".join(cup.notes)


def test_an_entrant_that_withdrew_is_not_played_on(write):
    results = write("home,away,score,notes\nArsenal,Dortmund,3-1,\nComo,AEK,,Como withdrew\n")
    with pytest.raises(footy.FootyError, match=r"says that Como withdrew.*H-W"):
        footy.simulate(CL, runs=50, results=results)


def noted(write, text, cup=CL):
    forecast = footy.simulate(cup, runs=50, results=write(text, "typed.txt"))
    return forecast, " ".join(forecast.notes)


@pytest.mark.parametrize("day", ["24 Nov 2026 ", ""])
def test_a_result_the_other_way_round_is_turned_with_a_note(write, day):
    turned, notes = noted(write, f"{day}Dortmund 3-1 Arsenal")
    assert "Read Borussia Dortmund 3-1 Arsenal as Arsenal 1-3 Borussia Dortmund" in notes
    right, notes = noted(write, f"{day}Arsenal 1-3 Dortmund")
    assert turned.teams == right.teams and "other team at home" not in notes


def test_a_match_on_neutral_ground_may_be_either_way_round(write):
    cup, notes = noted(write, "14 Jun 2024 Scotland 1-5 Germany", "euro-2024")
    assert cup.played == 1 and "other team at home" not in notes


@pytest.mark.parametrize(
    "text, day, note",
    [
        ("24 Nov\nArsenal 3-1 Dortmund", "2026-11-24", "no year"),
        ("08/12/2026 Barcelona 3-1 Man City", "2026-12-08", "day first"),
        ("12/08/2026 Barcelona 3-1 Man City", "2026-12-08", "month first"),
        ("09/12/2026 Arsenal 2-0 Real Madrid", "2026-12-09", "day first"),  # or 12 September
        ("09/12 Arsenal 2-0 Real Madrid", "2026-12-09", "no year"),
    ],
)
def test_the_cups_days_settle_a_date(write, text, day, note):
    cup, notes = noted(write, text)
    assert cup.as_of == day and note in notes


def test_a_date_that_the_cup_leaves_open_is_asked_about(write):
    with pytest.raises(footy.FootyError, match="date_order"):
        noted(write, "03/04/2027 Arsenal 2-0 Real Madrid")
    with pytest.raises(footy.FootyError, match="not a real date"):
        noted(write, "24 Jul\nArsenal 3-1 Dortmund")


def test_a_short_name_that_fits_one_entrant_is_taken(write):
    cup, _ = noted(write, "Leipzig 1-0 Lens\nBrugge 1-2 Liverpool")
    assert cup.played == footy.simulate(CL, runs=50).played + 2


def test_all_unknown_names_are_listed_at_once(write):
    wanted = r"'Dortmnud' \(did you mean Borussia Dortmund\?\), 'Manchester' .*City.* 'Wigan' in"
    with pytest.raises(footy.FootyError, match=wanted):
        noted(write, "Arsenal 3-1 Dortmnud\nManchester 2-2 Napoli\nWigan 1-3 Bayern")


@pytest.mark.parametrize("cup, name", [(CL, "clubs"), ("euro-2024", "bundled")])
def test_a_leftover_model_is_named_as_the_cause(cli, cup, name):
    footy.fit(season_of(round_robin(clubs(6)))).save("footy-model.json")
    error = " ".join(cli("simulate", cup).err.split())
    assert error.startswith(f"Error: Add --model {name} ") and len(error) < 200


def test_the_table_so_far_counts_real_results_only(cli, write):
    before = by_team(footy.simulate(CL, runs=50, suppose="Arsenal 9-0 Dortmund"))["Arsenal"]
    after = by_team(noted(write, "Arsenal 3-1 Dortmund")[0])["Arsenal"]
    keys = ("group_played", "group_goal_difference", "group_points")
    changes = [after[key] - before[key] for key in keys]
    assert (before["group_played"], changes) == (4, [1, 2, 3])
    shown = cli("simulate", CL, "--groups", "--runs", 50).out
    assert re.search(r"# +League +P +GD +Pts", shown) and "Group League" not in shown


def test_each_group_has_its_own_table(write):
    teams = by_team(noted(write, "Germany 5-1 Scotland", "euro-2024")[0])
    places = [teams[name]["group_position"] for name in ("Germany", "Hungary", "Scotland", "Spain")]
    assert places == [1, 2, 4, 1]


def test_one_country_is_never_read_as_another(write):
    with pytest.raises(footy.FootyError, match=r"'Guinea'.*Equatorial Guinea"):
        noted(write, "Guinea 4-0 Sudan", "afcon-2025")
