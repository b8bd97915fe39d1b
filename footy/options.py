"""How an option is declared: once, as a field of a dataclass that is annotated with `About`.

The public functions take their signatures and docstrings from those fields, and the commands
take their flags and help from the same ones.
"""

import datetime
import os
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from footy.errors import UsageError
from footy.wording import option

PathLike: TypeAlias = str | os.PathLike[str]
Day: TypeAlias = str | datetime.date


class About(NamedTuple):
    """`metavar` stands for the value in a command's help. A switch has none."""

    help: str
    metavar: str = ""


def as_day(parameter: str, value: Day) -> np.datetime64:
    try:
        return np.datetime64(datetime.datetime.fromisoformat(str(value)).date())
    except ValueError:
        message = f"{option(parameter)} needs a date such as 2024-08-31, not '{value}'."
        raise UsageError(message) from None


def optional_day(parameter: str, value: Day | None) -> np.datetime64 | None:
    return None if value is None else as_day(parameter, value)


def as_texts(value: object) -> list[str]:
    """An option that takes one value or several, as a list. Team ids may be integers."""
    if value is None:
        return []
    if isinstance(value, str) or not isinstance(value, Sequence | set | np.ndarray):
        return [str(value)]
    return [str(item) for item in value]
