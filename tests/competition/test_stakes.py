"""Suppositions, importance, timelines, deserved points, and what is called certain."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import skellam

import footy
from footy.competition.certainty import Possible
from footy.competition.runner import play_competition
from footy.competition.sampling import RatingSampler
from footy.render.phrases import percent
from tests.competition.helpers import by_team, clubs, round_robin, season_of

SIX = clubs(6)
ROUNDS = round_robin(SIX)
PLAYED = season_of(ROUNDS[:7], seed=2)
HOME, AWAY = ROUNDS[7][0]


@pytest.fixture(scope="module")
def model():
    return footy.fit(PLAYED)


def test_a_supposed_score_is_as_that_result_with_the_same_ratings(model):
    supposed = footy.season(PLAYED, 30_000, suppose=f"{AWAY} 3-0 {HOME}", uncertainty=False)
    row = {"date": "2024-09-20", "home": HOME, "away": AWAY, "home_goals": 0, "away_goals": 3}
    real = by_team(footy.season([PLAYED, [row]], 30_000, model=model, uncertainty=False))
    assert (supposed.played, supposed.supposed) == (21, [f"{AWAY} 3-0 {HOME}"])
    for team in supposed.teams:
        assert team["positions"] == pytest.approx(real[team["team"]]["positions"], abs=0.015)


@pytest.mark.parametrize("verb, points", [("beats", 3), ("draws", 1), ("loses to", 0)])
def test_a_supposed_result_gives_its_points(verb, points):
    rows, (home, away) = season_of(ROUNDS[:9], seed=2), ROUNDS[9][0]
    team = by_team(footy.season(rows, 500, suppose=f"{away} {verb} {home}"))[away]
    assert team["low"] == team["high"] == team["points"] + points


def test_suppositions_run_on_through_a_cup(world):
    chain = ["Spain 0-2 France", "France beats Spain", "Norway 0-1 England", "England 1-0 Norway"]
    teams = by_team(footy.simulate("nations-league-2027", world, 500, suppose=chain[2:]))
    assert (teams["England"]["semi_final"], teams["Norway"]["semi_final"]) == (1, 0)
    teams = by_team(footy.simulate("nations-league-2027", world, 500, suppose=chain))
    assert teams["France"]["semi_final"] > 0.999


@pytest.mark.parametrize(
    "text, error",
    [
        ("Spain beats England", "no match left that is sure"),
        ("Spain thrashes France", "takes"),
        ("Spian beats France", "Did you mean Spain"),
        ("Spain beats spain", "two different"),
    ],
)
def test_a_supposition_that_cannot_be_used(world, text, error):
    with pytest.raises(footy.FootyError, match=error):
        footy.simulate("nations-league-2027", world, 10, suppose=text)


def test_importance_agrees_with_supposing_each_result(model):
    options = {"model": model, "uncertainty": False}
    rows = footy.season(PLAYED, 40_000, importance=True, **options).importance
    assert [row["swing"] for row in rows] == sorted((row["swing"] for row in rows), reverse=True)
    for row in rows[:2]:
        for key, verb in (("if_home_win", "beats"), ("if_draw", "draws"), ("if_away_win", "loses")):
            text = f"{row['home']} {verb} {row['away']}"
            team = by_team(footy.season(PLAYED, 20_000, suppose=text, **options))[row["team"]]
            assert row[key] == pytest.approx(team[row["outcome"]], abs=0.025)


def test_importance_of_a_second_leg(world, write):
    first_leg = write("date,home,away,score\n2027-03-25,Spain,France,1-2")
    report = footy.simulate("nations-league-2027", world, 5_000, results=first_leg, importance=True)
    row = next(each for each in report.importance if each["team"] == "France")
    assert (row["home"], row["away"], row["outcome"]) == ("France", "Spain", "semi_final")
    assert row["if_home_win"] > 0.999 < row["if_draw"] and 0.1 < row["if_away_win"] < 0.4


def test_a_timeline_is_the_forecast_from_before_each_day():
    files = [season_of(ROUNDS, "2023-08-05", seed=5), PLAYED]
    report = footy.season(files, 2_000, timeline=True)
    line = pd.DataFrame(report.timeline).set_index(["date", "team"]).title
    days = list(line.index.unique("date"))
    assert (len(days), days[0]) == (8, "2024-08-03")
    for day, forecast in (
        (days[3], footy.season(files, 2_000, before=days[3])),
        (days[-1], report),
    ):
        assert dict(line[day]) == {team["team"]: team["title"] for team in forecast.teams}
    assert list(report.to_frame())[:2] == ["date", "team"]


def test_a_cups_timeline_ends_with_its_winner(world, internationals, cli):
    report = footy.simulate("euro-2024", world, 500, results=internationals, timeline=True)
    spain = [row["winner"] for row in report.timeline if row["team"] == "Spain"]
    assert 0.1 < spain[0] < 0.4 < spain[-2] < spain[-1] == 1


def test_deserved_points_are_those_of_poisson_xg():
    rng = np.random.default_rng(0)
    rows = PLAYED.assign(
        home_xg=rng.gamma(3, 0.5, 21).round(2), away_xg=rng.gamma(3, 0.4, 21).round(2)
    )
    xg = rows.home_xg, rows.away_xg
    points = [3 * skellam.sf(0, *own) + skellam.pmf(0, *own) for own in (xg, xg[::-1])]
    exact = pd.Series(np.concatenate(points)).groupby([*rows.home, *rows.away]).sum()
    report = footy.season(rows, 10)
    assert report.deserved_from == "xG"
    assert {each["team"]: each["deserved_points"] for each in report.teams} == pytest.approx(
        dict(exact), abs=1e-4
    )


def test_the_table_counts_what_pandas_counts():
    sides = [
        PLAYED.set_axis(["date", *names], axis=1)
        for names in (["team", "other", "f", "a"], ["other", "team", "a", "f"])
    ]
    rows = pd.concat(sides).eval("won = f > a").eval("drawn = f == a").eval("lost = f < a")
    totals = rows.groupby("team")[["won", "drawn", "lost", "f", "a"]].sum()
    for team in footy.season(PLAYED, 10).teams:
        counts = [team[key] for key in ("won", "drawn", "lost", "goals_for", "goals_against")]
        assert counts == list(totals.loc[team["team"]])


@pytest.mark.parametrize("seed", range(12))
def test_no_place_is_ruled_out_that_some_results_give(seed):
    """Every set of results of the last two rounds is tried. Level teams may take either place."""
    rows = season_of(ROUNDS[:8], seed=seed)
    report = footy.season(rows, 3, rules="goal_difference", top=4, relegated=3)
    left, possible = [pair for pairs in ROUNDS[8:] for pair in pairs], set()
    for ends in product([(3, 0), (1, 1), (0, 3)], repeat=len(left)):
        points = {team["team"]: team["points"] for team in report.teams}
        for pair, end in zip(left, ends, strict=True):
            for team, own in zip(pair, end, strict=True):
                points[team] += own
        order = sorted(points.values(), reverse=True)
        possible |= {(team, at) for team in points for at in range(6) if order[at] == points[team]}
    for team in report.teams:
        places = {at for name, at in possible if name == team["team"]}
        assert {at for at, chance in enumerate(team["positions"]) if chance} == places
        assert (percent(team["top"]) == "100%") == (max(places) < 4)
        assert (percent(team["relegation"]) == "0%") == (max(places) < 3)


def test_a_lead_that_can_still_be_lost_is_not_shown_as_safe(leagues):
    file = leagues / "premier-league" / "season-2526.csv"
    march, may = (
        by_team(footy.season(file, 2_000, before=day))["Arsenal"] for day in ("2026-03-20", None)
    )
    assert (percent(march["top"]), percent(may["top"])) == (">99.9%", "100%")


@pytest.mark.parametrize(
    "league, label, days",
    [
        ("serie-b", "Italy Serie B", ["2022-04-26", "2022-05-07", "2022-05-15", "2022-05-19"]),
        ("belgium", "Belgian Jupiler League", ["2022-04-04", "2022-04-11", "2022-05-12"]),
        ("usa", "Major League Soccer", ["2021-10-28", "2021-11-09", "2021-11-24"]),
        ("la-liga-2", "Spanish Segunda Division", ["2022-05-16", "2022-06-03"]),
        (
            "mexico",
            "Mexican Primera Division Torneo Apertura",
            ["2021-11-04", "2021-11-21", "2021-11-26"],
        ),
    ],
)
def test_nothing_that_is_ruled_out_happens_among_wild_ratings(
    shared, monkeypatch, league, label, days
):
    frame = pd.read_csv(shared / "data" / "fivethirtyeight" / "spi_matches.csv")
    frame, checked = frame[(frame.league == label) & (frame.season == 2021)], []
    applied_to = Possible.applied_to

    def check(possible, _):
        size = len(possible.competition.teams)
        equals = RatingSampler.of_equals(size)
        noise = np.tile(np.float32([0.7, 0, 0.7])[:, None, None], (1, size, 1))
        wild = RatingSampler(equals.family, equals.logs, noise, equals.venues)
        seen = play_competition(possible.competition, possible.replayed.known, wild, 5_000, 0)
        shown = applied_to(possible, seen)
        assert shown.places == pytest.approx(seen.places, abs=1e-6)
        for name, shares in seen.zones.items():
            assert shown.zones[name] == pytest.approx(shares, abs=1e-6), name
        checked.append(np.isin(np.array(list(shown.zones.values())), (0, 1)).mean())
        return shown

    monkeypatch.setattr(Possible, "applied_to", check)
    for day in days:
        footy.season(frame, 1, before=day, use="goals")
    assert len(checked) == len(days) and min(checked) > 0.3
