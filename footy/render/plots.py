"""A picture for each kind of result."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axis import Axis
from matplotlib.dates import ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import AutoLocator, LogLocator, NullFormatter, PercentFormatter

from footy.api.forecast import Forecast
from footy.api.ranking import Ranking
from footy.api.report import Report
from footy.api.simulate import CupForecast
from footy.errors import FootyError, UsageError, require_choice
from footy.options import PathLike
from footy.probability.scoring import Z_95
from footy.render.canvas import (
    BLUE,
    COLOURS,
    GREY,
    MARKERS,
    ORANGE,
    heat_map,
    label_points,
    save_plot,
    short,
)
from footy.render.match_views import grid_window, margin_bins, margin_labels, title
from footy.render.simulation_views import by_mean_position, round_title
from footy.render.terminal import percent

if TYPE_CHECKING:
    from footy.api.backtest import Backtest
    from footy.api.history import History
    from footy.api.margins import Margins
    from footy.api.season import SeasonForecast

_MOST_RANKED = 30
_MOST_ROWS = 48


def _plain_log_ticks(axis: Axis) -> None:
    low, high = sorted(axis.get_view_interval())
    if high > 4 * low:
        axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    else:
        axis.set_major_locator(AutoLocator())
    axis.set_major_formatter("{x:g}")
    axis.set_minor_formatter(NullFormatter())


def plot_forecast(forecast: Forecast, figure: Figure) -> None:
    home, away = short(forecast.home), short(forecast.away)
    figure.set_size_inches(10, 4.4)
    figure.suptitle(title(home, away, forecast.neutral, forecast.model is not None))
    panels = figure.subplots(1, 1 + (forecast.grid is not None), squeeze=False)[0]
    if forecast.grid is not None:
        rows, columns, cells = grid_window(forecast, forecast.grid, 7)
        heat_map(panels[0], cells, rows, columns, 1)
        panels[0].set(
            xlabel=f"{away} goals", ylabel=f"{home} goals", title="Chance of each score, %"
        )
    ranges, chances = margin_bins(forecast)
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
    labels = margin_labels(ranges, "\nor less", "\nor more")
    axes.set_xticks(
        range(len(ranges)), [label.replace(" to ", "\nto ") for label in labels], size=8
    )
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(title="Goal difference", xlabel=f"{home} minus {away}", ylim=(0, 1.25 * max(chances)))


def plot_ranking(report: Ranking, figure: Figure) -> None:
    if not report.teams:
        raise FootyError("There is no team to plot. Add --all.")
    teams = [team for team in report.teams if team["group"] == report.teams[0]["group"]][
        :_MOST_RANKED
    ]
    attack, defence, ratio, low, high = (
        np.array([team[key] for team in teams])
        for key in ("attack", "defence", "ratio", "low", "high")
    )
    names = [team["team"] for team in teams]
    figure.set_size_inches(11, max(5, 1.2 + 0.2 * len(teams)))
    last = report.model["last_date"]
    figure.suptitle(f"The top {len(teams)}" + f", to {last}" * bool(last))
    left, right = figure.subplots(1, 2, width_ratios=(3, 2))
    right.errorbar(
        ratio, range(len(teams)), xerr=(ratio - low, high - ratio), fmt="o", color=BLUE, ms=4, lw=1
    )
    right.set_yticks(range(len(teams)), map(short, names))
    right.set(
        xscale="log", title="Attack / defence, with 95% intervals", ylim=(len(teams) - 0.5, -0.5)
    )
    _plain_log_ticks(right.xaxis)
    left.scatter(attack, defence, color=BLUE, s=16)
    left.margins(0.12)
    left.invert_yaxis()
    left.set(
        title="Better teams lie up and to the right",
        xlabel="Attack: goals scored, times average",
        ylabel="Defence: goals conceded, times average",
    )
    label_points(figure, left, np.column_stack([attack, defence]), names)


def plot_history(report: "History", figure: Figure) -> None:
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
    axes.xaxis.set_major_formatter(ConciseDateFormatter(axes.xaxis.get_major_locator()))  # type: ignore[no-untyped-call]
    _plain_log_ticks(axes.yaxis)
    figure.legend(axes.lines, list(map(short, teams)), loc="outside right center")


def plot_calibration(report: "Backtest", figure: Figure) -> None:
    forecast, observed, count = (
        np.array([row[key] for row in report.calibration])
        for key in ("forecast", "observed", "forecasts")
    )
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


def plot_margins(report: "Margins", figure: Figure) -> None:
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


def plot_cup(report: CupForecast, figure: Figure) -> None:
    teams = report.teams[:_MOST_ROWS]
    figure.set_size_inches(max(6, 2 + 0.8 * len(report.rounds)), 1.4 + 0.2 * len(teams))
    figure.suptitle(f"{report.competition}: chance of each round, %")
    chances = np.array([[team[name] for name in report.rounds] for team in teams])
    heat_map(
        figure.subplots(),
        chances,
        [team["team"] for team in teams],
        list(map(round_title, report.rounds)),
        1,
    )


def plot_season(report: "SeasonForecast", figure: Figure) -> None:
    teams = by_mean_position(report.teams)
    figure.set_size_inches(max(6, 2 + 0.33 * len(teams)), 1.4 + 0.24 * len(teams))
    figure.suptitle(f"Season {report.season} after {report.played} matches: final positions, %")
    chances = np.array([team["positions"] for team in teams])
    heat_map(
        figure.subplots(), chances, [team["team"] for team in teams], range(1, len(teams) + 1), 0
    )


_PLOTS: dict[str, Callable[[Any, Figure], None]] = {
    "Forecast": plot_forecast,
    "Ranking": plot_ranking,
    "History": plot_history,
    "Backtest": plot_calibration,
    "Margins": plot_margins,
    "CupForecast": plot_cup,
    "SeasonForecast": plot_season,
}


def plot(report: Report, path: PathLike) -> None:
    """Draw a result to a PNG, SVG or PDF file."""
    if type(report).__name__ not in _PLOTS:
        raise UsageError(
            "There is a plot for one match, a ranking, a history, a backtest, margins, a cup or "
            "a season."
        )
    require_choice("The ending of --plot", Path(path).suffix.lower(), (".png", ".svg", ".pdf"))
    save_plot(Path(path), partial(_PLOTS[type(report).__name__], report))
