"""Forecasts of one match or of many."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from footy.api.fixture_rates import RESULTS
from footy.api.in_play import Live
from footy.api.predict import Forecast, Forecasts, ResultIntervals, Tie
from footy.arrays import Floats
from footy.render.blocks import (
    BarChart,
    Block,
    Facts,
    Heading,
    HeatChart,
    Note,
)
from footy.render.phrases import match_title, percent, short_dates
from footy.render.views.blend import blend_blocks, source_notes
from footy.render.views.fixtures import fixture_tables
from footy.render.views.in_play import state_of_play

_MOST_BARS = 13
_TAIL = 0.01
_GRID_SIZE = 6


class MarginBins(NamedTuple):
    """Ranges of the goal difference, and their chances. The first and last take in the tails."""

    ranges: list[tuple[int, int]]
    chances: list[float]

    @classmethod
    def of(cls, forecast: Forecast) -> "MarginBins":
        margins = np.array(list(forecast.goal_difference))
        chances = np.array(list(forecast.goal_difference.values()))
        low, high = margins[np.searchsorted(np.cumsum(chances), [_TAIL, 1 - _TAIL])]
        if low == high:  # a lone bar would show a near certainty as 100%
            low, high = max(low - 1, margins[0]), min(high + 1, margins[-1])
        step = (high - low) // _MOST_BARS + 1
        starts = range(low // step * step, high + 1, step)
        bins = np.clip((margins - starts[0]) // step, 0, len(starts) - 1)
        return cls(
            [(start, start + step - 1) for start in starts],
            np.bincount(bins, chances, len(starts)).tolist(),
        )

    def labels(self, space: str = " ") -> list[str]:
        labels = [
            _signed(low) if low == high else f"{_signed(low)}{space}to {_signed(high)}"
            for low, high in self.ranges
        ]
        if len(labels) > 1:
            labels[0] = f"{_signed(self.ranges[0][1])}{space}or less"
            labels[-1] = f"{_signed(self.ranges[-1][0])}{space}or more"
        return labels


def _signed(margin: int) -> str:
    return f"{margin:+}" if margin else "0"


def score_chart(forecast: Forecast, grid: Floats, size: int) -> HeatChart:
    """Home goals down and away goals across, around the likeliest score."""
    top, left = (max(0, int(at) - size // 2) for at in np.unravel_index(grid.argmax(), grid.shape))
    cells = grid[top : top + size, left : left + size]
    if forecast.live:
        top, left = top + forecast.live["home_goals"], left + forecast.live["away_goals"]
    return HeatChart(
        range(top, top + len(cells)), range(left, left + cells.shape[1]), cells.tolist()
    )


def forecast_view(forecast: Forecast) -> Iterator[Block]:
    home, away = forecast.home, forecast.away
    yield Heading(match_title(home, away, forecast.neutral, forecast.model), is_title=True)
    if forecast.live:
        yield Note(state_of_play(forecast.live, forecast.knockout is not None))
    yield BarChart(
        [f"{home} win", "Draw", f"{away} win"],
        [forecast.home_win, forecast.draw, forecast.away_win],
    )
    yield Facts(list(_facts(forecast)))
    if forecast.likeliest_scores and forecast.draw < max(forecast.home_win, forecast.away_win):
        best = forecast.likeliest_scores[0]
        if best["home_goals"] == best["away_goals"]:
            score = f"{best['home_goals']}-{best['away_goals']}"
            yield Note(
                f"{score} is the likeliest score, yet a win is likelier: it adds up many scores.",
                is_quiet=True,
            )
    yield from blend_blocks(forecast.blend, home, away)
    bins = MarginBins.of(forecast)
    yield Heading(f"Goal difference, {home} minus {away}")
    yield BarChart(bins.labels()[::-1], bins.chances[::-1])
    if forecast.grid is not None:
        yield Heading(f"Scores in %, {home} down and {away} across")
        yield score_chart(forecast, forecast.grid, _GRID_SIZE)
    yield from source_notes(forecast.model, forecast.blend)


def _facts(forecast: Forecast) -> Iterator[tuple[str, str]]:
    home, away, goals = forecast.home, forecast.away, forecast.expected_goals
    if forecast.intervals:
        yield "80% intervals", _intervals(home, away, forecast.intervals)
    if neutral := forecast.on_neutral_ground:
        yield (
            "On neutral ground",
            f"{home} {percent(neutral['home_win'])}, draw {percent(neutral['draw'])}, {away} "
            f"{percent(neutral['away_win'])}",
        )
    if forecast.likeliest_scores is None:
        yield "Expected margin", f"{goals['home'] - goals['away']:+.2f}"
        yield "Likeliest scores", "none: this family models only the margin"
    else:
        yield "Expected goals", f"{home} {goals['home']:.2f}, {away} {goals['away']:.2f}"
        scores = (
            f"{row['home_goals']}-{row['away_goals']} {percent(row['probability'])}"
            for row in forecast.likeliest_scores
        )
        yield "Likeliest scores", ", ".join(scores)
    if forecast.knockout:
        yield from _tie_facts(home, away, forecast.knockout, forecast.live)


def _intervals(home: str, away: str, intervals: ResultIntervals) -> str:
    def span(low: float, high: float) -> str:
        if low < 0.005 or high >= 0.995:
            return f"{percent(low)} to {percent(high)}"
        return f"{100 * low:.0f}-{high:.0%}"

    return (
        f"{home} {span(*intervals['home_win'])}, draw {span(*intervals['draw'])}, {away} "
        f"{span(*intervals['away_win'])}"
    )


def _tie_facts(home: str, away: str, tie: Tie, live: Live | None) -> Iterator[tuple[str, str]]:
    if leg := tie["first_leg"]:
        yield "First leg", f"{home} {leg[0]}, {away} {leg[1]}"
    yield (
        "Goes through",
        f"{home} {percent(tie['home_advances'])}, {away} {percent(tie['away_advances'])}",
    )
    shoot_out = percent(tie["shoot_out"])
    if live and live["extra_time"]:
        yield "Shoot-out", shoot_out
    else:
        yield "Extra time", f"{percent(tie['extra_time'])}, and a shoot-out {shoot_out}"


def forecasts_view(report: Forecasts) -> Iterator[Block]:
    values = {name: column.tolist() for name, column in report.columns().items()}
    shown = {}
    for title, result in zip(("Home", "Draw", "Away"), RESULTS, strict=True):
        shown[title] = list(map(percent, values[result]))
    if "home_advances" in values:
        shown["Home\nthrough"] = list(map(percent, values["home_advances"]))
    else:
        shown["Goals"] = list(
            map(
                "{:.1f}-{:.1f}".format, values["expected_goals_home"], values["expected_goals_away"]
            )
        )
    if any(values["date"]):
        shown["Date"] = short_dates(values["date"])
    yield from fixture_tables(report.fixtures, shown)
    yield from source_notes(report.model, report.fixtures.blended_from(0))
