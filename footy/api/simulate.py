"""Simulate a cup."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

import numpy as np

from footy.api.model import Model, as_model
from footy.api.report import Report, Row, records
from footy.api.slate import Cast, TeamOptions, as_texts
from footy.arrays import Floats, Ints, Progress
from footy.competition.competition import Competition
from footy.competition.cup import Cup
from footy.competition.played import Played, find_played
from footy.competition.sampling import MAX_RUNS, Field, doubt
from footy.errors import FootyError, UsageError, require_between
from footy.options import PathLike
from footy.reading.options import Reading, ReadOptions, Source, check_names, reading_part
from footy.storage import competition_file
from footy.teams import TeamIndex
from footy.wording import counted

DEFAULT_RUNS = 100_000


class SimulateOptions(TeamOptions, ReadOptions, total=False):
    pass


@dataclass(frozen=True, kw_only=True)
class CupForecast(Report):
    """Each of `teams` has its chance of reaching each of `rounds`, and the standard `error` of
    its chance of winning. `pairings` has the ties that the results so far have fixed.
    """

    competition: str
    runs: int
    played: int
    rounds: list[str]
    teams: list[Row]
    pairings: dict[str, list[list[str]]]
    model: Row

    main_table = "teams"


@dataclass(frozen=True, kw_only=True)
class Competitions(Report):
    competitions: list[Row]

    main_table = "competitions"


def competitions() -> Competitions:
    """The bundled competitions. Each `file` can be copied as a template."""
    rows = []
    for key, path in competition_file.bundled_competitions().items():
        found = competition_file.load(str(path))
        rows.append(
            {
                "competition": key,
                "name": found.name,
                "teams": len(found.teams),
                "start": str(found.start),
                "file": str(path),
            }
        )
    return Competitions(competitions=rows)


@dataclass(frozen=True, kw_only=True)
class CupFixtures(Report):
    """Its CSV is a fixtures file for `pick`, `predict` and `markets`."""

    fixtures: list[Row]

    main_table = "fixtures"


def group_fixtures(
    competition: PathLike, results: "Source | None" = None, **options: Unpack[ReadOptions]
) -> CupFixtures:
    """A cup's group matches that are still to play, with a host named first."""
    check_names(options, ReadOptions)
    cup = competition_file.load(str(competition))
    played, notes = _played(cup, results, None, options)
    rows = []
    for group, goals in zip(cup.groups, played.group_goals, strict=True):
        sides = group.teams[np.where(group.at_home[1], group.sides[::-1], group.sides)]
        for at in np.flatnonzero(np.isnan(goals[0])):
            home, away = (cup.teams[team] for team in sides[:, at])
            rows.append(
                {
                    "group": group.name,
                    "home": home,
                    "away": away,
                    "neutral": not group.at_home[:, at].any(),
                }
            )
    if not rows:
        raise FootyError(f"{cup.name} has no group matches left to play.")
    return CupFixtures(fixtures=rows, notes=notes)


def check_runs(runs: int, seed: int) -> None:
    require_between("--runs", runs, 1, MAX_RUNS)
    require_between("--seed", seed, 0, 2**63)


def field_of(
    model: Model, cast: Cast, uncertainty: bool, matches_ahead: Floats | float, summer: float
) -> Field:
    spread = model.summary.strength_spread
    covariance = (
        doubt(model.records, cast.teams, spread, matches_ahead, summer) if uncertainty else None
    )
    return Field.of(model.ratings, cast.teams, cast.factors, covariance)


def orders_of(order: str | Sequence[str] | None, teams: Sequence[str]) -> list[Ints]:
    """From texts like "Denmark,Slovenia"."""
    index = TeamIndex(teams)
    orders = [
        [index.find(name, "the competition", "Check --order.") for name in text.split(",")]
        for text in as_texts(order)
    ]
    if any(len(set(found)) != max(len(found), 2) for found in orders):
        raise UsageError('--order takes different teams, the higher first: "Denmark,Slovenia".')
    return [np.array(found) for found in orders]


def simulate(
    competition: PathLike,
    model: Model | PathLike | None = None,
    runs: int = DEFAULT_RUNS,
    seed: int = 0,
    *,
    results: "Source | None" = None,
    shootouts: PathLike | None = None,
    order: str | Sequence[str] | None = None,
    uncertainty: bool = True,
    progress: Progress | None = None,
    **options: Unpack[SimulateOptions],
) -> CupForecast:
    """Play a bundled competition, or one in a TOML file, from the `results` so far."""
    check_names(options, SimulateOptions)
    check_runs(runs, seed)
    cup, model = competition_file.load(str(competition)), as_model(model)
    played, notes = _played(cup, results, shootouts, reading_part(options))
    last_date = model.summary.last_date
    if cup.start and last_date and last_date >= str(cup.start):
        advice = f" For a forecast made beforehand, fit one with --before {cup.start}."
        notes.append(
            f"The model has seen matches up to {last_date}, after this competition began."
            + advice * (last_date > played.last_date)
        )
    cast = model.cast(cup.teams, options)
    field = field_of(model, cast, uncertainty, 3 + len(cup.rounds), 0)
    outcome = Cup(cup, field, played, orders_of(order, cup.teams), seed).simulate(runs, progress)
    winner = outcome.reached["winner"]
    teams = records(team=cup.teams, **outcome.reached, error=np.sqrt(winner * (1 - winner) / runs))
    for group, positions in zip(cup.groups, outcome.positions, strict=True):
        for team, chances in zip(group.teams, positions.tolist(), strict=True):
            teams[team] |= {"group": group.name, "positions": chances}
    teams.sort(key=lambda team: [-team[name] for name in reversed(outcome.reached)])
    return CupForecast(
        competition=cup.name,
        runs=runs,
        played=played.count,
        rounds=list(outcome.reached),
        teams=teams,
        pairings={
            name: [[cup.teams[a], cup.teams[b]] for a, b in ties]
            for name, ties in outcome.pairings.items()
            if ties
        },
        model=model.about() | cast.about(),
        notes=notes,
    )


def _played(
    cup: Competition, results: "Source | None", shootouts: PathLike | None, reading: ReadOptions
) -> tuple[Played, list[str]]:
    if results is None:
        if shootouts is not None or any(reading.values()):
            raise UsageError("--shootouts and the reading options need --results.")
        return find_played(cup, None, []), []
    from footy.reading.reader import read_matches
    from footy.reading.shoot_outs import read_shoot_outs

    data = read_matches(results, Reading(**reading), False)
    kicks = [] if shootouts is None else read_shoot_outs(Path(shootouts), reading.get("encoding"))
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
