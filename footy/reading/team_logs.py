"""A log with a row for each team in each match, as one row for each match."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from footy.arrays import Array, Ints
from footy.errors import FootyError
from footy.reading import cells, contents
from footy.reading.headers import GOALS, SIDES, candidates, find_column, squash
from footy.reading.table import Column, Table, from_columns
from footy.teams import fold, team_key
from footy.wording import counted, option

_OWN, _THEIR = "(team|own|our)?", "(opp|opponents?|opposition|their)"
_AGAINST = "(against|conceded|allowed|opp|opponent)"
# For each figure, the headers of the team's own and of its opponent's.
_FIGURES = {
    "goals": (
        rf"gf|f|for|scored|{_OWN}(goals?|score|pts|points)(for|scored)?",
        rf"ga|a|against|conceded|missed|{_THEIR}(team)?(goals?|score|pts|points)|(goals?|score|pts|points){_AGAINST}",
    ),
    "xg": (rf"{_OWN}xg(f|for)?", rf"xga|{_THEIR}xg|xg{_AGAINST}"),
    "shots": (rf"{_OWN}shots(for)?", rf"{_THEIR}shots|shots{_AGAINST}"),
}
_VENUE_HEADER = re.compile(
    "venue|(is|was|at)?home(game|team|match)?|homeaway|ha|side|location|where|"
)
_HOME, _AWAY, _NEUTRAL = 1, -1, 0
_VENUES = {
    **dict.fromkeys(("home", "h", "vs", "v", "local", "casa", "heim", "thuis"), _HOME),
    **dict.fromkeys(("away", "a", "@", "at", "road", "visitante", "fora", "uit"), _AWAY),
    **dict.fromkeys(("neutral", "n"), _NEUTRAL),
}
_MATCH_ID = re.compile("(match|game|fixture|event)(id|no|number)?")
_KEPT_ROLES = (
    "date",
    "year",
    "month",
    "day",
    "season",
    "competition",
    "round",
    "country",
    "status",
)


def fold_team_log(table: Table, chosen: Mapping[str, str]) -> Table | None:
    """None if the table is not such a log."""
    found = _team_and_opponent(table, chosen) if table.has_header else None
    if found is None:
        return None
    teams, opponents, twins = found
    venue_column, venues = _venues(table)
    columns = {"home": teams, "away": opponents}
    columns |= _figures(table, chosen, twins)
    for name in [name for name in columns if name.startswith("home")]:
        own, other = columns[name], columns["away" + name[4:]]
        columns[name] = np.where(venues == _AWAY, other, own)
        columns["away" + name[4:]] = np.where(venues == _AWAY, own, other)
    columns["neutral"] = np.where(venues == _NEUTRAL, "true", "false").astype(object)
    kept = {
        at: table.headers[at]
        for role in _KEPT_ROLES
        for _, at in candidates(table.headers).get(role, [])[:1]
    }
    kept |= {
        at: table.headers[at]
        for role in chosen.keys() - {*SIDES, *GOALS, "score"}
        if (at := find_column(table.headers, chosen[role])) is not None
    }
    table.load(set(kept), set())
    columns |= {header: table.column(at).cells() for at, header in kept.items()}
    rows = _one_row_each(columns, teams, [*kept.values()])
    return _as_table(table, columns, rows, venue_column)


def _team_and_opponent(
    table: Table, chosen: Mapping[str, str]
) -> tuple[Array, Array, Ints | None] | None:
    """Their names and, where rows pair up by a match id, each row's twin."""
    offered = candidates(table.headers)
    if not offered.keys() & {"opponent", "team"}:
        return None

    def first_with_names(role: str) -> int | None:
        named = (at for rank, at in offered.get(role, []) if rank < 4)
        return next((at for at in named if _holds_names(table, at)), None)

    opponent, team = first_with_names("opponent"), first_with_names("team")
    if chosen.get("home"):
        team = find_column(table.headers, chosen["home"])
    elif first_with_names("home") is not None:
        return None
    if opponent is not None and team is None and _venues(table)[0] is not None:
        raise FootyError(
            f"{table.name} lists opponents, but does not say whose. Add a Team column, or name "
            f"it with {option('column', {'home': 'NAME'})}."
        )
    if team is None or (opponent is not None and chosen.get("home") and _venues(table)[0] is None):
        return None
    teams = table.column(team).cells()
    if opponent is not None:
        return teams, table.column(opponent).cells(), None
    twins = None if chosen.get("away") else _twins(table)
    return None if twins is None else (teams, teams[twins], twins)


def _holds_names(table: Table, position: int) -> bool:
    return _read_venues(table, position) is None and contents.suits(table, "home", position)


def _twins(table: Table) -> Ints | None:
    """Each row's other half, if some column of match ids has each id exactly twice."""
    for position, header in enumerate(table.headers):
        if _MATCH_ID.fullmatch(squash(header)):
            ids = table.column(position).codes
            if len(ids) and (np.bincount(ids)[ids] == 2).all():
                pairs = np.argsort(ids, kind="stable").reshape(-1, 2)
                twins = np.empty(len(ids), np.intp)
                twins[pairs] = pairs[:, ::-1]
                return twins
    return None


