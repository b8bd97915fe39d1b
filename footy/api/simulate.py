"""Simulate a cup, or any competition that names its teams."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import Annotated, NotRequired, TypedDict, cast

import numpy as np

from footy.api.entrants import Entrants, WhatIfs, find_entrants
from footy.api.known_matches import (
    as_known_on,
    cup_rows,
    known_matches,
    listed_matches,
    mens_matches,
    numbers_in,
    with_listed,
    with_shoot_outs,
)
from footy.api.model import Model, ModelOption, as_model, model_for
from footy.api.public import LongJob, forbid, names_in, public
from footy.api.result import ModelUsed, Result, rows_of
from footy.api.runs import (
    DEFAULT_RUNS,
    OrderOption,
    RunsOption,
    SeedOption,
    ShootOutsOption,
    UncertaintyOption,
    check_runs,
    orders_of,
)
from footy.api.stakes import (
    CompetitionForecast,
    PastChances,
    Situation,
    Stakes,
    deductions_of,
    supposed_matches,
    timeline_runs,
)
from footy.api.workings import Workings
from footy.competition.competition import Competition, Round, Table
from footy.competition.known import Match
from footy.competition.runner import Outcome
from footy.competition.sampling import RatingSampler, covariance_ahead
from footy.competition.so_far import matches_left
from footy.errors import FootyError
from footy.options import About, PathLike, optional_day
from footy.ratings import OWN_COMPETITION
from footy.reading.options import Reading, Source
from footy.storage import competition_file
from footy.storage.competition_file import CompetitionFile
from footy.wording import command, counted, option

ABOUT_COMPETITION = About("A bundled competition, or a TOML file.", "COMPETITION")
ResultsOption = Annotated[
    Source | None, About("Results so far; other matches in the file are ignored.", "FILE")
]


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


@dataclass(frozen=True, repr=False, eq=False)
class GroupFixturesRequest(Reading):
    competition: Annotated[PathLike, ABOUT_COMPETITION]
    results: ResultsOption = None


class CupTeam(TypedDict):
    """It also has a key for each round, which `CupForecast.reached` reads.

    `error` is the standard error of `winner`. `positions` are in the team's first `group`.
    """

    team: str
    winner: NotRequired[float]
    error: NotRequired[float]
    zones: NotRequired[dict[str, float]]
    group: NotRequired[str]
    positions: NotRequired[list[float]]


@dataclass(frozen=True, kw_only=True, eq=False)
class CupForecast(CompetitionForecast):
    """`as_of` is the date of the last result."""

    as_of: str | None
    rounds: list[str]
    teams: list[CupTeam]
    model: ModelUsed

    def reached(self, team: CupTeam) -> list[float]:
        """The team's chance of reaching each of `rounds`."""
        return [cast(Mapping[str, float], team)[name] for name in self.rounds]


class BundledCompetition(TypedDict):
    competition: str
    name: str
    teams: int
    start: str
    to_play: bool
    file: str


@dataclass(frozen=True, kw_only=True, eq=False)
class BundledCompetitions(Result):
    """A cup is `to_play` if it ends after `as_of`, the bundled ratings' last match."""

    competitions: list[BundledCompetition]
    as_of: str | None
    leagues: list[str]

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
    """The bundled cups and leagues. Each `file` can be copied as a template."""
    rows, as_of = [], as_model("bundled").summary.last_date
    for key, path in competition_file.bundled_cups().items():
        cup = competition_file.load(str(path))
        rows.append(
            BundledCompetition(
                competition=key,
                name=cup.name,
                teams=len(cup.teams),
                start=str(cup.start),
                to_play=str(cup.end) > str(as_of),
                file=str(path),
            )
        )
    leagues = list(competition_file.bundled_leagues())
    return BundledCompetitions(competitions=rows, as_of=as_of, leagues=leagues)


