"""Settle what league a season is, who is in it, and in what format it is played.

The format is the user's, a bundled league's, that of an earlier season, or a double round robin
that the matches fit. If it is none of those, footy stops and says what it needs.
"""

import numpy as np

from footy.api.league.options import USUAL_LAST, LeagueOptions
from footy.api.league.rules import LeagueFormat, league_rules, note_on_labels
from footy.api.league.teams import checked_members, fits_the_rules, groups_of, strike_out
from footy.api.league.unknown_format import plain_table, unknown_format
from footy.arrays import Ints
from footy.competition.members import members_of
from footy.competition.patterns import most_repeated, starts_again
from footy.competition.standings import MAX_TABLE
from footy.errors import FootyError
from footy.reading.reader import MatchData
from footy.seasons import UNDATED
from footy.wording import option

_USUAL_MEETINGS = 2


def league_format(
    data: MatchData, options: LeagueOptions, before: np.datetime64 | None
) -> LeagueFormat:
    league, has_format = league_rules(data, options, before)
    league.notes += note_on_labels(league.season)
    strike_out(league, options.withdrawn)
    if league.season.name == UNDATED and options.meetings is None:
        _require_one_season(league, has_format)
    teams = checked_members(league, has_format, options.meetings is not None)
    has_format = has_format and fits_the_rules(league, teams, options.meetings)
    if not has_format:
        _without_a_format(league, teams, options.meetings)
    elif options.meetings is not None:
        _with_meetings(league, options.meetings, len(teams))
    league.change_table(groups=groups_of(league, teams))
    if league.content.note:
        league.notes.append(league.content.note)
    return league


def _require_one_season(league: LeagueFormat, has_format: bool) -> None:
    """With no dates, two double round robins look just like one season of four meetings."""
    matches, meetings = league.season.matches, _USUAL_MEETINGS
    if has_format:
        table = league.table
        if table.matches or table.fixtures or not table.meetings:  # pairs may meet any number
            return
        splits = [stage for stage in league.content.stages if stage.kind == "split"]
        meetings = table.meetings + sum(
            max(part.meetings for part in each.groups) for each in splits
        )
    teams = members_of(matches)
    if len(teams) <= MAX_TABLE and starts_again(matches, teams, meetings):
        raise FootyError(
            f"With no dates, footy cannot tell if this is one season or several: "
            f"{most_repeated(matches, teams)}. Add a season or date column. If it is one season, "
            f"say how often each pair meets with {option('meetings')}."
        )


def _without_a_format(league: LeagueFormat, teams: Ints, meetings: int | None) -> None:
    """Only the number relegated is kept of any zones, as the last places of this table."""
    league.change(zones=_last_places(league, len(teams)), teams=None)
    if meetings is not None:
        league.basis = "given"
        league.change(stages=plain_table(meetings))
        return
    stages, league.basis, notes = unknown_format(league.season, teams, league.withdrawn)
    league.change(stages=stages)
    league.notes += notes


def _last_places(league: LeagueFormat, size: int) -> dict[str, list[str]]:
    """Those that the rules send down, less any withdrawn; or else the last few of this table."""
    count = USUAL_LAST
    if (places := league.content.zones.get("relegation")) is not None:
        ends = [[int(end) for end in each.split("-")] for each in places if each[-1].isdecimal()]
        count = league.still_to_go_down(sum(each[-1] - each[0] + 1 for each in ends))
    return {"relegation": [str(size - at) for at in range(min(count, size - 1))]}


def _with_meetings(league: LeagueFormat, meetings: int, size: int) -> None:
    """A split or conferences go with the rules' own number of meetings, and so are dropped."""
    table = league.table
    has_more = table.matches or any(stage.kind == "split" for stage in league.content.stages)
    if has_more:
        league.change(stages=plain_table(meetings), zones=_last_places(league, size))
    else:
        league.change_table(meetings=meetings, fixtures=[])
    if has_more or meetings != table.meetings:
        league.basis = "given"
