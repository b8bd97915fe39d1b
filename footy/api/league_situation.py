"""A league's season as a competition: its zones, its deductions, and its matches."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from footy.api.known_matches import known_matches, numbers_in, with_shoot_outs
from footy.api.league_format import League, LeagueFormat
from footy.api.runs import orders_of
from footy.api.stakes import Situation, deductions_of, supposed_matches
from footy.competition.competition import NOBODY, Competition, Round
from footy.competition.known import Known, Match
from footy.competition.members import long_absent
from footy.errors import FootyError, UsageError, require_between
from footy.teams import teams_called
from footy.wording import counted, listed, option

TOP = "top"
_USUAL_TOP = 4
_MOST_STRAYS = 3  # results beyond the format, between teams that still have matches left


def situation_of(
    league: LeagueFormat, options: League, suppose: str | Sequence[str] | None
) -> Situation:
    """With all the season's results."""
    competition, matches = _with_zones(league.build(), options), league.season.matches
    teams, sides = competition.teams, numbers_in(competition, matches)
    if competition.has_outsider:
        sides[sides == NOBODY] = len(teams)
        league.notes.append(
            "In the play-offs, the club from the league above is rated as this league's best."
        )
    known = known_matches(matches, sides)
    return Situation(
        competition,
        with_shoot_outs(known, matches, options.shootouts, None),
        supposed_matches(suppose, competition.index),
        orders_of(options.order, competition.index),
        deductions_of(_deductions(league, competition, options), teams),
        is_strict=False,
    )


def _with_zones(competition: Competition, options: League) -> Competition:
    """The title first, then the top places, and relegation last. Rounds are not reported."""
    places, zones = competition.positions, {}
    if "winner" in competition.rounds:
        zones["title"] = competition.rounds["winner"]
    if len(places):
        zones[TOP] = places[: options.top or _USUAL_TOP]
    elif options.top or options.relegated is not None:
        raise UsageError(
            f"{option('top')} and {option('relegated')} need one table of all the teams."
        )
    zones |= competition.zones
    if options.relegated is not None:
        down = places[max(len(places) - options.relegated, 1) :]
        if "relegation_play_off" in zones:
            zones["relegation_play_off"] = np.setdiff1d(zones["relegation_play_off"], down)
        zones["relegation"] = down
    return replace(competition, zones=zones, rounds={})


def _deductions(league: LeagueFormat, competition: Competition, options: League) -> dict[str, int]:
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


def left_out(
    league: LeagueFormat, competition: Competition, known: Known, before: np.datetime64 | None
) -> list[str]:
    """The results that the format has no place for. Many of them show that it is the wrong one."""
    matches = league.season.matches
    is_unused = matches.is_played & (True if before is None else matches.dates < before)
    is_unused[[match.row for match in known.matches() if match.row is not None]] = False
    unused = [matches.describe(row) for row in np.flatnonzero(is_unused).tolist()]
    waiting = {team for match in known.matches() if not match.is_played for team in match.pair}
    strays = [each for each in known.left_over if each.is_played and waiting >= set(each.pair)]
    if len(strays) > _MOST_STRAYS and league.basis != "given":
        raise _wrong_format(league, strays, is_in_split=len(known.tables) > 1)
    if unused:
        note = f"Beyond the format, and left out of the table: {'; '.join(unused[:8])}"
        note += f"; and {len(unused) - 8} more." if len(unused) > 8 else "."
        if _lacks_play_offs(competition, known) or (strays and len(known.tables) > 1):
            note += (
                " If they belong to it, a deduction or tie-break is missing: see "
                f"{option('deduct')} and {option('order')}."
            )
        league.notes.append(note)
    if waiting and (absent := long_absent(matches, np.unique(matches.sides))):
        league.notes.append(
            f"No recent match for {listed(absent)}. If a team has left the league, give "
            f"{option('withdrawn', absent[0])}."
        )
    return unused


def _wrong_format(league: LeagueFormat, strays: Sequence[Match], is_in_split: bool) -> FootyError:
    advice = (
        f"Leave out other competitions with {option('where')}, or give the format with "
        f"{option('rules')} or {option('meetings')}."
    )
    if is_in_split:
        advice = (
            f"The table gives other groups at the split. Give a missing deduction with "
            f"{option('deduct')}, or other tie-breaks, as in "
            f"{option('rules', 'head_to_head_points,goal_difference')}."
        )
    example = league.season.matches.describe(strays[0].row or 0)
    return FootyError(
        f"{counted(len(strays), 'result')} do not fit the format of {league.title}, such as "
        f"{example}. {advice}"
    )


def _lacks_play_offs(competition: Competition, known: Known) -> bool:
    return any(
        isinstance(stage, Round)
        and not (at in known.rounds and all(known.rounds[at].ties.values()))
        for at, stage in enumerate(competition.stages)
    )
