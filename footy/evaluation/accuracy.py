"""Score forecasts: against yardsticks, for calibration, and as bets."""

from typing import Any

import numpy as np

from footy.arrays import Bools, Floats, Ints
from footy.probability.scoring import Z_95, scores

_BINS = 10


def mean_with_interval(values: Floats) -> dict[str, float | None]:
    """The mean and its 95% interval, with matches taken as independent."""
    mean = float(values.mean())
    if len(values) < 2:
        return {"mean": mean, "low": None, "high": None}
    reach = Z_95 * float(values.std(ddof=1)) / len(values) ** 0.5
    return {"mean": mean, "low": mean - reach, "high": mean + reach}


def mean_scores(chances: Floats, outcomes: Ints) -> dict[str, float]:
    return {rule: float(values.mean()) for rule, values in scores(chances, outcomes).items()}


def compare(ours: Floats, theirs: Floats, outcomes: Ints) -> dict[str, Any] | None:
    """Their scores, ours, and ours minus theirs, on the matches that they forecast."""
    shared: Bools = ~np.isnan(theirs[0])
    if not shared.any():
        return None
    own, other = (scores(chances[:, shared], outcomes[shared]) for chances in (ours, theirs))
    return {
        "matches": int(shared.sum()),
        **{rule: float(values.mean()) for rule, values in other.items()},
        "model": {rule: float(values.mean()) for rule, values in own.items()},
        "difference": {rule: mean_with_interval(own[rule] - other[rule]) for rule in own},
    }


def base_rates(outcomes: Ints, neutral: Bools, known: Ints, rows: slice) -> Floats:
    """For each row, how often each result came in the first `known` matches at such a venue."""
    seen = np.zeros((len(outcomes) + 1, 2, 3))
    seen[np.arange(1, len(seen)), neutral.astype(np.intp), outcomes] = 1
    counts = np.cumsum(seen, axis=0)[known, neutral[rows].astype(np.intp)].T + 1
    rates: Floats = counts / counts.sum(axis=0)
    return rates


def calibration(chances: Floats, outcomes: Ints) -> list[dict[str, float]]:
    """All three forecasts of each match, in bins, against how often they came true."""
    happened = (outcomes == np.arange(3)[:, None]).ravel()
    bins = np.minimum((chances.ravel() * _BINS).astype(np.intp), _BINS - 1)
    counts, forecast, observed = (
        np.bincount(bins, w, _BINS) for w in (None, chances.ravel(), happened)
    )
    return [
        {
            "low": at / _BINS,
            "high": (at + 1) / _BINS,
            "forecasts": int(counts[at]),
            "forecast": float(forecast[at] / counts[at]),
            "observed": float(observed[at] / counts[at]),
        }
        for at in np.flatnonzero(counts).tolist()
    ]


def betting_returns(
    chances: Floats, prices: Floats, outcomes: Ints, least_edge: float
) -> dict[str, Any]:
    """A stake of 1 on each match's best selection, where its edge is above `least_edge`."""
    edges = np.nan_to_num(chances * prices - 1, nan=-1)
    placed = np.flatnonzero(edges.max(axis=0) > least_edge)
    picks = edges.argmax(axis=0)[placed]
    returns = np.where(picks == outcomes[placed], prices[picks, placed], 0) - 1
    per_stake = (
        mean_with_interval(returns) if len(placed) else dict.fromkeys(("mean", "low", "high"))
    )
    return {
        "least_edge": least_edge,
        "bets": len(placed),
        "profit": float(returns.sum()),
        "yield": per_stake["mean"],
        "yield_low": per_stake["low"],
        "yield_high": per_stake["high"],
    }
