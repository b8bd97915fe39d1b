"""Made-up results for the tests."""

import numpy as np
import pandas as pd

from footy.evaluation.recovery import invent_matches, invent_ratings
from footy.probability.families import Poisson


def results(*rows):
    """From texts such as "A B 2 1"."""
    cells = [row.split() for row in rows]
    return pd.DataFrame(cells, columns=["home_team", "away_team", "home_score", "away_score"])


def league(seed=0, teams=10, matches=300, family=Poisson(), level=1.0, days=700):  # noqa: B008
    """A dated frame, and the true log attacks and defences of teams T0, T1, ..."""
    rng = np.random.default_rng(seed)
    logs = invent_ratings(teams, rng) / level**0.5 + np.log(level) / 2
    played = invent_matches(logs, matches, family, 1.3, rng)
    frame = pd.DataFrame(
        {
            "date": pd.Timestamp("2020-01-06")
            + pd.to_timedelta(np.sort(rng.integers(days, size=matches)), "D"),
            "home_team": [f"T{team}" for team in played.sides[0]],
            "away_team": [f"T{team}" for team in played.sides[1]],
            "home_score": played.goals[0].astype(int),
            "away_score": played.goals[1].astype(int),
        }
    )
    return frame.drop_duplicates(ignore_index=True), logs


def with_measures(frame, seed=0):
    rng = np.random.default_rng(seed)
    chances = rng.dirichlet([9, 5, 6], len(frame)).T
    odds = dict(zip(("AvgH", "AvgD", "AvgA"), 0.95 / chances, strict=True))
    return frame.assign(HS=rng.poisson(13, len(frame)), AS=rng.poisson(10, len(frame)), **odds)
