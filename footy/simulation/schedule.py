"""Tell a league's seasons apart, and work out the fixtures that remain."""

from dataclasses import dataclass, replace

import numpy as np

from footy.arrays import Array, Bools, Floats, Ints
from footy.errors import FootyError, listed
from footy.matches import Matches
from footy.simulation.standings import MAX_TABLE
from footy.teams import fold

_SHORTEST_BREAK = 25
_SHORTEST_SEASON = 200
_NEARLY_A_YEAR = 300
_LONGEST_SEASON = 450
_SAME_SEASON = np.timedelta64(150, "D")
_FULL_LEAGUE = 10


def season_labels(matches: Matches) -> Array:
    """A label for each match, which must be in date order: the file's own, or one like 2023-24.

    Matches with no seasonal rhythm, such as internationals, go by calendar year.
    """
    labels = np.array(matches.season.names, object)[matches.season.codes]
    if all(labels):
        return labels
    labels[:] = np.datetime_as_string(matches.dates, "Y")
    if np.isnat(matches.dates).any() or matches.neutral.mean() > 0.1:
        return np.where(np.isnat(matches.dates), "undated", labels)
    for competition in np.unique(matches.competition.codes):
        rows = np.flatnonzero(matches.competition.codes == competition)
        for season in np.split(rows, _season_starts(matches[rows])):
            first, last = matches.dates[season[[0, -1]]]
            if (last - first).astype(int) <= _LONGEST_SEASON:
                labels[season] = str(first)[:4] + f"-{str(last)[2:4]}" * (
                    str(first)[:4] != str(last)[:4]
                )
    return labels


def _season_starts(matches: Matches) -> list[int]:
    """A season starts after a break, if new teams come in or the pairings begin again."""
    days = matches.dates.astype(np.int64)
    pairings = matches.sides[0] * len(matches.teams) + matches.sides[1]
    starts = [0]
    for at in (np.flatnonzero(np.diff(days) >= _SHORTEST_BREAK) + 1).tolist():
        so_far, coming = slice(starts[-1], at), slice(at, at + 30)
        has_new_team = not np.isin(matches.sides[:, coming], matches.sides[:, so_far]).all()
        repeats = np.isin(pairings[coming], pairings[so_far]).mean() > 0.5
        # Pairings also repeat after the winter break of a league with four meetings.
        age = days[at] - days[starts[-1]]
        if (has_new_team and age >= _SHORTEST_SEASON) or (repeats and age >= _NEARLY_A_YEAR):
            starts.append(at)
    return starts[1:]


