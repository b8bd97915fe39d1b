"""Fair odds for every market, and the value in a bookmaker's prices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, NotRequired, TypedDict

import numpy as np

from footy.api.fixtures import (
    AwayOption,
    FixtureRates,
    FixturesOption,
    HomeOption,
    Match,
    rates_for,
)
from footy.api.public import forbid, public
from footy.api.result import Cell, Json, ModelUsed, Result, as_json, rows_of
from footy.arrays import Array, Floats
from footy.errors import UsageError, require_between, require_choice
from footy.options import About
from footy.probability.markets import (
    SCORE_MARKETS,
    SETTLEMENTS,
    Bet,
    checked_line,
    kelly_share,
    profits,
    settlement_chances,
    stake_shares,
    usual_bets,
)
from footy.probability.odds import MARGIN_METHODS, decimal_price, remove_margin
from footy.reading.options import Reading
from footy.wording import option

if TYPE_CHECKING:
    import pandas as pd

_FILE_BOOKS = {"odds": Bet("result", "home").book(), "total_odds": Bet("total", "over", 2.5).book()}
_LONGEST_ODDS = 1e12


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Prices:
    """Prices and stakes"""

    line: Annotated[Sequence[float] | None, About("Add a total, or a home handicap.", "2.25")] = (
        None
    )
    odds: Annotated[
        Sequence[str | float] | None,
        About("A bookmaker's prices: 2.5, 3/2 or +150.", "HOME DRAW AWAY"),
    ] = None
    price: Annotated[
        Mapping[str, str | float] | None,
        About("Any other price, such as total:over:2.25=1.95.", "BET=PRICE"),
    ] = None
    margin_method: Annotated[
        str, About(f"How to remove the margin: {', '.join(MARGIN_METHODS)}.", "NAME")
    ] = "power"
    kelly: Annotated[float, About("The share of the Kelly stake.", "SHARE")] = 0.25
    bank: Annotated[float, About("The bank that stakes come from.", "AMOUNT")] = 100


@dataclass(frozen=True, repr=False, eq=False)
class MarketsRequest(Prices, Match, Reading):
    home: HomeOption = None
    away: AwayOption = None
    fixtures: FixturesOption = None


class MarketRow(TypedDict):
    """`probability` is 1 / `fair_odds`: the chance of winning, less returned stakes.

    `win`, `push` and `lose` are the expected shares of the stake. The rest come with prices.
    """

    home: str
    away: str
    market: str
    selection: str
    line: float | None
    probability: float | None
    fair_odds: float | None
    win: float
    push: float
    lose: float
    price: NotRequired[float | None]
    market_probability: NotRequired[float | None]
    edge: NotRequired[float | None]
    stake: NotRequired[float | None]


@dataclass(frozen=True, kw_only=True, eq=False)
class Markets(Result):
    """`chances` is (bets, 5, fixtures), over `SETTLEMENTS`; `priced` has the bookmaker's side."""

    model: ModelUsed | None
    unavailable: list[str]
    kelly: float
    bank: float
    fixtures: FixtureRates = field(repr=False)
    lines: list[float] = field(repr=False)
    bets: list[Bet] = field(repr=False)
    chances: Floats = field(repr=False)
    priced: dict[str, Floats] = field(repr=False)

    def _columns(self) -> dict[str, Array]:
        """One entry for each fixture and bet. NaN is missing."""
        count = len(self.fixtures)
        win, lose = (shares.T.ravel() for shares in stake_shares(self.chances))
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            probability, fair_odds = win / (win + lose), 1 + lose / win
        names = self.fixtures.names.T
        return {
            "home": np.repeat(names[0], len(self.bets)),
            "away": np.repeat(names[1], len(self.bets)),
            "market": np.tile(np.array([bet.market for bet in self.bets], object), count),
            "selection": np.tile(np.array([bet.selection for bet in self.bets], object), count),
            "line": np.tile(np.array([bet.line for bet in self.bets], float), count),
            "probability": probability,
            "fair_odds": np.where(fair_odds < _LONGEST_ODDS, fair_odds, np.nan),
            "win": win,
            "push": (self.chances[:, 2] + (self.chances[:, 1] + self.chances[:, 3]) / 2).T.ravel(),
            "lose": lose,
            **{name: values.T.ravel() for name, values in self.priced.items()},
        }

    def _with_none_for_nan(self) -> dict[str, Array]:
        columns = self._columns().items()
        return {
            name: np.where(values == values, values.astype(object), np.array(None))
            for name, values in columns
        }

    @property
    def markets(self) -> list[MarketRow]:
        return rows_of(MarketRow, **self._with_none_for_nan())

    def rows(self) -> list[dict[str, Cell]]:
        return rows_of(dict[str, Cell], **self._with_none_for_nan())

    def to_dict(self) -> dict[str, Json]:
        heading = dict(self.fixtures.heading(0)) if len(self.fixtures) == 1 else {}
        return as_json(heading | {"markets": self.markets}) | super().to_dict()

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        columns = self._columns().items()
        series = {
            name: pd.Series(values, dtype=values.dtype, copy=False) for name, values in columns
        }
        return pd.DataFrame(series, copy=False)


