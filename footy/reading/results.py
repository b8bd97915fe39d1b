"""What happened in each row: a score, a walkover, a match called off, or nothing yet."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from footy.arrays import Array, Bools, Dates, Floats
from footy.matches import Labels
from footy.reading import cells, contents
from footy.reading.cells import BadCellError, Status
from footy.reading.headers import GOALS
from footy.reading.measures import as_numbers
from footy.reading.roles import Layout
from footy.reading.scores import CLOCK, Score, read_goals, read_score
from footy.reading.table import Column, Table
from footy.teams import fold, plain_text, team_key
from footy.wording import counted, listed

_LONG_RUN_OF_ZEROS = 5  # by chance, about once in 100,000 files


class Problem(NamedTuple):
    """Rows that cannot be read, and the reason for any one of them."""

    rows: Bools
    reason: Callable[[int], str]


@dataclass
class Results:
    """`walkover` and `shoot_out` are 1 where the home side won one, and -1 for the away side.

    A bad cell counts as a result here, so that its row is not taken for a fixture.
    """

    goals: Floats
    walkover: Floats
    shoot_out: Floats
    is_called_off: Bools
    half_time: Floats | None = None
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def none(cls, count: int) -> "Results":
        return cls(
            np.full((2, count), np.nan), np.zeros(count), np.zeros(count), np.zeros(count, bool)
        )


def read_results(table: Table, layout: Layout, scores: Column | None, count: int) -> Results:
    """`scores` are those found among the teams' names."""
    roles, results = layout.roles, Results.none(count)
    if "home_goals" in roles:
        _read_goal_columns(table, roles, results)
    elif "score" in roles:
        column = _with_extra_time(table, roles, _without_kick_offs(table, roles["score"], results))
        _read_scores(table, column, table.header(roles["score"]), layout.is_turned, results)
    elif scores is not None:
        _read_scores(table, scores, table.header(roles["home"]), False, results)
    if "winner" in roles and "score" in roles:
        _put_winners_goals_second(table, roles, results)
        results.half_time = None
    _take_off_kicks(table, layout, results)
    for role in ("decided_by", "status"):
        if role in roles and not results.shoot_out.any():
            _blank_scores_with_kicks(table, table.column(roles[role]), results)
    if "status" in roles:
        _apply_status(table, table.column(roles["status"]), results)
    if "notes" in roles:
        remarks = table.column(roles["notes"]).read(lambda cell: cells.status_in_remark(cell).value)
        _apply(table, remarks, results)
    lopsided = np.isnan(results.goals[0]) != np.isnan(results.goals[1])
    if lopsided.any():
        results.problems.append(Problem(lopsided, lambda _: "only one side has a score"))
        results.goals[:, lopsided] = 0
    return results


def _parse(
    column: Column, header: str, read: Callable[[str], Any], fallback: Any, results: Results
) -> Array:
    """What `read` makes of each text, noting the rows where it fails."""
    values, reasons = [], {}
    for code, text in enumerate(column.texts):
        try:
            values.append(read(text))
        except BadCellError as error:
            values.append(fallback)
            reasons[code] = f"'{plain_text(text)[:40]}' in {header} {error}"
    if reasons:
        rows = np.isin(column.codes, list(reasons))
        results.problems.append(Problem(rows, lambda row: reasons[int(column.codes[row])]))
    return np.array(values, float)


def _read_scores(
    table: Table, column: Column, header: str, is_turned: bool, results: Results
) -> None:
    scores = _parse(column, header, read_score, Score(0, 0), results).reshape(-1, len(Score()))
    first, second, walkover, shoot_out, is_called_off, *early = scores[column.codes].T
    sign = -1 if is_turned else 1
    results.goals = np.stack([second, first] if is_turned else [first, second])
    if not np.isnan(early).all():
        results.half_time = np.stack(early[::-1] if is_turned else early)
    # H-W and A-W name their side, whichever team is written first.
    names_side = column.where(lambda cell: cell.strip()[:1] in "hHaA")
    results.walkover = np.where(names_side, walkover, sign * walkover)
    results.shoot_out, results.is_called_off = sign * shoot_out, is_called_off > 0
    is_unplayed = np.isnan(first) & (walkover == 0)
    for what, rows in (
        ("give only a shoot-out's kicks", is_unplayed & (shoot_out != 0)),
        ("were abandoned", is_unplayed & (is_called_off > 0) & column.where(_has_figures)),
    ):
        note_no_result(table, rows, what, results)


