"""Each team's chances in a cup."""

from typing import NotRequired, TypedDict

import numpy as np

from footy.api.result import rows_of
from footy.competition.competition import Competition
from footy.competition.runner import Outcome


class CupTeam(TypedDict):
    """It also has a key for each round, which `CupForecast.reached` reads.

    `error` is the standard error of `winner`. `positions` are in the team's first `group`.
    """

    team: str
    winner: NotRequired[float]
    error: NotRequired[float]
    zones: NotRequired[dict[str, float]]
    group: NotRequired[str]
    positions: NotRequired[list[float]]


def round_chances(cup: Competition, outcome: Outcome) -> list[CupTeam]:
    teams = rows_of(CupTeam, team=cup.teams, **outcome.rounds)
    if outcome.zones:
        for team, zones in zip(teams, rows_of(dict[str, float], **outcome.zones), strict=True):
            team["zones"] = zones
    return teams


def cup_table(cup: Competition, outcome: Outcome, runs: int) -> list[CupTeam]:
    """The likeliest winners first."""
    teams, mean_places = round_chances(cup, outcome), np.zeros(len(cup.teams))
    for team in teams:
        if "winner" in team:
            team["error"] = (team["winner"] * (1 - team["winner"]) / runs) ** 0.5
    for table in cup.tables[:1]:
        for group in table.groups:
            places = outcome.places[group.places]
            mean_places += np.arange(len(places)) @ places
            if table.draw is None:
                for at in group.entrants[group.entrants < len(teams)].tolist():
                    teams[at]["group"], teams[at]["positions"] = group.name, places[:, at].tolist()
    order = np.lexsort([mean_places, *(-chances for chances in outcome.rounds.values())])
    return [teams[at] for at in order]
