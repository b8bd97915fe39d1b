"""Fixtures with their goal rates: what forecasts, markets and picks are all made from."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypedDict

import numpy as np

from footy.api.in_play import Moment
from footy.api.prices import Prices, Pricing, market_weight_of
from footy.api.public import forbid
from footy.api.result import Cell, ModelUsed, flat
from footy.arrays import Array, Bools, Dates, Floats, Ints
from footy.errors import UsageError
from footy.probability.blend import blend, evidence_for, lacks_rho, market_moves
from footy.probability.families import Poisson
from footy.probability.families.dixon_coles import USUAL_RHO, CorrectedPoisson
from footy.probability.grid import GoalRates, results_in
from footy.probability.markets import Bet
from footy.wording import option

RESULTS = ("home_win", "draw", "away_win")
_WIDEST_MISS = 0.06  # between a result's chance by its price and by the market's rates
_WIDEST_LIVE_MOVE = np.log(3)  # of a rate from the model's; more than a red card would do
_USUAL_RATE = 1.35  # where the search for a price's rates starts, with no model


class FixtureHeading(TypedDict):
    date: str | None
    home: str
    away: str
    neutral: bool


class ResultChances(TypedDict):
    home_win: float
    draw: float
    away_win: float


class Blended(TypedDict):
    """What a forecast was blended from. `model` is None where it came from the prices alone."""

    market_weight: float
    model: ResultChances | None
    market: ResultChances
    blend: ResultChances


def blend_columns(blend: Blended | None) -> dict[str, Cell]:
    """For a CSV, whose own chances are the blend's."""
    return flat(
        {key: value for key, value in (blend or {}).items() if key != "blend" and value is not None}
    )


class Blend(NamedTuple):
    """The model's own rates, and the result's chances (3, n) by the model, market and blend.

    A fixture without prices has NaN for its weight and the market's chances.
    """

    weights: Floats
    model_rates: GoalRates
    model: Floats
    market: Floats
    blend: Floats

    def part(self, fixtures: Ints | slice) -> "Blend":
        chances = (each[:, fixtures] for each in (self.model, self.market, self.blend))
        return Blend(self.weights[fixtures], self.model_rates.part(fixtures), *chances)


@dataclass(frozen=True, eq=False)
class FixtureRates:
    """`names` is (fixtures, 2). `dates` and `leagues` are None for a single match.

    `is_rated` is False where no model knows the teams. `on_neutral_ground` is the same fixtures
    with nobody at home. `variances` (2, fixtures) are those of the log ratio and the log product
    of the model's two rates. `is_superseded` marks the rows that a later one lists again.
    """

    names: Array
    neutral: Bools
    rates: GoalRates
    is_rated: Bools
    has_idle_team: Bools
    model: ModelUsed | None = None
    on_neutral_ground: GoalRates | None = None
    variances: Floats | None = None
    dates: Dates | None = None
    leagues: Array | None = None
    is_played: bool = False
    is_superseded: Bools | None = None
    prices: Prices = field(default_factory=Prices)
    blend: Blend | None = None
    notes: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.names)

    def heading(self, at: int) -> FixtureHeading:
        home, away = self.names[at]
        date = None if self.dates is None or np.isnat(self.dates[at]) else str(self.dates[at])
        return FixtureHeading(date=date, home=home, away=away, neutral=bool(self.neutral[at]))

    def date_texts(self) -> Array:
        dates = np.full(len(self), np.datetime64("NaT", "D")) if self.dates is None else self.dates
        days, day_of = np.unique(dates, return_inverse=True)
        return np.array([None if np.isnat(day) else str(day) for day in days], object)[day_of]

    def league_names(self) -> Array:
        """None where there is none."""
        leagues = np.full(len(self), "", object) if self.leagues is None else self.leagues
        return np.where(leagues == "", np.array(None), leagues)

    def blended_from(self, at: int) -> Blended | None:
        if self.blend is None or np.isnan(self.blend.weights[at]):
            return None
        model, market, both = (
            ResultChances(home_win=home_win, draw=draw, away_win=away_win)
            for chances in (self.blend.model, self.blend.market, self.blend.blend)
            for home_win, draw, away_win in [chances[:, at].tolist()]
        )
        return Blended(
            market_weight=float(self.blend.weights[at]),
            model=model if self.is_rated[at] else None,
            market=market,
            blend=both,
        )

    def with_rated(self, rows: Bools, rated: "FixtureRates") -> "FixtureRates":
        """These fixtures, with the model's view of some of them."""
        if rows.all():
            return rated
        names, rates = self.names.copy(), self.rates.rates.copy()
        shapes = np.full(len(self), np.median(rated.rates.shapes))
        variances, has_idle_team = np.zeros(rates.shape), np.zeros_like(rows)
        names[rows], has_idle_team[rows] = rated.names, rated.has_idle_team
        rates[:, rows], shapes[rows] = rated.rates.rates, rated.rates.shapes
        variances[:, rows] = rated.variances
        goal_rates = rated.rates._replace(rates=rates, shapes=shapes)
        return FixtureRates(
            names, self.neutral, goal_rates, rows, has_idle_team, rated.model,
            variances=variances, notes=rated.notes,
        )  # fmt: skip

    def part(self, fixtures: slice) -> "FixtureRates":
        """All that markets need of some of the fixtures."""
        return FixtureRates(
            self.names[fixtures],
            self.neutral[fixtures],
            self.rates.part(fixtures),
            self.is_rated[fixtures],
            self.has_idle_team[fixtures],
            self.model,
            dates=None if self.dates is None else self.dates[fixtures],
            leagues=None if self.leagues is None else self.leagues[fixtures],
            is_played=self.is_played,
            is_superseded=None if self.is_superseded is None else self.is_superseded[fixtures],
            prices=self.prices.part(fixtures),
            blend=self.blend and self.blend.part(fixtures),
        )


