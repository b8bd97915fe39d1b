"""Choose the estimator that the settings ask for."""

from dataclasses import replace

import numpy as np

from footy.errors import FootyError
from footy.estimators.moving.estimator import MovingEstimator
from footy.estimators.protocol import RatingsEstimator
from footy.estimators.settings import EVIDENCE, Settings
from footy.estimators.textbook.estimator import TextbookEstimator
from footy.matches import Matches
from footy.wording import option

_MEASURES = {"shots": ("shots", "shots_on_target"), "xg": ("xg", "non_shot_xg"), "odds": ("odds",)}
_XG_AS_GOALS = 2.0  # a match's xG says about as much as two matches' goals


def count_evidence(matches: Matches, use: tuple[str, ...]) -> dict[str, int]:
    """How many of the matches have each kind of evidence that is to be used."""
    counts = {"goals": len(matches)}
    for kind, measures in _MEASURES.items():
        known = [
            ~np.isnan(matches.measures[name][0]) for name in measures if name in matches.measures
        ]
        counts[kind] = int(np.any(known, axis=0).sum()) if known else 0
    return {kind: counts[kind] for kind in EVIDENCE if kind in use and counts[kind]}


def estimator_for(results: Matches, settings: Settings) -> RatingsEstimator:
    """The textbook estimator takes one kind of count, and holds the ratings still."""
    kinds = tuple(count_evidence(results, settings.use))
    if not kinds:
        raise FootyError(
            f"The results have no {' or '.join(settings.use)}. Add goals to {option('use')}."
        )
    if kinds == ("xg",) and "xg" in results.measures:
        results = _with_xg_as_goals(results, 1.0 if settings.plain else _XG_AS_GOALS)
        kinds = ("goals",)
    settings = settings._replace(use=kinds)
    has_no_prior = settings.prior == 0 and settings.half_life is not None
    if kinds == ("goals",) and (settings.plain or has_no_prior):
        return TextbookEstimator(results, settings)
    return MovingEstimator(results, settings)


def _with_xg_as_goals(results: Matches, worth: float) -> Matches:
    xg = results.measures["xg"]
    is_known = ~np.isnan(xg[0])
    measures = {**results.measures, "weight": (results.weights * worth * is_known)[None]}
    return replace(results, goals=np.where(is_known, xg, results.goals), measures=measures)
