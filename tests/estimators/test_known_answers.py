"""Parts of the estimators, on results whose truth is known."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import logit

import footy
from footy.drift import Drift
from footy.estimators.draws import draw_corrections
from footy.estimators.elo import Elo
from footy.reading.reader import read_matches
from tests.invented import league, results


def test_the_textbook_prior_is_a_gamma_worth_so_many_goals():
    rows = np.array([[0, 1, 4, 0], [1, 2, 1, 1], [2, 0, 0, 3], [1, 0, 2, 5], [2, 1, 1, 0]])
    sides, goals, worth = rows.T[:2], rows.T[2:], 3

    def log_rates(point):
        return point[6] + point[sides] + point[3 + sides[::-1]]

    def loss(point):
        logs, ratings = log_rates(point), point[:6]
        return (np.exp(logs) - goals * logs).sum() + worth * (np.exp(ratings) - ratings).sum()

    frame = results(*(f"T{a} T{b} {x} {y}" for a, b, x, y in rows))
    model = footy.fit(frame, plain=True, prior=worth)
    found = [model.predict(f"T{a}", f"T{b}").expected_goals["home"] for a, b in sides.T]
    assert found == pytest.approx(np.exp(log_rates(minimize(loss, np.zeros(7)).x))[0], rel=1e-4)


def test_the_ranking_s_intervals_hold_about_95_in_100_true_ratios():
    frame, logs = league(teams=150, matches=4_000)
    teams = footy.fit(frame, plain=True, home_advantage=True).rank(all=True)
    truth = (logs[0] - logs[1])[[int(name[1:]) for name in teams.team]]
    truth = np.exp(truth - truth.mean() + np.log(teams.ratio).mean())  # only gaps can be known
    assert 0.9 < np.mean((teams.low < truth) & (truth < teams.high)) < 0.99


@pytest.mark.parametrize("rho", [-0.15, 0.0])
def test_the_draw_correction_finds_the_rho_behind_the_draws(rho):
    # With both rates 1, Dixon and Coles's 0-0 and 1-1 each gain -rho / e^2.
    share = 0.308508 - 2 * rho / np.e**2
    found = draw_corrections(
        np.array([[1.0, 1.0], [1.0, 0.0]]),
        np.ones((2, 2)),
        1e6 * np.array([share, 1 - share]),
        np.zeros(2, int),
        np.zeros(1, int),
    )
    assert found == pytest.approx([rho], abs=0.002)


def test_elo_forecasts_as_many_home_wins_as_there_were():
    frame = league(teams=12, matches=2_000, days=3_000)[0]
    matches = read_matches(frame).matches
    chances = Elo(matches).forecast(len(matches), matches.dates[-1], matches)[0]
    lead = frame.home_score - frame.away_score
    seen = [np.mean(lead > 0), np.mean(lead == 0), np.mean(lead < 0)]
    assert chances.mean(axis=1) == pytest.approx(seen, abs=0.02)


def test_elo_rewards_a_margin_by_the_published_factors():
    def log_odds_after(margin):
        matches = read_matches(results(f"A B {margin} 0")).matches
        return logit(Elo(matches).forecast(1, matches.dates[0], matches)[0][0, 0])

    # The factors are 1, 1.5, 1.75 and 2, and the log odds are linear in the points gained.
    one, *wider = map(log_odds_after, (1, 2, 3, 5))
    gains = np.array(wider) - one
    assert gains[0] > 0 and gains / gains[0] == pytest.approx([1, 1.5, 2])


def test_the_drift_ahead_is_that_of_a_random_walk_s_average():
    days = np.arange(200) + 0.5
    covariance = 0.04 / 365.25 * np.minimum.outer(days, days)
    ahead = Drift(0.04, 0, ()).variance_ahead(np.array([200.0]))
    assert ahead == pytest.approx([covariance.mean()], rel=1e-3)
