import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from statsmodels.api import families

import footy
from tests.invented import league


@pytest.fixture(scope="module")
def frame():
    """Rest adds a tenth to a side's log rate for each day, and rain takes a fifth from both."""
    played, logs = league(matches=1_500)
    rng, count = np.random.default_rng(1), len(played)
    rest, rain = rng.integers(2, 9, (2, count)), rng.integers(2, size=count)
    sides = np.array([played[side].str[1:].astype(int) for side in ("home_team", "away_team")])
    goals = rng.poisson(
        np.exp(logs[0, sides] + logs[1, sides[::-1]] + 0.1 * (rest - 5) - 0.2 * rain)
    )
    return played.assign(
        home_score=goals[0],
        away_score=goals[1],
        home_rest=rest[0],
        away_rest=rest[1],
        rain=rain,
        trust=rng.uniform(0.2, 2, count),
    ).drop_duplicates(["date", "home_team", "away_team"])


def one_row_a_side(frame):
    return pd.concat(
        pd.DataFrame(
            {
                "goals": frame[f"{side}_score"],
                "team": frame[f"{side}_team"],
                "opponent": frame[f"{other}_team"],
                "rest": frame[f"{side}_rest"],
                "rain": frame.rain,
                "trust": frame.trust,
            }
        )
        for side, other in (("home", "away"), ("away", "home"))
    ).reset_index()


@pytest.mark.parametrize("weight", [None, "trust"])
def test_the_plain_fit_agrees_with_statsmodels(frame, weight):
    rows = one_row_a_side(frame)
    glm = smf.glm(
        "goals ~ team + opponent + rest + rain",
        rows,
        family=families.Poisson(),
        var_weights=rows.trust if weight else None,
    ).fit(tol=1e-12)
    model = footy.fit(frame, plain=True, covariate=["rest", "rain"], weight=weight)
    found = model.to_dict()["covariates"]
    assert [row["name"] for row in found] == ["rest", "rain"]
    for row in found:
        assert row["coefficient"] == pytest.approx(glm.params[row["name"]], abs=1e-6)
        assert row["standard_error"] == pytest.approx(glm.bse[row["name"]], abs=1e-6)
    asked = pd.DataFrame(
        {"team": ["T1", "T2"], "opponent": ["T2", "T1"], "rest": [3, 7], "rain": 1}
    )
    goals = model.predict("T1", "T2", covariate={"rest": (3, 7), "rain": 1}).expected_goals
    assert list(goals.values()) == pytest.approx(list(glm.predict(asked)), abs=1e-6)


def test_the_default_fit_finds_the_effects_and_saves_them(frame):
    footy.fit(frame, covariate=["rest", "rain"]).save("model.json")
    model = footy.load("model.json")
    for row, true in zip(model.to_dict()["covariates"], (0.1, -0.2), strict=True):
        assert abs(row["coefficient"] - true) < 3 * row["standard_error"] < abs(true)
    rested, tired = (
        model.predict("T1", "T2", covariate={"rest": rest}).home_win for rest in ((8, 2), (2, 8))
    )
    assert rested > model.predict("T1", "T2").home_win > tired


def test_a_real_effect_improves_a_backtest(frame):
    report = footy.backtest(
        frame, "2021-01-01", every="quarter", covariate="rest", compare=[{"covariate": None}]
    )
    assert report.rps < report.comparisons[0]["rps"] - 0.005


def test_a_match_of_no_weight_says_next_to_nothing(frame):
    routs = frame.assign(trust=1.0)
    is_doubted = (frame.home_team == "T1") & (frame.index % 2 == 0)
    routs.loc[is_doubted, ["home_score", "trust"]] = 9, 0
    weighed = footy.fit(routs, weight="trust").predict("T1", "T2").home_win
    assert weighed == pytest.approx(
        footy.fit(frame[~is_doubted]).predict("T1", "T2").home_win, abs=0.005
    )
