"""Scores, intervals and returns, against sums done on paper or by SciPy."""

import numpy as np
import pytest
from scipy import stats

from footy.evaluation.accuracy import calibration, compare, mean_with_interval
from footy.evaluation.walk import period_starts
from footy.probability.scoring import scores


def test_the_three_scores_of_one_forecast():
    found = scores(np.tile([[0.5], [0.3], [0.2]], 3), np.arange(3))
    assert found["rps"] == pytest.approx([0.145, 0.145, 0.445])
    assert found["brier"] == pytest.approx([0.38, 0.78, 0.98])
    assert found["log_loss"] == pytest.approx(-np.log([0.5, 0.3, 0.2]))


@pytest.mark.parametrize("size", [2, 30, 900])
def test_the_interval_of_a_mean_is_the_normal_one(size):
    values = np.random.default_rng(size).normal(3, 2, size)
    found = mean_with_interval(values)
    expected = stats.norm.interval(0.95, values.mean(), stats.sem(values))
    assert (found["low"], found["high"]) == pytest.approx(expected, abs=1e-6)


def test_a_rival_is_compared_match_by_match_where_it_has_a_forecast():
    rng = np.random.default_rng(0)
    ours, theirs = (rng.dirichlet([4, 3, 3], 50).T for _ in range(2))
    outcomes = rng.integers(3, size=50)
    theirs[:, :10] = np.nan
    gaps = [np.log(theirs[outcomes[at], at] / ours[outcomes[at], at]) for at in range(10, 50)]
    low, high = stats.norm.interval(0.95, np.mean(gaps), stats.sem(gaps))
    found = compare("rival", ours, theirs, outcomes)
    assert found["matches"] == 40
    assert found["difference"]["log_loss"] == pytest.approx(
        {"mean": np.mean(gaps), "low": low, "high": high}, abs=1e-6
    )


def test_calibration_counts_every_forecast_in_its_bin():
    bins = calibration(np.array([[0.52, 0.56], [0.25, 0.29], [0.23, 0.15]]), np.array([0, 1]))
    found = [(row["low"], row["forecasts"], row["forecast"], row["observed"]) for row in bins]
    expected = [(0.1, 1, 0.15, 0), (0.2, 3, 0.77 / 3, 1 / 3), (0.5, 2, 0.54, 0.5)]
    assert np.array(found) == pytest.approx(np.array(expected))


def test_weeks_start_on_monday():
    days = np.array(["2024-06-09", "2024-06-10", "2024-06-16"], "M8[D]")  # Sunday, Monday, Sunday
    starts = period_starts(days, "week").astype(str).tolist()
    assert starts == ["2024-06-03", "2024-06-10", "2024-06-10"]
