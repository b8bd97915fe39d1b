"""The short table that stands for a result at a prompt or in a notebook."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from footy.teams import plain_text
from footy.wording import counted, shortened

_MOST_COLUMNS = 12
_LONGEST_CELL = 40
_LONGEST_LINE = 200
_DETAIL = re.compile(r"(positions|standard_errors)_.*")
_SCORES = ("rps", "log_loss", "brier")  # forecasters differ in the fourth place


class Column(NamedTuple):
    name: str
    cells: list[str]
    is_text: bool


class Preview(NamedTuple):
    """`rest` says what the `columns` leave out."""

    title: str
    columns: list[Column]
    rest: str

    @classmethod
    def of(cls, title: str, rows: Sequence[Mapping[str, object]], total: int) -> "Preview":
        """From the first `rows` of `total`. A lone row is set down the page, so it all fits."""
        title = shortened(plain_text(title), _LONGEST_LINE)
        names = dict.fromkeys(name for row in rows for name in row if not _DETAIL.fullmatch(name))
        values = {name: [row.get(name) for row in rows] for name in names}
        columns = [
            _column(name, own)
            for name, own in values.items()
            if any(each not in (None, "") for each in own)
        ]
        most = _MOST_COLUMNS * (2 if total == 1 else 1)
        left_out = {"more row": total - len(rows), "more column": len(columns) - most}
        rest = " and ".join(counted(count, noun) for noun, count in left_out.items() if count > 0)
        columns = columns[:most]
        if total == 1:
            columns = [
                Column("", [column.name for column in columns], True),
                Column("", [column.cells[0] for column in columns], True),
            ]
        return cls(title, columns, f"... {rest}" if rest else "" if total else "No rows")

    @property
    def _has_header(self) -> bool:
        return any(column.name for column in self.columns)

    def text(self) -> str:
        padded = []
        for name, cells, is_text in self.columns:
            texts = [name, *cells] if self._has_header else cells
            width = max(map(len, texts))
            padded.append([each.ljust(width) if is_text else each.rjust(width) for each in texts])
        lines = ("  ".join(row).rstrip() for row in zip(*padded, strict=True))
        return "\n".join(filter(None, [self.title, *lines, self.rest]))

    def html(self) -> str:
        def row(tag: str, texts: Sequence[str]) -> str:
            cells = (
                f'<{tag} style="text-align:{"left" if column.is_text else "right"}">'
                f"{escape(text)}</{tag}>"
                for column, text in zip(self.columns, texts, strict=True)
            )
            return f"<tr>{''.join(cells)}</tr>"

        head = row("th", [column.name for column in self.columns]) if self._has_header else ""
        lines = zip(*(column.cells for column in self.columns), strict=True)
        body = "".join(row("td", line) for line in lines)
        # The classes keep Jupyter from typesetting what lies between two dollar signs.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(self.title)}</b></p>'
            f"<table><thead>{head}</thead><tbody>{body}</tbody></table><p>{self.rest}</p></div>"
        )


def _column(name: str, values: Sequence[object]) -> Column:
    largest = max((abs(each) for each in values if isinstance(each, float)), default=0)
    decimals = 4 if name in _SCORES else 3 if largest <= 1 else 2 if largest < 20 else 1
    is_text = any(isinstance(each, str) for each in values)
    return Column(_cell(name, 0), [_cell(each, decimals) for each in values], is_text)


def _cell(value: object, decimals: int) -> str:
    if value is None or value != value:
        return "-"
    if not isinstance(value, float):
        return shortened(plain_text(str(value)), _LONGEST_CELL)
    # Only what is impossible or certain shows as a chance of 0 or 1.
    if decimals == 3 and 0 < value < 0.0005:
        return "<0.001"
    if decimals == 3 and 0.9995 <= value < 1:
        return ">0.999"
    return f"{value:z.{decimals}f}" if abs(value) < 1e7 else f"{value:.1e}"
