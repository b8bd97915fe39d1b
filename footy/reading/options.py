"""The reading options, apart from the reader so that naming them does not import pandas."""

import datetime
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias, TypedDict, cast

from footy.errors import require_choice

if TYPE_CHECKING:
    import pandas as pd

PathLike: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = "PathLike | pd.DataFrame | Sequence[PathLike | pd.DataFrame]"
Day: TypeAlias = str | datetime.date


class ReadOptions(TypedDict, total=False):
    since: Day | None
    before: Day | None
    where: Mapping[str, str | Sequence[str]] | None
    column: Mapping[str, str] | None
    alias: Mapping[str, str] | None
    encoding: str | None
    date_order: str | None
    skip_bad_rows: bool


def reading_part(options: Mapping[str, object]) -> ReadOptions:
    """The reading options among others."""
    return cast(ReadOptions, {k: v for k, v in options.items() if k in ReadOptions.__annotations__})


def check_names(options: Mapping[str, object], kind: type) -> None:
    """Python lets any keyword into `**options`, and a misspelt one must not be ignored."""
    for name in options:
        require_choice("An option", name, kind.__annotations__)
