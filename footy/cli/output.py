"""How a command shows its result and its progress."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from footy.api.result import Result
from footy.arrays import Progress
from footy.options import About
from footy.render import formats, terminal
from footy.render.blocks import Block

Shown = TypeVar("Shown", bound=Result)


@dataclass(kw_only=True, repr=False, eq=False)
class _Formats:
    """Output"""

    format: Annotated[
        Literal["table", "json", "csv"], About("How to print the result.", "table|json|csv")
    ] = "table"


@dataclass(kw_only=True, repr=False, eq=False)
class _Plots(_Formats):
    """Output"""

    plot: Annotated[
        str | None, About("Also draw the result to a .png, .svg or .pdf file.", "FILE")
    ] = None


class Output(_Formats):
    """Takes its own options out of those given, and leaves the library's."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.format, self._plot = options.pop("format", "table"), options.pop("plot", None)

    def show(self, result: Shown, view: Callable[[Shown], Iterable[Block]]) -> None:
        if self._plot:
            from footy.render.plots import plot  # matplotlib is slow to import

            plot(result, self._plot)
        if self.format == "table":
            terminal.show(view(result))
        else:  # always UTF-8, so that no name is lost to the terminal's encoding
            is_json = self.format == "json"
            for text in [formats.as_json(result)] if is_json else formats.csv_parts(result):
                sys.stdout.buffer.write(text.encode(errors="replace"))
            sys.stdout.flush()


class PlottedOutput(Output, _Plots):
    pass


def fall_back_on(options: dict[str, Any], name: str, variable: str) -> None:
    if value := os.environ.get(variable):
        options.setdefault(name, value)


def with_usual_model(options: dict[str, Any]) -> dict[str, Any]:
    """FOOTY_MODEL names the model, where one is needed."""
    if "home" in options or "fixtures" in options or not options.keys() & {"rates", "odds"}:
        fall_back_on(options, "model", "FOOTY_MODEL")
    return options


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """On standard error, and only if that is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)
