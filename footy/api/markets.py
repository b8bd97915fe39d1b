"""Fair odds for every market, and the value in a bookmaker's prices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, NotRequired, TypedDict

import numpy as np

from footy.api.fixture_file import FixtureFile
from footy.api.fixture_rates import FixtureRates
from footy.api.fixtures import AwayOption, FixturesOption, HomeOption, Match, rates_for
from footy.api.in_play import InPlay, Moment, moment_of
from footy.api.public import forbid, names_in, public
from footy.api.result import (
    Cell,
    FirstRows,
    Json,
    ModelUsed,
    Result,
    Row,
    as_json,
    rows_of,
    with_none_for_nan,
)
from footy.api.value import Staking, reasons_for_no_stake, value_columns
from footy.arrays import Array, Floats
from footy.errors import UsageError, require_between
from footy.options import About, as_texts
from footy.probability.clock import HALF_TIME
from footy.probability.grid import GoalRates
from footy.probability.markets import (
    HALF_TIME_MARKETS,
    SCORE_MARKETS,
    SETTLEMENTS,
    Bet,
    checked_line,
    combination,
    settlement_chances,
    stake_shares,
    usual_bets,
)
from footy.wording import counted, option

if TYPE_CHECKING:
    import pandas as pd

_LONGEST_ODDS = 1e12
_FIXTURES_AT_ONCE = 250  # so that a CSV's memory does not grow with the file


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class MoreBets:
    """More bets"""

    line: Annotated[Sequence[float] | None, About("Add a total, or a home handicap.", "2.25")] = (
        None
    )
    combine: Annotated[
        str | Sequence[str] | None,
        About("Price bets that must all win, such as result:home,total:over:2.5.", "BET,BET"),
    ] = None


@dataclass(frozen=True, repr=False, eq=False)
class MarketsRequest(Staking, MoreBets, InPlay, Match, FixtureFile):
    home: HomeOption = None
    away: AwayOption = None
    fixtures: FixturesOption = None


class MarketRow(TypedDict):
    """`probability` is 1 / `fair_odds`: the chance of winning, less returned stakes.

    `win`, `push` and `lose` are the expected shares of the stake. `date` and `league` come with a
    file, and the rest with prices. `no_stake` is why a price gets no stake, whatever its edge.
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
    bookmaker: NotRequired[str | None]
    no_stake: NotRequired[str | None]
    model_probability: NotRequired[float | None]
    date: NotRequired[str | None]
    league: NotRequired[str | None]


@dataclass(frozen=True, kw_only=True, eq=False)
class Markets(Result):
    """The rows are worked out when asked for. `bets` are those that each fixture has a row for."""

    model: ModelUsed | None
    unavailable: list[str]
    kelly: float
    bank: float
    fixtures: FixtureRates = field(repr=False)
    lines: list[float] = field(repr=False)
    bets: list[Bet] = field(repr=False)
    staking: Staking = field(repr=False)
    moment: Moment = field(repr=False)

    def _chances(self, rates: GoalRates, bets: list[Bet]) -> Floats:
        # Stored fixture by fixture, as the batches fill it and the rows read it.
        chances = np.empty((len(rates.shapes), len(SETTLEMENTS), len(bets))).T
        for batch, grid in self.moment.grids(rates):
            chances[:, :, batch] = settlement_chances(bets, grid, self.moment.minute)
        return chances

    def _columns(self, fixtures: FixtureRates, bets: list[Bet]) -> dict[str, Array]:
        """One entry for each fixture and bet. NaN is missing."""
        chances = self._chances(fixtures.rates, bets)
        win, lose = stake_shares(chances)
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            fair_odds = 1 + lose / win
        columns: dict[str, Array] = {
            "home": fixtures.names[:, 0],
            "away": fixtures.names[:, 1],
            "market": np.array([[bet.market] for bet in bets], object),
            "selection": np.array([[bet.selection] for bet in bets], object),
            "line": np.array([[bet.line] for bet in bets], float),
            "probability": _probability(chances),
            "fair_odds": np.where(fair_odds < _LONGEST_ODDS, fair_odds, np.nan),
            "win": win,
            "push": chances[:, 2] + (chances[:, 1] + chances[:, 3]) / 2,
            "lose": lose,
        }
        if fixtures.prices:
            columns |= value_columns(fixtures, bets, chances, self.staking)
            own = self._chances(fixtures.blend.model_rates, bets) if fixtures.blend else chances
            columns["model_probability"] = np.where(fixtures.is_rated, _probability(own), np.nan)
        if fixtures.leagues is not None:
            columns |= {"date": fixtures.date_texts(), "league": fixtures.league_names()}
        return {
            name: np.broadcast_to(values, win.shape).T.ravel() for name, values in columns.items()
        }

    def _in_batches(self, bets: list[Bet]) -> Iterator[dict[str, Array]]:
        for start in range(0, len(self.fixtures), _FIXTURES_AT_ONCE):
            yield self._columns(self.fixtures.part(slice(start, start + _FIXTURES_AT_ONCE)), bets)

    def rows_for(self, bets: list[Bet]) -> list[MarketRow]:
        """The rows of these bets, fixture by fixture."""
        batches = self._in_batches(bets)
        return [row for columns in batches for row in _rows(MarketRow, columns)]

    @property
    def markets(self) -> list[MarketRow]:
        return self.rows_for(self.bets)

    @property
    def staked(self) -> list[MarketRow]:
        """The bets that get a stake, with the greatest edge first."""
        offered = [bet for bet in self.bets if bet in self.fixtures.prices.best]
        found: list[MarketRow] = []
        for columns in self._in_batches(offered) if offered else ():
            has_stake = columns["stake"] > 0
            found += _rows(MarketRow, {name: each[has_stake] for name, each in columns.items()})
        return sorted(found, key=lambda row: -(row["edge"] or 0))

    def row_batches(self) -> Iterator[list[dict[str, Cell]]]:
        return (_rows(dict[str, Cell], columns) for columns in self._in_batches(self.bets))

    def rows(self) -> list[dict[str, Cell]]:
        return [row for batch in self.row_batches() for row in batch]

    def _first_rows(self, count: int) -> FirstRows:
        columns = self._columns(self.fixtures.part(slice(count)), self.bets)
        # The stake's shares would crowd out the prices.
        first = {
            name: values[:count]
            for name, values in columns.items()
            if name not in ("win", "push", "lose")
        }
        return _rows(dict[str, Cell], first), len(self.fixtures) * len(self.bets)

    def to_dict(self) -> dict[str, Json]:
        first: dict[str, object] = {}
        if len(self.fixtures) == 1:
            first = {**self.fixtures.heading(0), "blend": self.fixtures.blended_from(0)}
        rows = {"live": self.moment.live, "bets": self.staked, "markets": self.markets}
        return as_json(first | rows) | super().to_dict()

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        columns = self._columns(self.fixtures, self.bets).items()
        series = {
            name: pd.Series(values, dtype=values.dtype, copy=False) for name, values in columns
        }
        return pd.DataFrame(series, copy=False)


