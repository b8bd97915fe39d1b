"""Questions about a match, a fixtures file, or a bare pair of goal rates."""

from collections.abc import Mapping, Sequence
from typing import Unpack

from footy.api.betting import Markets, PriceOptions, price_markets
from footy.api.forecast import Forecast, Forecasts, MatchState, forecast_all
from footy.api.model import Model, as_model
from footy.api.picks import Picks, pick_scores
from footy.api.ranking import Ranking
from footy.api.slate import Slate, TeamOptions
from footy.errors import UsageError
from footy.options import PathLike
from footy.reading.options import ReadOptions, Source, check_names, reading_part


class Question(TeamOptions, ReadOptions, total=False):
    """`model` is a Model, a path or "bundled". The reading options apply to a fixtures file."""

    model: Model | PathLike | None
    neutral: bool
    rates: Sequence[float] | None


class PredictQuestion(Question, MatchState, total=False):
    pass


class MarketsQuestion(Question, PriceOptions, total=False):
    pass


def _slate(
    home: str | None, away: str | None, fixtures: "Source | None", options: Question
) -> Slate:
    rates, neutral = options.get("rates"), options.get("neutral", False)
    given = [home is not None, fixtures is not None, rates is not None]
    if sum(given) != 1 or (home is None) != (away is None):
        raise UsageError(
            "Give two teams, or --fixtures FILE, or --rates HOME AWAY: one of the three."
        )
    if rates is not None:
        if options.get("adjust") or options.get("newcomer"):
            raise UsageError("--adjust and --newcomer need teams, not --rates.")
        return Slate.of_rates(rates, neutral)
    model = as_model(options.get("model"))
    if fixtures is not None:
        return model.fixtures_slate(fixtures, neutral, options, reading_part(options))
    return model.match_slate(str(home), str(away), neutral, options)


def predict(
    home: str | None = None, away: str | None = None, **options: Unpack[PredictQuestion]
) -> Forecast:
    """Forecast a match between two teams, or from `rates`."""
    check_names(options, PredictQuestion)
    return forecast_all(_slate(home, away, None, options), options)[0]


def predict_fixtures(fixtures: Source, **options: Unpack[PredictQuestion]) -> Forecasts:
    """Forecast every fixture in a file or DataFrame."""
    check_names(options, PredictQuestion)
    if any(options.get(name) is not None for name in ("score", "minute", "first_leg")):
        raise UsageError("--score, --minute and --first-leg are for one match, not --fixtures.")
    slate = _slate(None, None, fixtures, options)
    return Forecasts(slate=slate, state=options, model=slate.about, notes=slate.notes)


def markets(
    home: str | None = None,
    away: str | None = None,
    fixtures: "Source | None" = None,
    **options: Unpack[MarketsQuestion],
) -> Markets:
    """Price every market, and weigh any bookmaker's prices."""
    check_names(options, MarketsQuestion)
    return price_markets(_slate(home, away, fixtures, options), options)


def pick(
    home: str | None = None,
    away: str | None = None,
    fixtures: "Source | None" = None,
    points: Mapping[str, float] | None = None,
    **options: Unpack[Question],
) -> Picks:
    """The score that earns most on average; `points` has `exact`, `margin` and `result`."""
    check_names(options, Question)
    return pick_scores(_slate(home, away, fixtures, options), points)


def rank(
    model: Model | PathLike | None = None, top: int | None = None, all: bool = False
) -> Ranking:
    """Rank teams by attack / defence, each unconnected group apart."""
    return as_model(model).ranking(top, all)
