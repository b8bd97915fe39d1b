"""Where a line chart's marks go, in the units of its SVG."""

import math
from datetime import date
from typing import NamedTuple

import numpy as np

from footy.api.short_names import short_names
from footy.render.page_blocks import LineChart
from footy.render.phrases import day_and_month, percent, rating
from footy.wording import shortened

WIDTH, HEIGHT = 380, 230
_LEFT, _TOP, _BOTTOM = 38, 12, 205
_LABEL_HEIGHT, _LETTER_WIDTH, _LONGEST_NAME = 14, 7.2, 19
_LABEL_GAP = 12
_MOST_TICKS = 5


class Line(NamedTuple):
    points: str
    end: tuple[float, float]
    label: str
    label_y: float
    style: int


class Layout(NamedTuple):
    """Ticks are a position and a text."""

    left: int
    right: int
    lines: list[Line]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def lay_out(chart: LineChart) -> Layout:
    labels = _labels(chart)
    right = round(WIDTH - _LABEL_GAP - _LETTER_WIDTH * max(map(len, labels)))
    days = np.array([date.fromisoformat(day).toordinal() for day in chart.dates])
    values = np.array(list(chart.lines.values()), float)
    ticks = _ticks(0 if chart.is_chance else float(np.nanmin(values)), float(np.nanmax(values)))
    xs = np.interp(days, [days[0], days[-1]], [_LEFT, right]).round(1)
    ys = np.interp(values, [ticks[0], ticks[-1]], [_BOTTOM, _TOP]).round(1)
    lines, styles = [], chart.styles or {name: at for at, name in enumerate(chart.lines)}
    for name, label, heights in zip(chart.lines, labels, ys, strict=True):
        known = np.flatnonzero(~np.isnan(heights))
        points = " ".join(f"{xs[at]},{heights[at]}" for at in known)
        end = (xs[known[-1]], heights[known[-1]])
        lines.append(Line(points, end, label, end[1], styles[name]))
    marked = np.unique(np.linspace(days[0], days[-1], 3).round().astype(int)).tolist()
    return Layout(
        _LEFT,
        right,
        _with_labels_apart(lines),
        [
            (round(np.interp(day, days, xs), 1), day_and_month(date.fromordinal(day)))
            for day in marked
        ],
        [
            (round(y, 1), f"{100 * tick:g}%" if chart.is_chance else f"{tick:g}")
            for tick, y in zip(ticks, np.linspace(_BOTTOM, _TOP, len(ticks)), strict=True)
        ],
    )


def _labels(chart: LineChart) -> list[str]:
    """Each line's last value and, among several, its name: in full, unless that is very long."""
    text, short = percent if chart.is_chance else rating, short_names(list(chart.lines))
    labels = []
    for name, values in chart.lines.items():
        last = text([value for value in values if value is not None][-1])
        shown = name if len(name) <= _LONGEST_NAME else shortened(short[name], _LONGEST_NAME)
        labels.append(f"{last} {shown}" if len(chart.lines) > 1 else last)
    return labels


def _ticks(low: float, high: float) -> list[float]:
    """Round values that take in the range."""
    span = max(high - low, 0.04)
    unit = 10.0 ** math.floor(math.log10(span / _MOST_TICKS))
    step = next(unit * each for each in (1, 2, 5, 10) if span / (unit * each) <= _MOST_TICKS)
    first = math.floor(low / step + 1e-9)
    last = max(math.ceil(high / step - 1e-9), first + 1)
    return [round(at * step, 9) for at in range(first, last + 1)]


def _with_labels_apart(lines: list[Line]) -> list[Line]:
    order = sorted(range(len(lines)), key=lambda at: lines[at].label_y)
    steps = _LABEL_HEIGHT * np.arange(len(lines))
    pushed_down = np.maximum.accumulate([lines[at].label_y for at in order] - steps)
    heights = dict(zip(order, np.minimum(pushed_down, _BOTTOM - steps[-1]) + steps, strict=True))
    return [line._replace(label_y=round(heights[at], 1)) for at, line in enumerate(lines)]
