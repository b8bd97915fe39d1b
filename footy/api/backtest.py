"""Measure forecasts on matches that the model had not seen."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypedDict

import numpy as np

from footy.api.fixture_rates import RESULTS
from footy.api.prices import MarketWeightOption, market_weight_of
from footy.api.public import LongJob, forbid, public
from footy.api.residuals import residual_columns
from footy.api.result import Cell, Result, flat, rows_of, with_none_for_nan
from footy.api.rivals import Rival, RivalOption, rival_from
from footy.api.sources import SourceOption, dated_results, extras_for, read_results
from footy.arrays import Array, Floats, Ints
from footy.errors import FootyError, require_between, require_choice
from footy.estimators.choosing import estimator_for
from footy.estimators.protocol import Chances
from footy.estimators.settings import Fitting, settings_from
from footy.evaluation import accuracy
from footy.evaluation.accuracy import CalibrationBin, Comparison, Scores
from footy.evaluation.betting import Bets, betting_returns, chosen_book, with_earlier_prices
from footy.evaluation.walk import PERIODS, period_starts, walk_forward
from footy.matches import Labels, Matches
from footy.options import About, Day, as_day
from footy.probability.bookmakers import Quotes
from footy.probability.grid import GoalRates
from footy.probability.odds import remove_margin
from footy.reading.options import Reading
from footy.seasons import season_labels
from footy.wording import option

if TYPE_CHECKING:
    import pandas as pd

_USUAL_EDGE = 0.05
_GOALS = ("home_goals", "away_goals")
EndOption = Annotated[Day | None, About("The last day, inclusive.", "DATE")]


@dataclass(frozen=True, repr=False, eq=False)
class BacktestRequest(Fitting, Reading, LongJob):
    source: SourceOption
    start: Annotated[Day, About("The first day to forecast.", "DATE")]
    end: EndOption = None
    every: Annotated[str, About(f"How often to refit: {', '.join(PERIODS)}.", "PERIOD")] = "week"
    _: KW_ONLY
    compare: Annotated[
        RivalOption | Sequence[RivalOption] | None,
        About(
            'Also score elo, a family, or fitting options such as "use=goals half-life=300".',
            "RIVAL",
        ),
    ] = None
    with_odds: Annotated[
        bool, About("Blend each forecast with its match's earlier prices, never the closing ones.")
    ] = False
    market_weight: MarketWeightOption = None
    bets: Annotated[
        bool, About("Report what flat stakes with one bookmaker would have returned.")
    ] = False
    book: Annotated[
        str | None,
        About("The bookmaker to bet with; by default the one that prices most matches.", "NAME"),
    ] = None
    min_edge: Annotated[
        float | None, About(f"The edge needed to bet; {_USUAL_EDGE} by default.", "SHARE")
    ] = None


class Draws(TypedDict):
    forecast: float
    observed: float


class WithOdds(TypedDict):
    """How many `matches` had earlier prices to blend with."""

    matches: int
    market_weight: float


class PartScores(Scores):
    matches: int
    market_rps: float | None


class SeasonScores(PartScores):
    season: str


class CompetitionScores(PartScores):
    competition: str


class ScoredForecast(TypedDict):
    date: str
    home: str
    away: str
    home_goals: int
    away_goals: int
    home_win: float
    draw: float
    away_win: float
    competition: str
    market_home_win: float | None
    market_draw: float | None
    market_away_win: float | None


@dataclass(frozen=True, kw_only=True, eq=False)
class Backtest(Result):
    """`market` is None without odds."""

    matches: int
    first_date: str | None
    last_date: str | None
    every: str
    family: str
    newcomer_matches: int
    with_odds: WithOdds | None
    rps: float
    log_loss: float
    brier: float
    draws: Draws
    base_rates: Comparison | None
    market: Comparison | None
    comparisons: list[Comparison]
    calibration: list[CalibrationBin]
    seasons: list[SeasonScores]
    competitions: list[CompetitionScores]
    bets: Bets | None
    columns: dict[str, Array] = field(repr=False)
    rates: GoalRates | None = field(repr=False)

    @property
    def forecasts(self) -> list[ScoredForecast]:
        return rows_of(ScoredForecast, **self.columns)

    @property
    def rivals(self) -> list[Comparison]:
        return [each for each in (self.base_rates, self.market, *self.comparisons) if each]

    def residuals(self) -> "pd.DataFrame":
        """A row for each match: its forecast, its RPS, and what happened minus what was forecast.

        The columns about goals are left out if the family forecasts only margins.
        """
        import pandas as pd

        names = ("date", "competition", "home", "away", *_GOALS, *RESULTS)
        known = {name: self.columns[name] for name in names}
        known["date"] = known["date"].astype("M8[D]")
        goals, chances = (np.array([known[name] for name in each]) for each in (_GOALS, RESULTS))
        return pd.DataFrame(known | residual_columns(goals, chances, self.rates))

    def rows(self) -> list[dict[str, Cell]]:
        keys = ("name", "matches", "rps", "log_loss", "brier")
        everyone: list[Mapping[str, object]] = [{"name": "footy", **vars(self)}, *self.rivals]
        return [flat({key: row[key] for key in keys}) for row in everyone]


@public(BacktestRequest)
def backtest(request: BacktestRequest) -> Backtest:
    """Forecast every match from `start` to `end`, refitting before each period.

    In `compare`, fitting options are a dictionary. A function of your own will do too: it gets
    DataFrames of the results so far and of the fixtures, and gives a row of three chances for each.
    """
    _check(request)
    settings = settings_from(request)
    given = request.compare or ()
    if isinstance(given, str | Mapping) or callable(given):
        given = [given]
    rivals = [rival_from(each, request) for each in given]
    extras = extras_for(settings, *(rival.settings for rival in rivals if rival.settings))
    extras = extras._replace(measures=True, quotes=request.bets or request.with_odds)
    data = read_results(request.source, request, extras)
    return backtest_of(dated_results(data), request, rivals, data.notes)


def backtest_of(
    results: Matches, request: BacktestRequest, rivals: Sequence[Rival], notes: list[str]
) -> Backtest:
    settings = settings_from(request)
    rows = _rows_to_test(results, request)
    quotes = Quotes(results[rows].measures, rows.stop - rows.start)
    book = chosen_book(quotes, request.book) if request.bets else None
    with_odds = _with_odds(request, quotes)

    estimators = [estimator_for(results, settings), *(rival.estimator(results) for rival in rivals)]
    forecasts = [
        walk_forward(each, results, rows, request.every, request.progress) for each in estimators
    ]
    if with_odds:
        weight = with_odds["market_weight"]
        forecasts = [with_earlier_prices(each, quotes, weight) for each in forecasts]
    own, *others = forecasts
    named = [(rival.name, other) for rival, other in zip(rivals, others, strict=True)]
    bets = None
    if book:
        least_edge = _USUAL_EDGE if request.min_edge is None else request.min_edge
        bets = betting_returns(own.results, results[rows].outcomes, quotes, book, least_edge)
    context = _Context(settings.family.name, with_odds, bets, notes)
    return _scored(request, results, rows, own, named, context)


class _Context(NamedTuple):
    """What a backtest reports beside its scores."""

    family: str
    with_odds: WithOdds | None
    bets: Bets | None
    notes: list[str]


def _with_odds(request: BacktestRequest, quotes: Quotes) -> WithOdds | None:
    if not request.with_odds:
        return None
    priced = int((~np.isnan(quotes.most_trusted("odds", [False])[0])).sum())
    if not priced:
        raise FootyError(
            f"{option('with_odds')} needs prices from before the close, and these matches have "
            "none."
        )
    return WithOdds(matches=priced, market_weight=market_weight_of(request.market_weight))


def _prices(matches: Matches) -> Floats:
    return matches.measures.get("odds", np.full((3, len(matches)), np.nan))


def _scored(
    request: BacktestRequest,
    results: Matches,
    rows: slice,
    own: Chances,
    others: list[tuple[str, Chances]],
    context: _Context,
) -> Backtest:
    tested = results[rows]
    outcomes, prices = tested.outcomes, _prices(tested)
    chances, market = own.results, remove_margin(prices)
    known = np.searchsorted(results.dates, period_starts(tested.dates, request.every))
    base_rates = accuracy.base_rates(results.outcomes, results.neutral, known, rows)
    comparisons = (
        accuracy.compare(name, chances, other.results, outcomes) for name, other in others
    )
    seasons = _parts(season_labels(results)[rows], chances, market, outcomes)
    competitions = sorted(
        _parts(tested.competition.texts(), chances, market, outcomes),
        key=lambda part: -part[1]["matches"],
    )
    return Backtest(
        matches=len(tested),
        first_date=str(tested.dates[0]),
        last_date=str(tested.dates[-1]),
        every=request.every,
        newcomer_matches=int(own.has_newcomer.sum()),
        **accuracy.mean_scores(chances, outcomes),
        draws=Draws(forecast=float(chances[1].mean()), observed=float(np.mean(outcomes == 1))),
        base_rates=accuracy.compare("base_rates", chances, base_rates, outcomes),
        market=accuracy.compare("market", chances, market, outcomes),
        comparisons=[each for each in comparisons if each],
        calibration=accuracy.calibration(chances, outcomes),
        seasons=[{"season": name, **scores} for name, scores in seasons],
        competitions=[{"competition": name, **scores} for name, scores in competitions],
        columns=_forecast_columns(tested, chances, market),
        rates=own.rates,
        **context._asdict(),
    )


def _check(request: BacktestRequest) -> None:
    require_choice(option("every"), request.every, PERIODS)
    require_between(option("min_edge"), request.min_edge or 0, 0, 10)
    if not request.bets:
        forbid(request, ["min_edge", "book"], f"without {option('bets')}")
    if not request.with_odds:
        forbid(request, ["market_weight"], f"without {option('with_odds')}")


def _rows_to_test(results: Matches, request: BacktestRequest) -> slice:
    first = int(results.dates.searchsorted(as_day("start", request.start)))
    end = int(results.dates.searchsorted(as_day("end", request.end or "2200-01-01"), "right"))
    if first >= end:
        raise FootyError(
            f"No result lies between {option('start')} and {option('end')}. They run from "
            f"{results.dates[0]} to {results.dates[-1]}."
        )
    return slice(first, end)


def _parts(
    names: Array, chances: Floats, market: Floats, outcomes: Ints
) -> Iterator[tuple[str, PartScores]]:
    """The scores of the matches under each name, in order of first appearance."""
    codes: dict[str, int] = {}
    labels = Labels(np.array([codes.setdefault(name, len(codes)) for name in names.tolist()]), ())
    for name, rows in zip(codes, labels.groups().values(), strict=True):
        priced = accuracy.compare("market", chances[:, rows], market[:, rows], outcomes[rows])
        scores = accuracy.mean_scores(chances[:, rows], outcomes[rows])
        yield (
            name,
            {"matches": len(rows), **scores, "market_rps": priced["rps"] if priced else None},
        )


def _forecast_columns(tested: Matches, chances: Floats, market: Floats) -> dict[str, Array]:
    known_market = with_none_for_nan(market)
    return {
        "date": np.datetime_as_string(tested.dates),
        **dict(zip(("home", "away"), np.array(tested.teams, object)[tested.sides], strict=True)),
        **dict(zip(_GOALS, tested.goals.astype(int), strict=True)),
        **dict(zip(RESULTS, chances, strict=True)),
        "competition": tested.competition.texts(),
        **{
            f"market_{result}": values for result, values in zip(RESULTS, known_market, strict=True)
        },
    }
