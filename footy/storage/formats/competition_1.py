"""Competition format 1. docs/competitions.md explains each entry."""

import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class TieEntry(_Entry):
    id: str
    sides: tuple[str, str]
    venue: str | None = None


class RoundEntry(_Entry):
    name: str
    legs: Literal[1, 2] = 1
    first_at_home: bool = False
    draws: list[list[str]] = []
    matches: Annotated[list[TieEntry], Field(min_length=1)]


class ThirdsEntry(_Entry):
    count: Annotated[int, Field(ge=1)]
    place: Annotated[int, Field(ge=1)] = 3
    tie_breaks: list[Literal["goal_difference", "goals", "away_goals", "wins", "away_wins"]] = [
        "goal_difference",
        "goals",
    ]
    table: list[str] = []


class ContentEntry(_Entry):
    format_version: Literal[1] = 1
    name: str
    start: datetime.date | None = None
    end: datetime.date | None = None
    label: str | None = None
    hosts: list[str] = []
    win_points: Annotated[int, Field(ge=1, le=10)] = 3
    tie_breaks: Annotated[list[str], Field(max_length=20)] = ["goal_difference", "goals"]
    group_legs: Literal[1, 2] = 1
    groups: dict[str, Annotated[list[str], Field(min_length=2, max_length=128)]] = {}
    fixtures: list[tuple[str, str]] = []
    best_thirds: ThirdsEntry | None = None
    rounds: Annotated[list[RoundEntry], Field(min_length=1, max_length=64)]
