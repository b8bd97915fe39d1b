"""Small competitions whose answers can be worked out on paper."""

from itertools import combinations, permutations

import numpy as np
import pytest

import footy
from footy.competition.runner import Outcome
from tests.invented import results

THIRDS = """name = "Thirds"
[groups]
A = ["Spain", "Japan", "Peru"]
B = ["France", "Ghana", "Chile"]
C = ["Brazil", "Egypt", "Wales"]
[best_thirds]
count = 2
tie_breaks = ["goal_difference"]
{}
[[rounds]]
name = "semi_final"
matches = [{{ id = 1, sides = ["1A", "T2"] }}, {{ id = 2, sides = ["1B", "T1"] }}]
[[rounds]]
name = "final"
matches = [{{ id = 3, sides = ["W1", "W2"] }}]
"""
# The thirds: Wales have 1 point and -6, Chile 0 and -2, Peru 0 and -4.
GROUP_RESULTS = results(
    *("Spain Japan 1 0", "Spain Peru 2 0", "Japan Peru 2 0"),
    *("France Ghana 1 0", "France Chile 1 0", "Ghana Chile 1 0"),
    *("Brazil Egypt 1 0", "Brazil Wales 6 0", "Egypt Wales 0 0"),
)
DRAWN = """name = "Drawn"
[[rounds]]
name = "semi_final"
draws = [["Brazil", "Andorra"]]
matches = [{ id = 1, sides = ["Spain", "Brazil"] }, { id = 2, sides = ["Malta", "Andorra"] }]
[[rounds]]
name = "final"
matches = [{ id = 3, sides = ["W1", "W2"] }]
"""


def test_the_best_thirds_go_through_by_points_and_then_goal_difference(world, write):
    cup = write(THIRDS.format(""), "cup.toml")
    report = footy.simulate(cup, world, 50, results=GROUP_RESULTS)
    assert report.pairings["semi_final"] == [["Spain", "Chile"], ["France", "Wales"]]


def test_a_table_of_thirds_places_the_best_by_their_groups(world, write):
    cup = write(THIRDS.format('table = ["AB", "AC", "BC"]'), "cup.toml")
    report = footy.simulate(cup, world, 50, results=GROUP_RESULTS)
    assert report.pairings["semi_final"] == [["Spain", "Wales"], ["France", "Chile"]]


def test_a_draw_gives_each_pairing_half_the_time(world, write):
    report = footy.simulate(write(DRAWN, "cup.toml"), world, 10_000, uncertainty=False)
    chances = [
        world.predict("Brazil", rival, neutral=True, knockout=True).knockout["home_advances"]
        for rival in ("Spain", "Malta")
    ]
    brazil = next(team for team in report.teams if team["team"] == "Brazil")
    assert chances[1] - chances[0] > 0.3  # or the draw would hardly matter
    assert brazil["final"] == pytest.approx(np.mean(chances), abs=0.02)
    assert not report.pairings.get("semi_final")


def test_a_draw_leaves_group_positions_alone(world, write):
    cup = write(
        'name = "Drawn"\n[groups]\nA = ["Spain", "Japan"]\nB = ["France", "Ghana"]\n'
        '[[rounds]]\nname = "semi_final"\ndraws = [["2A", "2B"]]\n'
        'matches = [{ id = 1, sides = ["1A", "2B"] }, { id = 2, sides = ["1B", "2A"] }]\n'
        '[[rounds]]\nname = "final"\nmatches = [{ id = 3, sides = ["W1", "W2"] }]\n',
        "cup.toml",
    )
    played = write("Home,Away,Score\nSpain,Japan,1-0\nFrance,Ghana,2-0\n")
    teams = footy.simulate(cup, world, 200, results=played).teams
    assert {team["team"]: team["positions"][1] for team in teams} == {
        "Spain": 0,
        "France": 0,
        "Japan": 1,
        "Ghana": 1,
    }


def test_the_error_of_a_chance_is_that_of_a_binomial_share(world, write):
    for team in footy.simulate(write(DRAWN, "cup.toml"), world, 400).teams:
        share = team["winner"]
        assert team["error"] == pytest.approx((share * (1 - share) / 400) ** 0.5)


def test_two_group_legs_give_each_side_a_home_match(write):
    cup = write("group_legs = 2\n" + THIRDS.format(""), "cup.toml")
    fixtures = [row for row in footy.group_fixtures(cup).fixtures if row["group"] == "A"]
    assert sorted((row["home"], row["away"], row["neutral"]) for row in fixtures) == sorted(
        (*pair, False) for pair in permutations(["Spain", "Japan", "Peru"], 2)
    )


@pytest.mark.parametrize("top, relegated", [(1, 0), (2, 1), (3, 2), (4, 3)])
def test_the_top_and_the_relegated_are_as_many_as_asked(top, relegated):
    # The earlier letter wins both matches, so the table ends in alphabetical order.
    rows = [row for a, b in combinations("ABCDEF", 2) for row in (f"{a} {b} 2 1", f"{b} {a} 0 3")]
    teams = footy.season(results(*rows), 10, top=top, relegated=relegated).teams
    assert [team["team"] for team in teams] == list("ABCDEF")
    assert [team["title"] for team in teams] == [1, 0, 0, 0, 0, 0]
    assert [team["top"] for team in teams] == [1] * top + [0] * (6 - top)
    assert [team["relegation"] for team in teams] == [0] * (6 - relegated) + [1] * relegated


def test_the_range_of_points_leaves_a_tenth_at_each_end():
    even = Outcome(np.ones((1, 1)), {}, {}, {}, np.full((1, 100), 0.01), least_points=1)
    assert np.ravel(even.points_range(0.8)).tolist() == [11, 90]
    assert even.expected_points() == pytest.approx([50.5])
