"""Each team's chances in a cup."""

from dataclasses import replace
from typing import NotRequired, TypedDict

import numpy as np

from footy.api.result import rows_of
from footy.competition.competition import Competition, Table
from footy.competition.known import Known
from footy.competition.runner import Outcome
from footy.competition.so_far import table_so_far

_LEAST_SKIPPING = 1e-3  # teams a run; less is only what was added to chances that no run showed


class CupTeam(TypedDict):
    """It also has a key for each round, which `CupForecast.reached` reads.

    `error` is the standard error of `winner`. `positions` are in the team's first `group`, and
    the `group_` keys are its record there so far. Level teams share a position.
    `plays_in` has the chance of really playing in each round that some teams skip.
    """

    team: str
    winner: NotRequired[float]
    error: NotRequired[float]
    zones: NotRequired[dict[str, float]]
    group: NotRequired[str]
    positions: NotRequired[list[float]]
    group_position: NotRequired[int]
    group_played: NotRequired[int]
    group_goal_difference: NotRequired[int]
    group_points: NotRequired[int]
    plays_in: NotRequired[dict[str, float]]


def round_chances(cup: Competition, outcome: Outcome) -> list[CupTeam]:
    teams = rows_of(CupTeam, team=cup.teams, **outcome.rounds)
    if outcome.zones:
        for team, zones in zip(teams, rows_of(dict[str, float], **outcome.zones), strict=True):
            team["zones"] = zones
    return teams


def skipped_rounds(outcome: Outcome) -> dict[str, int]:
    """The rounds that some teams skip, each with how many teams get at least that far."""
    return {
        name: round(outcome.rounds[name].sum())
        for name, playing in outcome.playing.items()
        if (outcome.rounds[name] - playing).sum() > _LEAST_SKIPPING
    }


def cup_table(cup: Competition, known: Known, outcome: Outcome, runs: int) -> list[CupTeam]:
    """The likeliest winners first."""
    teams, mean_places = round_chances(cup, outcome), np.zeros(len(cup.teams))
    for team in teams:
        if "winner" in team:
            team["error"] = (team["winner"] * (1 - team["winner"]) / runs) ** 0.5
    for table in cup.tables[:1]:
        for group in table.groups:
            places = outcome.places[group.places]
            mean_places += np.arange(len(places)) @ places
        _add_groups(teams, cup, table, known, outcome)
    playing = {name: outcome.playing[name] for name in skipped_rounds(outcome)}
    for team, chances in zip(teams, rows_of(dict[str, float], **playing), strict=False):
        team["plays_in"] = chances
    order = np.lexsort([mean_places, *(-chances for chances in outcome.rounds.values())])
    return [teams[at] for at in order]


def _add_groups(
    teams: list[CupTeam], cup: Competition, table: Table, known: Known, outcome: Outcome
) -> None:
    """Each team's group in this table, as far as it is known, with its record there."""
    stage = next(at for at, each in enumerate(cup.stages) if each is table)
    own = known.tables.get(stage)
    if own is None and table.draw:
        return
    so_far = own and table_so_far(cup, replace(known, tables={stage: own}))
    for number, group in enumerate(table.groups):
        members = own.teams[number][:, 0] if own else group.entrants[group.entrants < len(teams)]
        for at in members.tolist():
            team = teams[at]
            team["group"], team["positions"] = group.name, outcome.places[group.places, at].tolist()
            if so_far:
                team["group_position"] = 1 + int(
                    (so_far.position[members] < so_far.position[at]).sum()
                )
                team["group_played"], team["group_points"] = (
                    int(so_far.played[at]),
                    int(so_far.points[at]),
                )
                team["group_goal_difference"] = int(so_far.goal_difference[at])
