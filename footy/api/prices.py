"""The prices of the fixtures in a question: typed for one match, or read from a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np

from footy.arrays import Array, Bools, Floats, Ints
from footy.errors import UsageError, require_between, require_choice
from footy.options import About
from footy.probability.blend import (
    USUAL_MARKET_WEIGHT,
    fair_chances,
    prices_by_bet,
    trusted_prices,
)
from footy.probability.bookmakers import ROWS_OF, Quotes, best_offer
from footy.probability.markets import Bet
from footy.probability.odds import MARGIN_METHODS, decimal_price
from footy.wording import option

_HOME_WIN = Bet("result", "home")
_USUAL_BOOK = (0.8, 1.5)  # the sum of a whole book's chances, its margin included

MarketWeightOption = Annotated[
    float | None,
    About(
        f"The prices' share of the forecast, from 0 for the model alone to 1 for the prices "
        f"alone; {USUAL_MARKET_WEIGHT} by default.",
        "W",
    ),
]


def market_weight_of(given: float | None) -> float:
    weight = USUAL_MARKET_WEIGHT if given is None else given
    require_between(option("market_weight"), weight, 0, 1)
    return weight


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Pricing:
    """A bookmaker's prices"""

    odds: Annotated[
        Sequence[str | float] | None,
        About("The result's prices: 2.5, 3/2 or +150.", "HOME DRAW AWAY"),
    ] = None
    price: Annotated[
        Mapping[str, str | float] | None,
        About("Any other price, such as total:over:2.25=1.95.", "BET=PRICE"),
    ] = None
    market_weight: MarketWeightOption = None
    margin_method: Annotated[
        str, About(f"How to remove the margin: {', '.join(MARGIN_METHODS)}.", "NAME")
    ] = "power"


@dataclass(frozen=True, eq=False)
class Prices:
    """Each bet's values for every fixture, with NaN or None where there is none.

    `fair` are the market's chances. `best` can be had from the `bookmakers`.
    """

    fair: Mapping[Bet, Floats] = field(default_factory=dict)
    best: Mapping[Bet, Floats] = field(default_factory=dict)
    bookmakers: Mapping[Bet, Array] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.fair or self.best)

    def part(self, fixtures: Ints | slice) -> "Prices":
        return Prices(
            *(
                {bet: values[fixtures] for bet, values in each.items()}
                for each in (self.fair, self.best, self.bookmakers)
            )
        )

    def has_result(self, count: int) -> Bools:
        """Which fixtures have the three prices that a forecast can be made from alone."""
        return ~np.isnan(self.fair.get(_HOME_WIN, np.full(count, np.nan)))


def prices_of(options: Pricing, quotes: Quotes) -> Prices:
    """Typed prices replace the file's."""
    require_choice(option("margin_method"), options.margin_method, MARGIN_METHODS)
    typed = _typed(options)
    if typed and quotes.matches > 1:
        raise UsageError(
            f"{option('odds')} and {option('price')} are for one match. Put the prices in "
            "the fixtures file."
        )
    offers: dict[Bet, dict[str, Floats]] = {}
    for market in ROWS_OF:
        for bookmaker, prices in quotes.latest(market).items():
            for bet, own in prices_by_bet(market, prices).items():
                if not np.isnan(own).all():
                    offers.setdefault(bet, {})[bookmaker] = own
    found = {bet: best_offer(own) for bet, own in offers.items() if bet not in typed}
    return Prices(
        fair_chances(trusted_prices(quotes, [True, False]) | typed, options.margin_method),
        {bet: price for bet, (price, _) in found.items()} | typed,
        {bet: names for bet, (_, names) in found.items()},
    )


def _typed(options: Pricing) -> dict[Bet, Floats]:
    texts = {Bet.parse(text): price for text, price in (options.price or {}).items()}
    if options.odds:
        if len(options.odds) != 3:
            raise UsageError(f"{option('odds')} takes three prices: home, draw and away.")
        texts |= dict(zip(_HOME_WIN.book(), options.odds, strict=True))
    prices = {bet: decimal_price(text) for bet, text in texts.items()}
    for bet in prices if options.market_weight != 0 else ():
        if (book := bet.book()) and all(other in prices for other in book):
            _require_believable(bet.market, [prices[other] for other in book])
    return {bet: np.array([price]) for bet, price in prices.items()}


def _require_believable(market: str, prices: list[float]) -> None:
    """A slip in typing would otherwise steer the forecast."""
    total = sum(1 / price for price in prices)
    if not _USUAL_BOOK[0] <= total <= _USUAL_BOOK[1]:
        raise UsageError(
            f"The prices for {market} add up to chances of {total:.0%}, where a bookmaker's come "
            f"to a little over 100%. Check them, or give {option('market_weight', 0)} to weigh "
            "them against the model alone."
        )
