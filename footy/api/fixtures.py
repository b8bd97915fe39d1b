"""Fixtures with their goal rates: what forecasts, markets and picks are all made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, TypedDict

import numpy as np

from footy.api.entrants import Entrants, WhatIfs, find_entrants
from footy.api.model import Model, ModelOption, as_model, model_for
from footy.api.public import forbid, names_in
from footy.api.result import ModelUsed
from footy.arrays import Array, Bools, Floats, Ints
from footy.errors import FootyError, UsageError, require_between
from footy.matches import Labels
from footy.options import About, as_texts
from footy.probability.families import Poisson
from footy.probability.grid import MAX_RATE, GoalRates
from footy.ratings import NEWCOMER, OWN_COMPETITION, Ratings
from footy.reading.options import Reading, Source, Team
from footy.teams import TeamIndex, fold
from footy.wording import counted, listed, option

_WIDEST_EFFECT = 10  # of a covariate, on a log rate

HomeOption = Annotated[Team | None, About("The first team, which is at home.", "HOME")]
AwayOption = Annotated[Team | None, About("The second team.", "AWAY")]
FixturesOption = Annotated[
    Source | None, About("Do every fixture in a file, in place of two teams.", "FILE")
]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Match(WhatIfs):
    """The match"""

    model: ModelOption = None
    neutral: Annotated[bool, About("Neither team is at home.")] = False
    competition: Annotated[
        str | None,
        About(
            "Use this competition's home advantage and goals. By default, the teams' own.", "NAME"
        ),
    ] = None
    covariate: Annotated[
        Mapping[str, float | Sequence[float]] | None,
        About("A covariate's value for each side, or one for both.", "NAME=HOME,AWAY"),
    ] = None
    rates: Annotated[
        Sequence[float] | None, About("Use two Poisson goal rates, and no model.", "HOME AWAY")
    ] = None


class FixtureHeading(TypedDict):
    date: str | None
    home: str
    away: str
    neutral: bool


@dataclass(frozen=True, eq=False)
class FixtureRates:
    """`names` is (fixtures, 2). `dates` is None for a single match.

    `on_neutral_ground` is the same fixtures with nobody at home. `variances` (2, fixtures) are
    those of the log ratio and the log product of the two rates.
    """

    names: Array
    neutral: Bools
    rates: GoalRates
    model: ModelUsed | None = None
    on_neutral_ground: GoalRates | None = None
    variances: Floats | None = None
    dates: Sequence[str | None] | None = None
    prices: Mapping[str, Floats] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.names)

    def heading(self, at: int) -> FixtureHeading:
        home, away = self.names[at]
        date = self.dates[at] if self.dates else None
        return FixtureHeading(date=date, home=home, away=away, neutral=bool(self.neutral[at]))


def rates_for(
    home: Team | None, away: Team | None, fixtures: Source | None, options: Match
) -> FixtureRates:
    """Of two teams, a file of fixtures, or bare rates."""
    given = [home is not None, fixtures is not None, options.rates is not None]
    if sum(given) != 1 or (home is None) != (away is None):
        raise UsageError(
            f"Give two teams, or {option('fixtures')}, or {option('rates')}: one of the three."
        )
    if fixtures is not None and isinstance(options, Reading):
        return _of_file(fixtures, options, options)
    if isinstance(options, Reading):
        forbid(options, names_in(Reading), f"without {option('fixtures')}")
    if options.rates is not None:
        forbid(
            options,
            [name for name in names_in(Match) if name != "rates"],
            f"with {option('rates')}",
        )
        return _of_bare_rates(options.rates)
    model = model_for(options.model, _known([str(home), str(away)], options))
    entrants = find_entrants(model, [str(home), str(away)], options)
    unknown = np.full((len(model.ratings.covariates), 2, 1), np.nan)
    return _of_teams(
        model,
        entrants,
        np.array([[0], [1]]),
        np.array([options.neutral]),
        Labels.unknown(1),
        unknown,
        options,
    )


def _known(names: Sequence[str], options: Match) -> list[str]:
    """Those that a model should know."""
    newcomers = TeamIndex(as_texts(options.newcomer))
    return [name for name in names if newcomers.get(name) is None]


def _of_bare_rates(rates: Sequence[float]) -> FixtureRates:
    if len(rates) != 2:
        raise UsageError(
            f"{option('rates')} takes two rates: the home side's, then the away side's."
        )
    for rate in rates:
        require_between(f"Each of {option('rates')}", rate, 0, MAX_RATE)
    goal_rates = GoalRates.of(np.array(rates, float)[:, None], Poisson())
    return FixtureRates(np.array([("Home", "Away")], object), np.array([False]), goal_rates)


def _of_file(source: Source, options: Match, reading: Reading) -> FixtureRates:
    """The unplayed rows of a file or, if it has none, all its rows."""
    from footy.reading.extras import Extras  # these import pandas, which one match does without
    from footy.reading.reader import read_matches

    model = as_model(options.model)
    covariates = tuple(covariate.name for covariate in model.ratings.covariates)
    data = read_matches(source, reading, Extras(covariates=covariates, are_required=False))
    matches, notes = data.matches, data.notes
    if 0 < (played := int(matches.is_played.sum())) < len(matches):
        matches = matches[~matches.is_played]
        notes.append(f"Left out {counted(played, 'match')} already played.")
    elif played:
        notes.append("Every row has a result. They are forecast all the same.")
    if any("odds" in report.columns for report in data.files):
        odds = matches.measures.get("odds", np.full((1, len(matches)), np.nan))
        if lacking := int(np.isnan(odds[0]).sum()):
            notes.append(
                f"No usable odds for {counted(lacking, 'match')}: it takes all three prices, in "
                "one style, with a usual margin."
            )
    used, sides = np.unique(matches.sides, return_inverse=True)
    names = [matches.teams[team] for team in used]
    if options.model is None:  # no bundled model has covariates, so the file stands as read
        model = model_for(None, _known(names, options))
    names = [model.ratings.index.qualified(name, data.qualifiers.get(name, [])) for name in names]
    entrants = find_entrants(model, names, options, matches.countries)
    neutral = matches.neutral | options.neutral
    found = _of_teams(
        model,
        entrants,
        sides,
        neutral,
        matches.competition,
        matches.covariates(covariates),
        options,
    )
    days, day_of = np.unique(matches.dates, return_inverse=True)
    dates = np.array([None if np.isnat(day) else str(day) for day in days])[day_of].tolist()
    return replace(found, dates=dates, prices=matches.measures, notes=notes + found.notes)


def _of_teams(
    model: Model,
    entrants: Entrants,
    sides: Ints,
    neutral: Bools,
    labels: Labels,
    covariates: Floats,
    options: Match,
) -> FixtureRates:
    """`sides` (2, n) are positions among the entrants."""
    ratings, teams = model.ratings, entrants.teams[sides]
    names = np.array(entrants.names, object)[sides]
    _require_playable(ratings, teams, names)
    known = ratings.stand_ins(teams, teams[::-1])
    groups, leagues = ratings.groups[known[0]], ratings.leagues[known]
    competitions = ratings.competitions_of(labels, groups)
    used = entrants.used_with(model)
    if options.competition is not None:
        for group in set(groups.tolist()):
            competitions[groups == group] = ratings.find_competition(options.competition, group)
    if len(neutral) == 1:
        first, second = np.where(competitions == OWN_COMPETITION, leagues, competitions)[:, 0]
        used["competition"] = ratings.competitions.names[first] or None if first == second else None
    notes = _set_covariates(ratings, covariates, options.covariate or {})
    factors = entrants.factors[0, sides] * entrants.factors[1, sides[::-1]]

    def rates(at_home: Bools) -> GoalRates:
        return ratings.rates(teams, at_home, competitions, covariates).times(factors)

    attack, defence, shared = model.certainty.covariance_of(
        teams, groups, leagues[0] != leagues[1]
    ).sum(axis=1)
    variances = np.maximum([attack + defence - 2 * shared, attack + defence + 2 * shared], 0)
    has_neutral = model.summary.neutral_matches and model.home_advantage != 1
    on_neutral_ground = rates(np.zeros_like(neutral)) if has_neutral else None
    return FixtureRates(
        names.T, neutral, rates(~neutral), used, on_neutral_ground, variances, notes=notes
    )


def _require_playable(ratings: Ratings, teams: Ints, names: Array) -> None:
    alone = names[0, (names[0] == names[1]) | ((teams[0] == teams[1]) & (teams[0] != NEWCOMER))]
    if len(alone):
        raise FootyError(f"{alone[0]} cannot play itself. Name two different teams.")
    is_doubtful = (ratings.groups[teams[0]] != ratings.groups[teams[1]]) | ~ratings.is_rated[
        teams
    ].all(axis=0)
    for pair in teams.T[is_doubtful]:
        ratings.require_comparable(pair)


def _set_covariates(
    ratings: Ratings, values: Floats, given: Mapping[str, float | Sequence[float]]
) -> list[str]:
    """Put the given values into `values`, (covariates, 2, n). Gives a note on any left unknown."""
    position = {fold(covariate.name): at for at, covariate in enumerate(ratings.covariates)}
    for name, value in given.items():
        if fold(name) not in position:
            known = listed(covariate.name for covariate in ratings.covariates) or "none"
            raise UsageError(f"The model has no {option('covariate', name)}. It has {known}.")
        pair = np.array(value, float).reshape(-1, 1)
        if len(pair) not in (1, 2) or not np.isfinite(pair).all():
            raise UsageError(f"{option('covariate', name)} takes one number, or one for each side.")
        values[position[fold(name)]] = pair
    unknown = []
    for covariate, own in zip(ratings.covariates, values, strict=True):
        if (np.abs(covariate.coefficient * (own - covariate.mean)) > _WIDEST_EFFECT).any():
            raise FootyError(
                f"A value of {covariate.name} is far beyond those fitted, which average "
                f"{covariate.mean:.3g}."
            )
        if np.isnan(own).any():
            unknown.append(f"{covariate.name} ({covariate.mean:.3g})")
    return [f"Taken at its usual value where none is given: {listed(unknown)}."] if unknown else []
