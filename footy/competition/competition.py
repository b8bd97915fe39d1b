"""A cup's format. Teams, and the places that teams come to fill, are numbered slots.

The slots run: the teams themselves; each group's places; the best thirds; then each knock-out
tie's winner and loser.
"""

import datetime
from dataclasses import dataclass

from footy.arrays import Bools, Ints
from footy.competition.standings import Rules

NO_HOST = -1


@dataclass(frozen=True)
class Group:
    """`sides` (2, matches) are positions within `teams`, and `at_home` marks them."""

    name: str
    teams: Ints
    sides: Ints
    at_home: Bools
    first_slot: int


@dataclass(frozen=True)
class BestThirds:
    """`table` maps a set of groups, as a sum of 2^group, to the group that fills each slot.

    Without a table the thirds fill the slots in order of merit.
    """

    count: int
    place: int
    tie_breaks: tuple[str, ...]
    table: Ints | None
    first_slot: int


@dataclass(frozen=True)
class Round:
    """`sides` is (2, ties) slots. `hosts` is the team at home at each tie's venue, if any.

    With two legs the first side hosts the first. Each of `draws` is slots to shuffle beforehand.
    """

    name: str
    sides: Ints
    hosts: Ints
    legs: int
    first_at_home: bool
    draws: tuple[Ints, ...]
    is_consolation: bool
    first_slot: int


@dataclass(frozen=True)
class Competition:
    name: str
    teams: tuple[str, ...]
    groups: tuple[Group, ...]
    rules: Rules
    thirds: BestThirds | None
    rounds: tuple[Round, ...]
    slot_count: int
    start: datetime.date | None
    end: datetime.date | None
    label: str | None
