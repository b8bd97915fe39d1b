"""Search the half-life and the prior by walking forward on the user's own results."""

from dataclasses import replace
from functools import cache

import numpy as np

from footy.arrays import Progress
from footy.errors import FootyError
from footy.estimators.settings import Settings
from footy.evaluation.walk import walk_forward
from footy.matches import Matches
from footy.probability.scoring import scores

_LEAST_MATCHES = 100
_MOST_SCORED = 6_000
_FACTORS = (1.0, 1 / 4, 1 / 2, 2**-0.5, 2**0.5, 2.0, 4.0)


def tuned(matches: Matches, settings: Settings, progress: Progress | None) -> tuple[Settings, str]:
    """Settings that forecast the later matches best, and a sentence on what was gained.

    The automatic choices are scaled, and kept unless beaten by more than a standard error.
    """
    results = matches[~np.isnat(matches.dates)].results()
    if len(results) < _LEAST_MATCHES:
        raise FootyError(f"--tune needs at least {_LEAST_MATCHES} dated results.")
    rows = slice(max(len(results) // 3, len(results) - _MOST_SCORED), len(results))
    days = (results.dates[-1] - results.dates[rows.start]).astype(int)
    every = "week" if days < 2_000 or "odds" in results.measures else "month"
    is_free = {"half_life": settings.half_life is None, "strength_prior": settings.prior is None}
    knobs = [name for name, free in is_free.items() if free]

    @cache
    def losses(candidate: Settings) -> np.ndarray:
        chances, _ = walk_forward(results, candidate, rows, every)
        return scores(chances, results.outcomes[rows])["rps"]

    best = settings
    for done, knob in enumerate(knobs):
        value, options = getattr(best.constants, knob), []
        for factor in _FACTORS:
            options.append(
                replace(best, constants=replace(best.constants, **{knob: value * factor}))
            )
            losses(options[-1])
            if progress:
                progress(done * len(_FACTORS) + len(options), len(knobs) * len(_FACTORS))
        best = min(options, key=lambda option: losses(option).mean())
    gains = losses(settings) - losses(best)
    if gains.mean() <= gains.std() / len(gains) ** 0.5:
        return settings, f"Tuning on {len(gains):,} matches found nothing clearly better."
    return best, (
        f"Tuning on {len(gains):,} matches lowered the RPS from {losses(settings).mean():.4f} "
        f"to {losses(best).mean():.4f}."
    )