@public(MarketsRequest)
def markets(request: MarketsRequest) -> Markets:
    """Give fair odds for every market, and weigh any bookmaker's prices."""
    require_between(option("kelly"), request.kelly, 0, 1)
    require_between(option("bank"), request.bank, 0, 1e12)
    require_choice(option("margin_method"), request.margin_method, MARGIN_METHODS)
    lines = [checked_line(line) for line in request.line or ()]
    fixtures = rates_for(request.home, request.away, request.fixtures, request)
    prices, family, notes = _prices(fixtures, request), fixtures.rates.family, list(fixtures.notes)
    if not prices:
        forbid(request, ("margin_method", "kelly", "bank"), "without a bookmaker's prices")
    unavailable = [] if family.has_scores else list(SCORE_MARKETS)
    if unavailable:
        notes.append(
            f"The {family.name} family models only the margin, so it cannot give: "
            f"{', '.join(unavailable)}."
        )

    home, away = np.sort(fixtures.rates.expected_goals())[:, len(fixtures) // 2].tolist()
    bets = [
        bet
        for bet in dict.fromkeys([*usual_bets(home, away, lines), *prices])
        if bet.market not in unavailable
    ]
    chances = np.empty((len(bets), len(SETTLEMENTS), len(fixtures)))
    for batch, grid in fixtures.rates.grids():
        chances[:, :, batch] = settlement_chances(bets, grid)
    prices = {bet: price for bet, price in prices.items() if bet.market not in unavailable}
    return Markets(
        model=fixtures.model,
        unavailable=unavailable,
        kelly=request.kelly,
        bank=request.bank,
        fixtures=fixtures,
        lines=lines,
        bets=bets,
        chances=chances,
        priced=_value(bets, chances, prices, request.margin_method, request.kelly * request.bank)
        if prices
        else {},
        notes=notes,
    )


def _prices(fixtures: FixtureRates, options: Prices) -> dict[Bet, Floats]:
    typed = {Bet.parse(text): price for text, price in (options.price or {}).items()}
    if options.odds:
        if len(options.odds) != 3:
            raise UsageError(f"{option('odds')} takes three prices: home, draw and away.")
        typed |= dict(zip(_FILE_BOOKS["odds"], options.odds, strict=True))
    if typed and len(fixtures) > 1:
        raise UsageError(
            f"{option('odds')} and {option('price')} are for one match. Put the prices in "
            "the fixtures file."
        )
    prices: dict[Bet, Floats] = {}
    for market, book in _FILE_BOOKS.items():
        if market in fixtures.prices:
            prices |= dict(zip(book, fixtures.prices[market], strict=True))
    return prices | {bet: np.array([decimal_price(price)]) for bet, price in typed.items()}


def _value(
    bets: list[Bet], chances: Floats, prices: dict[Bet, Floats], method: str, kelly_bank: float
) -> dict[str, Floats]:
    """Each is (bets, fixtures). The margin comes off only where a whole book is priced."""
    names = ("price", "market_probability", "edge", "stake")
    columns = {name: np.full(chances[:, 0].shape, np.nan) for name in names}
    for bet, price in prices.items():
        at, known, book = bets.index(bet), ~np.isnan(price), bet.book()
        settlements = chances[at].T[known]
        columns["price"][at] = price
        columns["edge"][at, known] = (settlements * profits(price[known])).sum(axis=1)
        columns["stake"][at, known] = kelly_bank * kelly_share(settlements, price[known])
        if book and all(other in prices for other in book):
            fair = remove_margin(np.stack([prices[other] for other in book]), method)
            columns["market_probability"][at] = fair[book.index(bet)]
    return columns
