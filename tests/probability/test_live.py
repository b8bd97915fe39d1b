"""Forecasts during a match, and of a tie, against sums over SciPy's distributions."""

import pytest
from scipy.stats import skellam

import footy
from footy.probability.families import FAMILIES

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


@pytest.mark.parametrize("tie", [{}, {"first_leg": "0-3"}, {"first_leg": "1-0"}])
def test_kick_off_is_the_forecast_before_the_match_and_nothing_jumps(tie):
    def home_win(**live):
        return footy.predict("Peru", "Chile", **tie, **live).home_win

    assert home_win(minute=0) == home_win()
    for minute in (0, 44.999, 45, 90):
        assert home_win(minute=minute + 0.001) == pytest.approx(home_win(minute=minute), abs=1e-4)


@pytest.mark.parametrize(
    "options, left, lead",
    [
        ("--knockout --score 1-1 --minute 90 --extra-time", 1, 0),
        ("--knockout --score 1-2 --minute 95 --extra-time", 0.877, -1),
        ("--knockout --score 2-1 --minute 105", 0.563, 1),
        ("--first-leg 0-2 --score 2-0 --minute 110", 0.399, 0),
        ("--first-leg 2-0 --score 0-3 --minute 120", 0.07, -1),
        ("--knockout --minute 125", 0.02, 0),
    ],
)
def test_extra_time(cli, options, left, lead):
    home, away = {0: (1, 1), 1: (0.98, 1.09), -1: (1.09, 0.98)}[lead]
    rest = skellam(1.5 * 0.88 / 3 * left * home, 1.2 * 0.88 / 3 * left * away)
    found = predict(cli, *options.split())
    tie, live = found["knockout"], found["live"]
    assert live["extra_time"] and tie["extra_time"] == 1
    assert tie["shoot_out"] == pytest.approx(rest.pmf(-lead))
    assert tie["home_advances"] == pytest.approx(rest.sf(-lead) + rest.pmf(-lead) / 2)
    assert found["home_win"] == pytest.approx(rest.sf(live["away_goals"] - live["home_goals"]))


@pytest.mark.parametrize("family", FAMILIES)
def test_extra_time_starts_from_what_was_forecast_for_it(sample, family):
    model = footy.fit(sample, family=family)
    before = model.predict(*model.teams[:2], knockout=True)
    start = model.predict(*model.teams[:2], knockout=True, minute=90, extra_time=True).knockout
    assert before.knockout["shoot_out"] == pytest.approx(before.draw * start["shoot_out"], abs=1e-5)
    assert before.knockout["home_advances"] == pytest.approx(
        before.home_win + before.draw * start["home_advances"], abs=1e-5
    )


@pytest.mark.parametrize(
    "options, words",
    [
        ("--minute 93", "minute 90+3, in stoppage time. If it is extra time, add --extra-time."),
        ("--minute 93 --extra-time", "minute 93, in extra time."),
        ("--minute 122", "minute 120+2, in extra time."),
    ],
)
def test_the_output_says_which_period_it_is(cli, options, words):
    assert words in cli("predict", "--rates", 1, 1, "--knockout", *options.split()).out


@pytest.mark.parametrize(
    "options, words",
    [
        ("--minute 105", "there is no extra time"),
        ("--minute 93 --extra-time", "there is no extra time"),
        ("--knockout --extra-time", "--extra-time needs --minute"),
        ("--knockout --minute 80 --extra-time", "from 90 to 130"),
        ("--knockout --minute 80 --extra-time --score 1-0", "from 90 to 130"),
        ("--knockout --minute 131", "from 90 to 130"),
        ("--knockout --minute 90 --extra-time --score 1-0", "level after 90 minutes"),
        ("--first-leg 2-0 --minute 110 --score 5-1", "level after 90 minutes"),
        ("--first-leg 0-1 --minute 110", "level after 90 minutes"),
    ],
)
def test_impossible_states_are_refused(cli, options, words):
    ran = cli("predict", "--rates", 1, 1, *options.split())
    assert ran.code == 2 and words in " ".join(ran.err.split())


def test_the_last_minute_is_not_shown_as_certain(cli):
    assert "100%" not in cli("predict", "--rates", 1, 1, "--knockout", "--minute", 130).out
