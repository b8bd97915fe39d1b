"""A league's table so far, with each team's chances."""

from typing import NotRequired, TypedDict

import numpy as np

from footy.api.league.rules import LeagueFormat
from footy.api.league.situation import TOP
from footy.api.result import rows_of
from footy.competition.competition import Competition
from footy.competition.deserved import deserved_points
from footy.competition.known import Known
from footy.competition.runner import Outcome
from footy.competition.so_far import matches_in_a_season, table_so_far

_POINTS_RANGE = 0.8


class Chances(TypedDict):
    """A chance is None if the rules do not say what settles it."""

    team: str
    expected_points: float
    title: float | None
    top: float | None
    relegation: float | None
    zones: dict[str, float]


class SeasonTeam(TypedDict):
    """`position` to `deserved_points` are so far. `low` to `high` is the final points' 80% range.

    `matches` is the league matches in a whole season.
    """

    team: str
    position: int
    played: int
    goal_difference: int
    points: int
    deducted: int
    expected_points: float
    low: int
    high: int
    title: float | None
    top: float | None
    relegation: float | None
    positions: list[float]
    won: int
    drawn: int
    lost: int
    goals_for: int
    goals_against: int
    deserved_points: float
    matches: int
    zones: dict[str, float]
    group: NotRequired[str]


def team_chances(competition: Competition, outcome: Outcome) -> list[Chances]:
    zones, nothing = dict(outcome.zones), [None] * len(competition.teams)
    top = zones.pop(TOP, nothing)
    return rows_of(
        Chances,
        team=competition.teams,
        expected_points=outcome.expected_points(),
        title=zones.get("title", nothing),
        top=top,
        relegation=zones.get("relegation", nothing),
        zones=rows_of(dict[str, float], **zones) or [{} for _ in nothing],
    )


def table_rows(
    league: LeagueFormat, competition: Competition, known: Known, outcome: Outcome
) -> tuple[list[SeasonTeam], str]:
    """In the order of the table, and the evidence behind the deserved points."""
    so_far, (low, high) = table_so_far(competition, known), outcome.points_range(_POINTS_RANGE)
    chances = team_chances(competition, outcome)
    matches, first = league.season.matches, competition.tables[0]
    used = [each for table in known.tables.values() for each in table.matches if each.is_played]
    deserved, evidence = deserved_points(
        matches[np.array([match.row for match in used], np.intp)], first.rules
    )
    by_name = dict(zip(matches.teams, deserved.tolist(), strict=True))
    teams = rows_of(
        SeasonTeam,
        team=competition.teams,
        position=so_far.position,
        played=so_far.played,
        goal_difference=so_far.goal_difference,
        points=so_far.points,
        deducted=known.deductions.astype(int),
        expected_points=outcome.expected_points(),
        low=low,
        high=high,
        **{name: [row[name] for row in chances] for name in ("title", "top", "relegation")},
        positions=outcome.places[competition.positions].T,
        won=so_far.won,
        drawn=so_far.drawn,
        lost=so_far.played - so_far.won - so_far.drawn,
        goals_for=so_far.goals_for,
        goals_against=so_far.goals_for - so_far.goal_difference,
        deserved_points=[by_name.get(team, 0.0) for team in competition.teams],
        matches=matches_in_a_season(competition, known, outcome.places),
        zones=[row["zones"] for row in chances],
    )
    for group in first.groups if len(first.groups) > 1 else ():
        for at in group.entrants.tolist():
            teams[at]["group"] = group.name
            teams[at]["positions"] = (
                teams[at]["positions"] or outcome.places[group.places, at].tolist()
            )
    return sorted(teams, key=lambda team: (team["position"], -team["expected_points"])), evidence
