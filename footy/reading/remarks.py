"""What a row's words say beyond its result: that a team withdrew, or gave the match away."""

import re
from collections.abc import Iterator

import numpy as np

from footy.arrays import Bools, Floats, Ints
from footy.reading import cells
from footy.reading.headers import GOALS
from footy.reading.names import Names
from footy.reading.results import Results
from footy.reading.table import Column, Table
from footy.teams import fold

_WORDED_ROLES = ("notes", "status", "score", *GOALS)


def read_remarks(
    table: Table, roles: dict[str, int], named: Names, results: Results, is_kept: Bools
) -> dict[str, Floats]:
    """The measures `withdrawn` and `unawarded`, if any row has them."""
    columns = [table.column(roles[role]) for role in _WORDED_ROLES if role in roles]
    columns += [] if named.scores is None else [named.scores]
    withdrawn, unawarded = np.zeros((2, *named.sides.shape), bool)
    for column in columns:
        if any(map(cells.mentions_walkover, column.texts)):
            unawarded |= column.where(cells.mentions_walkover) & np.isnan(results.goals[0])
        for rows, team in _withdrawals(column, named.spellings):
            withdrawn |= _sides_meant(rows, team, named.sides, results, is_kept)
    found = {"withdrawn": withdrawn, "unawarded": unawarded}
    return {
        kind: np.where(own.any(axis=0), own, np.nan) for kind, own in found.items() if own.any()
    }


def _withdrawals(column: Column, teams: list[str]) -> Iterator[tuple[Bools, int | None]]:
    """The rows with each text that tells of one, and the team named nearest before the word."""
    for code, text in enumerate(map(fold, column.texts)):
        if word := cells.WITHDRAWAL.search(text):
            distances = [
                (name.start() > word.start(), abs(word.start() - name.end()), -len(team), at)
                for at, team in enumerate(map(fold, teams))
                if team and team in text
                for name in re.finditer(rf"(?<!\w){re.escape(team)}(?!\w)", text)
            ]
            yield column.codes == code, min(distances)[-1] if distances else None


def _sides_meant(
    rows: Bools, team: int | None, sides: Ints, results: Results, is_kept: Bools
) -> Bools:
    if team is None:  # beside a match that was played, it is likelier a player who withdrew
        has_lost = np.stack([results.walkover < 0, results.walkover > 0])
        return np.asarray(rows & (np.isnan(results.goals) | has_lost))
    plays: Bools = (sides == team) & is_kept
    own = np.flatnonzero(plays.any(axis=0))
    if not len(own):
        return plays
    # A remark beside a bye, or another pair's match, goes to the team's next match or its last.
    nearest = own[np.minimum(np.searchsorted(own, np.flatnonzero(rows)), len(own) - 1)]
    return plays & np.isin(np.arange(len(rows)), nearest)
