"""Simulate a cup, or any competition that names its teams."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, cast

import numpy as np

from footy.api.cup.ratings import rated_entrants
from footy.api.cup.situation import ABOUT_COMPETITION, ResultsOption, cup_situation
from footy.api.cup.table import CupTeam, cup_table, round_chances, skipped_rounds
from footy.api.entrants import WhatIfs
from footy.api.model import Model, ModelOption
from footy.api.public import LongJob, forbid, public
from footy.api.result import ModelUsed
from footy.api.runs import DEFAULT_RUNS, RunsOption, SeedOption, check_runs
from footy.api.simulation.forecast import CompetitionForecast
from footy.api.simulation.importance import match_importance
from footy.api.simulation.inputs import ForecastInputs
from footy.api.simulation.options import (
    OrderOption,
    ShootOutsOption,
    Stakes,
    UncertaintyOption,
    orders_of,
)
from footy.api.simulation.situation import Situation
from footy.api.simulation.suppositions import supposed_matches, suppositions_in_words
from footy.api.simulation.timeline import PastChances, past_chances, timeline_runs
from footy.competition.competition import Competition
from footy.competition.runner import Outcome
from footy.competition.sampling import RatingSampler
from footy.options import PathLike
from footy.reading.options import Reading
from footy.wording import option


@dataclass(frozen=True, repr=False, eq=False)
class SimulateRequest(Stakes, WhatIfs, Reading, LongJob):
    competition: Annotated[PathLike, ABOUT_COMPETITION]
    model: ModelOption = None
    runs: RunsOption = DEFAULT_RUNS
    seed: SeedOption = 0
    _: KW_ONLY
    results: ResultsOption = None
    shootouts: ShootOutsOption = None
    order: OrderOption = None
    uncertainty: UncertaintyOption = True


@dataclass(frozen=True, kw_only=True, eq=False)
class CupForecast(CompetitionForecast):
    """`as_of` is the date of the last result.

    `skipped_rounds` are those that some teams skip, each with how many teams get at least that far.
    """

    as_of: str | None
    rounds: list[str]
    skipped_rounds: dict[str, int]
    teams: list[CupTeam]
    model: ModelUsed

    def reached(self, team: CupTeam) -> list[float]:
        """The team's chance of reaching each of `rounds`."""
        return [cast(Mapping[str, float], team)[name] for name in self.rounds]


@public(SimulateRequest)
def simulate(request: SimulateRequest) -> CupForecast:
    """Play a bundled competition, or one in a TOML file, from the `results` so far."""
    return forecast_cup(request)[0]


def forecast_cup(
    request: SimulateRequest, timeline_if_dated: bool = False
) -> tuple[CupForecast, ForecastInputs]:
    """With `timeline_if_dated`, there is a timeline whenever the results can give one."""
    check_runs(request.runs, request.seed)
    if request.results is None:
        forbid(request, ["shootouts"], f"without {option('results')}")
    situation, notes = cup_situation(
        request.competition, request.results, request.shootouts, request
    )
    cup = situation.competition
    situation = replace(
        situation,
        supposed=supposed_matches(request.suppose, cup.index),
        orders=orders_of(request.order, cup.index),
    )
    rated = rated_entrants(cup, request.model, request)
    sampler = rated.sampler(situation, request.uncertainty, is_cup=True)
    outcome = situation.play(
        sampler, request.runs, request.seed, request.progress, request.importance
    )
    played = [match for match in situation.matches if match.is_played]
    has_timeline = request.timeline or (timeline_if_dated and situation.has_timeline)
    caveats = situation.notes() + _note_on_hindsight(cup, rated.model, situation.last_day)
    forecast = CupForecast(
        competition=cup.name,
        runs=request.runs,
        played=len(played),
        as_of=str(played[-1].date) if played and not np.isnat(played[-1].date) else None,
        overdue=situation.overdue(),
        supposed=suppositions_in_words(situation.supposed, cup.teams),
        rounds=list(outcome.rounds),
        skipped_rounds=skipped_rounds(outcome),
        teams=cup_table(cup, situation.real, outcome, request.runs),
        pairings=situation.pairings(),
        next_ties=situation.pairings(only_to_play=True),
        importance=match_importance(situation, outcome, [*cup.rounds, *cup.zones]),
        timeline=_timeline(situation, sampler, outcome, request) if has_timeline else None,
        model=rated.entrants.used_with(rated.model),
        notes=notes + caveats,
    )
    return forecast, ForecastInputs(situation, rated, caveats)


def _timeline(
    situation: Situation, sampler: RatingSampler, now: Outcome, request: SimulateRequest
) -> list[PastChances]:
    """All with the one model's ratings."""
    cup = situation.competition

    def chances_on(_: np.datetime64, then: Situation) -> list[CupTeam]:
        # A later fixture would give away who went through.
        then = replace(then, matches=[match for match in then.matches if match.is_played])
        return round_chances(cup, then.play(sampler, timeline_runs(request.runs), request.seed))

    return past_chances(situation, round_chances(cup, now), chances_on, request.progress)


def _note_on_hindsight(cup: Competition, model: Model, last_day: np.datetime64) -> list[str]:
    """`last_day` is that of the last dated result."""
    last_date = model.summary.last_date
    if not (cup.start and last_date and last_date >= str(cup.start)):
        return []
    has_seen_later = np.isnat(last_day) or last_date > str(last_day)
    if not has_seen_later and str(last_day) < str(cup.end):
        return []
    note = f"The model has seen matches up to {last_date}, after this competition began."
    if has_seen_later:
        note += f" For a forecast made beforehand, fit one with {option('before', str(cup.start))}."
    return [note]