def _probability(chances: Floats) -> Floats:
    win, lose = stake_shares(chances)
    with np.errstate(invalid="ignore"):
        return win / (win + lose)


def _rows(kind: type[Row], columns: dict[str, Array]) -> list[Row]:
    return rows_of(kind, **{name: with_none_for_nan(values) for name, values in columns.items()})


@public(MarketsRequest)
def markets(request: MarketsRequest) -> Markets:
    """Give fair odds for every market, and weigh any bookmaker's prices."""
    require_between(option("kelly"), request.kelly, 0, 1)
    require_between(option("bank"), request.bank, 0, 1e12)
    require_between(option("min_edge"), request.min_edge, 0, 10)
    if request.fixtures is not None:
        forbid(request, names_in(InPlay), f"with {option('fixtures')}: it is for one match")
    lines, moment = [checked_line(line) for line in request.line or ()], moment_of(request)
    fixtures = rates_for(request.home, request.away, request.fixtures, request, moment)
    family, notes = fixtures.rates.family, fixtures.notes + _notes_on_stakes(fixtures)
    if not fixtures.prices:
        forbid(request, names_in(Staking), "without a bookmaker's prices")
    unavailable = [] if family.has_scores else list(SCORE_MARKETS)
    if unavailable:
        notes.append(
            f"The {family.name} family models only the margin, so it cannot give: "
            f"{', '.join(unavailable)}."
        )

    goals = moment.to_come(fixtures.rates).expected_goals() + np.array(moment.score)[:, None]
    home, away = np.sort(goals)[:, len(fixtures) // 2].tolist()
    asked = [*fixtures.prices.best, *map(combination, as_texts(request.combine))]
    over = HALF_TIME_MARKETS if moment.minute >= HALF_TIME else ()
    if any(bet.is_on(over) for bet in asked):
        raise UsageError("The first half is over, so there are no half-time bets to price.")
    bets = dict.fromkeys([*usual_bets(home, away, lines), *asked])
    return Markets(
        model=fixtures.model,
        unavailable=unavailable,
        kelly=request.kelly,
        bank=request.bank,
        fixtures=fixtures,
        lines=lines,
        bets=[bet for bet in bets if not bet.is_on([*unavailable, *over])],
        staking=request,
        moment=moment,
        notes=notes,
    )


def _notes_on_stakes(fixtures: FixtureRates) -> list[str]:
    if not fixtures.prices.best:
        only_averages = "No stakes: the file's prices are averages, which nobody can bet at."
        return [only_averages] if fixtures.prices else []
    reasons = reasons_for_no_stake(fixtures).tolist()
    return [
        f"No stake on {counted(reasons.count(reason), 'match')}: {reason}."
        for reason in dict.fromkeys(filter(None, reasons))
    ]
