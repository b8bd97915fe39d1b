"""Prices in a backtest: as evidence for each forecast, and as something to bet at."""

from typing import TypedDict

import numpy as np

from footy.arrays import Floats, Ints
from footy.errors import FootyError, UsageError
from footy.estimators.protocol import Chances
from footy.evaluation.accuracy import mean_with_interval
from footy.probability.blend import blend, evidence_for, fair_chances, market_moves, trusted_prices
from footy.probability.bookmakers import AVERAGES, BOOKMAKERS, Quote, Quotes
from footy.probability.odds import remove_margin
from footy.wording import listed, option

Bets = TypedDict(
    "Bets",
    {
        "book": str,
        "is_closing": bool,
        "matches": int,
        "least_edge": float,
        "bets": int,
        "profit": float,
        "yield": float | None,
        "yield_low": float | None,
        "yield_high": float | None,
        "closing_line_value": float | None,
    },
)


def with_earlier_prices(chances: Chances, quotes: Quotes, weight: float) -> Chances:
    """A forecaster that gives no goal rates, such as Elo, is left as it is."""
    if chances.rates is None:
        return chances
    fair = evidence_for(chances.rates, fair_chances(trusted_prices(quotes, [False])))
    rates = blend(chances.rates, market_moves(chances.rates, fair), weight)
    return chances._replace(results=rates.result_chances(), rates=rates)


def chosen_book(quotes: Quotes, name: str | None) -> Quote:
    """By default, whoever prices most matches before the close or, failing any, at it."""
    priced = {
        quote: count
        for is_closing in (False, True)
        for source in BOOKMAKERS
        if (count := _priced(quotes.of(quote := Quote("odds", source, is_closing))))
    }
    if not priced:
        raise FootyError(
            f"{option('bets')} needs a bookmaker's odds, and these matches have none. An average "
            "is not a price that anyone could have had."
        )
    if name is None:
        return max(priced, key=lambda quote: (not quote.is_closing, priced[quote]))
    asked = name.lower().replace(" ", "")
    for quote in priced:
        names = (quote.source, BOOKMAKERS[quote.source].lower().replace(" ", ""))
        endings = ("", "c", "closing") if quote.is_closing else ("",)
        if any(asked == each + ending for each in names for ending in endings):
            return quote
    is_no_bookmaker = asked.startswith((*AVERAGES, "average", "max", "bbmx"))
    problem = "is not one bookmaker" if is_no_bookmaker else "has no prices for these matches"
    if asked.startswith(("bfe", "betfairexchange")):
        problem = "is an exchange, whose prices are before commission"
    elif asked.startswith(("ps", "pinnacle")):
        problem += " (those from 23 July 2025 are out of date, and not used)"
    choices = dict.fromkeys(BOOKMAKERS[quote.source] for quote in priced)
    raise UsageError(f"{option('book', name)} {problem}. Choose from {listed(choices, 20)}.")


def _priced(prices: Floats) -> int:
    return int((~np.isnan(prices[0])).sum())


def betting_returns(
    chances: Floats, outcomes: Ints, quotes: Quotes, book: Quote, least_edge: float
) -> Bets:
    """A stake of 1 on each match's best selection, where its edge is above `least_edge`.

    A bet's closing-line value is its edge if the closing odds, less their margin, are the truth.
    """
    prices = quotes.of(book)
    edges = np.nan_to_num(chances * prices - 1, nan=-1)
    placed = np.flatnonzero(edges.max(axis=0) > least_edge)
    picks = edges.argmax(axis=0)[placed]
    returns = np.where(picks == outcomes[placed], prices[picks, placed], 0) - 1
    per_stake = mean_with_interval(returns) if len(placed) else None
    values = (prices * remove_margin(quotes.most_trusted("odds", [True])) - 1)[picks, placed]
    values = values[~np.isnan(values) & (not book.is_closing)]
    return {
        "book": BOOKMAKERS[book.source],
        "is_closing": book.is_closing,
        "matches": _priced(prices),
        "least_edge": least_edge,
        "bets": len(placed),
        "profit": float(returns.sum()),
        "yield": per_stake["mean"] if per_stake else None,
        "yield_low": per_stake["low"] if per_stake else None,
        "yield_high": per_stake["high"] if per_stake else None,
        "closing_line_value": float(values.mean()) if len(values) else None,
    }
