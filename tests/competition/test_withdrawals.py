"""A team that leaves its league in mid-season."""

import pytest

import footy
from tests.competition.helpers import clubs, round_robin, season_of

TEAMS = clubs(8)
GONE = TEAMS[3]
ASKED = f"says that {GONE} withdrew.*withdrawn='{GONE}'.*If they did not"


@pytest.fixture
def sheet():
    """Eight rounds are played, and six are listed."""
    frame = season_of(round_robin(TEAMS)).assign(notes="", status="")
    frame["score"] = frame.pop("home_goals").astype(str) + "-" + frame.pop("away_goals").astype(str)
    frame.loc[32:, "score"] = ""
    return frame


def still_to_play(sheet):
    return (sheet.index >= 32) & ((sheet.home == GONE) | (sheet.away == GONE))


@pytest.mark.parametrize(
    "column, text",
    [
        ("notes", f"{GONE} withdrawn"),
        ("notes", "Team pulled out"),
        ("status", "Withdrawn"),
        ("score", "withdrew"),
        ("score", "W/D"),
    ],
)
def test_a_withdrawal_in_the_file_is_asked_about(sheet, column, text):
    sheet.loc[still_to_play(sheet), column] = text
    with pytest.raises(footy.FootyError, match=ASKED):
        footy.season(sheet, 10)
    assert len(footy.season(sheet, 10, withdrawn=GONE).teams) == 7
    assert len(footy.season(sheet, 10, before="2024-09-01").teams) == 8


def test_a_remark_beside_another_match_counts(sheet):
    row = sheet.index[(sheet.index >= 32) & ~still_to_play(sheet)][0]
    sheet.loc[row, "notes"] = f"{sheet.home[row]} move up, as {GONE} have withdrawn"
    with pytest.raises(footy.FootyError, match=ASKED):
        footy.season(sheet, 10)


def test_walkovers_keep_a_withdrawn_teams_results(sheet):
    rows = still_to_play(sheet)
    sheet.loc[rows, "notes"] = "withdrawn"
    sheet.loc[rows, "score"] = sheet.home[rows].map(lambda home: "A-W" if home == GONE else "H-W")
    assert footy.season(sheet, 10).played == 38


def test_other_withdrawals_stop_nothing(sheet):
    sheet.loc[31, "notes"] = "Keeper withdrew injured"
    sheet.loc[2, "notes"] = f"{GONE} withdrew from the cup"
    assert footy.season(sheet, 10).played == 32


@pytest.mark.parametrize(
    "remark", ["{} striker withdrawn at half time", "{} withdrew their appeal", "Referee withdrew"]
)
@pytest.mark.parametrize("row", [31, 32])
def test_a_remark_about_a_person_stops_nothing(sheet, remark, row):
    sheet.loc[row, "notes"] = remark.format(sheet.home[row])
    assert footy.season(sheet, 10).played == 32


def test_a_remark_beside_a_name_makes_no_new_team(sheet):
    row = sheet.index[(sheet.index >= 32) & (sheet.home == GONE)][0]
    sheet.loc[row, "home"] += " (withdrawn)"
    with pytest.raises(footy.FootyError, match=ASKED):
        footy.season(sheet, 10)
    assert len(footy.season(sheet, 10, withdrawn=GONE).teams) == 7


@pytest.mark.parametrize(
    "score, remark, points",
    [
        ("0-0", "walkover to {home}", (3, 0)),
        ("", "Forfeited by {home}", (0, 3)),
        ("w/o", "awarded to {away}", (0, 3)),
        ("", "{away} forfeited", (3, 0)),
        ("0-0", "walkover", (0, 0)),
        ("2-2", "{home} abandoned their back three", (1, 1)),
    ],
)
def test_words_settle_a_walkover(sheet, score, remark, points):
    home, away = sheet.home[32], sheet.away[32]
    before = {row["team"]: row["points"] for row in footy.season(sheet, 10).teams}
    sheet.loc[32, ["score", "notes"]] = score, remark.format(home=home, away=away)
    after = {row["team"]: row["points"] for row in footy.season(sheet, 10).teams}
    assert (after[home] - before[home], after[away] - before[away]) == points


@pytest.mark.parametrize("away, score", [("-", ""), ("Rest", ""), ("", "bye")])
def test_a_bye_is_no_team(sheet, away, score):
    sheet.loc[len(sheet)] = sheet.loc[32]
    sheet.loc[len(sheet) - 1, ["away", "score"]] = away, score
    assert footy.check(sheet).listed_teams == 8


def total(season, zone):
    return sum(team[zone] for team in season.teams)


@pytest.mark.parametrize(
    "relegated, left, title", [(3, 2, "Last 2"), (2, 1, "Last"), (1, 0, "Title")]
)
def test_a_withdrawn_team_takes_a_place_that_goes_down(cli, write, sheet, relegated, left, title):
    season = footy.season(sheet, 50, withdrawn=GONE, relegated=relegated)
    assert total(season, "relegation") == pytest.approx(left, abs=1e-6)
    assert season.rules["relegated"] == left
    path = write(sheet.to_csv(index=False))
    shown = cli("season", path, "--withdrawn", GONE, "--relegated", relegated, "--runs", 50).out
    assert title in shown and f"Last {relegated}" not in shown


@pytest.mark.parametrize("meetings", [None, 2])
def test_one_fewer_goes_down_by_the_rules_too(meetings):
    rows = season_of(round_robin(clubs(20))[:12])
    season = footy.season(rows, 50, rules="premier-league", withdrawn=GONE, meetings=meetings)
    assert total(season, "relegation") == pytest.approx(2, abs=1e-6)
