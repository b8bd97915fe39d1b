"""Read a list of shoot-outs: two teams, the winner, and perhaps a date."""

from functools import partial

import numpy as np

from footy.errors import FootyError
from footy.options import PathLike
from footy.reading.extras import Extras
from footy.reading.headers import find_column, is_header
from footy.reading.options import Reading
from footy.reading.rows import TableReader
from footy.reading.sources import Opener
from footy.reading.table import Table
from footy.teams import team_key

ShootOut = tuple[np.datetime64, str, str, str]  # the date, home team, away team and winner


def read_shoot_outs(path: PathLike, encoding: str | None) -> list[ShootOut]:
    table = next(Opener(encoding, partial(is_header, chosen={})).tables(path), None)
    if not isinstance(table, Table):
        raise table or FootyError(f"{path} holds no shoot-outs.")
    position = find_column(table.headers, "winner")
    if position is None:
        raise FootyError(f"{table.name} has no column 'winner'. {table.describe_headers()}")
    part = TableReader(table, Reading(), {}, team_key, Extras(measures=False)).read()
    found = []
    for row, date, sides in zip(
        part.rows.tolist(), part.matches.dates, part.matches.sides.T, strict=True
    ):
        home, away = (part.matches.teams[team] for team in sides)
        winner = table.column(position).at(row)
        if team_key(winner) not in (team_key(home), team_key(away), ""):
            raise FootyError(
                f"{table.name}, {table.place(row)}: the winner, {winner}, is neither team."
            )
        found.append((date, home, away, winner))
    return found
