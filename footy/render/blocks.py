"""What a view gives, and a renderer draws. Every text is plain: none is ever read as markup."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias


class Heading(NamedTuple):
    """A result has one title, and the other headings each introduce the next block."""

    text: str
    is_title: bool = False


class Note(NamedTuple):
    text: str
    is_quiet: bool = False


class Column(NamedTuple):
    """Figures are aligned on the right and never wrapped. A title may have a line break.

    A page leaves out a minor column on a phone, and an extra one on all but a wide screen.
    """

    title: str = ""
    is_figure: bool = False
    is_minor: bool = False
    is_extra: bool = False


def figures(*titles: object) -> list[Column]:
    return [Column(str(title), is_figure=True) for title in titles]


class Table(NamedTuple):
    """The first `keys` columns name a row, and are repeated if the table must be split."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[object]]
    keys: int = 1
    is_compact: bool = False


class Facts(NamedTuple):
    """Labels, each with its value."""

    pairs: Sequence[tuple[str, str]]


class BarChart(NamedTuple):
    labels: Sequence[str]
    chances: Sequence[float]


class HeatChart(NamedTuple):
    """`chances` has a list for each of `rows`, with a value for each of `columns`."""

    rows: Sequence[object]
    columns: Sequence[object]
    chances: Sequence[Sequence[float]]


Block: TypeAlias = Heading | Note | Table | Facts | BarChart | HeatChart
