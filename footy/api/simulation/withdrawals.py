"""Teams that the files say have withdrawn, which must not be forecast as if they played on."""

from collections.abc import Callable, Iterator

import numpy as np

from footy.api.simulation.known_matches import numbers_in
from footy.api.simulation.situation import Situation
from footy.competition.known import NO_DATE
from footy.errors import FootyError
from footy.matches import Matches


def require_none_withdrawn(
    situation: Situation, matches: Matches, advice: Callable[[str], str] = lambda _: ""
) -> None:
    """`matches` are the competition's rows, in order. `advice` is a first way to go on."""
    if "withdrawn" not in matches.measures:
        return
    competition = situation.competition
    waiting = {
        team for each in situation.real.matches() if not each.is_played for team in each.pair
    }
    sides = numbers_in(competition, matches)
    before = NO_DATE if situation.before is None else situation.before
    is_yet_to_play = matches.is_played & ~matches.is_walkover & (matches.dates >= before)
    for teams in _said_to_have_left(matches):
        names = [matches.teams[team] for team in teams]
        is_own = np.isin(matches.sides, teams)
        # On a day before its last match, a team had not yet left.
        was_still_in = len(teams) == 1 and (is_own & is_yet_to_play).any()
        if waiting.intersection(sides[is_own].tolist()) and not was_still_in:
            raise FootyError(
                f"The file says that {' or '.join(names)} withdrew, but the forecast would have "
                f"them play on. {advice('TEAM' if names[1:] else names[0])}To keep their results, "
                "give every match that they have left a row, with H-W or A-W for a walkover. If "
                "they did not withdraw, take that word out of the file."
            )


def _said_to_have_left(matches: Matches) -> Iterator[list[int]]:
    """Each team that has not played since, or both that a row may mean."""
    is_marked = matches.marked("withdrawn")
    is_real = matches.is_played & ~matches.is_walkover
    last_played = np.full(len(matches.teams), -1)
    for side in matches.sides:
        np.maximum.at(last_played, side[is_real], np.flatnonzero(is_real))
    is_marked &= np.arange(len(matches)) >= last_played[matches.sides]
    while is_marked.any():
        # Rows that name neither side mean the team that most of them share.
        counts = np.bincount(matches.sides[is_marked])
        is_own = (is_marked & (matches.sides == counts.argmax())).any(axis=0)
        row = int(is_own.argmax())
        meant = matches.sides[is_marked[:, row], row]
        yield meant[counts[meant] == counts.max()].tolist()
        is_marked &= ~is_own
