"""Tables that give one match several rows: one for each goal, player, bet or side."""

import re

import numpy as np

from footy.arrays import Bools, Dates, Floats, Ints
from footy.errors import NotMatchDataError
from footy.reading.headers import squash
from footy.reading.table import Table

_EVENT_HEADER = re.compile("(goal)?scorer(name)?|min|minute|player(name|id)?|event(type)?|owngoal")
_MANY = 0.2  # of the rows


def refuse_events(table: Table, teams: Ints, dates: Dates, goals: Floats) -> None:
    """Rows of goals repeat the match above, under a header such as Minute or with one goal more."""
    days = dates.view(np.int64)
    repeats = (teams[0, 1:] == teams[0, :-1]) & (teams[1, 1:] == teams[1, :-1])
    repeats &= (days[1:] == days[:-1]) & (teams[1, 1:] >= 0)
    if not repeats.any() or repeats.mean() < _MANY:
        return
    steps = np.abs(np.diff(goals, axis=1))[:, repeats].sum(axis=0)
    is_running_score = len(steps) >= 3 and (steps == 1).mean() >= 0.8
    has_event_header = any(_EVENT_HEADER.fullmatch(squash(header)) for header in table.headers)
    if is_running_score or (has_event_header and table.has_header):
        raise NotMatchDataError(
            f"{table.name} has a row for each goal or event, not for each match: "
            f"{table.place(int(repeats.argmax()) + 1)} repeats the match above it. Keep one row "
            "for each match, with its final score."
        )


def further_bets(table: Table, teams: Ints) -> Bools:
    """In the CSV of `footy markets`, all but the first row of each fixture."""
    if not {"market", "selection", "fair_odds"} <= set(table.headers):
        return np.zeros(teams.shape[1], bool)
    bets = [table.column(table.headers.index(name)).codes for name in ("market", "selection")]
    return np.asarray(np.any([codes != codes[:1] for codes in bets], axis=0))


def mirror_images(teams: Ints, dates: Dates, goals: Floats, keep: Bools) -> Bools:
    """If nearly every result also stands the other way round, the second of each such pair.

    That is a log with a row for each team, or a cross table, under headers that do not say so.
    """
    none = np.zeros(len(dates), bool)
    is_played = ~np.isnan(goals[0]) & keep
    lead = (goals[0] - goals[1])[is_played]
    # Mirror images cancel out, and real results hardly ever do.
    if np.count_nonzero(lead) < 4 or abs(lead.sum()) > 0.02 * np.abs(lead).sum():
        return none
    waiting: dict[tuple[float, ...], int] = {}
    found = none.copy()
    columns = (*teams, dates.view(np.int64), *goals, np.arange(len(dates)))
    for home, away, day, scored, conceded, row in zip(
        *(column[is_played].tolist() for column in columns), strict=True
    ):
        if waiting.get((away, home, day, conceded, scored)):
            waiting[away, home, day, conceded, scored] -= 1
            found[row] = True
        else:
            waiting[home, away, day, scored, conceded] = (
                waiting.get((home, away, day, scored, conceded), 0) + 1
            )
    return found if 2 * found.sum() >= 0.9 * is_played.sum() else none
