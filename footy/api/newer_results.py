"""Results in a file of fixtures that the model has not seen."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from footy.api.model import BUNDLED_MODELS, Model
from footy.arrays import Bools, Ints
from footy.errors import FootyError
from footy.matches import Matches
from footy.reading.extras import Extras
from footy.reading.options import Reading, Source
from footy.reading.reader import MatchData, read_matches
from footy.reading.sources import separate_sources
from footy.wording import command


def every_result(source: Source, reading: Reading, data: MatchData) -> Matches:
    """Those that the filters hid from `data` too, as `where` does in picking one week."""
    is_filtered = bool(reading.where or reading.since)
    if is_filtered and data.has_scores and not any(map(_is_stream, separate_sources(source))):
        whole = replace(reading, where=None, since=None, skip_bad_rows=True)
        with suppress(FootyError):  # the rows that were not asked for need not be readable
            data = read_matches(source, whole, Extras(measures=False))
    return data.matches.results()


def _is_stream(source: object) -> bool:
    """It can be read only once."""
    if not isinstance(source, str | os.PathLike):
        return False
    path = Path(source)
    return str(path) == "-" or (path.exists() and not (path.is_file() or path.is_dir()))


def note_on_newer_results(
    model: Model, results: Matches, fixtures: Matches, name: str
) -> list[str]:
    """Only results of the teams that are to play count, against teams that the model knows."""
    if fixtures.is_played.all():  # a forecast must not see its own results, or later ones
        results = results[results.dates < fixtures.dates.min()]
    if not len(results):
        return []
    teams = _positions(model, results)
    playing = _positions(model, fixtures)[fixtures.sides]
    sides = teams[results.sides]
    rows = (sides >= 0).all(axis=0) & np.isin(sides, playing).any(axis=0)
    rows &= _is_unseen(model, results, teams)
    if not rows.any():
        return []
    how = "on all your results" if model.name in BUNDLED_MODELS else "again"
    latest = results.describe(int(np.flatnonzero(rows)[-1]))
    return [
        f"{name} has results that are not in {model.description}, such as {latest}. Run "
        f"{command('fit')} {how} to use them."
    ]


def _positions(model: Model, matches: Matches) -> Ints:
    """-1 for a team that the model lacks."""
    found = (
        model.ratings.index.get(team, matches.countries.get(team, "")) for team in matches.teams
    )
    return np.array([-1 if at is None else at for at in found], np.intp)


def _is_unseen(model: Model, results: Matches, teams: Ints) -> Bools:
    """Dated after a side's last match in the model or, if undated, more than the side has there."""
    last = model.certainty.last_matches or [model.summary.last_date] * len(model.teams)
    is_later = results.dates > np.array(last, "M8[D]")[teams[results.sides]]
    has_more = (results.appearances() > model.certainty.matches[teams])[results.sides]
    is_undated = np.isnat(results.dates) & (model.name not in BUNDLED_MODELS)
    return np.asarray(is_later.any(axis=0) | (has_more.all(axis=0) & is_undated))
