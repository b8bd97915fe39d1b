"""Fit a model to results."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated

from footy.api.model import Model
from footy.api.public import LongJob, public
from footy.api.result import announce
from footy.api.sources import SourceOption, add_warnings, extras_for, with_xg_as_scores
from footy.estimators.choosing import count_evidence
from footy.estimators.fitting import fit_matches
from footy.estimators.settings import Fitting, Settings, settings_from
from footy.evaluation.tuning import tuned
from footy.options import About
from footy.reading.options import Reading
from footy.reading.reader import MatchData, read_matches


@dataclass(frozen=True, repr=False, eq=False)
class FitRequest(Fitting, Reading, LongJob):
    source: SourceOption
    _: KW_ONLY
    tune: Annotated[
        bool, About("Search how fast ratings move, and the prior, by walking forward.")
    ] = False


@public(FitRequest)
def fit(request: FitRequest) -> Model:
    """Fit ratings to a file, several files, a folder or a DataFrame."""
    data, settings = _read(request, settings_from(request))
    notes = data.notes
    if request.tune:
        settings, verdict = tuned(data.matches, settings, request.progress)
        notes.append(verdict)
    fitted = fit_matches(data.matches, settings, data.before)
    fitted = replace(fitted, full_time=all(report.is_full_time for report in data.files))
    notes += fitted.notes
    if request.use is not None:
        present = count_evidence(fitted.results, settings.use)
        if absent := [kind for kind in settings.use if kind not in present]:
            notes.append(f"The results have no {' or '.join(absent)} to use.")
    announce(notes)
    read = {
        "files": len(data.files),
        "unplayed": int((~data.matches.is_played).sum()),
        "duplicates": data.duplicates,
        "skipped": sum(report.skipped for report in data.files),
    }
    return Model(contents=fitted, read=read, notes=notes)


def _read(request: FitRequest, settings: Settings) -> tuple[MatchData, Settings]:
    """Files with xG and no scores are fitted on their xG."""
    data = read_matches(request.source, request, extras_for(settings)._replace(half_time=True))
    has_xg = any("home_xg" in report.columns for report in data.files)
    if has_xg and not data.has_scores and (request.use is None or "xg" in settings.use):
        if "xg" not in data.matches.measures:
            data = read_matches(request.source, request, extras_for(settings._replace(use=("xg",))))
        if "xg" in data.matches.measures:
            data.notes[:] = [note for note in data.notes if "no score column" not in note]
            data.notes.append(f"{data.name} has no scores, so the ratings come from xG alone.")
            return with_xg_as_scores(data), settings._replace(use=("xg",))
    data.require_results()
    add_warnings(data)
    return data, settings
