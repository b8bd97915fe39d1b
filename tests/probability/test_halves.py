"""Half-time markets and combinations, against sums over two independent halves."""

import numpy as np
import pytest
from scipy import stats

import footy
from footy.errors import UsageError
from footy.probability.clock import share_left

RATES = (1.7, 0.9)
SIGNS = {"home": 1, "draw": 0, "away": -1}


def halves(minute=0):
    """Each side's goals by half-time and by full time, and their joint chance."""
    second = share_left(45)
    goals = np.indices((14,) * 4)
    shares = (share_left(minute) - second, second)
    means = [rate * share for share in shares for rate in RATES]
    chances = np.prod([stats.poisson.pmf(*pair) for pair in zip(goals, means, strict=True)], axis=0)
    return goals[0], goals[1], goals[0] + goals[2], goals[1] + goals[3], chances


def wins(report, market):
    return {row["selection"]: row["win"] for row in report.markets if row["market"] == market}


@pytest.mark.parametrize("minute", [0, 30])
def test_half_time_markets(minute):
    early_home, early_away, home, away, chances = halves(minute)
    report = footy.markets(rates=RATES, minute=minute)
    for first, sign in SIGNS.items():
        at_half = np.sign(early_home - early_away) == sign
        assert wins(report, "half_time_result")[first] == pytest.approx(chances[at_half].sum())
        for last, end in SIGNS.items():
            both = chances[at_half & (np.sign(home - away) == end)].sum()
            assert wins(report, "half_time_full_time")[f"{first}_{last}"] == pytest.approx(both)


def test_a_lead_late_in_the_first_half_all_but_stands():
    report = footy.markets(rates=RATES, minute=44.9, score="0-1")
    assert wins(report, "half_time_result")["away"] > 0.99


def test_combinations_are_priced_jointly():
    early_home, early_away, home, away, chances = halves()
    expected = {
        "result:home,total:over:2.5": (home > away) & (home + away > 2),
        "both_to_score:yes,handicap:away:1.5": (home > 0) & (away > 0) & (home - away < 2),
        "half_time_result:draw,correct_score:2-1": (early_home == early_away)
        & (home == 2)
        & (away == 1),
        "double_chance:draw_or_away,clean_sheet:home": (home == 0) & (away == 0),
        "half_time_result:home,half_time_full_time:draw_home": home < 0,
    }
    found = wins(footy.markets(rates=RATES, combine=list(expected)), "combination")
    assert found == pytest.approx({bet: chances[won].sum() for bet, won in expected.items()})


def test_a_combination_counts_the_goals_so_far():
    report = footy.markets(
        rates=RATES, score="1-1", minute=70, combine="result:home,both_to_score:yes"
    )
    assert list(wins(report, "combination").values()) == pytest.approx(
        [wins(report, "result")["home"]]
    )


@pytest.mark.parametrize("bets", ["result:home", "result:home,total:over:2", "result:home,"])
def test_a_combination_that_cannot_be_priced_is_refused(bets):
    with pytest.raises(UsageError):
        footy.markets(rates=RATES, combine=bets)


def test_long_prices_are_plain_numbers(cli):
    shown = cli("markets", "--rates", 9, 0.01, "--odds", 1.001, 5000, 250000).out
    assert "250,000" in shown and "e+" not in shown
