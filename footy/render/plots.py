"""A picture for each kind of result."""

from collections.abc import Mapping, Sequence
from functools import singledispatch
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.dates import ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import AutoLocator, LogLocator, NullFormatter, PercentFormatter

from footy.api.backtest import Backtest
from footy.api.history import History
from footy.api.margins import Margins
from footy.api.outlook import Outlook, OutlookFixture
from footy.api.predict import Forecast
from footy.api.rank import RankedLeague, RankedTeam, Ranking
from footy.api.result import Result
from footy.api.season import SeasonForecast
from footy.api.short_names import short_names, team_codes
from footy.api.simulate import CupForecast
from footy.api.stakes import CompetitionForecast
from footy.errors import FootyError, UsageError, require_choice
from footy.options import PathLike
from footy.probability.scoring import Z_95
from footy.render.blocks import HeatChart
from footy.render.canvas import (
    BLUE,
    COLOURS,
    GREY,
    MARKERS,
    ORANGE,
    RED,
    SKY,
    heat_map,
    label_points,
    new_figure,
    save,
    short,
)
from footy.render.phrases import match_title, one_line, percent
from footy.render.views.cups import chances_of, followed, outcome_titles
from footy.render.views.forecasts import MarginBins, score_chart
from footy.render.views.outlook import DIFFICULTY, by_round, outlook_title, round_titles, venue
from footy.render.views.positions import by_mean_position
from footy.render.views.season import season_title, zone_titles
from footy.render.views.stakes import races
from footy.wording import counted, option

_MOST_RANKED = 30
_LONGEST_RANKED = 50  # characters; a league's name may end with its country
_MOST_ROWS = 48
_MOST_NAMED_ROUNDS = 12


def plot(result: Result, path: PathLike) -> None:
    """Draw a `result` to the PNG, SVG or PDF file at `path`."""
    require_choice("A plot's file type", Path(path).suffix.lower(), (".png", ".svg", ".pdf"))
    with new_figure() as figure:
        draw(result, figure)
        save(figure, Path(path))


@singledispatch
def draw(result: Result, figure: Figure) -> None:
    raise UsageError(
        "There is a plot for one match, a ranking, a history, a backtest, margins, a cup, "
        "a season or an outlook."
    )


def _plain_log_ticks(axis: Axis) -> None:
    low, high = sorted(axis.get_view_interval())
    if high > 4 * low:
        axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    else:
        axis.set_major_locator(AutoLocator())
    axis.set_major_formatter("{x:g}")
    axis.set_minor_formatter(NullFormatter())


def _concise_dates(axis: Axis) -> None:
    axis.set_major_formatter(ConciseDateFormatter(axis.get_major_locator()))  # type: ignore[no-untyped-call]


@draw.register
def _forecast(forecast: Forecast, figure: Figure) -> None:
    home, away = short(forecast.home), short(forecast.away)
    figure.set_size_inches(10, 4.4)
    figure.suptitle(match_title(home, away, forecast.neutral, forecast.model))
    panels = figure.subplots(1, 1 + (forecast.grid is not None), squeeze=False)[0]
    if forecast.grid is not None:
        heat_map(panels[0], score_chart(forecast, forecast.grid, 7), 1)
        panels[0].set(
            xlabel=f"{away} goals", ylabel=f"{home} goals", title="Chance of each score, %"
        )
    ranges, chances = bins = MarginBins.of(forecast)
    signs, axes = np.sign(np.sum(np.sign(ranges), axis=1)), panels[-1]
    results = (
        (1, BLUE, f"{home} win", forecast.home_win),
        (0, GREY, "Draw", forecast.draw),
        (-1, ORANGE, f"{away} win", forecast.away_win),
    )
    for sign, colour, _, _ in results:
        axes.bar(np.flatnonzero(signs == sign), np.array(chances)[signs == sign], color=colour)
    axes.legend(
        [Patch(color=colour) for _, colour, _, _ in results],
        [f"{name} {percent(chance)}" for _, _, name, chance in results],
    )
    axes.set_xticks(range(len(ranges)), bins.labels("\n"), size=8)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(title="Goal difference", xlabel=f"{home} minus {away}", ylim=(0, 1.25 * max(chances)))


def _ranking_title(
    report: Ranking, what: str, rows: Sequence[RankedTeam | RankedLeague], leagues: set[str]
) -> str:
    """Unconnected groups share no scale, so only the first is drawn, and the title says so."""
    if others := len({row["group"] for row in rows}) - 1:
        name = f" ({leagues.pop()})" if len(leagues) == 1 and any(leagues) else ""
        what += f" of group 1{name}; {counted(others, 'unconnected group')} not shown"
    last = report.model["last_date"]
    return f"{what}, to {last}" if last else what


