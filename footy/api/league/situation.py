"""A league's season as a competition: its zones, its deductions, and its matches."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from footy.api.league.options import USUAL_TOP, LeagueOptions
from footy.api.league.rules import LeagueFormat
from footy.api.simulation.known_matches import (
    as_known_on,
    known_matches,
    numbers_in,
    with_shoot_outs,
)
from footy.api.simulation.options import orders_of
from footy.api.simulation.situation import Situation, deductions_of
from footy.api.simulation.suppositions import supposed_matches
from footy.competition.competition import NOBODY, Competition
from footy.errors import UsageError, require_between
from footy.teams import teams_called
from footy.wording import counted, listed, option

TOP = "top"


def league_situation(
    league: LeagueFormat,
    options: LeagueOptions,
    suppose: str | Sequence[str] | None,
    before: np.datetime64 | None,
) -> Situation:
    """With the results before that day, or with all."""
    competition, matches = _with_zones(league, options), league.season.matches
    teams, sides = competition.teams, numbers_in(competition, matches)
    if competition.has_outsider:
        sides[sides == NOBODY] = len(teams)
        league.notes.append(
            "In the play-offs, the club from the league above is rated as this league's best."
        )
    known = with_shoot_outs(known_matches(matches, sides), matches, options.shootouts, None)
    return Situation(
        competition,
        as_known_on(before, known),
        supposed=supposed_matches(suppose, competition.index),
        orders=orders_of(options.order, competition.index),
        deductions=deductions_of(_deductions(league, competition, options), teams),
        is_strict=False,
        before=before,
    )


def _with_zones(league: LeagueFormat, options: LeagueOptions) -> Competition:
    """The title first, then the top places, and relegation last. Rounds are not reported."""
    competition = league.build()
    places, zones = competition.positions, {}
    if "winner" in competition.rounds:
        zones["title"] = competition.rounds["winner"]
    if len(places):
        zones[TOP] = places[: options.top or USUAL_TOP]
    elif options.top or options.relegated is not None:
        raise UsageError(
            f"{option('top')} and {option('relegated')} need one table of all the teams."
        )
    zones |= competition.zones
    if options.relegated is not None:
        down = places[max(len(places) - league.still_to_go_down(options.relegated), 1) :]
        if "relegation_play_off" in zones:
            zones["relegation_play_off"] = np.setdiff1d(zones["relegation_play_off"], down)
        zones["relegation"] = down
    return replace(competition, zones=zones, rounds={})


def _deductions(
    league: LeagueFormat, competition: Competition, options: LeagueOptions
) -> dict[str, int]:
    teams, index, own = competition.teams, competition.index, dict[str, int]()
    for name, points in (options.deduct or {}).items():
        require_between(f"Each of {option('deduct')}", points, -1000, 1000)
        if points != int(points):
            raise UsageError(f"{option('deduct')} takes whole points, not {points}.")
        team = teams[index.find(str(name), "this season", f"Check {option('deduct')}.")]
        own[team] = own.get(team, 0) + int(points)
    known = {}
    for name, points in league.content.deductions.items():
        found = teams_called(name, teams)
        if len(found) == 1 and found[0] not in own:
            known[found[0]] = points
        elif len(found) != 1 and not teams_called(name, league.withdrawn):
            league.notes.append(
                f"{name.split(' = ')[0]} lost {counted(points, 'point')} this season, and is not "
                f"found under that name. Give it with {option('deduct')}."
            )
    if known:
        docked = listed((f"{team} {points}" for team, points in known.items()), 12)
        league.notes.append(
            f"Applied the points deductions known for this season: {docked}. To change one, give "
            f"{option('deduct')}."
        )
    return known | own
