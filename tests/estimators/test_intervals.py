"""Intervals where teams are many, and leagues are weakly linked."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import footy
from footy.competition.sampling import RatingSampler, league_errors
from footy.estimators import rating_errors
from footy.estimators.moving.constants import CLUBS
from footy.estimators.moving.estimator import MovingEstimator
from footy.estimators.settings import Settings
from footy.ratings import NEWCOMER
from tests.invented import cover, league, linked_leagues
from tests.reading.helpers import read


def network(kind, size, rng):
    """The root of a curvature in which each row compares two parameters, with a weak prior."""
    ones = np.arange(size).repeat(6)
    others = rng.integers(size, size=len(ones)) if kind == "mixed" else ones + 1
    each = sparse.eye_array(size + 1, format="csr")
    return sparse.vstack([each[ones] - each[others], 1e-3 * each]), each


@pytest.mark.parametrize("kind", ["mixed", "chain"])
@pytest.mark.parametrize(("most_inverted", "tolerance"), [(10_000, 1e-2), (0, 0.2)])
def test_errors_agree_with_the_inverse(monkeypatch, kind, most_inverted, tolerance):
    monkeypatch.setattr(rating_errors, "_MOST_INVERTED", most_inverted)
    root, each = network(kind, 500, np.random.default_rng(0))
    centring = np.eye(501) - 1 / 501
    expected = (centring @ np.linalg.inv((root.T @ root).toarray()) @ centring).diagonal()
    errors = rating_errors.rating_errors(root, each)
    _, found = errors.relative(np.zeros(501, int), np.ones(501))
    assert np.sqrt(found) == pytest.approx(np.sqrt(expected), rel=tolerance)
    assert np.sqrt(found / expected).mean() == pytest.approx(1, abs=tolerance / 4)


@pytest.mark.parametrize("options", [{}, {"plain": True, "home_advantage": True}])
def test_intervals_hold_the_truth_among_1600_weakly_linked_teams(options):
    frame, truth = linked_leagues(80, links=4, drifts=not options)
    assert 0.92 < cover(footy.fit(frame, **options), truth) < 0.98


def test_leagues_are_found_where_no_column_names_them():
    frame, truth = linked_leagues(40, links=4)
    model = footy.fit(frame.drop(columns="competition"))
    leagues = model.ratings.leagues[[model.teams.index(team) for team in truth.index]]
    assert len(set(leagues)) == 40
    assert (leagues.reshape(40, 20) == leagues[::20, None]).all()
    assert cover(model, truth) > 0.92


@pytest.mark.parametrize("matches", [30, 60, 100, 200, 600])
def test_one_league_is_never_split(matches):
    for seed in range(5):
        ratings = footy.fit(league(seed, teams=40, matches=matches, days=200)[0]).ratings
        assert len(set(ratings.leagues)) == len(set(ratings.groups))


@pytest.fixture(scope="module")
def two_countries(tmp_path_factory):
    """L0 and L1 meet often, as do L2 and L3, but the two pairs only twice. Read from a file."""
    frame, _ = linked_leagues(4, links=150, in_chain=True)
    home, away = (frame[side].str[1:].astype(int) // 40 for side in ("home_team", "away_team"))
    path = tmp_path_factory.mktemp("linked") / "model.json"
    footy.fit(frame[(home == away) | ((home != away).cumsum() <= 2)]).save(path)
    return footy.load(path)


def test_two_tiers_share_their_countrys_error(two_countries):
    def width(opponent):
        low, high = two_countries.predict("T0", opponent).intervals["home_win"]
        return np.log(high / (1 - high)) - np.log(low / (1 - low))

    assert width("T1") < width("T20") < 1.2 * width("T1")
    assert width("T40") > 1.5 * width("T20")


def test_a_cups_clubs_share_their_leagues_error(two_countries):
    ratings, certainty = two_countries.ratings, two_countries.certainty
    teams = np.array([ratings.teams.index(f"T{at}") for at in (0, 1, 2, 3, 20, 40, 41)])
    exact = RatingSampler.of(ratings, teams, np.ones((2, 7)), np.zeros((3, 7)))
    sampler = replace(exact, shared=league_errors(ratings, certainty, teams))
    attack, defence = sampler.draw(20_000, np.random.default_rng(0))
    gaps = (attack - defence - attack[0] + defence[0]).var(axis=1)
    expected = certainty.league_gap_variance(ratings.leagues, teams[:1], teams)
    assert gaps == pytest.approx(expected, rel=0.05, abs=1e-6)
    assert gaps[5] > 5 * gaps[4] > 0


@pytest.mark.parametrize("cup, rest", [("Cup", ""), ("All", "All")])
def test_leagues_are_found_beside_a_label_that_does_not_part_them(cup, rest):
    frame, truth = linked_leagues(10, links=4)
    model = footy.fit(frame.assign(competition=np.where(frame.competition == "Cup", cup, rest)))
    assert len(set(model.ratings.leagues)) == 10
    assert cover(model, truth) > 0.9


def test_a_season_is_not_made_of_several_leagues():
    frame = linked_leagues(3, links=1, weeks=12)[0].drop(columns="competition")
    with pytest.raises(footy.FootyError, match="play in 3 groups"):
        footy.season(frame, 10)


def test_a_lapsed_club_has_its_leagues_error():
    frame = linked_leagues(3, links=2, weeks=30)[0]
    old = frame[frame.home_team == "T20"].assign(home_team="Gone", date=pd.Timestamp("2004-01-01"))
    model = footy.fit(pd.concat([old, frame]))
    gone, active = (
        model.certainty.league_variance[model.teams.index(at)] for at in ("Gone", "T20")
    )
    assert gone == active > 0.05


def strength_variances(covariance):
    attack, defence, shared = covariance
    return attack + defence - 2 * shared


def test_drawn_errors_within_pairs(monkeypatch):
    """Of two independent errors of variance 1, each is half their difference from their mean."""
    monkeypatch.setattr(rating_errors, "_MOST_INVERTED", 0)
    each = sparse.eye_array(400, format="csr")
    _, found = rating_errors.rating_errors(each, each).relative(np.arange(400) // 2, np.ones(400))
    assert found.mean() == pytest.approx(0.5, abs=0.03)


def test_a_rating_for_a_distant_day_has_the_drift_until_then():
    matches = read(league(matches=1000)[0]).matches
    estimate = MovingEstimator(matches, Settings()).estimate(len(matches), matches.dates[-1] + 3650)
    drift = CLUBS.strength.drift
    least = drift.form_variance + 10 * drift.yearly + 9 * drift.per_break
    assert (strength_variances(estimate.certainty().covariance) > least).all()


def test_named_competitions_are_not_replaced_by_found_leagues():
    model = footy.fit(linked_leagues(3, links=4, weeks=30)[0])
    assert {"L0", "L1", "L2", "Cup"} <= set(model.ratings.competitions.names)


def test_sets_of_teams_that_often_meet_each_other_are_one_league():
    frame, _ = linked_leagues(3, links=250, weeks=30)  # nearly half of the matches cross
    assert len(set(footy.fit(frame.drop(columns="competition")).ratings.leagues)) == 1


def test_nations_are_not_split_into_leagues():
    frame, _ = linked_leagues(3, links=4, weeks=30)
    frame["date"] = frame.date.min() + 6 * (frame.date - frame.date.min())  # nine matches a year
    names = footy.fit(frame.drop(columns="competition")).ratings.competitions.names
    assert len(names) < 3  # the three sets get no competition each


def test_a_newcomer_is_as_uncertain_as_a_club_that_joins_late():
    certainty = footy.fit(league()[0]).certainty
    found = strength_variances(certainty.covariance_of(np.array([NEWCOMER]), 0))
    assert found == pytest.approx(CLUBS.strength.joiner + CLUBS.strength.drift.form_variance, 0.1)


def test_a_club_long_absent_is_rated_as_a_newcomer():
    frame, logs = league(matches=2500, days=1400, level=2)
    best = f"T{(logs[0] - logs[1]).argmax()}"
    plays = (frame.home_team == best) | (frame.away_team == best)
    model = footy.fit(frame[~plays | (frame.date < "2022-06-01")])
    at, ratings = model.teams.index(best), model.ratings
    own, new = ratings.strengths[:, at], ratings.competitions.newcomers[:, ratings.leagues[at]]
    assert own[0] / own[1] == pytest.approx(new[0] / new[1], rel=0.1)
    variance = strength_variances(model.certainty.covariance)[at]
    assert variance > 0.95 * model.certainty.newcomer_variances[0]
