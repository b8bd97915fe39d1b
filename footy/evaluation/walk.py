"""Walk forward: before each period, fit on the matches so far and forecast the period."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from footy.arrays import Bools, Dates, Floats, Ints, Progress
from footy.errors import FootyError, require_choice
from footy.estimators.fitter import Fitter
from footy.estimators.results import ratings_of
from footy.estimators.settings import Settings
from footy.matches import Matches
from footy.probability.grid import result_chances
from footy.ratings import NEWCOMER, Ratings

PERIODS = ("day", "week", "month", "quarter", "year")


def period_starts(dates: Dates, every: str) -> Dates:
    """The first day of each date's period. Weeks start on Monday."""
    require_choice("--every", every, PERIODS)
    if every in ("day", "week"):
        return dates if every == "day" else dates - (dates.astype(np.int64) + 3) % 7
    months = dates.astype("M8[M]")
    starts: Dates = months - months.astype(np.int64) % {"month": 1, "quarter": 3, "year": 12}[every]
    return starts.astype("M8[D]")


def periods(matches: Matches, rows: slice, every: str) -> tuple[Dates, list[slice]]:
    """The first day and the rows of each period that holds some of the rows."""
    starts, firsts = np.unique(period_starts(matches.dates[rows], every), return_index=True)
    edges = np.append(firsts + rows.start, rows.stop).tolist()
    return starts, [slice(*pair) for pair in pairwise(edges)]


def ratings_over_time(
    matches: Matches, settings: Settings, days: Dates, progress: Progress | None
) -> Iterator[Ratings]:
    """The ratings on each day, from the matches before it."""
    fitter = Fitter(matches, settings)
    for done, day in enumerate(days, 1):
        yield ratings_of(fitter, fitter.fit(int(matches.dates.searchsorted(day)), day))
        if progress:
            progress(done, len(days))


def walk_forward(
    matches: Matches, settings: Settings, rows: slice, every: str, progress: Progress | None = None
) -> tuple[Floats, Bools]:
    """Result chances (3, n) for the rows, and which of them rest on the newcomer prior."""
    starts, schedule = periods(matches, rows, every)
    if not matches.goals[:, : matches.dates.searchsorted(starts[0])].any():
        raise FootyError(
            f"There are no results to learn from before the {every} of "
            f"{matches.dates[rows.start]}. Choose a later --from."
        )
    chances, has_newcomer = [], []
    fits = ratings_over_time(matches, settings, starts, progress)
    for ratings, period in zip(fits, schedule, strict=True):
        sides = _as_known(ratings, matches.sides[:, period])
        chances.append(
            result_chances(ratings.family, ratings.rates(sides, ~matches.neutral[period]))
        )
        has_newcomer.append((sides == NEWCOMER).any(axis=0))
    return np.hstack(chances), np.concatenate(has_newcomer)


def _as_known(ratings: Ratings, sides: Ints) -> Ints:
    """A team is a newcomer if it is unseen, unrated, or outside its opponent's larger group."""
    seen = np.minimum(sides, len(ratings.teams) - 1)
    is_known = (sides == seen) & ratings.is_rated[seen]
    groups = ratings.groups[seen]
    return np.where(is_known & ~(is_known[::-1] & (groups > groups[::-1])), sides, NEWCOMER)
