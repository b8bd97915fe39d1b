"""Settle which column of a table takes which role.

The user's choices come first, then the headers, and last the contents. Where two readings remain,
the error says how to choose.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from footy.errors import FootyError, NotMatchDataError
from footy.reading import contents, guesses
from footy.reading.headers import GOALS, SIDES, Candidates, candidates, find_column, squash
from footy.reading.match_lines import read_match_line
from footy.reading.measures import Book, find_books, find_half_time
from footy.reading.options import SCORE_ORDERS
from footy.reading.table import Table
from footy.reading.words import MEASURES
from footy.wording import option

_SCORES = (*GOALS, "score")
_ESSENTIAL = (*SIDES, *_SCORES, "date")
_EVIDENCE = {f"{side}_{kind}" for side in SIDES for kind in (*MEASURES, "odds", "kicks")} | {
    "draw_odds", "over_odds", "under_odds", "kicks", "extra_time_score",
}  # fmt: skip
_NOT_FULL_TIME = re.compile(r"^ht|ht$|half|halb|1t$|corner|card|yellow|foul|shot|^[ha][cfyrs]$")
_SIDE_WORDS = (("home", "away"), ("h", "a"), ("1", "2"))


@dataclass
class Layout:
    """`is_turned` says that a score such as 2-1 gives the away side's goals first."""

    roles: dict[str, int]
    books: list[Book] = field(default_factory=list)
    half_time: tuple[int, ...] = ()
    is_full_time: bool = True
    is_turned: bool = False
    notes: list[str] = field(default_factory=list)


def settle(table: Table, chosen: Mapping[str, str], score_order: str | None) -> Layout:
    offered = candidates(table.headers) if table.has_header else guesses.without_header(table)
    layout = Layout(_chosen_positions(table, chosen))
    _add_other_side(table, layout, chosen)
    is_swapped = _are_sides_swapped(layout.roles, offered)
    if is_swapped:
        offered = {_other_side(role): options for role, options in offered.items()}
    has_own_evidence = _is_usual_score(table, layout.roles, offered)
    is_teams_chosen = bool(layout.roles.keys() & set(SIDES))

    _take_by_headers(table, layout.roles, offered, SIDES, chosen)
    if not layout.roles.keys() & set(SIDES) and not is_teams_chosen:
        guesses.find_matches(table, layout.roles)
    _require_teams(table, layout.roles)
    _take_score(table, layout.roles, offered, chosen)
    others = [role for role in offered if role not in (*SIDES, *_SCORES, "team", "opponent")]
    if not has_own_evidence:
        others = [role for role in others if role not in _EVIDENCE]
    _take_by_headers(table, layout.roles, offered, sorted(others), chosen)
    layout.notes += guesses.fill_by_contents(table, layout.roles, chosen)
    _leave_out_forecasts(table, layout.roles, chosen)
    layout.books = find_books(table.headers, layout.roles, has_own_evidence and not is_swapped)
    layout.is_full_time = has_own_evidence
    if has_own_evidence and not is_swapped:
        layout.half_time = find_half_time(table.headers, layout.roles)
    if not has_own_evidence and (offered.keys() & _EVIDENCE or find_books(table.headers, {}, True)):
        layout.notes.append(
            f"{table.name}: its shots, xG and odds are left out, as they belong to the full-time "
            "score and not to the columns chosen."
        )
    layout.notes += _note_on_second_table(table, layout.roles)
    layout.is_turned = _is_turned(table, layout.roles, score_order)
    return layout


def _chosen_positions(table: Table, chosen: Mapping[str, str]) -> dict[str, int]:
    roles = {}
    for role, name in chosen.items():
        position = find_column(table.headers, name) if name else None
        if position is not None:
            roles[role] = position
        elif name:
            raise NotMatchDataError(
                f"{table.name} has no column '{name}'. {table.describe_headers()}"
            )
    return roles


def _other_side(role: str) -> str:
    side, _, rest = role.partition("_")
    if side not in SIDES or role == "home_advantage":
        return role
    other = "away" if side == "home" else "home"
    return f"{other}_{rest}" if rest else other


def _add_other_side(table: Table, layout: Layout, chosen: Mapping[str, str]) -> None:
    """Given one side's goals, such as HTHG, the other's are in its twin, HTAG."""
    given = [role for role in GOALS if role in chosen]
    if len(given) != 1 or given[0] not in layout.roles:
        return
    header, texts = squash(table.headers[layout.roles[given[0]]]), list(map(squash, table.headers))
    twins = {
        header[: found.start()] + other + header[found.end() :]
        for words in _SIDE_WORDS
        for own, other in [words if given[0] == "home_goals" else words[::-1]]
        for found in re.finditer(own, header)
    } & set(texts)
    if len(twins) == 1:
        role, own = _other_side(given[0]), layout.roles[given[0]]
        named = [at for at, text in enumerate(texts) if text in twins]
        position = min(named, key=lambda at: (abs(at - own), (at < own) == (role == "away_goals")))
        layout.roles[role] = position
        layout.notes.append(f"{table.name}: {table.header(position)} is read as {role}.")


def _are_sides_swapped(roles: dict[str, int], offered: Candidates) -> bool:
    """If the user says that `team2` is the home side, then `score2` is its goals."""
    return any(
        position == roles.get(_other_side(side))
        for side in SIDES
        for rank, position in offered.get(side, [])
        if rank < 2
    )


def _is_usual_score(table: Table, roles: dict[str, int], offered: Candidates) -> bool:
    """Shots, xG and odds are evidence of the full-time score, not of half-time or corners."""
    named = {at for role in _SCORES for rank, at in offered.get(role, []) if rank == 0}
    chosen = {roles[role] for role in _SCORES if role in roles}
    if named:
        return chosen <= named
    return not any(_NOT_FULL_TIME.search(squash(table.headers[at])) for at in chosen)


