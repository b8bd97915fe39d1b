"""From the teams, file or rates in a question to the fixtures' goal rates."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, NamedTuple

import numpy as np

from footy.api.entrants import Entrants, WhatIfs, find_entrants, unknown_and_comparable, why_unrated
from footy.api.fixture_advice import advice_to_filter, advice_to_fit
from footy.api.fixture_file import FixtureFile, file_prices, read_fixtures, superseded_rows
from footy.api.fixture_rates import FixtureRates, blended, unrated_fixtures
from footy.api.in_play import KICK_OFF, Moment
from footy.api.model import Model, ModelOption, as_model, model_for
from footy.api.prices import Prices, Pricing, prices_of
from footy.api.public import forbid, names_in
from footy.arrays import Bools, Floats, Ints
from footy.errors import (
    FootyError,
    UnknownCompetitionError,
    UnknownTeamError,
    UsageError,
    require_between,
)
from footy.matches import Labels
from footy.options import About, as_texts
from footy.probability.bookmakers import Quotes
from footy.probability.families import Poisson
from footy.probability.grid import MAX_RATE, GoalRates
from footy.ratings import NEWCOMER, OWN_COMPETITION, Ratings
from footy.reading.options import Source, Team
from footy.teams import TeamIndex, fold
from footy.wording import counted, listed, option

if TYPE_CHECKING:
    from footy.reading.reader import MatchData

_WIDEST_EFFECT = 10  # of a covariate, on a log rate

HomeOption = Annotated[Team | None, About("The first team, which is at home.", "HOME")]
AwayOption = Annotated[Team | None, About("The second team.", "AWAY")]
FixturesOption = Annotated[
    Source | None, About("Do every fixture in a file, in place of two teams.", "FILE")
]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Match(Pricing, WhatIfs):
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


class _Asked(NamedTuple):
    """Fixtures as the user gave them. `sides` (2, n) are positions among the `teams`."""

    teams: list[str]
    sides: Ints
    neutral: Bools
    labels: Labels
    covariates: Floats
    countries: Mapping[str, str]

    def part(self, rows: Bools) -> "_Asked":
        used, sides = np.unique(self.sides[:, rows], return_inverse=True)
        return _Asked(
            [self.teams[team] for team in used],
            sides,
            self.neutral[rows],
            self.labels[rows],
            self.covariates[:, :, rows],
            self.countries,
        )


def rates_for(
    home: Team | None,
    away: Team | None,
    fixtures: Source | None,
    options: Match,
    moment: Moment = KICK_OFF,
) -> FixtureRates:
    """Of two teams, a file of fixtures, bare rates or bare prices, blended with any prices.

    The prices are those at the `moment`.
    """
    given = [home is not None, fixtures is not None, options.rates is not None]
    if sum(given) > 1 or (home is None) != (away is None) or not (any(given) or options.odds):
        raise UsageError(
            f"Give two teams, or {option('fixtures')}, or {option('rates')}: one of the three."
        )
    if fixtures is not None and isinstance(options, FixtureFile):
        return blended(_of_file(fixtures, options, options), options, moment)
    if isinstance(options, FixtureFile):
        forbid(options, names_in(FixtureFile), f"without {option('fixtures')}")
    prices = prices_of(options, Quotes({}, 1))
    if home is None:
        return blended(_without_teams(options, prices), options, moment)
    names = [str(home), str(away)]
    model = model_for(options.model, _known(names, options))
    names, notes = _in_full(model, names, options)
    unknown = np.full((len(model.ratings.covariates), 2, 1), np.nan)
    sides, neutral = np.array([[0], [1]]), np.array([options.neutral])
    asked = _Asked(names, sides, neutral, Labels.unknown(1), unknown, {})
    found, _ = _of_asked(model, asked, prices, options, may_skip=False)
    return blended(replace(found, notes=notes + found.notes), options, moment)


def _in_full(model: Model, names: list[str], options: Match) -> tuple[list[str], list[str]]:
    """Typed names as the model has them, and a note on any that only a word of theirs found."""
    index = model.ratings.index
    full = {name: index.in_full(name) for name in _known(names, options)}
    return _renamed(names, full, [name for name in full if index.get(name) is None])


def _renamed(
    names: list[str], full: Mapping[str, str], told: Iterable[str]
) -> tuple[list[str], list[str]]:
    taken = [f"{name} as {full[name]}" for name in told if full[name] != name]
    return [full.get(name, name) for name in names], [f"Took {listed(taken, 40)}."] * bool(taken)


def _known(names: Sequence[str], options: Match) -> list[str]:
    """Those that a model should know."""
    newcomers = TeamIndex(as_texts(options.newcomer))
    return [name for name in names if newcomers.get(name) is None]


def _without_teams(options: Match, prices: Prices) -> FixtureRates:
    own = {"rates", *names_in(Pricing)}
    reason = "without two teams" if options.rates is None else f"with {option('rates')}"
    forbid(options, [name for name in names_in(Match) if name not in own], reason)
    names, neutral = np.array([("Home", "Away")], object), np.array([False])
    if options.rates is None:
        forbid(options, ["market_weight"], reason)
        return replace(unrated_fixtures(names, neutral), prices=prices)
    if len(options.rates) != 2:
        raise UsageError(
            f"{option('rates')} takes two rates: the home side's, then the away side's."
        )
    for rate in options.rates:
        require_between(f"Each of {option('rates')}", rate, 0, MAX_RATE)
    rates = GoalRates.of(np.array(options.rates, float)[:, None], Poisson())
    return FixtureRates(names, neutral, rates, np.array([True]), np.array([False]), prices=prices)


def _of_file(source: Source, options: Match, reading: FixtureFile) -> FixtureRates:
    from footy.api.newer_results import every_result, note_on_newer_results  # these import pandas

    model = as_model(options.model)
    covariates = tuple(covariate.name for covariate in model.ratings.covariates)
    data, matches = read_fixtures(source, reading, covariates)
    prices = file_prices(matches, data, options, model.summary.full_time)
    is_superseded = superseded_rows(matches, data, prices)
    used, sides = np.unique(matches.sides, return_inverse=True)
    names = [matches.teams[team] for team in used]
    if options.model is None:  # no bundled model has covariates, so the file stands as read
        model = model_for(None, _known(names, options))
    names = [_as_in_model(model, name, data) for name in names]
    names, notes = _short_names_in_full(model, names, options, matches.countries)
    neutral, values = matches.neutral | options.neutral, matches.covariates(covariates)
    asked = _Asked(names, sides, neutral, matches.competition, values, matches.countries)
    results = every_result(source, reading, data)
    try:
        found, kept = _of_asked(model, asked, prices, options, reading.skip_bad_rows)
    except UnknownTeamError as error:
        to_fit = data.name if len(results) else "a file of their results"
        raise advice_to_fit(model, names, to_fit, options.model) or error from None
    except UnknownCompetitionError as error:
        advice = advice_to_filter(matches, data, options.competition)
        raise UnknownCompetitionError(f"{error} {advice}".strip()) from None
    notes += filter(None, [advice_to_filter(matches, data, options.competition)])
    notes += note_on_newer_results(model, results, matches, data.name)
    return replace(
        found,
        dates=matches.dates[kept],
        leagues=matches.competition.texts()[kept],
        is_played=bool(matches.is_played.all()),
        is_superseded=is_superseded[kept],
        notes=data.notes + notes + found.notes,
    )


def _short_names_in_full(
    model: Model, names: list[str], options: Match, countries: Mapping[str, str]
) -> tuple[list[str], list[str]]:
    """A list may be typed by hand. Among strangers, though, a shared word is only chance."""
    index, wanted = model.ratings.index, _known(names, options)
    found = {name: index.get(name, countries.get(name, "")) for name in wanted}
    unknown = [name for name, at in found.items() if at is None]
    full = {
        name: index.names[at]
        for name in (unknown if 2 * len(unknown) <= len(wanted) else ())
        if (at := index.get_typed(name)) is not None
        and at not in found.values()
        and index.get(index.names[at], countries.get(name, "")) == at
    }
    return _renamed(names, full, full)


def _as_in_model(model: Model, team: str, data: "MatchData") -> str:
    """A club's women or youth must not take its men's rating, so they keep their section's tag."""
    from footy.api.sections import is_mens_team

    name = model.ratings.index.qualified(team, data.qualifiers.get(team, []))
    at, section = model.ratings.index.get(name), data.sections.get(team)
    if section and at is not None and is_mens_team(model, at, data.matches.competition.names):
        return f"{team} ({section})"
    return name


