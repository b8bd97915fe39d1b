"""A season's next matches, and the round in which each is played."""

import re
from typing import NamedTuple

import numpy as np

from footy.arrays import Bools, Ints
from footy.errors import FootyError
from footy.matches import Matches
from footy.wording import counted, listed, option

_SAME_ROUND = np.timedelta64(4, "D")  # either side of a round's middle day
_MOST_PER_ROUND = 1.5  # a team's matches under one label, on average; more, and it is a stage
_NO_ROUND = -1


class NextMatches(NamedTuple):
    """`matches` are in order, and `turns` (2, n) has the column, from 0, of each for each side.

    `rounds` names the columns. Without it, a side's turn is its count of matches before that one.
    """

    matches: Matches
    turns: Ints
    rounds: list[str] | None
    notes: list[str]


class _Round(NamedTuple):
    """`rows` leaves out the matches that were moved to another week."""

    name: str
    rows: Ints
    start: np.datetime64


def next_matches(season: Matches, before: np.datetime64 | None, count: int) -> NextMatches:
    """Those of the next `count` rounds or, if the season names none, each team's next `count`."""
    is_known = season.is_played & (True if before is None else season.dates < before)
    rounds = _rounds(season) if len(season) else []
    is_postponed = ~is_known & _is_overdue(season, is_known, before, rounds)
    is_coming = ~is_known & ~is_postponed
    notes = _left_out(season, is_postponed, "with no result, as postponed")
    for is_out, why in (
        (
            _is_left_over(season, is_known, before, rounds),
            "with no result, unlike most of the round",
        ),
        (_is_unscheduled(season, rounds), "with no date yet, unlike others of the round"),
    ):
        if (is_coming & ~is_out).any():
            notes += _left_out(season, is_coming & is_out, why)
            is_coming &= ~is_out
    if not is_coming.any():
        raise FootyError(" ".join([_nothing_to_come(season, before), *notes]))
    rounds = [each for each in rounds if is_coming[each.rows].any()]
    if 2 * sum(is_coming[each.rows].sum() for each in rounds) < is_coming.sum():
        return _by_match(season[is_coming], count, notes)
    turns = _round_of_each(season, rounds)
    notes += _left_out(season, is_coming & (turns == _NO_ROUND), "with no date or round")
    rows = np.flatnonzero(is_coming & (turns != _NO_ROUND) & (turns < count))
    rows = rows[np.argsort(turns[rows], kind="stable")]
    names = [each.name for each in rounds[:count]]
    if (undated := int(np.isnat(season.dates[rows]).sum())) and not np.isnat(season.dates).all():
        notes.append(f"Took {counted(undated, 'match')} with no date as in the round named.")
    return NextMatches(season[rows], np.tile(turns[rows], (2, 1)), names, notes)


