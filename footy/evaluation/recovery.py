"""Simulate results from known ratings, refit, and see what comes back."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from footy.arrays import Floats, Progress
from footy.errors import FootyError
from footy.estimators.results import fit_matches
from footy.estimators.settings import Settings
from footy.matches import Labels, Matches
from footy.probability.families import Family
from footy.probability.scoring import Z_95

# A typical league: spreads of log strength and log pace, goals a side, and the home factor.
_STRENGTH_SPREAD, _PACE_SPREAD, _BASE_RATE, _HOME = 0.45, 0.14, 1.2, 1.3


def invent_ratings(teams: int, rng: np.random.Generator) -> Floats:
    """Log attack and log defence, (2, teams), each averaging zero."""
    strength, pace = rng.normal(0, [[_STRENGTH_SPREAD], [_PACE_SPREAD]], (2, teams))
    logs = np.stack([pace + strength, pace - strength]) / 2
    centred: Floats = logs - logs.mean(axis=1, keepdims=True)
    return centred


def invent_matches(
    logs: Floats, count: int, family: Family, home: float, rng: np.random.Generator
) -> Matches:
    """Undated matches between teams paired at random."""
    teams = logs.shape[1]
    hosts = rng.integers(teams, size=count)
    sides = np.stack([hosts, (hosts + rng.integers(1, teams, count)) % teams])
    rates = _BASE_RATE * np.exp(logs[0, sides] + logs[1, sides[::-1]]) * [[home], [1]]
    names, unknown = tuple(map(str, range(teams))), Labels.unknown(count)
    undated = np.full(count, "NaT", "M8[D]")
    return Matches(
        names,
        sides,
        family.sample(rates, rng),
        undated,
        np.zeros(count, bool),
        unknown,
        unknown,
        unknown,
    )


def recover(
    teams: int,
    sizes: Sequence[int],
    runs: int,
    settings: Settings,
    seed: int,
    progress: Progress | None,
) -> list[dict[str, Any]]:
    """For each number of matches, how the estimates of log(attack / defence) err.

    `bias` is the mean error away from average: positive if the strong are put too high and the
    weak too low. Runs in which some team has no estimate are counted and left out.
    """
    rng, rows = np.random.default_rng(seed), []
    home = _HOME if settings.home_advantage else 1.0
    for done, size in enumerate(sizes):
        truths, errors, claimed = [], [], []
        for run in range(runs):
            logs = invent_ratings(teams, rng)
            matches = invent_matches(logs, size, settings.family_type(), home, rng)
            if progress:
                progress(done * runs + run + 1, len(sizes) * runs)
            try:
                fit = fit_matches(matches, settings)
            except FootyError:
                continue
            ratings = fit.ratings
            if len(ratings.teams) == teams and ratings.is_rated.all() and not ratings.groups.any():
                truths.append((logs[0] - logs[1])[[int(name) for name in ratings.teams]])
                errors.append(np.log(ratings.strengths[0] / ratings.strengths[1]) - truths[-1])
                claimed.append(fit.records().ratio_error)
        row: dict[str, Any] = {"matches": size, "runs": len(errors), "failed": runs - len(errors)}
        row |= dict.fromkeys(("bias", "error", "coverage"))
        if errors:
            row["bias"] = float(np.mean(np.sign(truths) * errors))
            row["error"] = float(np.sqrt(np.mean(np.square(errors))))
            row["coverage"] = float(np.mean(np.abs(errors) <= Z_95 * np.array(claimed)))
        rows.append(row)
    return rows
