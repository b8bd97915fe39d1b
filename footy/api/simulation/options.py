"""The options that leagues and cups share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from footy.arrays import Ints
from footy.errors import UsageError
from footy.options import About, PathLike, as_texts
from footy.teams import TeamIndex
from footy.wording import option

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


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Stakes:
    """What is at stake"""

    suppose: Annotated[
        str | Sequence[str] | None,
        About(
            "Take a coming match to end so, without refitting: 'Spain 2-0 Japan', 'Spain beats "
            "Japan' or 'Spain draws Japan'.",
            "RESULT",
        ),
    ] = None
    importance: Annotated[
        bool, About("Also rank the coming matches by how far they swing each outcome.")
    ] = False
    timeline: Annotated[bool, About("Also show how the chances have moved.")] = False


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
