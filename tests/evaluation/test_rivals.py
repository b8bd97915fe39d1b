import numpy as np
import pandas as pd
import pytest

import footy
from tests.invented import league, with_measures


def test_a_function_sees_only_the_past_and_is_scored():
    frame, seen = league()[0], []

    def always_the_same(results, fixtures):
        seen.append(results.date.max() < fixtures.date.min() and "home_goals" not in fixtures)
        return np.tile([0.5, 0.3, 0.2], (len(fixtures), 1))

    rival = footy.backtest(frame, "2021-01-01", compare=always_the_same).comparisons[0]
    tested = frame[frame.date >= "2021-01-01"]
    given = np.array([0.5, 0.3, 0.2])[1 - np.sign(tested.home_score - tested.away_score)]
    assert seen and all(seen) and rival["name"] == "always_the_same"
    assert rival["log_loss"] == pytest.approx(-np.log(given).mean())


def test_chances_that_do_not_add_up_are_refused():
    with pytest.raises(footy.FootyError, match="sum to 1"):
        footy.backtest(
            league()[0], "2021-01-01", compare=[lambda _, fixtures: np.ones((len(fixtures), 3))]
        )


def test_elo_lies_between_footy_and_the_base_rates(internationals):
    report = footy.backtest(internationals, "2022-01-01", every="quarter", compare="elo")
    assert report.rps < report.comparisons[0]["rps"] < report.base_rates["rps"] - 0.04


def test_the_breakdown_follows_from_the_forecasts():
    frame = with_measures(league()[0])
    frame["competition"] = np.where(frame.index % 3, "League", "Cup")
    report = footy.backtest(frame, "2021-01-01")
    rows = pd.DataFrame(report.forecasts)
    margins = rows.home_goals - rows.away_goals
    assert [part["competition"] for part in report.competitions] == ["League", "Cup"]
    for part in report.competitions:
        for key, prefix in (("rps", ""), ("market_rps", "market_")):
            errors = (rows[f"{prefix}home_win"] - (margins > 0)) ** 2
            errors += (rows[f"{prefix}away_win"] - (margins < 0)) ** 2
            own = errors[rows.competition == part["competition"]]
            assert (part["matches"], part[key]) == pytest.approx((len(own), own.mean() / 2))
