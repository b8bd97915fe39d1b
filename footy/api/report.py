"""What every result has in common."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]


def announce(notes: Iterable[str]) -> None:
    """Notes reach standard error unless the program sets up the `footy` logger otherwise."""
    for note in notes:
        logging.getLogger("footy").warning(note)


@dataclass(frozen=True, kw_only=True)
class Report:
    """The fields are the keys of the command's JSON, apart from those hidden from `repr`."""

    notes: list[str] = field(default_factory=list)

    main_table: ClassVar[str | None] = None

    def __post_init__(self) -> None:
        announce(self.notes)

    def to_dict(self) -> Row:
        own = [each.name for each in fields(self) if each.repr and each.name != "notes"]
        return {name: getattr(self, name) for name in (*own, "notes")}

    def rows(self) -> list[Row]:
        """The command's CSV."""
        whole = self.to_dict()
        return [
            dict(flatten(row)) for row in (whole[self.main_table] if self.main_table else [whole])
        ]

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.rows())


def flatten(row: Row, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Nested keys are joined by underscores, and a list of numbers is numbered from 1."""
    for key, value in row.items():
        if isinstance(value, list) and value and isinstance(value[0], float):
            value = dict(enumerate(value, 1))
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}_")
        elif not isinstance(value, list):
            yield f"{prefix}{key}", value


def records(**columns: Any) -> list[Row]:
    """Rows of plain Python values, from columns that may be arrays."""
    lists = [
        column.tolist() if hasattr(column, "tolist") else column for column in columns.values()
    ]
    return [dict(zip(columns, row, strict=True)) for row in zip(*lists, strict=True)]
