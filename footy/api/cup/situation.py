"""A cup's file and its results, as a competition under way."""

from pathlib import Path
from typing import Annotated

import numpy as np

from footy.api.cup.listed_matches import at_listed_venues, listed_matches, with_listed
from footy.api.cup.results import cup_results
from footy.api.public import forbid, names_in
from footy.api.simulation.known_matches import as_known_on
from footy.api.simulation.situation import Situation, deductions_of
from footy.api.simulation.withdrawals import require_none_withdrawn
from footy.competition.known import Match
from footy.errors import FootyError
from footy.options import About, PathLike, optional_day
from footy.reading.options import Reading, Source
from footy.storage import competition_file
from footy.storage.competition_file import CompetitionFile
from footy.wording import command, option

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
    fixtures = listed_matches(cup, first.fixtures if first.kind == "table" else [])
    before = optional_day("before", reading.before)
    listed = as_known_on(before, [each for each in fixtures if not np.isnat(each.date)])
    if results is None:
        unused = [each for each in names_in(Reading) if each != "before" or not listed]
        forbid(reading, unused, f"without {option('results')}")
    else:
        is_for_men = competition_file.locate(name) in competition_file.bundled_cups().values()
        matches, rows = cup_results(cup, listed, results, shootouts, reading, notes, is_for_men)
    matches = with_listed(at_listed_venues(cup, matches, fixtures, notes), listed)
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
