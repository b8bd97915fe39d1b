"""The league table as it stands."""

from typing import NamedTuple

import numpy as np

from footy.arrays import Floats, Ints
from footy.competition.competition import Competition, Ranking, Table
from footy.competition.known import Known
from footy.competition.runs import Runs
from footy.competition.standings import Standings, last_resort
from footy.competition.tables import count_settled, ranks_across_groups, settled_scores


class TableSoFar(NamedTuple):
    """For each team. `points` are after any deduction and halving; the rest count every match."""

    position: Ints
    points: Ints
    played: Ints
    won: Ints
    drawn: Ints
    goals_for: Ints
    goal_difference: Ints


def table_so_far(competition: Competition, known: Known) -> TableSoFar:
    runs = Runs.standing_still(competition, known.orders, known.deductions)
    teams = np.arange(len(competition.teams))[:, None]
    for at, stage in enumerate(competition.stages):
        if isinstance(stage, Table) and at not in known.tables:
            break
        if isinstance(stage, Table):
            count_settled(stage, known.tables[at], runs)
        elif isinstance(stage, Ranking) and stage.is_overall:
            ranks = ranks_across_groups(stage, teams, runs)
            runs.seeds[: len(teams)] = last_resort(ranks, known.orders, teams, None)
    schedules = [each for table in known.tables.values() for each in table.schedules]
    totals = Standings(teams, list(map(settled_scores, schedules)), competition.tables[0].rules)
    won, drawn, goals, difference = (
        totals.total(name)[:, 0].astype(int)
        for name in ("wins", "draws", "goals", "goal_difference")
    )
    sides = np.concatenate([each.teams[each.settled.sides].ravel() for each in schedules])
    return TableSoFar(
        runs.seeds[: len(teams), 0].astype(int) + 1,
        runs.points[: len(teams), 0].astype(int),
        np.bincount(sides, minlength=len(teams)),
        won,
        drawn,
        goals,
        difference,
    )


def matches_in_a_season(competition: Competition, known: Known, places: Floats) -> Ints:
    """Each team's league matches, in the groups that it is likeliest to play in.

    `places` (slots, teams) has its chance of each place.
    """
    counts = np.zeros(len(competition.teams), np.intp)
    for at, stage in enumerate(competition.stages):
        if at in known.tables:
            for each in known.tables[at].schedules:
                sides = (each.settled.sides, each.to_play.sides, each.open_hosts)
                for own in (*sides, each.open_visitors[:, 0]):
                    counts += np.bincount(each.teams[own].ravel(), minlength=len(counts))
        elif isinstance(stage, Table):
            chances = [places[group.places].sum(axis=0) for group in stage.groups]
            lengths = [(len(group.places) - 1) * group.meetings for group in stage.groups]
            counts += np.array([*lengths, 0])[np.argmax([*chances, 1 - sum(chances)], axis=0)]
    return counts


def matches_left(competition: Competition, known: Known) -> int:
    """In all the tables."""
    count = 0
    for at, stage in enumerate(competition.stages):
        if at in known.tables:
            count += sum(schedule.left for schedule in known.tables[at].schedules)
        elif isinstance(stage, Table):
            sizes = [(len(group.places), group.meetings) for group in stage.groups]
            count += sum(size * (size - 1) // 2 * meetings for size, meetings in sizes)
    return count