def _ratios(axes: Axes, names: Sequence[str], rows: Sequence[RankedTeam | RankedLeague]) -> None:
    ratio, low, high = np.transpose([(row["ratio"], row["low"], row["high"]) for row in rows])
    reach, places = (ratio - low, high - ratio), range(len(rows))
    axes.errorbar(ratio, places, xerr=reach, fmt="o", color=BLUE, ms=4, lw=1)
    axes.set_yticks(places, [short(name, _LONGEST_RANKED) for name in names])
    axes.set(
        xscale="log", title="Attack / defence, with 95% intervals", ylim=(len(rows) - 0.5, -0.5)
    )
    _plain_log_ticks(axes.xaxis)


def _leagues(report: Ranking, leagues: list[RankedLeague], figure: Figure) -> None:
    rows = [row for row in leagues if row["group"] == leagues[0]["group"]][:_MOST_RANKED]
    figure.set_size_inches(8, max(3, 1.2 + 0.2 * len(rows)))
    figure.suptitle(
        _ranking_title(report, f"The top {counted(len(rows), 'league')}", leagues, set())
    )
    _ratios(figure.subplots(), [row["league"] for row in rows], rows)


@draw.register
def _ranking(report: Ranking, figure: Figure) -> None:
    if report.leagues:
        _leagues(report, report.leagues, figure)
        return
    if not report.teams:
        raise FootyError(f"There is no team to plot. Add {option('all', True)}.")
    teams = [team for team in report.teams if team["group"] == report.teams[0]["group"]][
        :_MOST_RANKED
    ]
    attack, defence = np.transpose([(team["attack"], team["defence"]) for team in teams])
    names = [team["team"] for team in teams]
    figure.set_size_inches(11, max(5, 1.2 + 0.2 * len(teams)))
    what = f"{report.league}: the top {len(teams)}" if report.league else f"The top {len(teams)}"
    figure.suptitle(_ranking_title(report, what, report.teams, {team["league"] for team in teams}))
    left, right = figure.subplots(1, 2, width_ratios=(3, 2))
    _ratios(right, names, teams)
    left.scatter(attack, defence, color=BLUE, s=16)
    left.margins(0.12)
    left.invert_yaxis()
    left.set(
        title="Better teams lie up and to the right",
        xlabel="Attack: goals scored, times average",
        ylabel="Defence: goals conceded, times average",
    )
    label_points(figure, left, np.column_stack([attack, defence]), names)


@draw.register
def _history(report: History, figure: Figure) -> None:
    figure.set_size_inches(9, 4.6)
    figure.suptitle("Ratings as they were known at the time")
    axes = figure.subplots()
    dates = sorted({row["date"] for row in report.history})
    ratios = {(row["team"], row["date"]): row["ratio"] for row in report.history}
    teams = list(dict.fromkeys(team for team, _ in ratios))
    for at, team in enumerate(teams):
        style = at % len(COLOURS)
        values = [ratios.get((team, date), np.nan) for date in dates]
        axes.plot(
            np.array(dates, "M8[D]"),
            values,
            color=COLOURS[style],
            marker=MARKERS[(style + at // len(COLOURS)) % len(MARKERS)],
            ms=3,
            lw=1.2,
        )
    axes.set(yscale="log", ylabel="Attack / defence; an average team has 1")
    _concise_dates(axes.xaxis)
    _plain_log_ticks(axes.yaxis)
    figure.legend(axes.lines, list(map(short, teams)), loc="outside right center")


@draw.register
def _calibration(report: Backtest, figure: Figure) -> None:
    bins = [(row["forecast"], row["observed"], row["forecasts"]) for row in report.calibration]
    forecast, observed, count = np.transpose(bins)
    figure.set_size_inches(5.6, 5.6)
    figure.suptitle(f"Calibration on {report.matches:,} matches")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color=GREY, lw=1, ls="--", label="Perfect")
    reach = Z_95 * np.sqrt(forecast * (1 - forecast) / count)
    axes.errorbar(
        forecast, observed, reach, fmt="o", color=BLUE, label="footy, with 95% sampling error"
    )
    axes.set(
        xlabel="Forecast chance of a result", ylabel="How often it came", xlim=(0, 1), ylim=(0, 1)
    )
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="upper left")


@draw.register
def _margins(report: Margins, figure: Figure) -> None:
    figure.set_size_inches(max(8, 0.4 * len(report.cells)), 4.6)
    figure.suptitle(f"Margins in {report.matches:,} matches, observed and fitted")
    axes, cells = figure.subplots(), np.arange(len(report.cells))
    axes.bar(cells, report.observed, color="#D5D5D5", label="Observed")
    for at, (name, fit) in enumerate(report.fits.items()):
        shift = 0.2 * (at - (len(report.fits) - 1) / 2)
        axes.plot(
            cells + shift,
            fit["expected"],
            MARKERS[at],
            color=COLOURS[at],
            ms=5,
            label=f"{name.upper()}, AIC {fit['aic']:,.1f}",
        )
    axes.set_xticks(cells, [cell.replace(" ", "\n", 1) for cell in report.cells], size=8)
    axes.set(
        xlabel="Winning margin" if report.absolute else "Home minus away goals", ylabel="Matches"
    )
    axes.legend()


