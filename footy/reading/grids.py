"""A results grid, with home sides down and away sides across, as one row for each match."""

import re

import numpy as np

from footy.arrays import Array
from footy.reading import cells
from footy.reading.contents import is_name
from footy.reading.scores import is_score
from footy.reading.table import Table, from_columns
from footy.teams import fold, team_key

_FEWEST_TEAMS = 3
_MOST_CAPTIONS = 10
_NAME_COLUMNS = 3  # the names may follow an empty column, or the teams' numbers


def unfold_grid(table: Table) -> Table | None:
    """None if the table is not a grid."""
    if not table.has_header or len(table.headers) <= _FEWEST_TEAMS:
        return None
    for position in range(_NAME_COLUMNS):
        if not any(map(is_name, table.sample(position))):
            continue
        names = table.column(position).cells()
        rows = np.flatnonzero(table.column(position).where(str.strip))
        # Lines such as "Source: ..." may follow the grid.
        while len(rows) > _FEWEST_TEAMS and _is_caption(table, position, rows):
            rows = rows[:-1]
        across = _columns_of(table, position, names[rows].tolist())
        if across is None:
            return None
        table.load(set(across), set())
        grid = np.stack([table.column(at).cells()[rows] for at in across], axis=1)
        return _as_matches(table, position, rows, names[rows], grid) if _is_grid(grid) else None
    return None


def _is_caption(table: Table, position: int, rows: Array) -> bool:
    """Whether the last of the rows is one more than there are columns for, and has no scores."""
    headers = [at for at, header in enumerate(table.headers) if at > position and header.strip()]
    is_spare = 0 < len(rows) - len(headers) <= _MOST_CAPTIONS
    return is_spare and not any(table.column(at).at(rows[-1]).strip() for at in headers)


def _columns_of(table: Table, position: int, names: list[str]) -> list[int] | None:
    """Each team's column: by its name or, under short names or numbers, in the same order."""
    if not _FEWEST_TEAMS <= len(names) < len(table.headers) - position:
        return None
    by_key = {team_key(header): at for at, header in enumerate(table.headers) if at > position}
    if all(team_key(name) in by_key for name in names):
        return [by_key[team_key(name)] for name in names]
    return list(range(position + 1, position + 1 + len(names)))


def _is_grid(grid: Array) -> bool:
    """No team has a score against itself, and most other cells are scores or blanks."""
    others = grid[~np.eye(len(grid), dtype=bool)].tolist()
    filled = [cell for cell in others if not cells.is_blank(cell)]
    has_own_score = any(re.search(r"\d", cell) and is_score(cell) for cell in grid.diagonal())
    return not has_own_score and 2 * sum(map(is_score, filled)) > len(filled)


def _as_matches(table: Table, position: int, rows: Array, names: Array, grid: Array) -> Table:
    down, across = np.nonzero(~np.eye(len(grid), dtype=bool))
    # Wikipedia marks a derby that is still to play with an "a".
    scores = np.where(grid == "a", "", grid)[down, across]
    is_away_down = re.match(r"away\W+home", fold(table.headers[position])) is not None
    headers = ("away", "home", "score") if is_away_down else ("home", "away", "score")
    unfolded = from_columns(
        table.name,
        headers,
        [names[down], names[across], scores],
        lambda row: f"{table.place(int(rows[down[row]]))}, under {names[across[row]]}",
    )
    unfolded.title = table.title
    unfolded.notes.append(f"{table.name} is read as a grid, with the {headers[0]} sides down.")
    return unfolded
