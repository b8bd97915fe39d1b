"""Forecast the rest of a league season."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, TypedDict

import numpy as np

from footy.api.entrants import AdjustOption, Entrants, with_adjustments
from footy.api.model import Model
from footy.api.public import LongJob, public
from footy.api.result import ModelUsed, Result, rows_of
from footy.api.runs import (
    DEFAULT_RUNS,
    OrderOption,
    RunsOption,
    SeedOption,
    UncertaintyOption,
    check_runs,
    orders_of,
)
from footy.api.sources import SourceOption, extras_for, read_results
from footy.arrays import Floats, Ints
from footy.competition.league import LeagueOutcome, simulate_league
from footy.competition.sampling import RatingSampler, covariance_ahead
from footy.competition.schedule import Season, current_season
from footy.competition.standings import Rules, Standings
from footy.errors import FootyError, UsageError, require_between
from footy.estimators.fitting import fit_matches
from footy.estimators.settings import Fitting, Settings, settings_from
from footy.options import About, optional_day
from footy.ratings import NEWCOMER
from footy.reading.options import Reading, Team
from footy.reading.reader import MatchData
from footy.storage.league_rules import league_rules
from footy.teams import TeamIndex
from footy.wording import counted, listed, option

RANGE = 0.8
_LIMITS = {"top": (1, 1000), "relegated": (0, 1000), "meetings": (0, 8), "win_points": (1, 10)}


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class League:
    """The league"""

    competition: Annotated[
        str | None, About("The league to play out, if the files have several.", "NAME")
    ] = None
    rules: Annotated[
        str | None,
        About(
            "premier-league, bundesliga, la-liga, serie-a, ligue-1, or tie-breaks such as "
            "head_to_head_points,goals. By default, from the file's Div, else goal "
            "difference and goals.",
            "NAME",
        ),
    ] = None
    meetings: Annotated[
        int | None,
        About("How often each pair meets in a season; 0 to play only the file's fixtures.", "N"),
    ] = None
    win_points: Annotated[int | None, About("Points for a win, if not the rules' own.", "N")] = None
    top: Annotated[int, About("How many top places to report.", "N")] = 4
    relegated: Annotated[int | None, About("How many go down, if not the rules' own.", "N")] = None
    deduct: Annotated[
        Mapping[Team, int] | Mapping[str, int] | None, About("Take points off a team.", "TEAM=8")
    ] = None
    order: OrderOption = None
    adjust: AdjustOption = None
    uncertainty: UncertaintyOption = True


@dataclass(frozen=True, repr=False, eq=False)
class SeasonRequest(League, Fitting, Reading, LongJob):
    source: SourceOption
    runs: RunsOption = DEFAULT_RUNS
    seed: SeedOption = 0


class SeasonRules(TypedDict):
    name: str
    tie_breaks: list[str]
    win_points: int
    top: int
    relegated: int


class SeasonTeam(TypedDict):
    """`position` to `deducted` are so far. `low` and `high` are the final points' 80% range."""

    team: str
    position: int
    played: int
    goal_difference: int
    points: int
    deducted: int
    expected_points: float
    low: int
    high: int
    title: float
    top: float
    relegation: float
    positions: list[float]


@dataclass(frozen=True, kw_only=True, eq=False)
class SeasonForecast(Result):
    """`fixtures` says where the `remaining` matches came from."""

    season: str
    runs: int
    played: int
    remaining: int
    fixtures: str
    rules: SeasonRules
    teams: list[SeasonTeam]
    model: ModelUsed

    main_table = "teams"


@public(SeasonRequest)
def season(request: SeasonRequest) -> SeasonForecast:
    """Fit on all the files, and play out their latest season, or the one under way at `before`."""
    check_runs(request.runs, request.seed)
    for name, limits in _LIMITS.items():
        if getattr(request, name) is not None:
            require_between(option(name), getattr(request, name), *limits)
    settings = settings_from(request)
    # The dates limit the fit alone: the table needs the whole season, and later rows name fixtures.
    data = read_results(
        request.source, replace(request, since=None, before=None), extras_for(settings)
    )
    league = current_season(
        data.matches, optional_day("before", request.before), request.competition, request.meetings
    )
    model = _fit(data, request, settings)
    entrants = _entrants(model, league.teams, request.adjust)
    rules, table_rules = _rules(league, request)
    played = league.goals.shape[1]
    so_far, whole = (
        _standings(league, count, table_rules, request) for count in (played, league.sides.shape[1])
    )
    matches_left = (whole.plays.sum(axis=1) - so_far.plays.sum(axis=1)).astype(float)
    sampler = _sampler(model, entrants, league, matches_left, request.uncertainty)
    rng = np.random.default_rng(request.seed)
    outcome = simulate_league(
        whole, league.goals, league.at_home, sampler, request.runs, rng, request.progress
    )
    return SeasonForecast(
        season=league.label,
        runs=request.runs,
        played=played,
        remaining=league.sides.shape[1] - played,
        fixtures=league.origin,
        rules=rules,
        teams=_team_rows(league, so_far, outcome, rules),
        model=entrants.used_with(model),
        notes=data.notes + model.notes + league.notes,
    )