@public(GroupFixturesRequest)
def group_fixtures(request: GroupFixturesRequest) -> CupFixtures:
    """A cup's group matches that are still to play, with a host named first."""
    situation, notes = _situation(request, None)
    cup, rows = situation.competition, []
    for at, known in situation.replayed.known.tables.items():
        table = cast(Table, cup.stages[at])
        for group, teams in zip(table.groups, known.teams, strict=True):
            rows += [
                GroupFixture(
                    group=group.name,
                    home=cup.teams[match.home],
                    away=cup.teams[match.away],
                    neutral=match.neutral,
                )
                for match in known.matches
                if not match.is_played and match.home in teams
            ]
    if not rows:
        raise FootyError(f"{cup.name} has no group matches that are known to be still to play.")
    return CupFixtures(fixtures=rows, notes=notes)


@public(SimulateRequest)
def simulate(request: SimulateRequest) -> CupForecast:
    """Play a bundled competition, or one in a TOML file, from the `results` so far."""
    return play_cup(request)[0]


def play_cup(request: SimulateRequest) -> tuple[CupForecast, Workings]:
    check_runs(request.runs, request.seed)
    if request.results is None:
        forbid(request, ["shootouts"], f"without {option('results')}")
    situation, notes = _situation(request, request.shootouts)
    cup = situation.competition
    model = model_for(request.model, cup.teams)
    situation = replace(
        situation,
        supposed=supposed_matches(request.suppose, cup.index),
        orders=orders_of(request.order, cup.index),
    )
    countries = dict(zip(cup.teams, cup.countries, strict=False))
    entrants = find_entrants(model, cup.teams, request, countries)
    sampler, own = _sampler(situation, model, entrants, request.uncertainty)
    outcome = situation.play(
        sampler, request.runs, request.seed, request.progress, request.importance
    )
    played = [match for match in situation.matches if match.is_played]
    has_timeline = request.wants_timeline(situation)
    forecast = CupForecast(
        competition=cup.name,
        runs=request.runs,
        played=len(played),
        as_of=str(played[-1].date) if played and not np.isnat(played[-1].date) else None,
        supposed=situation.suppositions(),
        rounds=list(outcome.rounds),
        teams=_team_rows(cup, outcome, request.runs),
        pairings=situation.pairings(),
        next_ties=situation.pairings(only_to_play=True),
        importance=situation.importance(outcome, [*cup.rounds, *cup.zones]),
        timeline=_timeline(situation, sampler, outcome, request) if has_timeline else None,
        model=entrants.used_with(model),
        notes=notes + situation.notes() + _note_on_hindsight(cup, model, played),
    )
    return forecast, Workings(situation, model, entrants, own)


def _sampler(
    situation: Situation, model: Model, entrants: Entrants, has_uncertainty: bool
) -> tuple[RatingSampler, int]:
    """With the competition in the ratings that the teams score as."""
    cup = situation.competition
    covariance = None
    if has_uncertainty:
        matches = 2 * matches_left(cup, situation.replayed.known) / len(cup.teams)
        matches += sum(isinstance(stage, Round) for stage in cup.stages)
        ahead = np.full(len(cup.teams), matches)
        covariance = covariance_ahead(model.ratings, model.certainty, entrants.teams, ahead, False)
    # Clubs from several leagues score as they do in this cup, if the model has seen it.
    own = (
        model.ratings.competition_named(cup.label or "", 0)
        if any(cup.countries)
        else OWN_COMPETITION
    )
    return RatingSampler.of(model.ratings, entrants.teams, entrants.factors, covariance, own), own


def _chances(cup: Competition, outcome: Outcome) -> list[CupTeam]:
    teams = rows_of(CupTeam, team=cup.teams, **outcome.rounds)
    if outcome.zones:
        for team, zones in zip(teams, rows_of(dict[str, float], **outcome.zones), strict=True):
            team["zones"] = zones
    return teams


def _team_rows(cup: Competition, outcome: Outcome, runs: int) -> list[CupTeam]:
    """The likeliest winners first."""
    teams, mean_places = _chances(cup, outcome), np.zeros(len(cup.teams))
    for team in teams:
        if "winner" in team:
            team["error"] = (team["winner"] * (1 - team["winner"]) / runs) ** 0.5
    for table in cup.tables[:1]:
        for group in table.groups:
            places = outcome.places[group.places]
            mean_places += np.arange(len(places)) @ places
            if table.draw is None:
                for at in group.entrants[group.entrants < len(teams)].tolist():
                    teams[at]["group"], teams[at]["positions"] = group.name, places[:, at].tolist()
    order = np.lexsort([mean_places, *(-chances for chances in outcome.rounds.values())])
    return [teams[at] for at in order]


