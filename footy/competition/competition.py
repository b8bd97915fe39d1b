"""A competition's format: its teams, its stages in order, and its zones.

Teams, and the places that teams come to fill, are numbered slots. The first slots hold the teams
themselves. Each stage takes its entrants from earlier slots, and fills slots of its own.
"""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from footy.arrays import Bools, Ints
from footy.competition.standings import Rules
from footy.teams import TeamIndex

NOBODY = -1  # in a slot that no team fills, and wherever a team is not known
OUTSIDER = "a club from another league"

Carry: TypeAlias = Literal["kept", "halved_up", "halved_down"]
Home: TypeAlias = Literal["neutral", "first", "better_placed"]
LevelTie: TypeAlias = Literal["penalties", "better_placed", "more_points"]


class Limit(NamedTuple):
    """A group or tie may have at `most` so many of the teams in these slots."""

    slots: Ints
    most: int


class Draw(NamedTuple):
    """Each of `pots` is positions among a stage's entrants, which are shuffled."""

    pots: tuple[Ints, ...]
    limits: tuple[Limit, ...]


@dataclass(frozen=True)
class Group:
    """`fixtures` (2, n) are positions among the entrants, and take the place of `meetings`.

    With `carry`, the teams bring their earlier matches, and all or half of their points. Then
    `places_above` counts the places of the higher groups.
    """

    name: str
    entrants: Ints
    places: Ints
    meetings: int
    fixtures: Ints | None = None
    carry: Carry | None = None
    places_above: int = 0


@dataclass(frozen=True)
class Table:
    """Groups that each play a league. With `matches`, each team's are made up to that many."""

    name: str
    groups: tuple[Group, ...]
    rules: Rules
    is_neutral: bool = False
    matches: int | None = None
    draw: Draw | None = None

    @property
    def entrants(self) -> Ints:
        return np.concatenate([group.entrants for group in self.groups])

    @property
    def places(self) -> Ints:
        return np.concatenate([group.places for group in self.groups])

    @property
    def group_of(self) -> Ints:
        """The group of each entrant, and so of each place."""
        return np.repeat(np.arange(len(self.groups)), [len(each.places) for each in self.groups])

    @property
    def is_split(self) -> bool:
        return self.groups[0].carry is not None


@dataclass(frozen=True)
class Ranking:
    """Teams from different groups, put in order by their records: the best thirds, or everyone.

    `allocation` (2^entrants, qualifiers) maps a set of qualifiers, as a sum of 2^entrant, to the
    entrant that fills each of the first places.
    """

    name: str
    entrants: Ints
    places: Ints
    rules: Rules
    is_overall: bool
    allocation: Ints | None = None


class Gap(NamedTuple):
    """The team in one slot leads the team in another by more than so many points."""

    ahead: int
    behind: int
    points: int


@dataclass(frozen=True)
class Round:
    """Knock-out ties. `entrants` and `seats`, which hold them after any draw, are (2, ties).

    `legs` of 3 is the best of three matches. `hosts` is the team at home at each tie's neutral
    venue, if any. If the round is skipped, the better-placed sides go through. Then it has no
    seats or losers, and `unplayed` (2, ties) holds those that went through and those that did not.
    """

    name: str
    entrants: Ints
    seats: Ints
    winners: Ints
    losers: Ints
    unplayed: Ints
    hosts: Ints
    legs: int = 1
    home: Home = "neutral"
    extra_time: bool = True
    away_goals: bool = False
    level: LevelTie = "penalties"
    is_reseeded: bool = False
    inherits_seeding: bool = False
    skipped_if: Gap | None = None
    draw: Draw | None = None


@dataclass(frozen=True)
class Eligible:
    """A table's places again, with the teams that may not go on moved to the end."""

    name: str
    entrants: Ints
    places: Ints
    is_barred: Bools


Stage: TypeAlias = Table | Ranking | Eligible | Round


@dataclass(frozen=True)
class Competition:
    """A team is in a zone if it fills any of the zone's slots.

    `rounds` are the zones of reaching each round, and of winning. `positions` are the slots of
    the final table of all the teams, if there is one. With `has_outsider`, a club from another
    league follows the teams. `countries` has each team's, if they are known clubs.
    """

    name: str
    teams: tuple[str, ...]
    stages: tuple[Stage, ...]
    zones: Mapping[str, Ints]
    rounds: Mapping[str, Ints]
    positions: Ints
    slot_count: int
    is_host: Bools
    has_outsider: bool = False
    start: datetime.date | None = None
    end: datetime.date | None = None
    label: str | None = None
    countries: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """Of the teams, and any outsider."""
        return (*self.teams, OUTSIDER) if self.has_outsider else self.teams

    @cached_property
    def index(self) -> TeamIndex:
        return TeamIndex(self.teams, self.countries)

    @cached_property
    def seats(self) -> dict[str, Ints]:
        """For each of `rounds` that is played, the slots of the teams that play in it."""
        return {
            stage.name: stage.seats.ravel()
            for stage in self.stages
            if isinstance(stage, Round) and stage.name in self.rounds
        }

    @property
    def tables(self) -> list[Table]:
        return [stage for stage in self.stages if isinstance(stage, Table)]
