"""Who is in a league this season, and the signs that its files have that wrong."""

from collections.abc import Sequence

import numpy as np

from footy.arrays import Bools, Ints
from footy.competition.labels import groups_named, is_play_off
from footy.competition.standings import MAX_TABLE
from footy.errors import FootyError
from footy.estimators.connectivity import playing_groups
from footy.estimators.moving.unnamed_leagues import leagues_among
from footy.matches import Matches
from footy.teams import telling_words
from footy.wording import listed, option

_LONG_SEASON = 10  # matches a team
_LATE = 0.9  # of the season's matches
_MOST_LOOKED_AT = 2 * MAX_TABLE


def members_of(season: Matches) -> Ints:
    """The teams, without guests from other leagues who come only for its play-offs."""
    teams, firsts = np.unique(season.sides.T.ravel(), return_index=True)
    played = season.appearances()[teams]
    usual, is_league = np.median(played), ~is_play_off(season)
    is_guest = (usual >= _LONG_SEASON) & (3 * played <= usual) & (firsts > _LATE * 2 * len(season))
    if is_league.mean() > 0.5:
        is_guest |= ~np.isin(teams, season.sides[:, is_league])
    return teams[~is_guest]


def among(season: Matches, teams: Ints) -> Bools:
    """Which matches are between two of the teams."""
    home, away = np.isin(season.sides, teams)
    is_among: Bools = home & away
    return is_among


def meetings_in(season: Matches, teams: Ints) -> Ints:
    """How often each of the teams hosts each other: (n, n)."""
    position = np.full(len(season.teams), len(teams))
    position[teams] = np.arange(len(teams))
    home, away = position[season.sides]
    size = len(teams) + 1
    return np.bincount(home * size + away, minlength=size**2).reshape(size, size)[:-1, :-1]


def require_one_name_each(season: Matches, expected: int | None) -> None:
    """Stop if two names never met, and between them have one club's share of the matches."""
    teams = np.unique(season.sides)
    if len(teams) > _MOST_LOOKED_AT:
        return
    hosted = meetings_in(season, teams)
    played = hosted.sum(axis=0) + hosted.sum(axis=1)
    usual = np.median(played)
    plays = (season.sides[:, None] == teams[:, None]).any(axis=0)
    first, last = plays.argmax(axis=1), len(season) - 1 - plays[:, ::-1].argmax(axis=1)
    rounds = np.median(plays.cumsum(axis=1), axis=0)  # played by each row
    follows = (last[:, None] < first) & (rounds[first] >= 3) & (played[:, None] < usual)
    if expected is None or len(teams) <= expected:  # then one round's absence proves nothing
        follows &= (usual - rounds[last] >= 2)[:, None]
    is_short = played <= usual - 2
    alternates = (usual >= _LONG_SEASON + 2) & is_short[:, None] & is_short
    gaps = np.abs(played[:, None] + played - usual)
    is_suspect = (follows | alternates) & (hosted + hosted.T == 0) & (gaps <= 1)
    is_suspect &= ~np.eye(len(teams), dtype=bool) & ~_share_a_day(season, plays)
    if is_suspect.any():
        pair = np.unravel_index(np.where(is_suspect, gaps - follows, np.inf).argmin(), gaps.shape)
        old, new = (season.teams[teams[at]] for at in pair)
        raise two_names(old, new, may_have_left=not telling_words(old) & telling_words(new))


def _share_a_day(season: Matches, plays: Bools) -> Bools:
    days = np.unique(season.dates[~np.isnat(season.dates)])
    on_day = np.array([np.isin(days, season.dates[own]) for own in plays], np.float32)
    shares: Bools = on_day @ on_day.T > 0
    return shares


def two_names(old: str, new: str, may_have_left: bool) -> FootyError:
    """Where the new name is a slip or a shortening, striking out the old would lose a real team."""
    otherwise = f"If {old} left the league, add {option('withdrawn', old)}."
    if not may_have_left:
        otherwise = "If they are two clubs, give one a name that is less like the other's."
    return FootyError(
        f"{old} and {new} look like one club under two names. If so, correct the file or add "
        f"{option('alias', {new: old})}. {otherwise}"
    )


def require_one_table(season: Matches, teams: Ints) -> None:
    """Stop if the teams play in groups."""
    league = season[~is_play_off(season) & among(season, teams)]
    # Knock-outs may have joined the groups by the end.
    counts = [_count_groups(part) for part in (league, league[: len(league) * 2 // 3]) if len(part)]
    count = max([len(groups_named(season)), *counts])
    if count > 1:
        raise FootyError(
            f"These {len(teams)} teams play in {count} groups, not in one table. Describe the "
            f"groups in a competition file and give it with {option('rules')}, or keep one "
            f"group's rows with {option('where')}."
        )


def _count_groups(matches: Matches) -> int:
    """1 if it is too early to say: in its first rounds, any league falls into pairs and rings."""
    teams, sides = np.unique(matches.sides, return_inverse=True)
    groups = playing_groups(sides, len(teams))
    count = max(int(groups.max()) + 1, int(leagues_among(sides, groups).max()))
    usual = np.median(np.bincount(sides.ravel()))
    are_many = 5 * count > len(teams) >= 16
    return count if usual >= 3 or (usual >= 2 and are_many) else 1


def missing_teams(name: str, teams: Sequence[str], expected: int, earlier: Sequence[str]) -> str:
    """What to say when too few have appeared."""
    absent = [team for team in earlier if team not in teams]
    lacks = f" Not seen since last season: {listed(sorted(absent), 12)}." if absent else ""
    return (
        f"Only {len(teams)} teams have appeared in {name}, not {expected}.{lacks} Add a fixture, "
        "with no score, for each team that is yet to play"
    )


def long_absent(season: Matches, teams: Ints) -> list[str]:
    """Teams with no match, played or listed, while most others played four."""
    plays = (season.sides[:, None] == teams[:, None]).any(axis=0)
    since = np.median(plays[:, ::-1].cumsum(axis=1), axis=0)[plays[:, ::-1].argmax(axis=1)]
    is_short = plays.sum(axis=1) <= np.median(plays.sum(axis=1)) - 3
    return [season.teams[team] for team in teams[(since > 4) & is_short]]


def two_groups(season: Matches, teams: Ints, matches: int) -> Bools | None:
    """Which of two equal groups each team is in, if the matches leave no doubt.

    Teams of one group meet far more often, so the second eigenvector of the meetings parts them.
    """
    hosted = meetings_in(season, teams)
    met = np.minimum(hosted + hosted.T, 1)
    vector = np.linalg.eigh(met)[1][:, -2]
    is_first = vector * np.sign(vector[0]) > 0
    within = (met * (is_first[:, None] == is_first)).sum(axis=1)
    across = matches - (len(teams) // 2 - 1)
    return is_first if 2 * is_first.sum() == len(teams) and within.min() > 2 * across else None
