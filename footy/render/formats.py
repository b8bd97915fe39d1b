"""JSON and CSV."""

import csv
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from footy.api.result import Result
from footy.errors import FootyError
from footy.storage.saving import write_whole
from footy.teams import plain_text

_FORECASTS = b"date,home,away,home_goals,away_goals,home_win,draw,away_win"
_FORECASTS_HEADERS = (
    b"",
    _FORECASTS,
    _FORECASTS + b",competition,market_home_win,market_draw,market_away_win",
)


def as_json(report: Result) -> str:
    return json.dumps(report.to_dict(), allow_nan=False) + "\n"


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    return _text_cell(value)


@lru_cache(maxsize=4096)
def _text_cell(value: str) -> str:
    # A spreadsheet would run such a cell as a formula; the apostrophe makes it text.
    text = plain_text(value)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def as_csv(rows: Sequence[Mapping[str, object]], has_header: bool = True) -> str:
    text = io.StringIO()
    names = list(dict.fromkeys(name for row in rows for name in row))
    writer = csv.writer(text, lineterminator="\n")
    if has_header:
        writer.writerow(map(_cell, names))
    writer.writerows([_cell(row.get(name)) for name in names] for row in rows)
    return text.getvalue()


def csv_parts(report: Result) -> Iterator[str]:
    for at, rows in enumerate(report.row_batches()):
        yield as_csv(rows, has_header=at == 0)


def require_forecasts_target(path: Path) -> None:
    """Forecasts replace only earlier forecasts, and so never the results that they came from."""
    if path.is_file():
        with path.open("rb") as file:
            if file.readline(200).strip() not in _FORECASTS_HEADERS:
                raise FootyError(
                    f"{path} holds something else, so it is left alone. Choose another name."
                )


def write_csv(path: Path, rows: Sequence[Mapping[str, object]]) -> None:
    write_whole(path, as_csv(rows).encode(errors="replace"))
