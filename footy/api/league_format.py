"""Settle what league a season is, who is in it, and in what format it is played.

The format is the user's, a bundled league's, that of an earlier season, or a double round robin
that the matches fit. If it is none of those, footy stops and says what it needs.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

import numpy as np

from footy.api.runs import OrderOption, ShootOutsOption, UncertaintyOption
from footy.api.unknown_league import plain_table, unknown_format
from footy.arrays import Ints
from footy.competition.competition import Competition
from footy.competition.members import (
    among,
    members_of,
    missing_teams,
    require_one_name_each,
    two_groups,
    two_names,
)
from footy.competition.seasons import Season, season_under_way
from footy.competition.standings import MAX_TABLE, SCORE_TIE_BREAKS
from footy.errors import FootyError, UsageError, require_between
from footy.options import About, PathLike, as_texts
from footy.reading.oddities import misspellings
from footy.reading.options import Team
from footy.reading.reader import MatchData
from footy.storage.competition_file import LATEST, CompetitionFile
from footy.storage.formats.competition_2 import ContentEntry, TableEntry
from footy.storage.leagues import BundledLeague, league_labelled, leagues
from footy.teams import TeamIndex, teams_called
from footy.wording import command, listed, option

Basis = Literal["rules", "presumed", "given", "learnt", "seen", "listed", "assumed"]
_LIMITS = {
    "top": (1, 1000),
    "relegated": (0, 1000),
    "meetings": (0, 8),
    "win_points": (1, 10),
    "draw_points": (0, 10),
}
_USUAL_RELEGATED = 3
_LAST_KNOWN = "2026-12"  # the bundled facts end here

CompetitionOption = Annotated[str | None, About("Which league, if the files have several.", "NAME")]
WinPointsOption = Annotated[int | None, About("Points for a win, if not the rules' own.", "N")]
DrawPointsOption = Annotated[int | None, About("Points for a draw, if not the rules' own.", "N")]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class League:
    """The league"""

    competition: CompetitionOption = None
    rules: Annotated[
        PathLike | None,
        About(
            "A league that fetch names, a competition file, or tie-breaks such as "
            "head_to_head_points,goals. By default, from the files' own labels.",
            "NAME",
        ),
    ] = None
    meetings: Annotated[
        int | None,
        About("How often each pair meets in a season; 0 to play only the file's fixtures.", "N"),
    ] = None
    win_points: WinPointsOption = None
    draw_points: DrawPointsOption = None
    top: Annotated[int | None, About("How many top places to report; by default 4.", "N")] = None
    relegated: Annotated[int | None, About("How many go down, if not the rules' own.", "N")] = None
    deduct: Annotated[
        Mapping[Team, int] | Mapping[str, int] | None,
        About("Take points off a team, in place of any that footy knows of.", "TEAM=8"),
    ] = None
    withdrawn: Annotated[
        Team | Sequence[Team] | None,
        About("Strike a team and its results from the table.", "TEAM"),
    ] = None
    order: OrderOption = None
    shootouts: ShootOutsOption = None
    uncertainty: UncertaintyOption = True


@dataclass
class LeagueFormat:
    """`rules` names where `content` came from, and `basis` says how the format is known."""

    season: Season
    rules: str = "standard"
    file: CompetitionFile = field(
        default_factory=lambda: CompetitionFile("The league", {"name": ""})
    )
    content: ContentEntry = field(default_factory=lambda: ContentEntry(name=""))
    basis: Basis = "rules"
    withdrawn: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.content.name or self.season.labels[-1]

    @property
    def title(self) -> str:
        return f"{self.name or 'season'} {self.season.name}"

    @property
    def table(self) -> TableEntry:
        first = self.content.stages[0]
        if not isinstance(first, TableEntry) or first.pots:
            raise FootyError(
                f"{self.rules} does not begin with a table of known teams. Play it with "
                f"{command('simulate')}."
            )
        return first

    def change(self, **entries: object) -> None:
        self.content = self.content.model_copy(update=entries)

    def change_table(self, **entries: object) -> None:
        self.change(stages=[self.table.model_copy(update=entries), *self.content.stages[1:]])

    def build(self) -> Competition:
        return self.file.build(self.content)


def league_rules(
    data: MatchData, options: League, before: np.datetime64 | None
) -> tuple[LeagueFormat, bool]:
    """The season with its rules and points, and whether those give a format."""
    for name, limits in _LIMITS.items():
        if getattr(options, name) is not None:
            require_between(option(name), getattr(options, name), *limits)

    def recognise(label: str, teams: Sequence[str]) -> str | None:
        countries = {country for team in teams for country in data.qualifiers.get(team, ())}
        league = league_labelled(label, teams, countries)
        return league.key if league else None

    asked = str(options.rules or "").strip().lower()
    season = season_under_way(data.matches, before, options.competition, asked, recognise)
    league = LeagueFormat(season)
    has_format = _take_rules(league, options, before)
    points = {name: getattr(options, name) for name in ("win_points", "draw_points")}
    league.change(**{name: value for name, value in points.items() if value is not None})
    if league.content.draw_points > league.content.win_points:
        raise UsageError(f"{option('draw_points')} cannot be more than {option('win_points')}.")
    return league, has_format


def note_on_labels(season: Season) -> list[str]:
    return [f"Taken as one league: {listed(season.labels)}."] if len(season.labels) > 1 else []


def league_format(data: MatchData, options: League, before: np.datetime64 | None) -> LeagueFormat:
    league, has_format = league_rules(data, options, before)
    league.notes += note_on_labels(league.season)
    withdrawn = league.withdrawn = _strike_out(league, options.withdrawn)
    teams = _members(league, has_format, options.meetings is not None, len(withdrawn))
    has_format = has_format and _has_its_teams(league, teams, withdrawn, options.meetings)
    names = [league.season.matches.teams[team] for team in teams]
    if not has_format:
        _without_a_format(league, teams, options.meetings, withdrawn)
    elif options.meetings is not None:
        _with_meetings(league, options.meetings, len(names))
    league.change_table(groups=_groups(league, teams, withdrawn))
    if league.content.note:
        league.notes.append(league.content.note)
    return league


def _take_rules(league: LeagueFormat, options: League, before: np.datetime64 | None) -> bool:
    """Take the rules that were asked for, or the league's own. Says whether they give a format."""
    asked, tie_breaks = str(options.rules or "").strip(), None
    bundled = leagues().get(asked.lower() or league.season.bundled or "")
    if asked and Path(asked).is_file():
        bundled, league.rules = None, asked
    elif asked.lower() == "standard":
        return False
    elif asked and bundled is None:
        tie_breaks, bundled = _tie_breaks(asked), leagues().get(league.season.bundled or "")
    league.rules = bundled.key if bundled else league.rules
    has_format = league.rules != "standard" and _take_era(league, bundled, options, before)
    if tie_breaks is not None:
        league.rules = "custom"
        league.change(tie_breaks=tie_breaks)
    return has_format


