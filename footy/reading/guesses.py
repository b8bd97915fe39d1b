"""Find roles from the contents, where the headers say nothing. Each guess is told to the user."""

import re
from collections.abc import Callable, Mapping

from footy.errors import FootyError
from footy.reading import contents
from footy.reading.headers import GOALS, SIDES, Candidates, squash
from footy.reading.match_lines import read_match_line
from footy.reading.table import Table
from footy.wording import option

_COLUMNS_SEARCHED = 40
_NOT_THE_RESULT = re.compile(
    "^ht|half|halb|1t$|agg|pen|tip|pick|predict|forecast|leg|last|prev|h2h|record|series|form"
    "|rank|pos|seed|^id|id$|odds|corner|card|shot"
)
_NOT_THE_DATE = re.compile("update|created|modif|scrap|birth|dob|fetch|download|added|last|prev")


def the_only(table: Table, role: str, positions: list[int]) -> int:
    """The first of columns that all say the same. If they differ, the user must choose."""
    width = 10 if role == "date" else None  # a date with and without its time
    table.load(set(positions), set())
    versions = {tuple(table.column(at).read(lambda cell: cell[:width], object)) for at in positions}
    if len(versions) == 1:
        return positions[0]
    names = [table.header(position) for position in positions]
    is_nameable = table.has_header and len(set(names)) == len(names)
    choices = names if is_nameable else [str(position + 1) for position in positions]
    answers = " or ".join(option("column", {role: choice}) for choice in choices[:4])
    raise FootyError(
        f"{table.name}: {' and '.join(names)} could each be the {role} column. Choose with "
        f"{answers}."
    )


def _spare_columns(
    table: Table, roles: dict[str, int], test: Callable[[Table, int], bool], unless: re.Pattern[str]
) -> list[int]:
    spare = [
        position
        for position, header in enumerate(table.headers[:_COLUMNS_SEARCHED])
        if position not in roles.values()
        and not (table.has_header and unless.search(squash(header)))
    ]
    table.load(set(spare), set())
    return [position for position in spare if test(table, position)]


def find_matches(table: Table, roles: dict[str, int]) -> None:
    """Both teams in one cell, as in "Rovers v City"."""
    found = _spare_columns(table, roles, contents.could_be_matches, _NOT_THE_RESULT)
    if found:
        roles["home"] = roles["away"] = found[0]


def fill_by_contents(table: Table, roles: dict[str, int], chosen: Mapping[str, str]) -> list[str]:
    """Add a score and a date under headers that say nothing. Gives notes on what was taken."""
    taken: dict[str, int] = {}
    if not (roles.keys() | chosen.keys()) & {"score", *GOALS} and not _names_hold_scores(
        table, roles
    ):
        taken |= _find_score(table, roles)
    if not (roles.keys() | chosen.keys()) & {"date", "month"}:
        dates = _spare_columns(table, roles | taken, contents.could_be_dates, _NOT_THE_DATE)
        if not dates and "time" in roles and contents.suits(table, "date", roles["time"]):
            dates = [roles.pop("time")]  # such as "12.08. 15:00"
        if dates:
            taken["date"] = the_only(table, "date", dates)
    roles |= taken
    return [
        f"{table.name}: {table.header(position)} is read as {role}, from its contents."
        for role, position in taken.items()
    ]


def _names_hold_scores(table: Table, roles: dict[str, int]) -> bool:
    if roles["home"] != roles["away"]:
        return False
    matches = map(read_match_line, table.sample(roles["home"]))
    return any(match and match.score for match in matches)


def _find_score(table: Table, roles: dict[str, int]) -> dict[str, int]:
    scores = _spare_columns(table, roles, contents.could_be_scores, _NOT_THE_RESULT)
    if scores:
        return {"score": the_only(table, "score", scores)}
    sides = sorted(SIDES, key=roles.__getitem__)
    first, second = (roles[side] for side in sides)

    def is_unnamed_number(table: Table, position: int) -> bool:
        is_placed = first < position < second or not table.headers[position].strip()
        return is_placed and contents.suits(table, "home_goals", position)

    numbers = _spare_columns(table, roles, is_unnamed_number, _NOT_THE_RESULT)
    numbers = [position for position in numbers if position > first]
    if len(numbers) == 2 and contents.could_be_goals(table, numbers, [first, second]):
        return {f"{side}_goals": position for side, position in zip(sides, numbers, strict=True)}
    return {}


def without_header(table: Table) -> Candidates:
    """Accept only two teams, and perhaps their goals or score and a date."""
    tests: dict[str, Callable[[int], bool]] = {
        "date": lambda at: contents.could_be_dates(table, at) or _is_day_number(table, at),
        "goals": lambda at: contents.suits(table, "home_goals", at),
        "score": lambda at: contents.could_be_scores(table, at),
        "team": lambda at: contents.suits(table, "home", at),
    }
    found: dict[str, list[int]] = {kind: [] for kind in tests}
    for position in range(min(len(table.headers), _COLUMNS_SEARCHED)):
        kind = next((kind for kind, test in tests.items() if test(position)), None)
        if kind is not None:
            found[kind].append(position)
    has_usable_score = (len(found["goals"]), len(found["score"])) in ((2, 0), (0, 1), (0, 0))
    if len(found["team"]) != 2 or len(found["date"]) > 1 or not has_usable_score:
        return {}
    if any(contents.could_be_matches(table, position) for position in found["team"]):
        return {}
    if not (found["goals"] or found["score"]) and not _all_filled(table, found["team"]):
        return {}  # any text has some lines with a comma
    roles = dict(zip(SIDES, found["team"], strict=True))
    roles |= zip(GOALS, found["goals"], strict=False)
    roles |= {kind: found[kind][0] for kind in ("score", "date") if found[kind]}
    # Rank 1, so that the goals are checked against the teams as other guesses are.
    return {role: [(int(role in GOALS), position)] for role, position in roles.items()}


def _all_filled(table: Table, positions: list[int]) -> bool:
    home, away = (table.column(position).where(str.strip) for position in positions)
    return bool((home == away).mean() >= 0.9)


def _is_day_number(table: Table, position: int) -> bool:
    filled = contents.filled_cells(table, position)
    return bool(filled) and all(re.fullmatch(r"4\d{4}|(19|20)\d{6}", cell) for cell in filled)
