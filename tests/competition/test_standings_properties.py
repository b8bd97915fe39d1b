"""The standings against a slow table that follows the written rules one run at a time."""

from itertools import groupby, permutations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from footy.competition.standings import SCORE_TIE_BREAKS, Rules
from tests.competition.helpers import ranks_of

MINI, OPPONENTS = "head_to_head_", "opponents_"


def total(team, name, matches, win_points):
    found = 0
    for home, away, home_goals, away_goals in matches:
        if team not in (home, away):
            continue
        is_away = team == away
        scored, conceded = (away_goals, home_goals) if is_away else (home_goals, away_goals)
        found += {
            "points": win_points * (scored > conceded) + (scored == conceded),
            "goal_difference": scored - conceded,
            "goals": scored,
            "away_goals": scored * is_away,
            "wins": scored > conceded,
            "away_wins": scored > conceded and is_away,
        }[name]
    return found


def best_first(teams, value):
    return [list(level) for _, level in groupby(sorted(teams, key=value, reverse=True), value)]


def slow_ranks(size, matches, rules, deductions):
    def overall(team, name):
        if name.startswith(OPPONENTS):
            met = [sum(match[:2]) - team for match in matches if team in match[:2]]
            measure = name.removeprefix(OPPONENTS)
            return sum(total(other, measure, matches, rules.win_points) for other in met)
        docked = deductions[team] if name == "points" else 0
        return total(team, name, matches, rules.win_points) - docked

    def settle(teams, steps, at, at_start, mini):
        """`at_start` were level before the first step; `mini` are in the head-to-head table."""
        if len(teams) == 1 or at == len(steps):
            return [teams]
        step = steps[at]
        if step == "restart":
            mini, parts = None, [teams]
            if len(teams) < len(at_start):
                parts = settle(teams, steps[: at + 1], 0, teams, None)
        elif step.startswith(MINI):
            mini = mini or teams
            among = [match for match in matches if match[0] in mini and match[1] in mini]
            name = step.removeprefix(MINI)
            parts = best_first(teams, lambda team: total(team, name, among, rules.win_points))
        else:
            mini, parts = None, best_first(teams, lambda team: overall(team, step))
        return [level for part in parts for level in settle(part, steps, at + 1, at_start, mini)]

    ranks = {}
    for on_points in best_first(range(size), lambda team: overall(team, "points")):
        for level in settle(on_points, rules.tie_breaks, 0, on_points, None):
            ranks |= dict.fromkeys(level, len(ranks))
    return [ranks[team] for team in range(size)]


@st.composite
def tables(draw):
    """Few teams and low scores in many runs, so that ties of every kind are common."""
    size = draw(st.integers(2, 6))
    rng = np.random.default_rng(draw(st.integers(0, 10_000)))
    pairs = rng.permutation(list(permutations(range(size), 2)))
    sides = pairs[: draw(st.integers(1, len(pairs)))].T
    goals = rng.integers(draw(st.integers(2, 4)), size=(*sides.shape, 25)).astype(np.float32)
    steps = draw(st.lists(st.sampled_from([*SCORE_TIE_BREAKS, "restart"]), max_size=6))
    deductions = rng.integers(3, size=size) * draw(st.sampled_from([0.0, 1.0]))
    return size, sides, goals, Rules(tuple(steps), draw(st.sampled_from([2, 3]))), deductions


@settings(max_examples=200)
@given(tables())
def test_ranks_are_those_of_the_slow_table(case):
    size, sides, goals, rules, deductions = case
    for run, ranks in enumerate(ranks_of(*case).T):
        matches = np.vstack([sides, goals[:, :, run]]).astype(int).T.tolist()
        assert ranks.tolist() == slow_ranks(size, matches, rules, deductions)


@settings(max_examples=40)
@given(tables())
def test_lots_give_each_place_once_and_move_only_level_teams(case):
    level, drawn = ranks_of(*case), ranks_of(*case, np.random.default_rng(0))
    assert (np.sort(drawn, axis=0) == np.arange(len(drawn))[:, None]).all()
    assert (drawn[:, None] < drawn)[level[:, None] < level].all()


@settings(max_examples=40)
@given(tables(), st.data())
def test_a_given_order_settles_what_the_scores_leave_level(case, data):
    order = data.draw(st.permutations(range(case[0])))
    settled = ranks_of(*case, np.random.default_rng(0), [np.array(order)])
    for level, ranks in zip(ranks_of(*case).T, settled.T, strict=True):
        assert np.argsort(ranks).tolist() == sorted(order, key=level.__getitem__)


@settings(max_examples=40)
@given(tables(), st.data())
def test_renumbering_the_teams_changes_no_rank(case, data):
    size, sides, goals, rules, deductions = case
    new = np.array(data.draw(st.permutations(range(size))))
    renumbered = ranks_of(size, new[sides], goals, rules, deductions[np.argsort(new)])
    assert (renumbered[new] == ranks_of(*case)).all()
