"""Score forecasts against what happened. Chances are (3, n): home win, draw and away win."""

from typing import TypedDict

import numpy as np

from footy.arrays import Bools, Floats, Ints
from footy.probability.scoring import Z_95, scores

_BINS = 10


class Scores(TypedDict):
    """Averages, of which lower is better."""

    rps: float
    log_loss: float
    brier: float


class Interval(TypedDict):
    """A mean with its 95% interval, which one value alone does not have."""

    mean: float
    low: float | None
    high: float | None


class Differences(TypedDict):
    rps: Interval
    log_loss: Interval
    brier: Interval


class Comparison(Scores):
    """A rival's scores, the `model`'s on the same matches, and the model's minus the rival's."""

    name: str
    matches: int
    model: Scores
    difference: Differences


class CalibrationBin(TypedDict):
    """Of the `forecasts` from `low` to `high`: their average, and how often they came true."""

    low: float
    high: float
    forecasts: int
    forecast: float
    observed: float


def mean_with_interval(values: Floats) -> Interval:
    """The mean, plus or minus 1.96 standard deviations / sqrt(n)."""
    mean = float(values.mean())
    if len(values) < 2:
        return Interval(mean=mean, low=None, high=None)
    reach = Z_95 * float(values.std(ddof=1)) / len(values) ** 0.5
    return Interval(mean=mean, low=mean - reach, high=mean + reach)


def mean_scores(chances: Floats, outcomes: Ints) -> Scores:
    rps, log_loss, brier = (float(values.mean()) for values in scores(chances, outcomes).values())
    return Scores(rps=rps, log_loss=log_loss, brier=brier)


def compare(name: str, ours: Floats, theirs: Floats, outcomes: Ints) -> Comparison | None:
    """On the matches that the rival forecast; None if there are none."""
    shared: Bools = ~np.isnan(theirs[0])
    if not shared.any():
        return None
    ours, theirs, outcomes = ours[:, shared], theirs[:, shared], outcomes[shared]
    own, other = scores(ours, outcomes), scores(theirs, outcomes)
    rps, log_loss, brier = (mean_with_interval(own[rule] - other[rule]) for rule in own)
    return {
        "name": name,
        "matches": len(outcomes),
        **mean_scores(theirs, outcomes),
        "model": mean_scores(ours, outcomes),
        "difference": Differences(rps=rps, log_loss=log_loss, brier=brier),
    }


def base_rates(outcomes: Ints, neutral: Bools, known: Ints, rows: slice) -> Floats:
    """For each row, how often each result came in the first `known` matches at such a venue."""
    seen = np.zeros((len(outcomes) + 1, 2, 3))
    seen[np.arange(1, len(seen)), neutral.astype(np.intp), outcomes] = 1
    counts = np.cumsum(seen, axis=0)[known, neutral[rows].astype(np.intp)].T + 1
    rates: Floats = counts / counts.sum(axis=0)
    return rates


def calibration(chances: Floats, outcomes: Ints) -> list[CalibrationBin]:
    """All three forecasts of each match, in bins, against how often they came true."""
    happened = (outcomes == np.arange(3)[:, None]).ravel()
    bins = np.minimum((chances.ravel() * _BINS).astype(np.intp), _BINS - 1)
    counts, forecast, observed = (
        np.bincount(bins, each, _BINS) for each in (None, chances.ravel(), happened)
    )
    return [
        CalibrationBin(
            low=at / _BINS,
            high=(at + 1) / _BINS,
            forecasts=int(counts[at]),
            forecast=float(forecast[at] / counts[at]),
            observed=float(observed[at] / counts[at]),
        )
        for at in np.flatnonzero(counts).tolist()
    ]
