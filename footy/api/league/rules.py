"""Find a league's season, and the rules that it is played by."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np

from footy.api.league.options import LeagueOptions, check_limits
from footy.competition.competition import Competition
from footy.competition.current_season import Season, season_under_way
from footy.competition.standings import SCORE_TIE_BREAKS
from footy.errors import FootyError, UsageError
from footy.reading.reader import MatchData
from footy.storage.competition_file import LATEST, CompetitionFile
from footy.storage.formats.competition_2 import ContentEntry, TableEntry
from footy.storage.leagues import BundledLeague, league_labelled, leagues
from footy.wording import command, listed, option

Basis = Literal["rules", "presumed", "given", "learnt", "seen", "listed", "assumed"]
_LAST_KNOWN = "2026-12"  # the bundled facts end here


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
        return self.season.title(self.name)

    @property
    def table(self) -> TableEntry:
        first = self.content.stages[0]
        if not isinstance(first, TableEntry) or first.pots:
            raise FootyError(
                f"{self.rules} does not begin with a table of known teams. Play it with "
                f"{command('simulate')}."
            )
        return first

    def still_to_go_down(self, relegated: int) -> int:
        """A withdrawn team counts as last, and so takes one of those places."""
        return max(relegated - len(self.withdrawn), 0)

    def change(self, **entries: object) -> None:
        self.content = self.content.model_copy(update=entries)

    def change_table(self, **entries: object) -> None:
        self.change(stages=[self.table.model_copy(update=entries), *self.content.stages[1:]])

    def build(self) -> Competition:
        return self.file.build(self.content)


def league_rules(
    data: MatchData, options: LeagueOptions, before: np.datetime64 | None
) -> tuple[LeagueFormat, bool]:
    """The season with its rules and points, and whether those give a format."""
    check_limits(options)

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


def _take_rules(league: LeagueFormat, options: LeagueOptions, before: np.datetime64 | None) -> bool:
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
    options: LeagueOptions,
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
