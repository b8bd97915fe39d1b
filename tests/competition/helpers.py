import numpy as np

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
