"""The user's own covariates and weights. Unlike shots or odds, a result may not lack them."""

from typing import NamedTuple

import numpy as np

from footy.arrays import Bools, Floats
from footy.errors import FootyError
from footy.reading import cells
from footy.reading.headers import SIDES, find_column
from footy.reading.known_days import KnownDays
from footy.reading.results import Problem
from footy.reading.table import Table
from footy.wording import option

_LARGEST = 1e12


class Extras(NamedTuple):
    """What to read beside teams, scores and dates. Skipping shots, xG and odds saves time.

    Fixtures may lack a covariate's columns, and then take its usual value. `quotes` adds every
    bookmaker's prices, and `half_time` the half-time score. `days` may settle open dates.
    """

    measures: bool = True
    covariates: tuple[str, ...] = ()
    weight: str | None = None
    are_required: bool = True
    quotes: bool = False
    half_time: bool = False
    days: KnownDays | None = None


def read_extras(
    table: Table, extras: Extras, is_played: Bools
) -> tuple[dict[str, Floats], list[Problem]]:
    is_needed = is_played & extras.are_required
    wanted = {f"covariate {name}": _covariate_columns(table, name) for name in extras.covariates}
    if extras.weight is not None:
        position = find_column(table.headers, extras.weight)
        wanted["weight"] = [] if position is None else [position]
    found, problems = {}, []
    for kind, positions in wanted.items():
        if not positions and is_needed.any():
            name = kind.removeprefix("covariate ")
            lacking = f"'{extras.weight}' for {option('weight')}"
            if kind != "weight":
                lacking = f"'{name}', nor home_{name} and away_{name}, for {option('covariate')}"
            raise FootyError(f"{table.name} has no column {lacking}. {table.describe_headers()}")
        if positions:
            found[kind] = np.stack([table.column(position).read(_value) for position in positions])
            least = 0 if kind == "weight" else -_LARGEST
            is_usable = ((found[kind] >= least) & (found[kind] <= _LARGEST)).all(axis=0)
            headers = " and ".join(dict.fromkeys(map(table.header, positions)))
            reason = (
                f"a result needs a number{' of 0 or more' if kind == 'weight' else ''} in {headers}"
            )
            problems.append(_problem(is_needed & ~is_usable, reason))
    return found, [problem for problem in problems if problem.rows.any()]


def _problem(rows: Bools, reason: str) -> Problem:
    return Problem(rows, lambda _: reason)


def _covariate_columns(table: Table, name: str) -> list[int]:
    """One for each side, or else one for both."""
    for names in (
        [f"{side}_{name}" for side in SIDES],
        [f"{name}_{side}" for side in SIDES],
        [name] * 2,
    ):
        positions = [at for each in names if (at := find_column(table.headers, each)) is not None]
        if len(positions) == len(SIDES):
            return positions
    return []


def _value(cell: str) -> float:
    if cells.is_blank(cell) or "/" in cell:
        return np.nan
    answer = cells.flag(cell)
    return cells.number(cell) if answer is None else float(answer)
