"""Tell a league's seasons apart, and find the one under way."""

from dataclasses import replace

import numpy as np

from footy.arrays import Array
from footy.errors import FootyError, listed
from footy.matches import Matches
from footy.teams import fold

_SHORTEST_BREAK = 25
_SHORTEST_SEASON = 200
_NEARLY_A_YEAR = 300
_LONGEST_SEASON = 450
_SAME_SEASON = np.timedelta64(150, "D")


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
    for rows in matches.competition.groups().values():
        for season in np.split(rows, _season_starts(matches[rows])):
            first, last = matches.dates[season[[0, -1]]]
            if (last - first).astype(int) <= _LONGEST_SEASON:
                start, end = str(first)[:4], str(last)[:4]
                labels[season] = start if start == end else f"{start}-{end[2:]}"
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


def season_under_way(
    matches: Matches, before: np.datetime64 | None, wanted: str | None
) -> tuple[str, Matches, int]:
    """Its label, its matches, and the number of teams in the season before."""
    undated = np.isnat(matches.dates)
    if not undated.all():  # they end the latest season or, if they do not fit it, begin the next
        later = matches.dates[~undated].max() + 2 * _SHORTEST_BREAK
        matches = replace(matches, dates=np.where(undated, later, matches.dates))
    matches = _all_labelled(matches[np.argsort(matches.dates, kind="stable")])
    labels, names = season_labels(matches), matches.competition.names
    found = {}
    for code, rows in matches.competition.groups().items():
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