def _venues(table: Table) -> tuple[int | None, Ints]:
    """The column that says who was at home, and what it says. Without one, nobody was."""
    for position, header in enumerate(table.headers):
        if _VENUE_HEADER.fullmatch(squash(header)):
            venues = _read_venues(table, position)
            if venues is not None:
                return position, venues
    return None, np.full(len(table.values(0)), _NEUTRAL)


def _read_venues(table: Table, position: int) -> Ints | None:
    column, header = table.column(position), table.headers[position]
    words = {fold(text) for text in column.texts} - {"", fold(header)}
    if words and words <= _VENUES.keys():
        blank = _HOME if words <= {"@", "at", "n"} else _NEUTRAL
        return column.read(lambda text: _VENUES.get(fold(text), blank), int)
    if words and "home" in squash(header) and all(cells.flag(word) is not None for word in words):
        return column.read(lambda text: _HOME if cells.flag(text) else _AWAY, int)
    return None


def _figures(table: Table, chosen: Mapping[str, str], twins: Ints | None) -> dict[str, Array]:
    """Goals, xG and shots, with the team's own under `home_` for now."""
    texts = [squash(header) for header in table.headers]

    def find(pattern: str, role: str) -> int | None:
        if chosen.get(role):
            return find_column(table.headers, chosen[role])
        named = [at for at, text in enumerate(texts) if re.fullmatch(pattern, text)]
        named.sort(key=lambda at: texts[at].endswith(("pts", "points")))  # often league points
        return next((at for at in named if contents.suits(table, "home_goals", at)), None)

    figures = {}
    for kind, (own_header, their_header) in _FIGURES.items():
        own, their = find(own_header, f"home_{kind}"), find(their_header, f"away_{kind}")
        if own is not None and (their is not None or twins is not None):
            values = table.column(own).cells()
            figures[f"home_{kind}"] = values
            figures[f"away_{kind}"] = (
                values[twins] if their is None else table.column(their).cells()
            )
    if "home_goals" not in figures:
        figures |= _split_scores(table, chosen)
    return figures


def _split_scores(table: Table, chosen: Mapping[str, str]) -> dict[str, Array]:
    """From "2-1" or "W 2-1". A result letter shows which figure is the team's own."""
    named = [at for _, at in candidates(table.headers).get("score", [])]
    if chosen.get("score"):
        named = [at for at in [find_column(table.headers, chosen["score"])] if at is not None]
    scored = [
        at for at in named if any(re.search(r"\d\s*[-–:]\s*\d", cell) for cell in table.sample(at))
    ]
    if not scored:
        return {}
    texts = table.column(scored[0]).cells()
    for letters in (at for at in named if contents.holds_result_codes(table, at)):
        texts = table.column(letters).cells() + " " + texts
    column = Column.of(texts)
    if _venues(table)[0] is not None and not any(
        re.match(r"\s*[wl]", fold(t)) for t in column.texts
    ):
        raise FootyError(
            f"{table.name}: the scores in {table.header(scored[0])} could start with the team's "
            "goals or with the home side's. Add columns GF and GA, or a Result of W, D or L."
        )
    pairs = column.read(_own_goals_first, object).reshape(-1, 2)
    return {"home_goals": pairs[:, 0], "away_goals": pairs[:, 1]}


def _own_goals_first(cell: str) -> tuple[str, str]:
    found = re.search(r"(\d{1,4})\s*[-–:]\s*(\d{1,4})", cell)
    if found is None:
        return cell, cell
    own, other = found.groups()
    letter = fold(cell)[0]
    is_turned = (letter == "w" and int(own) < int(other)) or (
        letter == "l" and int(own) > int(other)
    )
    return (other, own) if is_turned else (own, other)


def _one_row_each(columns: dict[str, Array], teams: Array, labels: list[str]) -> Ints:
    """The two halves of a match agree. A rematch is a second such row from the same team."""
    home, away, own = (
        Column.of(names).read(team_key, object)
        for names in (columns["home"], columns["away"], teams)
    )
    goals = [columns.get(role, np.full(len(own), "")) for role in GOALS]
    turns = (columns["neutral"] == "true") & (away < home)  # on neutral ground, either may be first
    rows = pd.DataFrame(
        {
            "first": np.where(turns, away, home),
            "second": np.where(turns, home, away),
            "first_goals": np.where(turns, goals[1], goals[0]),
            "second_goals": np.where(turns, goals[0], goals[1]),
            **{f"label {label}": columns[label] for label in labels if _is_when(label)},
        }
    )
    rows["meeting"] = rows.assign(own=own).groupby([*rows.columns, "own"]).cumcount()
    return np.flatnonzero(~rows.duplicated().to_numpy())


def _is_when(header: str) -> bool:
    return bool(candidates((header,)).keys() & {"date", "year", "month", "season"})


def _as_table(table: Table, columns: dict[str, Array], rows: Ints, venue: int | None) -> Table:
    folded = from_columns(
        table.name,
        tuple(columns),
        [values[rows] for values in columns.values()],
        lambda row: table.place(int(rows[row])),
    )
    folded.title = table.title
    venues = "No column says who was at home, so all are taken as on neutral ground."
    if venue is not None:
        venues = f"{table.header(venue)} says who was at home."
    folded.notes.append(
        f"{table.name} has a row for each team, and is read as {counted(len(rows), 'match')}. {venues}"
    )
    return folded
