import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from statsmodels.genmod.families import Poisson

import footy
from footy.ascent import Step, ascend
from footy.estimators.textbook.pairings import Pairings
from footy.estimators.textbook.solver import Observed, solve
from footy.estimators.textbook.uncertainty import rating_covariances
from footy.probability.families import FAMILIES
from footy.reading.reader import read_matches
from tests.invented import league, results


@pytest.mark.parametrize(
    "source, since, expected, within",
    [
        ("leagues/premier-league/season-2324.csv", None, -1135.285, 5e-4),
        ("leagues/premier-league", None, -36923.807, 5e-4),
        ("internationals/results.csv", "2018-01-01", -22369.34, 5e-3),
        ("internationals/results.csv", None, -148895.81, 5e-3),
    ],
)
def test_reference_log_likelihoods(shared, source, since, expected, within):
    model = footy.fit(shared / "data" / source, since=since, plain=True, home_advantage=True)
    assert model.log_likelihood == pytest.approx(expected, abs=within)


@pytest.mark.parametrize("half_life", [None, 200])
def test_agrees_with_statsmodels(sample, half_life):
    frame = (
        pd.read_csv(sample, parse_dates=["date"])
        .query("division == 'Serie A' and date > '2016-07-01'")
        .dropna()
    )
    frame["neutral"] = np.arange(len(frame)) % 7 == 0
    weights = 0.5 ** ((frame.date.max() - frame.date).dt.days / (half_life or np.inf))
    sides = pd.concat(
        pd.DataFrame(
            {
                "goals": frame[f"{own}_score"],
                "team": frame[f"{own}_team"],
                "rival": frame[f"{other}_team"],
                "home": 1.0 * (~frame.neutral & (own == "home")),
                "weight": weights,
            }
        )
        for own, other in (("home", "away"), ("away", "home"))
    ).reset_index(drop=True)
    glm = smf.glm(
        "goals ~ team + rival + home", sides, family=Poisson(), var_weights=sides.weight
    ).fit(tol=1e-12)
    model = footy.fit(frame, plain=True, home_advantage=True, half_life=half_life)
    rates = footy.predict_fixtures(frame, model=model).to_frame()[
        ["expected_goals_home", "expected_goals_away"]
    ]
    assert rates.to_numpy().T.ravel() == pytest.approx(glm.fittedvalues.to_numpy(), abs=1e-6)
    assert model.home_advantage == pytest.approx(np.exp(glm.params["home"]), abs=1e-6)
    assert model.log_likelihood == pytest.approx(glm.llf, abs=1e-6)

    contrast = pd.Series(0.0, glm.params.index)
    for kind, sign in (("team", 1), ("rival", -1)):
        contrast[contrast.index.str.startswith(kind)] = -sign / 20
        contrast[f"{kind}[T.Juventus]"] += sign
    juventus = model.rank(all=True).set_index("team").loc["Juventus"]
    error = (contrast @ glm.cov_params() @ contrast) ** 0.5
    assert np.log(juventus.high / juventus.ratio) == pytest.approx(1.96 * error, rel=1e-3)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("prior", [0, 5])
def test_objective_never_falls(family, prior):
    matches = read_matches(league(1, 30, 900, FAMILIES[family](0.2))[0]).matches.results()
    pairings = Pairings.of(matches.sides, ~matches.neutral, 30, prior, True)
    ones = np.ones(matches.sides.shape)
    observed = Observed(matches.goals, ones[0], ones, np.zeros((0, *ones.shape)))
    objectives = solve(pairings, observed, FAMILIES[family]()).objectives
    assert objectives[-1] > objectives[0]
    assert np.diff(objectives).min() > -1e-9


def test_failure_to_converge_is_an_error():
    with pytest.raises(footy.ConvergenceError):
        ascend(
            lambda point: Step(point[0], point + 1, np.ones(1)), np.zeros(1), 1e-6, most_steps=50
        )


def test_teams_without_a_finite_estimate_are_named_and_refused():
    frame = results("A B 1 1", "B C 2 2", "C A 1 3", "A Blank 4 0", "Blank B 0 2", "Wall A 1 0")
    model = footy.fit(frame, plain=True)
    assert model.to_dict()["unrated"] == {"Blank": "never scored", "Wall": "never conceded"}
    assert set(model.rank(all=True).team) == {"A", "B", "C"}
    with pytest.raises(footy.FootyError, match="Blank has no finite"):
        model.predict("A", "Blank")
    assert footy.fit(frame).predict("A", "Blank").home_win > 0.5


