"""Forecast the rest of a league season."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from footy.api.fit import ReadAndFitOptions, read_results, settings_from
from footy.api.model import Model
from footy.api.report import Report, Row, records
from footy.api.simulate import DEFAULT_RUNS, check_runs, field_of, orders_of
from footy.api.slate import Cast
from footy.arrays import Floats, Progress
from footy.competition.league import simulate_league
from footy.competition.schedule import current_season
from footy.competition.standings import Table
from footy.errors import FootyError, require_between
from footy.estimators.results import fit_matches
from footy.options import optional_day
from footy.ratings import NEWCOMER
from footy.reading.options import Source, check_names, reading_part
from footy.storage.league_rules import league_rules
from footy.teams import TeamIndex
from footy.wording import counted, listed

RANGE = 0.8
_SETTLING_MATCHES = 10  # by then the ratings have caught up with the summer's changes


@dataclass(frozen=True, kw_only=True)
class SeasonForecast(Report):
    """`points` and `position` are so far; `low` and `high` are the final points' 80% range.

    `fixtures` says where the `remaining` matches came from.
    """

    season: str
    runs: int
    played: int
    remaining: int
    fixtures: str
    rules: Row
    teams: list[Row]
    model: Row

    main_table = "teams"


def season(
    source: Source,
    runs: int = DEFAULT_RUNS,
    seed: int = 0,
    *,
    rules: str | None = None,
    deduct: Mapping[str, int] | None = None,
    competition: str | None = None,
    meetings: int | None = None,
    win_points: int | None = None,
    top: int = 4,
    relegated: int | None = None,
    order: str | Sequence[str] | None = None,
    adjust: str | Sequence[str] | None = None,
    uncertainty: bool = True,
    progress: Progress | None = None,
    **options: Unpack[ReadAndFitOptions],
) -> SeasonForecast:
    """Fit on all the files, and play out their latest season, or the one under way at `before`."""
    check_names(options, ReadAndFitOptions)
    check_runs(runs, seed)
    for name, value, least, most in (
        ("--top", top, 1, 1000),
        ("--relegated", relegated, 0, 1000),
        ("--meetings", meetings, 0, 8),
        ("--win-points", win_points, 1, 10),
    ):
        require_between(name, least if value is None else value, least, most)
    settings = settings_from(options)
    # The dates limit the fit alone: the table needs the whole season, and later rows name fixtures.
    data = read_results(source, reading_part({**options, "since": None, "before": None}))
    before = optional_day("--before", options.get("before"))
    league = current_season(data.matches, before, competition, meetings)
    known = data.matches if before is None else data.matches[data.matches.dates < before]
    if (since := optional_day("--since", options.get("since"))) is not None:
        known = known[known.dates >= since]
    if before is not None and (
        undated := np.isnat(data.matches.dates[data.matches.is_played]).sum()
    ):
        data.notes.append(f"{counted(undated, 'result')} with no date count as after --before.")
    if not known.is_played.any():
        raise FootyError("There are no results in those dates to fit. Add earlier seasons' files.")
    fitted = fit_matches(known, settings, before)
    model = Model(ratings=fitted.ratings, make_records=fitted.records, summary=fitted.summary)
    cast = _cast(model, league.teams).adjusted(adjust)

    rules_name, table_rules, usually_relegated = league_rules(
        rules, league.competition, league.year
    )
    table_rules = replace(table_rules, win_points=win_points or table_rules.win_points)
    size, count = len(league.teams), league.goals.shape[1]
    relegated = min(usually_relegated if relegated is None else relegated, size - 1)
    deductions, orders = _deductions(deduct or {}, league.teams), orders_of(order, league.teams)
    so_far, whole = (
        Table(
            size, league.sides[:, :end], table_rules, deductions, orders, league.walkovers[:, :end]
        )
        for end in (count, None)
    )
    goals = league.goals[:, :, None].astype(np.float32)
    points, played = so_far.measure("points", goals), so_far.plays.sum(axis=1)
    summer = max(0.0, 1 - float(played.mean()) / _SETTLING_MATCHES) * (model.matches > count)
    field = field_of(model, cast, uncertainty, whole.plays.sum(axis=1) - played, summer)
    outcome = simulate_league(
        whole, league.goals, league.at_home, field, runs, np.random.default_rng(seed), progress
    )
    low, high = outcome.points_range(RANGE)
    teams = records(
        team=league.teams,
        position=so_far.ranks(goals, points, None)[:, 0] + 1,
        played=played.astype(int),
        goal_difference=so_far.measure("goal_difference", goals)[:, 0].astype(int),
        points=points[:, 0].astype(int),
        deducted=deductions.astype(int),
        expected_points=outcome.expected_points(),
        low=low,
        high=high,
        title=outcome.positions[:, 0],
        top=np.minimum(outcome.positions[:, :top].sum(axis=1), 1),
        relegation=np.minimum(outcome.positions[:, size - relegated :].sum(axis=1), 1),
        positions=outcome.positions,
    )
    teams.sort(key=lambda team: (team["position"], -team["expected_points"]))
    return SeasonForecast(
        season=league.label,
        runs=runs,
        played=count,
        remaining=league.sides.shape[1] - count,
        fixtures=league.origin,
        rules={
            "name": rules_name,
            "tie_breaks": list(table_rules.tie_breaks),
            "win_points": table_rules.win_points,
            "top": min(top, size),
            "relegated": relegated,
        },
        teams=teams,
        model=model.about() | cast.about(),
        notes=data.notes + fitted.notes + league.notes,
    )


def _cast(model: Model, names: Sequence[str]) -> Cast:
    """A club with no results, or none linked to most of the league, is a newcomer."""
    ratings = model.ratings
    teams = np.array(
        [NEWCOMER if (at := ratings.index.get(name)) is None else at for name in names]
    )
    is_known = teams != NEWCOMER
    if not is_known.any():
        raise FootyError("None of this season's teams has a result to be rated by.")
    if model.summary.prior:
        main = np.bincount(ratings.groups[teams[is_known]]).argmax()
        teams[ratings.groups[teams] != main] = NEWCOMER
        if 2 * (teams == NEWCOMER).sum() > len(teams):
            strays = listed(
                (name for name, team in zip(names, teams, strict=True) if team == NEWCOMER), 3
            )
            raise FootyError(f"Too few results link the teams ({strays}). Add last season's file.")
    return Cast(list(names), teams, np.ones((2, len(names))), [])


def _deductions(deduct: Mapping[str, int], teams: Sequence[str]) -> Floats:
    index, points = TeamIndex(teams), np.zeros(len(teams))
    for name, amount in deduct.items():
        require_between("Each --deduct", amount, -1000, 1000)
        if amount != int(amount):
            raise FootyError(f"--deduct takes whole points, not {amount}.")
        points[index.find(name, "this season", "Check --deduct.")] += amount
    return points