def _has_figures(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def note_no_result(table: Table, rows: Bools, what: str, results: Results) -> None:
    if rows.any():
        results.notes.append(
            f"{table.name}: rows that {what} count as not played: {counted(rows.sum(), 'row')}, "
            f"from {table.place(int(rows.argmax()))}."
        )


def _read_goal_columns(table: Table, roles: dict[str, int], results: Results) -> None:
    home, away = (table.column(roles[role]) for role in GOALS)
    for side, (role, column) in enumerate(zip(GOALS, (home, away), strict=True)):
        goals = _parse(column, table.header(roles[role]), read_goals, 0.0, results)
        results.goals[side] = goals[column.codes]
    if all(text.isdigit() or not text for text in home.texts + away.texts):
        return
    # Words may span both cells, as H and W do, or stand in just one.
    home_cells, away_cells = home.cells(), away.cells()
    joined = Column.of(np.where(away_cells == "", home_cells, home_cells + "-" + away_cells))
    spanning = Results.none(len(joined.codes))
    _read_scores(table, joined, "", False, spanning)
    is_worded = spanning.is_called_off | (spanning.walkover != 0)
    results.goals[:, is_worded] = spanning.goals[:, is_worded]
    results.walkover, results.shoot_out = spanning.walkover, spanning.shoot_out
    results.is_called_off = spanning.is_called_off
    results.notes += spanning.notes
    results.problems = [Problem(rows & ~is_worded, reason) for rows, reason in results.problems]


def _without_kick_offs(table: Table, position: int, results: Results) -> Column:
    """Fixture lists put the kick-off where the score will go, but handball writes 23:25."""
    column = table.column(position)
    clocks = [text for text in column.texts if CLOCK.fullmatch(text)]
    others = [text for text in column.texts if _has_figures(text) and text not in clocks]
    is_football = any(re.match(r"\s*\d\s*[-–:]\s*\d(?!\d)", text) for text in others)
    if is_football:  # 0:10 is a rout, and no match kicks off then
        clocks = [text for text in clocks if not re.match(r"\s*\d:1\d", text)]
    has_dashes = any(re.search(r"\d\s*[-–]\s*\d", text) for text in others)
    if not (
        clocks and (is_football or has_dashes or (not others and contents.are_times_of_day(clocks)))
    ):
        return column
    results.notes.append(
        f"{table.name}: cells such as {min(clocks).strip()} in the score column are read as "
        "kick-off times of fixtures."
    )
    return Column(column.codes, ["" if text in clocks else text for text in column.texts])


def _with_extra_time(table: Table, roles: dict[str, int], scores: Column) -> Column:
    """The score after extra time, where a second column has one."""
    if "extra_time_score" not in roles:
        return scores
    later = table.column(roles["extra_time_score"])
    return Column.of(np.where(later.where(cells.is_blank), scores.cells(), later.cells()))


def _take_off_kicks(table: Table, layout: Layout, results: Results) -> None:
    """Some sources add a shoot-out's kicks to the score, and also give them apart."""
    roles = layout.roles
    if "home_kicks" in roles and "away_kicks" in roles:
        kicks = np.stack(
            [as_numbers(table.values(roles[f"{side}_kicks"])) for side in ("home", "away")]
        )
    elif "kicks" in roles:
        pairs = _parse(table.column(roles["kicks"]), "", read_score, Score(), Results.none(0))
        kicks = pairs[table.column(roles["kicks"]).codes, :2].T[:: -1 if layout.is_turned else 1]
    else:
        return
    rows = np.flatnonzero((kicks.sum(axis=0) > 0) & ~np.isnan(results.goals).any(axis=0))
    kicks, goals = kicks[:, rows], results.goals[:, rows]
    # Penalties scored in play are few, and may be level.
    is_shoot_out = (kicks[0] != kicks[1]) & (kicks.max(axis=0, initial=0) >= 2)
    if not len(rows) or is_shoot_out.mean() < 0.8:
        return
    results.shoot_out[rows] = np.sign(kicks[0] - kicks[1])
    without = goals - kicks
    is_included = (without >= 0).all(axis=0) & (goals[0] != goals[1])
    is_proof = is_included & ((without[0] == without[1]) | (kicks.max(axis=0) >= 4))
    if is_included.mean() >= 0.8 and is_proof.any():
        results.goals[:, rows[is_included]] = without[:, is_included]
        results.notes.append(
            f"{table.name}: the shoot-out kicks are taken off the score of "
            f"{counted(is_included.sum(), 'match')}."
        )


def _put_winners_goals_second(table: Table, roles: dict[str, int], results: Results) -> None:
    """Some sheets write every score with the winner's goals first, and name the winner."""
    if (results.goals[0] < results.goals[1]).any():
        return
    winners, aways = (
        table.column(roles[role]).read(team_key, object) for role in ("winner", "away")
    )
    is_turned = (winners == aways) & (results.goals[0] > results.goals[1])
    if is_turned.any():
        results.goals[:, is_turned] = results.goals[::-1, is_turned]
        results.notes.append(f"{table.name}: scores are read as giving the winner's goals first.")


def _blank_scores_with_kicks(table: Table, marks: Column, results: Results) -> None:
    """A shoot-out follows a draw. If such rows have a winner, their scores hold the kicks."""
    had_kicks = marks.where(lambda cell: re.fullmatch(r"p|pso|(after )?pen.*", fold(cell)))
    had_kicks &= ~np.isnan(results.goals[0])
    has_winner = had_kicks & (results.goals[0] != results.goals[1])
    if had_kicks.any() and has_winner.sum() >= 0.8 * had_kicks.sum():
        results.goals[:, has_winner] = np.nan
        note_no_result(table, has_winner, "mix a shoot-out's kicks into the score", results)


def _apply_status(table: Table, column: Column, results: Results) -> None:
    """A status that footy does not know marks fixtures if none of its rows has a goal."""
    statuses = [cells.status(text) for text in column.texts]
    has_goals = np.nan_to_num(results.goals).any(axis=0)
    is_scored = ~np.isnan(results.goals[0])
    with_goals, with_score = (
        np.bincount(column.codes, rows, len(statuses)) > 0 for rows in (has_goals, is_scored)
    )
    goalless = []
    for code, status in enumerate(statuses):
        if status is Status.UNKNOWN and with_score[code] and not with_goals[code]:
            statuses[code] = Status.UNFINISHED
            goalless.append(f"'{plain_text(column.texts[code])}'")
    unclear = [
        code
        for code, status in enumerate(statuses)
        if status is Status.UNKNOWN and with_goals[code]
    ]
    if unclear and any(
        text.strip() and status is Status.FINISHED
        for text, status in zip(column.texts, statuses, strict=True)
    ):
        results.problems.append(
            Problem(
                np.isin(column.codes, unclear),
                lambda row: (
                    f"the status '{column.at(row)[:40]}' does not say whether the match finished"
                ),
            )
        )
    if goalless:
        results.notes.append(
            f"{table.name}: rows with the status {listed(goalless)} are all 0-0, and are read as "
            "fixtures."
        )
    _apply(table, np.array([status.value for status in statuses], int)[column.codes], results)


def _apply(table: Table, statuses: Array, results: Results) -> None:
    is_called_off = statuses == Status.CALLED_OFF.value
    has_goals = np.nan_to_num(results.goals).any(axis=0)
    note_no_result(table, is_called_off & has_goals, "were abandoned or made void", results)
    results.is_called_off |= is_called_off
    results.goals[:, is_called_off | (statuses == Status.UNFINISHED.value)] = np.nan
    is_walkover = (statuses == Status.WALKOVER.value) & has_goals
    results.walkover[is_walkover] = np.sign(results.goals[0] - results.goals[1])[is_walkover]


def closing_zeros(totals: Floats, dates: Dates, competitions: Labels) -> Bools:
    """A long run of 0-0 after a competition's last goal: fixtures, as some sources write them.

    `totals` is each row's goals, and NaN where it has no score.
    """
    is_closing: Bools = totals == 0
    order = np.arange(len(dates)) if np.isnat(dates).all() else dates.view(np.int64)
    scoring = np.where(totals > 0, order, np.iinfo(np.int64).min)
    if len(competitions.names) == 1:
        is_closing &= order > scoring.max(initial=np.iinfo(np.int64).min)
    else:
        last_goals = np.full(len(competitions.names), np.iinfo(np.int64).min)
        np.maximum.at(last_goals, competitions.codes, scoring)
        is_closing &= order > last_goals[competitions.codes]
    if is_closing.any():
        runs = np.bincount(competitions.codes, is_closing)
        is_closing &= runs[competitions.codes] >= _LONG_RUN_OF_ZEROS
    return is_closing
