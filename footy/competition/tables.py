"""Play a table's matches and fill its places, or rank teams across its groups."""

from collections.abc import Sequence

import numpy as np

from footy.arrays import Array, Bools, Floats, Ints
from footy.competition.competition import Eligible, Group, Ranking, Table
from footy.competition.draws import drawn
from footy.competition.known import KnownTable, Schedule
from footy.competition.runs import Runs, SimulatedMatches, set_for_teams
from footy.competition.schedule import still_owed
from footy.competition.scores import Scores, of_teams
from footy.competition.standings import EARLIER_PLACE, UNROUNDED_POINTS, Standings, last_resort


def play_table(table: Table, known: KnownTable | None, is_host: Bools, runs: Runs) -> None:
    if known is None:
        groups = _groups_in_each_run(table, runs)
        scores = [
            [_play_group(table, group, teams, is_host, runs)]
            for group, teams in zip(table.groups, groups, strict=True)
        ]
    else:
        groups = known.teams
        runs.keep_only(has_groups(table, groups, runs.slots))
        scores = [_play_schedule(schedule, runs) for schedule in known.schedules]
    for group, teams, ranks in _rank_groups(table, groups, scores, runs, runs.rng):
        runs.slots[group.places] = _in_order(teams, ranks)


def count_settled(table: Table, known: KnownTable, runs: Runs) -> None:
    """Give the runs the points and places of the table so far, where level teams share a place."""
    scores = [[settled_scores(schedule)] for schedule in known.schedules]
    _rank_groups(table, known.teams, scores, runs, None)


def _rank_groups(
    table: Table,
    groups: Sequence[Ints],
    scores: Sequence[Sequence[Scores]],
    runs: Runs,
    lots: np.random.Generator | None,
) -> list[tuple[Group, Ints, Ints]]:
    """Gives each group with its teams and their ranks. `scores` are each group's, or everyone's."""
    ranked = []
    for at, (group, teams) in enumerate(zip(table.groups, groups, strict=True)):
        points, ranks = group_standing(table, group, teams, scores[at % len(scores)], runs)
        ranks = last_resort(ranks, runs.orders, teams, lots)
        set_for_teams(runs.points, teams, points)
        set_for_teams(runs.seeds, teams, ranks + group.places_above)
        ranked.append((group, teams, ranks))
    earlier = runs.scores if table.is_split else []
    runs.scores = earlier + [each for own in scores for each in own]
    return ranked


def has_groups(table: Table, groups: Sequence[Ints], slots: Ints) -> Bools:
    """Which runs give the table these groups."""
    is_right = np.ones(slots.shape[1], bool)
    for group, teams in zip(table.groups, groups, strict=True):
        if (group.entrants != teams[:, 0]).any():
            is_right &= np.isin(slots[group.entrants], teams).all(axis=0)
    return is_right


def group_standing(
    table: Table, group: Group, teams: Ints, own: Sequence[Scores], runs: Runs
) -> tuple[Floats, Ints]:
    """The points and ranks (n, runs) that its `own` scores give, before any lots."""
    brought, rounding = _points_brought(group, of_teams(runs.points, teams))
    if group.carry is None and (group.entrants >= len(runs.points)).any():
        brought = 0 * brought  # a second table starts afresh; only the first has deductions
    points = brought + Standings(teams, own, table.rules).total("points")
    tie_breaks: dict[str, Array] = {}
    if EARLIER_PLACE in table.rules.tie_breaks:
        tie_breaks[EARLIER_PLACE] = -of_teams(runs.seeds, teams)
    if UNROUNDED_POINTS in table.rules.tie_breaks:
        tie_breaks[UNROUNDED_POINTS] = -rounding
    earlier = runs.scores if table.is_split else []
    return points, Standings(teams, [*earlier, *own], table.rules, tie_breaks).ranks(points)


def _points_brought(group: Group, points: Floats) -> tuple[Floats, Floats]:
    """What teams with these points start the group with, and what rounding added to that."""
    if group.carry not in ("halved_up", "halved_down"):
        return points, np.zeros((len(points), 1))
    rounded = np.ceil(points / 2) if group.carry == "halved_up" else np.floor(points / 2)
    return rounded, rounded - points / 2