def missing_from_round_robin(sides: Ints, teams: tuple[str, ...], meetings: int) -> Ints:
    """The fixtures (2, n) still needed for each team to meet each other so many times.

    With an even number, half are at each ground. Raises if the matches do not fit.
    """
    size = len(teams)
    hosted = np.bincount(sides[0] * size + sides[1], minlength=size**2).reshape(size, size)
    met = hosted + hosted.T
    for home, away in np.argwhere((met > meetings) | (hosted > (meetings + 1) // 2))[:1]:
        raise FootyError(
            f"{teams[home]} v {teams[away]} occurs {hosted[home, away]} times, which does not fit "
            f"{meetings} meetings a season. Put the remaining fixtures in the file, or give "
            "--meetings."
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
    at_home: Floats
    origin: str
    notes: list[str]


def current_season(
    matches: Matches, before: np.datetime64 | None, competition: str | None, meetings: int | None
) -> Season:
    """The season under way, or about to start, on `before` or else after the last result.

    `meetings` of 0 takes the fixtures from the file alone.
    """
    undated = np.isnat(matches.dates)
    if not undated.all():  # they end the latest season or, if they do not fit it, begin the next
        matches = replace(
            matches,
            dates=np.where(
                undated, matches.dates[~undated].max() + 2 * _SHORTEST_BREAK, matches.dates
            ),
        )
    matches = matches[np.argsort(matches.dates, kind="stable")]
    label, season, earlier = _pick_season(_all_labelled(matches), before, competition)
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
    origins = ["the file"] * bool(from_file or not added.size) + [round_robin] * bool(added.size)
    at_home = np.zeros((2, from_file + added.shape[1]), np.float32)
    at_home[0] = np.append(~season.neutral[~is_over], np.ones(added.shape[1]))
    notes = []
    if added.size and np.bincount(sides.ravel()).max() == 1:
        if len(teams) < earlier - 2:
            raise FootyError(
                f"Only {len(teams)} teams have appeared in the season from {season.dates[0]}, "
                "against "
                f"{earlier} before. Add the rest of its fixtures, or correct that date."
            )
        notes.append(
            f"Only the first round is in the files, so check that the league has {len(teams)} "
            "teams."
        )
    return Season(
        label,
        season.competition.names[season.competition.codes[0]],
        9999 if undated.all() else int(str(season.dates[0])[:4]),
        teams,
        np.hstack([sides[:, is_over], sides[:, ~is_over], added]),
        season.goals[:, is_over],
        at_home,
        " and ".join(origins),
        notes,
    )


def _all_labelled(matches: Matches) -> Matches:
    """Rows typed without a competition join the one that most of their teams last played in."""
    labels = matches.competition
    is_blank = np.array([not name for name in labels.names])[labels.codes]
    if is_blank.all() or not is_blank.any():
        return matches
    known = zip(matches.sides[0, ~is_blank].tolist(), labels.codes[~is_blank].tolist(), strict=True)
    latest = dict(known)
    votes = [latest[team] for team in matches.sides[:, is_blank].ravel().tolist() if team in latest]
    codes = np.where(is_blank, np.bincount(votes).argmax(), labels.codes) if votes else labels.codes
    return replace(matches, competition=replace(labels, codes=codes))


def _pick_season(
    matches: Matches, before: np.datetime64 | None, wanted: str | None
) -> tuple[str, Matches, int]:
    """Its label, its matches, and the number of teams in the season before."""
    labels, names = season_labels(matches), matches.competition.names
    found = {}
    for code in np.unique(matches.competition.codes):
        rows = np.flatnonzero(matches.competition.codes == code)
        dates, played = matches.dates[rows], rows[matches.is_played[rows]]
        if before is None:
            coming = rows[dates > matches.dates[played[-1]]] if len(played) else rows
        else:
            coming = rows[dates >= before]
        label = labels[coming[0] if len(coming) else rows[-1]]
        if wanted is None or fold(wanted) == fold(names[code]):
            own = rows[labels[rows] == label]
            last = rows[np.isin(labels[rows], labels[rows[rows < own[0]][-1:]])]
            found[names[code]] = (str(label), matches[own], len(np.unique(matches.sides[:, last])))
    if not found:
        raise FootyError(
            f"There is no competition '{wanted}'. The files have: {listed(filter(None, names))}."
        )
    starts = {name: season.dates[0] for name, (_, season, _) in found.items()}
    begun = [day for day in starts.values() if before is None or day <= before + _SAME_SEASON]
    latest = max(begun) if begun else min(starts.values())
    current = [name for name, day in starts.items() if not abs(day - latest) > _SAME_SEASON]
    if len(current) > 1:
        raise FootyError(
            f"The files hold several competitions: {listed(current)}. Choose one with "
            f'--competition "{current[0]}"; the others still feed the ratings.'
        )
    return found[current[0]]


def _added_fixtures(
    season: Matches, sides: Ints, teams: tuple[str, ...], is_over: Bools, meetings: int | None
) -> Ints:
    """The fixtures that a round robin has and the file lacks, unless the file's list is whole."""
    listed_fixtures = int((~season.is_played).sum())
    # A full-sized league that lists only the coming weekend has more to play after it.
    is_short_list = _FULL_LEAGUE <= len(teams) >= listed_fixtures
    if meetings == 0 or (meetings is None and listed_fixtures and not is_short_list):
        return sides[:, :0]
    try:
        return missing_from_round_robin(sides, teams, meetings or 2)
    except FootyError:
        if meetings is None and not is_over.all():
            return sides[:, :0]
        raise
