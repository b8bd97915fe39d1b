"""Ratings that move in time: that the fit finds its optimum, and that forecasts are steady."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats

import footy
from footy.estimators.moving.constants import CLUBS
from footy.estimators.moving.evidence import usable_measures
from footy.estimators.moving.fit import MovingFit
from footy.estimators.moving.history import MatchHistory, day_numbers
from footy.estimators.moving.terms import FINISHING, PRODUCT, RATIO
from footy.estimators.settings import Settings
from footy.reading.reader import read_matches
from tests.invented import league, with_measures

CHANCES = ["home_win", "draw", "away_win"]


def chances(model, teams):
    pairs = pd.DataFrame(permutations(teams, 2), columns=["home", "away"])
    return footy.predict_fixtures(pairs, model=model).to_frame()[CHANCES].to_numpy()


def one_fit(frame):
    settings = Settings()
    matches = usable_measures(read_matches(frame).matches.results(), settings.use)
    groups, last = np.zeros(len(matches.teams), np.intp), day_numbers(matches)[-1:]
    return MovingFit(MatchHistory(matches, groups, last, CLUBS), settings, last[groups], None)


def log_posterior(fit, paths):
    """The objective of docs/model.md, from scipy's densities and none of the solver."""
    matches, predictors = fit.history.matches, np.zeros((3, len(fit.history.days)))
    for name, term in fit.problem.terms.items():
        for use in term.uses:
            before, share = use.placing
            after = np.minimum(before + 1, term.shape[1] - 1)
            values = (1 - share) * paths[name][use.units, before]
            values += share * paths[name][use.units, after]
            predictors[use.predictor] += (values * use.multipliers).sum(axis=0)
    ratio, product = predictors[RATIO], predictors[PRODUCT]
    rates, size = np.exp(np.array([product + ratio, product - ratio]) / 2), 1 / CLUBS.dispersion
    total = stats.nbinom.logpmf(matches.goals, size, size / (size + rates)).sum()
    shots, rule = matches.measures["shots"], CLUBS.other_shots
    home_share = stats.logistic.cdf(rule.slope * (ratio + predictors[FINISHING]))
    total += rule.weight * stats.binom.logpmf(shots[0], shots.sum(axis=0), home_share).sum()
    home, away = np.log(matches.measures["market"])
    spreads = np.sqrt(CLUBS.odds_variances)[:, None]
    return total + np.nansum(
        stats.norm.logpdf([home - away, home + away], [ratio, product], spreads)
    )


def test_a_general_optimiser_finds_the_same_fit():
    fit = one_fit(with_measures(league(teams=4, matches=60)[0]))
    terms = fit.problem.terms
    roots = {
        name: np.linalg.cholesky(np.linalg.inv(term.precision)) for name, term in terms.items()
    }

    def paths_at(standard):
        # Standard normal values make each path's prior a plain sum of squares.
        return {
            name: np.reshape(term.means, (-1, 1))
            + (roots[name] @ fit.problem.path(name, standard)[:, :, None])[:, :, 0]
            for name, term in terms.items()
        }

    found = optimize.minimize(
        lambda standard: standard @ standard / 2 - log_posterior(fit, paths_at(standard)),
        np.zeros(len(fit.optimum.point)),
        method="L-BFGS-B",
        options={"ftol": 1e-13, "maxfun": 10**6},
    )
    point = np.concatenate([path.ravel() for path in paths_at(found.x).values()])
    assert fit.optimum.predictors == pytest.approx(fit.problem.predictors(point), abs=1e-3)
    assert np.diff(fit.optimum.objectives).min() >= 0


@pytest.mark.parametrize("use", [None, "goals"])
def test_forecasts_are_steady(leagues, use):
    frame = pd.read_csv(leagues / "premier-league" / "season-2425.csv")
    friendly = {"Div": "Friendly", "Date": "26/07/2025", "HomeTeam": "Fulham", "AwayTeam": "Wolves"}
    added = pd.concat([frame, pd.DataFrame([{**friendly, "FTHG": 2, "FTAG": 1}])])
    teams = ["Man City", "Liverpool", "Everton", "Ipswich"]
    usual = chances(footy.fit(frame, use=use), teams)
    for changed in (added, *(frame.drop(index=row) for row in range(30, 40))):
        assert chances(footy.fit(changed, use=use), teams) == pytest.approx(usual, abs=0.02)


