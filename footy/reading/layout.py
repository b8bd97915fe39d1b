"""Settle which column of a table takes which role."""

import re
import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from footy.errors import FootyError, NotMatchDataError, listed
from footy.reading import cells
from footy.reading.columns import candidates, price_columns, squash
from footy.reading.dates import looks_like_date
from footy.reading.tables import Row, Table, holds_a_score

_GOALS = ("home_goals", "away_goals")
_COLUMNS_SEARCHED = 40
_NOT_THE_RESULT = re.compile(
    "^ht|half|halb|1t$|agg|pen|tip|pick|predict|forecast|leg|last|prev|h2h"
)
_ESSENTIAL = ("home", "away", *_GOALS, "score", "date")


@dataclass(frozen=True)
class Layout:
    """`books` lists, for `odds` and `total_odds`, the columns of each bookmaker, best first."""

    roles: dict[str, int]
    books: dict[str, list[tuple[int, ...]]]
    notes: list[str]


def find_column(headers: Row, name: str) -> int | None:
    """By its exact header, else its header in any spelling, else its number from 1."""
    if name in headers:
        return headers.index(name)
    texts = [squash(header) for header in headers]
    if squash(name) and squash(name) in texts:
        return texts.index(squash(name))
    return int(name) - 1 if name.isdecimal() and 0 < int(name) <= len(headers) else None


def is_header(row: Row, chosen: Mapping[str, str]) -> bool:
    found, texts = candidates(row), {squash(header) for header in row}
    if holds_a_score(row) and not (
        chosen or found.keys() & {"score", "date", *_GOALS, "draw_odds"}
    ):
        return False  # as with "Team A,Team B,2,1"
    return all(
        squash(chosen[side]) in texts if chosen.get(side) else side in found
        for side in ("home", "away")
    )


def _parses(read: Callable[[str], object]) -> Callable[[str], bool]:
    def test(cell: str) -> bool:
        try:
            read(cell)
        except cells.BadCellError:
            return False
        return True

    return test


def _is_number(cell: str) -> bool:
    return cells.number(cell) == cells.number(cell)


def _is_name(cell: str) -> bool:
    return not (_is_number(cell) or looks_like_date(cell) or _parses(cells.score)(cell))


_SUITS: dict[str, Callable[[str], bool]] = {
    "home": _is_name,
    "away": _is_name,
    "both_teams": lambda cell: all(side and _is_name(side) for side in cells.two_teams(cell)),
    "home_goals": _is_number,
    "away_goals": _is_number,
    "score": _parses(cells.score),
    "date": looks_like_date,
    "neutral": lambda cell: cells.flag(cell) is not None,
    "status": _parses(cells.is_finished),
}


def _suits(table: Table, role: str, position: int, if_empty: bool = True) -> bool:
    filled = [cell for cell in table.sample(position) if not cells.is_blank(cell)]
    if not filled or role not in _SUITS:
        return bool(filled) or if_empty
    return 2 * sum(map(_SUITS[role], filled)) > len(filled)


def settle(table: Table, chosen: Mapping[str, str]) -> Layout:
    """Headers decide. Contents are looked at only where the headers leave doubt."""
    roles = {}
    for role, name in chosen.items():
        if name and (position := find_column(table.headers, name)) is not None:
            roles[role] = position
        elif name:
            raise NotMatchDataError(f"{table.name} has no column '{name}'. {found_in(table)}")
    found = candidates(table.headers) if table.has_header else _by_contents(table)
    for role in sorted(
        found, key=lambda role: (role not in _ESSENTIAL[:2], role not in _GOALS, role == "score")
    ):
        has_goals = all(side in roles for side in _GOALS)
        overruled = role in _GOALS and "score" in chosen
        if role in chosen or overruled or (role == "score" and has_goals):
            continue
        free = sorted(option for option in found[role] if option[1] not in roles.values())
        position = _pick(table, role, free)
        if position is not None:
            roles[role] = position
    _prefer_whole_score(table, roles, found, chosen)
    if not roles.keys() & {"home", "away"}:
        for position in _spare_columns(table, roles, "both_teams")[:1]:
            roles["home"] = roles["away"] = position
    _require_roles(table, roles)
    notes = _fill_by_contents(table, roles, chosen)
    books = dict(price_columns(table.headers))
    for market, sides in (("odds", ("home", "draw", "away")), ("total_odds", ("over", "under"))):
        named = [roles.pop(f"{side}_odds") for side in sides if f"{side}_odds" in roles]
        if len(named) == len(sides):
            books[market] = [tuple(named), *books[market]]
    return Layout(roles, books, notes)


def _pick(table: Table, role: str, options: list[tuple[int, int]]) -> int | None:
    outright = sum(rank == 0 for rank, _ in options) == 1 and role not in ("score", "date")
    is_sure = outright or (len(options) == 1 and (options[0][0] == 0 or role in ("home", "away")))
    if (
        is_sure
        and role != "status"
        and not (role == "score" and _holds_letters(table, options[0][1]))
    ):
        return options[0][1]
    suited = [
        (rank, position)
        for rank, position in options
        if _suits(table, role, position, if_empty=rank == 0)
    ]
    if not suited and role in ("home", "away", "date", *_GOALS):
        # Keep an outright header, so that its bad cells are reported rather than ignored.
        suited = [option for option in options if option[0] <= (role in ("home", "away"))]
    best = [position for rank, position in suited if rank == suited[0][0]]
    return _only(table, role, best) if best else None


