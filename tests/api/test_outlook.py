"""An outlook has the right matches in the right rounds, with the figures that `predict` gives."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from scipy.stats import poisson

import footy
from footy.api.short_names import short_names, team_codes, usual_codes
from tests.invented import with_measures
from tests.render.test_what_is_drawn import texts

TEAMS = ["Ash", "Birch", "Cedar", "Elm", "[b]$Fir$", "Oak"]
START = pd.Timestamp("2024-08-03")
SCORES = ["home_score", "away_score"]


def day(round_number, later=0):
    return str((START + pd.Timedelta(days=7 * (round_number - 1) + later)).date())


def season(played=10):
    """Twenty weekly rounds of three matches. The first teams are the strongest."""
    rng, order, rows = np.random.default_rng(0), list(range(6)), []
    for number in range(1, 21):
        for at in range(3):
            home, away = (order[at], order[5 - at])[:: 1 if number % 2 else -1]
            goals = rng.poisson([1.7 + 0.2 * (away - home), 1.2 + 0.2 * (home - away)])
            score = goals if number <= played else (None, None)
            rows.append((day(number), f"Week {number}", TEAMS[home], TEAMS[away], *score))
        order.insert(1, order.pop())
    return pd.DataFrame(rows, columns=["date", "round", "home_team", "away_team", *SCORES])


def with_a_move():
    """Ash's match of round 13 is brought forward to the Thursday after round 11."""
    frame = season()
    frame.loc[36, "date"] = day(11, 5)
    return frame


def by_team(report):
    return {team["team"]: team for team in report.teams}


def turns(report, team):
    return [each["turn"] for each in by_team(report)[team]["fixtures"]]


@pytest.mark.parametrize("family", ["poisson", "dixon-coles"])
def test_totals_are_sums_of_forecasts(family):
    frame, adjust = season(), "Ash:attack=-30%"
    model = footy.fit(frame, family=family)
    report = footy.outlook(frame, 4, family=family, adjust=adjust, win_points=2)
    expected = {team: np.zeros(4) for team in TEAMS}
    for home, away in frame[30:42][["home_team", "away_team"]].to_numpy():
        match = model.predict(home, away, adjust=adjust if "Ash" in (home, away) else None)
        goals = list(match.expected_goals.values())
        expected[home] += [2 * match.home_win + match.draw, *goals, match.grid[:, 0].sum()]
        expected[away] += [2 * match.away_win + match.draw, *goals[::-1], match.grid[0].sum()]
    for team in report.teams:
        keys = ("expected_points", "goals_for", "goals_against", "clean_sheets")
        assert [team[key] for key in keys] == pytest.approx(expected[team["team"]])
    points = [team["expected_points"] for team in report.teams]
    assert points == sorted(points, reverse=True)
    for each in report.teams[0]["fixtures"] if family == "poisson" else ():
        assert each["clean_sheet"] == pytest.approx(poisson.pmf(0, each["goals_against"]))


def test_difficulty_is_how_often_the_other_teams_would_lose():
    frame = season().assign(neutral=[at == 31 for at in range(60)])
    model, venues = footy.fit(frame), set()
    for team in footy.outlook(frame, 2, model=model).teams:
        for fixture in team["fixtures"]:
            opponent, venue, lost = fixture["opponent"], fixture["venue"], []
            for other in set(TEAMS) - {opponent}:
                pair = (other, opponent) if venue == "home" else (opponent, other)
                match = model.predict(*pair, neutral=venue == "neutral")
                lost.append(
                    (match.away_win if venue == "home" else match.home_win) + match.draw / 2
                )
            assert fixture["difficulty"] == pytest.approx(100 * np.mean(lost))
            venues.add(venue)
        assert team["difficulty"] == pytest.approx(
            np.mean([each["difficulty"] for each in team["fixtures"]])
        )
    assert len(venues) == 3


def test_a_weakened_team_is_easier_to_play_and_its_own_run_no_harder():
    usual, weak = (
        by_team(footy.outlook(season(), 5, adjust=adjust)) for adjust in (None, "Ash:defence=-50%")
    )
    assert weak["Ash"]["difficulty"] == usual["Ash"]["difficulty"]
    assert weak["Oak"]["difficulty"] < usual["Oak"]["difficulty"]


def test_nothing_from_the_day_on_leaks():
    whole = with_measures(season(played=20))
    other = pd.concat([whole[:30], with_measures(season(), seed=1)[30:]])
    assert footy.outlook(whole, before=day(11)).teams == footy.outlook(other, before=day(11)).teams


