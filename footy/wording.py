"""How messages count things, list things and name options."""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

_on_command_line = ContextVar("on_command_line", default=False)
# `from` is a keyword in Python, so these parameters could not take their flags' names.
_FLAG_NAMES = {"start": "from", "end": "to"}


@contextmanager
def command_line_wording() -> Iterator[None]:
    """Within this, messages name flags in place of Python parameters."""
    token = _on_command_line.set(True)
    try:
        yield
    finally:
        _on_command_line.reset(token)


def flag_for(parameter: str) -> str:
    return "--" + _FLAG_NAMES.get(parameter, parameter).replace("_", "-")


def option(parameter: str, value: object = None) -> str:
    """An option as the user would type it: `date_order='dmy'`, or `--date-order dmy`."""
    if not _on_command_line.get():
        return f"`{parameter}`" if value is None else f"{parameter}={value!r}"
    flag = flag_for(parameter)
    if value is None or value is True:
        return flag
    if value is False:
        return flag.replace("--", "--no-", 1)
    if isinstance(value, list):
        return " ".join(f"{flag} {_quoted(str(item))}" for item in value)
    if isinstance(value, Mapping):
        return " ".join(f"{flag} {_quoted(f'{name}={item}')}" for name, item in value.items())
    return f"{flag} {_quoted(str(value))}"


def command(name: str) -> str:
    """A command as the user would run it."""
    return f"`footy {name}`" if _on_command_line.get() else f"`footy.{name}`"


def _quoted(text: str) -> str:
    """Double quotes work in every shell, unless the text has signs that a shell acts on."""
    if shlex.quote(text) == text or re.search(r'["$`\\!]', text):
        return shlex.quote(text)
    return f'"{text}"'


def listed(items: Iterable[object], most: int = 8) -> str:
    """Join items for a message, counting those past the first few."""
    texts = [str(item) for item in items]
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + rest


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("ch") else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"