def test_a_day_with_no_match_changes_little(leagues):
    frame = pd.read_csv(leagues / "premier-league" / "season-2425.csv")
    days = pd.date_range("2025-05-26", periods=100).date
    wins = [footy.fit(frame, before=day).predict("Man City", "Liverpool").home_win for day in days]
    assert 0 < np.abs(np.diff(wins)).max() < 0.005


def test_recent_results_count_for_more():
    frame, _ = league(matches=600)
    early, late = frame.copy(), frame.copy()
    at_home = frame.index[frame.home_team == "T0"]
    early.loc[at_home[:10], "home_score"] += 2
    late.loc[at_home[-10:], "home_score"] += 2
    usual, after_early, after_late = (
        footy.fit(rows).predict("T0", "T1").home_win for rows in (frame, early, late)
    )
    assert after_late - usual > 2 * abs(after_early - usual)


def test_unconnected_leagues_forecast_as_they_would_alone(leagues):
    files = [leagues / name / "season-2324.csv" for name in ("la-liga", "championship", "ligue-1")]
    together = footy.fit(files)
    for file in files:
        alone = footy.fit(file)
        teams = alone.teams[:8]
        assert chances(together, teams) == pytest.approx(chances(alone, teams), abs=0.01)


def test_home_advantage_and_goals_belong_to_the_competition():
    usual, cup = league(0, matches=900)[0], league(0, matches=400)[0]
    # Saturdays and Wednesdays, as teams that play twice in a day are taken for namesakes.
    usual = usual.assign(date=usual.date + pd.offsets.Week(weekday=5))
    cup = cup.assign(home_score=cup.home_score * 2, date=cup.date + pd.offsets.Week(weekday=2))
    model = footy.fit(
        pd.concat([usual.assign(competition="League"), cup.assign(competition="Cup")])
    )
    own, in_league, in_cup = (
        model.predict("T1", "T2", competition=name).expected_goals
        for name in (None, "league", "cup")
    )
    assert own == in_league
    assert 1.4 < in_cup["home"] / own["home"] < 2
    assert in_cup["away"] == pytest.approx(own["away"], rel=0.2)


def test_xg_alone_finds_the_ratings():
    frame, logs = league(matches=600)
    home, away = (frame[side].str[1:].astype(int) for side in ("home_team", "away_team"))
    frame = frame.assign(
        home_xg=np.exp(logs[0, home] + logs[1, away]), away_xg=np.exp(logs[0, away] + logs[1, home])
    )
    ranking = footy.fit(frame.drop(columns=["home_score", "away_score"])).rank(all=True)
    true = (logs[0] - logs[1])[ranking.team.str[1:].astype(int)]
    assert np.corrcoef(np.log(ranking.ratio), true)[0, 1] > 0.99


def test_intervals_narrow_with_evidence():
    widths = []
    for matches in (40, 1_000):
        forecast = footy.fit(league(matches=matches, days=200)[0]).predict("T1", "T2")
        for name in CHANCES:
            low, high = forecast.intervals[name]
            assert 0 < low < getattr(forecast, name) < high < 1
        widths.append(np.ptp(forecast.intervals["home_win"]))
    assert widths[1] < 0.7 * widths[0]


def test_ratings_that_really_drift_are_followed():
    moving, still = (
        footy.recover(sizes=[2_000], runs=20, drift=True, half_life=half_life).sizes[0]
        for half_life in (None, "none")
    )
    assert moving["error"] < 0.95 * still["error"]
    assert moving["coverage"] == pytest.approx(0.95, abs=0.03)


def test_an_unknown_nation_has_little_chance_against_the_best(world):
    unknown = world.predict("Atlantis", "Brazil", neutral=True, newcomer="Atlantis")
    assert unknown.home_win < world.predict("Wales", "Brazil", neutral=True).home_win / 3


def test_a_tiny_separate_group_is_not_ranked_unasked(world):
    assert set(world.rank(top=5).group) == {1}
    assert "Mapuche" in set(world.rank(all=True).team)


@pytest.mark.parametrize("has_odds", [False, True])
def test_a_days_history_is_that_days_own_fit_even_without_new_matches(has_odds):
    frame = league(days=300)[0]
    frame = with_measures(frame) if has_odds else frame
    frame.loc[frame.index[-1], "date"] += pd.Timedelta(days=90)
    rows = footy.history("T0", frame, start="2020-10-25", every="day").history
    assert len({row["ratio"] for row in rows}) == len(rows) > 90
    for row in rows[::30]:
        ranking = footy.fit(frame, before=row["date"]).rank(all=True).set_index("team")
        assert row["ratio"] == pytest.approx(ranking.ratio["T0"], rel=2e-3)