def _only(table: Table, role: str, best: list[int]) -> int:
    if len(best) > 1 and role in _ESSENTIAL and not _agree(table, role, best):
        names = [table.headers[position].strip() for position in best]
        example = names[0] if names[0] != names[1] else str(best[0] + 1)
        raise FootyError(
            f"{table.name}: {' and '.join(names)} could each be the {role} column. Choose with "
            f"--column {shlex.quote(f'{role}={example}')}. {found_in(table)}"
        )
    return best[0]


def _holds_letters(table: Table, position: int) -> bool:
    """A result column of H, D and A is not a score."""
    filled = [cell.strip() for cell in table.sample(position) if cell.strip()]
    return bool(filled) and all(len(cell) == 1 and cell not in "-?v" for cell in filled)


def _agree(table: Table, role: str, positions: list[int]) -> bool:
    columns = table.load(set(positions), set())
    width = 10 if role == "date" else None  # a date with and without its time
    return len({tuple(str(cell)[:width] for cell in columns[at]) for at in positions}) == 1


def _prefer_whole_score(
    table: Table,
    roles: dict[str, int],
    found: dict[str, list[tuple[int, int]]],
    chosen: Mapping[str, str],
) -> None:
    """Beside a score such as 2-1, columns named "points" are league points."""
    is_weak = all(role not in chosen and min(found.get(role, [(0, 0)]))[0] for role in _GOALS)
    for _, position in found.get("score", []) if is_weak else []:
        if _suits(table, "score", position, if_empty=False):
            roles.setdefault("score", position)
    if "score" in roles:
        for role in _GOALS:
            roles.pop(role, None)


def _spare_columns(table: Table, roles: dict[str, int], role: str) -> list[int]:
    """Those with no role yet whose contents suit this one."""
    return [
        at
        for at, header in enumerate(table.headers[:_COLUMNS_SEARCHED])
        if at not in roles.values()
        and not _NOT_THE_RESULT.search(squash(header))
        and _suits(table, role, at, if_empty=False)
    ]


def _fill_by_contents(table: Table, roles: dict[str, int], chosen: Mapping[str, str]) -> list[str]:
    """Find scores and dates under headers that say nothing, and say what was taken."""

    def spare(role: str, test: Callable[[str], object]) -> list[int]:
        return [at for at in _spare_columns(table, roles, role) if any(map(test, table.sample(at)))]

    taken = {}
    if not roles.keys() & {"score", *_GOALS} and "score" not in chosen:
        low, high = sorted((roles["home"], roles["away"]))
        numbers = spare("home_goals", str.isdecimal)
        unnamed = [at for at in numbers if low < at < high or not table.headers[at].strip()]
        scores = spare("score", lambda cell: re.search(r"\d ?[-–] ?\d", cell))
        if scores:
            taken["score"] = _only(table, "score", scores)
        elif len(unnamed) == 2 and roles["home"] < roles["away"]:
            taken |= zip(_GOALS, unnamed, strict=True)
    if "date" not in roles and "date" not in chosen:
        dates = spare("date", lambda cell: not _is_number(cell) and looks_like_date(cell))
        taken |= {"date": _only(table, "date", dates)} if dates else {}
    roles |= taken
    notes = [
        f"{table.name}: column {at + 1} is read as {role}, from its contents."
        for role, at in taken.items()
    ]
    if "score" in roles and roles["away"] < roles["home"]:
        notes.append(
            f"{table.name}: the away team comes first, but scores are read home side first."
        )
    return notes


def _by_contents(table: Table) -> dict[str, list[tuple[int, int]]]:
    """Without a header, accept only two teams, and perhaps their goals or score and a date."""
    kinds: dict[str, list[int]] = {"date": [], "home_goals": [], "score": [], "home": []}
    for position in range(len(table.headers)):
        for kind, positions in kinds.items():
            if _suits(table, kind, position, if_empty=False):
                positions.append(position)
                break
    dates, goals, scores, teams = kinds.values()
    if (
        len(teams) != 2
        or len(dates) > 1
        or (len(goals), len(scores)) not in ((2, 0), (0, 1), (0, 0))
    ):
        return {}
    roles = ["home", "away", *(_GOALS if goals else ["score"] * len(scores)), "date"]
    return {
        role: [(0, at)] for role, at in zip(roles, teams + goals + scores + dates, strict=False)
    }


def _require_roles(table: Table, roles: dict[str, int]) -> None:
    missing = [side for side in ("home", "away") if side not in roles]
    if missing or sum(role in roles for role in _GOALS) == 1:
        missing += [role for role in _GOALS if role not in roles and "score" not in roles]
        options = " ".join(f"--column {role}=NAME" for role in missing)
        kind = NotMatchDataError if missing[0] in ("home", "away") else FootyError
        raise kind(
            f"{table.name} has no column for {', '.join(missing)}. {found_in(table)} Add {options}."
        )


def found_in(table: Table) -> str:
    names = (header.strip()[:40] for header in table.headers if header.strip())
    return f"{'Columns found' if table.has_header else 'Its first row is'}: {listed(names, 30)}."
