"""Everything that a competition's page shows."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any, TypedDict

import numpy as np

from footy.api.backtest import Backtest, BacktestRequest, backtest_of
from footy.api.cup.situation import ResultsOption
from footy.api.entrants import WhatIfs
from footy.api.league.options import LeagueOptions
from footy.api.league.ratings import read_season
from footy.api.model import ModelOption
from footy.api.public import LongJob, declared, forbid, names_in
from footy.api.result import Result, with_none_for_nan
from footy.api.runs import DEFAULT_RUNS, RunsOption, SeedOption, check_runs
from footy.api.season import SeasonForecast, SeasonRequest, forecast_season
from footy.api.simulate import CupForecast, SimulateRequest, forecast_cup
from footy.api.simulation.coming_matches import (
    ComingMatch,
    coming_matches,
    rated_matches,
    rates_of,
)
from footy.api.simulation.inputs import ForecastInputs
from footy.arrays import Floats
from footy.errors import FootyError
from footy.estimators.settings import Fitting
from footy.evaluation.accuracy import mean_scores
from footy.options import About, PathLike, optional_day
from footy.reading.options import Reading, Source
from footy.reading.reader import MatchData
from footy.storage.competition_file import bundled_cups

OWN_RULES = "the author's own"
_TESTED_SPAN = np.timedelta64(365, "D")
_FEWEST_TESTED = 10
_FOR_THE_AUTHOR = re.compile(r"--|[`=/\\]|\w\.[a-z]{2,7}\b")
_CUP_OPTIONS = ("order", "shootouts", "uncertainty")
# A page is shared, so it tells nothing of the author's files or of how they were read.
_PRIVATE = {"source", "to", "title", "credit", "progress", "model", "results", "shootouts"} | (
    set(names_in(Reading)) - {"since", "before", "where"}
)


@dataclass(frozen=True, repr=False, eq=False)
class ReportRequest(LeagueOptions, WhatIfs, Fitting, Reading, LongJob):
    source: Annotated[
        Source, About("A league's match files, or a cup's name or TOML file.", "SOURCE...")
    ]
    to: Annotated[PathLike, About("The page to write.", "PAGE.html")]
    _: KW_ONLY
    title: Annotated[str | None, About("The page's title, if not the competition.", "TEXT")] = None
    credit: Annotated[str | None, About("Whom the page credits for the data.", "TEXT")] = None
    model: ModelOption = None
    results: ResultsOption = None
    runs: RunsOption = DEFAULT_RUNS
    seed: SeedOption = 0


class UnseenScores(TypedDict):
    """On a cup's matches since the model's last, beside a third for each result."""

    matches: int
    rps: float
    equal_chances_rps: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Report(Result):
    """The page was written to `file`. `as_of` is the date of the last result that it knows."""

    file: str
    competition: str
    as_of: str | None
    has_hindsight: bool = field(repr=False)
    caveats: list[str] = field(repr=False)
    title: str | None = field(repr=False)
    credit: str = field(repr=False)
    settings: dict[str, str] = field(repr=False)
    forecast: SeasonForecast | CupForecast = field(repr=False)
    coming: list[ComingMatch] = field(repr=False)
    ratings: dict[str, float | None] = field(repr=False)
    past_ratings: dict[str, dict[str, float | None]] = field(repr=False)
    tested: Backtest | UnseenScores | None = field(repr=False)


def report_of(request: ReportRequest) -> Report:
    forecast: SeasonForecast | CupForecast
    tested: Backtest | UnseenScores | None
    if cup := _cup_in(request.source):
        unused = [name for name in names_in(LeagueOptions, Fitting) if name not in _CUP_OPTIONS]
        forbid(request, unused, "on a cup")
        forecast, inputs = forecast_cup(
            _restated(SimulateRequest, request, competition=cup, importance=True),
            timeline_if_dated=True,
        )
        tested, credit = _unseen_scores(inputs), ""
    else:
        forbid(request, ["results"], "on a league, whose results are its files")
        check_runs(request.runs, request.seed)
        data = read_season(request.source, request, request, request, request.model)
        forecast, inputs = forecast_season(
            _restated(SeasonRequest, request, importance=True), data, timeline_if_dated=True
        )
        tested = _backtest(data, request) if request.model is None else _unseen_scores(inputs)
        credit = _credit(data)
    teams, last_day = inputs.situation.competition.teams, inputs.situation.last_day
    past_ratios = inputs.past_ratios if request.model is None else {}
    return Report(
        file=str(request.to),
        competition=forecast.competition,
        as_of=None if np.isnat(last_day) else str(last_day),
        has_hindsight=_has_hindsight(inputs, request),
        caveats=_caveats(inputs.caveats),
        title=request.title,
        credit=request.credit or "; ".join(filter(None, [credit, forecast.model["source"]])),
        settings=_settings(request),
        forecast=forecast,
        coming=coming_matches(inputs),
        ratings=_by_team(teams, inputs.rated.ratios()),
        past_ratings={day: _by_team(teams, ratios) for day, ratios in past_ratios.items()},
        tested=tested,
    )


def _by_team(teams: Sequence[str], ratios: Floats) -> dict[str, float | None]:
    return dict(zip(teams, with_none_for_nan(ratios).tolist(), strict=True))


def _has_hindsight(inputs: ForecastInputs, request: ReportRequest) -> bool:
    """Whether the model has seen matches from after the point that the page describes."""
    last = np.datetime64(inputs.rated.model.summary.last_date or "NaT", "D")
    if (before := optional_day("before", request.before)) is not None:
        return bool(last >= before)
    start = inputs.situation.competition.start
    return bool(start and not len(inputs.situation.result_days) and last >= np.datetime64(start))


def _caveats(notes: list[str]) -> list[str]:
    """Each note, up to its first sentence that names a file or an option."""
    kept = []
    for note in notes:
        sentences = takewhile(lambda each: not _FOR_THE_AUTHOR.search(each), note.split(". "))
        if text := ". ".join(sentences):
            kept.append(text.removesuffix(".") + ".")
    return kept


def _cup_in(source: Source) -> str | None:
    only = source[0] if isinstance(source, Sequence) and len(source) == 1 else source
    if not isinstance(only, str | Path):
        return None
    is_bundled = str(only).lower() in bundled_cups() and not Path(only).exists()
    return str(only) if is_bundled or Path(only).suffix.lower() == ".toml" else None


def _restated(kind: Any, request: ReportRequest, **changes: object) -> Any:
    """The same options, as another command takes them."""
    given = vars(request) | changes
    return kind(**{each.name: given[each.name] for each in fields(kind) if each.name in given})


def _backtest(data: MatchData, request: ReportRequest) -> Backtest | None:
    """Of the last year's results, leaving the first third of a short file to learn from."""
    results, before = data.matches.results(), optional_day("before", request.before)
    is_known = ~np.isnat(results.dates)
    if before is not None:
        is_known &= results.dates < before
    if (since := optional_day("since", request.since)) is not None:
        is_known &= results.dates >= since
    if is_known.sum() < _FEWEST_TESTED:
        return None
    results = results[is_known].results()
    start = max(results.dates[len(results) // 3], results.dates[-1] - _TESTED_SPAN)
    try:
        found = backtest_of(results, _restated(BacktestRequest, request, start=str(start)), [], [])
    except FootyError:  # nothing before that week to learn from
        return None
    return found if found.matches >= _FEWEST_TESTED else None


def _unseen_scores(inputs: ForecastInputs) -> UnseenScores | None:
    last = np.datetime64(inputs.rated.model.summary.last_date or "NaT", "D")
    unseen = [each for each in rated_matches(inputs) if each.is_played and each.date > last]
    if len(unseen) < _FEWEST_TESTED:
        return None
    margins = np.array([each.goals for each in unseen]) @ [1, -1]
    outcomes, chances = (
        1 - np.sign(margins).astype(int),
        rates_of(inputs, unseen).result_chances(),
    )
    return UnseenScores(
        matches=len(unseen),
        rps=mean_scores(chances, outcomes)["rps"],
        equal_chances_rps=mean_scores(np.full(chances.shape, 1 / 3), outcomes)["rps"],
    )


def _credit(data: MatchData) -> str:
    """Only these two sites' files can be told by their columns."""
    if any("spi1" in file.headers for file in data.files):
        return "FiveThirtyEight (CC BY 4.0)"
    if any("FTHG" in file.columns.values() and "odds" in file.columns for file in data.files):
        return "football-data.co.uk"
    return ""


def _settings(request: ReportRequest) -> dict[str, str]:
    """Those that are not the defaults."""
    settings = {
        each.name: _in_words(getattr(request, each.name))
        for each in declared(ReportRequest)
        if each.name not in _PRIVATE and getattr(request, each.name) != each.default
    }
    if request.rules and Path(request.rules).is_file():
        settings["rules"] = OWN_RULES
    return settings


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} = {_in_words(each)}" for name, each in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_in_words, value))
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)
