"""Draw blocks in the terminal. Users' text is never read as markup.

Tables are laid out here, as rich takes ten times as long over one of thousands of rows.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from footy.render.blocks import (
    BarChart,
    Block,
    Column,
    Facts,
    Heading,
    HeatChart,
    Note,
    Table,
    figures,
)
from footy.render.phrases import percent
from footy.teams import plain_text

_NARROWEST_TEXT = 14
_LONGEST_BAR, _LONGEST_LABEL = 40, 30
_BOLD, _DIM = Style(bold=True), Style(dim=True)


class _Screen:
    """It gathers lines, to print them all at once."""

    def __init__(self) -> None:
        self.console = Console()
        self.width = self.console.width
        self.has_blocks = self.console.encoding.startswith("utf")
        self.segments: list[Segment] = []

    def add(self, lines: Iterable[str], style: Style | None = None) -> None:
        self.segments += Segment("\n".join(lines), style), Segment.line()

    def wrapped(self, text: str, width: int) -> list[str]:
        if cell_len(text) <= width:
            return [text]
        return [line.plain.rstrip() for line in Text(text).wrap(self.console, width)]


def show(blocks: Iterable[Block]) -> None:
    screen, previous = _Screen(), None
    for block in blocks:
        if _needs_space(previous, block):
            screen.add([])
        if isinstance(block, Heading):
            screen.add(screen.wrapped(plain_text(block.text), screen.width), _BOLD)
        elif isinstance(block, Note):
            lines = screen.wrapped(plain_text(block.text), screen.width)
            screen.add(lines, _DIM if block.is_quiet else None)
        else:
            _add_table(screen, _as_table(screen, block))
        previous = block
    screen.console.print(Segments(screen.segments), crop=False)


def _needs_space(previous: Block | None, block: Block) -> bool:
    if isinstance(previous, Heading):
        return previous.is_title and not isinstance(block, Note)
    return previous is not None and not (isinstance(previous, Note) and isinstance(block, Note))


def _as_table(screen: _Screen, block: Table | Facts | BarChart | HeatChart) -> Table:
    has_blocks = screen.has_blocks
    if isinstance(block, Facts):
        return Table([Column(), Column()], block.pairs, keys=2)
    if isinstance(block, BarChart):
        labels = min(max(map(cell_len, block.labels)), _LONGEST_LABEL)
        scale = max(4, min(_LONGEST_BAR, screen.width - labels - 11)) / max(block.chances)
        rows = [
            (label, percent(chance), _bar(chance * scale, has_blocks))
            for label, chance in zip(*block, strict=True)
        ]
        return Table([Column(), *figures(""), Column()], rows)
    if isinstance(block, HeatChart):
        shades, most = " ░▒▓█" if has_blocks else " .:*#", max(map(max, block.chances))
        shaded = [
            [
                label,
                *(
                    f"{100 * chance:.1f} {shades[math.floor(4.99 * chance / most)] * 2}"
                    for chance in row
                ),
            ]
            for label, row in zip(block.rows, block.chances, strict=True)
        ]
        return Table(figures("", *block.columns), shaded)
    return block


def _bar(length: float, has_blocks: bool) -> str:
    if not has_blocks:
        return "#" * round(length)
    whole, eighths = divmod(round(length * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def _add_table(screen: _Screen, table: Table) -> None:
    """What is too wide goes on in further tables, each of which repeats the key columns."""
    titles = [column.title.split("\n") for column in table.columns]
    depth = max(map(len, titles)) if any(map(any, titles)) else 0
    columns = [
        ([""] * depth + title)[len(title) :] + [plain_text(str(row[at])) for row in table.rows]
        for at, title in enumerate(titles)
    ]
    widths = [max(map(cell_len, cells), default=0) for cells in columns]
    are_figures = [column.is_figure for column in table.columns]
    least = [
        width if is_figure else min(width, _NARROWEST_TEXT)
        for width, is_figure in zip(widths, are_figures, strict=True)
    ]
    gap = 1 if table.is_compact else 2
    for count, part in enumerate(_parts([gap + w for w in least], table.keys, screen.width + gap)):
        fitted = {at: widths[at] for at in part}
        texts = [at for at in part if not are_figures[at]]
        for _ in range(sum(fitted.values()) + gap * (len(part) - 1) - screen.width):
            if texts and fitted[widest := max(texts, key=fitted.__getitem__)] > 1:
                fitted[widest] -= 1
        laid_out = [_padded(screen, columns[at], fitted[at], are_figures[at]) for at in part]
        rows = [_joined(cells, fitted.values(), " " * gap) for cells in zip(*laid_out, strict=True)]
        if count:
            screen.add([])
        if depth:
            screen.add(filter(None, rows[:depth]), _BOLD)
        if table.rows:
            screen.add(rows[depth:])


def _padded(screen: _Screen, cells: list[str], width: int, is_figure: bool) -> list[str]:
    """A cell that is too wide gets line breaks."""

    def pad(text: str) -> str:
        if (spare := width - cell_len(text)) < 0:
            return "\n".join(
                line + " " * (width - cell_len(line)) for line in screen.wrapped(text, width)
            )
        return " " * spare + text if is_figure else text + " " * spare

    return list(map(pad, cells))


def _joined(cells: Sequence[str], widths: Collection[int], gap: str) -> str:
    row = gap.join(cells)
    if "\n" not in row:
        return row.rstrip()
    return "\n".join(
        gap.join(text or " " * width for text, width in zip(line, widths, strict=True)).rstrip()
        for line in zip_longest(*(cell.split("\n") for cell in cells))
    )


def _parts(widths: Sequence[int], keys: int, room: int) -> Iterator[list[int]]:
    part = list(range(keys))
    for at in range(keys, len(widths)):
        if len(part) > keys and sum(widths[column] for column in part) + widths[at] > room:
            yield part
            part = list(range(keys))
        part.append(at)
    yield part
