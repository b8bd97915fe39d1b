"""Draw blocks in the terminal. Users' text is never read as markup."""

import math
from collections.abc import Iterable, Iterator, Sequence

from rich import table as rich_table
from rich.cells import cell_len
from rich.console import Console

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


def show(blocks: Iterable[Block]) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    previous = None
    for block in blocks:
        if _needs_space(previous, block):
            console.print()
        if isinstance(block, Heading):
            console.print(plain_text(block.text), style="bold")
        elif isinstance(block, Note):
            console.print(plain_text(block.text), style="dim" if block.is_quiet else None)
        else:
            _print_table(console, _as_table(console, block))
        previous = block


def _needs_space(previous: Block | None, block: Block) -> bool:
    if isinstance(previous, Heading):
        return previous.is_title and not isinstance(block, Note)
    return previous is not None and not (isinstance(previous, Note) and isinstance(block, Note))


def _as_table(console: Console, block: Table | Facts | BarChart | HeatChart) -> Table:
    has_blocks = console.encoding.startswith("utf")
    if isinstance(block, Facts):
        return Table([Column(), Column()], block.pairs, keys=2)
    if isinstance(block, BarChart):
        labels = min(max(map(cell_len, block.labels)), _LONGEST_LABEL)
        scale = max(4, min(_LONGEST_BAR, console.width - labels - 11)) / max(block.chances)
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


def _print_table(console: Console, table: Table) -> None:
    """What is too wide goes on in further tables, each of which repeats the key columns."""
    cells = [[plain_text(str(cell)) for cell in row] for row in table.rows]
    least_widths, gap = [], 1 if table.is_compact else 2
    for at, column in enumerate(table.columns):
        width = max(
            cell_len(text) for text in (*column.title.split("\n"), *(row[at] for row in cells))
        )
        least_widths.append(gap + (width if column.is_figure else min(width, _NARROWEST_TEXT)))
    has_titles = any(column.title for column in table.columns)
    for count, part in enumerate(_parts(least_widths, table.keys, console.width + gap)):
        shown = rich_table.Table(
            box=None, padding=(0, gap, 0, 0), pad_edge=False, show_header=has_titles
        )
        for title, is_figure, *_ in (table.columns[at] for at in part):
            shown.add_column(
                title, justify="right" if is_figure else "left", no_wrap=is_figure, overflow="fold"
            )
        for row in cells:
            shown.add_row(*(row[at] for at in part))
        if count:
            console.print()
        console.print(shown)


def _parts(widths: Sequence[int], keys: int, room: int) -> Iterator[list[int]]:
    part = list(range(keys))
    for at in range(keys, len(widths)):
        if len(part) > keys and sum(widths[column] for column in part) + widths[at] > room:
            yield part
            part = list(range(keys))
        part.append(at)
    yield part
