from itertools import groupby

import numpy as np
import pandas as pd
import pytest

import footy
from footy.competition.standings import Rules
from tests.competition.helpers import ranks_of, rules_of

OVERALL, HEAD_TO_HEAD = map(rules_of, ("world-cup-2022", "world-cup-2026"))


def order(rows, rules):
    teams, sides = np.unique([row[:2] for row in rows], return_inverse=True)
    goals = np.array([row[2:] for row in rows], np.float32).T[:, :, None]
    ranks = ranks_of(len(teams), sides.T, goals, rules)[:, 0]
    return ", ".join("=".join(teams[ranks == rank]) for rank in np.unique(ranks))


@pytest.mark.parametrize(
    "rules, expected",
    [
        (OVERALL, "B, C, A, D"),
        (HEAD_TO_HEAD, "C, A, B, D"),
        (Rules(tuple(step for step in HEAD_TO_HEAD.tie_breaks if step != "restart")), "C, B, A, D"),
    ],
)
def test_group_that_separates_the_rules(rules, expected):
    rows = [
        (*pair, int(score[0]), int(score[1]))
        for pair, score in {
            "AB": "10",
            "BC": "21",
            "CA": "21",
            "AD": "10",
            "BD": "50",
            "CD": "10",
        }.items()
    ]
    assert order(rows, rules) == expected


@pytest.mark.parametrize(
    "month, rules, expected",
    [
        ("2002-06", OVERALL, "Mexico, Italy, Croatia, Ecuador"),
        ("2012-06", HEAD_TO_HEAD, "Czech Republic, Greece, Russia, Poland"),
        ("2016-06", HEAD_TO_HEAD, "Italy, Belgium, Republic of Ireland, Sweden"),
        ("2021-06", HEAD_TO_HEAD, "France, Germany, Portugal, Hungary"),
        ("2024-06", HEAD_TO_HEAD, "Romania, Belgium, Slovakia, Ukraine"),
        ("1994-06", HEAD_TO_HEAD, "Mexico, Republic of Ireland, Italy, Norway"),
        ("2024-06", HEAD_TO_HEAD, "England, Denmark=Slovenia, Serbia"),
    ],
)
def test_real_groups(internationals, month, rules, expected):
    frame, teams = pd.read_csv(internationals), expected.replace("=", ", ").split(", ")
    group = frame[
        frame.date.str.startswith(month)
        & frame.home_team.isin(teams)
        & frame.away_team.isin(teams)
        & (frame.tournament != "Friendly")
    ]
    assert order(group.iloc[:, 1:5].to_numpy().tolist(), rules) == expected


def slow_order(teams, matches, steps):
    """Sets of level teams, best first, by plain recursion."""

    def total(team, name, rivals):
        games = [(x, y, False) for h, a, x, y in matches if h == team and a in rivals]
        games += [(y, x, True) for h, a, x, y in matches if a == team and h in rivals]
        each = {
            "points": lambda x, y, away: 3 * (x > y) + (x == y),
            "goal_difference": lambda x, y, away: x - y,
            "goals": lambda x, y, away: x,
            "away_goals": lambda x, y, away: x * away,
            "wins": lambda x, y, away: x > y,
            "away_wins": lambda x, y, away: away and x > y,
        }
        return sum(each[name](*game) for game in games)

    def settle(level, at, started_with):
        if len(level) == 1 or at == len(steps):
            return [level]
        if steps[at] == "restart":
            return (
                settle(level, 1, level) if level != started_with else settle(level, at + 1, level)
            )
        end, is_mini = at + 1, steps[at].startswith("head")
        while is_mini and end < len(steps) and steps[end].startswith("head"):
            end += 1
        keys = {
            team: [
                total(team, step.removeprefix("head_to_head_"), level if is_mini else teams)
                for step in steps[at:end]
            ]
            for team in level
        }
        parts = [
            set(part) for _, part in groupby(sorted(level, key=keys.get, reverse=True), keys.get)
        ]
        return [
            found
            for part in parts
            for found in settle(part, end, part if at == 0 else started_with)
        ]

    return settle(set(teams), 0, None)


@pytest.mark.parametrize(
    "rules",
    [
        OVERALL,
        HEAD_TO_HEAD,
        *(
            rules_of(name, f"{year}-07")
            for name in ("la-liga", "serie-a", "ligue-1", "bundesliga")
            for year in (2020, 2025)
        ),
    ],
)
def test_all_runs_at_once_agree_with_one_at_a_time(rules):
    sides = np.argwhere(np.triu(np.ones((5, 5)), 1)).T
    goals = np.random.default_rng(0).poisson(0.6, (2, 10, 1_500)).astype(np.float32)
    ranks = ranks_of(5, sides, goals, rules)
    for run, found in enumerate(ranks.T):
        expected = slow_order(
            range(5), np.vstack([sides, goals[:, :, run]]).T.tolist(), ("points", *rules.tie_breaks)
        )
        assert [set(np.flatnonzero(found == rank)) for rank in np.unique(found)] == expected


@pytest.mark.parametrize(
    "step, expected", [("away_wins", "C, A, D, B"), ("opponents_goals", "A, C, D, B")]
)
def test_league_phase_steps(step, expected):
    assert (
        order(
            [("A", "B", 3, 2), ("D", "C", 0, 1), ("B", "E", 0, 9), ("D", "E", 0, 0)], Rules((step,))
        ).removeprefix("E, ")
        == expected
    )


def test_real_league_ties_and_deductions(shared, leagues):
    cases, docked = (
        pd.read_csv(shared / "competitions" / name)
        for name in ("league-tie-break-cases.csv", "points-deductions.csv")
    )
    assert (len(cases), len(docked)) == (82, 24)

    def table(league, season):
        file = leagues / league / f"season-{season[2:4]}{season[5:]}.csv"
        return (
            footy.season(
                file,
                1,
                meetings=0,
                use="goals",
            )
            .to_frame()
            .set_index("team")
        )

    for case in cases.itertuples():
        teams = case.right_order.split(";")
        found = table(case.league, case.season).loc[teams]
        assert list(found.position) == list(case.first_position + np.arange(len(teams))), case
    for case in docked.itertuples():
        found = table(case.league, case.season).loc[case.team]
        assert (found.points, found.position) == (case.final_points, case.position_with), case
