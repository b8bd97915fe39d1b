import pandas as pd
import pytest

import footy
from footy.storage import competition_file
from tests.competition.helpers import by_team
from tests.conftest import ROOT

BYES = ROOT / "examples" / "knockout-with-byes.toml"
FINAL = """name = "Final"
[[rounds]]
name = "final"
{}
matches = [{{ id = 1, sides = ["Spain", "Japan"] }}]
"""


@pytest.mark.parametrize(
    "name",
    [
        "world-cup-2006",
        "world-cup-2022",
        "world-cup-2026",
        "euro-2024",
        "afcon-2025",
        "copa-america-2024",
    ],
)
def test_replay_gives_what_happened(shared, internationals, world, name):
    report = footy.simulate(
        name,
        world,
        300,
        results=internationals,
        shootouts=internationals.with_name("shootouts.csv"),
    )
    teams = by_team(report)
    for real in pd.read_csv(shared / "competitions" / f"{name}-actual.csv").itertuples():
        reached = ["group", *report.rounds].index(real.furthest_round)
        assert [teams[real.team][stage] for stage in report.rounds] == [1] * reached + [0] * (
            len(report.rounds) - reached
        )
        assert teams[real.team]["positions"][real.group_position - 1] == 1
    assert "has seen matches" in report.notes[-1]


def test_round_of_32_follows_from_the_group_results(internationals, world):
    report = footy.simulate(
        "world-cup-2026", world, 300, results=internationals, before="2026-06-28"
    )
    real = [
        ["Germany", "Paraguay"],
        ["France", "Sweden"],
        ["Belgium", "Senegal"],
        ["Switzerland", "Algeria"],
    ]
    assert len(report.pairings["round_of_32"]) == 16
    assert all(tie in report.pairings["round_of_32"] for tie in real)


@pytest.mark.parametrize(
    "order, second", [(None, 0.5), ("Denmark,Slovenia", 1), ("slovenia,denmark", 0)]
)
def test_lots_unless_the_order_is_given(internationals, world, order, second):
    report = footy.simulate(
        "euro-2024", world, 4_000, results=internationals, before="2024-06-27", order=order
    )
    assert by_team(report)["Denmark"]["positions"][1] == pytest.approx(second, abs=0.03)


def test_every_row_of_thirds_is_the_published_one(shared):
    for name in ("world-cup-2026", "euro-2024", "afcon-2025", "asian-cup-2027"):
        table, thirds, first_round = competition_file.load(name).stages[:3]
        winners = {group.places[0]: f"1{group.name}" for group in table.groups}
        against = {
            b - thirds.places[0]: winners[a]
            for a, b in first_round.entrants.T
            if b in thirds.places
        }
        for row in pd.read_csv(shared / "competitions" / f"{name}-third-place.csv").to_dict(
            "records"
        ):
            groups = thirds.allocation[sum(1 << ord(letter) - 65 for letter in row["groups"])]
            assert all(
                row[against[slot]] == "3" + chr(65 + group) for slot, group in enumerate(groups)
            )


def test_small_bracket_agrees_with_the_exact_sum(world):
    def beats(team, rival):
        if rival == "Brazil":  # the host
            return 1 - beats(rival, team)
        return world.predict(team, rival, neutral=team != "Brazil", knockout=True).knockout[
            "home_advances"
        ]

    def winner(top, bottom):
        halves = ((top, bottom), (bottom, top))
        return {
            team: p * sum(q * beats(team, rival) for rival, q in other.items())
            for own, other in halves
            for team, p in own.items()
        }

    left, right = (
        winner({seed: 1}, winner({one: 1}, {two: 1}))
        for seed, one, two in (("Brazil", "Uruguay", "Chile"), ("Argentina", "Colombia", "Ecuador"))
    )
    teams = by_team(footy.simulate(BYES, world, 200_000, uncertainty=False))
    for team, chance in winner(left, right).items():
        assert abs(teams[team]["winner"] - chance) < 4 * teams[team]["error"]


