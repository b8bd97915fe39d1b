"""Turn the rows of match files into a competition's known matches."""

from collections.abc import Sequence

import numpy as np

from footy.arrays import Ints
from footy.competition.competition import NOBODY, Competition
from footy.competition.known import Match
from footy.competition.labels import is_play_off
from footy.matches import Matches
from footy.options import PathLike
from footy.teams import TeamIndex

_UNDATED = "NaT"


def numbers_in(competition: Competition, matches: Matches) -> Ints:
    """Each side's number in the competition, (2, n), or `NOBODY`."""
    numbers = np.full(len(matches.teams), NOBODY)
    for team in np.unique(matches.sides).tolist():
        name = matches.teams[team]
        found = competition.index.get(name, matches.countries.get(name, ""))
        numbers[team] = NOBODY if found is None else found
    return numbers[matches.sides]


def known_matches(matches: Matches, sides: Ints) -> list[Match]:
    """Those whose `sides` both have a number."""
    shoot_outs, walkovers = (
        _winners(matches, sides, measure).tolist() for measure in ("shoot_out", "walkover")
    )
    goals, is_played = matches.goals.T.tolist(), matches.is_played.tolist()
    neutral, play_offs = matches.neutral.tolist(), is_play_off(matches).tolist()
    unawarded = (matches.marked("unawarded")[0] & ~matches.is_played).tolist()
    return [
        Match(
            home,
            away,
            (goals[row][0], goals[row][1]) if is_played[row] else None,
            matches.dates[row],
            neutral[row],
            shoot_out=shoot_outs[row],
            walkover=walkovers[row],
            is_play_off=play_offs[row],
            row=row,
            is_unawarded=unawarded[row],
        )
        for row, (home, away) in enumerate(sides.T.tolist())
        if NOBODY not in (home, away) and home != away
    ]


def _winners(matches: Matches, sides: Ints, measure: str) -> Ints:
    return np.select(list(matches.marked(measure)), list(sides), NOBODY)


def with_shoot_outs(
    known: Sequence[Match], matches: Matches, path: PathLike | None, encoding: str | None
) -> list[Match]:
    """With the winners that a file of shoot-outs gives. The matches are rows of `matches`."""
    if path is None:
        return list(known)
    from footy.reading.shoot_outs import read_shoot_outs  # this imports pandas

    index = TeamIndex(matches.teams, [matches.countries.get(team, "") for team in matches.teams])
    winners = {
        (str(date), frozenset((index.get(home), index.get(away)))): index.get(winner)
        for date, home, away, winner in read_shoot_outs(path, encoding)
    }
    found = []
    for match in known:
        home, away = matches.sides[:, match.row].tolist()
        pair = frozenset((home, away))
        winner = winners.get((str(match.date), pair), winners.get((_UNDATED, pair)))
        if winner is not None:
            match = match._replace(shoot_out=match.home if winner == home else match.away)
        found.append(match)
    return found


def as_known_on(day: np.datetime64 | None, known: Sequence[Match]) -> list[Match]:
    """Results from that day on, and those with no date, become fixtures."""
    if day is None:
        return list(known)
    return [
        match if match.date < day else match._replace(goals=None, shoot_out=NOBODY, walkover=NOBODY)
        for match in known
    ]
