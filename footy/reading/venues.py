"""Where the team of each row of a log played: from a column, or from marks on its opponents."""

import re
from typing import NamedTuple

import numpy as np

from footy.arrays import Array, Ints
from footy.errors import FootyError
from footy.reading import cells
from footy.reading.headers import squash
from footy.reading.table import Column, Table
from footy.teams import fold

HOME, AWAY, NEUTRAL = 1, -1, 0
_HEADER = re.compile(
    "venue|(is|was|at)?home(game|team|match)?|homeaway|ha|side|location|where|hosting|"
)
_WORDS = {
    **dict.fromkeys(("home", "h", "vs", "v", "local", "casa", "heim", "thuis"), HOME),
    **dict.fromkeys(("away", "a", "@", "at", "road", "visitante", "fora", "uit"), AWAY),
    **dict.fromkeys(("neutral", "n"), NEUTRAL),
}
_MARK = re.compile(r"^(at |@ ?|vs?\.? )|\s*\(([HAN]|home|away)\)$")
_NEARLY_ALL = 0.9


class Venues(NamedTuple):
    """`source` names what says so, or is None if nothing does. `opponents` have lost any marks."""

    venues: Ints
    opponents: Array
    source: str | None


def find_venues(table: Table, opponents: Array) -> Venues:
    for position, header in enumerate(table.headers):
        if _HEADER.fullmatch(squash(header)):
            venues = venues_in(table, position)
            if venues is not None:
                _require_readable(table, position)
                return Venues(venues, opponents, table.header(position))
    named = Column.of(opponents)
    marks = [_MARK.search(text.strip()) for text in named.texts]
    if sum(map(bool, marks)) < 2:
        return Venues(np.full(len(opponents), NEUTRAL), opponents, None)
    # Where only away matches are marked, the others are at home.
    venues = np.array(
        [_WORDS[fold(mark[1] or mark[2]).rstrip(".")] if mark else HOME for mark in marks]
    )
    bare = named.read(lambda text: _MARK.sub("", text.strip()), object)
    return Venues(venues[named.codes], bare, "A mark on each opponent")


def _require_readable(table: Table, position: int) -> None:
    """A guess would make one match into two, as its rows would disagree on who was at home."""
    column = table.column(position)
    is_unreadable = column.where(
        lambda text: (
            not cells.is_blank(text) and fold(text) not in _WORDS and cells.flag(text) is None
        )
    )
    if is_unreadable.any():
        row = int(is_unreadable.argmax())
        raise FootyError(
            f"{table.name}, {table.place(row)}: '{column.texts[column.codes[row]][:40]}' in "
            f"{table.header(position)} does not say who was at home. Write home, away or neutral."
        )


def venues_in(table: Table, position: int) -> Ints | None:
    """None unless nearly all of the column's cells are words such as Home, or flags."""
    column = table.column(position)
    is_filled = column.where(str.strip)
    enough = max(1, _NEARLY_ALL * is_filled.sum())
    if column.where(lambda text: fold(text) in _WORDS).sum() >= enough:
        marks_only_away = not any(_WORDS.get(fold(text)) == HOME for text in column.texts)
        otherwise = HOME if marks_only_away else NEUTRAL
        return column.read(lambda text: _WORDS.get(fold(text), otherwise), int)
    is_flag = column.where(lambda text: cells.flag(text) is not None) & is_filled
    if "home" in squash(table.headers[position]) and is_flag.sum() >= enough:
        return column.read(lambda text: HOME if cells.flag(text) else AWAY, int)
    return None
