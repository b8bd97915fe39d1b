"""Fit a model to results."""

import math
from collections.abc import Sequence
from typing import TypedDict, Unpack

from footy.api.model import Model
from footy.api.report import announce
from footy.arrays import Progress
from footy.errors import UsageError
from footy.estimators.results import fit_matches
from footy.estimators.settings import EVIDENCE, Settings
from footy.evaluation.tuning import tuned
from footy.probability.families import FAMILIES, CorrectedPoisson, Family
from footy.reading.oddities import misspellings, oddities
from footy.reading.options import Reading, ReadOptions, Source, check_names, reading_part
from footy.reading.reader import MatchData, read_matches
from footy.wording import listed


class FitOptions(TypedDict, total=False):
    """What is left out or None is chosen by footy, or by `plain`. `half_life` may be "none"."""

    plain: bool
    family: str | None
    half_life: float | str | None
    prior: float | None
    home_advantage: bool | None
    team_home_advantage: bool | None
    use: str | Sequence[str] | None


class ReadAndFitOptions(ReadOptions, FitOptions, total=False):
    pass


def settings_from(options: FitOptions) -> Settings:
    plain, own_home = options.get("plain", False), bool(options.get("team_home_advantage"))
    family = options.get("family") or (Family if plain else CorrectedPoisson).name
    family = family.lower().replace("_", "-")
    use, prior, home = options.get("use"), options.get("prior"), options.get("home_advantage")
    if use is None:
        use = ("goals",) if plain or not FAMILIES.get(family, Family).has_scores else EVIDENCE
    half_life = options.get("half_life")
    if str(half_life).lower() == "none" and (half_life or plain):
        half_life = math.inf
    try:
        days = None if half_life is None else float(half_life)
    except ValueError:
        raise UsageError(
            f"--half-life takes a number of days or none, not '{half_life}'."
        ) from None
    return Settings(
        family=family,
        plain=plain,
        half_life=days,
        prior=0 if plain and prior is None else prior,
        home_advantage=(own_home or not plain) if home is None else home,
        team_home_advantage=own_home,
        use=tuple(
            kind.strip().lower() for kind in (use.split(",") if isinstance(use, str) else use)
        ),
    )


def read_results(source: Source, reading: ReadOptions, measures: bool = True) -> MatchData:
    """Read matches that must include results, and point out likely misspellings."""
    data = read_matches(source, Reading(**reading), measures)
    data.require_results()
    if pairs := misspellings(data.matches):
        data.notes.append(
            f"Kept apart, though they look alike: {listed(map(' and '.join, pairs), 5)}. "
            f'To join two, add --alias "{pairs[0][0]}={pairs[0][1]}".'
        )
    data.notes.extend(oddities(data.matches))
    return data


def fit(
    source: Source,
    *,
    tune: bool = False,
    progress: Progress | None = None,
    **options: Unpack[ReadAndFitOptions],
) -> Model:
    """Fit ratings to a file, several files, a folder or a DataFrame."""
    check_names(options, ReadAndFitOptions)
    settings = settings_from(options)
    data = read_results(source, reading_part(options), settings.use != ("goals",))
    notes = data.notes
    if tune:
        if None not in (settings.half_life, settings.prior):
            raise UsageError("--tune searches the half-life and the prior, but both are fixed.")
        settings, verdict = tuned(data.matches, settings, progress)
        notes.append(verdict)
    fitted = fit_matches(data.matches, settings, data.before)
    summary, notes = fitted.summary, notes + fitted.notes
    if options.get("use") and (
        absent := [kind for kind in settings.use if kind not in summary.evidence]
    ):
        notes.append(f"The results have no {' or '.join(absent)} to use.")
    announce(notes)
    read = {
        "files": len(data.files),
        "unplayed": int((~data.matches.is_played).sum()),
        "duplicates": data.duplicates,
        "skipped": sum(report.skipped for report in data.files),
    }
    return Model(
        ratings=fitted.ratings, make_records=fitted.records, summary=summary, read=read, notes=notes
    )
