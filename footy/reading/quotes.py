"""Every bookmaker's prices in a table, for weighing bets. A fit reads only the best of them."""

from collections.abc import Iterator

import numpy as np

from footy.arrays import Dates, Floats
from footy.probability.bookmakers import AVERAGES, BOOKMAKERS, OWN, Quote
from footy.reading.headers import squash
from footy.reading.measures import ENDINGS, Book, as_numbers, is_stale, usable_prices
from footy.reading.table import Table

_ENDINGS = {**ENDINGS, "handicap_odds": ("ahh", "aha")}
_WIDEST_HANDICAP = 10


def find_quotes(table: Table, books: list[Book]) -> dict[Quote, tuple[int, ...]]:
    """The columns of each quote. A handicap's line comes after its two prices."""
    quotes = {
        Quote(market, OWN, "clos" in squash(table.header(positions[0]))): positions
        for market, bookmaker, positions in books
        if not bookmaker
    }
    if all(not book.bookmaker for book in books):  # none, or they belong to another score
        return quotes
    position_of = {squash(header): position for position, header in enumerate(table.headers)}
    for quote, headers in _spellings():
        if all(header in position_of for header in headers):
            quotes.setdefault(quote, tuple(position_of[header] for header in headers))
    return quotes


def _spellings() -> Iterator[tuple[Quote, list[str]]]:
    for source in (*AVERAGES, *BOOKMAKERS):
        for prefix in ("ps", "p") if source == "ps" else (source,):
            for closing in ("", "c"):
                for market, endings in _ENDINGS.items():
                    quote = Quote(market, source, bool(closing))
                    prices = [prefix + closing + ending for ending in endings]
                    if market != "handicap_odds":
                        yield quote, prices
                        continue
                    lines = ("ahch",) if closing else (f"{prefix}ah", "ahh", "bbahh")
                    for line in lines:
                        yield quote, [*prices, line]


def read_quotes(
    table: Table, quotes: dict[Quote, tuple[int, ...]], dates: Dates
) -> dict[str, Floats]:
    measures = {}
    for quote, positions in quotes.items():
        if quote.market == "handicap_odds":
            home, away = usable_prices(table, positions[:2])
            line = as_numbers(table.values(positions[2]))
            is_line = (np.abs(line) <= _WIDEST_HANDICAP) & (np.round(4 * line) == 4 * line)
            values = np.where(is_line & ~np.isnan(home), [home, line, -line, away], np.nan)
        else:
            values = usable_prices(table, positions)
        measures[quote.measure] = np.where(is_stale(quote.source, dates), np.nan, values)
    return measures