def test_two_legs_agree_with_predict(world, write):
    first_leg = write("Home,Away,Score\nSpain,Japan,1-2")
    report = footy.simulate(
        write(FINAL.format("legs = 2"), "cup.toml"), world, results=first_leg, uncertainty=False
    )
    exact = world.predict("Japan", "Spain", first_leg="2-1").knockout["home_advances"]
    assert by_team(report)["Japan"]["winner"] == pytest.approx(exact, abs=0.006)


@pytest.mark.parametrize("kicks, chance", [(None, 0.5), ("home,away,winner\nJapan,Spain,japan", 1)])
def test_a_level_final_goes_by_the_shoot_out(world, write, kicks, chance):
    report = footy.simulate(
        write(FINAL.format(""), "cup.toml"),
        world,
        10_000,
        results=write("Spain,Japan,1,1"),
        shootouts=kicks and write(kicks, "kicks.csv"),
    )
    assert by_team(report)["Japan"]["winner"] == pytest.approx(chance, abs=0.02)


def test_a_result_outside_the_bracket_is_refused(world, write):
    with pytest.raises(footy.FootyError, match="does not fit"):
        footy.simulate(BYES, world, 100, results=write("Uruguay,Ecuador,1,0"))


@pytest.mark.parametrize(
    "name, sizes",
    [
        ("world-cup-2026", [32, 16, 8, 4, 2, 1]),
        (ROOT / "examples" / "drawn-from-pots.toml", [16, 8, 4, 2, 1]),
    ],
)
def test_each_round_has_its_number_of_teams(world, name, sizes):
    report = footy.simulate(name, world, 3_000, seed=4)
    assert list(report.to_frame()[report.rounds].sum()) == pytest.approx(sizes)
    assert report.teams == footy.simulate(name, world, 3_000, seed=4).teams


def test_doubt_and_a_missing_player_lower_the_favourite(world):
    exact, doubtful, weakened = (
        by_team(footy.simulate("world-cup-2022", world, 60_000, **options))["Spain"]["winner"]
        for options in ({"uncertainty": False}, {}, {"adjust": "Spain:attack=-15%"})
    )
    assert exact > doubtful > weakened


def test_fixtures_put_hosts_at_home():
    fixtures = footy.group_fixtures("world-cup-2026").to_frame()
    assert len(fixtures) == 72
    assert dict(fixtures[~fixtures.neutral].home.value_counts()) == {
        "Mexico": 3,
        "Canada": 3,
        "United States": 3,
    }


@pytest.mark.parametrize(
    "rows", ["Mexico,South Africa,2-0\n" * 2, "Mexico,South Africa,2-0\nSpain,France,1-0"]
)
def test_a_slip_in_group_results_is_not_taken_for_a_knock_out(world, write, rows):
    with pytest.raises(footy.FootyError, match="unfinished"):
        footy.simulate("world-cup-2026", world, 100, results=write(rows))


def test_a_team_that_is_out_cannot_play_on(world, write):
    rows = "Uruguay,Chile,1,0\nColombia,Ecuador,1,0\nChile,Ecuador,1,0"
    with pytest.raises(footy.FootyError, match="Chile v Ecuador"):
        footy.simulate(BYES, world, 100, results=write(rows))


def test_the_second_leg_is_at_the_other_ground(world, write):
    cup = write(FINAL.format("legs = 2"), "cup.toml")
    report = footy.simulate(cup, world, results=write("Japan,Spain,2,1"), uncertainty=False)
    exact = world.predict("Spain", "Japan", first_leg="1-2").knockout["home_advances"]
    assert by_team(report)["Spain"]["winner"] == pytest.approx(exact, abs=0.006)


def test_a_replay_needs_no_luck(internationals, world):
    assert footy.simulate("euro-2024", world, 1, results=internationals).teams[0]["team"] == "Spain"


def test_fixtures_follow_the_order_of_the_draw():
    first = footy.group_fixtures("world-cup-2026").fixtures[:6]
    assert [(row["home"], row["away"]) for row in first] == [
        ("Mexico", "Czech Republic"),
        ("Czech Republic", "South Africa"),
        ("Czech Republic", "South Korea"),
        ("Mexico", "South Africa"),
        ("Mexico", "South Korea"),
        ("South Africa", "South Korea"),
    ]
