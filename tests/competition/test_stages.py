"""Each kind of stage, against an answer worked out another way."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest

import footy
from footy.competition.draws import drawn
from footy.competition.replay import replay
from footy.competition.runs import Runs
from footy.competition.sampling import RatingSampler
from footy.storage import competition_file
from tests.competition.helpers import by_team, clubs, round_robin, season_of
from tests.conftest import ROOT
from tests.invented import results

PAIR = """name = "Pair"
[[stages]]
kind = "table"
meetings = 1
groups.A = ["Spain", "Japan"]
[[stages]]
kind = "round"
name = "final"
matches = [{{ sides = ["2", "1"] }}]
{}
"""
JAPAN_FIRST = "Spain Japan 0 1"


@pytest.fixture
def japan_wins(world, write):
    """The chance that Japan, who finished above Spain, win a final with these entries."""

    def chance(entries, *rows):
        cup = write(PAIR.format(entries), "cup.toml")
        played = results(JAPAN_FIRST, *rows)
        report = footy.simulate(cup, world, 60_000, results=played, uncertainty=False)
        return by_team(report)["Japan"]["winner"]

    return chance


def close(chance):
    return pytest.approx(chance, abs=0.008)


def test_the_better_placed_side_hosts_and_may_win_a_draw(world, japan_wins):
    match = world.predict("Japan", "Spain", knockout=True)
    home = 'home = "better_placed"\n'
    assert japan_wins(home) == close(match.knockout["home_advances"])
    assert japan_wins(home + "extra_time = false") == close(match.home_win + match.draw / 2)
    level = home + 'extra_time = false\nlevel = "better_placed"'
    assert japan_wins(level) == close(match.home_win + match.draw)
    assert japan_wins(home + 'level = "more_points"') == close(match.home_win + match.draw)
    with_extra_time = match.knockout["home_advances"] + match.knockout["shoot_out"] / 2
    assert japan_wins(home + 'level = "better_placed"') == close(with_extra_time)


def test_the_better_placed_side_hosts_the_second_leg(world, japan_wins):
    exact = world.predict("Japan", "Spain", first_leg="0-1").knockout["home_advances"]
    assert japan_wins('home = "better_placed"\nlegs = 2', "Spain Japan 1 0") == close(exact)


def test_away_goals(japan_wins):
    legs = ("Spain Japan 1 0", "Japan Spain 2 1")
    assert japan_wins("legs = 2", *legs) == close(0.5)
    assert japan_wins("legs = 2\naway_goals = true", *legs) == 0


def test_best_of_three(world, japan_wins):
    entries = 'home = "better_placed"\nlegs = 3\nextra_time = false'
    home, away = world.predict("Japan", "Spain"), world.predict("Spain", "Japan")
    p, q = home.home_win + home.draw / 2, away.away_win + away.draw / 2
    assert japan_wins(entries) == close(p * q + (p * (1 - q) + (1 - p) * q) * p)
    assert japan_wins(entries, "Japan Spain 0 5") == close(q * p)
    assert japan_wins(entries, "Japan Spain 1 0", "Spain Japan 0 1") == 1
    # A third match shows that each side won one of the two shoot-outs.
    assert japan_wins(entries, "Japan Spain 1 1", "Spain Japan 0 0", "Japan Spain 2 0") == 1


SIX = ["Spain", "Japan", "Peru", "Ghana", "Wales", "Chile"]
IN_ORDER = [f"{one} {other} 1 0" for at, one in enumerate(SIX) for other in SIX[at + 1 :]]
TABLE = f'name = "Six"\n[[stages]]\nkind = "table"\nmeetings = 1\ngroups.A = {SIX}\n'


def rounds(*entries):
    return TABLE + "".join(f'[[stages]]\nkind = "round"\n{each}\n' for each in entries)


def test_reseeding_pairs_the_best_with_the_worst_left(world, write):
    cup = rounds(
        'name = "first"\nseeded = ["3-6"]',
        'name = "semi"\nseeded = ["1-2", "winners of first"]',
        'name = "final"\nseeded = ["winners of semi"]',
    )
    played = results(*IN_ORDER, "Peru Chile 0 1", "Ghana Wales 1 0")
    report = footy.simulate(write(cup, "cup.toml"), world, 10, results=played)
    assert report.next_ties == {"semi": [["Spain", "Chile"], ["Japan", "Ghana"]]}


def test_a_loser_may_have_a_second_chance(world, write):
    cup = rounds(
        'name = "first"\nmatches = [{id = 1, sides = ["1", "2"]}, {id = 2, sides = ["3", "4"]}]',
        'name = "second"\nmatches = [{id = 3, sides = ["L1", "W2"]}]',
        'name = "final"\nmatches = [{sides = ["W1", "W3"]}]',
    )
    played = results(*IN_ORDER, "Spain Japan 0 1", "Peru Ghana 2 0", "Spain Peru 3 0")
    teams = by_team(footy.simulate(write(cup, "cup.toml"), world, 500, results=played))
    assert [teams[name]["final"] for name in SIX] == [1, 1, 0, 0, 0, 0]
    assert [teams[name]["second"] for name in SIX] == [1, 1, 1, 0, 0, 0]


def test_a_seed_can_be_inherited(world, write):
    cup = rounds(
        'name = "semi"\nseeded = ["1-4"]\ninherit_seeding = {}',
        'name = "final"\nseeded = ["winners of semi"]',
    )
    played = results(*IN_ORDER, "Spain Ghana 0 1", "Japan Peru 1 0")
    for inherits, final in (("true", ["Ghana", "Japan"]), ("false", ["Japan", "Ghana"])):
        report = footy.simulate(write(cup.format(inherits), "cup.toml"), world, 10, results=played)
        assert report.pairings["final"] == [final]


@pytest.mark.parametrize(
    "points, totals, champion",
    [("kept", [15, 15], "Spain"), ("halved_up", [8, 9], "Japan"), ("halved_down", [7, 9], "Japan")],
)
def test_a_split_keeps_or_halves_points(write, points, totals, champion):
    rules = TABLE + (
        '[[stages]]\nkind = "split"\ntie_breaks = ["earlier_place"]\n'
        f'groups = [{{ name = "top", places = "1-2", points = "{points}" }}]\n'
    )
    report = footy.season(results(*IN_ORDER, "Spain Japan 0 4"), 10, rules=write(rules, "l.toml"))
    teams = by_team(report)
    assert [teams[name]["points"] for name in SIX[:3]] == [*totals, 9]
    assert [team["team"] for team in report.teams if team["title"]] == [champion]
    assert teams["Peru"]["position"] == 3


def test_groups_with_no_knock_out(world, write, cli):
    cup = write(
        f'name = "Groups"\n[[stages]]\nkind = "table"\ngroups.A = {SIX[:3]}\ngroups.B = {SIX[3:]}\n'
        '[zones]\nqualify = ["1-2A", "1B"]\n',
        "cup.toml",
    )
    teams = by_team(footy.simulate(cup, world, 500))
    assert teams["Japan"]["zones"]["qualify"] == pytest.approx(sum(teams["Japan"]["positions"][:2]))
    assert teams["Ghana"]["zones"]["qualify"] == pytest.approx(teams["Ghana"]["positions"][0])
    assert "Qualify" in cli("simulate", cup, "--runs", 50).out


def test_a_lone_group_has_plain_numbers_too(world, write):
    cup = 'name = "One"\n[groups]\nA = ["Spain", "Japan", "Peru"]\n[[rounds]]\nname = "final"\n'
    cup += 'matches = [{ id = 1, sides = ["1", "2"] }]'
    report = footy.simulate(write(cup, "cup.toml"), world, 200)
    assert sum(team["final"] for team in report.teams) == pytest.approx(2)


def draws_of(path, at, count):
    cup = competition_file.load(str(path))
    sampler, rng = RatingSampler.of_equals(len(cup.teams)), np.random.default_rng(0)
    runs, stage = Runs.begin(cup, sampler, count, rng, (), np.zeros(0)), cup.stages[at]
    teams = drawn(stage.name, stage.draw, runs.slots[stage.entrants], stage.group_of, runs)
    return cup, stage, teams


def test_a_draw_keeps_to_its_pots_and_limits():
    cup, table, teams = draws_of(ROOT / "examples" / "drawn-from-pots.toml", 0, 500)
    assert (teams[0] == cup.teams.index("Brazil")).all()
    for pot in table.draw.pots:
        assert (np.sort(teams[pot], axis=0) == np.sort(table.entrants[pot])[:, None]).all()
    for limit in table.draw.limits:
        assert np.isin(teams, limit.slots).reshape(8, 4, -1).sum(axis=1).max() == limit.most


def test_all_legal_draws_are_about_equally_likely(write):
    cup = write(
        'name = "D"\n[[stages]]\nkind = "table"\n'
        'groups = { A = ["a"], B = ["b"], C = ["c"], D = ["d"] }\npots = [["w", "x", "y", "z"]]\n'
        'limits = [{ teams = ["a", "w", "x"] }, { teams = ["b", "y"] }, { teams = ["c", "w"] }]',
        "cup.toml",
    )
    cup, _, teams = draws_of(cup, 0, 20_000)
    seen = Counter("".join(cup.teams[team] for team in run) for run in teams[1::2].T)
    legal = [
        "".join(p) for p in permutations("wxyz") if p[0] in "yz" and p[1] != "y" and p[2] != "w"
    ]
    assert {draw: count / 20_000 for draw, count in seen.items()} == pytest.approx(
        dict.fromkeys(legal, 1 / len(legal)), abs=0.012
    )


def test_an_impossible_draw_is_refused(world, write):
    cup = f'name = "D"\n[[stages]]\nkind = "table"\ngroups = {{ A = [], B = [] }}\npots = [{SIX}]\n'
    cup += f"limits = [{{ teams = {SIX[:3]} }}]"
    with pytest.raises(footy.FootyError, match="No draw"):
        footy.simulate(write(cup, "cup.toml"), world, 20)


def test_results_show_how_a_large_open_draw_fell(world, write):
    teams = list(world.rank(32).team[:32])
    cup = f'name = "Open"\n[[stages]]\nkind = "round"\nname = "r32"\npots = [{teams}]\n'
    for last, name in (("r32", "r16"), ("r16", "r8"), ("r8", "r4"), ("r4", "r2")):
        cup += f'[[stages]]\nkind = "round"\nname = "{name}"\npots = [["winners of {last}"]]\n'
    ties = [*zip(teams[:16], teams[16:], strict=True), *zip(teams[:4], teams[4:8], strict=True)]
    played = [{"home": one, "away": other, "score": "1-0"} for one, other in ties]
    found = by_team(footy.simulate(write(cup, "cup.toml"), world, 200, results=played))
    assert [found[team]["r16"] for team in teams] == [1] * 16 + [0] * 16
    assert [found[team]["r8"] for team in teams[:8]] == [1] * 4 + [0] * 4
    assert all(0 < found[team]["r8"] < 1 for team in teams[8:16])


def test_open_fixtures_are_new_opponents_from_the_other_group(write):
    east, west = clubs(16)[:8], clubs(16)[8:]
    cup = 'name = "C"\n[[stages]]\nkind = "table"\nmatches = 18\n'
    cup += f"groups.E = {east}\ngroups.W = {west}"
    cup = competition_file.load(str(write(cup, "cup.toml")))
    schedule = replay(cup, [], [], (), np.zeros(16), True).known.tables[0].schedules[0]
    hosts, lists = schedule.open_hosts, schedule.open_visitors
    assert list(np.bincount(hosts)) == [2] * 16
    assert len({tuple(visitors) for visitors in lists.T}) == lists.shape[1]
    for visitors in lists.T:
        assert list(np.bincount(visitors)) == [2] * 16 and ((hosts < 8) != (visitors < 8)).all()
        assert len(set(map(frozenset, zip(hosts, visitors, strict=True)))) == 32


def test_a_split_that_differs_in_each_run_agrees_with_a_plain_simulation(write):
    """The plain one plays each run in turn, from `predict`'s chances of each result."""
    teams, rng = clubs(4), np.random.default_rng(0)
    rows = season_of(round_robin(teams, 2)[:4], seed=3)
    rules = (
        'name = "S"\ntie_breaks = []\n[[stages]]\nkind = "table"\n[[stages]]\nkind = "split"\n'
        'groups = [{ name = "top", places = "1-2", meetings = 2, points = "halved_up" }]\n'
    )
    model = footy.fit(rows)
    report = footy.season(
        rows, 40_000, rules=write(rules, "l.toml"), model=model, uncertainty=False
    )
    chances = {}
    for pair in permutations(teams, 2):
        match = model.predict(*pair)
        chances[pair] = np.cumsum([match.home_win, match.draw])

    def play(points, pairs):
        for home, away in pairs:
            result = np.searchsorted(chances[home, away], rng.random())
            points[home] += (3, 1, 0)[result]
            points[away] += (0, 1, 3)[result]
        return sorted(points, key=lambda team: -points[team] + rng.random() / 2)

    champions, left = Counter(), [pair for pairs in round_robin(teams)[4:] for pair in pairs]
    for _ in range(20_000):
        points = {team["team"]: team["points"] for team in report.teams}
        top = play(points, left)[:2]
        champions[play({team: -(-points[team] // 2) for team in top}, permutations(top))[0]] += 1
    for team in report.teams:
        assert team["title"] == pytest.approx(champions[team["team"]] / 20_000, abs=0.015)
