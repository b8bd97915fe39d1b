"""Simulate a cup."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, NotRequired, TypedDict, cast

import numpy as np

from footy.api.entrants import WhatIfs, find_entrants
from footy.api.model import Model, ModelOption, as_model
from footy.api.public import LongJob, forbid, names_in, public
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
from footy.competition.competition import Competition
from footy.competition.cup import Cup, CupOutcome
from footy.competition.played import Played, find_played
from footy.competition.sampling import RatingSampler, covariance_ahead
from footy.errors import FootyError
from footy.options import About, PathLike
from footy.reading.options import Reading, Source
from footy.storage import competition_file
from footy.wording import counted, option

_GROUP_MATCHES = 3

ABOUT_COMPETITION = About("A bundled competition, or a TOML file.", "COMPETITION")
ResultsOption = Annotated[
    Source | None, About("Results so far; other matches in the file are ignored.", "FILE")
]


@dataclass(frozen=True, repr=False, eq=False)
class SimulateRequest(WhatIfs, Reading, LongJob):
    competition: Annotated[PathLike, ABOUT_COMPETITION]
    model: ModelOption = None
    runs: RunsOption = DEFAULT_RUNS
    seed: SeedOption = 0
    _: KW_ONLY
    results: ResultsOption = None
    shootouts: Annotated[
        PathLike | None, About("Shoot-outs so far, with a winner column.", "FILE")
    ] = None
    order: OrderOption = None
    uncertainty: UncertaintyOption = True


@dataclass(frozen=True, repr=False, eq=False)
class GroupFixturesRequest(Reading):
    competition: Annotated[PathLike, ABOUT_COMPETITION]
    results: ResultsOption = None


class CupTeam(TypedDict):
    """It also has a key for each round, which `CupForecast.reached` reads.

    `error` is the standard error of `winner`. `positions` are in the team's `group`.
    """

    team: str
    winner: float
    error: float
    group: NotRequired[str]
    positions: NotRequired[list[float]]


@dataclass(frozen=True, kw_only=True, eq=False)
class CupForecast(Result):
    """`pairings` has the ties that the results so far have fixed."""

    competition: str
    runs: int
    played: int
    rounds: list[str]
    teams: list[CupTeam]
    pairings: dict[str, list[list[str]]]
    model: ModelUsed

    main_table = "teams"

    def reached(self, team: CupTeam) -> list[float]:
        """The team's chance of reaching each of `rounds`."""
        return [cast(Mapping[str, float], team)[name] for name in self.rounds]


class BundledCompetition(TypedDict):
    competition: str
    name: str
    teams: int
    start: str
    file: str


@dataclass(frozen=True, kw_only=True, eq=False)
class BundledCompetitions(Result):
    competitions: list[BundledCompetition]

    main_table = "competitions"


class GroupFixture(TypedDict):
    group: str
    home: str
    away: str
    neutral: bool


@dataclass(frozen=True, kw_only=True, eq=False)
class CupFixtures(Result):
    """Its CSV is a fixtures file for `pick`, `predict` and `markets`."""

    fixtures: list[GroupFixture]

    main_table = "fixtures"


def competitions() -> BundledCompetitions:
    """The bundled competitions. Each `file` can be copied as a template."""
    rows = []
    for key, path in competition_file.bundled_competitions().items():
        cup = competition_file.load(str(path))
        rows.append(
            BundledCompetition(
                competition=key,
                name=cup.name,
                teams=len(cup.teams),
                start=str(cup.start),
                file=str(path),
            )
        )
    return BundledCompetitions(competitions=rows)


@public(GroupFixturesRequest)
def group_fixtures(request: GroupFixturesRequest) -> CupFixtures:
    """A cup's group matches that are still to play, with a host named first."""
    cup = competition_file.load(str(request.competition))
    played, notes = _played(cup, request.results, None, request)
    rows = []
    for group, goals in zip(cup.groups, played.group_goals, strict=True):
        sides = group.teams[np.where(group.at_home[1], group.sides[::-1], group.sides)]
        for at in np.flatnonzero(np.isnan(goals[0])):
            home, away = (cup.teams[team] for team in sides[:, at])
            rows.append(
                GroupFixture(
                    group=group.name, home=home, away=away, neutral=not group.at_home[:, at].any()
                )
            )
    if not rows:
        raise FootyError(f"{cup.name} has no group matches left to play.")
    return CupFixtures(fixtures=rows, notes=notes)


