"""The bars, points and cells of each plot are the result's own figures, under the right labels."""

import io
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from matplotlib.image import imread
from scipy.stats import norm

import footy
from footy.render.canvas import log_ticks, new_figure
from tests.invented import league


@pytest.fixture(scope="module")
def played():
    return league(teams=6, matches=150, days=300)[0]


def texts(labels):
    return [label.get_text().replace("\n", " ") for label in labels]


def cells(axes):
    """A heat map's percentages, by the labels of their row and column."""
    rows, columns = texts(axes.get_yticklabels()), texts(axes.get_xticklabels())
    found, shades = {}, []
    for text in axes.texts:
        column, row = text.get_position()
        found[rows[row], columns[column]] = share = float(text.get_text().lstrip(">"))
        colour = axes.collections[0].get_facecolor()[row * len(columns) + column]
        shades.append((share, -colour[:3].sum()))
    assert (np.diff([shade for _, shade in sorted(shades)]) >= 0).all()  # likelier is darker
    return found


def test_each_result_has_bars_of_its_colour_that_add_up_to_its_chance(world):
    forecast = world.predict("Brazil", "Chile")
    axes = footy.plot(forecast).axes[-1]
    legend = axes.get_legend()
    chances = {
        "Brazil win": forecast.home_win,
        "Draw": forecast.draw,
        "Chile win": forecast.away_win,
    }
    assert texts(legend.texts) == [f"{name} {chance:.1%}" for name, chance in chances.items()]
    for key, chance in zip(legend.get_patches(), chances.values(), strict=True):
        bars = [bar for bar in axes.patches if bar.get_facecolor() == key.get_facecolor()]
        assert sum(bar.get_height() for bar in bars) == pytest.approx(chance)


def test_each_margin_stands_over_its_label(world):
    forecast = world.predict("Brazil", "Chile")
    axes = footy.plot(forecast).axes[-1]
    labels = dict(zip(axes.get_xticks(), texts(axes.get_xticklabels()), strict=True))
    heights = {labels[round(bar.get_center()[0])]: bar.get_height() for bar in axes.patches}
    assert axes.get_xlabel() == "Brazil minus Chile"
    for label in ("-1", "0", "+1", "+2", "+3"):
        assert heights[label] == pytest.approx(forecast.goal_difference[int(label)])


def test_scores_have_home_goals_down_and_away_goals_across(world):
    forecast = world.predict("Brazil", "Chile")
    axes = footy.plot(forecast).axes[0]
    assert (axes.get_ylabel(), axes.get_xlabel()) == ("Brazil goals", "Chile goals")
    for score in forecast.likeliest_scores:
        shown = cells(axes)[str(score["home_goals"]), str(score["away_goals"])]
        assert shown == pytest.approx(100 * score["probability"], abs=0.051)


def test_a_ranking_has_each_team_at_its_ratings(played):
    report = footy.rank(footy.fit(played), top=3)
    left, right = footy.plot(report).axes
    teams = report.to_frame()
    assert left.get_xlabel().startswith("Attack") and left.get_ylabel().startswith("Defence")
    assert left.yaxis_inverted()  # fewer goals conceded is up
    assert (
        left.collections[0].get_offsets().tolist() == teams[["attack", "defence"]].values.tolist()
    )
    points, _, (intervals,) = right.containers[0]
    assert texts(right.get_yticklabels()) == list(teams.team)
    assert points.get_xydata().tolist() == [[ratio, at] for at, ratio in enumerate(teams.ratio)]
    ends = np.array(intervals.get_segments())[:, :, 0]
    assert ends == pytest.approx(teams[["low", "high"]].to_numpy())


def test_a_history_has_a_line_for_each_team(played):
    report = footy.history(["T3", "T1"], played, start="2020-09-01", every="month")
    figure = footy.plot(report)
    names = texts(figure.legends[0].texts)
    assert sorted(names) == ["T1", "T3"]
    for name, line in zip(names, figure.axes[0].lines, strict=True):
        assert list(zip(map(str, line.get_xdata()), line.get_ydata(), strict=True)) == [
            (row["date"], row["ratio"]) for row in report.history if row["team"] == name
        ]


def test_calibration_has_forecasts_across_and_outcomes_up(played):
    report = footy.backtest(played, start="2020-08-01", every="month")
    points, _, (bars,) = footy.plot(report).axes[0].containers[0]
    bins = report.calibration
    assert points.get_xydata().tolist() == [[row["forecast"], row["observed"]] for row in bins]
    for row, ends in zip(bins, bars.get_segments(), strict=True):
        error = (row["forecast"] * (1 - row["forecast"]) / row["forecasts"]) ** 0.5
        assert ends[:, 1] == pytest.approx(norm.interval(0.95, row["observed"], error), abs=1e-6)


def test_margins_have_bars_for_what_happened_and_points_for_each_fit(played):
    report = footy.margins(played)
    axes = footy.plot(report).axes[0]
    assert texts(axes.get_xticklabels()) == list(report.cells)
    assert [bar.get_height() for bar in axes.patches] == list(report.observed)
    assert {line.get_label(): list(line.get_ydata()) for line in axes.lines} == {
        f"{name.upper()}, AIC {fit['aic']:,.1f}": fit["expected"]
        for name, fit in report.fits.items()
    }


