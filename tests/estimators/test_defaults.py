from itertools import permutations

import numpy as np
import pandas as pd
import pytest

import footy
from footy.probability.families import FAMILIES
from tests.invented import league, results, with_measures


def all_pairings(model):
    pairs = pd.DataFrame(permutations(model.teams, 2), columns=["home", "away"])
    return (
        footy.predict_fixtures(pairs, model=model)
        .to_frame()[["home_win", "draw", "away_win"]]
        .to_numpy()
    )


@pytest.mark.parametrize("family", FAMILIES)
def test_three_matches_give_valid_forecasts(family, write):
    chances = all_pairings(footy.fit(write("A,B,1,1\nB,C,2,2\nC,A,0,3\n"), family=family))
    assert chances.shape == (6, 3) and chances.min() > 0.02
    assert chances.sum(axis=1) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("family", FAMILIES)
def test_four_rounds_give_no_near_certainty(leagues, family):
    frame = pd.read_csv(leagues / "bundesliga" / "season-2122.csv", nrows=36)
    chances = all_pairings(footy.fit(frame, family=family))
    assert len(chances) == 306 and chances.min() > 0 and chances.max() < 0.95
    assert chances.sum(axis=1) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("seed", range(30))
def test_any_small_file_fits(seed):
    rng = np.random.default_rng(seed)
    frame, _ = league(
        seed,
        rng.integers(2, 12),
        rng.integers(3, 40),
        level=rng.choice([1, 3, 25, 80]),
        days=rng.choice([1, 400, 30_000]),
    )
    frame["neutral"] = rng.random(len(frame)) < rng.choice([0, 0.3, 1])
    model = footy.fit(frame, family=list(FAMILIES)[seed % 7])
    forecast = model.predict(frame.home_team[0], frame.away_team[0])
    assert sum(forecast.goal_difference.values()) == pytest.approx(1, abs=1e-9)


def test_order_of_rows_does_not_matter():
    frame, _ = league()
    one, other = (
        footy.fit(rows).predict("T1", "T2")
        for rows in (frame, frame.sample(frac=1, random_state=0))
    )
    assert one.home_win == pytest.approx(other.home_win, abs=1e-6)


def test_thin_data_is_noted():
    model = footy.fit(league(teams=400, matches=500)[0])
    assert any("thin" in note for note in model.notes)


def test_only_neutral_matches_give_no_home_advantage():
    model = footy.fit(league()[0].assign(neutral=True))
    assert model.home_advantage == 1
    assert model.predict("T1", "T2").home_win == pytest.approx(model.predict("T2", "T1").away_win)


def test_undated_matches_weigh_the_same():
    frame, _ = league()
    undated = footy.fit(frame.drop(columns="date"))
    assert undated.to_dict()["half_life"] is None
    assert undated.log_likelihood == pytest.approx(
        footy.fit(frame, half_life="none").log_likelihood, abs=0.01
    )


def test_prior_and_memory_follow_the_data(sample, world):
    club, country = footy.fit(sample).to_dict(), world.to_dict()
    assert club["prior"] > 5 > 1 > country["prior"]
    assert country["half_life"] > 2 * club["half_life"]


def test_high_scores_keep_their_level():
    frame, _ = league(level=80)
    rates = footy.predict_fixtures(frame, model=footy.fit(frame)).to_frame()
    assert rates.expected_goals_home.mean() == pytest.approx(frame.home_score.mean(), rel=0.02)


def test_use_restricts_the_evidence():
    frame, _ = league()
    rich = with_measures(frame)
    assert set(footy.fit(rich).to_dict()["evidence"]) == {"goals", "shots", "odds"}
    assert footy.fit(rich, use="goals").log_likelihood == footy.fit(frame).log_likelihood
    with pytest.raises(footy.FootyError, match="no xg"):
        footy.fit(rich, use="xg")


def test_a_fortress_gets_its_own_home_advantage():
    frame, _ = league(matches=3_000, days=5_000)
    frame.loc[frame.home_team == "T0", "home_score"] *= 2
    ratings = footy.fit(frame, team_home_advantage=True, half_life="none").ratings
    advantages = ratings.own_venues[0] / ratings.own_venues[1]
    assert ratings.teams[advantages.argmax()] == "T0"
    assert 1.2 < advantages.max() / np.median(advantages) < 2