def test_the_five_unrated_sides_before_the_2006_world_cup(internationals):
    model = footy.fit(internationals, since="2004-06-09", before="2006-06-09", plain=True)
    assert set(model.to_dict()["unrated"]) == {
        "Belize",
        "Dominican Republic",
        "Equatorial Guinea",
        "Seychelles",
        "Tibet",
    }


@pytest.mark.parametrize(
    "rows",
    [
        ("A B 1 1", "B C 2 2", "C A 0 3"),
        ("A B 0 1", "B C 0 2", "C A 0 3", "B A 0 1", "C B 0 1", "A C 0 2"),
    ],
)
def test_an_infinite_home_advantage_is_an_error(rows):
    with pytest.raises(footy.FootyError, match="plain"):
        footy.fit(results(*rows), plain=True, home_advantage=True)


@pytest.mark.parametrize(
    "name, shape",
    [
        ("poisson", 0),
        ("dixon-coles", -0.15),
        ("bivariate-poisson", 0.3),
        ("negative-binomial", 0.2),
        ("skellam", 0),
        ("zero-inflated-skellam", 0.12),
    ],
)
def test_each_family_recovers_its_parameters(name, shape):
    frame, logs = league(2, teams=6, matches=40_000, family=FAMILIES[name](shape), days=60_000)
    model = footy.fit(frame, plain=True, home_advantage=True, family=name)
    ratios = model.rank(all=True).sort_values("team").ratio
    assert np.log(ratios.to_numpy()) == pytest.approx(logs[0] - logs[1], abs=0.07)
    assert model.home_advantage == pytest.approx(1.3, abs=0.03)
    assert model.ratings.family_in(0).shape == pytest.approx(shape, abs=0.025)


@pytest.mark.parametrize("seed", range(4))
def test_no_family_ends_below_the_one_it_contains(seed):
    frame, _ = league(seed)
    fitted = {
        name: footy.fit(frame, plain=True, home_advantage=True, family=name) for name in FAMILIES
    }
    for name in ("dixon-coles", "bivariate-poisson", "negative-binomial"):
        assert fitted[name].log_likelihood >= fitted["poisson"].log_likelihood - 1e-8
    forecasts = footy.predict_fixtures(frame, model=fitted["poisson"]).predictions
    margins = sum(
        np.log(each.goal_difference[z])
        for each, z in zip(forecasts, frame.home_score - frame.away_score, strict=True)
    )
    assert (
        fitted["zero-inflated-skellam"].log_likelihood + 1e-6
        >= fitted["skellam"].log_likelihood
        >= margins
    )


def test_a_long_chain_of_leagues_converges_quickly():
    rows = []
    for at in range(150):
        rows += [f"A{at} B{at} 9 8", f"B{at} C{at} 9 9", f"C{at} A{at} 7 9"] * 20 + [
            f"A{at} A{at + 1} 2 1"
        ]
    model = footy.fit(results(*rows[:-1]), plain=True)
    assert model.summary.iterations < 1_000
    # Each link alone sets the gap between two leagues, so its margin is fitted exactly.
    links = footy.predict_fixtures(results(*rows[60:-1:61]), model=model).to_frame()
    assert list(links.expected_goals_home - links.expected_goals_away) == pytest.approx(
        [1] * 149, abs=1e-4
    )


def test_a_match_with_two_scores_in_two_files_counts_once_in_all():
    frame = league()[0]
    corrected = frame[:1].assign(home_score=frame.home_score[0] + 2)
    half_way = frame.copy()
    half_way.loc[0, "home_score"] += 1
    disputed = footy.fit([frame, corrected], plain=True)
    assert disputed.ratings.strengths == pytest.approx(
        footy.fit(half_way, plain=True).ratings.strengths
    )
    assert any("share one match's weight" in note for note in disputed.notes)


def test_errors_with_a_prior_agree_with_the_inverse():
    expected = np.random.default_rng(0).uniform(1, 3, (5, 5)) * (1 - np.eye(5))
    curvature = np.block(
        [[np.diag(expected.sum(axis=1)), expected], [expected.T, np.diag(expected.sum(axis=0))]]
    )
    centring = np.kron(np.eye(2), np.eye(5) - 1 / 5)
    whole = centring @ np.linalg.inv(curvature + 4 * np.eye(10)) @ centring
    found = rating_covariances(expected, 4.0, np.zeros(5, int), np.full(5, 0.2))
    assert found.ravel() == pytest.approx(np.append(whole.diagonal(), whole.diagonal(5)), rel=1e-5)
