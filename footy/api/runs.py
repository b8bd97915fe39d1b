"""The options of anything that is simulated."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from footy.arrays import Ints
from footy.competition.sampling import MAX_RUNS
from footy.errors import UsageError, require_between
from footy.options import About, PathLike, as_texts
from footy.teams import TeamIndex
from footy.wording import option

DEFAULT_RUNS = 100_000

RunsOption = Annotated[int, About("How many times to simulate.", "N")]
SeedOption = Annotated[int, About("The same seed gives the same result.", "N")]
OrderOption = Annotated[
    str | Sequence[str] | None,
    About("The real order of teams that scores cannot split, in place of lots.", "A,B"),
]
ShootOutsOption = Annotated[
    PathLike | None, About("Shoot-outs so far, with a winner column.", "FILE")
]
UncertaintyOption = Annotated[
    bool, About("Draw the ratings afresh in each run, allowing for their error and drift.")
]


def check_seed(seed: int) -> None:
    require_between(option("seed"), seed, 0, 2**63)


def check_runs(runs: int, seed: int, most: int = MAX_RUNS) -> None:
    require_between(option("runs"), runs, 1, most)
    check_seed(seed)


def orders_of(order: str | Sequence[str] | None, index: TeamIndex) -> list[Ints]:
    """From texts like "Denmark,Slovenia"."""
    advice = f"Check {option('order')}."
    orders = [
        [index.find(name, "the competition", advice) for name in text.split(",")]
        for text in as_texts(order)
    ]
    if any(len(set(found)) != max(len(found), 2) for found in orders):
        raise UsageError(
            f'{option("order")} takes different teams, the higher first: "Denmark,Slovenia".'
        )
    return [np.array(found) for found in orders]
