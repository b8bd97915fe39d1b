"""What a row's words say beyond its result: that a team withdrew, or gave the match away."""

import re
from collections.abc import Iterator

import numpy as np

from footy.arrays import Bools, Floats, Ints
from footy.reading import cells
from footy.reading.headers import GOALS
from footy.reading.names import Names
from footy.reading.results import Results, note_no_result
from footy.reading.table import Column, Table
from footy.teams import fold

_WORDED_ROLES = ("notes", "status", "score", *GOALS)


def _worded_columns(table: Table, roles: dict[str, int], named: Names) -> list[Column]:
    columns = [table.column(roles[role]) for role in _WORDED_ROLES if role in roles]
    return [*columns, *named.remarks, *([] if named.scores is None else [named.scores])]


def _mention_walkover(columns: list[Column], count: int) -> Bools:
    rows = np.zeros(count, bool)
    for column in columns:
        if any(map(cells.mentions_walkover, column.texts)):
            rows |= column.where(cells.mentions_walkover)
    return rows


def settle_walkovers(table: Table, roles: dict[str, int], named: Names, results: Results) -> None:
    """A walkover's winner is in its score, or else in words. Without one, it is not yet played."""
    columns = _worded_columns(table, roles, named)
    is_open = _mention_walkover(columns, len(results.walkover))
    if not is_open.any():
        return
    is_open &= (results.walkover == 0) & ~results.is_called_off | np.isnan(results.goals[0])
    for row in np.flatnonzero(is_open).tolist():
        lead = results.goals[0, row] - results.goals[1, row]
        if abs(lead) > 0:
            results.walkover[row] = np.sign(lead)
            continue
        words = fold(" ".join(column.at(row) for column in columns))
        home, away = (_is_awarded(words, named.spellings[side]) for side in named.sides[:, row])
        results.walkover[row] = np.sign(home - away)
        results.goals[:, row] = 0 if home != away else np.nan
        results.is_called_off[row] = home == away
    is_unawarded = is_open & np.isnan(results.goals[0])
    note_no_result(table, is_unawarded, "are walkovers with no winner (write H-W or A-W)", results)


def _is_awarded(words: str, team: str) -> int:
    """1 if the words give the match to the team, -1 if they take it away, and otherwise 0."""
    name = rf"(?<!\w){re.escape(fold(team))}(?!\w)"
    has_won = re.search(
        rf"(over|w/o|awarded|win|points|forfeit\w*|conceded) (to|for) {name}", words
    )
    has_lost = re.search(rf"(forfeit\w*|conceded) by {name}|{name} \(?(forfeit|conceded)", words)
    return bool(has_won) - bool(has_lost)


def read_remarks(
    table: Table, roles: dict[str, int], named: Names, results: Results, is_kept: Bools
) -> dict[str, Floats]:
    """The measures `withdrawn` and `unawarded`, if any row has them."""
    columns = _worded_columns(table, roles, named)
    withdrawn, unawarded = np.zeros((2, *named.sides.shape), bool)
    unawarded[:] = _mention_walkover(columns, len(is_kept)) & np.isnan(results.goals[0])
    for column in columns:
        for rows, team in _withdrawals(column, named.spellings):
            withdrawn |= _sides_meant(rows, team, named.sides, results, is_kept)
    found = {"withdrawn": withdrawn, "unawarded": unawarded}
    return {
        kind: np.where(own.any(axis=0), own, np.nan) for kind, own in found.items() if own.any()
    }


def _withdrawals(column: Column, teams: list[str]) -> Iterator[tuple[Bools, int | None]]:
    """The rows with each text that tells of one, and the team named nearest before the word."""
    for code, text in enumerate(map(fold, column.texts)):
        if word := cells.withdrawal_in(text):
            distances = [
                (name.start() > word.start(), abs(word.start() - name.end()), -len(team), at)
                for at, team in enumerate(map(fold, teams))
                for written in {team, team.removeprefix("the ")}
                if written and written in text
                for name in re.finditer(rf"(?<!\w){re.escape(written)}(?!\w)", text)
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
