"""Measure forecasts on matches that the model had not seen."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Unpack, cast

import numpy as np

from footy.api.fit import FitOptions, ReadAndFitOptions, read_results, settings_from
from footy.api.report import Report, Row, records
from footy.arrays import Array, Floats, Progress
from footy.errors import FootyError, require_between
from footy.evaluation import accuracy
from footy.evaluation.walk import period_starts, walk_forward
from footy.matches import Matches
from footy.options import Day, as_day
from footy.probability.odds import remove_margin
from footy.reading.options import Source, check_names, reading_part
from footy.reading.reader import MatchData
from footy.seasons import season_labels
from footy.wording import counted


@dataclass(frozen=True, kw_only=True)
class Backtest(Report):
    """`base_rates`, `market` and each of `comparisons` hold that forecaster's scores, the
    `model`'s on the same matches, and the `difference` (model minus it) with a 95% interval.
    """

    matches: int
    first_date: str | None
    last_date: str | None
    every: str
    family: str
    newcomer_matches: int
    rps: float
    log_loss: float
    brier: float
    draws: dict[str, float]
    base_rates: Row | None
    market: Row | None
    comparisons: list[Row]
    calibration: list[dict[str, float]]
    seasons: list[Row]
    bets: Row | None
    columns: dict[str, Array] = field(repr=False)

    @property
    def forecasts(self) -> list[Row]:
        return records(**self.columns)

    def rows(self) -> list[Row]:
        own = {"name": "footy", **self.to_dict()}
        others = [
            {"name": name, **found} for name in ("base_rates", "market") if (found := own[name])
        ]
        keys = ("name", "matches", "rps", "log_loss", "brier")
        return [{key: row[key] for key in keys} for row in (own, *others, *self.comparisons)]


def dated_results(data: MatchData) -> Matches:
    results = data.matches.results()
    undated = np.isnat(results.dates)
    if undated.all():
        raise FootyError(f"{data.name} has no dates, so there is no past to learn from.")
    if undated.any():
        data.notes.append(f"Left out {counted(undated.sum(), 'match')} with no date.")
    return results[~undated].results()


def backtest(
    source: Source,
    start: Day,
    end: Day | None = None,
    every: str = "week",
    *,
    compare: Sequence[FitOptions] = (),
    bets: bool = False,
    min_edge: float = 0.05,
    progress: Progress | None = None,
    **options: Unpack[ReadAndFitOptions],
) -> Backtest:
    """Forecast every match from `start` to `end` inclusive, refitting before each period.

    Each of `compare` changes some fitting options, and is scored on the same matches.
    """
    check_names(options, ReadAndFitOptions)
    require_between("--min-edge", min_edge, 0, 10)
    for changes in compare:
        check_names(changes, FitOptions)
    settings, *rivals = (
        settings_from(cast(FitOptions, {**options, **changes}))
        for changes in (FitOptions(), *compare)
    )
    first_day, last_day = as_day("--from", start), as_day("--to", end or "2200-01-01")
    data = read_results(source, reading_part(options))
    results = dated_results(data)
    rows = slice(*np.searchsorted(results.dates, [first_day, last_day + 1]).tolist())
    if rows.start >= rows.stop:
        first, last = results.date_range()
        raise FootyError(
            f"No result lies between --from and --to. They run from {first} to {last}."
        )
    chances, has_newcomer = walk_forward(results, settings, rows, every, progress)
    tested = results[rows]
    outcomes, prices = tested.outcomes, tested.measures.get("odds", np.full(chances.shape, np.nan))
    market = remove_margin(prices)
    known = np.searchsorted(results.dates, period_starts(tested.dates, every))
    base_rates = accuracy.base_rates(results.outcomes, results.neutral, known, rows)
    if bets and np.isnan(prices).all():
        raise FootyError("--bets needs odds, and these matches have none.")
    comparisons = [
        {"name": " ".join(f"{key}={value}" for key, value in changes.items())}
        | (
            accuracy.compare(
                chances, walk_forward(results, rival, rows, every, progress)[0], outcomes
            )
            or {}
        )
        for changes, rival in zip(compare, rivals, strict=True)
    ]
    names, (first_date, last_date) = np.array(tested.teams, object), tested.date_range()
    scores = accuracy.mean_scores(chances, outcomes)
    return Backtest(
        matches=len(tested),
        first_date=first_date,
        last_date=last_date,
        every=every,
        family=settings.family,
        newcomer_matches=int(has_newcomer.sum()),
        rps=scores["rps"],
        log_loss=scores["log_loss"],
        brier=scores["brier"],
        draws={"forecast": float(chances[1].mean()), "observed": float(np.mean(outcomes == 1))},
        base_rates=accuracy.compare(chances, base_rates, outcomes),
        market=accuracy.compare(chances, market, outcomes),
        comparisons=comparisons,
        calibration=accuracy.calibration(chances, outcomes),
        seasons=_by_season(season_labels(results)[rows], chances, market, tested),
        bets=accuracy.betting_returns(chances, prices, outcomes, min_edge) if bets else None,
        columns={
            "date": np.datetime_as_string(tested.dates),
            **dict(zip(("home", "away"), names[tested.sides], strict=True)),
            **dict(zip(("home_goals", "away_goals"), tested.goals.astype(int), strict=True)),
            **dict(zip(("home_win", "draw", "away_win"), chances, strict=True)),
        },
        notes=data.notes,
    )


def _by_season(labels: Array, chances: Floats, market: Floats, tested: Matches) -> list[Row]:
    seasons = []
    for label in dict.fromkeys(labels.tolist()):
        rows = labels == label
        outcomes = tested.outcomes[rows]
        priced = accuracy.compare(chances[:, rows], market[:, rows], outcomes)
        scores = accuracy.mean_scores(chances[:, rows], outcomes)
        seasons.append(
            {
                "season": label,
                "matches": len(outcomes),
                **scores,
                "market_rps": priced and priced["rps"],
            }
        )
    return seasons
