"""The results that a league's format has no place for."""

from collections.abc import Sequence

import numpy as np

from footy.api.league.rules import LeagueFormat
from footy.competition.competition import Competition, Round
from footy.competition.known import Known, Match
from footy.competition.members import long_absent
from footy.errors import FootyError
from footy.wording import counted, listed, option

_MOST_STRAYS = 3  # results beyond the format, between teams that still have matches left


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
