"""Teams' ratings over time, each as it was known on its date."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from footy.api.backtest import dated_results
from footy.api.fit import ReadAndFitOptions, read_results, settings_from
from footy.api.report import Report, Row
from footy.api.slate import as_texts
from footy.arrays import Progress
from footy.errors import FootyError, UsageError
from footy.evaluation.walk import PERIODS, period_starts, ratings_over_time
from footy.options import Day, as_day
from footy.reading.options import Source, check_names, reading_part
from footy.teams import TeamIndex

_COMFORTABLE_POINTS = 60
_LONGEST_ABSENCE = np.timedelta64(730, "D")


@dataclass(frozen=True, kw_only=True)
class History(Report):
    """Each row comes from the matches before its date. A long-absent team has no rows."""

    history: list[Row]
    every: str
    last_date: str | None

    main_table = "history"


def history(
    teams: str | Sequence[str],
    results: Source,
    start: Day | None = None,
    end: Day | None = None,
    every: str | None = None,
    *,
    progress: Progress | None = None,
    **options: Unpack[ReadAndFitOptions],
) -> History:
    """Rate at the start of each period, and after the last match. `every` suits the span."""
    check_names(options, ReadAndFitOptions)
    if not as_texts(teams):
        raise UsageError("Name at least one team.")
    settings, data = settings_from(options), read_results(results, reading_part(options))
    matches = dated_results(data)
    index = TeamIndex(matches.teams)
    wanted = list(dict.fromkeys(index.find(name, data.name) for name in as_texts(teams)))
    played = {team: matches.dates[(matches.sides == team).any(axis=0)] for team in wanted}
    first = max(
        min(dates[0] for dates in played.values()) + 1, as_day("--from", start or "1800-01-01")
    )
    last = min(matches.dates[-1] + 1, as_day("--to", end or "2200-01-01"))
    days = np.arange(first, last + 1)
    for period in [every] if every else PERIODS[1:]:
        dates = days[(days == period_starts(days, period)) | (days == last)]
        if len(dates) <= _COMFORTABLE_POINTS:
            break
    counts = np.searchsorted(matches.dates, dates)
    has_goals = np.append(0, np.cumsum(matches.goals.sum(axis=0)))[counts] > 0
    fits = ratings_over_time(matches, settings, dates[has_goals], progress)
    rows = []
    for date, ratings in zip(dates[has_goals], fits, strict=True):
        for team in wanted:
            count = int(np.searchsorted(played[team], date))
            if (
                count
                and date - played[team][count - 1] <= _LONGEST_ABSENCE
                and ratings.is_rated[team]
            ):
                attack, defence = ratings.strengths[:, team].tolist()
                rows.append(
                    {
                        "date": str(date),
                        "team": matches.teams[team],
                        "attack": attack,
                        "defence": defence,
                        "ratio": attack / defence,
                        "matches": count,
                        "group": int(ratings.groups[team]) + 1,
                    }
                )
    if not rows:
        raise FootyError("These teams have no rating between --from and --to.")
    return History(history=rows, every=period, last_date=matches.date_range()[1], notes=data.notes)
