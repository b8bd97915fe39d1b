"""Shots, xG and odds. A bad cell here costs that figure, never the match."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from footy.arrays import Array, Bools, Dates, Floats
from footy.matches import MAX_SCORE
from footy.probability.odds import EVENS, from_american, is_usable
from footy.reading import cells
from footy.reading.headers import SIDES, squash
from footy.reading.table import Cells, Table, cell_text

_HIGHEST = {"shots": MAX_SCORE, "shots_on_target": MAX_SCORE, "xg": 30, "non_shot_xg": 30}
# football-data.co.uk's prefixes, best first: sharp closing prices, then earlier ones.
_BOOKMAKERS = {
    "odds": ("psc", "avgc", "b365c", "avg", "bbav", "b365", "ps", "p", "wh", "iw", "bw", "gb"),
    "total_odds": ("pc", "avgc", "b365c", "avg", "bbav", "b365", "p", "gb"),
}
ENDINGS = {"odds": ("h", "d", "a"), "total_odds": (">25", "<25")}
_ROLES = {
    "odds": ("home_odds", "draw_odds", "away_odds"),
    "total_odds": ("over_odds", "under_odds"),
}
_HALF_TIME = [
    [spelling.format(side) for side in sides]
    for spelling, sides in (
        ("ht{}g", "ha"),
        ("ht{}goals", SIDES),
        ("{}goalsht", SIDES),
        ("halftime{}goals", SIDES),
        ("scorehalftime{}", SIDES),
    )
]
_BOOKS_KEPT = {"odds": 5, "total_odds": 3}  # each costs reading time, and these leave few gaps
# The site says that its Pinnacle prices have been out of date since this day.
_PINNACLE = ("psc", "ps", "pc", "p")
_PINNACLE_STALE_FROM = np.datetime64("2025-07-23")


class Book(NamedTuple):
    """One bookmaker's columns for a whole market, `odds` or `total_odds`."""

    market: str
    bookmaker: str
    positions: tuple[int, ...]


def find_books(headers: Cells, roles: dict[str, int], with_bookmakers: bool) -> list[Book]:
    """Best first. Prices in columns with a role come first, and are taken out of `roles`."""
    books = []
    for market, wanted in _ROLES.items():
        positions = tuple(roles.pop(role) for role in wanted if role in roles)
        if len(positions) == len(wanted):
            books.append(Book(market, "", positions))
    return books + _bookmakers_in(headers) if with_bookmakers else books


@lru_cache(maxsize=256)
def _bookmakers_in(headers: Cells) -> list[Book]:
    position_of = {squash(header): position for position, header in enumerate(headers)}
    books = []
    for market, bookmakers in _BOOKMAKERS.items():
        found = [
            Book(market, name, tuple(position_of[name + end] for end in ENDINGS[market]))
            for name in bookmakers
            if all(name + end in position_of for end in ENDINGS[market])
        ]
        books += found[: _BOOKS_KEPT[market]]
    return books


def find_half_time(headers: Cells, roles: dict[str, int]) -> tuple[int, ...]:
    """The columns of the home and the away side's goals at half-time, if there are both."""
    position_of = {squash(header): position for position, header in enumerate(headers)}
    for pair in _HALF_TIME:
        positions = tuple(position_of[header] for header in pair if header in position_of)
        if len(positions) == len(SIDES) and not set(positions) & set(roles.values()):
            return positions
    return ()


def read_half_time(table: Table, positions: tuple[int, ...]) -> dict[str, Floats]:
    if not positions:
        return {}
    goals = np.stack([as_numbers(table.values(position)) for position in positions])
    is_sane = ((goals >= 0) & (goals <= MAX_SCORE)).all(axis=0)
    return {"half_time": np.where(is_sane, goals, np.nan)}


def _paired_columns(roles: dict[str, int]) -> dict[str, list[int]]:
    return {
        kind: [roles[f"{side}_{kind}"] for side in SIDES]
        for kind in _HIGHEST
        if f"home_{kind}" in roles and f"away_{kind}" in roles
    }


def measure_columns(roles: dict[str, int], books: list[Book]) -> set[int]:
    groups = (*_paired_columns(roles).values(), *(book.positions for book in books))
    return {position for positions in groups for position in positions}


def as_numbers(values: Array) -> Floats:
    """NaN for a cell that is not a number."""
    if values.dtype.kind in "fiub":
        return np.asarray(values, float)
    cells_given = np.asarray(values, object)
    numbers: Floats = np.asarray(pd.to_numeric(cells_given, errors="coerce"), float)
    unread = np.flatnonzero(np.isnan(numbers))
    if len(unread):  # perhaps with a decimal comma, or a fractional price
        codes, found = pd.factorize(cells_given[unread])
        numbers[unread] = np.array([*(_number(cell_text(cell)) for cell in found), np.nan])[codes]
    return numbers


def _number(text: str) -> float:
    return 2.0 if text.lower() in EVENS else cells.number(text)


def read_measures(
    table: Table, roles: dict[str, int], books: list[Book], dates: Dates
) -> dict[str, Floats]:
    measures = {}
    for kind, pair in _paired_columns(roles).items():
        values = np.stack([as_numbers(table.values(position)) for position in pair])
        # Some sources write 0 or -1 for both sides when they do not know.
        is_sane = ((values >= 0) & (values <= _HIGHEST[kind])).all(axis=0) & values.any(axis=0)
        measures[kind] = np.where(is_sane, values, np.nan)
    for market in _BOOKMAKERS:
        if offered := [book for book in books if book.market == market]:
            measures[market] = _best_prices(table, offered, dates)
    return {kind: values for kind, values in measures.items() if not np.isnan(values[0]).all()}


def _best_prices(table: Table, books: list[Book], dates: Dates) -> Floats:
    """Each row takes the first book that is usable in it, with stale prices as a last resort."""
    best = np.full((len(books[0].positions), len(dates)), np.nan)
    stale = np.full(best.shape, np.nan)
    for book in books:
        prices, is_old = usable_prices(table, book.positions), is_stale(book.bookmaker, dates)
        np.copyto(best, prices, where=np.isnan(best[0]) & ~is_old)
        np.copyto(stale, prices, where=np.isnan(stale[0]) & is_old)
        if not np.isnan(best[0]).any():
            break
    return np.where(np.isnan(best), stale, best)


def usable_prices(table: Table, positions: tuple[int, ...]) -> Floats:
    """Decimal prices, with NaN in each row that lacks a believable whole book."""
    prices = np.stack([as_numbers(table.values(position)) for position in positions])
    prices = np.where((np.abs(prices) >= 100).all(axis=0), from_american(prices), prices)
    return np.where(is_usable(prices), prices, np.nan)


def is_stale(bookmaker: str, dates: Dates) -> Bools:
    stale: Bools = (dates >= _PINNACLE_STALE_FROM) & (bookmaker in _PINNACLE)
    return stale
