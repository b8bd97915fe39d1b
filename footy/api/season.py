"""Forecast the rest of a league season."""

from dataclasses import KW_ONLY, dataclass

import numpy as np

from footy.api.entrants import WhatIfs
from footy.api.league.format import league_format
from footy.api.league.left_out import left_out
from footy.api.league.options import LeagueOptions
from footy.api.league.ratings import OwnModelOption, SeasonRatings, read_season
from footy.api.league.situation import league_situation
from footy.api.league.summary import SeasonRules, origin_of_fixtures, rules_summary
from footy.api.league.table import Chances, SeasonTeam, table_rows, team_chances
from footy.api.public import LongJob, public
from footy.api.result import ModelUsed
from footy.api.runs import DEFAULT_RUNS, RunsOption, SeedOption, check_runs
from footy.api.simulation.forecast import CompetitionForecast
from footy.api.simulation.importance import match_importance
from footy.api.simulation.inputs import ForecastInputs
from footy.api.simulation.options import Stakes
from footy.api.simulation.rated_teams import RatedTeams
from footy.api.simulation.situation import Situation
from footy.api.simulation.suppositions import suppositions_in_words
from footy.api.simulation.timeline import PastChances, past_chances, timeline_runs
from footy.api.simulation.withdrawals import require_none_withdrawn
from footy.api.sources import SourceOption
from footy.arrays import Floats
from footy.competition.runner import Outcome
from footy.competition.so_far import matches_left
from footy.errors import FootyError
from footy.estimators.settings import Fitting
from footy.options import optional_day
from footy.ratings import NEWCOMER
from footy.reading.options import Reading
from footy.reading.reader import MatchData
from footy.wording import option


@dataclass(frozen=True, repr=False, eq=False)
class SeasonRequest(LeagueOptions, Stakes, WhatIfs, Fitting, Reading, LongJob):
    source: SourceOption
    runs: RunsOption = DEFAULT_RUNS
    seed: SeedOption = 0
    _: KW_ONLY
    model: OwnModelOption = None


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
    return forecast_season(request, data)[0]


def forecast_season(
    request: SeasonRequest, data: MatchData, timeline_if_dated: bool = False
) -> tuple[SeasonForecast, ForecastInputs]:
    """With `timeline_if_dated`, there is a timeline whenever the results can give one."""
    before = optional_day("before", request.before)
    league = league_format(data, request, before)
    situation = league_situation(league, request, request.suppose, before)
    competition, known = situation.competition, situation.real
    require_none_withdrawn(situation, league.season.matches, _how_to_withdraw)
    unused = left_out(league, competition, known, before)
    ratings = SeasonRatings(data, league, request, request, request, request.model)
    rated = ratings.of_teams(before, competition.teams)
    sampler = rated.sampler(situation, request.uncertainty, is_cup=False)
    outcome = situation.play(
        sampler, request.runs, request.seed, request.progress, request.importance
    )
    rules = rules_summary(league, competition, request.top)
    teams, deserved_from = table_rows(league, competition, known, outcome)
    timeline, past_ratios = None, dict[str, Floats]()
    if request.timeline or (timeline_if_dated and situation.has_timeline):
        timeline, past_ratios = _timeline(situation, ratings, rated, outcome, request)
    caveats = rated.notes + league.notes + situation.notes()
    forecast = SeasonForecast(
        competition=league.name,
        season=league.season.name,
        runs=request.runs,
        played=sum(team["played"] for team in teams) // 2,
        remaining=matches_left(competition, known),
        fixtures=origin_of_fixtures(competition, known),
        rules=rules,
        deserved_from=deserved_from,
        left_out=unused,
        overdue=situation.overdue(),
        supposed=suppositions_in_words(situation.supposed, competition.teams),
        pairings=situation.pairings(),
        next_ties=situation.pairings(only_to_play=True),
        teams=teams,
        importance=match_importance(situation, outcome, rules["zones"]),
        timeline=timeline,
        model=rated.entrants.used_with(rated.model),
        notes=data.notes + caveats,
    )
    return forecast, ForecastInputs(situation, rated, caveats, past_ratios)


def _how_to_withdraw(team: str) -> str:
    return f"To strike them and their results from the table, add {option('withdrawn', team)}. "


def _timeline(
    situation: Situation,
    ratings: SeasonRatings,
    rated: RatedTeams,
    now: Outcome,
    request: SeasonRequest,
) -> tuple[list[PastChances], dict[str, Floats]]:
    """Each day's chances and ratings, as `before` would give them, if it has enough results."""
    competition, ratios = situation.competition, {}

    def chances_on(day: np.datetime64, then: Situation) -> list[Chances]:
        try:
            rated_then = ratings.of_teams(day, competition.teams)
            sampler = rated_then.sampler(then, request.uncertainty, is_cup=False)
        except FootyError:
            return []
        if request.model is None and _are_unlinked(rated_then, then):
            return []
        ratios[str(day)] = rated_then.ratios()
        outcome = then.play(sampler, timeline_runs(request.runs), request.seed)
        return team_chances(competition, outcome)

    rows = past_chances(situation, team_chances(competition, now), chances_on, request.progress)
    ratios[rows[-1]["date"]] = rated.ratios()
    return rows, ratios


def _are_unlinked(rated: RatedTeams, situation: Situation) -> bool:
    """Whether the first rounds leave a team that has played still rated as a newcomer."""
    played = {team for match in situation.matches if match.is_played for team in match.pair}
    return bool(played & set(np.flatnonzero(rated.entrants.teams == NEWCOMER).tolist()))