def test_a_moved_match_makes_a_double_round_and_a_blank_one():
    report = footy.outlook(with_a_move(), 3)
    assert report.rounds == ["Week 11", "Week 12", "Week 13"]
    assert turns(report, "Ash") == [1, 1, 2]
    assert sorted(turns(report, team) for team in TEAMS).count([1, 2, 3]) == 4
    assert by_team(footy.outlook(with_a_move(), 1))["Ash"]["matches"] == 2


@pytest.mark.parametrize("label", ["", "Regular season"])
def test_without_rounds_each_team_has_its_own_next_matches(label):
    frame = with_a_move().assign(round=label)
    report = footy.outlook(frame.sample(frac=1, random_state=0), 2)
    assert report.rounds is None and all(turns(report, team) == [1, 2] for team in TEAMS)
    assert [each["date"] for each in by_team(report)["Ash"]["fixtures"]] == [day(11), day(11, 5)]


@pytest.mark.parametrize("date", [day(2), None])
@pytest.mark.parametrize("before", [None, day(11)])
def test_a_postponed_match_is_left_out(date, before):
    frame = season()
    frame.loc[3, ["date", *SCORES]] = date, None, None
    report = footy.outlook(frame, 2, before=before)
    assert report.rounds == ["Week 11", "Week 12"]
    assert all(team["matches"] == 2 for team in report.teams)
    assert any("1 match with no result, as postponed" in note for note in report.notes)


def test_a_rearranged_match_joins_the_round_of_its_new_date():
    frame = season()
    frame.loc[3, ["date", *SCORES]] = day(12, 3), None, None
    assert turns(footy.outlook(frame, 3), "Ash") == [1, 2, 2, 3]


@pytest.mark.parametrize("dropped", [[], ["round"]])
@pytest.mark.parametrize("first_undated", [0, 30])
def test_undated_fixtures_keep_their_order(dropped, first_undated):
    frame = season().drop(columns=dropped)
    frame.loc[first_undated:, "date"] = None

    def run_of(report):
        return [(each["opponent"], each["venue"]) for each in by_team(report)["Oak"]["fixtures"]]

    report = footy.outlook(frame, 4)
    assert run_of(report) == run_of(footy.outlook(season(), 4))
    assert report.teams[0]["fixtures"][0]["date"] is None
    assert any("files' order" in note for note in report.notes) == bool(dropped)


def test_no_fixture_is_invented(cli, write):
    frame = season()[:30]
    frame.loc[3, SCORES] = None
    path = write(frame.to_csv(index=False))
    for options in ([], ["--before", day(11)]):
        ran = cli("outlook", path, *options)
        assert ran.code == 1 and "rows with no score" in ran.err and not ran.out
    fixtures = write(f"date,home,away\n{day(11)},Oak,Ash\n", "next.csv")
    teams = cli("outlook", path, fixtures, "--format", "json").json["teams"]
    assert [team["matches"] for team in teams] == [1, 1, 0, 0, 0, 0]
    assert teams[-1]["difficulty"] is None and cli("outlook", path, fixtures).code == 0


def test_play_offs_are_not_league_matches():
    frame = season(played=19)
    frame.loc[60] = day(22), "Play-off final", "Ash", "Oak", None, None
    assert footy.outlook(frame).rounds == ["Week 20"]


def test_one_of_several_leagues_with_its_own_points():
    old = season().assign(
        league="Serie A", date=lambda rows: rows["date"].str.replace("2024", "1985")
    )
    other = old.assign(league="Other", home_score=old["home_score"] + 1)
    other = other.replace(dict(zip(TEAMS, "UVWXYZ", strict=True)))
    with pytest.raises(footy.FootyError, match="several competitions"):
        footy.outlook([old, other])
    report = footy.outlook([old, other], competition="Serie A", rules="serie-a")
    first = report.teams[0]["fixtures"][0]
    assert by_team(report).keys() == set(TEAMS)
    assert first["expected_points"] == pytest.approx(2 * first["win"] + first["draw"])


def test_a_promoted_club_is_a_newcomer():
    past = season(played=20)
    coming = season(played=0).replace({"Oak": "Yew"})
    coming["date"] = coming["date"].str.replace("2024", "2025")
    model = footy.fit([past, coming])
    fitted = footy.outlook([past, coming], 1)
    assert fitted.model["newcomers"] == ["Yew"] and "Oak" not in by_team(fitted)
    expected = model.predict("Ash", "Yew", newcomer="Yew").away_win
    for report in (fitted, footy.outlook(coming, 1, model=model, newcomer="Yew")):
        assert by_team(report)["Yew"]["fixtures"][0]["win"] == pytest.approx(expected)


