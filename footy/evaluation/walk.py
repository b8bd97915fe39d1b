"""Walk forward: before each period, fit on the matches so far and forecast the period."""

from itertools import pairwise

import numpy as np

from footy.arrays import Dates, Progress
from footy.errors import FootyError, require_choice
from footy.estimators.protocol import Chances, Estimator
from footy.matches import Matches
from footy.probability.grid import GoalRates
from footy.wording import option

PERIODS = ("day", "week", "month", "quarter", "year")
_MONTHS = {"month": 1, "quarter": 3, "year": 12}


def period_starts(dates: Dates, every: str) -> Dates:
    """The first day of each date's period. Weeks start on Monday."""
    require_choice(option("every"), every, PERIODS)
    if every == "day":
        return dates
    if every == "week":
        weekdays = (dates.astype(np.int64) + 3) % 7  # 1970 began on a Thursday
        return np.asarray(dates - weekdays.astype("m8[D]"))
    months = dates.astype("M8[M]")
    starts: Dates = months - (months.astype(np.int64) % _MONTHS[every]).astype("m8[M]")
    return starts.astype("M8[D]")


def walk_forward(
    estimator: Estimator,
    results: Matches,
    rows: slice,
    every: str,
    progress: Progress | None = None,
) -> Chances:
    """Forecasts of the rows, each from the results before its period."""
    starts, firsts = np.unique(period_starts(results.dates[rows], every), return_index=True)
    counts = results.dates.searchsorted(starts).tolist()
    if not results.goals[:, : counts[0]].any():
        raise FootyError(
            f"There are no results to learn from before the {every} of "
            f"{results.dates[rows.start]}. Choose a later {option('start')}."
        )
    edges = np.append(firsts + rows.start, rows.stop).tolist()
    periods = []
    for day, count, (first, end) in zip(starts, counts, pairwise(edges), strict=True):
        periods.append(estimator.forecast(count, day, results[first:end]))
        if progress:
            progress(len(periods), len(starts))
    rates = [period.rates for period in periods if period.rates is not None]
    return Chances(
        np.hstack([period.results for period in periods]),
        np.hstack([period.has_newcomer for period in periods]),
        GoalRates.joined(rates) if rates else None,
    )
