"""The format of a league that footy has no rules for."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from footy.arrays import Ints
from footy.competition.current_season import Season
from footy.competition.labels import is_cup, is_play_off
from footy.competition.members import members_of, missing_teams, require_one_table
from footy.competition.patterns import Pattern, fits_round_robin, most_repeated, pattern_of
from footy.competition.standings import MAX_TABLE
from footy.errors import FootyError
from footy.matches import Matches
from footy.storage.formats.competition_2 import PartEntry, SplitEntry, StageEntry, TableEntry
from footy.wording import counted, option

_SETTLED_IN = 5  # matches a team, by when any late starter has played


class Found(NamedTuple):
    stages: list[StageEntry]
    basis: Literal["learnt", "seen", "listed", "assumed"]
    notes: list[str]


def plain_table(meetings: int) -> list[StageEntry]:
    return [TableEntry(kind="table", meetings=meetings)]


def unknown_format(season: Season, teams: Ints, withdrawn: Sequence[str]) -> Found:
    matches = season.matches
    own = pattern_of(matches)
    if own is None:
        require_one_table(matches, teams)
    _require_everyone(season, teams, withdrawn)
    _require_no_visitor(matches, teams)
    learnt = next(filter(None, map(pattern_of, season.earlier)), None)
    if learnt and _goes_on(learnt, own, matches, teams):
        return Found(_stages(learnt), "learnt", _notes_on(learnt, "An earlier season"))
    if own and (own.meetings > 1 or not learnt or learnt.meetings == 1):
        return Found(
            _stages(own),
            "learnt" if own.split else "seen",
            _notes_on(own, "This season") + _if_more(own),
        )
    if _is_whole_list(matches, teams):
        each = counted(2 * int((~is_play_off(matches)).sum()) // len(teams), "match")
        note = (
            f"The file's fixtures end the season after {each} a team. If there are more, list "
            f"them or give {option('meetings')}."
        )
        return Found(plain_table(0), "listed", [note])
    if is_cup(matches):
        raise _needs_a_format("it looks like a cup")
    if learnt and learnt.split:
        raise _needs_a_format(f"an earlier season had {learnt.teams} teams and a split")
    for earlier in [] if learnt else season.earlier[:1]:
        then = members_of(earlier)
        if len(then) > MAX_TABLE or not fits_round_robin(earlier, then, 2):
            raise _needs_a_format("the season before was not a round robin")
    if not fits_round_robin(matches, teams, 2):
        cause = most_repeated(matches, teams)
        raise _needs_a_format(f"the matches do not fit a double round robin: {cause}")
    notes = []
    if matches.appearances().max() == 1:
        notes.append(
            f"Only the first round is in the files, so check that the league has {len(teams)} "
            "teams."
        )
    return Found(plain_table(2), "assumed", notes)


def _needs_a_format(cause: str) -> FootyError:
    return FootyError(
        f"footy does not know this league's format, and {cause}. Put the remaining fixtures in "
        f"the file, give {option('meetings')}, or give a competition file with {option('rules')}."
    )


def _require_everyone(season: Season, teams: Ints, withdrawn: Sequence[str]) -> None:
    """Early in a season, fewer teams than before means that some have yet to play."""
    matches = season.matches
    for earlier in season.earlier[:1]:
        then = [earlier.teams[team] for team in members_of(earlier)]
        now = [*(matches.teams[team] for team in teams), *withdrawn]
        is_early = np.median(matches.appearances()[teams]) < min(_SETTLED_IN, len(then) - 1)
        if is_early and len(now) < len(then):
            advice = f", or give {option('meetings', 2)} if the league has shrunk."
            raise FootyError(missing_teams(season.title(), now, len(then), then) + advice)


def _require_no_visitor(matches: Matches, teams: Ints) -> None:
    played = matches.appearances()[teams]
    usual, name = int(np.median(played)), matches.teams[teams[played.argmin()]]
    if usual > _SETTLED_IN and 4 * played.min() <= usual:
        raise FootyError(
            f"{name} has {counted(played.min(), 'match')}, where most have {usual}. If it is not "
            f"in the league, add {option('withdrawn', name)}. If it is, give {option('meetings')}."
        )


def _goes_on(learnt: Pattern, own: Pattern | None, matches: Matches, teams: Ints) -> bool:
    """Whether this season can be in an earlier one's format."""
    if learnt.split:
        if own and own.split:
            return own[:3] == learnt[:3]
        most = learnt.meetings + max(meetings for _, meetings in learnt.split)
        return learnt.teams == len(teams) and fits_round_robin(matches, teams, most + 1)
    if own:
        return not own.split and own.meetings <= learnt.meetings
    if fits_round_robin(matches, teams, learnt.meetings):
        return True
    # The first of its play-offs may just have been played.
    regular = matches[: len(teams) * (len(teams) - 1) // 2 * learnt.meetings]
    is_past_the_end = 0 < len(matches) - len(regular) <= learnt.play_offs
    return is_past_the_end and fits_round_robin(regular, teams, learnt.meetings)


def _is_whole_list(matches: Matches, teams: Ints) -> bool:
    """Its fixtures leave all on one number of matches, and are not a round robin's next few."""
    league = matches[~is_play_off(matches)]
    played = league.appearances()[teams]
    results = np.flatnonzero(league.is_played)
    coming = len(league) - (results[-1] + 1 if len(results) else 0)
    if not coming or played.min() != played.max():
        return False
    is_short_season = played[0] < len(teams) - 1 and coming > len(teams)
    return bool(is_short_season or not fits_round_robin(matches, teams, 2))


def _stages(pattern: Pattern) -> list[StageEntry]:
    parts, first = [], 1
    for size, meetings in pattern.split:
        last = first + size - 1
        name = f"top_{size}" if first == 1 else f"places_{first}_to_{last}"
        parts.append(PartEntry(name=name, places=f"{first}-{last}", meetings=meetings))
        first = last + 1
    split = [SplitEntry(kind="split", groups=parts)] if parts else []
    return [*plain_table(pattern.meetings), *split]


def _notes_on(pattern: Pattern, season: str) -> list[str]:
    notes = []
    if pattern.split:
        notes.append(
            f"{season} had a split, at which points are presumed to be kept. If they are halved, "
            f"give a competition file with {option('rules')}."
        )
    if pattern.play_offs:
        notes.append(
            f"{season} had {counted(pattern.play_offs, 'further match')}, like play-offs. None is "
            "played here, so the title is first place in the table."
        )
    return notes


def _if_more(pattern: Pattern) -> list[str]:
    if pattern.meetings > 1 or pattern.split or pattern.play_offs:
        return []
    return [f"Each pair meets once. If return matches are to come, give {option('meetings', 2)}."]
