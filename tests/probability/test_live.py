"""Forecasts during a match, and of a tie, against sums over SciPy's distributions."""

import pytest
from scipy.stats import skellam

LEFT_AT_HALF_TIME = 0.563


def predict(cli, *options):
    return cli("predict", "--rates", 1.5, 1.2, *options, "--format", "json").json


@pytest.mark.parametrize(
    "score, factors", [((1, 0), (0.98, 1.09)), ((0, 2), (1.09, 0.98)), ((1, 1), (1, 1))]
)
def test_the_side_behind_presses_and_the_leader_eases(cli, score, factors):
    found = predict(cli, "--minute", 45, "--score", "{}-{}".format(*score))
    home, away = 1.5 * LEFT_AT_HALF_TIME * factors[0], 1.2 * LEFT_AT_HALF_TIME * factors[1]
    assert found["expected_goals"] == pytest.approx(
        {"home": score[0] + home, "away": score[1] + away}
    )
    assert found["home_win"] == pytest.approx(skellam.sf(score[1] - score[0], home, away))


def test_in_a_second_leg_the_side_behind_on_aggregate_presses(cli):
    found = predict(cli, "--minute", 45, "--score", "1-0", "--first-leg", "0-3")
    assert found["expected_goals"] == pytest.approx(
        {"home": 1 + 1.5 * LEFT_AT_HALF_TIME * 1.09, "away": 1.2 * LEFT_AT_HALF_TIME * 0.98}
    )


def test_a_level_tie_has_a_slower_half_hour_and_then_a_coin_toss(cli):
    match, extra = skellam(1.5, 1.2), skellam(1.5 * 0.88 / 3, 1.2 * 0.88 / 3)
    tie = predict(cli, "--first-leg", "1-2")["knockout"]
    assert tie["extra_time"] == pytest.approx(match.pmf(1))
    assert tie["shoot_out"] == pytest.approx(match.pmf(1) * extra.pmf(0))
    assert tie["home_advances"] == pytest.approx(
        match.sf(1) + match.pmf(1) * (extra.sf(0) + extra.pmf(0) / 2)
    )