def _of_asked(
    model: Model, asked: _Asked, prices: Prices, options: Match, may_skip: bool
) -> tuple[FixtureRates, Bools]:
    """The fixtures that the model or the prices can forecast, and which of the asked they are."""
    unknown, is_rated = unknown_and_comparable(
        model, asked.teams, asked.sides, options, asked.countries
    )
    is_priced = prices.has_result(len(is_rated)) & (options.market_weight != 0)
    kept = is_rated | is_priced
    if not kept.all() and not (may_skip and kept.any()):
        _refuse(model, asked.part(~kept), options, advises_skipping=bool(kept.any()))
    names, notes = np.array(asked.teams, object)[asked.sides].T, []
    for rows, action in ((~kept, "Left out"), (kept & ~is_rated, "The prices alone forecast")):
        if rows.any():
            notes.append(
                f"{action} {counted(int(rows.sum()), 'match')}. "
                + why_unrated(model, names[rows], unknown)
            )
    found = unrated_fixtures(names[kept], asked.neutral[kept])
    if is_rated.any():
        rated = asked.part(is_rated)
        entrants = find_entrants(model, rated.teams, options, rated.countries)
        found = found.with_rated(is_rated[kept], _of_teams(model, entrants, rated, options))
    else:
        forbid(options, ["adjust", "newcomer", "competition", "covariate"], "on the prices alone")
    found = replace(found, prices=prices.part(np.flatnonzero(kept)), notes=notes + found.notes)
    return found, kept


