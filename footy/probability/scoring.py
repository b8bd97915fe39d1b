"""Scoring rules for forecasts of home win, draw and away win. Lower is better."""

import numpy as np

from footy.arrays import Floats, Ints

Z_95 = 1.959964


def scores(chances: Floats, outcomes: Ints) -> dict[str, Floats]:
    """Each match's ranked probability score, log loss and Brier score; `chances` is (3, n)."""
    happened = outcomes == np.arange(3)[:, None]
    errors = chances - happened
    return {
        "rps": (errors[0] ** 2 + errors[2] ** 2) / 2,
        "log_loss": -np.log(np.maximum((chances * happened).sum(axis=0), 1e-15)),
        "brier": (errors**2).sum(axis=0),
    }