def unrated_fixtures(names: Array, neutral: Bools) -> FixtureRates:
    """Fixtures whose rates are to come from their prices."""
    rates = GoalRates.of(np.full((2, len(names)), _USUAL_RATE), CorrectedPoisson(USUAL_RHO))
    return FixtureRates(names, neutral, rates, np.zeros_like(neutral), np.zeros_like(neutral))


def blended(fixtures: FixtureRates, options: Pricing, moment: Moment) -> FixtureRates:
    """The fixtures, with each one's rates moved towards those of its prices at that moment."""
    weight, own = market_weight_of(options.market_weight), fixtures.rates
    if not fixtures.prices and fixtures.dates is None:
        forbid(options, ("market_weight", "margin_method"), "without a bookmaker's prices")
    fair = evidence_for(own, fixtures.prices.fair)
    if not fair:
        return fixtures
    moves = market_moves(own, fair, moment.grids)
    weights = np.where(fixtures.is_rated, weight, 1.0)
    rates = blend(own, moves, weights)
    is_priced = np.asarray(~np.isnan(np.stack(list(fair.values()))).all(axis=0))

    def results(of: GoalRates, is_known: Bools | bool) -> Floats:
        return np.where(is_known, results_in(moment.grids(of), len(fixtures)), np.nan)

    record = Blend(
        np.where(is_priced, weights, np.nan),
        own,
        model=results(own, fixtures.is_rated),
        market=results(blend(own, moves, 1), is_priced),
        blend=results(rates, True),
    )
    if weight and fixtures.dates is None:
        is_live = moment.minute > 0 and fixtures.is_rated[0]
        _require_fit(record.market[:, 0], fair, np.abs(moves[:2]).max() if is_live else 0)
    notes = list(fixtures.notes)
    if weight and lacks_rho(own) and own.family is not Poisson:
        notes.append(f"With prices, {own.family.name} gives way to {rates.family.name} scores.")
    return replace(fixtures, rates=rates, blend=record, notes=notes)


def _require_fit(found: Floats, fair: dict[Bet, Floats], live_move: float) -> None:
    pairs = zip(Bet("result", "home").book(), found, strict=True)
    misses = [abs(fair[bet][0] - chance) for bet, chance in pairs if bet in fair]
    if max(misses, default=0) > _WIDEST_MISS or live_move > _WIDEST_LIVE_MOVE:
        raise UsageError(
            f"No likely rates of goals give these prices. Check them: with {option('minute')}, "
            "they must be the prices at that minute."
        )
