"""Figures in results that follow from the matches, or from other figures, by a plain sum."""

import pytest
from scipy.stats import skellam

import footy
from tests.invented import league


def test_a_history_rates_the_stronger_team_higher():
    frame, logs = league(teams=6, matches=300)
    best, worst = (f"T{at}" for at in (logs[0] - logs[1]).argsort()[[-1, 0]])
    rows = footy.history([best, worst], frame, start="2021-10-01", every="month").to_frame()
    assert rows.ratio[rows.team == best].min() > 1 > rows.ratio[rows.team == worst].max()
    assert list(rows.ratio) == pytest.approx(list(rows.attack / rows.defence))


def test_a_backtest_counts_the_draws_that_it_tested():
    frame = league(teams=20, matches=200, days=300)[0]
    tested = frame[frame.date >= "2020-08-01"]
    report = footy.backtest(frame, start="2020-08-01", every="month")
    assert report.matches == len(tested)
    assert report.draws["observed"] == pytest.approx(
        (tested.home_score == tested.away_score).mean()
    )


def test_a_quarter_line_returns_half_the_stake_on_a_draw(cli):
    rows = cli("markets", "--rates", 1.5, 1.2, "--format", "json").json["markets"]
    bet = next(row for row in rows if (row["selection"], row["line"]) == ("home", -0.25))
    margin = skellam(1.5, 1.2)
    half = margin.pmf(0) / 2
    assert (bet["win"], bet["push"], bet["lose"]) == pytest.approx(
        (margin.sf(0), half, margin.cdf(-1) + half)
    )