def _tie_breaks(text: str) -> list[str]:
    steps = [step.strip().replace("-", "_") for step in text.lower().split(",")]
    steps = steps[steps[0] == "points" :]
    if not set(steps) <= set(SCORE_TIE_BREAKS) or len(steps) > 20:
        raise UsageError(
            f"{option('rules')} takes a competition file, a league ({', '.join(leagues())}), or a "
            f"comma-separated order of: {', '.join(SCORE_TIE_BREAKS)}."
        )
    return steps


def _take_era(
    league: LeagueFormat,
    bundled: BundledLeague | None,
    options: League,
    before: np.datetime64 | None,
) -> bool:
    league.file = CompetitionFile.open(league.rules)
    has_calendar_years = bundled is None or bundled.has_calendar_years
    start = league.season.start(has_calendar_years)
    if names := league.file.content(start or LATEST).twice_a_year:
        league.season = league.season.half_under_way(before, names)
        start = league.season.start(has_calendar_years)
    league.content = content = league.file.content(start or LATEST)
    if start is None and bundled:  # with no date, the latest rules that are known
        league.content = content = league.file.content(_LAST_KNOWN)
        league.change(deductions={})
    is_too_early = bool(bundled and start and start < str(bundled.since))
    if content.status == "presumed" or is_too_early:
        league.basis = "presumed"
    if bundled and is_too_early and (options.rules is None or content.status == "unknown"):
        league.notes.append(f"footy has {league.name}'s format only from {bundled.since}.")
        league.change(zones={}, note="")
        return False
    if content.status == "unknown" and options.meetings is None:
        raise FootyError(
            f"The format of {league.title} is not established. {content.note} Describe it in a "
            f"competition file and give that with {option('rules')}. If it is one table with no "
            f"split or play-offs, {option('meetings')} will do."
        )
    if content.status == "stopped_early":
        if before is None and options.meetings is None:
            raise FootyError(
                f"{league.title} stopped early, and was not settled by its usual rules. Give "
                f"{option('meetings', 0)} for the matches in the files, or {option('before')} for "
                "a forecast from before it stopped."
            )
        league.notes.append("This season stopped early, and was not settled by these rules.")
    if content.status == "unknown":
        league.change(zones={}, note="")
    return content.status != "unknown"


