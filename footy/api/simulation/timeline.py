"""A forecast made again for each earlier day."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypedDict, cast

import numpy as np

from footy.api.simulation.known_matches import as_known_on
from footy.api.simulation.situation import Situation
from footy.arrays import Dates, Progress
from footy.errors import UsageError
from footy.wording import option

_MOST_DAYS = 40
_TIMELINE_SHARE, _FEWEST_TIMELINE_RUNS = 0.1, 2_000

TeamRows = Sequence[Mapping[str, object]]


class PastChances(TypedDict):
    """From the results before `date`. It also has the keys of the team's present chances."""

    date: str
    team: str


def past_chances(
    situation: Situation,
    now: TeamRows,
    chances_on: Callable[[np.datetime64, Situation], TeamRows],
    progress: Progress | None,
) -> list[PastChances]:
    """`chances_on` forecasts from an earlier day's situation. The last day's chances are `now`."""
    days, rows = _days(situation), []
    for done, day in enumerate(days, 1):
        teams = now
        if day < days[-1]:
            then = replace(situation, matches=as_known_on(day, situation.matches), supposed=())
            teams = chances_on(day, then)
        rows += [{"date": str(day), **team} for team in teams]
        if progress:
            progress(done, len(days))
    return cast(list[PastChances], rows)


def timeline_runs(runs: int) -> int:
    """For each earlier day."""
    return min(runs, max(_FEWEST_TIMELINE_RUNS, int(runs * _TIMELINE_SHARE)))


def _days(situation: Situation) -> Dates:
    """The day of the first result, and the day after each spell of results."""
    days = situation.result_days
    if not situation.has_timeline:
        raise UsageError(f"{option('timeline')} needs results so far, each with its date.")
    after = days + np.timedelta64(1, "D")
    if len(after) > _MOST_DAYS:  # the last of each week, which runs from Tuesday
        weeks = (days - np.datetime64("1970-01-06")).astype(int) // 7
        after = after[np.append(np.diff(weeks) > 0, True)]
    kept = np.linspace(len(after) - 1, 0, min(len(after), 2 * _MOST_DAYS)).round().astype(int)
    return np.append(days[0], after[kept[::-1]])
