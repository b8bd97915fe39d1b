"""What a one-goal lead does to the second half."""

import numpy as np
import pandas as pd
import pytest

import footy

HOLDS, PRESSES = 0.7, 1.4


@pytest.fixture(scope="module")
def frame():
    rng = np.random.default_rng(0)
    pairs = [(home, away) for home in "ABCDEFGHIJ" for away in "ABCDEFGHIJ" if home != away] * 200
    frame = pd.DataFrame(pairs, columns=["HomeTeam", "AwayTeam"])
    frame["Date"] = pd.date_range("2024-01-01", periods=200).repeat(90)
    early = rng.poisson(1.4 * 0.437, (2, len(frame)))
    lead = early - early[::-1]
    late = rng.poisson(1.4 * 0.563 * np.select([lead == 1, lead == -1], [HOLDS, PRESSES], 1))
    frame[["FTHG", "FTAG", "HTHG", "HTAG"]] = np.vstack([early + late, early]).T
    return frame


def test_the_live_forecast_learns_how_safe_a_lead_is(frame):
    footy.fit(frame).save("model.json")
    model = footy.load("model.json")
    assert model.summary.one_goal_lead == pytest.approx([HOLDS, PRESSES], abs=0.1)
    ahead = frame[frame["HTHG"] - frame["HTAG"] == 1]
    held = (ahead["FTHG"] > ahead["FTAG"]).mean()
    assert model.predict("A", "B", score="1-0", minute=45).home_win == pytest.approx(held, abs=0.04)
    untaught = footy.fit(frame.drop(columns=["HTHG", "HTAG"]))
    assert untaught.predict("A", "B", score="1-0", minute=45).home_win > held + 0.08
    assert untaught.predict("A", "B").home_win == pytest.approx(model.predict("A", "B").home_win)


def test_a_fit_of_half_time_goals_learns_nothing_of_leads(frame):
    model = footy.fit(frame[:900], column={"home_goals": "HTHG", "away_goals": "HTAG"})
    assert model.summary.one_goal_lead == [0.98, 1.09]


def test_half_time_may_stand_in_brackets_after_the_score(frame):
    text = frame.astype(str)
    written = text.FTHG + "-" + text.FTAG + " (" + text.HTHG + "-" + text.HTAG + ")"
    in_brackets = frame[["HomeTeam", "AwayTeam", "Date"]].assign(Score=written)
    assert footy.fit(in_brackets).summary.one_goal_lead == footy.fit(frame).summary.one_goal_lead
