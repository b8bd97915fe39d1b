"""Bundled leagues, on real seasons."""

import pandas as pd
import pytest

import footy
from tests.competition.helpers import by_team

LABELS = {
    "scottish-premiership": "Scottish Premiership",
    "belgium": "Belgian Jupiler League",
    "denmark": "Danish SAS-Ligaen",
    "austria": "Austrian T-Mobile Bundesliga",
    "greece": "Greek Super League",
    "switzerland": "Swiss Raiffeisen Super League",
    "championship": "English League Championship",
    "league-two": "English League Two",
    "la-liga-2": "Spanish Segunda Division",
    "serie-b": "Italy Serie B",
    "portugal": "Portuguese Liga",
    "turkey": "Turkish Turkcell Super Lig",
    "usa": "Major League Soccer",
    "mexico": "Mexican Primera Division Torneo Apertura",
}
FINAL_SHOOT_OUTS = {
    "usa": "2022-11-05,Los Angeles FC,Philadelphia Union,Los Angeles FC",
    "mexico": "2021-12-12,Atlas,León,Atlas",
}


@pytest.fixture(scope="module")
def spi(shared):
    frame = pd.read_csv(shared / "data" / "fivethirtyeight" / "spi_matches.csv")

    def seasons(league, *years):
        return frame[(frame.league == LABELS.get(league, league)) & frame.season.isin(years)]

    return seasons


def chance_of(outcome, team):
    zones = team["zones"]
    if outcome.startswith("place_"):
        return team["positions"][int(outcome[6:]) - 1]
    if outcome == "promoted_by_play_off":
        return zones["promotion"] - zones["direct_promotion"]
    if outcome == "runner_up":
        return zones["final"] - team["title"]
    own = {"champion": "title", "relegated": "relegation", "promoted": "direct_promotion"}
    return zones[own.get(outcome, outcome)]


def test_every_listed_season_replays_to_its_outcome(shared, spi, write):
    outcomes = pd.read_csv(shared / "competitions" / "league-outcomes.csv")
    seasons = outcomes.groupby(["league", "season"])
    assert len(seasons) == 15
    for (league, season), real in seasons:
        kicks = FINAL_SHOOT_OUTS.get(league)
        kicks = kicks and write(f"date,home,away,winner\n{kicks}", "kicks.csv")
        report = footy.season(spi(league, int(season[:4])), 50, shootouts=kicks, use="goals")
        assert (report.rules["name"], report.remaining) == (league, 0)
        for outcome, rows in real.groupby("outcome"):
            chances = {team["team"]: chance_of(outcome, team) for team in report.teams}
            wanted = {team: int(team in set(rows.team)) for team in chances}
            assert chances == wanted, (league, season, outcome)


@pytest.mark.parametrize(
    "league, year, before, matches",
    [
        ("usa", 2022, "2022-05-01", {34}),
        ("scottish-premiership", 2021, "2022-01-01", {38}),
        ("greece", 2022, "2023-01-01", {33, 36}),
        ("switzerland", 2021, "2022-01-01", {36}),
        ("mexico", 2021, "2021-09-01", {17}),
    ],
)
def test_a_season_has_its_real_length(spi, league, year, before, matches):
    rows = spi(league, year)
    report = footy.season(rows[rows.date < before], 300, use="goals")
    assert {team["matches"] for team in report.teams} == matches
    assert sum(team["title"] for team in report.teams) == pytest.approx(1)
    whole = footy.season(rows, 1, use="goals").played
    assert report.played + report.remaining == whole


def test_open_opponents_are_drawn_and_said_to_be(spi):
    rows = spi("usa", 2022)
    assert "draw in each run" in footy.season(rows[rows.date < "2022-05-01"], 50).fixtures
    assert footy.season(rows, 50, before="2022-05-01").fixtures == "the file"


def test_a_replay_from_before_the_play_offs_does_not_see_them(spi):
    rows = spi("championship", 2021)
    teams = by_team(footy.season(rows, 2_000, before="2022-05-10", use="goals"))
    chances = [teams[name]["zones"]["promotion"] for name in ("Luton Town", "Nottingham Forest")]
    assert all(0.1 < chance < 0.5 for chance in chances)
    assert sum(team["zones"]["promotion"] for team in teams.values()) == pytest.approx(3)


