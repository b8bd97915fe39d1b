"""Find the league season that is under way."""

from dataclasses import replace

import numpy as np

from footy.errors import FootyError
from footy.matches import Matches
from footy.seasons import SHORTEST_BREAK, clashing_dates, season_labels, season_middles
from footy.teams import fold
from footy.wording import listed, option

_SAME_SEASON = np.timedelta64(150, "D")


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
    # Where dates are missing or clash with their season, the season's own name orders it.
    middles = season_middles(matches.season)
    is_misdated = clashing_dates(matches) | np.isnat(matches.dates).all()
    matches = replace(matches, dates=np.where(is_misdated, middles, matches.dates))
    undated = np.isnat(matches.dates)
    if not undated.all():  # they end the latest season or, if they do not fit it, begin the next
        later = matches.dates[~undated].max() + np.timedelta64(2 * SHORTEST_BREAK, "D")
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
            f"{option('competition', current[0])}; the others still feed the ratings."
        )
    return found[current[0]]
