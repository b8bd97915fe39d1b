"""Whose prices a file holds, and which of them to believe or to bet at."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from footy.arrays import Array, Floats

OWN = "own"  # the prices in a file's plain odds columns
# By football-data.co.uk's prefixes, sharpest first. Exchanges are left out, as their prices are
# before commission, and so is the maximum, as it does not say who offered it.
AVERAGES = ("avg", "bbav")
BOOKMAKERS = {
    OWN: "own odds",
    "ps": "Pinnacle",
    "b365": "Bet365",
    "wh": "William Hill",
    "bw": "Bwin",
    "iw": "Interwetten",
    "vc": "VC Bet",
    "bv": "BetVictor",
    "lb": "Ladbrokes",
    "cl": "Coral",
    "bf": "Betfair",
    "bfd": "Betfred",
    "bmgm": "BetMGM",
    "1xb": "1xBet",
    "gb": "Gamebookers",
    "sb": "Sportingbet",
    "sj": "Stan James",
    "bs": "Blue Square",
    "so": "Sporting Odds",
    "sy": "Stanleybet",
}
_MOST_TRUSTED = tuple(dict.fromkeys([OWN, "ps", *AVERAGES, *BOOKMAKERS]))
# `handicap_odds` are the home price, the home line, the away line and the away price, so that
# turning a match round only reverses them.
ROWS_OF = {"odds": 3, "total_odds": 2, "handicap_odds": 4}


class Quote(NamedTuple):
    """One source's prices for a market, from some time before kick-off or at the close."""

    market: str
    source: str
    is_closing: bool = False

    @property
    def measure(self) -> str:
        """Its name among the matches' measures."""
        return f"{self.market} {self.source}{' closing' * self.is_closing}"


class Quotes(NamedTuple):
    """The measures of this many matches, read with every bookmaker's prices."""

    measures: Mapping[str, Floats]
    matches: int

    def of(self, quote: Quote) -> Floats:
        unknown = np.full((ROWS_OF[quote.market], self.matches), np.nan)
        return self.measures.get(quote.measure, unknown)

    def most_trusted(self, market: str, closing: Iterable[bool]) -> Floats:
        """Each match's first known prices. `closing` says which times count, in order."""
        best = np.full((ROWS_OF[market], self.matches), np.nan)
        for is_closing in closing:
            for source in _MOST_TRUSTED:
                prices = self.measures.get(Quote(market, source, is_closing).measure)
                if prices is not None:
                    np.copyto(best, prices, where=np.isnan(best[0]))
        return best

    def latest(self, market: str) -> dict[str, Floats]:
        """Each bookmaker's prices: at the close for matches that anyone closed, else earlier."""
        has_closed = ~np.isnan(self.most_trusted(market, [True])[0])
        return {
            name: np.where(has_closed, self.of(closing), self.of(earlier))
            for source, name in BOOKMAKERS.items()
            for earlier, closing in [(Quote(market, source), Quote(market, source, True))]
            if earlier.measure in self.measures or closing.measure in self.measures
        }


def best_offer(offers: Mapping[str, Floats]) -> tuple[Floats, Array]:
    """The highest price for each match, and who offers it; NaN and None where nobody does."""
    prices = np.nan_to_num(np.stack(list(offers.values())))
    is_offered = prices.any(axis=0)
    names = np.array([*offers, None], object)
    return (
        np.where(is_offered, prices.max(axis=0), np.nan),
        names[np.where(is_offered, prices.argmax(axis=0), -1)],
    )