@draw.register
def _cup(report: CupForecast, figure: Figure) -> None:
    teams, titles = report.teams[:_MOST_ROWS], outcome_titles(report)
    if report.timeline is not None:
        _timeline(report, report.competition, followed(report), figure)
        return
    if not titles:
        raise FootyError(f"{report.competition} has no rounds or zones to plot.")
    figure.set_size_inches(max(6, 2 + 0.8 * len(titles)), 1.4 + 0.2 * len(teams))
    figure.suptitle(f"{report.competition}: chance of each round, %")
    names, chances = [team["team"] for team in teams], [chances_of(report, team) for team in teams]
    heat_map(figure.subplots(), HeatChart(names, list(titles.values()), chances), 1)


@draw.register
def _season(report: SeasonForecast, figure: Figure) -> None:
    if report.timeline is not None:
        _timeline(report, season_title(report), zone_titles(report), figure)
        return
    positions = {team["team"]: team["positions"] for team in report.teams}
    teams, places = by_mean_position(positions), max(map(len, positions.values()))
    figure.set_size_inches(max(6, 2 + 0.33 * places), 1.4 + 0.24 * len(teams))
    figure.suptitle(f"{season_title(report)} after {report.played} matches: final positions, %")
    chances = [positions[team] + [0] * (places - len(positions[team])) for team in teams]
    heat_map(figure.subplots(), HeatChart(teams, range(1, places + 1), chances), 0)


@draw.register
def _outlook(report: Outlook, figure: Figure) -> None:
    teams, titles = report.teams, round_titles(report)
    shorten, width = (
        (short_names, 1.45) if len(titles) <= _MOST_NAMED_ROUNDS else (team_codes, 0.65)
    )
    names = shorten([team["team"] for team in report.teams])
    figure.set_size_inches(max(8, 3 + width * len(titles)), 2 + 0.36 * len(teams))
    figure.suptitle(outlook_title(report))
    axes = figure.subplots()
    colours = LinearSegmentedColormap.from_list("", [SKY, "#F4F4F4", RED])
    shades = ScalarMappable(Normalize(25, 75), colours)
    for row, team in enumerate(teams):
        for column, fixtures in enumerate(by_round(report, team)):
            for at, fixture in enumerate(fixtures):
                name, height = short(names[fixture["opponent"]], 18), 1 / len(fixtures)
                _fixture_cell(axes, (column, row + at * height), height, name, fixture, shades)
    middles = np.arange(len(teams)) + 0.5
    axes.set(xlim=(0, len(titles)), ylim=(len(teams), 0))
    axes.set_xticks(np.arange(len(titles)) + 0.5, map(short, titles), size=8)
    axes.set_yticks(middles, [short(team["team"]) for team in teams])
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    totals = axes.secondary_yaxis("right")
    totals.set_ticks(middles, [f"{team['expected_points']:.1f} pts" for team in teams])
    totals.tick_params(length=0)
    totals.spines[:].set_visible(False)
    figure.colorbar(
        shades,
        ax=axes,
        location="bottom",
        label=DIFFICULTY,
        extend="both",
        aspect=50,
        shrink=0.6,
        pad=0.02,
    )


def _fixture_cell(
    axes: Axes,
    corner: tuple[float, float],
    height: float,
    opponent: str,
    fixture: OutlookFixture,
    shades: ScalarMappable,
) -> None:
    colour = tuple(shades.to_rgba(np.array([fixture["difficulty"]]))[0])
    axes.add_patch(Rectangle(corner, 1, height, facecolor=colour, edgecolor="white"))
    text = f"{opponent} ({venue(fixture)})"
    if height == 1:
        text += f"\n{fixture['expected_points']:.1f} pts"
    axes.text(corner[0] + 0.5, corner[1] + height / 2, text, ha="center", va="center", size=8)


def _timeline(
    report: CompetitionForecast, name: str, titles: Mapping[str, str], figure: Figure
) -> None:
    found = races(report, titles)
    if not found:
        raise FootyError(f"No chance in {name} has been large enough to plot.")
    figure.set_size_inches(9, 0.8 + 2.3 * len(found))
    figure.suptitle(f"{name}: how the chances moved, to {found[0].dates[-1]}")
    panels = figure.subplots(len(found), sharex=True, squeeze=False)[:, 0]
    for axes, race in zip(panels, found, strict=True):
        dates = np.array(race.dates, "M8[D]")
        for at, chances in enumerate(race.chances.values()):
            axes.plot(dates, chances, color=COLOURS[at], marker=MARKERS[at], ms=3, lw=1.2)
        labels = [f"{short(team)} {percent(own[-1])}" for team, own in race.chances.items()]
        axes.legend(axes.lines, labels, loc="center left", bbox_to_anchor=(1, 0.5))
        axes.set(title=one_line(titles[race.outcome]), ylim=(-0.02, None))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        _concise_dates(axes.xaxis)
