"""How old each match is, and how long a memory the data calls for."""

import math

import numpy as np

from footy.arrays import Floats
from footy.estimators.settings import Constants
from footy.matches import Matches

_LEAGUE_SCHEDULE = 38  # matches a year
_SCHEDULE_WINDOW = 730
_RICHNESS_WINDOW = 60
_LONGEST_SEASON = 400
_LONG_BREAK = 35


class Timeline:
    """For matches in date order. Ages count back from the last match used, never from today."""

    def __init__(self, matches: Matches, constants: Constants, longest_gap: float) -> None:
        self.matches, self.constants = matches, constants
        self.is_dated = not np.isnat(matches.dates[0])
        gaps = np.diff(matches.dates.astype(np.int64), prepend=matches.dates[0].astype(np.int64))
        self.days = np.cumsum(np.minimum(gaps, longest_gap), dtype=float)

    def first_within(self, days: float, count: int) -> int:
        """The first of `count` matches that is at most so many days old."""
        return int(np.searchsorted(self.days, self.days[count - 1] - days))

    def lately(self, count: int) -> slice:
        return slice(self.first_within(_RICHNESS_WINDOW, count), count)

    def decay(self, rows: slice, half_life: float) -> Floats:
        ages = self.days[rows.stop - 1] - self.days[rows]
        # The floor keeps ancient matches from vanishing, which would unlink their teams.
        weights: Floats = np.exp2(np.maximum(-ages / half_life, -40))
        return weights

    def is_fresh(self, count: int, as_of: np.datetime64 | None) -> bool:
        """Whether the latest odds still hold. Those of a season's last rounds do not outlast it."""
        since = 0 if as_of is None else (as_of - self.matches.dates[count - 1]).astype(float)
        codes = set(self.matches.competition.codes[self.first_within(7, count) : count].tolist())
        return bool(self.is_dated and since < _LONG_BREAK) and not all(
            self._has_ended(code, count) for code in codes
        )

    def _has_ended(self, competition: int, count: int) -> bool:
        """Whether its latest matches are a whole double round robin, begun after a break."""
        first = self.first_within(_LONGEST_SEASON, count)
        rows = first + np.flatnonzero(self.matches.competition.codes[first:count] == competition)
        sides = self.matches.sides.take(rows, axis=1)
        size = np.count_nonzero(np.bincount(sides[:, rows >= self.lately(count).start].ravel()))
        start = len(rows) - size * (size - 1)
        if start < 0 or (
            start and self.days[rows[start]] - self.days[rows[start - 1]] < _LONG_BREAK
        ):
            return False
        home, away = sides[:, start:].tolist()
        return bool(len(set(home)) == size and len(set(zip(home, away, strict=True))) == len(home))

    def half_life(self, count: int, worth: Floats) -> float:
        """Shorter where teams play often, or where each match is `worth` more as evidence."""
        if not self.is_dated:
            return math.inf
        recent = slice(self.first_within(_SCHEDULE_WINDOW, count), count)
        played = np.bincount(self.matches.sides[:, recent].ravel())
        span = self.days[count - 1] - self.days[recent.start] + 30
        yearly = np.clip(played @ played / played.sum() * 365 / span, 4, 46)
        constants = self.constants
        days = constants.half_life * (_LEAGUE_SCHEDULE / yearly) ** constants.schedule_power
        lately = worth[self.lately(count)].mean()
        return float(round(days / max(lately, 1) ** constants.richness_power))

    def review_point(self, count: int) -> int:
        """How many matches the slow-moving choices are made on.

        With a long history they are made once a year, from the matches before 1 January, so a
        backtest can reuse them and still give exactly what a fresh fit gives.
        """
        if not self.is_dated:
            return count
        dates = self.matches.dates
        before = int(np.searchsorted(dates, dates[count - 1].astype("M8[Y]").astype(dates.dtype)))
        is_enough = 3 * before >= 2 * count and self.days[count - 1] - self.days[before - 1] < 730
        return before if is_enough else count
