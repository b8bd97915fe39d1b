"""Tables, bars and lines for the terminal. Users' text is never read as markup."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table

from footy.teams import plain_text
from footy.wording import listed

_NARROWEST_TEXT = 14


def console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)


def has_blocks() -> bool:
    return console().encoding.startswith("utf")


def say(text: str = "", style: str | None = None) -> None:
    console().print(plain_text(text), style=style)


def heading(text: str) -> None:
    say(text, "bold")


def percent(chance: float | None) -> str:
    """Only what is impossible or certain shows as 0% or 100%."""
    if chance is None:
        return "-"
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance >= 0.9995 else f"{chance:.1%}"


def figure(value: float | None, spec: str = ".2f") -> str:
    return "-" if value is None else format(value, spec)


def bar(share: float, width: int) -> str:
    whole, eighths = divmod(round(share * width * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip() if has_blocks() else "#" * round(share * width)


def bars(labels: Sequence[str], chances: Sequence[float]) -> None:
    width = max(4, min(40, console().width - min(max(map(cell_len, labels)), 30) - 11))
    rows = [
        (label, percent(p), bar(p / max(chances), width))
        for label, p in zip(labels, chances, strict=True)
    ]
    table(["", ">", ""], rows, show_header=False)


def table(
    headers: Sequence[str],
    rows: Iterable[Sequence[object]],
    keys: int = 1,
    show_header: bool = True,
    gap: int = 2,
) -> None:
    """A header that starts with ">" is right-aligned, and its cells are never wrapped.

    What is too wide goes on in further tables, each of which repeats the first `keys` columns.
    """
    cells = [[plain_text(str(cell)) for cell in row] for row in rows]
    titles = [header.removeprefix(">") for header in headers]
    is_figure = [header.startswith(">") for header in headers]
    widths = [
        max(cell_len(text) for text in (*title.split("\n"), *(row[at] for row in cells)))
        for at, title in enumerate(titles)
    ]
    least = [
        width if fixed else min(width, _NARROWEST_TEXT)
        for width, fixed in zip(widths, is_figure, strict=True)
    ]
    for count, part in enumerate(_parts(least, keys, gap)):
        columns = (
            Column(
                titles[at],
                justify="right" if is_figure[at] else "left",
                no_wrap=is_figure[at],
                overflow="fold",
            )
            for at in part
        )
        shown = Table(
            *columns, box=None, padding=(0, gap, 0, 0), pad_edge=False, show_header=show_header
        )
        for row in cells:
            shown.add_row(*(row[at] for at in part))
        if count:
            say()
        console().print(shown)


def _parts(widths: Sequence[int], keys: int, gap: int) -> Iterator[list[int]]:
    part = list(range(keys))
    for at in range(keys, len(widths)):
        if (
            len(part) > keys
            and sum(widths[column] + gap for column in part) + widths[at] > console().width
        ):
            yield part
            part = list(range(keys))
        part.append(at)
    yield part


def facts(pairs: Iterable[tuple[str, object]]) -> None:
    table(["", ""], [pair for pair in pairs if pair[1]], keys=2, show_header=False)


def shade(chance: float, most: float) -> str:
    shades = " ░▒▓█" if has_blocks() else " .:*#"
    return shades[min(4, math.floor(4.99 * chance / most))]


def model_lines(about: dict[str, Any] | None) -> None:
    """Which model gave the result, and any what-if that changed it."""
    say()
    if about is None:
        say("From two independent Poisson rates; no model.", "dim")
        return
    if about.get("newcomers"):
        say(f"Rated as a typical newcomer, for want of results: {listed(about['newcomers'])}.")
    if about.get("idle"):
        say(f"No recent results, so the rating is rough: {listed(about['idle'])}.")
    if about.get("adjustments"):
        say(f"What if: {'; '.join(about['adjustments'])}.")
    last = f"last match {about['last_date']}" if about["last_date"] else "undated matches"
    say(f"Model: {about['name']}, {last}.", "dim")
    if about["source"]:
        say(f"Data: {about['source']}.", "dim")
