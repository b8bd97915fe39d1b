"""The web page says what the commands say, and keeps users' text as text."""

import re
from html import unescape
from pathlib import Path

import pytest

import footy
from footy.errors import FootyError, UsageError
from footy.render.line_chart import lay_out
from footy.render.page_blocks import LineChart
from footy.render.phrases import percent
from tests.competition.helpers import clubs, round_robin, season_of

RUNS = 2000
ITALY = {"where": {"division": "Serie A"}, "before": "2017-01-01"}


def texts(html):
    return [unescape(text).strip() for text in re.split("<[^>]*>", html) if text.strip()]


def section(page, title):
    return next(part for part in page.split("<section") if f"<h2>{title}" in part)


def rows(html):
    return [texts(row) for row in re.findall("<tr>(.*?)</tr>", html, re.S)]


@pytest.fixture(scope="module")
def italy(sample, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "page.html"
    footy.report(sample, path, rules="serie-a", runs=RUNS, **ITALY)
    return path.read_text("utf-8")


def test_the_table_and_positions_are_the_seasons(italy, sample):
    season = footy.season(sample, RUNS, rules="serie-a", **ITALY)
    ratios = footy.fit(sample, **ITALY).rank(all=True).set_index("team")["ratio"]
    titles, *table = rows(section(italy, "The table"))
    positions = {name: cells for name, *cells in rows(section(italy, "Chance of each final"))}
    for cells, team in zip(table, season.teams, strict=True):
        shown = dict(zip(titles, cells, strict=True))
        assert (shown["Team"], shown["Pts"]) == (team["team"], str(team["points"]))
        assert shown["Rating"] == f"{ratios[team['team']]:.2f}"
        assert shown["Proj. pts"] == f"{team['expected_points']:.1f}"
        assert shown["Title"] == percent(team["title"])
        assert shown["Relegation"] == percent(team["relegation"])
        likely = [f"{100 * chance:.0f}" for chance in team["positions"] if chance > 0.005]
        assert [cell for cell in positions[team["team"]] if cell != "·"] == likely


def test_each_coming_match_is_as_predict_gives_it(italy, sample):
    model, cards = footy.fit(sample, **ITALY), italy.split("<article")[1:]
    assert len(cards) == 9  # the tenth shares its day with the next round
    for card in cards:
        _, _, home, _, away, win, _, draw, _, loss, *_ = texts(card.split("</article")[0])
        forecast = model.predict(home, away)
        wanted = (forecast.home_win, forecast.draw, forecast.away_win)
        assert [win, draw, loss] == list(map(percent, wanted))


def test_the_accuracy_is_a_backtest_that_stops_where_the_page_does(italy, sample):
    part = section(italy, "How good")
    assert "to 22 December 2016" in " ".join(texts(part))
    start = "2016-01-01"  # no match is between this day and a year before the last one
    backtest = footy.backtest(sample, start, **ITALY)
    assert rows(part)[1][1:3] == [str(backtest.matches), f"{backtest.rps:.4f}"]


def test_a_cups_table_is_the_simulations():
    footy.report("euro-2024", "page.html", runs=RUNS)
    cup, page = footy.simulate("euro-2024", runs=RUNS), Path("page.html").read_text("utf-8")
    table = rows(section(page, "Chance of reaching"))[1:]
    assert [[row[0], *row[2:]] for row in table] == [
        [team["team"], *map(percent, cup.reached(team))] for team in cup.teams
    ]
    assert "Group F" in page and "partly hindsight" in page


def test_a_knock_out_tie_that_no_file_lists_is_a_coming_match(internationals):
    options = {"results": internationals, "before": "2024-07-04", "runs": RUNS}
    report = footy.report("euro-2024", "page.html", **options)
    ties = {frozenset((each["home"], each["away"])): each for each in report.coming}
    assert ties[frozenset(("Germany", "Spain"))]["home"] == "Germany"
    assert not ties[frozenset(("Germany", "Spain"))]["neutral"]
    assert ties[frozenset(("Netherlands", "Turkey"))]["neutral"]


def test_a_play_off_final_is_on_neutral_ground(shared):
    path = shared / "data/openfootball/england/master/2024-25/2-championship.txt"
    (final,) = footy.report(path, "page.html", before="2025-05-14", runs=100).coming
    assert final["neutral"] and str(shared) not in Path("page.html").read_text("utf-8")


def test_a_second_leg_shows_the_first(shared):
    results = shared / "data/openfootball/champions-league/master/2024-25/cl.txt"
    options = {"results": results, "before": "2025-04-12", "runs": 100}
    footy.report("champions-league-2024-25", "page.html", **options)
    assert "First leg: Real Madrid 0, Arsenal 3" in Path("page.html").read_text("utf-8")


def test_caveats_and_what_ifs_are_on_the_page():
    footy.report("asian-cup-2027", "page.html", adjust="Japan:attack=-50%", runs=100)
    top, rest = Path("page.html").read_text("utf-8").split("<main>")
    assert "what-if: Japan scores 50% less" in top and "postponed" in rest


def test_a_page_replaces_only_an_earlier_report(write):
    path = write("<html>My club's home page</html>", "index.html")
    with pytest.raises(FootyError, match="left alone"):
        footy.report("euro-2024", path, runs=100)
    assert path.read_text() == "<html>My club's home page</html>"
    for title in ("First", "Second"):
        footy.report("euro-2024", "page.html", runs=100, title=title)
    assert "<h1>Second</h1>" in Path("page.html").read_text("utf-8")


def test_a_page_names_no_file(world, tmp_path, write, europe):
    world.save(tmp_path / "mine.json")
    footy.report("euro-2024", "cup.html", model=tmp_path / "mine.json", runs=100)
    rules = write('format_version = 2\nname = "Ours"\n[[stages]]\nkind = "table"', "mine.toml")
    footy.report(season_of(round_robin(clubs(6))[:8]), "league.html", rules=rules, runs=100)
    for page in (
        *(Path(name).read_text("utf-8") for name in ("cup.html", "league.html")),
        europe[1],
    ):
        assert not re.search(rf"mine\.|{tmp_path.name}|duplicate", page)


def test_a_leagues_option_is_refused_on_a_cup():
    with pytest.raises(UsageError, match="no effect on a cup"):
        footy.report("euro-2024", "page.html", relegated=2)


def test_lines_are_drawn_to_scale_with_their_labels_apart():
    lines = {"A": [0.0, 0.5, 1.0], "B": [1.0, 0.2, 0.99], "C": [None, 0.3, 0.0]}
    layout = lay_out(LineChart("Title", ["2025-01-01", "2025-01-02", "2025-01-05"], lines))
    heights = {text: y for y, text in layout.y_ticks}
    (x0, y0), (x1, y1), (x2, y2) = (
        map(float, point.split(",")) for point in layout.lines[0].points.split()
    )
    assert (y0, y2, y1) == (heights["0%"], heights["100%"], (y0 + y2) / 2)
    assert (x1 - x0) / (x2 - x0) == pytest.approx(0.25)
    assert layout.lines[1].label_y - layout.lines[0].label_y >= 12
    assert [line.label for line in layout.lines] == ["100% A", "99.0% B", "0% C"]


def test_a_teams_fixtures_are_from_its_own_side(italy, sample):
    model, panel = footy.fit(sample, **ITALY), italy.split("<details")[1]
    assert "<b>Juventus</b>" in panel
    for _, opponent, win, _, loss in rows(panel)[1:]:
        if opponent.endswith("(H)"):
            forecast = model.predict("Juventus", opponent[:-4])
        else:
            forecast, win, loss = model.predict(opponent[:-4], "Juventus"), loss, win
        assert (win, loss) == (percent(forecast.home_win), percent(forecast.away_win))


def test_a_win_helps_whichever_side_has_it(italy):
    stakes = re.findall(r"(\w+)[^>]* for [^:]+: ([\d.]+)% with a win, .*?([\d.]+)% with a l", italy)
    assert len(stakes) > 2
    for outcome, win, loss in stakes:
        assert (float(win) < float(loss)) == (outcome == "Relegation")


def page_of(frame):
    footy.report(frame, "page.html", runs=50)
    return Path("page.html").read_text("utf-8")


@pytest.mark.parametrize("rounds, is_projected", [(9, True), (10, False)])
def test_points_are_projected_only_while_matches_are_left(rounds, is_projected):
    shown = " ".join(texts(page_of(season_of(round_robin(clubs(6))[:rounds]))))
    assert [word in shown for word in ("Proj. pts", "projected", "80% range")] == [is_projected] * 3


@pytest.mark.parametrize("labels, title", [({}, "The league"), ({"league": "Sunday"}, "Sunday")])
def test_a_league_with_no_dates_is_not_titled_undated(cli, write, labels, title):
    frame = season_of(round_robin(clubs(6)), **labels).drop(columns="date")
    frame.loc[18:, ["home_goals", "away_goals"]] = None
    path = write(frame.to_csv(index=False))
    assert f"<h1>{title}</h1>" in page_of(path)
    assert cli("season", path, "--runs", 20).out.startswith(f"{title}: 18 played")
    assert cli("outlook", path).out.startswith(f"{title}: next")


def test_a_past_walkover_with_no_winner_is_not_a_coming_match():
    frame = season_of(round_robin(clubs(6)))
    frame["score"] = frame.pop("home_goals").astype(str) + "-" + frame.pop("away_goals").astype(str)
    frame.loc[4, "score"] = "w/o"
    page, match = page_of(frame), frame.loc[4]
    assert "<article" not in page and "Opponent" not in page
    assert f"left to chance: {match.home} v {match.away} on 2024-08-09 (a walkover" in page


@pytest.fixture(scope="module")
def europe(tmp_path_factory):
    """With results of the sixth round, and none of the fifth."""
    folder = tmp_path_factory.mktemp("europe")
    (folder / "mine.txt").write_text("8 Dec 2026 Barcelona 3-1 Man City\n" * 2)
    report = footy.report(
        "champions-league-2026-27", folder / "page.html", results=folder / "mine.txt", runs=500
    )
    return report.forecast, (folder / "page.html").read_text("utf-8")


def test_the_bracket_lists_those_likeliest_to_play_in_a_round(europe):
    cup, page = europe
    shown = texts(section(page, "The knock-out").split("Play-off: likeliest")[1].split("<h3>")[0])
    teams = sorted(cup.teams, key=lambda team: -team["plays_in"]["play_off"])[:16]
    assert shown[::2] == [team["team"] for team in teams]
    assert cup.teams[0]["team"] not in shown
    assert "Top 24" in rows(section(page, "Chance of reaching"))[0]


def test_forgotten_results_are_told_of_at_the_top(europe):
    assert "18 earlier matches have no result" in europe[1].split("<main>")[0]


@pytest.mark.parametrize("column", ["score", "notes", "status"])
@pytest.mark.parametrize("is_dated", [True, False])
def test_a_walkover_with_no_winner_is_never_coming(column, is_dated):
    frame = season_of(round_robin(clubs(6))).assign(notes="", status="")
    frame["score"] = frame.pop("home_goals").astype(str) + "-" + frame.pop("away_goals").astype(str)
    frame.loc[18:, "score"] = ""
    frame.loc[20, column] = "W/O"
    report = footy.report(frame if is_dated else frame.drop(columns="date"), "page.html", runs=50)
    shown = {(each["home"], each["away"]) for each in report.coming + report.forecast.importance}
    assert len(report.coming) == 11 and tuple(frame.loc[20, ["home", "away"]]) not in shown
    assert len(report.forecast.overdue) == 1


def test_a_cups_page_has_its_table_so_far(europe):
    cup, page = europe
    titles, *table = rows(section(page, "The table so far"))
    assert titles == ["#", "Team", "P", "GD", "Pts", "Top eight", "Top 24"]
    assert {row[1]: int(row[4]) for row in table} == {
        each["team"]: each["group_points"] for each in cup.teams
    }
    assert [int(row[4]) for row in table] == sorted((int(row[4]) for row in table), reverse=True)


def test_chart_labels_are_whole(europe):
    labels = re.findall(r"<text[^>]*>[^<]*% ([^<]+)</text>", europe[1])
    assert {"Round of 16", "Paris Saint-Germain"} <= set(labels) and "…" not in "".join(labels)


def test_a_team_keeps_its_colour_in_the_next_chart(italy):
    charts = [
        {team: style for style, team in re.findall(r'"line-(\d)".*?% ([^<]+)</text>', chart)}
        for chart in section(italy, "How the chances").split("<figure>")[1:]
    ]
    shared = charts[0].keys() & charts[1].keys()
    assert len(shared) > 2 and all(charts[0][team] == charts[1][team] for team in shared)
    assert all(len(set(chart.values())) == len(chart) for chart in charts)


@pytest.fixture(scope="module")
def second_tier(tmp_path_factory):
    """Late in the season, with no fixtures listed."""
    path, teams = tmp_path_factory.mktemp("report") / "page.html", clubs(24)
    results = season_of(round_robin(teams)[:40], "2023-08-05", days=5)
    footy.report(results, path, rules="championship", deduct={teams[0]: 90}, runs=RUNS)
    return path.read_text("utf-8")


def test_promotion_leads_where_a_league_has_it(second_tier):
    assert "likeliest to go up" in second_tier.split("</h1>")[1].split("</p>")[0]


def test_a_title_that_is_all_but_won_gives_way():
    teams = clubs(12)
    results = season_of(round_robin(teams)[:12])
    footy.report(results, "page.html", deduct={teams[0]: -50}, runs=200)
    lead, title = Path("page.html").read_text("utf-8").split("</h1>")[1].split("</p>")[:2]
    assert "finish in the top 4" in lead and f"{teams[0]} are champions" in title


def test_undated_cards_are_spread_over_teams_and_races(second_tier):
    cards = second_tier.split("<article")[1:]
    firsts = [re.search(r">([^<>]+) for (\w+):", card).groups() for card in cards]
    outcomes, teams = zip(*firsts, strict=True)
    assert len(set(teams)) >= 8 and 1 <= outcomes.count("Relegation") <= 6


def test_a_deduction_is_explained_under_its_table(second_tier):
    table = section(second_tier, "The table")
    assert "* Points deducted: Aldington 90." in table
    assert re.fullmatch(r"-\d+ to -\d+", rows(table)[-1][12])


def test_a_days_matches_are_shown_together():
    frame = season_of(round_robin(clubs(5)))
    frame.loc[10:, ["home_goals", "away_goals"]] = None
    assert page_of(frame).count("<article") == 4
