"""Read a list of shoot-outs: two teams, the winner, and perhaps a date."""

from functools import partial
from pathlib import Path

import numpy as np

from footy.errors import FootyError
from footy.reading.layout import find_column, found_in, is_header
from footy.reading.opening import open_tables
from footy.reading.rows import Reading, TableReader
from footy.reading.tables import cell_text
from footy.teams import team_key


def read_shoot_outs(path: Path, encoding: str | None) -> list[tuple[np.datetime64, str, str, str]]:
    """The date, home team, away team and winner of each."""
    table = next(open_tables(path, encoding, partial(is_header, chosen={})))
    column = find_column(table.headers, "winner")
    if column is None:
        raise FootyError(f"{table.name} has no column 'winner'. {found_in(table)}")
    reader = TableReader(table, Reading({}, {}, measures=False))
    matches, _ = reader.read()
    winners = table.load({column}, set())[column][reader.kept]
    found = []
    for row, date, sides, cell in zip(
        np.flatnonzero(reader.kept), matches.dates, matches.sides.T, winners, strict=True
    ):
        home, away, winner = matches.teams[sides[0]], matches.teams[sides[1]], cell_text(cell)
        found.append((date, home, away, winner))
        if team_key(winner) not in (team_key(home), team_key(away), ""):
            raise FootyError(
                f"{table.name}, {table.place(int(row))}: the winner, {winner}, is neither team."
            )
    return found
