"""The best score to enter in a prediction pool."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Annotated, NotRequired, TypedDict, cast

import numpy as np

from footy.api.fixtures import (
    AwayOption,
    FixtureRates,
    FixturesOption,
    HomeOption,
    Match,
    rates_for,
)
from footy.api.public import public
from footy.api.result import ModelUsed, Result, rows_of
from footy.errors import FootyError, require_choice
from footy.options import About
from footy.probability.grid import best_cells
from footy.probability.pool import Points, expected_points
from footy.reading.options import Reading
from footy.wording import option

_SHOWN = 5


@dataclass(frozen=True, repr=False, eq=False)
class PickRequest(Match, Reading):
    home: HomeOption = None
    away: AwayOption = None
    fixtures: FixturesOption = None
    points: Annotated[
        Mapping[str, float] | None,
        About(
            "The pool's points, by default exact=4,margin=3,result=2. A pick earns the best that "
            "it qualifies for, and any left out are 0.",
            "RULES",
        ),
    ] = None


class ScorePick(TypedDict):
    home_goals: int
    away_goals: int
    expected_points: float
    probability: float


class Pick(ScorePick):
    date: str | None
    home: str
    away: str
    neutral: bool
    runners_up: NotRequired[list[ScorePick]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Picks(Result):
    """For one match, `picks` is its best scores in order. For a file, it is each fixture's best,
    with its `runners_up`.
    """

    picks: list[Pick]
    points: dict[str, float]
    model: ModelUsed | None

    main_table = "picks"


@public(PickRequest)
def pick(request: PickRequest) -> Picks:
    """The score that earns most on average in a prediction pool."""
    points = _points(request.points)
    fixtures = rates_for(request.home, request.away, request.fixtures, request)
    ranked = _best_scores(fixtures, points)
    picks: list[Pick]
    if fixtures.dates is None:
        picks = [cast(Pick, {**fixtures.heading(0), **score}) for score in ranked[0]]
    else:
        picks = [
            {**fixtures.heading(at), **best, "runners_up": others}
            for at, (best, *others) in enumerate(ranked)
        ]
    return Picks(picks=picks, points=asdict(points), model=fixtures.model, notes=fixtures.notes)


def _points(given: Mapping[str, float] | None) -> Points:
    if not given:
        return Points()
    names = asdict(Points())
    for name in given:
        require_choice(f"A name in {option('points')}", name, names)
    return Points(**{name: given.get(name, 0.0) for name in names})


def _best_scores(fixtures: FixtureRates, points: Points) -> list[list[ScorePick]]:
    if not fixtures.rates.family.has_scores:
        raise FootyError(
            f"The {fixtures.rates.family.name} family models only the margin, so it cannot give "
            f"scores to pick. Fit another {option('family')}."
        )
    ranked = {}
    for batch, grid in fixtures.rates.grids():
        home, away, earned = best_cells(expected_points(grid, points), _SHOWN)
        chances = grid.cells[home, away, np.arange(len(batch))[:, None]]
        rows = rows_of(
            ScorePick,
            home_goals=home.ravel(),
            away_goals=away.ravel(),
            expected_points=earned.ravel(),
            probability=chances.ravel(),
        )
        for place, at in enumerate(batch.tolist()):
            ranked[at] = rows[place * _SHOWN : (place + 1) * _SHOWN]
    return [ranked[at] for at in range(len(fixtures))]
