"""What `season` plays, and when it stops, on invented leagues."""

import pandas as pd
import pytest

import footy
from footy.storage.competition_file import CompetitionFile, bundled_leagues
from footy.storage.leagues import league_labelled, leagues
from footy.storage.sources import SOURCES
from tests.competition.helpers import by_team, clubs, round_robin, season_of

TEN = clubs(10)


def last_year(teams=TEN, meetings=2, **labels):
    return season_of(round_robin(teams, meetings), "2023-08-05", seed=1, **labels)


def this_year(rounds, teams=TEN, meetings=2, **labels):
    return season_of(round_robin(teams, meetings)[:rounds], **labels)


def test_the_season_rows_of_the_known_faults(shared, cli):
    faults = pd.read_csv(shared / "faults" / "expected.csv")
    faults = faults[faults.command.str.startswith("season")]
    assert len(faults) == 6
    for fault in faults.itertuples():
        arguments = fault.command.removesuffix(" or refuse").split()[1:]
        ran = cli(
            "season", shared / "faults" / fault.file, *arguments, "--runs", 20, "--format", "json"
        )
        if fault.command.endswith("refuse"):
            named = "--alias" if "renamed" in fault.file else "Alderby, Inglow, Jessop"
            assert ran.code == 1 and named in ran.err
        else:
            assert len(ran.json["teams"]) == fault.teams
            assert pd.isna(fault.played) or ran.json["played"] == fault.played


def test_a_double_round_robin_is_said_to_be_assumed(cli, write):
    ran = cli("season", write(this_year(5).to_csv(index=False)), "--runs", 20)
    assert "double round robin is assumed" in " ".join(ran.out.split("\n\n")[0].split())


@pytest.mark.parametrize("meetings", [1, 3, 4])
def test_the_number_of_meetings_is_learnt(meetings):
    report = footy.season([last_year(meetings=meetings), this_year(4, meetings=meetings)], 10)
    assert (report.rules["basis"], report.teams[0]["matches"]) == ("learnt", 9 * meetings)


def test_a_whole_single_round_robin_is_doubled_only_if_last_seasons_was():
    assert footy.season(this_year(9), 10).remaining == 0
    assert footy.season([last_year(), this_year(9)], 10).remaining == 45
    assert footy.season(this_year(10), 10).remaining == 40


@pytest.mark.parametrize("blank", [[7], [-4, -3, -2, -1]])
@pytest.mark.parametrize("rounds", [5, 10])
def test_a_postponed_match_or_next_weekend_does_not_end_a_small_league(rounds, blank):
    rows = this_year(rounds, clubs(8))
    rows.loc[rows.index[blank], ["home_goals", "away_goals"]] = None
    report = footy.season(rows, 10)
    assert report.played + report.remaining == 56


def test_a_short_season_that_is_listed_whole():
    rows = this_year(8, clubs(20))
    rows.loc[30:, ["home_goals", "away_goals"]] = None
    assert footy.season(rows, 10).remaining == 50


def test_a_yearly_tournament_is_not_two_halves_of_a_season():
    rounds = round_robin(clubs(8))
    years = [season_of(rounds[:7], "2024-05-01"), season_of(rounds[7:9], "2025-05-01")]
    report = footy.season(years, 10)
    assert (report.season, report.played, report.remaining) == ("2025", 8, 20)


def test_a_one_off_opponent_does_not_join_the_league():
    rows = season_of([*round_robin(clubs(8))[:9], [(TEN[0], "Far Town")]])
    with pytest.raises(footy.FootyError, match="withdrawn='Far Town'"):
        footy.season(rows, 10)
    assert footy.season(rows, 10, withdrawn="Far Town").played == 36


def test_play_offs_with_no_label_are_left_out():
    a, b, c, d = TEN[:4]
    rounds = [*round_robin(TEN), [(a, b), (c, d)], [(a, c)]]
    report = footy.season(season_of(rounds), 10)
    assert (report.played, report.remaining, len(report.left_out)) == (90, 0, 3)


def test_the_start_of_a_third_meeting_is_not_taken_for_play_offs():
    with pytest.raises(footy.FootyError, match="3 times"):
        footy.season(this_year(19, meetings=3), 10)


def test_a_play_off_guest_is_not_in_the_table():
    report = footy.season(season_of([*round_robin(TEN), [(TEN[0], "Zed")], [("Zed", TEN[0])]]), 10)
    assert (len(report.teams), len(report.left_out)) == (10, 2)


