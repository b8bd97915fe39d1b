"""Forecast the rest of a league season."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import NotRequired, TypedDict, cast

import numpy as np

from footy.api.entrants import WhatIfs
from footy.api.known_matches import as_known_on
from footy.api.league_format import Basis, League, LeagueFormat, league_format
from footy.api.league_situation import TOP, left_out, situation_of
from footy.api.public import LongJob, public
from footy.api.result import ModelUsed, rows_of
from footy.api.runs import DEFAULT_RUNS, RunsOption, SeedOption, check_runs
from footy.api.season_ratings import OwnModelOption, Rated, SeasonRatings, read_season
from footy.api.sources import SourceOption
from footy.api.stakes import CompetitionForecast, PastChances, Situation, Stakes, timeline_runs
from footy.api.workings import Workings, strengths_of
from footy.competition.competition import Competition
from footy.competition.description import described
from footy.competition.deserved import deserved_points
from footy.competition.known import Known
from footy.competition.runner import Outcome
from footy.competition.so_far import matches_in_a_season, matches_left, table_so_far
from footy.errors import FootyError
from footy.estimators.settings import Fitting
from footy.options import optional_day
from footy.ratings import NEWCOMER
from footy.reading.options import Reading
from footy.reading.reader import MatchData

RANGE = 0.8
_MOST_SHOWN = 5
# Zones that say least beside the others, and so give way to them.
_IMPLIED = ("bottom_half", "relegated_by_play_off", "direct_promotion", "semi_final", "final")


@dataclass(frozen=True, repr=False, eq=False)
class SeasonRequest(League, Stakes, WhatIfs, Fitting, Reading, LongJob):
    source: SourceOption
    runs: RunsOption = DEFAULT_RUNS
    seed: SeedOption = 0
    _: KW_ONLY
    model: OwnModelOption = None


class SeasonRules(TypedDict):
    """`basis` says how the format is known. `zones` are those that matter, in order."""

    name: str
    basis: Basis
    tie_breaks: list[str]
    win_points: int
    draw_points: int
    top: int
    relegated: int | None
    zones: list[str]
    format: str


class Chances(TypedDict):
    """A chance is None if the rules do not say what settles it."""

    team: str
    expected_points: float
    title: float | None
    top: float | None
    relegation: float | None
    zones: dict[str, float]


class SeasonTeam(TypedDict):
    """`position` to `deserved_points` are so far. `low` to `high` is the final points' 80% range.

    `matches` is the league matches in a whole season.
    """

    team: str
    position: int
    played: int
    goal_difference: int
    points: int
    deducted: int
    expected_points: float
    low: int
    high: int
    title: float | None
    top: float | None
    relegation: float | None
    positions: list[float]
    won: int
    drawn: int
    lost: int
    goals_for: int
    goals_against: int
    deserved_points: float
    matches: int
    zones: dict[str, float]
    group: NotRequired[str]


@dataclass(frozen=True, kw_only=True, eq=False)
class SeasonForecast(CompetitionForecast):
    """`played` and `remaining` count league matches, and `fixtures` says where the rest came from.

    `left_out` are the results that the format has no place for.
    """

    season: str
    remaining: int
    fixtures: str
    rules: SeasonRules
    deserved_from: str
    left_out: list[str]
    teams: list[SeasonTeam]
    model: ModelUsed


@public(SeasonRequest)
def season(request: SeasonRequest) -> SeasonForecast:
    """Fit on all the files, and play out their latest season, or the one under way at `before`."""
    check_runs(request.runs, request.seed)
    data = read_season(request.source, request, request, request, request.model)
    return play_season(request, data)[0]


def play_season(request: SeasonRequest, data: MatchData) -> tuple[SeasonForecast, Workings]:
    before = optional_day("before", request.before)
    league = league_format(data, request, before)
    whole = situation_of(league, request, request.suppose)
    situation = replace(whole, matches=as_known_on(before, whole.matches))
    competition = situation.competition
    known = (replace(situation, supposed=()) if situation.supposed else situation).replayed.known
    unused = left_out(league, competition, known, before)
    ratings = SeasonRatings(data, league, request, request, request, request.model)
    rated = ratings.on(before, competition, known, request.uncertainty)
    outcome = situation.play(
        rated.sampler, request.runs, request.seed, request.progress, request.importance
    )
    rules = _rules(league, competition, request.top)
    teams, deserved_from = _team_rows(league, competition, known, outcome)
    workings = Workings(situation, rated.model, rated.entrants, rated.league)
    timeline = None
    if request.wants_timeline(situation):
        timeline = _timeline(workings, ratings, outcome, request)
    forecast = SeasonForecast(
        competition=league.name,
        season=league.season.name,
        runs=request.runs,
        played=sum(team["played"] for team in teams) // 2,
        remaining=matches_left(competition, known),
        fixtures=_origin_of_fixtures(competition, known),
        rules=rules,
        deserved_from=deserved_from,
        left_out=unused,
        supposed=situation.suppositions(),
        pairings=situation.pairings(),
        next_ties=situation.pairings(only_to_play=True),
        teams=teams,
        importance=situation.importance(outcome, rules["zones"]),
        timeline=timeline,
        model=rated.entrants.used_with(rated.model),
        notes=data.notes + rated.notes + league.notes + situation.notes(),
    )
    return forecast, workings


def _rules(league: LeagueFormat, competition: Competition, top: int | None) -> SeasonRules:
    """The top places matter if the user asks, or if the league has nothing else to play for."""
    zones, rules = competition.zones, competition.tables[0].rules
    places = np.hstack([competition.positions, *(table.places for table in competition.tables)])
    shown = [name for name in zones if len(zones[name])]
    has_others = any(name not in ("title", TOP) and not name.startswith("releg") for name in shown)
    if TOP in shown and top is None and (has_others or len(zones[TOP]) == len(competition.teams)):
        shown.remove(TOP)
    for name in _IMPLIED:
        if name in shown and (len(shown) > _MOST_SHOWN or name == _IMPLIED[0]):
            shown.remove(name)
    return SeasonRules(
        name=league.rules,
        basis=league.basis,
        tie_breaks=list(rules.tie_breaks),
        win_points=rules.win_points,
        draw_points=rules.draw_points,
        top=len(zones.get(TOP, ())),
        relegated=int(np.isin(zones["relegation"], places).sum())
        if "relegation" in zones
        else None,
        zones=shown,
        format=described(competition),
    )


def _origin_of_fixtures(competition: Competition, known: Known) -> str:
    table, first = competition.tables[0], known.tables[0]
    coming = [match for each in known.tables.values() for match in each.matches]
    coming = [match for match in coming if not match.is_played]
    meetings, origins = table.groups[0].meetings, []
    if any(match.row is not None for match in coming):
        origins.append("the file")
    if any(match.row is None and not match.is_played for match in first.matches):
        round_robins = {1: "a single round robin", 2: "a double round robin"}
        listed = table.groups[0].fixtures is not None
        origins.append(
            "the rules" if listed else round_robins.get(meetings, f"{meetings} meetings a pair")
        )
    if count := sum(len(each.open_hosts) for each in first.schedules):
        origins.append(f"a draw in each run of the {count} that the format leaves open")
    is_listed = len(known.tables) > 1 and all(match.row is not None for match in coming)
    if len(competition.tables) > 1 and not is_listed:
        origins.append(competition.tables[1].name)
    return " and ".join(origins) or "the file"


def _chances(competition: Competition, outcome: Outcome) -> list[Chances]:
    zones, nothing = dict(outcome.zones), [None] * len(competition.teams)
    top = zones.pop(TOP, nothing)
    return rows_of(
        Chances,
        team=competition.teams,
        expected_points=outcome.expected_points(),
        title=zones.get("title", nothing),
        top=top,
        relegation=zones.get("relegation", nothing),
        zones=rows_of(dict[str, float], **zones) or [{} for _ in nothing],
    )


def _team_rows(
    league: LeagueFormat, competition: Competition, known: Known, outcome: Outcome
) -> tuple[list[SeasonTeam], str]:
    """In the order of the table, and the evidence behind the deserved points."""
    so_far, (low, high) = table_so_far(competition, known), outcome.points_range(RANGE)
    chances, matches, first = (
        _chances(competition, outcome),
        league.season.matches,
        competition.tables[0],
    )
    used = [each for table in known.tables.values() for each in table.matches if each.is_played]
    deserved, evidence = deserved_points(
        matches[np.array([match.row for match in used], np.intp)], first.rules
    )
    by_name = dict(zip(matches.teams, deserved.tolist(), strict=True))
    teams = rows_of(
        SeasonTeam,
        team=competition.teams,
        position=so_far.position,
        played=so_far.played,
        goal_difference=so_far.goal_difference,
        points=so_far.points,
        deducted=known.deductions.astype(int),
        expected_points=outcome.expected_points(),
        low=low,
        high=high,
        **{name: [row[name] for row in chances] for name in ("title", "top", "relegation")},
        positions=outcome.places[competition.positions].T,
        won=so_far.won,
        drawn=so_far.drawn,
        lost=so_far.played - so_far.won - so_far.drawn,
        goals_for=so_far.goals_for,
        goals_against=so_far.goals_for - so_far.goal_difference,
        deserved_points=[by_name.get(team, 0.0) for team in competition.teams],
        matches=matches_in_a_season(competition, known, outcome.places),
        zones=[row["zones"] for row in chances],
    )
    for group in first.groups if len(first.groups) > 1 else ():
        for at in group.entrants.tolist():
            teams[at]["group"] = group.name
            teams[at]["positions"] = (
                teams[at]["positions"] or outcome.places[group.places, at].tolist()
            )
    return sorted(teams, key=lambda team: (team["position"], -team["expected_points"])), evidence


def _are_unlinked(rated: Rated, situation: Situation) -> bool:
    """Whether the first rounds leave a team that has played still rated as a newcomer."""
    played = {team for match in situation.matches if match.is_played for team in match.pair}
    return bool(played & set(np.flatnonzero(rated.entrants.teams == NEWCOMER).tolist()))


def _timeline(
    workings: Workings, ratings: SeasonRatings, now: Outcome, request: SeasonRequest
) -> list[PastChances]:
    """Each day's forecast is as `before` would give it. One with too few results is left out."""
    situation = workings.situation
    competition, days, rows = situation.competition, situation.timeline_days(), []
    for done, day in enumerate(days, 1):
        outcome, strengths = now, strengths_of(workings.model, workings.entrants)
        if day < days[-1]:
            then = replace(situation, matches=as_known_on(day, situation.matches), supposed=())
            try:
                rated = ratings.on(day, competition, then.replayed.known, request.uncertainty)
            except FootyError:
                continue
            if request.model is None and _are_unlinked(rated, then):
                continue
            outcome = then.play(rated.sampler, timeline_runs(request.runs), request.seed)
            strengths = strengths_of(rated.model, rated.entrants)
        workings.past_strengths[str(day)] = strengths
        rows += [{"date": str(day), **team} for team in _chances(competition, outcome)]
        if request.progress:
            request.progress(done, len(days))
    return cast(list[PastChances], rows)