def _timeline(
    situation: Situation, sampler: RatingSampler, now: Outcome, request: SimulateRequest
) -> list[PastChances]:
    """All with the one model's ratings."""
    days, rows = situation.timeline_days(), []
    for done, day in enumerate(days, 1):
        outcome = now
        if day < days[-1]:
            matches = [each for each in as_known_on(day, situation.matches) if each.is_played]
            then = replace(situation, matches=matches, supposed=())
            outcome = then.play(sampler, timeline_runs(request.runs), request.seed)
        rows += [{"date": str(day), **team} for team in _chances(situation.competition, outcome)]
        if request.progress:
            request.progress(done, len(days))
    return cast(list[PastChances], rows)


def _note_on_hindsight(cup: Competition, model: Model, played: list[Match]) -> list[str]:
    last_date = model.summary.last_date
    if not (cup.start and last_date and last_date >= str(cup.start)):
        return []
    if played and last_date <= str(played[-1].date) < str(
        cup.end
    ):  # it has seen only what is known
        return []
    note = f"The model has seen matches up to {last_date}, after this competition began."
    if not played or last_date > str(played[-1].date):
        note += f" For a forecast made beforehand, fit one with {option('before', str(cup.start))}."
    return [note]


def _situation(
    request: SimulateRequest | GroupFixturesRequest, shootouts: PathLike | None
) -> tuple[Situation, list[str]]:
    name = str(request.competition)
    if name.lower() in competition_file.bundled_leagues() and not Path(name).is_file():
        raise FootyError(
            f"{name} is a league, whose teams come from match files. Give those to "
            f"{command('season')}."
        )
    file = CompetitionFile.open(name)
    content = file.content()
    cup, notes = file.build(content), [content.note] if content.note else []
    matches: list[Match] = []
    first = content.stages[0]
    if first.kind == "table" and not (first.meetings or first.fixtures or first.matches):
        raise FootyError(f"{name}: {first.name} has no matches. Give it `meetings` or `fixtures`.")
    listed = listed_matches(cup, first.fixtures if first.kind == "table" else [])
    listed = as_known_on(optional_day("before", request.before), listed)
    if request.results is None:
        unused = [name for name in names_in(Reading) if name != "before" or not listed]
        forbid(request, unused, f"without {option('results')}")
    else:
        is_for_men = competition_file.locate(name) in competition_file.bundled_cups().values()
        matches = _results(cup, request.results, shootouts, request, notes, is_for_men)
    matches = with_listed(matches, listed)
    if dates := [match.date for match in matches if match.is_played and listed]:
        notes.append(
            f"This is a forecast as of {max(dates)}, the last result known. Give any later ones "
            f"with {option('results')}."
        )
    docked = {
        cup.teams[cup.index.find(team, cup.name, "Check `deductions`.")]: points
        for team, points in content.deductions.items()
    }
    return Situation(cup, matches, (), (), deductions_of(docked, cup.teams), True), notes


def _results(
    cup: Competition,
    results: Source,
    shootouts: PathLike | None,
    reading: Reading,
    notes: list[str],
    is_for_men: bool,
) -> list[Match]:
    from footy.reading.extras import Extras  # these import pandas, which a cup can do without
    from footy.reading.reader import read_matches

    data = read_matches(results, reading, Extras(measures=False))
    rows = data.matches[np.argsort(data.matches.dates, kind="stable")]
    if is_for_men:
        rows = mens_matches(rows, data.sections, notes)
    sides = numbers_in(cup, rows)
    is_own = cup_rows(cup, rows, sides)
    matches = [match.with_forfeit() for match in known_matches(rows[is_own], sides[:, is_own])]
    used, unused = int(rows[is_own].is_played.sum()), int(rows[~is_own].is_played.sum())
    notes += data.notes
    if used and unused:
        notes.append(
            f"Used {counted(used, 'result')}. The other {unused:,} are outside "
            f"{cup.name}'s dates, teams or name."
        )
    if not used:
        notes.append(f"No result in {data.name} belongs to {cup.name}.")
    return with_shoot_outs(matches, rows[is_own], shootouts, reading.encoding)