def _rounds(season: Matches) -> list[_Round]:
    """In the order of play. A round that was scattered over the calendar is no round."""
    rounds = []
    for code, rows in season.round.groups().items():
        name, dates = season.round.names[code], season.dates[rows]
        if not name or 2 * len(rows) > _MOST_PER_ROUND * len(np.unique(season.sides[:, rows])):
            continue
        known = np.sort(dates[~np.isnat(dates)])
        if not len(known):
            rounds.append(_Round(name, rows, np.datetime64("NaT", "D")))
            continue
        middle = known[len(known) // 2]
        own = rows[~(np.abs(dates - middle) > _SAME_ROUND)]
        if 2 * len(own) >= len(rows):
            rounds.append(_Round(name, own, known[known >= middle - _SAME_ROUND][0]))
    rounds.sort(key=lambda each: (round_number(each.name) or 0, each.rows[0]))
    if any(np.isnat(each.start) for each in rounds):
        return rounds
    return sorted(rounds, key=lambda each: each.start)


def round_number(name: str) -> int | None:
    numbers = re.findall(r"\d{1,9}", name)
    return int(numbers[-1]) if numbers else None


def _is_overdue(
    season: Matches, is_known: Bools, before: np.datetime64 | None, rounds: list[_Round]
) -> Bools:
    """Dated in the past or, with no date, in a round that the league has left behind."""
    is_undated, is_overdue = np.isnat(season.dates), np.zeros(len(season), bool)
    if before is not None:
        is_overdue = season.dates < before
    elif len(days := season.dates[is_known & ~is_undated]):
        is_overdue = season.dates < days.max()
    played = [at for at, each in enumerate(rounds) if is_known[each.rows].mean() > 0.5]
    for each in rounds[: max(played, default=0)]:
        is_overdue[each.rows] |= is_undated[each.rows]
    return is_overdue


def _is_left_over(
    season: Matches, is_known: Bools, before: np.datetime64 | None, rounds: list[_Round]
) -> Bools:
    """In a round that is at least half played, and has no match dated later.

    Without rounds, the matches on the day of the last result stand for one.
    """
    is_later = ~np.isnat(season.dates) & ~is_known
    groups, is_left_over = [each.rows for each in rounds], np.zeros(len(season), bool)
    if before is not None:
        is_later &= season.dates >= before
    elif len(days := season.dates[is_known & ~np.isnat(season.dates)]):
        is_later &= season.dates > days.max()
        groups = groups or [np.flatnonzero(season.dates == days.max())]
    for rows in groups:
        is_left_over[rows] = is_known[rows].mean() >= 0.5 and not is_later[rows].any()
    return is_left_over


def _is_unscheduled(season: Matches, rounds: list[_Round]) -> Bools:
    """With no date, in a partly dated round. Beyond the published calendar, that is no sign."""
    is_undated, is_unscheduled = np.isnat(season.dates), np.zeros(len(season), bool)
    dated = [at for at, each in enumerate(rounds) if is_undated[each.rows].mean() <= 0.5]
    for each in rounds[: max(dated, default=-1) + 1]:
        is_unscheduled[each.rows] = is_undated[each.rows] & ~np.isnat(each.start)
    return is_unscheduled


def _round_of_each(season: Matches, rounds: list[_Round]) -> Ints:
    """A match that was moved joins the last round to begin by its day, or else the first."""
    turns = np.where(np.isnat(season.dates), _NO_ROUND, 0)
    for at, each in enumerate(rounds):
        turns[season.dates >= each.start] = at
    for at, each in enumerate(rounds):
        turns[each.rows] = at
    return turns


def _by_match(matches: Matches, count: int, notes: list[str]) -> NextMatches:
    turns, so_far = np.empty_like(matches.sides), np.zeros(len(matches.teams), np.intp)
    for row, pair in enumerate(matches.sides.T):
        turns[:, row] = so_far[pair]
        so_far[pair] += 1
    is_wanted = np.flatnonzero(turns.min(axis=0) < count)
    if undated := int(np.isnat(matches.dates[is_wanted]).sum()):
        notes.append(
            f"Took {counted(undated, 'match')} with no date in the files' order, after any that "
            "have one."
        )
    return NextMatches(matches[is_wanted], turns[:, is_wanted], None, notes)


def _left_out(season: Matches, is_out: Bools, why: str) -> list[str]:
    names = [season.describe(row) for row in np.flatnonzero(is_out).tolist()]
    return [f"Left out {counted(len(names), 'match')} {why}: {listed(names, 3)}."] if names else []


def _nothing_to_come(season: Matches, before: np.datetime64 | None) -> str:
    last = season[season.is_played].date_range()[1]
    when = f" from {before} on" if before is not None else f" after {last}" if last else " to come"
    earlier = "a past day" if before is None else "an earlier day"
    return (
        f"The files list no league match{when}. Add the fixtures, as rows with no score or as "
        f"another file with the columns date, home and away, or give {option('before')} {earlier}."
    )