def test_a_replay_from_before_a_split_does_not_see_its_groups(spi):
    report = footy.season(spi("scottish-premiership", 2021), 2_000, before="2022-03-01")
    assert 0.1 < by_team(report)["Hibernian"]["zones"]["top_half"] < 0.9


def test_a_final_that_went_to_penalties_is_a_coin_toss_unless_they_are_written(spi):
    rows = spi("usa", 2022)[["date", "league", "team1", "team2", "score1", "score2"]]
    assert by_team(footy.season(rows, 4_000))["Los Angeles FC"]["title"] == pytest.approx(
        0.5, abs=0.04
    )
    scores = [f"{home:.0f}-{away:.0f}" for home, away in zip(rows.score1, rows.score2, strict=True)]
    scores[-1] += " (3-0 pens)"
    written = rows.drop(columns=["score1", "score2"]).assign(score=scores)
    assert by_team(footy.season(written, 10))["Los Angeles FC"]["title"] == 1


def test_matches_beyond_the_format_are_listed(spi):
    report = footy.season(spi("austria", 2021), 10, use="goals")
    assert (report.played, len(report.left_out)) == (192, 3)
    assert any(report.left_out[0] in note for note in report.notes)


def test_serie_b_skips_its_play_out_when_the_gap_is_wide(spi):
    teams = footy.season(spi("serie-b", 2020), 10, use="goals").teams
    assert teams[15]["points"] - teams[16]["points"] > 4
    assert [team["zones"]["relegation_play_off"] for team in teams] == [0] * 20
    assert [team["relegation"] for team in teams[15:18]] == [0, 1, 1]
    assert not any(team["zones"]["relegated_by_play_off"] for team in teams)


def test_a_listed_final_shows_who_won_a_shoot_out(spi):
    rows = spi("championship", 2021).copy()
    tossed = footy.season(rows[:-1], 200, use="goals")
    assert by_team(tossed)["Sheffield United"]["zones"]["promotion"] > 0.1
    assert any("coin toss" in note for note in tossed.notes)
    supposed = footy.season(rows[:-1], 20, suppose="Nottingham Forest beats Huddersfield Town")
    assert by_team(supposed)["Nottingham Forest"]["zones"]["promotion"] == 1
    rows.loc[rows.index[-1], ["score1", "score2"]] = None
    listed = footy.season(rows, 200, use="goals")
    assert by_team(listed)["Sheffield United"]["zones"]["promotion"] == 0


def test_another_leagues_rules_lend_only_their_tie_breaks(leagues):
    report = footy.season(leagues / "championship" / "season-2324.csv", 1, rules="premier-league")
    assert len(report.teams) == 24 and not any("Everton" in note for note in report.notes)


def test_a_timeline_starts_once_the_teams_are_linked(leagues):
    file = leagues / "premier-league" / "season-2324.csv"
    report = footy.season(file, 50, before="2023-10-01", timeline=True)
    assert report.timeline[0]["date"] > "2023-08-25"


def test_a_reserve_side_cannot_go_up(spi):
    report = footy.season(spi("la-liga-2", 2021), 3_000, before="2021-09-10", use="goals")
    reserves = by_team(report)["Real Sociedad II"]
    assert sum(reserves["positions"][:6]) > 0.05
    assert reserves["zones"]["promotion"] == reserves["zones"]["play_off"] == 0
    assert sum(team["zones"]["promotion"] for team in report.teams) == pytest.approx(3)


@pytest.mark.parametrize(
    "league, year, down",
    [
        ("championship", 2019, {"Charlton Athletic", "Wigan", "Hull City"}),
        ("championship", 2020, {"Wycombe Wanderers", "Rotherham United", "Sheffield Wednesday"}),
        ("championship", 2022, {"Reading", "Blackpool", "Wigan"}),
    ],
)
def test_known_deductions_send_the_right_clubs_down(spi, league, year, down):
    report = footy.season(spi(league, year), 1, use="goals")
    assert {team["team"] for team in report.teams if team["relegation"]} == down


def test_a_users_deduction_replaces_only_that_teams(leagues):
    file = leagues / "premier-league" / "season-2324.csv"
    report = footy.season(file, 1, deduct={"everton": 10}, use="goals")
    assert {each["team"]: each["deducted"] for each in report.teams if each["deducted"]} == {
        "Everton": 10,
        "Nott'm Forest": 4,
    }
    assert any("Nott'm Forest 4" in note and "Everton" not in note for note in report.notes)