def _take_by_headers(
    table: Table,
    roles: dict[str, int],
    offered: Candidates,
    wanted: tuple[str, ...] | list[str],
    chosen: Mapping[str, str],
) -> None:
    for role in wanted:
        if role not in roles and role not in chosen:
            free = [each for each in offered.get(role, []) if each[1] not in roles.values()]
            position = _best_column(table, role, free) if free else None
            if position is not None:
                roles[role] = position


def _best_column(table: Table, role: str, options: list[tuple[int, int]]) -> int | None:
    """A lone header that names the role outright is believed, so its bad cells are reported."""
    outright = [position for rank, position in options if rank == 0]
    if role == "score":
        options = [each for each in options if not contents.holds_result_codes(table, each[1])]
        outright = [position for rank, position in options if rank == 0]
    is_alone = len(options) == 1 and (bool(outright) or role in SIDES)
    is_sure = is_alone or (len(outright) == 1 and role not in ("score", "date", *SIDES))
    if is_sure and role != "status":
        return options[0][1]
    suited = [(rank, at) for rank, at in options if contents.suits(table, role, at, rank == 0)]
    if not suited and role in SIDES:  # the teams are numbers, as ids are
        suited = [(rank, at) for rank, at in options if rank not in (2, 3)]
    elif not suited and role in _ESSENTIAL:
        suited = [(0, position) for position in outright]
    best = [position for rank, position in suited if rank == suited[0][0]]
    if len(best) > 1 and role in _ESSENTIAL:
        return guesses.the_only(table, role, best)
    return best[0] if best else None


def _take_score(
    table: Table, roles: dict[str, int], offered: Candidates, chosen: Mapping[str, str]
) -> None:
    """Two goal columns, or else one score column."""
    if "score" not in roles:
        _take_by_headers(table, roles, offered, GOALS, chosen)
    taken = [role for role in GOALS if role in roles]
    ranks = [rank for role in taken for rank, at in offered.get(role, []) if at == roles[role]]
    if any(ranks) and not chosen.keys() & set(GOALS):
        # Headers such as "home points" or "home result" need the contents to back them.
        scores = [at for _, at in offered.get("score", []) if contents.suits(table, "score", at)]
        positions, teams = [roles[role] for role in taken], [roles[side] for side in SIDES]
        if scores or len(taken) == 1 or not contents.could_be_goals(table, positions, teams):
            for role in taken:
                del roles[role]
    if not roles.keys() & set(GOALS):
        _take_by_headers(table, roles, offered, ["score"], chosen)
    elif missing := [role for role in GOALS if role not in roles]:
        raise FootyError(
            f"{table.name} has no column for {missing[0]}. {table.describe_headers()} Add "
            f"{option('column', {missing[0]: 'NAME'})}."
        )
    else:
        _follow_the_teams(table, roles, chosen)


def _follow_the_teams(table: Table, roles: dict[str, int], chosen: Mapping[str, str]) -> None:
    """In `Away,Home,Score 1,Score 2`, the first score is the first team's."""
    if roles["away"] < roles["home"] and not chosen.keys() & {*SIDES, *GOALS}:
        first, home = (squash(table.headers[roles[role]]) for role in ("home_goals", "home"))
        if ("1" in first and "1" not in home) or first in ("f", "gf"):
            roles["home_goals"], roles["away_goals"] = roles["away_goals"], roles["home_goals"]


def _require_teams(table: Table, roles: dict[str, int]) -> None:
    missing = [side for side in SIDES if side not in roles]
    if missing:
        advice = option("column", dict.fromkeys(missing, "NAME"))
        raise NotMatchDataError(
            f"{table.name} has no column for {', '.join(missing)}. {table.describe_headers()} "
            f"Add {advice}."
        )


def _note_on_second_table(table: Table, roles: dict[str, int]) -> list[str]:
    header = table.headers[roles["home"]]
    twins = [
        at for at, other in enumerate(table.headers) if other == header and at not in roles.values()
    ]
    if not (
        table.has_header and header.strip() and twins and contents.suits(table, "home", twins[0])
    ):
        return []
    return [
        f"{table.name}: column {twins[0] + 1} is also called {header}, and is not read. If "
        "it holds "
        "more matches, move them under the others."
    ]


def _leave_out_forecasts(table: Table, roles: dict[str, int], chosen: Mapping[str, str]) -> None:
    """In footy's own CSV, a pick's goals and a forecast's expected goals have not happened."""
    headers = set(table.headers)
    forecast_roles: list[str] = []
    if {"expected_points", "probability"} <= headers:
        forecast_roles += GOALS
    if {"home_win", "expected_goals_home"} <= headers:
        forecast_roles += ("home_xg", "away_xg")
    for role in forecast_roles:
        if role not in chosen:
            roles.pop(role, None)


def _is_turned(table: Table, roles: dict[str, int], score_order: str | None) -> bool:
    """A score between the two teams follows their order. Elsewhere it might not."""
    if "score" not in roles:
        return False
    if score_order is not None:
        return score_order == "away-first"
    if roles["home"] == roles["away"]:  # a score follows the order of "City at Rovers"
        matches = map(read_match_line, table.sample(roles["home"]))
        return any(match and match.is_away_first for match in matches)
    if roles["home"] < roles["away"]:
        return False
    if roles["away"] < roles["score"] < roles["home"]:
        return True
    if not contents.filled_cells(table, roles["score"]):
        return False
    answers = " or ".join(option("score_order", order) for order in SCORE_ORDERS)
    raise FootyError(
        f"{table.name} names the away team first, so the scores in "
        f"{table.header(roles['score'])} could start with either side's goals. Add {answers}."
    )
