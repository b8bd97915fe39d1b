"""Teams' ratings over time, each as it was known on its date."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, TypedDict

import numpy as np

from footy.api.backtest import EndOption
from footy.api.public import LongJob, public
from footy.api.result import Result
from footy.api.sources import dated_results, extras_for, read_results
from footy.arrays import Dates
from footy.errors import FootyError, UsageError
from footy.estimators.choosing import estimator_for
from footy.estimators.settings import Fitting, settings_from
from footy.evaluation.walk import PERIODS, period_starts
from footy.matches import Matches
from footy.options import About, Day, as_day, as_texts
from footy.probability.families import CorrectedPoisson, Poisson
from footy.ratings import Ratings
from footy.reading.options import Reading, Source, Team
from footy.teams import TeamIndex
from footy.wording import option

_COMFORTABLE_POINTS = 60
_LONGEST_ABSENCE = np.timedelta64(730, "D")
_A_DAY = np.timedelta64(1, "D")


@dataclass(frozen=True, repr=False, eq=False)
class HistoryRequest(Fitting, Reading, LongJob):
    teams: Annotated[Team | Sequence[Team], About("The teams to follow.", "TEAM...")]
    results: Annotated[Source, About("A match file or folder.", "FILE")]
    start: Annotated[Day | None, About("The first day.", "DATE")] = None
    end: EndOption = None
    every: Annotated[
        str | None,
        About(f"{', '.join(PERIODS).capitalize()}. By default it suits the span.", "PERIOD"),
    ] = None


class PastRating(TypedDict):
    date: str
    team: str
    attack: float
    defence: float
    ratio: float
    matches: int
    group: int


@dataclass(frozen=True, kw_only=True, eq=False)
class History(Result):
    """Each row comes from the matches before its date. A long-absent team has no rows."""

    history: list[PastRating]
    every: str
    last_date: str | None
    competitions: list[str] = field(repr=False)

    main_table = "history"


@public(HistoryRequest)
def history(request: HistoryRequest) -> History:
    """Rate teams at the start of each period, and after the last match."""
    if not as_texts(request.teams):
        raise UsageError("Name at least one team.")
    settings = settings_from(request)
    if settings.family is CorrectedPoisson:  # the draw correction takes time, and moves no rating
        settings = settings._replace(family=Poisson)
    data = read_results(request.results, request, extras_for(settings))
    results = dated_results(data)
    index = TeamIndex(results.teams, [results.countries.get(team, "") for team in results.teams])
    teams = dict.fromkeys(index.find(name, data.name) for name in as_texts(request.teams))
    played = {team: results.dates[(results.sides == team).any(axis=0)] for team in teams}
    days, every = _days(results, min(dates[0] for dates in played.values()), request)

    estimator, rows = estimator_for(results, settings), []
    for done, day in enumerate(days, 1):
        ratings = estimator.estimate(int(results.dates.searchsorted(day)), day).ratings
        for team, dates in played.items():
            count = int(dates.searchsorted(day))
            if count and day - dates[count - 1] <= _LONGEST_ABSENCE and ratings.is_rated[team]:
                rows.append(_row(ratings, team, day, count))
        if request.progress:
            request.progress(done, len(days))
    if not rows:
        raise FootyError(
            f"These teams have no rating between {option('start')} and {option('end')}."
        )
    own = results.competition[np.nonzero(np.isin(results.sides, list(teams)))[1]]
    return History(
        history=rows,
        every=every,
        last_date=str(results.dates[-1]),
        competitions=own.commonest(),
        notes=data.notes,
    )


def _days(
    results: Matches, first_match: np.datetime64, request: HistoryRequest
) -> tuple[Dates, str]:
    """The days to rate on, and their period. There is no rating before the first goal."""
    first_goal = results.dates[np.argmax(results.goals.sum(axis=0) > 0)]
    first = max(
        max(first_match, first_goal) + _A_DAY, as_day("start", request.start or "1800-01-01")
    )
    last = min(results.dates[-1] + _A_DAY, as_day("end", request.end or "2200-01-01"))
    every_day = np.arange(first, last + _A_DAY)
    for period in [request.every] if request.every else PERIODS[1:]:
        days = every_day[(every_day == period_starts(every_day, period)) | (every_day == last)]
        if len(days) <= _COMFORTABLE_POINTS:
            break
    return days, period


def _row(ratings: Ratings, team: int, day: np.datetime64, matches: int) -> PastRating:
    attack, defence = ratings.strengths[:, team].tolist()
    return PastRating(
        date=str(day),
        team=ratings.teams[team],
        attack=attack,
        defence=defence,
        ratio=attack / defence,
        matches=matches,
        group=int(ratings.groups[team]) + 1,
    )
