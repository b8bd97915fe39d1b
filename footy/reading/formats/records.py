"""JSON, and lists of dictionaries. Nested keys are joined by dots and read as headers."""

import json
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from footy.arrays import Array
from footy.errors import FootyError, NotMatchDataError
from footy.reading.formats.damage import damage_reported
from footy.reading.table import Table, check_cells, check_size, from_columns

_MAX_CHARACTERS = 200_000_000
_MAX_OBJECTS = 20_000_000
_LONGEST_KEY = 1_000

Record = Mapping[str, object]


def read_json(name: str, text: str) -> Table:
    if len(text) > _MAX_CHARACTERS:
        raise FootyError(f"{name} is past the limit of 200 MB for JSON.")
    if text.count("{") + text.count("[") > _MAX_OBJECTS:
        raise FootyError(f"{name} is past the limit of {_MAX_OBJECTS:,} objects and lists.")
    with damage_reported(f"{name} is not valid JSON"):
        content = _parse(text)
    try:
        table = read_records(name, list(_records_in(content)))
    except RecursionError:
        raise FootyError(f"{name} is nested too deeply.") from None
    if isinstance(content, dict):
        table.competition = str(content.get("name") or "")
    return table


def _parse(text: str) -> object:
    """One document or, as in JSON Lines, one object to a line."""
    lines = text.strip().split("\n")
    if len(lines) > 1 and all(line[:1] == "{" and line.rstrip()[-1:] == "}" for line in lines):
        text = f"[{','.join(lines)}]"
    return json.loads(text)


def _records_in(content: object) -> Iterator[Record]:
    """The longest list of objects and any others like it, or the `matches` of each round."""
    if isinstance(content, dict):
        lists = [list(_records_in(value)) for value in content.values()]
        longest = max(lists, key=len, default=[])
        for records in filter(None, lists):  # such as a list for each round
            if 2 * len(records[0].keys() & longest[0].keys()) > len(
                records[0].keys() | longest[0].keys()
            ):
                yield from records
        if not longest:
            yield from _keyed_records(content)
    elif isinstance(content, list):
        for item in content:
            if isinstance(item, dict) and isinstance(item.get("matches"), list):
                yield from (
                    {"round": item.get("name"), **each} for each in _records_in(item["matches"])
                )
            elif isinstance(item, dict):
                yield item


def _keyed_records(content: Record) -> list[Record]:
    """Matches keyed by their ids; or columns keyed by row, as pandas writes them."""
    values = [value for value in content.values() if isinstance(value, dict)]
    if len(values) < max(2, len(content)) or any(
        value.keys() != values[0].keys() for value in values
    ):
        return []
    if all(str(key).isdecimal() for key in values[0]):
        return [
            {name: column[row] for name, column in zip(content, values, strict=True)}
            for row in values[0]
        ]
    return [*values]


def read_records(name: str, records: Sequence[Record]) -> Table:
    check_size(name, len(records), 0)
    columns: dict[str, Array] = {}
    for row, record in enumerate(records):
        for key, value in _flattened(record, ""):
            if key not in columns:
                check_size(name, len(records), len(columns) + 1)
                check_cells(name, len(records) * (len(columns) + 1))
                if len(key) > _LONGEST_KEY:
                    raise NotMatchDataError(f"{name} has a key of over {_LONGEST_KEY:,} letters.")
                columns[key] = np.empty(len(records), object)
            columns[key][row] = value
    if not columns:
        raise NotMatchDataError(f"{name} holds no list of matches.")
    return from_columns(name, (*columns,), [*columns.values()], lambda row: f"record {row + 1}")


def _flattened(record: Record, prefix: str) -> Iterator[tuple[str, object]]:
    """A pair of numbers becomes a score such as 2-1. Other lists, such as of scorers, are left."""
    for key, value in record.items():
        if isinstance(value, str):  # the commonest, and far quicker to test than a Mapping
            yield f"{prefix}{key}", value
        elif isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
        elif not isinstance(value, list | tuple | set | np.ndarray):
            if value is not None or not prefix:
                yield f"{prefix}{key}", value
        elif len(value) == 2 and all(isinstance(item, int | np.integer) for item in value):
            yield f"{prefix}{key}", "-".join(map(str, value))