def _strike_out(league: LeagueFormat, withdrawn: Team | Sequence[Team] | None) -> list[str]:
    season = league.season
    teams = np.unique(season.matches.sides)
    index = TeamIndex([season.matches.teams[team] for team in teams])
    advice = f"Check {option('withdrawn')}."
    found = sorted({index.find(name, "this season", advice) for name in as_texts(withdrawn)})
    is_kept = among(season.matches, np.delete(teams, found))
    if not is_kept.any():
        raise FootyError(f"No match is left without the teams of {option('withdrawn')}.")
    league.season = season.only(is_kept)
    names = [index.names[at] for at in found]
    if names:
        league.notes.append(
            f"Withdrawn: {listed(names)}. Their results are struck from the table, and "
            "still feed the ratings."
        )
    return names


def _members(league: LeagueFormat, has_format: bool, is_trusted: bool, withdrawn: int) -> Ints:
    matches, earlier = league.season.matches, league.season.earlier
    teams = members_of(matches)
    if len(teams) > MAX_TABLE and not (has_format and league.table.groups):
        raise FootyError(
            f"That season has {len(teams):,} teams, past the limit of {MAX_TABLE} for a league."
        )
    expected = league.content.teams if has_format else None
    if expected is None and earlier and not is_trusted:
        expected = len(members_of(earlier[0]))
    expected = expected and expected - withdrawn
    if len(teams) > (expected or 0) and not is_trusted:
        played = dict(zip(matches.teams, matches.appearances().tolist(), strict=True))
        for rare, common in misspellings(matches):
            if played[common] >= 3 * played[rare]:
                raise two_names(common, rare)
    require_one_name_each(matches, expected)
    return teams


def _has_its_teams(
    league: LeagueFormat, teams: Ints, withdrawn: Sequence[str], meetings: int | None
) -> bool:
    """Whether the rules' format is for this many. If not, only their tie-breaks may be used."""
    matches, expected = league.season.matches, league.content.teams
    names = [matches.teams[team] for team in teams]
    groups = list(league.table.groups.values())
    if expected in (None, len(names) + len(withdrawn)) or (groups and all(groups)):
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


def _without_a_format(
    league: LeagueFormat, teams: Ints, meetings: int | None, withdrawn: Sequence[str]
) -> None:
    """Only the number relegated is kept of any zones, as the last places of this table."""
    league.change(zones=_last_places(_count_relegated(league), len(teams)), teams=None)
    if meetings is not None:
        league.basis = "given"
        league.change(stages=plain_table(meetings))
        return
    stages, league.basis, notes = unknown_format(league.season, teams, withdrawn)
    league.change(stages=stages)
    league.notes += notes


def _count_relegated(league: LeagueFormat) -> int:
    places = league.content.zones.get("relegation")
    if places is None:
        return _USUAL_RELEGATED
    ends = [[int(end) for end in each.split("-")] for each in places if each[-1].isdecimal()]
    return sum(each[-1] - each[0] + 1 for each in ends)


def _last_places(count: int, size: int) -> dict[str, list[str]]:
    return {"relegation": [str(size - at) for at in range(min(count, size - 1))]}


def _with_meetings(league: LeagueFormat, meetings: int, size: int) -> None:
    """A split or conferences go with the rules' own number of meetings, and so are dropped."""
    table = league.table
    has_more = table.matches or any(stage.kind == "split" for stage in league.content.stages)
    if has_more:
        league.change(
            stages=plain_table(meetings), zones=_last_places(_count_relegated(league), size)
        )
    else:
        league.change_table(meetings=meetings, fixtures=[])
    if has_more or meetings != table.meetings:
        league.basis = "given"


def _groups(league: LeagueFormat, teams: Ints, withdrawn: Sequence[str]) -> dict[str, list[str]]:
    """The rules' groups in the files' own names. An empty group has all the other teams."""
    matches, table = league.season.matches, league.table
    names, groups = [matches.teams[team] for team in teams], dict[str, list[str]]()
    if not table.groups:
        return {"": names}
    is_whole = all(table.groups.values())
    for group, listed_names in table.groups.items():
        groups[group] = []
        for name in listed_names:
            found = teams_called(name, [*names, *withdrawn])
            if len(found) > 1 or not (found or is_whole):
                raise FootyError(
                    f"{league.name} has {name.split(' = ')[0]} in group {group}, and the files "
                    f"have {listed(found) or 'no such team'}. Rename the right one with "
                    f"{option('alias', {'NAME': name.split(' = ')[0]})}."
                )
            groups[group] += [team for team in found or [name] if team not in withdrawn]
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