@public(SimulateRequest)
def simulate(request: SimulateRequest) -> CupForecast:
    """Play a bundled competition, or one in a TOML file, from the `results` so far."""
    check_runs(request.runs, request.seed)
    if request.results is None:
        forbid(request, ["shootouts"], f"without {option('results')}")
    cup, model = competition_file.load(str(request.competition)), as_model(request.model)
    played, notes = _played(cup, request.results, request.shootouts, request)
    entrants = find_entrants(model, cup.teams, request)
    covariance = None
    if request.uncertainty:
        matches = np.full(len(cup.teams), float(_GROUP_MATCHES + len(cup.rounds)))
        covariance = covariance_ahead(
            model.ratings, model.certainty, entrants.teams, matches, False
        )
    sampler = RatingSampler.of(model.ratings, entrants.teams, entrants.factors, covariance)
    outcome = Cup(cup, sampler, played, orders_of(request.order, cup.teams), request.seed).simulate(
        request.runs, request.progress
    )
    return CupForecast(
        competition=cup.name,
        runs=request.runs,
        played=played.count,
        rounds=list(outcome.reached),
        teams=_team_rows(cup, outcome, request.runs),
        pairings={
            name: [[cup.teams[first], cup.teams[second]] for first, second in ties]
            for name, ties in outcome.pairings.items()
            if ties
        },
        model=entrants.used_with(model),
        notes=notes + _note_on_hindsight(cup, model, played),
    )


def _team_rows(cup: Competition, outcome: CupOutcome, runs: int) -> list[CupTeam]:
    """The likeliest winners first."""
    winner = outcome.reached["winner"]
    teams = rows_of(
        CupTeam, team=cup.teams, **outcome.reached, error=np.sqrt(winner * (1 - winner) / runs)
    )
    for group, positions in zip(cup.groups, outcome.positions, strict=True):
        for team, chances in zip(group.teams, positions.tolist(), strict=True):
            teams[team]["group"], teams[team]["positions"] = group.name, chances
    return [teams[at] for at in np.lexsort(-np.array(list(outcome.reached.values())))]


def _note_on_hindsight(cup: Competition, model: Model, played: Played) -> list[str]:
    last_date = model.summary.last_date
    if not (cup.start and last_date and last_date >= str(cup.start)):
        return []
    note = f"The model has seen matches up to {last_date}, after this competition began."
    if last_date > played.last_date:
        note += f" For a forecast made beforehand, fit one with {option('before', str(cup.start))}."
    return [note]


def _played(
    cup: Competition, results: Source | None, shootouts: PathLike | None, reading: Reading
) -> tuple[Played, list[str]]:
    if results is None:
        forbid(reading, names_in(Reading), f"without {option('results')}")
        return find_played(cup, None, []), []
    from footy.reading.extras import Extras  # these import pandas, which a cup can do without
    from footy.reading.reader import read_matches
    from footy.reading.shoot_outs import read_shoot_outs, shoot_outs_in

    data = read_matches(results, reading, Extras(measures=False))
    kicks = shoot_outs_in(data.matches)
    if shootouts is not None:
        kicks += read_shoot_outs(shootouts, reading.encoding)
    played = find_played(cup, data.matches, kicks)
    unused = int(data.matches.is_played.sum()) - played.count
    if played.count and unused:
        data.notes.append(
            f"Used {counted(played.count, 'result')}. The other {unused:,} are outside "
            f"{cup.name}'s dates, teams or name."
        )
    if not played.count:
        data.notes.append(f"No result in {data.name} belongs to {cup.name}.")
    return played, data.notes
