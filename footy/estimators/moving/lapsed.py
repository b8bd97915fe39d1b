"""Where a club belongs when all its matches are too old to count."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from footy.arrays import Floats, Ints
from footy.drift import YEAR
from footy.estimators.moving.history import MatchHistory
from footy.matches import Matches


def last_competitions(matches: Matches, days: Floats, earlier: Ints, counted: Ints) -> list[str]:
    """For each team with `earlier` rows and no `counted` ones, the commonest of its last months."""
    found = [""] * len(matches.teams)
    is_lapsed = np.bincount(matches.sides.take(counted, 1).ravel(), minlength=len(found)) == 0
    sides, at = np.nonzero(is_lapsed[matches.sides.take(earlier, 1)])
    rows = earlier[at]
    teams, ends = matches.sides[sides, rows], np.full(len(found), -np.inf)
    np.maximum.at(ends, teams, days[rows])
    is_late, width = days[rows] > ends[teams] - YEAR / 2, len(matches.competition.names)
    pairs, counts = np.unique(
        (teams * width + matches.competition.codes[rows])[is_late], return_counts=True
    )
    for pair in pairs[np.argsort(counts, kind="stable")].tolist():
        found[pair // width] = matches.competition.names[pair % width]
    return found


def place_lapsed(
    history: MatchHistory, teams: Ints, last: Sequence[str], joiners: Floats
) -> tuple[Ints, Floats]:
    """Each one's league and strength: a joiner's in its `last` league or its country's weakest.

    Where its country has none left, it is in no league, and as weak as any joiner of its group.
    """
    by_name: dict[tuple[int, str], int] = {}
    by_country: dict[int, dict[str, int]] = defaultdict(dict)
    weakest: dict[int, int] = {}
    countries = _usual_countries(history)
    for league in sorted(countries, key=lambda at: (history.is_league[at], -joiners[at])):
        group = int(history.competition_groups[league])
        by_name[group, history.competition_names[league]] = weakest[group] = league
        by_country[group][countries[league]] = league
    leagues, levels = np.zeros((2, len(teams)), np.intp)
    for at, team in enumerate(teams.tolist()):
        group = int(history.groups[team])
        country, own = history.matches.countries.get(history.matches.teams[team]), by_country[group]
        fallback = own.get(country) if country else None
        if len(own) == 1 and (not country or "" in own):  # nothing says that it is from elsewhere
            fallback = weakest[group]
        found = by_name.get((group, last[team]), fallback) if last[team] else fallback
        leagues[at], levels[at] = (group, weakest[group]) if found is None else (found, found)
    return leagues, joiners[levels]


def _usual_countries(history: MatchHistory) -> dict[int, str]:
    """That of each competition that is some team's league, or an empty text."""
    matches, votes = history.matches, defaultdict[int, Counter[str]](Counter)
    pairs = zip(history.spell_teams.tolist(), history.latest_leagues.tolist(), strict=True)
    for team, league in pairs:
        votes[league][matches.countries.get(matches.teams[team], "")] += 1
    return {league: own.most_common(1)[0][0] for league, own in votes.items()}