def test_groups_and_conferences_are_refused():
    east, west = round_robin(clubs(12)[:6]), round_robin(clubs(12)[6:])
    rounds = [one + other for one, other in zip(east, west, strict=True)]
    with pytest.raises(footy.FootyError, match="2 groups"):
        footy.season(season_of(rounds[:4]), 10)
    across = list(zip(clubs(12)[:6], clubs(12)[6:], strict=True))
    with pytest.raises(footy.FootyError, match="2 groups"):
        footy.season(season_of([across, *rounds]), 10)


@pytest.mark.parametrize("earlier", [[], [last_year()]])
@pytest.mark.parametrize("rounds_renamed", [slice(6, None), slice(1, None, 2)])
def test_a_club_under_two_names_stops_it_and_the_advice_works(earlier, rounds_renamed):
    rounds = round_robin(TEN)[:14]
    rounds[rounds_renamed] = [
        [tuple("Harbour" if team == TEN[3] else team for team in pair) for pair in pairs]
        for pairs in rounds[rounds_renamed]
    ]
    files = [*earlier, season_of(rounds)]
    with pytest.raises(footy.FootyError, match="one club under two names") as error:
        footy.season(files, 10)
    assert TEN[3] in str(error.value) and "Harbour" in str(error.value)
    assert len(footy.season(files, 10, alias={"Harbour": TEN[3]}).teams) == 10


def test_one_mistyped_name_stops_it():
    rows = this_year(8)
    rows.loc[rows.index[rows.home == "Hartington"][1], "home"] = "Hartingtn"
    with pytest.raises(footy.FootyError, match="Hartington and Hartingtn"):
        footy.season(rows, 10)


