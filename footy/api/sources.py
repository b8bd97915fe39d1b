"""Read the results that a fit needs."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from footy.errors import FootyError
from footy.estimators.settings import Settings
from footy.matches import Matches
from footy.options import About
from footy.reading.extras import Extras
from footy.reading.oddities import misspellings, oddities
from footy.reading.options import Reading, Source
from footy.reading.reader import MatchData, read_matches
from footy.wording import counted, listed, option

ABOUT_SOURCE = About("Match files, folders, or - for standard input.", "FILE...")
SourceOption = Annotated[Source, ABOUT_SOURCE]


def extras_for(*settings: Settings) -> Extras:
    covariates = tuple(dict.fromkeys(name for each in settings for name in each.covariates))
    has_measures = any(each.use != ("goals",) for each in settings)
    return Extras(has_measures, covariates, settings[0].weight)


def read_results(source: Source, reading: Reading, extras: Extras) -> MatchData:
    """Read matches that must include results, and point out what looks like a slip."""
    data = read_matches(source, reading, extras)
    data.require_results()
    add_warnings(data)
    return data


def add_warnings(data: MatchData) -> None:
    if pairs := misspellings(data.matches):
        data.notes.append(
            f"Kept apart, though they look alike: {listed(map(' and '.join, pairs), 5)}. "
            f"To join two, add {option('alias', dict(pairs[:1]))}."
        )
    data.notes.extend(oddities(data.matches))


def with_xg_as_scores(data: MatchData) -> MatchData:
    """For files that have xG and no scores."""
    return replace(data, matches=replace(data.matches, goals=data.matches.measures["xg"]))


def dated_results(data: MatchData) -> Matches:
    results = data.matches.results()
    undated = np.isnat(results.dates)
    if undated.all():
        raise FootyError(f"{data.name} has no dates, so there is no past to learn from.")
    if undated.any():
        data.notes.append(f"Left out {counted(undated.sum(), 'match')} with no date.")
    return results[~undated].results()
