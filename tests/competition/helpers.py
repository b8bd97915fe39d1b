import numpy as np
import pandas as pd

from footy.competition.scores import Scores
from footy.competition.standings import Rules, Standings, last_resort
from footy.storage.competition_file import CompetitionFile


def ranks_of(size, sides, goals, rules, deductions=0, rng=None, orders=()):
    """Of one table, with the `goals` (2, matches, runs)."""
    teams = np.arange(size)[:, None]
    table = Standings(teams, [Scores.of(teams, sides, goals)], rules)
    ranks = table.ranks(table.total("points") - np.reshape(deductions, (-1, 1)))
    return last_resort(ranks, orders, teams, rng).astype(int)


def rules_of(name, start="2025-07"):
    return Rules(tuple(CompetitionFile.open(name).content(start).tie_breaks))


def by_team(report):
    return {team["team"]: team for team in report.teams}


def round_robin(teams, meetings=2):
    """Rounds of (home, away) pairs, by the circle method."""
    ring, rounds = [*teams, *[None] * (len(teams) % 2)], []
    for turn in range(len(ring) - 1):
        pairs = zip(ring[: len(ring) // 2], ring[::-1], strict=False)
        rounds.append([pair[:: 1 if turn % 2 else -1] for pair in pairs if None not in pair])
        ring = [ring[0], ring[-1], *ring[1:-1]]
    return [
        [pair[:: -1 if meeting % 2 else 1] for pair in pairs]
        for meeting in range(meetings)
        for pairs in rounds
    ]


def season_of(rounds, start="2024-08-03", seed=0, days=6, **labels):
    """Those rounds, so many days apart, with random scores."""
    rng = np.random.default_rng(seed)
    rows = [
        (pd.Timestamp(start) + pd.Timedelta(days=days * at), home, away, *rng.poisson((1.5, 1.1)))
        for at, pairs in enumerate(rounds)
        for home, away in pairs
    ]
    columns = ["date", "home", "away", "home_goals", "away_goals"]
    return pd.DataFrame(rows, columns=columns).assign(**labels)


def clubs(count):
    """Names that look nothing like each other."""
    return [f"{first}{rest}" for rest in ("ington", "brook", "wick") for first in TOWNS][:count]


TOWNS = ["Ald", "Brin", "Corv", "Dun", "Elms", "Far", "Glen", "Hart", "Ing", "Jess", "Kel", "Lyn"]