def test_a_family_of_margins_has_no_clean_sheets(cli, write):
    arguments = ("outlook", write(season().to_csv(index=False)), "--family", "skellam")
    team = cli(*arguments, "--format", "json").json["teams"][0]
    assert team["clean_sheets"] is None and team["fixtures"][0]["clean_sheet"] is None
    out = cli(*arguments).out
    assert "Clean" not in out and f"{team['goals_for'] - team['goals_against']:+.1f}" in out


@pytest.mark.parametrize(
    "options", ["--next 0", "--next 61", "--newcomer Yew", "--rules goals", "--draw-points 4"]
)
def test_bad_usage(cli, write, options):
    ran = cli("outlook", write(season().to_csv(index=False)), *options.split())
    assert ran.code == 2 and options.split()[0] in ran.err


def test_printed_figures_stand_under_their_labels(cli, write):
    arguments = ("outlook", write(with_a_move().to_csv(index=False)), "--next", 3)
    raw = cli(*arguments).out.splitlines()
    lines = [" ".join(line.split()) for line in raw]
    teams = {team["team"]: team for team in cli(*arguments, "--format", "json").json["teams"]}
    assert lines[0].endswith(f"next 3 rounds, {day(11)} to {day(13)}")
    assert lines[3] == "Team Code P points for against sheets Difficulty"
    top = lines.index("Team Round 11 Round 12 Round 13")
    for name, team in teams.items():
        totals = "{expected_points:.1f} {goals_for:.1f} {goals_against:.1f} {clean_sheets:.1f}"
        assert ("{team} {code} {matches} " + totals + " {difficulty:.0f}").format(**team) in lines
        row = next(at for at in range(top, len(raw)) if raw[at].startswith(name))
        for each in team["fixtures"]:
            end = raw[top].index(f"Round {10 + each['turn']}") + len("Round 11")
            cell = f"{teams[each['opponent']]['code']} {each['venue'][0].upper()}"
            is_second = each["date"] == day(11, 5)
            assert raw[row + is_second][:end].endswith(f"{cell} {each['difficulty']:2.0f}")
    first = next(csv.DictReader(io.StringIO(cli(*arguments, "--format", "csv").out)))
    team = teams[first["team"]]
    assert float(first["clean_sheets"]) == team["clean_sheets"]
    assert first["fixtures"].startswith("{opponent} ({venue}); ".format(**team["fixtures"][0]))


def test_each_fixture_is_drawn_in_its_row_and_round():
    report = footy.outlook(with_a_move(), 3)
    axes = footy.plot(report).axes[0]
    rows, columns = texts(axes.get_yticklabels()), texts(axes.get_xticklabels())
    fixtures = [(team["team"], each) for team in report.teams for each in team["fixtures"]]
    cells = zip(axes.collections[0].get_paths(), axes.collections[0].get_facecolor(), strict=True)
    for (team, each), text, (box, colour) in zip(fixtures, axes.texts, cells, strict=True):
        x, y = text.get_position()
        assert (rows[int(y)], columns[int(x)]) == (team, each["round"].replace("Week", "Round"))
        assert tuple(box.vertices[:4].mean(axis=0)) == pytest.approx((x, y))
        label = f"{each['opponent']} ({each['venue'][0].upper()})"
        assert text.get_text() in (label, f"{label}\n{each['expected_points']:.1f} pts")
        red, _, blue, _ = colour
        assert abs(each["difficulty"] - 50) < 1 or (red > blue) == (each["difficulty"] > 50)
    totals = texts(axes.child_axes[0].get_yticklabels())
    assert totals == [f"{by_team(report)[team]['expected_points']:.1f} pts" for team in rows]


def test_short_names_tell_teams_apart():
    teams = ["Manchester City FC", "Manchester United FC", "1. FC Köln", "Dundee", "Dundee FC"]
    assert list(team_codes(teams, {}).values()) == ["MCI", "MUN", "KOL", "Dundee", "Dundee FC"]
    assert list(short_names(teams).values())[1:] == ["Manchester United", "Köln", *teams[3:]]


