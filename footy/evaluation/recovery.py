"""Simulate results from known ratings, refit, and see what comes back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

import numpy as np

from footy.arrays import Floats, Ints, Progress
from footy.drift import Drift
from footy.errors import FootyError
from footy.estimators.fitting import fit_matches
from footy.estimators.moving.constants import CLUBS
from footy.estimators.settings import Settings
from footy.matches import Labels, Matches
from footy.probability.families import Family
from footy.probability.scoring import Z_95

# A typical league: spreads of log strength and log pace, goals a side, and the home factor.
_STRENGTH_SPREAD, _PACE_SPREAD, _BASE_RATE, _HOME = 0.45, 0.14, 1.2, 1.3
_WEEK = np.array(7.0)
_FIRST_DAY = np.datetime64("1900-01-01")


class RecoveryRow(TypedDict):
    """`bias`, `error` (root mean square) and `coverage` are of log(attack / defence).

    `bias` is the mean error away from average: positive if the strong are put too high and the
    weak too low. A run has `failed` if some team has no estimate.
    """

    matches: int
    runs: int
    failed: int
    bias: float | None
    error: float | None
    coverage: float | None


def invent_ratings(teams: int, rng: np.random.Generator) -> Floats:
    """Log attack and log defence, (2, teams), each averaging zero."""
    strength, pace = rng.normal(0, [[_STRENGTH_SPREAD], [_PACE_SPREAD]], (2, teams))
    logs = np.stack([pace + strength, pace - strength]) / 2
    centred: Floats = logs - logs.mean(axis=1, keepdims=True)
    return centred


def invent_changes(drift: Drift, weeks: int, teams: int, rng: np.random.Generator) -> Floats:
    """How far each team's strength has moved by each week: (weeks, teams)."""
    changes = np.cumsum(rng.normal(0, np.sqrt(drift.level_step(_WEEK)), (weeks, teams)), axis=0)
    for form in drift.forms:
        kept = float(form.covariance(_WEEK)) / form.variance
        values = rng.normal(0, form.variance**0.5, (weeks, teams))
        for week in range(1, weeks):
            values[week] = kept * values[week - 1] + (1 - kept**2) ** 0.5 * values[week]
        changes += values
    return np.asarray(changes - changes.mean(axis=1, keepdims=True))


def _weeks(count: int, teams: int) -> Ints:
    """Each match's week, with a match a week for each team."""
    return np.arange(count) * 2 // teams


def invent_matches(
    logs: Floats,
    count: int,
    family: Family,
    home: float,
    rng: np.random.Generator,
    changes: Floats | None = None,
) -> Matches:
    """Matches between teams paired at random. They have dates only if the teams change."""
    teams = logs.shape[1]
    hosts = rng.integers(teams, size=count)
    sides = np.stack([hosts, (hosts + rng.integers(1, teams, count)) % teams])
    rates = _BASE_RATE * np.exp(logs[0, sides] + logs[1, sides[::-1]]) * [[home], [1]]
    if changes is not None:
        moved = changes[_weeks(count, teams), sides]
        rates *= np.exp((moved - moved[::-1]) / 2)
    names, unknown = tuple(map(str, range(teams))), Labels.unknown(count)
    undated = np.full(count, "NaT", "M8[D]")
    matches = Matches(
        names,
        sides,
        family.sample(rates, rng),
        undated,
        np.zeros(count, bool),
        unknown,
        unknown,
        unknown,
    )
    if changes is None:
        return matches
    return replace(matches, dates=_FIRST_DAY + (7 * _weeks(count, teams)).astype("m8[D]"))


def _one_run(
    teams: int, size: int, settings: Settings, drifts: bool, rng: np.random.Generator
) -> Floats | None:
    """Each team's true strength at the end, the estimate's error, and its standard error."""
    logs = invent_ratings(teams, rng)
    truth, changes = logs[0] - logs[1], None
    if drifts:
        changes = invent_changes(CLUBS.strength.drift, _weeks(size, teams)[-1] + 1, teams, rng)
        truth = truth + changes[-1]
    matches = invent_matches(
        logs, size, settings.family(), _HOME if settings.home_advantage else 1.0, rng, changes
    )
    try:
        fit = fit_matches(matches, settings, matches.dates[-1])
    except FootyError:
        return None
    ratings = fit.ratings
    if len(ratings.teams) < teams or not ratings.is_rated.all() or ratings.groups.any():
        return None
    truth = truth[[int(name) for name in ratings.teams]]
    errors = np.log(ratings.strengths[0] / ratings.strengths[1]) - truth
    return np.stack([truth, errors, fit.certainty.ratio_error])


def recover(
    teams: int,
    sizes: Sequence[int],
    runs: int,
    settings: Settings,
    drifts: bool,
    seed: int,
    progress: Progress | None,
) -> list[RecoveryRow]:
    rng, rows = np.random.default_rng(seed), []
    for done, size in enumerate(sizes):
        found = []
        for run in range(runs):
            outcome = _one_run(teams, size, settings, drifts, rng)
            if outcome is not None:
                found.append(outcome)
            if progress:
                progress(done * runs + run + 1, len(sizes) * runs)
        row = RecoveryRow(
            matches=size,
            runs=len(found),
            failed=runs - len(found),
            bias=None,
            error=None,
            coverage=None,
        )
        if found:
            truths, errors, claimed = np.hstack(found)
            row["bias"] = float(np.mean(np.sign(truths) * errors))
            row["error"] = float(np.sqrt(np.mean(errors**2)))
            row["coverage"] = float(np.mean(np.abs(errors) <= Z_95 * claimed))
        rows.append(row)
    return rows