def _fit(data: MatchData, reading: Reading, settings: Settings) -> Model:
    known = data.matches
    since, before = optional_day("since", reading.since), optional_day("before", reading.before)
    if before is not None:
        if undated := np.isnat(known.dates[known.is_played]).sum():
            data.notes.append(
                f"{counted(undated, 'result')} with no date count as after {option('before')}."
            )
        known = known[known.dates < before]
    if since is not None:
        known = known[known.dates >= since]
    if not len(known.results()):
        raise FootyError("There are no results in those dates to fit. Add earlier seasons' files.")
    fitted = fit_matches(known, settings, before)
    return Model(contents=fitted, notes=fitted.notes)


def _entrants(model: Model, names: Sequence[str], adjust: str | Sequence[str] | None) -> Entrants:
    """A club with no results, or none linked to most of the league, is a newcomer."""
    ratings = model.ratings
    teams: Ints = np.array(
        [NEWCOMER if (at := ratings.index.get(name)) is None else at for name in names]
    )
    is_known = teams != NEWCOMER
    if not is_known.any():
        raise FootyError("None of this season's teams has a result to be rated by.")
    if model.summary.prior:
        main = np.bincount(ratings.groups[teams[is_known]]).argmax()
        teams[ratings.groups[teams] != main] = NEWCOMER
        strays = [name for name, team in zip(names, teams, strict=True) if team == NEWCOMER]
        if 2 * len(strays) > len(teams):
            raise FootyError(
                f"Too few results link the teams ({listed(strays, 3)}). Add last season's file."
            )
    return with_adjustments(list(names), teams, adjust)


def _rules(league: Season, options: League) -> tuple[SeasonRules, Rules]:
    name, rules, relegated = league_rules(options.rules, league.competition, league.year)
    rules = replace(rules, win_points=options.win_points or rules.win_points)
    shown = SeasonRules(
        name=name,
        tie_breaks=list(rules.tie_breaks),
        win_points=rules.win_points,
        top=min(options.top, len(league.teams)),
        relegated=min(
            relegated if options.relegated is None else options.relegated, len(league.teams) - 1
        ),
    )
    return shown, rules


def _standings(league: Season, count: int, rules: Rules, options: League) -> Standings:
    """Of the season's first `count` matches."""
    index, deductions = TeamIndex(league.teams), np.zeros(len(league.teams))
    for name, points in (options.deduct or {}).items():
        require_between(f"Each of {option('deduct')}", points, -1000, 1000)
        if points != int(points):
            raise UsageError(f"{option('deduct')} takes whole points, not {points}.")
        deductions[index.find(str(name), "this season", f"Check {option('deduct')}.")] += points
    orders = orders_of(options.order, league.teams)
    return Standings(
        len(league.teams),
        league.sides[:, :count],
        rules,
        deductions,
        orders,
        league.walkovers[:, :count],
    )


def _sampler(
    model: Model, entrants: Entrants, league: Season, matches_left: Floats, uncertainty: bool
) -> RatingSampler:
    ratings, teams = model.ratings, entrants.teams
    covariance = (
        covariance_ahead(ratings, model.certainty, teams, matches_left, True)
        if uncertainty
        else None
    )
    competition = ratings.competition_named(league.competition, int(ratings.groups[teams.max()]))
    return RatingSampler.of(ratings, teams, entrants.factors, covariance, competition)


def _team_rows(
    league: Season, so_far: Standings, outcome: LeagueOutcome, rules: SeasonRules
) -> list[SeasonTeam]:
    goals = league.goals[:, :, None].astype(np.float32)
    points, (low, high) = so_far.measure("points", goals), outcome.points_range(RANGE)
    last_safe_place = len(league.teams) - rules["relegated"]
    teams = rows_of(
        SeasonTeam,
        team=league.teams,
        position=so_far.ranks(goals, points, None)[:, 0] + 1,
        played=so_far.plays.sum(axis=1).astype(int),
        goal_difference=so_far.measure("goal_difference", goals)[:, 0].astype(int),
        points=points[:, 0].astype(int),
        deducted=so_far.deductions[:, 0].astype(int),
        expected_points=outcome.expected_points(),
        low=low,
        high=high,
        title=outcome.positions[:, 0],
        top=np.minimum(outcome.positions[:, : rules["top"]].sum(axis=1), 1),
        relegation=np.minimum(outcome.positions[:, last_safe_place:].sum(axis=1), 1),
        positions=outcome.positions,
    )
    return sorted(teams, key=lambda team: (team["position"], -team["expected_points"]))