def _refuse(model: Model, asked: _Asked, options: Match, advises_skipping: bool) -> None:
    """Raise the error for fixtures that the model cannot rate."""
    try:
        entrants = find_entrants(model, asked.teams, options, asked.countries)
        for pair in entrants.teams[asked.sides].T:
            model.ratings.require_comparable(pair)
    except FootyError as error:
        if not advises_skipping:
            raise
        raise type(error)(f"{error} {option('skip_bad_rows', True)} forecasts the rest.") from None


def _of_teams(model: Model, entrants: Entrants, asked: _Asked, options: Match) -> FixtureRates:
    _, sides, neutral, labels, covariates, _ = asked
    ratings, teams = model.ratings, entrants.teams[sides]
    names = np.array(entrants.names, object)[sides]
    alone = names[0, (names[0] == names[1]) | ((teams[0] == teams[1]) & (teams[0] != NEWCOMER))]
    if len(alone):
        raise FootyError(f"{alone[0]} cannot play itself. Name two different teams.")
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
    factors = entrants.what_ifs(sides)

    def rates(at_home: Bools) -> GoalRates:
        own = ratings.rates(teams, at_home, competitions, covariates).times(factors)
        return own._replace(one_goal_lead=model.summary.one_goal_lead)

    attack, defence, shared = model.certainty.covariance_of(teams, groups).sum(axis=1)
    variances = np.maximum([attack + defence - 2 * shared, attack + defence + 2 * shared], 0)
    variances[0] += model.certainty.league_gap_variance(ratings.leagues, *known)
    has_neutral = model.summary.neutral_matches and model.home_advantage != 1
    on_neutral_ground = rates(np.zeros_like(neutral)) if has_neutral else None
    return FixtureRates(
        names.T,
        neutral,
        rates(~neutral),
        is_rated=np.ones(len(neutral), bool),
        has_idle_team=(model.certainty.is_idle[teams] & (teams != NEWCOMER)).any(axis=0),
        model=used,
        on_neutral_ground=on_neutral_ground,
        variances=variances,
        notes=notes,
    )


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
