"""Picks for pools, against sums over every score of SciPy's Poisson grid."""

from collections import Counter

import numpy as np
import pytest
from scipy.stats import poisson

import footy
from footy.probability.families import Poisson
from footy.probability.grid import GoalRates
from footy.probability.pool import POOLS, expected_points


def scores(rates, size=16):
    home, away = (poisson.pmf(range(size), rate) for rate in rates)
    return {(x, y): home[x] * away[y] for x, y in np.ndindex(size, size)}


def played_on(chances, more):
    after = Counter()
    for (x, y), chance in chances.items():
        for (i, j), share in more.items() if x == y else [((0, 0), 1)]:
            after[x + i, y + j] += chance * share
    return after


def paid(pick, score, exact=0, margin=0, result=0, close=0, draw=None):
    lead, real_lead = pick[0] - pick[1], score[0] - score[1]
    if np.sign(lead) != np.sign(real_lead):
        return 0
    out = abs(pick[0] - score[0]) + abs(pick[1] - score[1])
    usual = [draw] if lead == 0 and draw is not None else [result, margin * (lead == real_lead)]
    return max(*usual, exact * (out == 0), close * (out <= 1 or (out == 2 and lead == real_lead)))


OWN_RULES = [
    {"exact": 5, "margin": 2, "close": 3, "result": 1, "draw": 4},
    {"exact": 5, "margin": 4, "close": 3, "result": 2, "draw": 0},
    {"close": 1},
]


@pytest.mark.parametrize("rates", [(1.1, 1.0), (0.4, 2.6)])
@pytest.mark.parametrize("ending", ["90 minutes", "120 minutes", "shoot-out"])
@pytest.mark.parametrize(
    "options, rule",
    [
        ({}, {"exact": 4, "margin": 3, "result": 2}),
        ({"pool": "kicktipp"}, {"exact": 4, "margin": 3, "result": 2, "draw": 2}),
        ({"pool": "Superbru"}, {"exact": 3, "close": 1.5, "result": 1}),
        *((None, rule) for rule in OWN_RULES),
    ],
)
def test_picks_agree_with_brute_force(rates, ending, options, rule):
    chances = scores(rates)
    if ending != "90 minutes":
        chances = played_on(chances, scores(np.multiply(rates, 0.88 / 3), 10))
    if ending == "shoot-out":
        chances = played_on(chances, {(1, 0): 0.5, (0, 1): 0.5})
        rule = {name: value for name, value in rule.items() if name != "draw"}
    earned = {
        pick: sum(chance * paid(pick, score, **rule) for score, chance in chances.items())
        for pick in np.ndindex(7, 7)
    }
    picks = footy.pick(
        rates=rates,
        knockout=ending != "90 minutes",
        allow_draws=ending == "120 minutes",
        **({"points": rule} if options is None else options),
    ).picks
    for pick, best in zip(picks, sorted(earned.values())[::-1], strict=False):
        score = pick["home_goals"], pick["away_goals"]
        assert pick["expected_points"] == pytest.approx(best) == earned[score]
        assert pick["probability"] == pytest.approx(chances[score])


def test_kicktipp_prefers_a_win_between_even_sides_and_the_default_a_draw():
    def ranked(**options):
        return [
            (pick["home_goals"], pick["away_goals"], round(pick["expected_points"], 2))
            for pick in footy.pick(rates=(1, 1), **options).picks
        ]

    assert ranked(pool="kicktipp")[:2] == [(0, 1, 1.04), (1, 0, 1.04)]
    assert ranked()[0] == (0, 0, 1.06)
    ((_, grid),) = GoalRates.of(np.ones((2, 1)), Poisson()).grids()
    assert expected_points(grid, POOLS["kicktipp"])[0, 0, 0] == pytest.approx(0.89, abs=0.005)


@pytest.mark.parametrize("options", [{"rates": (0, 0)}, {"rates": (1, 1), "points": {"exact": 0}}])
def test_a_knockout_pick_is_no_draw_even_if_nothing_else_earns(options):
    picks = footy.pick(knockout=True, **options).picks
    assert all(pick["home_goals"] != pick["away_goals"] for pick in picks)


def test_each_fixture_of_a_file_gets_its_own_extra_time(write):
    pairs = [("Peru", "Chile"), ("Spain", "Malta"), ("Wales", "Brazil")]
    file = write("home,away\n" + "".join(f"{home},{away}\n" for home, away in pairs))
    together = footy.pick(fixtures=file, knockout=True).picks
    for pair, pick in zip(pairs, together, strict=True):
        alone = footy.pick(*pair, knockout=True).picks[0]
        assert pick["expected_points"] == pytest.approx(alone["expected_points"])


@pytest.mark.parametrize(
    "options, words",
    [
        ("", "3 for the margin of a win, 2 for the winner, 3 for a draw of another score."),
        ("--pool kicktipp", "2 for a draw of another score."),
        ("--pool superbru", "1.5 for the result and a close score"),
        ("--knockout", "2 for the winner. No draws"),
        ("--knockout --allow-draws", "after any extra time"),
    ],
)
def test_the_rule_is_stated(cli, options, words):
    command = ["pick", "--rates", 1, 1, *options.split()]
    assert words in " ".join(cli(*command).out.split())
    assert words in cli(*command, "--format", "json").json["rule"]


@pytest.mark.parametrize(
    "options, words",
    [
        ("--pool toto", "kicktipp, superbru"),
        ("--pool kicktipp --points exact=1", "--points has no effect"),
        ("--allow-draws", "without --knockout"),
        ("--knockout --points exact=3,draw=1", "add --allow-draws"),
        ("--points margin=-1", "margin in --points"),
        ("--points close=nan", "close in --points"),
    ],
)
def test_bad_usage(cli, options, words):
    ran = cli("pick", "--rates", 1, 1, *options.split())
    assert ran.code == 2 and words in " ".join(ran.err.split())
