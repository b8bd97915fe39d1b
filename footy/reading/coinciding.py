"""Pair the names that two sources give one team, by the matches that they both list."""

from collections import Counter, defaultdict

import numpy as np

from footy.arrays import Bools, Ints
from footy.matches import Matches

_FEWEST_AGREEING = 5
_SHARE_OF_DAYS = 0.8
_MOST_ALIKE = 64  # matches with one date and score that are compared with each other

Pair = tuple[int, int]


def coinciding_names(matches: Matches, sources: Ints, is_open: Bools) -> list[Pair]:
    """Pairs of teams that are one. At least one of each pair `is_open`, and they never meet.

    Two names are one team if their date, side and score agree five times, and on four in five of
    the days when both played. Then so are their opponents in those matches.
    """
    rows = np.flatnonzero(matches.is_played & ~np.isnat(matches.dates))
    if not len(rows) or not is_open.any():
        return []
    days = matches.dates[rows].view(np.int64)
    one, other = _alike(matches[rows], days, sources[rows], is_open)
    sides = matches.sides[:, rows]
    first, second = sides[:, one], sides[:, other]  # (2, pairs of rows)
    size = len(matches.teams)
    pairs = np.minimum(first, second) * size + np.maximum(first, second)
    codes, counts = np.unique(pairs[first != second], return_counts=True)
    often = codes[counts >= _FEWEST_AGREEING]
    has_anchor = (first == second) | np.isin(pairs, often)
    kept = has_anchor.any(axis=0) & (first != second).any(axis=0)
    if not kept.any():
        return []
    agreeing = _Agreement(sides, days, sources[rows], pairs, days[one], size)
    is_sure = np.zeros(pairs.shape, bool)
    for side, at in np.argwhere(has_anchor & kept).tolist():
        is_sure[side, at] = agreeing.is_one_team(int(pairs[side, at]))
    # By luck two teams may agree, but not their opponents too.
    backed = Counter(pairs[is_sure & is_sure[::-1]].tolist())
    is_sure &= np.isin(pairs, [code for code, count in backed.items() if count > 1]) | (
        first == second
    )
    found = set(pairs[is_sure[::-1] | is_sure].tolist())
    met = set((sides.min(axis=0) * size + sides.max(axis=0)).tolist())
    teams = (divmod(code, size) for code in sorted(found - met))
    return [(one, other) for one, other in teams if one != other and is_open[[one, other]].any()]


def _alike(results: Matches, days: Ints, sources: Ints, is_open: Bools) -> tuple[Ints, Ints]:
    """Pairs of rows from two sources with one date and score, of which one has an open name."""
    goals = np.minimum(results.goals, 63).astype(np.int64)
    signatures = (days << 12) + (goals[0] << 6) + goals[1]
    has_open = is_open[results.sides[0]] | is_open[results.sides[1]]
    rows = np.flatnonzero(np.isin(signatures, signatures[has_open]))
    rows = rows[np.argsort(signatures[rows], kind="stable")]
    ones, others, starts = [rows[:0]], [rows[:0]], np.arange(len(rows))
    for step in range(1, _MOST_ALIKE):
        starts = starts[starts + step < len(rows)]
        starts = starts[signatures[rows[starts]] == signatures[rows[starts + step]]]
        one, other = rows[starts], rows[starts + step]
        is_wanted = (sources[one] != sources[other]) & (has_open[one] | has_open[other])
        ones.append(one[is_wanted])
        others.append(other[is_wanted])
    return np.concatenate(ones), np.concatenate(others)


class _Agreement:
    """A pair of teams is coded as the lower number times `size`, plus the higher."""

    def __init__(
        self, sides: Ints, days: Ints, sources: Ints, pairs: Ints, pair_days: Ints, size: int
    ) -> None:
        self.size, self.verdicts = size, dict[int, bool]()
        self.results = _Lists(sides.ravel(), np.tile(np.arange(len(days)), 2))
        self.agreed = _Lists(pairs.ravel(), np.tile(pair_days, 2))
        self.days, self.sources = days, sources

    def is_one_team(self, code: int) -> bool:
        if code not in self.verdicts:
            self.verdicts[code] = self._judge(*divmod(code, self.size), code)
        return self.verdicts[code]

    def _judge(self, one: int, other: int, code: int) -> bool:
        if one == other:  # one name, which must be the same team in both sources
            rows, listed = self.results.of(one), defaultdict(set)
            for day, source in zip(
                self.days[rows].tolist(), self.sources[rows].tolist(), strict=True
            ):
                listed[day].add(source)
            return sum(len(sources) > 1 for sources in listed.values()) >= _FEWEST_AGREEING
        agreed = len(np.unique(self.agreed.of(code)))
        days, other_days = (self.days[self.results.of(team)] for team in (one, other))
        both = len(np.intersect1d(days, other_days))
        return agreed >= max(_FEWEST_AGREEING, _SHARE_OF_DAYS * both)


class _Lists:
    """The values that go with each key."""

    def __init__(self, keys: Ints, values: Ints) -> None:
        order = np.argsort(keys, kind="stable")
        self.keys, self.values = keys[order], values[order]

    def of(self, key: int) -> Ints:
        return self.values[self.keys.searchsorted(key) : self.keys.searchsorted(key, "right")]
