"""A league season's matches: those played, and those that remain."""

from dataclasses import dataclass

import numpy as np

from footy.arrays import Bools, Floats, Ints
from footy.competition.seasons import season_under_way
from footy.competition.standings import MAX_TABLE
from footy.errors import FootyError
from footy.matches import Matches
from footy.wording import option

_FULL_LEAGUE = 10


def missing_from_round_robin(sides: Ints, teams: tuple[str, ...], meetings: int) -> Ints:
    """The fixtures (2, n) still needed for each team to meet each other so many times.

    With an even number, half are at each ground. Raises if the matches do not fit.
    """
    size = len(teams)
    hosted = np.bincount(sides[0] * size + sides[1], minlength=size**2).reshape(size, size)
    met = hosted + hosted.T
    too_many = np.argwhere((met > meetings) | (hosted > (meetings + 1) // 2))
    if len(too_many):
        home, away = too_many[0]
        raise FootyError(
            f"{teams[home]} v {teams[away]} occurs {hosted[home, away]} times, which does not fit "
            f"{meetings} meetings a season. Put the remaining fixtures in the file, or give "
            f"{option('meetings')}."
        )
    owed = np.maximum(meetings // 2 - hosted, 0) * ~np.eye(size, dtype=bool)
    odd_one = np.triu(meetings - met - owed - owed.T, 1)
    # Nothing says who hosts an odd meeting, so they are shared out evenly.
    flipped = np.add.outer(np.arange(size), np.arange(size)) % 2
    owed += odd_one * (1 - flipped) + (odd_one * flipped).T
    return np.repeat(np.indices((size, size)).reshape(2, -1), owed.ravel(), axis=1)


@dataclass(frozen=True)
class Season:
    """`sides` has the matches played, whose `goals` are known, and then those `at_home` marks."""

    label: str
    competition: str
    year: int
    teams: tuple[str, ...]
    sides: Ints
    goals: Floats
    walkovers: Bools
    at_home: Floats
    origin: str
    notes: list[str]


def current_season(
    matches: Matches, before: np.datetime64 | None, competition: str | None, meetings: int | None
) -> Season:
    """The season under way, or about to start, on `before` or else after the last result.

    `meetings` of 0 takes the fixtures from the file alone.
    """
    label, season, earlier = season_under_way(matches, before, competition)
    used, sides = np.unique(season.sides, return_inverse=True)
    teams = tuple(season.teams[team] for team in used)
    if len(teams) > MAX_TABLE:
        raise FootyError(
            f"That season has {len(teams):,} teams, past the limit of {MAX_TABLE} for a league."
        )
    is_over = season.is_played & (True if before is None else season.dates < before)
    added = _added_fixtures(season, sides, teams, is_over, meetings)
    from_file = int((~is_over).sum())
    round_robin = "a double round robin" if meetings in (None, 2) else f"{meetings} meetings a pair"
    origins = []
    if from_file or not added.size:
        origins.append("the file")
    if added.size:
        origins.append(round_robin)
    at_home = np.zeros((2, from_file + added.shape[1]), np.float32)
    at_home[0] = np.append(~season.neutral[~is_over], np.ones(added.shape[1]))
    notes = []
    each = 2 * len(season) // len(teams)
    if meetings is None and from_file and not added.size and each != 2 * (len(teams) - 1):
        notes.append(
            f"The file's fixtures end the season after {each} matches a team. If there are more, "
            f"list them or give {option('meetings')}."
        )
    if added.size and np.bincount(sides.ravel()).max() == 1:
        if len(teams) < earlier - 2:
            raise FootyError(
                f"Only {len(teams)} teams have appeared in the season from {season.dates[0]}, "
                f"against {earlier} before. Add the rest of its fixtures, or correct that date."
            )
        notes.append(
            f"Only the first round is in the files, so check that the league has {len(teams)} "
            "teams."
        )
    return Season(
        label,
        season.competition.names[season.competition.codes[0]],
        9999 if np.isnat(season.dates[0]) else int(str(season.dates[0])[:4]),
        teams,
        np.hstack([sides[:, is_over], sides[:, ~is_over], added]),
        season.goals[:, is_over],
        _walkovers(season[is_over], len(season) + added.shape[1]),
        at_home,
        " and ".join(origins),
        notes,
    )


def _walkovers(played: Matches, count: int) -> Bools:
    """The sides that won without playing, (2, count), in a season that starts with `played`."""
    won = np.zeros((2, count), bool)
    if "walkover" in played.measures:
        won[:, : len(played)] = played.measures["walkover"] == 1
    return won


def _added_fixtures(
    season: Matches, sides: Ints, teams: tuple[str, ...], is_over: Bools, meetings: int | None
) -> Ints:
    """The fixtures that a round robin has and the file lacks, unless the file's list is whole."""
    listed_fixtures = int((~season.is_played).sum())
    # A full-sized league that lists only the coming weekend has more to play after it.
    is_short_list = _FULL_LEAGUE <= len(teams) >= listed_fixtures
    counts = np.bincount(sides.ravel())
    is_even = counts.min() == counts.max()
    if meetings == 0 or (meetings is None and listed_fixtures and is_even and not is_short_list):
        return sides[:, :0]
    try:
        return missing_from_round_robin(sides, teams, meetings or 2)
    except FootyError:
        if meetings is None and is_even and not is_over.all():
            return sides[:, :0]
        raise
