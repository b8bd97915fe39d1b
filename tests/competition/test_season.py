from itertools import permutations

import numpy as np
import pandas as pd
import pytest

import footy
from tests.invented import results

ITALY = {"where": {"division": "Serie A"}}
FINISHED = results("A B 1 1", "B A 0 0", "A C 2 0", "C A 0 1", "B C 3 0", "C B 1 1")


def test_a_deduction_changes_the_champion():
    assert [(team["team"], team["points"]) for team in footy.season(FINISHED, 10).teams[:2]] == [
        ("A", 8),
        ("B", 6),
    ]
    best = footy.season(FINISHED, 10, deduct={"a": 3}).teams[0]
    assert (best["team"], best["positions"]) == ("B", [1, 0, 0])


def test_without_doubt_the_points_follow_predict(sample):
    report = (
        footy.season(sample, 40_000, before="2017-03-01", uncertainty=False, **ITALY)
        .to_frame()
        .set_index("team")
    )
    rest = footy.predict_fixtures(
        sample, model=footy.fit(sample, before="2017-03-01", **ITALY), since="2017-03-01", **ITALY
    ).to_frame()
    to_come = sum(
        (3 * rest[f"{side}_win"] + rest.draw).groupby(rest[side]).sum() for side in ("home", "away")
    )
    assert (report.expected_points - report.points - to_come).abs().max() < 0.1
    positions = report.filter(like="positions_").to_numpy()
    assert positions.sum(axis=0) == pytest.approx(1) and positions.sum(axis=1) == pytest.approx(1)


def test_a_replay_sees_no_later_score(sample):
    frame = pd.read_csv(sample).query("division == 'Serie A'").dropna()
    changed = frame.assign(home_score=frame.home_score.where(frame.date < "2016-01-01", 9))
    one, other = (footy.season(rows, 500, before="2016-01-01") for rows in (frame, changed))
    assert one.teams == other.teams and one.season == "2015-16"


def test_promoted_clubs_start_as_weak_newcomers(sample):
    report = footy.season(sample, 2_000, before="2016-08-01", **ITALY)
    assert (report.played, report.remaining, sorted(report.model["newcomers"])) == (
        0,
        380,
        ["Crotone", "Pescara"],
    )
    assert report.to_frame().set_index("team").loc["Crotone", "relegation"] > 0.25


def test_where_the_fixtures_come_from():
    pairs = np.random.default_rng(0).permutation(list(permutations("ABCDEFGHIJ", 2)))
    for listed, remaining, origin in (
        (0, 50, "a double round robin"),
        (5, 50, "the file and a double round robin"),
        (30, 50, "the file and a double round robin"),
        (50, 50, "the file"),
    ):
        frame = results(
            *(
                f"{home} {away} {'2 1' if at < 40 else '? ?'}"
                for at, (home, away) in enumerate(pairs[: 40 + listed])
            )
        )
        report = footy.season(frame, 10)
        assert (report.remaining, report.fixtures) == (remaining, origin)


def test_no_guess_where_a_round_robin_does_not_fit():
    frame = pd.concat([FINISHED, results("A B 2 2")])
    with pytest.raises(footy.FootyError, match=r"A and B meet 3 times.*`meetings`"):
        footy.season(frame, 10)
    assert [footy.season(frame, 10, meetings=count).remaining for count in (0, 3, 4)] == [0, 2, 5]


def test_several_leagues_need_a_choice(sample):
    with pytest.raises(footy.FootyError, match="competition="):
        footy.season(sample, 10)
    assert footy.season(sample, 10, competition="serie a").teams[0]["team"] == "Juventus"


@pytest.mark.parametrize("day", ["08-01", "12-31"])
def test_the_80_percent_range_holds_real_totals(leagues, day):
    inside = []
    for league in ("premier-league", "la-liga", "serie-a", "bundesliga", "ligue-1"):
        for year in range(21, 25):
            files = [
                leagues / league / f"season-{each}{each + 1}.csv"
                for each in range(year - 2, year + 1)
            ]
            real = {
                team["team"]: team["points"]
                for team in footy.season(files[-1], 1, use="goals").teams
            }
            inside += [
                team["low"] <= real[team["team"]] <= team["high"]
                for team in footy.season(files, 2_000, before=f"20{year}-{day}").teams
            ]
    assert 0.75 <= np.mean(inside) <= 0.85


def test_typed_results_join_the_league_of_their_teams(sample):
    frame = pd.read_csv(sample).query("division == 'Serie A' and date < '2016-10-01'")
    typed = frame[-10:].drop(columns="division")
    assert footy.season([frame[:-10], typed], 10).played == footy.season(frame, 10).played


def test_a_winter_break_does_not_start_a_season(sample):
    report = footy.season(sample, 10, competition="Österreichische Bundesliga", meetings=4)
    assert (report.season, report.played + report.remaining) == ("2016-17", 180)


def test_a_season_is_not_made_up_from_one_match(sample):
    frame = pd.read_csv(sample).query("division == 'Serie A' and date < '2016-07-01'")
    with pytest.raises(footy.FootyError, match="Only 2 teams"):
        footy.season(pd.concat([frame, frame[:1].assign(date="2061-01-01")]), 10)


def test_since_limits_the_fit_and_not_the_table(sample):
    assert (
        footy.season(sample, 10, since="2017-01-01", **ITALY).played
        == footy.season(sample, 10, **ITALY).played
    )
