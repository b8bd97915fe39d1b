"""Plots of matches: one's forecast, the margins of many, and how well they were forecast."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from footy.api.backtest import Backtest
from footy.api.margins import Margins
from footy.api.predict import Forecast
from footy.probability.scoring import Z_95
from footy.render.canvas import (
    BLUE,
    COLOURS,
    GREY,
    MARKERS,
    ORANGE,
    PALE,
    heat_map,
    ratings_date,
    set_page,
    short,
    titled,
)
from footy.render.phrases import match_title, percent
from footy.render.views.forecasts import MarginBins, score_chart
from footy.wording import counted


def draw_forecast(forecast: Forecast, figure: Figure) -> None:
    home, away = short(forecast.home), short(forecast.away)
    competition = (forecast.model.get("competition") if forecast.model else None) or ""
    title = match_title(home, away, forecast.neutral, forecast.model)
    title = ", ".join(filter(None, [title, forecast.date]))
    title = titled([competition], title) if competition else title
    set_page(figure, (10, 4.6), title, ratings_date(forecast.model))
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
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))  # whole percentages
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(title="Goal difference", xlabel=f"{home} minus {away}", ylim=(0, 1.25 * max(chances)))


def draw_calibration(report: Backtest, figure: Figure) -> None:
    bins = [(row["forecast"], row["observed"], row["forecasts"]) for row in report.calibration]
    forecast, observed, count = np.transpose(bins)
    title = titled([row["competition"] for row in report.competitions], "did forecasts come true?")
    span = f"{counted(report.matches, 'match')}, {report.first_date} to {report.last_date}"
    set_page(figure, (6, 6), title, span, f"Refitted every {report.every}")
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


def draw_margins(report: Margins, figure: Figure) -> None:
    what = f"margins in {counted(report.matches, 'match')}, observed and fitted"
    size = (max(8, 0.4 * len(report.cells)), 4.8)
    set_page(figure, size, titled(report.competitions, what), " to ".join(report.dates))
    axes, cells = figure.subplots(), np.arange(len(report.cells))
    axes.bar(cells, report.observed, color=PALE, label="Observed")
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