def test_a_real_double_gameweek(shared):
    """Wolves v Arsenal of round 31 was played on 18 February 2026."""
    path = shared / "data/openfootball/england/master/2025-26/1-premierleague.txt"
    report = footy.outlook(path, before="2026-02-09")
    assert turns(report, "Arsenal FC") == [1, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("before", [None, "2024-06-01"])
def test_among_internationals_it_asks_which_competition(internationals, before):
    with pytest.raises(footy.FootyError, match=r"several competitions.*Choose one"):
        footy.outlook(internationals, before=before)


def test_among_mostly_friendlies_the_latest_tournament_is_not_presumed():
    def moved(frame, years, label):
        dates = pd.to_datetime(frame["date"]) - pd.DateOffset(years=years)
        return frame.assign(date=dates, competition=label)

    islands = season(20)[:9].replace({team: f"{team} Isle" for team in TEAMS})
    frames = [moved(season(20), years, "Friendly") for years in (2, 3)]
    frames += [moved(islands, 2, "Island Games"), moved(season(), 0, "Tri Series")]
    with pytest.raises(footy.FootyError, match="several competitions: Tri Series, Island Games"):
        footy.outlook(frames)
    assert footy.outlook(frames, competition="Tri Series").competition == "Tri Series"


@pytest.mark.parametrize("dropped", [[], ["date"], ["round"]])
def test_a_round_just_played_is_not_next_for_one_leftover(dropped):
    frame = season().drop(columns=dropped)
    frame.loc[29, SCORES] = None
    report = footy.outlook(frame, 1)
    assert report.rounds == (None if "round" in dropped else ["Week 11"])
    assert {each["date"] for team in report.teams for each in team["fixtures"]} <= {day(11), None}
    assert any("Left out 1 match with no result" in note for note in report.notes)


@pytest.mark.parametrize("open_rows, later", [([28, 29], 0), ([29], 2)])
def test_a_round_under_way_is_next(open_rows, later):
    frame = season()
    frame.loc[open_rows, ["date", *SCORES]] = day(10, later), None, None
    assert footy.outlook(frame, 1).rounds == ["Week 10"]


@pytest.mark.parametrize("date", [None, "TBC"])
@pytest.mark.parametrize("rows", [[33], [33, 34]])
def test_a_match_with_no_date_among_dated_ones_makes_a_blank(date, rows):
    frame = season()
    frame.loc[rows, "date"] = date
    report = footy.outlook(frame, 3)
    assert turns(report, "Ash") == [1, 3]
    assert any("no date yet" in note and "Ash" in note for note in report.notes)


def test_matches_beyond_the_published_calendar_keep_their_round():
    frame = season()
    frame.loc[34:, "date"] = None
    report = footy.outlook(frame, 3)
    assert all(turns(report, team) == [1, 2, 3] for team in TEAMS)
    assert any("5 matches with no date" in note for note in report.notes)


@pytest.mark.parametrize(
    "teams",
    [
        ["Man Utd", "Spurs", "West Ham", "Brighton", "Wycombe"],
        [
            "Manchester United FC",
            "Tottenham",
            "West Ham United",
            "Brighton & Hove Albion",
            "Wycombe Wanderers FC",
        ],
    ],
)
def test_a_clubs_code_is_the_same_under_any_spelling(teams):
    frame = season().replace(dict(zip(TEAMS, [*teams, "Arsenal"], strict=True)))
    found = by_team(footy.outlook(frame))
    assert [found[team]["code"] for team in teams] == ["MUN", "TOT", "WHU", "BHA", "WYC"]


def test_every_usual_code_is_one_clubs_in_its_country():
    codes = usual_codes()
    assert None not in codes
    assert len({(club.country, code) for club, code in codes.items()}) == len(codes)


def test_the_csv_has_a_column_for_each_round():
    rows = {row["team"]: row for row in footy.outlook(with_a_move(), 3).rows()}
    assert list(rows["Ash"])[-4:] == ["fixtures", "round_11", "round_12", "round_13"]
    assert [rows["Ash"][f"round_{at}"].count("(") for at in (11, 12, 13)] == [2, 1, 0]
    assert list(footy.outlook(season().drop(columns="round"), 2).rows()[0])[-1] == "match_2"


def test_a_withdrawn_team_has_no_fixtures_and_still_feeds_the_ratings():
    usual, report = footy.outlook(season(), 5), footy.outlook(season(), 5, withdrawn="oak")
    assert "Oak" not in by_team(report) and any(
        "Oak, as withdrawn" in each for each in report.notes
    )
    kept = [each["win"] for each in by_team(usual)["Ash"]["fixtures"] if each["opponent"] != "Oak"]
    assert [each["win"] for each in by_team(report)["Ash"]["fixtures"]] == pytest.approx(kept)