def _groups_in_each_run(table: Table, runs: Runs) -> list[Ints]:
    entrants = runs.slots[table.entrants]
    if table.draw:
        entrants = drawn(table.name, table.draw, entrants, table.group_of, runs)
    return [entrants[table.group_of == at] for at in range(len(table.groups))]


def _play_group(table: Table, group: Group, teams: Ints, is_host: Bools, runs: Runs) -> Scores:
    """A group whose teams differ from run to run."""
    sides = still_owed(group, np.zeros((len(teams), len(teams)), np.intp))
    at_home = np.array([True, False])[:, None, None]
    if table.is_neutral:
        hosts = is_host[teams[sides]]
        at_home = hosts & ~hosts[::-1]
    rates = runs.sampler.rates(runs.logs, teams[sides], at_home)
    return Scores.of(teams, sides, runs.sampler.family.sample(rates, runs.rng))


def settled_scores(schedule: Schedule) -> Scores:
    settled = schedule.settled
    return Scores.of(schedule.teams, settled.sides, settled.goals[:, :, None], settled.walkovers)


def _play_schedule(schedule: Schedule, runs: Runs) -> list[Scores]:
    teams, fixtures, sampler = schedule.teams, schedule.to_play, runs.sampler
    scores = [settled_scores(schedule)] if len(schedule.settled.dates) else []
    if len(fixtures.dates):
        sides = teams[fixtures.sides]
        at_home, results = fixtures.at_home[:, :, None], fixtures.results[:, None]
        goals = sampler.play(runs.logs, sides, at_home, results, runs.rng)
        scores.append(Scores.of(teams, fixtures.sides, goals))
        runs.coming.append(SimulatedMatches(sides[:, :, 0], fixtures.dates, goals))
    if count := len(schedule.open_hosts):
        lists = runs.rng.integers(schedule.open_visitors.shape[1], size=runs.count)
        visitors = teams[:, 0][schedule.open_visitors].take(lists, axis=1)
        everyone = np.vstack([np.repeat(teams, runs.count, axis=1), visitors])
        positions = np.stack([schedule.open_hosts, len(teams) + np.arange(count)])
        at_home = np.array([True, False])[:, None, None]
        rates = sampler.rates(runs.logs, everyone[positions], at_home)
        scores.append(Scores.of(everyone, positions, sampler.family.sample(rates, runs.rng)))
    return scores


def ranks_across_groups(ranking: Ranking, teams: Ints, runs: Runs) -> Ints:
    earlier = {EARLIER_PLACE: -of_teams(runs.seeds, teams)}
    standings = Standings(teams, runs.scores, ranking.rules, earlier)
    return standings.ranks(of_teams(runs.points, teams))


def play_ranking(ranking: Ranking, runs: Runs) -> None:
    teams = runs.slots[ranking.entrants]
    if ranking.is_overall and len(teams) == len(runs.points):
        teams = np.arange(len(teams))[:, None]  # the same in every run, which is quicker
    ranks = last_resort(ranks_across_groups(ranking, teams, runs), runs.orders, teams, runs.rng)
    runs.slots[ranking.places] = _in_order(teams, ranks)
    if ranking.is_overall:
        set_for_teams(runs.seeds, teams, ranks)
    if ranking.allocation is not None:
        qualifiers = ranking.allocation.shape[1]
        chosen = ranking.allocation[(1 << np.arange(len(teams))) @ (ranks < qualifiers)].T
        runs.slots[ranking.places[:qualifiers]] = np.take_along_axis(teams, chosen, axis=0)


def pass_over_barred(stage: Eligible, runs: Runs) -> None:
    teams = runs.slots[stage.entrants]
    order = np.argsort(stage.is_barred[teams], axis=0, kind="stable")
    runs.slots[stage.places] = np.take_along_axis(teams, order, axis=0)


def _in_order(teams: Ints, ranks: Ints) -> Ints:
    ordered = np.empty(ranks.shape, np.int16)
    set_for_teams(ordered, ranks, teams)
    return ordered