@pytest.mark.parametrize(
    "league", ["premier-league", "bundesliga", "la-liga", "serie-a", "ligue-1"]
)
def test_those_sent_straight_down_are_gone_a_year_later(leagues, league):
    reprieved = {
        ("ligue-1", 1993): {"Martigues"},  # Marseille were demoted in their place
        ("la-liga", 2014): {"Eibar"},  # and Elche in theirs
        ("serie-a", 2005): {"Messina"},  # and Juventus in theirs
    }
    for year in range(1993, 2025):
        if (league, year) == ("ligue-1", 2019):
            continue
        this, next_ = (
            leagues / league / f"season-{each % 100:02}{(each + 1) % 100:02}.csv"
            for each in (year, year + 1)
        )
        teams = footy.season(this, 1, plain=True).teams
        stayed = {name.lower() for name in footy.fit(next_, plain=True).teams}
        left = {team["team"] for team in teams if team["team"].lower() not in stayed}
        down = {team["team"] for team in teams if team["relegation"]}
        at_risk = {team["team"] for team in teams if team["zones"].get("relegation_play_off")}
        spared = reprieved.get((league, year), set())
        if league == "serie-a":  # where clubs level on points across the line play off
            line = min(team["points"] for team in teams if not team["relegation"])
            spared |= {team["team"] for team in teams if team["points"] == line} & down - left
        assert down - left == spared, year
        assert len(left - down - at_risk) == len(spared), year


@pytest.mark.parametrize(
    "league, year, message",
    [
        ("usa", 2020, "not established"),
        ("denmark", 2019, "not established"),
        ("Dutch Eredivisie", 2019, "stopped early"),
        ("UEFA Champions League", 2021, "8 groups"),
        ("United Soccer League", 2021, "4 groups"),
    ],
)
def test_no_season_is_invented(spi, league, year, message):
    with pytest.raises(footy.FootyError, match=message):
        footy.season(spi(league, year), 10, use="goals")


def test_the_nations_league_is_not_played_as_one_table(internationals):
    with pytest.raises(footy.FootyError, match=r"groups|does not know"):
        footy.season(internationals, 10, competition="UEFA Nations League", before="2024-10-20")


def test_clubs_yet_to_play_are_named(leagues):
    last, this = (
        pd.read_csv(leagues / "la-liga" / f"season-{each}.csv") for each in ("1920", "2021")
    )
    with pytest.raises(footy.FootyError, match=r"not 20\..*Barcelona"):
        footy.season([last, this[:14]], 10)


def test_the_league_is_chosen_over_the_cup_in_its_file(shared):
    file = shared / "data" / "layouts" / "football-data-new" / "ARG.csv"
    report = footy.season(file, 10, before="2021-10-01", use="goals")
    assert (report.competition, report.season, len(report.teams)) == (
        "Liga Profesional",
        "2021",
        26,
    )


def test_brazils_serie_a_is_not_italys(shared):
    file = shared / "data" / "layouts" / "football-data-new" / "BRA.csv"
    report = footy.season(file, 10, use="goals")
    assert (report.rules["name"], report.rules["relegated"]) == ("brazil", 4)


def test_a_split_is_learnt_from_the_season_before(spi):
    rows = spi("scottish-premiership", 2021, 2022).assign(league="Highland Top Flight")
    report = footy.season(rows[rows.date < "2023-01-01"], 200, use="goals")
    assert report.rules["basis"] == "learnt"
    assert {team["matches"] for team in report.teams} == {38}
    assert any("presumed" in note for note in report.notes)


@pytest.mark.parametrize(
    "year, played, champion", [(2017, 374, "Toronto FC"), (2018, 391, "Atlanta United")]
)
def test_mls_with_two_legged_play_offs_replays_to_its_champion(shared, year, played, champion):
    rows = pd.read_csv(shared / "data" / "layouts" / "football-data-new" / "USA.csv")
    report = footy.season(rows[rows.Season.between(year - 1, year)], 50)
    assert (report.played, report.remaining, report.left_out) == (played, 0, [])
    assert by_team(report)[champion]["title"] == 1
