"""Made-up results for the tests."""

import numpy as np
import pandas as pd

from footy.estimators.moving.constants import CLUBS
from footy.evaluation.recovery import invent_changes, invent_matches, invent_ratings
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


def linked_leagues(leagues, links, seed=0, spread=0.5, drifts=True, in_chain=False, weeks=76):
    """Leagues of 20, each with a level of its own, that host `links` cup matches each.

    It gives the frame, and the last true log(attack / defence) of T0, T1, ..., less their mean.
    """
    rng, teams = np.random.default_rng(seed), 20 * leagues
    logs = invent_ratings(teams, rng)
    strengths = logs[0] - logs[1] + rng.normal(0, spread, leagues).repeat(20)
    strengths = strengths + drifts * invent_changes(CLUBS.strength.drift, weeks, teams, rng)
    drawn = rng.permuted(np.tile(np.arange(teams).reshape(-1, 20), (weeks, 1)), axis=1)
    hosts = np.arange(leagues).repeat(links)
    visitors = (hosts + (1 if in_chain else rng.integers(1, leagues, len(hosts)))) % leagues
    ties = 20 * np.stack([hosts, visitors]) + rng.integers(20, size=(2, len(hosts)))
    sides = np.hstack([drawn.reshape(-1, 2).T, ties])
    week = np.append(np.arange(weeks).repeat(teams // 2), rng.integers(weeks, size=len(hosts)))
    ratio = strengths[week, sides[0]] - strengths[week, sides[1]] + 0.27
    pace = logs.sum(axis=0)[sides].sum(axis=0)
    goals = rng.poisson(1.35 * np.exp((pace + ratio * np.array([[1], [-1]])) / 2))
    is_cup = sides[0] // 20 != sides[1] // 20
    names = np.char.add("T", np.arange(teams).astype(str))
    frame = pd.DataFrame(
        {
            "date": pd.Timestamp("2020-01-04") + pd.to_timedelta(7 * week + 3 * is_cup, "D"),
            "competition": np.where(is_cup, "Cup", np.char.add("L", (sides[0] // 20).astype(str))),
            "home_team": names[sides[0]],
            "away_team": names[sides[1]],
            "home_score": goals[0],
            "away_score": goals[1],
        }
    )
    return frame, pd.Series(strengths[-1] - strengths[-1].mean(), names)


def cover(model, truth):
    """The share of the ranking's 95% intervals that hold the truth."""
    table = model.rank(all=True).set_index("team")
    return float(np.exp(truth).between(table.low[truth.index], table.high[truth.index]).mean())


def with_measures(frame, seed=0):
    rng = np.random.default_rng(seed)
    chances = rng.dirichlet([9, 5, 6], len(frame)).T
    odds = dict(zip(("AvgH", "AvgD", "AvgA"), 0.95 / chances, strict=True))
    return frame.assign(HS=rng.poisson(13, len(frame)), AS=rng.poisson(10, len(frame)), **odds)
