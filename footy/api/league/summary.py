"""How a forecast describes its league: the rules, the zones that matter, and the fixtures."""

from typing import TypedDict

import numpy as np

from footy.api.league.rules import Basis, LeagueFormat
from footy.api.league.situation import TOP
from footy.competition.competition import Competition
from footy.competition.description import described
from footy.competition.known import Known

_MOST_SHOWN = 5
# Zones that say least beside the others, and so give way to them.
_IMPLIED = ("bottom_half", "relegated_by_play_off", "direct_promotion", "semi_final", "final")


class SeasonRules(TypedDict):
    """`basis` says how the format is known. `zones` are those that matter, in order."""

    name: str
    basis: Basis
    tie_breaks: list[str]
    win_points: int
    draw_points: int
    top: int
    relegated: int | None
    zones: list[str]
    format: str


def rules_summary(league: LeagueFormat, competition: Competition, top: int | None) -> SeasonRules:
    """The top places matter if the user asks, or if the league has nothing else to play for."""
    zones, rules = competition.zones, competition.tables[0].rules
    places = np.hstack([competition.positions, *(table.places for table in competition.tables)])
    shown = [name for name in zones if len(zones[name])]
    has_others = any(name not in ("title", TOP) and not name.startswith("releg") for name in shown)
    if (
        TOP in shown
        and top is None
        and (has_others or len(zones[TOP]) in (1, len(competition.teams)))
    ):
        shown.remove(TOP)
    for name in _IMPLIED:
        if name in shown and (len(shown) > _MOST_SHOWN or name == _IMPLIED[0]):
            shown.remove(name)
    return SeasonRules(
        name=league.rules,
        basis=league.basis,
        tie_breaks=list(rules.tie_breaks),
        win_points=rules.win_points,
        draw_points=rules.draw_points,
        top=len(zones.get(TOP, ())),
        relegated=int(np.isin(zones["relegation"], places).sum())
        if "relegation" in zones
        else None,
        zones=shown,
        format=described(competition),
    )


def origin_of_fixtures(competition: Competition, known: Known) -> str:
    table, first = competition.tables[0], known.tables[0]
    coming = [match for each in known.tables.values() for match in each.matches]
    coming = [match for match in coming if not match.is_played]
    meetings, origins = table.groups[0].meetings, []
    if any(match.row is not None for match in coming):
        origins.append("the file")
    if any(match.row is None and not match.is_played for match in first.matches):
        round_robins = {1: "a single round robin", 2: "a double round robin"}
        listed = table.groups[0].fixtures is not None
        origins.append(
            "the rules" if listed else round_robins.get(meetings, f"{meetings} meetings a pair")
        )
    if count := sum(len(each.open_hosts) for each in first.schedules):
        origins.append(f"a draw in each run of the {count} that the format leaves open")
    is_listed = len(known.tables) > 1 and all(match.row is not None for match in coming)
    if len(competition.tables) > 1 and not is_listed:
        origins.append(competition.tables[1].name)
    return " and ".join(origins) or "the file"
