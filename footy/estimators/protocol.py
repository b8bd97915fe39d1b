"""What a backtest asks of any estimator, and what those with ratings give besides."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from footy.arrays import Bools, Dates, Floats, Ints
from footy.matches import Matches
from footy.probability.grid import GoalRates
from footy.ratings import NEWCOMER, Certainty, Ratings


class Chances(NamedTuple):
    """Home win, draw and away win (3, n), and which fixtures have a team with no rating.

    An estimator that forecasts scores gives its `rates` too.
    """

    results: Floats
    has_newcomer: Bools
    rates: GoalRates | None = None


class Estimator(Protocol):
    """It is made with all the results, in date order, and is told how many of them it may see."""

    def forecast(self, count: int, day: np.datetime64, fixtures: Matches) -> Chances:
        """Forecast the fixtures on `day`, from the first `count` results."""


@dataclass(frozen=True)
class Estimate:
    """`rates` (2, n) are those of the matches in `rows`, which counted for `weights`.

    `certainty` and `half_life` are worked out when called, as a forecast alone needs neither.
    """

    ratings: Ratings
    rows: Ints
    rates: Floats
    weights: Floats
    iterations: int
    prior: float
    certainty: Callable[[], Certainty]
    half_life: Callable[[], float | None]


class RatingsEstimator:
    """An estimator that forecasts from attack and defence ratings."""

    def estimate(self, count: int, days: Dates | np.datetime64) -> Estimate:
        """From the first `count` results, for use on a day, or on one for each team (or NaT)."""
        raise NotImplementedError

    def forecast(self, count: int, day: np.datetime64, fixtures: Matches) -> Chances:
        ratings = self.estimate(count, day).ratings
        sides = _as_known(ratings, fixtures.sides)
        groups = ratings.groups[ratings.stand_ins(sides[0], sides[1])]
        competitions = ratings.competitions_of(fixtures.competition, groups)
        covariates = fixtures.covariates([covariate.name for covariate in ratings.covariates])
        rates = ratings.rates(sides, ~fixtures.neutral, competitions, covariates)
        return Chances(rates.result_chances(), (sides == NEWCOMER).any(axis=0), rates)


def _as_known(ratings: Ratings, sides: Ints) -> Ints:
    """A team is a newcomer if it is unseen, unrated, or outside its opponent's larger group."""
    seen = np.minimum(sides, len(ratings.teams) - 1)
    is_known = (sides == seen) & ratings.is_rated[seen]
    groups = ratings.groups[seen]
    return np.where(is_known & ~(is_known[::-1] & (groups > groups[::-1])), sides, NEWCOMER)
