"""What happened in each match, minus what was forecast."""

import numpy as np

from footy.api.fixture_rates import RESULTS
from footy.arrays import Floats, Ints
from footy.probability.grid import GoalRates
from footy.probability.scoring import scores


def residual_columns(goals: Ints, chances: Floats, rates: GoalRates | None) -> dict[str, Floats]:
    """From `goals` (2, n) and `chances` (3, n). Goals have residuals only if they were forecast."""
    outcomes = 1 - np.sign(goals[0] - goals[1])
    columns = {
        f"{name}_residual": (outcomes == at) - chances[at] for at, name in enumerate(RESULTS)
    }
    columns["rps"] = scores(chances, outcomes)["rps"]
    if rates is None or not rates.family.has_scores:
        return columns
    expected = rates.expected_goals()
    of_goals = {
        "expected_goals_{}": expected,
        "{}_goals_residual": goals - expected,
        "{}_goals_pearson": (goals - expected) / np.sqrt(rates.goal_variances()),
    }
    for name, (home, away) in of_goals.items():
        columns |= {name.format("home"): home, name.format("away"): away}
    return columns
