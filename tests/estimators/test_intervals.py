"""Intervals where teams are many, and leagues are weakly linked."""

import numpy as np
import pytest
from scipy import sparse

import footy
from footy.competition.sampling import covariance_ahead
from footy.estimators import rating_errors
from tests.invented import cover, league, linked_leagues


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


def test_a_cup_draws_only_the_error_between_its_own_leagues(two_countries):
    def strength_variance(*names):
        teams = np.array([two_countries.teams.index(name) for name in names])
        attack, defence, shared = covariance_ahead(
            two_countries.ratings, two_countries.certainty, teams, np.ones(2), False
        )
        return (attack + defence - 2 * shared).sum()

    assert strength_variance("T0", "T20") < 1.3 * strength_variance("T0", "T1")
    assert strength_variance("T0", "T40") > 2.5 * strength_variance("T0", "T1")
