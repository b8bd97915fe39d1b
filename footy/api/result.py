"""What every result has in common."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, ClassVar, NotRequired, TypeAlias, TypedDict, TypeVar, cast

import numpy as np

from footy.api.preview import Preview
from footy.arrays import Array

if TYPE_CHECKING:
    import pandas as pd

Cell: TypeAlias = str | int | float | bool | None
Json: TypeAlias = "Cell | list[Json] | dict[str, Json]"
Row = TypeVar("Row")
FirstRows: TypeAlias = tuple[list[dict[str, Cell]], int]

_TEXT_ROWS, _HTML_ROWS = 10, 20
# The fields that head a result's short table, where it has them.
_HEADING = {
    "competition": "{}",
    "league": "{}",
    "season": "{}",
    "runs": "{:,} runs",
    "matches": "{:,} matches",
    "last_date": "results to {}",
}


class ModelUsed(TypedDict):
    """Which model gave a result, and what was assumed of its teams."""

    name: str
    last_date: str | None
    family: str
    source: str
    newcomers: NotRequired[list[str]]
    adjustments: NotRequired[list[str]]
    idle: NotRequired[list[str]]
    last_matches: NotRequired[dict[str, str]]
    competition: NotRequired[str | None]


def announce(notes: Iterable[str]) -> None:
    """Notes reach standard error unless the program sets up the `footy` logger otherwise."""
    for note in notes:
        logging.getLogger("footy").warning(note)


@dataclass(frozen=True, kw_only=True, eq=False)
class Result:
    """The fields are the keys of the command's JSON, apart from those hidden from `repr`."""

    notes: list[str] = field(default_factory=list)

    main_table: ClassVar[str | None] = None

    def __init_subclass__(cls) -> None:
        # `dataclass` writes a repr of every field unless the class itself has one.
        cls.__repr__ = cls.__repr__  # type: ignore[method-assign]

    def __post_init__(self) -> None:
        announce(self.notes)

    def __repr__(self) -> str:
        return Preview.of(self._heading(), *self._first_rows(_TEXT_ROWS)).text()

    def _repr_html_(self) -> str:
        return Preview.of(self._heading(), *self._first_rows(_HTML_ROWS)).html()

    def _heading(self) -> str:
        own = vars(self)
        facts = [form.format(own[name]) for name, form in _HEADING.items() if own.get(name)]
        if (model := own.get("model")) and model["last_date"]:
            facts.append(f"ratings to {model['last_date']}")
        return ": ".join(filter(None, [type(self).__name__, ", ".join(facts)]))

    def _first_rows(self, count: int) -> FirstRows:
        """At most `count` rows to show, and how many there are in all."""
        table = getattr(self, self.main_table) if self.main_table else self.rows()
        return [flat(row) for row in table[:count]], len(table)

    def to_dict(self) -> dict[str, Json]:
        """The command's JSON."""
        own = [each.name for each in fields(self) if each.repr and each.name != "notes"]
        return {name: getattr(self, name) for name in (*own, "notes")}

    def rows(self) -> list[dict[str, Cell]]:
        """The command's CSV."""
        table = getattr(self, self.main_table) if self.main_table else [self.to_dict()]
        return [flat(row) for row in table]

    def row_batches(self) -> Iterator[list[dict[str, Cell]]]:
        """The same rows, a few at a time if there may be very many. All have the first's keys."""
        yield self.rows()

    def to_frame(self) -> "pd.DataFrame":
        """The command's CSV, as a DataFrame."""
        import pandas as pd

        return pd.DataFrame(self.rows())


def as_json(row: Mapping[str, object]) -> dict[str, Json]:
    """Typed rows hold only what JSON can."""
    return cast(dict[str, Json], row)


def flat(row: Mapping[str, object]) -> dict[str, Cell]:
    """Nested keys are joined by underscores, and a list of numbers is numbered from 1."""
    return dict(_flattened(row, ""))


def _flattened(row: Mapping[str, object], prefix: str) -> Iterator[tuple[str, Cell]]:
    for key, value in row.items():
        if isinstance(value, list) and value and isinstance(value[0], float):
            value = dict(enumerate(value, 1))
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}_")
        elif not isinstance(value, list):
            yield f"{prefix}{key}", cast(Cell, value)


def with_none_for_nan(values: Array) -> Array:
    return np.where(values == values, values.astype(object), np.array(None))


def rows_of(kind: type[Row], /, **columns: Array | Sequence[object]) -> list[Row]:
    """Rows of plain Python values, from columns that may be arrays."""
    lists = [
        column if isinstance(column, Sequence) else column.tolist() for column in columns.values()
    ]
    return cast(
        list[Row], [dict(zip(columns, row, strict=True)) for row in zip(*lists, strict=True)]
    )
