"""Search how fast ratings move and how widely they spread, on the user's own results."""

from collections.abc import Callable

import numpy as np

from footy.arrays import Floats, Progress
from footy.errors import FootyError, UsageError
from footy.estimators.choosing import estimator_for
from footy.estimators.settings import Settings
from footy.evaluation.walk import walk_forward
from footy.matches import Matches
from footy.probability.scoring import scores
from footy.wording import option

_LEAST_MATCHES = 100
_MOST_SCORED = 6_000
_LONGEST_WEEKLY = np.timedelta64(2_000, "D")
_SMALLER, _LARGER = (1 / 3, 1 / 9), (3.0, 9.0, 27.0)


def tuned(matches: Matches, settings: Settings, progress: Progress | None) -> tuple[Settings, str]:
    """Settings that forecast the later matches best, and a sentence on what was gained.

    The automatic choices are scaled, and kept unless beaten by more than a standard error.
    """
    setters: list[Callable[[Settings, float], Settings]] = []
    if settings.half_life is None:
        setters.append(lambda settings, factor: settings._replace(drift_factor=factor))
    if settings.prior is None:
        setters.append(lambda settings, factor: settings._replace(spread_factor=factor))
    if not setters:
        raise UsageError(f"{option('tune')} searches the memory and the prior, but both are fixed.")
    results = matches[~np.isnat(matches.dates)].results()
    if len(results) < _LEAST_MATCHES:
        raise FootyError(f"{option('tune')} needs at least {_LEAST_MATCHES} dated results.")
    rows = slice(max(len(results) // 3, len(results) - _MOST_SCORED), len(results))
    is_short = results.dates[-1] - results.dates[rows.start] < _LONGEST_WEEKLY
    every = "week" if is_short or "odds" in results.measures else "month"

    tried: dict[Settings, Floats] = {}

    def losses(candidate: Settings) -> Floats:
        if candidate not in tried:
            chances = walk_forward(estimator_for(results, candidate), results, rows, every)
            tried[candidate] = scores(chances.results, results.outcomes[rows])["rps"]
            if progress:
                progress(len(tried), 1 + len(setters) * len(_SMALLER + _LARGER))
        return tried[candidate]

    best = settings
    for with_factor in setters:
        for factors in (_SMALLER, _LARGER):
            start = best
            for factor in factors:  # go on only while it helps
                if losses(with_factor(best, factor)).mean() >= losses(best).mean():
                    break
                best = with_factor(best, factor)
            if best != start:
                break
    gains = losses(settings) - losses(best)
    if gains.mean() <= gains.std() / len(gains) ** 0.5:
        return settings, f"Tuning on {len(gains):,} matches found nothing clearly better."
    return best, (
        f"Tuning on {len(gains):,} matches lowered the RPS from {losses(settings).mean():.4f} "
        f"to {losses(best).mean():.4f}."
    )
