"""How far each coming match swings a team's chances."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache
from typing import TypedDict

import numpy as np

from footy.api.simulation.situation import Situation
from footy.competition.certainty import HAIR, Possible
from footy.competition.competition import Competition
from footy.competition.importance import Swing
from footy.competition.known import Match
from footy.competition.runner import Outcome

_MOST_PROVED = 12  # matches, each of whose results is replayed to see what it makes certain


class MatchImportance(TypedDict):
    """The `team`'s chance of the `outcome` after each result; None if no run had that result."""

    home: str
    away: str
    date: str | None
    team: str
    outcome: str
    if_home_win: float | None
    if_draw: float | None
    if_away_win: float | None
    swing: float


def match_importance(
    situation: Situation, outcome: Outcome, reported: Collection[str]
) -> list[MatchImportance] | None:
    """The swings in the `reported` rounds and zones, if they were counted."""
    if outcome.importance is None:
        return None
    given_away = {
        (each.home, each.away, str(each.date))
        for each in situation.known.matches()
        if each.is_unawarded
    }
    swings = [
        swing
        for swing in outcome.importance.swings()
        if swing.outcome in reported and (swing.home, swing.away, str(swing.date)) not in given_away
    ]
    extreme = [(each.home, each.away) for each in swings if np.isin(each.chances, (0, 1)).any()]
    to_prove = list(dict.fromkeys(extreme))[:_MOST_PROVED]

    @cache
    def after(home: int, away: int, result: int) -> Possible:
        match = Match(home, away, result=result, is_supposed=True)
        return replace(situation, supposed=[*situation.supposed, match]).possible

    return [
        _row(situation.competition, each, after if each[:2] in to_prove else None)
        for each in swings
    ]


def _row(
    competition: Competition, swing: Swing, after: Callable[[int, int, int], Possible] | None
) -> MatchImportance:
    names, zones = competition.names, {**competition.rounds, **competition.zones}
    chances: list[float | None] = []
    for result, share in zip((1, 0, -1), swing.chances.tolist(), strict=True):
        if after and share in (0, 1):
            shares = np.full(len(competition.teams), share)
            possible = after(swing.home, swing.away, result)
            chances.append(float(possible.zone_chances(zones[swing.outcome], shares)[swing.team]))
        else:
            chances.append(None if np.isnan(share) else min(max(share, HAIR), 1 - HAIR))
    return MatchImportance(
        home=names[swing.home],
        away=names[swing.away],
        date=None if np.isnat(swing.date) else str(swing.date),
        team=names[swing.team],
        outcome=swing.outcome,
        if_home_win=chances[0],
        if_draw=chances[1],
        if_away_win=chances[2],
        swing=swing.size,
    )