def test_unconnected_groups_are_ranked_apart():
    model = footy.fit(results("A B 1 0", "B C 2 2", "X Y 3 1"))
    assert dict(model.rank(all=True)[["team", "group"]].to_numpy()) == {
        "A": 1,
        "B": 1,
        "C": 1,
        "X": 2,
        "Y": 2,
    }
    with pytest.raises(footy.FootyError, match="unconnected"):
        model.predict("A", "X")


def test_promoted_club(leagues):
    def files(divisions, seasons):
        return [
            leagues / division / f"season-{season}.csv"
            for division in divisions
            for season in seasons
        ]

    top, both = ["premier-league"], ["premier-league", "championship"]
    alone = footy.fit(files(top, ["2324"]))
    with pytest.raises(footy.UnknownTeamError, match=r"Ipswich.*newcomer="):
        alone.predict("Ipswich", "Liverpool")
    guess = alone.predict("Ipswich", "Liverpool", newcomer="Ipswich")
    assert guess.model["newcomers"] == ["Ipswich"] and 0.1 < guess.home_win < 0.25
    with pytest.raises(footy.FootyError, match="unconnected"):
        footy.fit(files(both, ["2324"])).predict("Ipswich", "Liverpool")
    for use in (None, "goals"):
        linked = footy.fit(files(both, ["2122", "2223", "2324"]), use=use)
        assert linked.predict("Ipswich", "Liverpool").home_win == pytest.approx(0.12, abs=0.06)


@pytest.mark.parametrize("since", ["2018-01-01", None])
@pytest.mark.parametrize("plain", [True, False])
def test_rare_and_vanished_sides_are_not_ranked(internationals, since, plain):
    model = footy.fit(internationals, since=since, plain=plain)
    shown, odd = (
        set(model.rank(top=40).team),
        {"Basque Country", "Catalonia", "Yugoslavia", "German DR"},
    )
    assert {"Spain", "Brazil", "Argentina"} <= shown and not odd & shown
    assert "Catalonia" in set(model.rank(all=True).team)


def test_bundled_ratings_are_the_defaults(internationals, world):
    assert footy.fit(internationals).ratings.strengths == pytest.approx(
        world.ratings.strengths, rel=1e-3
    )


def test_slips_of_the_hand_are_noted_and_do_little_harm():
    frame, _ = league(matches=60, days=200)
    slipped = frame.copy()
    slipped.loc[5, ["date", "home_score"]] = pd.Timestamp("2062-03-01"), 21
    model = footy.fit(slipped)
    assert model.to_dict()["evidence"]["goals"] == len(frame)
    assert [note[:5] for note in model.notes] == ["Check", "Check"]


def test_the_last_rounds_odds_do_not_outlast_the_season(leagues):
    file = leagues / "premier-league" / "season-2425.csv"
    # Liverpool had won the title, and were priced as a side with nothing to play for.
    assert "Liverpool" in list(footy.fit(file).rank(top=2).team)


def test_an_unconnected_club_may_be_a_newcomer():
    model = footy.fit(results("A B 1 0", "B C 2 2", "X Y 3 1"))
    assert (
        model.predict("X", "A", newcomer="X").draw == model.predict("New", "A", newcomer="New").draw
    )
    with pytest.raises(footy.FootyError, match="has results"):
        model.predict("B", "A", newcomer="B")


@pytest.mark.parametrize("family", FAMILIES)
def test_routs_that_contradict_the_odds_still_converge(family):
    frame = results("A D 4 0", "G B 2 0", "B H 30 0", "F K 30 0", "H E 30 0", "F A 0 0")
    assert footy.fit(with_measures(frame), family=family).predict("B", "H").home_win > 0.5


def test_the_headline_home_advantage_is_a_leagues_and_not_a_larger_cups():
    frame = league(teams=10, matches=400)[0].assign(competition="League")
    cup = frame[:60].assign(competition="Cup", home_team=[f"Minnow {at}" for at in range(60)])
    model = footy.fit(pd.concat([frame, cup.assign(home_score=0, away_score=3)]))
    by_name = {row["competition"]: row["home_advantage"] for row in model.competitions}
    assert model.home_advantage == by_name["League"] != by_name["Cup"]
