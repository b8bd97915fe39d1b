"""The reading options, apart from the reader so that naming them does not import pandas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Protocol, TypeAlias

from footy.options import About, Day, PathLike

DATE_ORDERS = ("dmy", "mdy", "ymd", "spreadsheet", "days-since-1970")
SCORE_ORDERS = ("home-first", "away-first")


class Frame(Protocol):
    """A table from pandas, polars or Arrow."""

    @property
    def columns(self) -> object: ...


OneSource: TypeAlias = PathLike | Frame | Sequence[Mapping[str, object]]
Source: TypeAlias = OneSource | Sequence[OneSource]
Team: TypeAlias = str | int


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Reading:
    """Reading the matches"""

    since: Annotated[Day | None, About("Only matches from this day on.", "DATE")] = None
    before: Annotated[Day | None, About("Only matches before this day.", "DATE")] = None
    where: Annotated[
        Mapping[str, str | Sequence[str]] | None,
        About("Only rows with this value. A column may be given several.", "COLUMN=VALUE"),
    ] = None
    column: Annotated[
        Mapping[str, str] | None,
        About("A role's column, by name or number. An empty name ignores the role.", "ROLE=NAME"),
    ] = None
    alias: Annotated[
        Mapping[Team, Team] | Mapping[str, str] | None,
        About("Read one team's name as another.", "OLD=NEW"),
    ] = None
    aliases: Annotated[
        PathLike | None, About("The same for many teams, with the columns old and new.", "FILE")
    ] = None
    encoding: Annotated[
        str | None, About("For text that is not UTF-8, UTF-16 or cp1252.", "NAME")
    ] = None
    date_order: Annotated[
        str | None,
        About(f"For dates that could be read two ways: {', '.join(DATE_ORDERS)}.", "ORDER"),
    ] = None
    score_order: Annotated[
        str | None,
        About(f"Whose goals a score such as 2-1 starts with: {', '.join(SCORE_ORDERS)}.", "ORDER"),
    ] = None
    keep_zeros: Annotated[
        bool, About("Take a long closing run of 0-0 as results, not as matches still to play.")
    ] = False
    skip_bad_rows: Annotated[
        bool, About("Leave out and list unreadable results, rather than stop.")
    ] = False
