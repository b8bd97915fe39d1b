"""Read a user's list of other names for teams."""

from collections.abc import Iterator

from footy.errors import FootyError
from footy.options import PathLike
from footy.reading.headers import find_column
from footy.reading.sources import Opener
from footy.reading.table import Cells, Table
from footy.teams import team_key

_COLUMNS = ("old", "new")


def read_aliases(path: PathLike | None, encoding: str | None) -> Iterator[tuple[str, str]]:
    if path is None:
        return
    table = next(Opener(encoding, _is_header).tables(path), None)
    if not isinstance(table, Table) or not _is_header(table.headers):
        raise FootyError(f"{path} needs a header with the columns old and new.")
    old, new = (table.column(find_column(table.headers, name) or 0).cells() for name in _COLUMNS)
    targets: dict[str, str] = {}
    for row, pair in enumerate(zip(old.tolist(), new.tolist(), strict=True)):
        before, after = map(team_key, pair)
        if bool(before) != bool(after):
            raise FootyError(f"{path}, {table.place(row)}: it needs both an old and a new name.")
        if targets.setdefault(before, after) != after:
            raise FootyError(f"{path}, {table.place(row)}: {pair[0]} already has another new name.")
        if before:
            yield pair


def _is_header(cells: Cells) -> bool:
    return all(find_column(cells, name) is not None for name in _COLUMNS)
