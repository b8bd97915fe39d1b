"""A log with a row for each team in each match, as one row for each match."""

import re
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from footy.arrays import Array, Ints
from footy.errors import FootyError
from footy.reading import contents
from footy.reading.headers import GOALS, SIDES, candidates, find_column, squash
from footy.reading.table import Column, Table, from_columns
from footy.reading.venues import AWAY, NEUTRAL, find_venues, venues_in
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
_MATCH_ID = re.compile("(match|game|fixture|event)(id|no|number)?")
_KEPT_ROLES = "date year month day season competition round country gender status notes"


def fold_team_log(
    table: Table, chosen: Mapping[str, str], also_kept: Iterable[str]
) -> Table | None:
    """None if the table is not such a log. `also_kept` names other columns that are needed."""
    found = _team_and_opponent(table, chosen) if table.has_header else None
    if found is None:
        return None
    teams, opponents, twins = found
    venues, opponents, venue_source = find_venues(table, opponents)
    if venue_source is None and twins is None and chosen.get("home") and chosen.get("away"):
        return None  # the user says that one side is always at home
    is_away = venues == AWAY
    columns = {"home": teams, "away": opponents} | _figures(table, chosen, twins, venues)
    for name in [name for name in columns if name.startswith("home")]:
        own, other = columns[name], columns["away" + name[4:]]
        columns[name], columns["away" + name[4:]] = np.where(is_away, [other, own], [own, other])
    columns["neutral"] = np.where(venues == NEUTRAL, "true", "false").astype(object)
    offered = candidates(table.headers)
    kept = {offered[role][0][1] for role in _KEPT_ROLES.split() if role in offered}
    named = [*also_kept, *(chosen[role] for role in chosen.keys() - {*SIDES, *GOALS, "score"})]
    kept |= {at for name in named if (at := find_column(table.headers, name)) is not None}
    table.load(kept, set())
    labels = {table.headers[at]: table.column(at).cells() for at in sorted(kept)}
    columns |= {header: values for header, values in labels.items() if header not in columns}
    return _as_table(table, columns, _one_row_each(columns, teams, list(labels)), venue_source)


def _team_and_opponent(
    table: Table, chosen: Mapping[str, str]
) -> tuple[Array, Array, Ints | None] | None:
    """Their names and, where rows pair up by a match id, each row's twin."""
    offered = candidates(table.headers)
    if not offered.keys() & {"opponent", "team"}:
        return None

    def first_with_names(role: str) -> int | None:
        named = [
            (rank, at)
            for rank, at in offered.get(role, [])
            if rank < 4 and venues_in(table, at) is None
        ]
        # Ids are ranked 1, and stand in where there are no names.
        return next(
            (
                at
                for rank, at in named
                if contents.suits(table, "home", at) or (rank and role != "home")
            ),
            None,
        )

    opponent, team = first_with_names("opponent"), first_with_names("team")
    if chosen.get("home"):
        team = find_column(table.headers, chosen["home"])
    elif first_with_names("home") is not None:
        return None
    if opponent is None:
        twins = None if team is None or chosen.get("away") else _twins(table)
        if team is None or twins is None:
            return None
        return table.column(team).cells(), table.column(team).cells()[twins], twins
    opponents = table.column(opponent).cells()
    if team is not None:
        return table.column(team).cells(), opponents, None
    if find_venues(table, opponents).source is None:
        return None
    if not chosen.get("home"):
        raise FootyError(
            f"{table.name} lists opponents, but does not say whose. Give the team's name, or its "
            f"column's, with {option('column', {'home': 'NAME'})}."
        )
    return np.full(len(opponents), chosen["home"], object), opponents, None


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


def _figures(
    table: Table, chosen: Mapping[str, str], twins: Ints | None, venues: Ints
) -> dict[str, Array]:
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
    sided = _goals_by_side(table, chosen)
    if sided is not None:
        figures["home_goals"], figures["away_goals"] = np.where(venues == AWAY, sided[::-1], sided)
    elif "home_goals" not in figures:
        figures |= _split_scores(table, chosen, bool(venues.any()))
    return figures


def _goals_by_side(table: Table, chosen: Mapping[str, str]) -> Array | None:
    """Some logs give the home side's goals and the visitors', in place of for and against."""
    offered, positions = candidates(table.headers), []
    for role in GOALS:
        named = [at for rank, at in offered.get(role, []) if rank == 0]
        if not named or (chosen.get(role) and find_column(table.headers, chosen[role]) != named[0]):
            return None
        positions.append(named[0])
    return np.stack([table.column(position).cells() for position in positions])


def _split_scores(table: Table, chosen: Mapping[str, str], has_venues: bool) -> dict[str, Array]:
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
    if has_venues and not any(re.match(r"\s*[wl]", fold(t)) for t in column.texts):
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


def _as_table(table: Table, columns: dict[str, Array], rows: Ints, venue: str | None) -> Table:
    folded = from_columns(
        table.name,
        tuple(columns),
        [values[rows] for values in columns.values()],
        lambda row: table.place(int(rows[row])),
    )
    folded.title = table.title
    venues = "No column says who was at home, so all are taken as on neutral ground."
    if venue is not None:
        venues = f"{venue} says who was at home."
    folded.notes.append(
        f"{table.name} has a row for each team, and is read as "
        f"{counted(len(rows), 'match')}. {venues}"
    )
    return folded
