"""Tell a league's format from the pattern of its matches."""

from typing import NamedTuple

import numpy as np

from footy.arrays import Bools, Ints
from footy.competition.labels import is_play_off
from footy.competition.members import among, meetings_in, members_of
from footy.competition.standings import MAX_TABLE
from footy.estimators.connectivity import playing_groups
from footy.matches import Matches

MOST_MEETINGS = 8
_NEARLY_ALL = 0.95  # real files lack the odd awarded match
_MOSTLY = 0.8
_SMALLEST_GROUP = 4


class Pattern(NamedTuple):
    """Every pair has so many `meetings`, and then the table may `split` into groups from the top.

    Each group is its number of teams and of meetings. `play_offs` counts the matches besides.
    """

    teams: int
    meetings: int
    split: tuple[tuple[int, int], ...] = ()
    play_offs: int = 0


def pattern_of(season: Matches) -> Pattern | None:
    """None unless the season is whole and regular."""
    teams = members_of(season)
    if not 2 <= len(teams) <= MAX_TABLE:
        return None
    season = season[among(season, teams)]
    hosted = meetings_in(season, teams)
    met = (hosted + hosted.T)[np.triu_indices(len(teams), 1)]
    meetings = int(np.quantile(met, 1 - _NEARLY_ALL, method="lower"))
    if not 1 <= meetings <= MOST_MEETINGS:
        return None
    is_extra = _meeting_numbers(season) >= meetings
    if split := _split_in(season, teams, is_extra):
        in_split = sum(size * (size - 1) // 2 * times for size, times in split)
        return Pattern(len(teams), meetings, split, max(int(is_extra.sum()) - in_split, 0))
    if is_extra.any() and not are_play_offs(season, is_extra, len(teams)):
        return None
    return Pattern(len(teams), meetings, (), int(is_extra.sum()))


def are_play_offs(season: Matches, is_extra: Bools, size: int) -> bool:
    """They are labelled so, or they come last, and a few teams play on while the rest stop."""
    is_unlabelled = ~is_play_off(season)
    season, is_extra = season[is_unlabelled], is_extra[is_unlabelled]
    if not is_extra.any():
        return True
    played, comes_last = season[is_extra].appearances(), is_extra[is_extra.argmax() :].all()
    return bool(comes_last and played.max() >= 2 and 3 * np.count_nonzero(played) <= 2 * size)


def starts_again(season: Matches, teams: Ints, meetings: int) -> bool:
    """Whether a round or more goes beyond so many meetings, and is no split and no play-offs."""
    season = season[among(season, teams) & ~is_play_off(season)]
    is_extra = _meeting_numbers(season) >= meetings
    if is_extra.sum() < max(len(teams) // 2, 1) or are_play_offs(season, is_extra, len(teams)):
        return False
    pattern = pattern_of(season)
    return not (pattern and pattern.split)


def _meeting_numbers(season: Matches) -> Ints:
    """For each match, how often its teams had met before."""
    pairs = season.sides.min(axis=0) * len(season.teams) + season.sides.max(axis=0)
    order = np.argsort(pairs, kind="stable")
    numbers = np.empty(len(pairs), np.intp)
    numbers[order] = np.arange(len(pairs)) - np.searchsorted(pairs[order], pairs[order])
    return numbers


def _split_in(season: Matches, teams: Ints, is_extra: Bools) -> tuple[tuple[int, int], ...]:
    """The groups in which the extra matches were played, if they are round robins from the top."""
    extra = season[is_extra]
    early = extra[: len(extra) * 3 // 4]  # the last may be play-offs across the groups
    if not len(early) or is_extra[is_extra.argmax() :].mean() < _MOSTLY:
        return ()
    group_of = playing_groups(np.searchsorted(teams, early.sides), len(teams))
    groups = [teams[group_of == at] for at in np.flatnonzero(np.bincount(group_of) > 1)]
    regular = season[~is_extra & season.is_played]
    margins = np.sign(regular.goals - regular.goals[::-1]).ravel()
    form = np.bincount(regular.sides.ravel(), margins, len(season.teams))
    groups.sort(key=lambda group: -form[group].mean())
    if form[groups[0]].mean() <= form[teams].mean():
        return ()
    split = []
    for group in groups:
        hosted = meetings_in(extra, group)
        met = (hosted + hosted.T)[np.triu_indices(len(group), 1)]
        meetings = int(np.median(met))
        if len(group) < _SMALLEST_GROUP or not meetings or (met == meetings).mean() < _MOSTLY:
            return ()
        split.append((len(group), meetings))
    return tuple(split)


def fits_round_robin(season: Matches, teams: Ints, meetings: int) -> bool:
    """Whether the matches could be part of one in which each pair meets so often."""
    hosted = meetings_in(season[~is_play_off(season)], teams)
    met = (hosted + hosted.T)[np.triu_indices(len(teams), 1)]
    if met.max() > meetings:
        return False
    # In conferences, many pairs finish their meetings while many others never begin theirs.
    never, all_ = (met == 0).mean(), (met == meetings).mean()
    played = hosted.sum(axis=0) + hosted.sum(axis=1)
    is_even = played.max() <= 1.25 * played.min()
    has_conferences = min(never, all_) > 0.1 and 1 - never - all_ < np.sqrt(never * all_)
    return not (meetings > 1 and len(teams) >= 8 and is_even and has_conferences)


def most_repeated(season: Matches, teams: Ints) -> str:
    """Such as "Rovers and City meet 3 times"."""
    hosted = meetings_in(season, teams)
    met = hosted + hosted.T
    one, other = (season.teams[teams[at]] for at in np.unravel_index(met.argmax(), met.shape))
    return f"{one} and {other} meet {met.max()} times"
