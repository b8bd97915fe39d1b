"""The bundled club ratings, leagues, and the Champions League."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import footy
from footy.clubs import club_called
from footy.teams import team_key
from tests.competition.helpers import by_team, clubs, round_robin, season_of

THIS_SEASON = "champions-league-2026-27"


@pytest.fixture(scope="module")
def europe():
    return footy.load("clubs")


@pytest.mark.parametrize(
    "home, away, model",
    [
        ("Arsenal", "Real Madrid", "clubs"),
        ("Monaco", "Andorra", "bundled"),
        ("Monaco", "PSG", "clubs"),
    ],
)
def test_whichever_bundled_model_knows_both_teams_is_used(home, away, model):
    assert footy.predict(home, away).model["name"] == model
    assert footy.predict_fixtures([{"home": home, "away": away}]).model["name"] == model


def test_a_users_model_comes_first(sample):
    footy.fit(sample, where={"division": "Serie A"}).save()
    with pytest.raises(footy.UnknownTeamError, match="model='clubs'"):
        footy.predict("Arsenal", "Real Madrid")


@pytest.mark.parametrize(
    "name, message",
    [
        ("Sporting", "Several teams.*Sporting CP"),
        ("Arsnal", "Did you mean Arsenal"),
        ("Brazil", "Chelsea|Brazil"),
    ],
)
def test_a_name_that_is_unclear_is_asked_about(name, message):
    with pytest.raises(footy.UnknownTeamError, match=message):
        footy.predict(name, "Chelsea")


def test_an_old_rating_says_so_and_is_rougher(europe, cli):
    assert "Last known match" not in cli("predict", "Arsenal", "Liverpool").out
    ran = cli("predict", "Dinamo Zagreb", "Hajduk Split")
    assert "Dinamo Zagreb 2025-05-25" in " ".join(ran.out.split())
    errors, at = europe.certainty.error_in_league, europe.ratings.index.get
    assert errors[at("Arsenal")] < errors[at("Chelsea")] < errors[at("Dinamo Zagreb")]


def test_the_bundled_ratings_lack_the_wrong_scores(europe):
    last = europe.rank(league="championship").last_match
    assert len(last) == 24 and last.max() < "2025-11-01"


@pytest.mark.parametrize("name", ["Premier League", "premier-league", "England", "E0"])
def test_a_league_is_found_by_any_of_its_names(name):
    ranking = footy.rank(league=name)
    assert (ranking.league, len(ranking.teams)) == ("Premier League (England)", 20)


def test_a_leagues_ratio_is_its_teams_geometric_mean(europe):
    leagues = europe.rank(leagues=True).set_index("league")
    assert list(leagues.index[:1]) == ["Premier League (England)"]
    assert leagues.ratio.is_monotonic_decreasing
    teams = europe.rank(league="serie-a")
    assert leagues.ratio["Serie A (Italy)"] == pytest.approx(np.exp(np.log(teams.ratio).mean()))


def test_a_plot_of_one_group_says_so(sample):
    ranking = footy.rank(footy.fit(sample))
    footy.plot(ranking, "ranking.svg")
    text = Path("ranking.svg").read_text(encoding="utf-8")
    assert "of group 1 (" in text and "4 unconnected groups not shown" in text


def test_a_club_seen_only_in_a_cup_starts_from_its_countrys_level():
    strong, weak = clubs(16)[:8], clubs(16)[8:]
    rows = [
        season_of(round_robin(teams), seed=at, league=name, days=9)
        for at, (teams, name) in enumerate(((strong, "North"), (weak, "South")))
    ]
    ties = [*zip(strong, weak, strict=True)]
    cup = season_of(
        [ties, ties[::-1], [("Newton", "Oldham Bay")]], "2024-08-07", league="Cup", days=9
    )
    cup[["home_goals", "away_goals"]] = [(4, 0)] * 16 + [(1, 1)]
    frame = pd.concat(
        [*rows, cup, cup[-1:].assign(date=pd.Timestamp("2024-10-01"), away=strong[0], home_goals=0)]
    )
    for side in ("home", "away"):
        frame[side] = [
            f"{name} ({'NOR' if name in (*strong, 'Newton') else 'MLT'})" for name in frame[side]
        ]
    ranking = footy.fit(frame).rank(all=True).set_index("team")
    assert list(ranking.league[["Newton", "Oldham Bay"]]) == ["North", "South"]
    assert ranking.ratio["Newton"] > 1.5 * ranking.ratio["Oldham Bay"]


@pytest.mark.parametrize("season", ["2024-25", "2025-26"])
def test_a_champions_league_replays_to_its_table_and_ties(shared, europe, season):
    final = {"date": "2026-05-30", "home": "PSG", "away": "Arsenal", "score": "1-1 (4-3 pens)"}
    file = shared / "data" / "openfootball" / "champions-league" / "master" / season / "cl.txt"
    results = [file, [final]] if season == "2025-26" else file
    report = footy.simulate(f"champions-league-{season}", europe, 50, results=results)
    teams = {club_called(team_key(name)): team for name, team in by_team(report).items()}
    real, ties = (
        pd.read_csv(shared / "competitions" / f"champions-league-{name}.csv").query(
            f"season == '{season}'"
        )
        for name in ("actual", "ties")
    )
    for row in real.itertuples():
        team = teams[club_called(team_key(row.team))]
        reached = report.rounds.index(row.furthest_round) + 1 if row.position <= 24 else 0
        assert team["positions"][row.position - 1] == 1
        assert report.reached(team) == [1] * reached + [0] * (6 - reached)
    for name, rows in ties.groupby("round"):
        pairs = zip(rows.team_a, rows.team_b, strict=True)
        assert set(map(frozenset, report.pairings[name])) == {
            frozenset(teams[club_called(team_key(each))]["team"] for each in pair) for pair in pairs
        }


def test_this_seasons_runs_from_the_results_known(shared):
    report = footy.simulate(THIS_SEASON, runs=2_000)
    assert (report.played, report.as_of, report.model["name"]) == (72, "2026-11-04", "clubs")
    assert list(report.to_frame()[report.rounds].sum()) == pytest.approx([24, 16, 8, 4, 2, 1])
    rows = pd.read_csv(shared / "competitions" / f"{THIS_SEASON}-matches.csv")
    left = footy.group_fixtures(THIS_SEASON).to_frame()
    blank = rows[rows.home_score.isna()]
    assert set(zip(left.home, left.away, strict=True)) == set(
        zip(blank.home_team, blank.away_team, strict=True)
    )
    assert footy.simulate(THIS_SEASON, runs=10, results=rows).played == 72


def test_newer_results_come_in_under_any_spelling():
    newer = [{"date": "2026-11-24", "home": "Arsenal FC", "away": "BVB", "score": "0-9"}]
    before, after = (
        footy.simulate(THIS_SEASON, runs=3_000, **options) for options in ({}, {"results": newer})
    )
    assert (after.played, after.as_of) == (73, "2026-11-24")
    top_eight = [by_team(each)["Arsenal"]["zones"]["top_eight"] for each in (before, after)]
    assert top_eight[1] < top_eight[0] - 0.1
