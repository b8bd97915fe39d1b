"""A cup's file and its results, as a competition under way."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np

from footy.api.cup.results import cup_results
from footy.api.public import forbid, names_in
from footy.api.simulation.known_matches import (
    as_known_on,
)
from footy.api.simulation.situation import Situation, deductions_of
from footy.api.simulation.withdrawals import require_none_withdrawn
from footy.competition.competition import Competition
from footy.competition.known import Match
from footy.errors import FootyError
from footy.options import About, PathLike, optional_day
from footy.reading.options import Reading, Source
from footy.storage import competition_file
from footy.storage.competition_file import CompetitionFile
from footy.storage.formats.competition_2 import Fixture
from footy.wording import command, option

_MOVED_BY = np.timedelta64(14, "D")  # at most; a later meeting of the pair is another match

ABOUT_COMPETITION = About("A bundled competition, or a TOML file.", "COMPETITION")
ResultsOption = Annotated[
    Source | None, About("Results so far; other matches in the file are ignored.", "FILE")
]


def cup_situation(
    competition: PathLike, results: Source | None, shootouts: PathLike | None, reading: Reading
) -> tuple[Situation, list[str]]:
    """With notes on how the results were read."""
    name = str(competition)
    if name.lower() in competition_file.bundled_leagues() and not Path(name).is_file():
        raise FootyError(
            f"{name} is a league, whose teams come from match files. Give those to "
            f"{command('season')}."
        )
    file = CompetitionFile.open(name)
    content = file.content()
    cup, remarks = file.build(content), [content.note] if content.note else []
    matches, rows, notes = list[Match](), None, list[str]()
    first = content.stages[0]
    if first.kind == "table" and not (first.meetings or first.fixtures or first.matches):
        raise FootyError(f"{name}: {first.name} has no matches. Give it `meetings` or `fixtures`.")
    listed = _listed_matches(cup, first.fixtures if first.kind == "table" else [])
    before = optional_day("before", reading.before)
    listed = as_known_on(before, listed)
    if results is None:
        unused = [each for each in names_in(Reading) if each != "before" or not listed]
        forbid(reading, unused, f"without {option('results')}")
    else:
        is_for_men = competition_file.locate(name) in competition_file.bundled_cups().values()
        matches, rows = cup_results(cup, results, shootouts, reading, notes, is_for_men)
    matches = _with_listed(matches, listed)
    dates = [match.date for match in matches if match.is_played and not np.isnat(match.date)]
    if dates and listed:
        remarks.append(
            f"This is a forecast as of {max(dates)}, the last result known. Give any later ones "
            f"with {option('results')}."
        )
    docked = {
        cup.teams[cup.index.find(team, cup.name, "Check `deductions`.")]: points
        for team, points in content.deductions.items()
    }
    deductions = deductions_of(docked, cup.teams)
    situation = Situation(cup, matches, deductions, is_strict=True, before=before, remarks=remarks)
    if rows is not None:
        require_none_withdrawn(situation, rows)
    return situation, notes


def _listed_matches(cup: Competition, fixtures: Sequence[Fixture]) -> list[Match]:
    """The fixtures that a competition file gives a date, and perhaps a score."""
    matches = []
    for home, away, *known in fixtures:
        sides = (cup.index.find(team, cup.name) for team in (home, away))
        match = Match(next(sides), next(sides))
        if len(known) > 1:
            scored, conceded = map(float, str(known[1]).split("-"))
            match = match._replace(goals=(scored, conceded))
        if known:
            matches.append(match._replace(date=np.datetime64(str(known[0]))))
    return matches


def _with_listed(own: Sequence[Match], listed: Sequence[Match]) -> list[Match]:
    """Both in date order, where the user's row of a listed match takes its place."""
    left, matches = {(match.home, match.away): match for match in listed}, []
    for match in own:
        same = left.get((match.home, match.away))
        if same is not None and not abs(match.date - same.date) > _MOVED_BY:
            is_news = match.is_played or not same.is_played
            del left[match.home, match.away]
            match = match._replace(date=same.date) if np.isnat(match.date) else match
            match = match if is_news else same
        matches.append(match)
    matches += left.values()
    order = np.argsort(np.array([match.date for match in matches], "M8[D]"), kind="stable")
    return [matches[at] for at in order]
