"""Blocks that only a web page can draw, beside those that the terminal draws too."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from footy.render.blocks import Block


class Section(NamedTuple):
    """Starts a part of the page. Its `name` is short, for the menu."""

    name: str
    title: str
    about: str = ""


class Chance(NamedTuple):
    """A table's cell, shaded by its value."""

    value: float | None
    is_bad: bool = False


class Figure(NamedTuple):
    """A table's cell that sorts by its `value`."""

    text: str
    value: float | None


class LineChart(NamedTuple):
    """Each line has a value, or None, for each date. `styles` number the lines' colours."""

    title: str
    dates: Sequence[str]
    lines: Mapping[str, Sequence[float | None]]
    is_chance: bool = True
    styles: Mapping[str, int] | None = None


class PointsRange(NamedTuple):
    """On a scale from 0 to `most`."""

    now: int
    low: int
    expected: float
    high: int
    most: int


class MatchCard(NamedTuple):
    """`chances` are of a home win, a draw and an away win."""

    when: str
    home: str
    away: str
    chances: Sequence[float]
    lines: Sequence[str]


class Bracket(NamedTuple):
    """For each round's title, its boxes, which each hold teams and their chances."""

    rounds: Mapping[str, Sequence[Sequence[tuple[str, float]]]]


class Grid(NamedTuple):
    """Its parts stand side by side, as far as they fit."""

    parts: Sequence[Sequence["PageBlock"]]


class Panel(NamedTuple):
    """It is closed until it is chosen."""

    title: str
    summary: str
    blocks: Sequence["PageBlock"]
    is_open: bool = False


PageBlock: TypeAlias = (
    Block | Section | LineChart | PointsRange | MatchCard | Bracket | Grid | Panel
)
