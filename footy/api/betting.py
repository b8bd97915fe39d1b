"""Fair odds for every market, and the value in a bookmaker's prices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypedDict

import numpy as np

from footy.api.report import Report, Row, records
from footy.api.slate import Slate
from footy.arrays import Array, Floats
from footy.errors import UsageError, require_between, require_choice
from footy.probability import markets
from footy.probability.grid import grids
from footy.probability.markets import Bet
from footy.probability.odds import MARGIN_METHODS, decimal_price, remove_margin

if TYPE_CHECKING:
    import pandas as pd

_FILE_BOOKS = {"odds": Bet("result", "home").book(), "total_odds": Bet("total", "over", 2.5).book()}
_LONGEST_ODDS = 1e12


class PriceOptions(TypedDict, total=False):
    """`odds` are home, draw and away; `price` maps texts like "total:over:2.25" to prices."""

    line: Sequence[float] | None
    odds: Sequence[str | float] | None
    price: Mapping[str, str | float] | None
    margin_method: str
    kelly: float
    bank: float


@dataclass(frozen=True, kw_only=True)
class Markets(Report):
    """`chances` is (bets, 5, fixtures), over `SETTLEMENTS`; `priced` has the bookmaker's side."""

    model: Row | None
    unavailable: list[str]
    kelly: float
    bank: float
    slate: Slate = field(repr=False)
    lines: list[float] = field(repr=False)
    bets: list[Bet] = field(repr=False)
    chances: Floats = field(repr=False)
    priced: dict[str, Floats] = field(repr=False)

    def _columns(self) -> dict[str, Array]:
        """One entry for each fixture and bet. NaN is missing."""
        count = len(self.slate.names)
        win, lose = (shares.T.ravel() for shares in markets.stake_shares(self.chances))
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            probability, fair_odds = win / (win + lose), 1 + lose / win
        names = self.slate.names.T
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

    @property
    def markets(self) -> list[Row]:
        """`probability` is 1 / `fair_odds`: the chance of winning, less returned stakes."""
        columns = self._columns().items()
        return records(
            **{
                name: np.where(values == values, values.astype(object), np.array(None))
                for name, values in columns
            }
        )

    def rows(self) -> list[Row]:
        return self.markets

    def to_dict(self) -> Row:
        heading = self.slate.heading(0) if len(self.slate.names) == 1 else {}
        return heading | {"markets": self.markets} | super().to_dict()

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        columns = self._columns()
        return pd.DataFrame(
            {name: pd.Series(v, dtype=v.dtype, copy=False) for name, v in columns.items()},
            copy=False,
        )


def price_markets(slate: Slate, options: PriceOptions) -> Markets:
    kelly, bank = options.get("kelly", 0.25), options.get("bank", 100.0)
    method = options.get("margin_method", "power")
    require_between("--kelly", kelly, 0, 1)
    require_between("--bank", bank, 0, 1e12)
    require_choice("--margin-method", method, MARGIN_METHODS)
    prices = _prices(slate, options)
    home, away = np.median(slate.family.expected_goals(slate.rates), axis=1).tolist()
    lines = [markets.checked_line(line) for line in options.get("line") or ()]
    bets = list(dict.fromkeys([*markets.usual_bets(home, away, lines), *prices]))
    unavailable = [] if slate.family.has_scores else list(markets.SCORE_MARKETS)
    bets = [bet for bet in bets if bet.market not in unavailable]
    notes = list(slate.notes)
    if unavailable:
        notes.append(
            f"The {slate.family.name} family models only the margin, so it cannot give: "
            f"{', '.join(unavailable)}."
        )
    chances = np.empty((len(bets), len(markets.SETTLEMENTS), len(slate.names)))
    for batch, grid in grids(slate.family, slate.rates):
        chances[:, :, batch] = markets.settlement_chances(bets, grid)
    prices = {bet: price for bet, price in prices.items() if bet.market not in unavailable}
    priced = _value(bets, chances, prices, method, kelly * bank) if prices else {}
    return Markets(
        model=slate.about,
        unavailable=unavailable,
        kelly=kelly,
        bank=bank,
        slate=slate,
        lines=lines,
        bets=bets,
        chances=chances,
        priced=priced,
        notes=notes,
    )


def _prices(slate: Slate, options: PriceOptions) -> dict[Bet, Floats]:
    typed = {Bet.parse(text): price for text, price in (options.get("price") or {}).items()}
    if odds := options.get("odds"):
        if len(odds) != 3:
            raise UsageError("--odds takes three prices: home, draw and away.")
        typed |= dict(zip(_FILE_BOOKS["odds"], odds, strict=True))
    if typed and len(slate.names) > 1:
        raise UsageError(
            "--odds and --price are for one match. Put the prices in the fixtures file."
        )
    prices: dict[Bet, Floats] = {}
    for market in _FILE_BOOKS.keys() & slate.prices.keys():
        prices |= dict(zip(_FILE_BOOKS[market], slate.prices[market], strict=True))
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
        columns["edge"][at, known] = (settlements * markets.profits(price[known])).sum(axis=1)
        columns["stake"][at, known] = kelly_bank * markets.kelly_share(settlements, price[known])
        if book and all(other in prices for other in book):
            fair = remove_margin(np.stack([prices[other] for other in book]), method)
            columns["market_probability"][at] = fair[book.index(bet)]
    return columns
