"""Who is in a league's season, and in which group."""

from collections.abc import Sequence

import numpy as np

from footy.api.league.rules import LeagueFormat
from footy.arrays import Ints
from footy.competition.members import (
    among,
    members_of,
    missing_teams,
    require_one_name_each,
    two_groups,
    two_names,
)
from footy.competition.standings import MAX_TABLE
from footy.errors import FootyError
from footy.options import as_texts
from footy.reading.oddities import misspellings
from footy.reading.options import Team
from footy.storage.formats.competition_2 import TableEntry
from footy.storage.leagues import leagues
from footy.teams import TeamIndex, teams_called
from footy.wording import listed, option


def strike_out(league: LeagueFormat, withdrawn: Team | Sequence[Team] | None) -> None:
    season = league.season
    teams = np.unique(season.matches.sides)
    index = TeamIndex([season.matches.teams[team] for team in teams])
    advice = f"Check {option('withdrawn')}."
    found = sorted({index.find(name, "this season", advice) for name in as_texts(withdrawn)})
    is_kept = among(season.matches, np.delete(teams, found))
    if not is_kept.any():
        raise FootyError(f"No match is left without the teams of {option('withdrawn')}.")
    league.season = season.only(is_kept)
    league.withdrawn = [index.names[at] for at in found]
    if league.withdrawn:
        league.notes.append(
            f"Withdrawn: {listed(league.withdrawn)}. Their results are struck from the table, "
            "and still feed the ratings. If any go down, they are the first."
        )


def checked_members(league: LeagueFormat, has_format: bool, is_format_given: bool) -> Ints:
    matches, earlier = league.season.matches, league.season.earlier
    teams = members_of(matches)
    if len(teams) > MAX_TABLE and not (has_format and league.table.groups):
        raise FootyError(
            f"That season has {len(teams):,} teams, past the limit of {MAX_TABLE} for a league."
        )
    expected = league.content.teams if has_format else None
    if expected is None and earlier and not is_format_given:
        expected = len(members_of(earlier[0]))
    expected = expected and expected - len(league.withdrawn)
    if len(teams) > (expected or 0) and not is_format_given:
        played = dict(zip(matches.teams, matches.appearances().tolist(), strict=True))
        for rare, common in misspellings(matches):
            if played[common] >= 3 * played[rare]:
                raise two_names(common, rare, may_have_left=False)
    require_one_name_each(matches, expected)
    return teams


def fits_the_rules(league: LeagueFormat, teams: Ints, meetings: int | None) -> bool:
    """Whether the rules' format is for this many. If not, only their tie-breaks may be used."""
    matches, expected = league.season.matches, league.content.teams
    names = [matches.teams[team] for team in teams]
    groups = list(league.table.groups.values())
    if expected in (None, len(names) + len(league.withdrawn)) or (groups and all(groups)):
        return True
    bundled = leagues().get(league.file.name)
    is_labelled_otherwise = bundled is not None and league.season.bundled not in (None, bundled.key)
    is_another = is_labelled_otherwise or (bundled is not None and not bundled.has_its_clubs(names))
    is_far_smaller = 2 * len(names) <= (expected or 0)
    is_plain = league.content.stages == [TableEntry(kind="table")]
    if meetings is not None or (
        is_another and is_plain and (is_far_smaller or is_labelled_otherwise)
    ):
        league.notes.append(
            f"{league.name} has {expected} teams and this league {len(names)}, so only its points, "
            "tie-breaks and number relegated are used."
        )
        if is_another:
            league.change(name="", deductions={}, note="")
        return False
    if len(names) < (expected or 0):
        earlier = [
            each.teams[team] for each in league.season.earlier[:1] for team in members_of(each)
        ]
        advice = f", or give {option('meetings')} to play among these alone."
        raise FootyError(missing_teams(league.title, names, expected or 0, earlier) + advice)
    fewest = teams[np.argsort(matches.appearances()[teams], kind="stable")]
    suspects = listed(matches.teams[team] for team in fewest[: len(names) - (expected or 0) + 1])
    raise FootyError(
        f"{league.title} has {expected} teams, but the files have {len(names)}. Those with the "
        f"fewest matches are {suspects}. Join two names of one club with {option('alias')}, or "
        f"leave out other competitions with {option('where')}. For another league, add "
        f"{option('meetings')}."
    )


def groups_of(league: LeagueFormat, teams: Ints) -> dict[str, list[str]]:
    """The rules' groups in the files' own names. An empty group has all the other teams."""
    matches, table = league.season.matches, league.table
    names, groups = [matches.teams[team] for team in teams], dict[str, list[str]]()
    if not table.groups:
        return {"": names}
    is_whole = all(table.groups.values())
    for group, listed_names in table.groups.items():
        groups[group] = []
        for name in listed_names:
            found = teams_called(name, [*names, *league.withdrawn])
            if len(found) > 1 or not (found or is_whole):
                raise FootyError(
                    f"{league.name} has {name.split(' = ')[0]} in group {group}, and the files "
                    f"have {listed(found) or 'no such team'}. Rename the right one with "
                    f"{option('alias', {'NAME': name.split(' = ')[0]})}."
                )
            groups[group] += [team for team in found or [name] if team not in league.withdrawn]
    rest = [name for name in names if not any(name in own for own in groups.values())]
    empty = [group for group, own in table.groups.items() if not own]
    if len(empty) == 1:
        return groups | {empty[0]: rest}
    if not empty and not rest:
        return groups
    is_first = (
        two_groups(matches, teams, table.matches or 0) if len(empty) == len(groups) == 2 else None
    )
    if is_first is None:
        raise FootyError(
            f"{league.name} has no group for {listed(rest, 4)}. Correct the names with "
            f"{option('alias')}, or list the groups in a competition file for {option('rules')}."
        )
    league.notes.append("The two groups are told from the matches, and may be named in reverse.")
    return {
        group: [name for name, own in zip(names, is_first, strict=True) if own == wanted]
        for group, wanted in zip(empty, (True, False), strict=True)
    }