@pytest.mark.parametrize("renamed", [[0], [3], [5, 6, 7]])
def test_a_league_keeps_its_matches_under_another_label(renamed):
    rows = this_year(8, division="Coast League")
    rows.loc[(rows.index // 5).isin(renamed), "division"] = "Coast League Acme"
    assert footy.season([last_year(division="Coast League"), rows], 10).played == 40


@pytest.mark.parametrize("name", ["County Cup", "Smith Memorial"])
@pytest.mark.parametrize("before", [None, "2024-09-20"])
def test_a_later_cup_is_not_the_league(name, before):
    a, b, c, d, e, f, g, h = TEN[:8]
    ties = [[(a, b), (c, d), (e, f), (g, h)], [(a, c), (e, g)], [(a, e)]]
    files = [this_year(12, division="Coast"), season_of(ties, "2025-02-01", division=name)]
    report = footy.season(files, 10, before=before)
    assert (report.competition, report.played + report.remaining) == ("Coast", 90)


def test_a_withdrawn_team_is_struck_out():
    rows = this_year(6)
    report = footy.season(rows, 10, withdrawn=TEN[0].lower())
    rest = rows[(rows.home != TEN[0]) & (rows.away != TEN[0])]
    assert (report.played, report.remaining, len(report.teams)) == (len(rest), 72 - len(rest), 9)
    assert sum(team["goals_for"] for team in report.teams) == rest.iloc[:, 3:].sum().sum()


def test_six_for_a_win_and_three_for_a_draw():
    rows = this_year(6)
    report = footy.season(rows, 4_000, win_points=6, draw_points=3)
    assert all(team["points"] == 6 * team["won"] + 3 * team["drawn"] for team in report.teams)
    # Each match then shares out six points, however it ends.
    assert sum(team["expected_points"] for team in report.teams) == pytest.approx(6 * 90)


@pytest.mark.parametrize("count, message", [(18, "Only 18 teams"), (22, "files have 22")])
def test_a_bundled_league_needs_its_number_of_teams(count, message):
    with pytest.raises(footy.FootyError, match=message):
        footy.season(this_year(6, clubs(count)), 10, rules="premier-league")


def test_a_small_league_may_borrow_tie_breaks():
    report = footy.season(this_year(4, clubs(6)), 10, rules="la-liga")
    assert (report.rules["tie_breaks"][0], report.remaining) == ("head_to_head_points", 18)


def test_a_shared_name_alone_picks_no_rules():
    assert league_labelled("Premier League", TEN, []) is None
    assert league_labelled("Premier League", TEN, ["Russia"]).key == "russia"
    assert league_labelled("premier league", ["Arsenal FC", "Everton"], []).key == "premier-league"


def test_a_presumed_format_is_called_so_and_an_unpublished_one_refused():
    rows = this_year(4, clubs(16), start="2026-04-01")
    assert footy.season(rows, 10, rules="norway").rules["basis"] == "presumed"
    rows = this_year(4, clubs(16), start="2027-04-01")
    with pytest.raises(footy.FootyError, match="not established"):
        footy.season(rows, 10, rules="norway")
    assert footy.season(rows, 10, rules="norway", meetings=2).remaining == 240 - 32


def test_every_league_that_fetch_names_is_bundled():
    fetched = {
        name for name in SOURCES if not name.endswith(("internationals", "clubs", "fixtures"))
    }
    assert fetched == set(bundled_leagues()) == set(leagues())


@pytest.mark.parametrize("league", sorted(bundled_leagues().keys() - {"usa", "argentina"}))
def test_every_era_plays_with_as_many_in_each_zone_as_it_should(league):
    file = CompetitionFile.open(league)
    for first in {"2017", *file.entries.get("eras", ()), *file.entries.get("seasons", ())}:
        month = first[5:] or ("01" if leagues()[league].has_calendar_years else "07")
        content = file.content(f"{first[:4]}-{month}")
        if content.status in ("unknown", "stopped_early"):
            continue
        rows = this_year(3, clubs(content.teams), start=f"{first[:4]}-{month}-20")
        report = footy.season(rows, 40, rules=league)
        totals = pd.DataFrame([team["zones"] for team in report.teams]).sum()
        assert totals["title"] == pytest.approx(1)
        beyond = totals.get("relegation", 0) - (report.rules["relegated"] or 0)
        beyond -= league == "serie-b" and 1 - totals["relegated_by_play_off"]
        assert beyond == pytest.approx(0, abs=1e-6)
        if "direct_promotion" in totals:
            assert -1e-6 < totals["promotion"] - totals["direct_promotion"] < 1 + 1e-6


def test_argentinas_zones_are_told_from_the_matches():
    zones = clubs(30)[::2], clubs(30)[1::2]
    rounds = [
        one + other for one, other in zip(*(round_robin(each, 1) for each in zones), strict=True)
    ]
    rows = season_of([list(zip(*zones, strict=True)), *rounds[:9]], "2025-01-25")
    report = footy.season(rows, 200, rules="argentina")
    assert report.season == "Apertura 2025"
    assert {name for name, team in by_team(report).items() if team["group"] == "A"} in map(
        set, zones
    )
    assert {(team["matches"], team["relegation"]) for team in report.teams} == {(16, None)}
    with pytest.raises(footy.FootyError, match="no group for"):
        footy.season(rows[:43], 10, rules="argentina")


def test_a_league_from_a_competition_file(write):
    rules = write(
        'name = "Coast"\n[[stages]]\nkind = "table"\nmeetings = 1\n'
        f"groups.All = {TEN[:5]}\n"
        '[[stages]]\nkind = "round"\nname = "final"\nseeded = ["1-2"]\n[zones]\nspoon = ["5"]\n',
        "coast.toml",
    )
    report = footy.season(this_year(3, TEN[:4]), 500, rules=rules)
    assert (report.competition, len(report.teams), report.remaining) == ("Coast", 5, 4)
    assert sum(team["zones"]["spoon"] for team in report.teams) == pytest.approx(1)
    assert 0 < report.teams[1]["title"] != report.teams[1]["positions"][0]


def undated(*seasons):
    return pd.concat(seasons).drop(columns="date")


@pytest.mark.parametrize("rounds", [1, 7, 18])
@pytest.mark.parametrize("teams", [TEN, clubs(12)[2:]], ids=["same teams", "two promoted"])
def test_two_undated_seasons_are_not_taken_as_one(rounds, teams):
    with pytest.raises(footy.FootyError, match="one season or several" if rounds > 1 else None):
        footy.season(undated(last_year(), this_year(rounds, teams)), 10)


def test_two_undated_seasons_of_a_bundled_league_are_not_taken_as_one():
    both = undated(last_year(clubs(20)), this_year(5, clubs(20)))
    with pytest.raises(footy.FootyError, match="one season or several"):
        footy.season(both, 10, rules="premier-league")


def test_either_answer_tells_undated_seasons_apart():
    assert footy.season(undated(last_year(), this_year(7)), 10, meetings=4).played == 125
    named = undated(last_year(season="2023-24"), this_year(7, season="2024-25"))
    assert footy.season(named, 10).played == 35


def test_a_shortened_name_is_offered_an_alias_and_no_withdrawal():
    rows = season_of(round_robin(["Oakfield Rovers", *clubs(5)])[:9])
    rows.loc[24:] = rows.loc[24:].replace("Oakfield Rovers", "Oakfield")
    with pytest.raises(footy.FootyError, match="'Oakfield': 'Oakfield Rovers'") as caught:
        footy.season(rows, 10)
    assert "withdrawn" not in str(caught.value)