def test_a_cup_has_each_chance_by_its_team_and_round(world):
    report = footy.simulate("world-cup-2022", world, 200)
    titles = ("Round of 16", "Quarter final", "Semi final", "Final", "Winner")
    assert cells(footy.plot(report).axes[0]) == pytest.approx(
        {
            (team["team"], title): 100 * chance
            for team in report.teams
            for title in titles
            if (chance := team[title.lower().replace(" ", "_")]) > 1e-6
        }
    )


def test_a_season_has_each_chance_by_its_team_and_place(sample):
    report = footy.season(sample, 100, before="2014-01-01", where={"division": "Serie A"})
    axes = footy.plot(report).axes[0]
    assert cells(axes) == pytest.approx(
        {
            (team["team"], str(place)): min(100 * chance, 99)
            for team in report.teams
            for place, chance in enumerate(team["positions"], 1)
            if chance >= 0.005
        }
    )
    assert texts(axes.get_yticklabels())[0] == "Juventus"


def test_each_plot_names_its_competition_and_date(sample):
    italy = {"where": {"division": "Serie A"}, "since": "2016-07-01"}
    model = footy.fit(sample, **italy)
    for result, day in (
        (model.predict("Roma", "Lazio"), "2017-05-28"),
        (footy.rank(model, top=4), "2017-05-28"),
        (footy.history("Roma", sample, end="2016-12-01", **italy), "2016-12-01"),
        (footy.margins(sample, where=italy["where"]), "2013-08-24 to 2017-05-28"),
        (footy.backtest(sample, "2017-05-01", **italy), "2017-05-28"),
        (footy.season(sample, 50, before="2017-01-01", **italy), "2016-12-22"),
        (footy.outlook(sample, 1, before="2017-01-01", **italy), "2016-12-22"),
    ):
        figure = footy.plot(result)
        assert figure.get_suptitle().startswith("Serie A") and day in figure.get_supxlabel()


@pytest.mark.parametrize("low, high", [(0.98, 1.03), (1.1, 4.9), (1.6, 4.9), (0.3, 9), (0.01, 90)])
def test_a_log_axis_has_enough_numbers_to_read(low, high):
    with new_figure() as figure:
        axes = figure.subplots()
        axes.set(yscale="log", ylim=(low, high))
        log_ticks(axes.yaxis)
    assert 4 <= sum(low <= tick <= high for tick in axes.get_yticks()) <= 12


@pytest.mark.parametrize("model", ["bundled", "clubs"])
def test_names_cover_neither_each_other_nor_the_dots(model):
    axes = footy.plot(footy.rank(model)).axes[0]
    boxes = [text.get_window_extent() for text in axes.texts if text.get_text()]
    dots = axes.transData.transform(axes.collections[0].get_offsets())
    assert len(boxes) == 30
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert not any(box.contains(*dot) for box in boxes for dot in dots)


def test_a_team_keeps_its_colour_from_race_to_race(sample):
    report = footy.season(
        sample, 100, before="2013-10-01", where={"division": "Serie A"}, timeline=True
    )
    title, top = (
        {
            name.rsplit(" ", 1)[0]: line.get_color()
            for name, line in zip(texts(axes.get_legend().texts), axes.lines, strict=True)
        }
        for axes in footy.plot(report).axes[:2]
    )
    assert len(set(top.values())) == len(top) and title.keys() & top.keys()
    assert all(title[team] == top[team] for team in title.keys() & top.keys())


def test_a_huge_league_has_every_team_in_a_picture_of_modest_size(sample):
    report = footy.season(sample, 10, before="2014-01-01", where={"division": "Serie A"})
    teams = [{"team": f"T{at}", "positions": list(row)} for at, row in enumerate(np.eye(128))]
    figure = footy.plot(replace(report, teams=teams))
    axes, key = figure.axes
    assert figure.bbox.width * figure.bbox.height <= 4e6 and not axes.images and not axes.texts
    assert texts(axes.get_yticklabels()) == [team["team"] for team in teams]
    assert (axes.collections[0].get_array() == 100 * np.eye(128)).all()
    assert texts(axes.get_xticklabels())[:2] == ["1", "10"] and axes.get_xticks()[1] == 9
    assert key.get_ylabel() == "Chance, %"


def test_a_notebook_shows_the_same_picture_as_the_file():
    rows = [{"home": "$\\x$", "away": "B", "home_goals": 2, "away_goals": 1}] * 2
    forecast = footy.fit(rows).predict("$\\x$", "B")
    footy.plot(forecast, "match.png")
    shown = footy.plot(forecast)
    saved, inline = (imread(each) for each in ("match.png", io.BytesIO(shown._repr_png_())))
    assert np.abs(saved - inline).mean() < 0.002  # a second layout moves things very slightly
    assert saved.shape[1] == 1300  # ten inches, finely drawn
    assert shown.canvas.manager is None  # pyplot would show it a second time
