"""Read the ratings off a fit: sum its terms for the day wanted, and centre them on 1."""

from collections.abc import Sequence

import numpy as np

from footy.arrays import Floats, Ints, dot, sums
from footy.estimators.moving import model
from footy.estimators.moving.fit import MovingFit
from footy.estimators.moving.lapsed import place_lapsed
from footy.ratings import Competitions, Covariate, Ratings

_NEWCOMER_CAUTION = 1.5  # at most; more would give an unknown side a fair chance against the best


def ratings_of(fit: MovingFit, last_competitions: Sequence[str] = ()) -> Ratings:
    """`last_competitions` places any clubs whose matches are all too old to count."""
    history, constants = fit.history, fit.history.constants
    every = np.arange(len(history.competition_groups))
    gaps = _latest(fit, "joiners", every, model.joiner_gaps(history, fit.paths))
    entry, league_drift = _latest(fit, "entry", every), _latest(fit, "league_drift", every)
    strength = _coming(fit, "strength") + league_drift[history.latest_leagues]
    strength += entry[history.entry_leagues] + gaps[history.entry_leagues] * history.joined_late
    joiners = entry + league_drift + gaps
    strength += fit.absence() * (joiners[history.latest_leagues] - strength)
    pace = _coming(fit, "pace")

    activity, groups = fit.activity(), history.spell_groups
    mean_strength, mean_pace, priced = (
        sums(groups, activity * values) / sums(groups, activity)
        for values in (strength, pace, fit.paths.priced_shares[:, 0])
    )
    stretch = constants.stretch[0] + priced * (constants.stretch[1] - constants.stretch[0])
    joiners = (joiners - mean_strength[history.competition_groups]) * stretch[
        history.competition_groups
    ]
    strength = (strength - mean_strength[groups]) * stretch[groups]

    spells = fit.last_spells()
    leagues = np.where(
        spells >= 0,
        history.latest_leagues[spells],
        _main_leagues(fit, activity)[history.groups],
    )
    strength = np.where(spells >= 0, strength[spells], joiners[leagues])
    if last_competitions and len(lapsed := np.flatnonzero(spells < 0)):
        leagues[lapsed], strength[lapsed] = place_lapsed(
            history, lapsed, last_competitions, joiners
        )
    pace = np.where(spells >= 0, (pace - mean_pace[groups])[spells], 0)
    own_home = _latest(fit, "team_home", np.arange(len(spells)))
    return Ratings(
        history.matches.teams,
        _factors(pace, strength),
        history.groups,
        leagues,
        _factors(0.0, own_home),
        _caution(fit, spells),
        _competitions(fit, mean_pace, joiners),
        fit.settings.family,
        _covariates(fit),
    )


def _caution_at(fit: MovingFit, variances: Floats) -> Floats:
    least, per_variance = fit.history.constants.caution
    return least + per_variance * variances


def _caution(fit: MovingFit, spells: Ints) -> Floats:
    variances = fit.paths.joiner_variances[fit.history.groups]
    if any(fit.history.constants.caution):
        own = fit.strength.given(fit.strength_information)
        variances = np.where(spells >= 0, own.variance[spells], variances)
    return _caution_at(fit, variances)


def _main_leagues(fit: MovingFit, activity: Floats) -> Ints:
    """The league with the most teams in each group."""
    history = fit.history
    sizes = sums(history.latest_leagues, activity, len(history.competition_groups))
    order = np.argsort(sizes, kind="stable")
    main = np.zeros(len(history.present), np.intp)
    main[history.competition_groups[order]] = order
    return main


def _competitions(fit: MovingFit, mean_pace: Floats, joiners: Floats) -> Competitions:
    history, groups = fit.history, fit.history.competition_groups
    every = np.arange(len(groups))
    level = _latest(fit, "level", groups) + _latest(fit, "competition_level", every)
    home = _latest(fit, "home", groups) + _latest(fit, "competition_home", every)
    base_rates = np.exp(level / 2 + mean_pace[groups])
    return Competitions(
        history.competition_names,
        groups,
        base_rates,
        _factors(0.0, home),
        fit.shapes,
        _factors(0.0, joiners),
        np.minimum(_caution_at(fit, fit.paths.joiner_variances), _NEWCOMER_CAUTION)[groups],
    )


def _covariates(fit: MovingFit) -> tuple[Covariate, ...]:
    """A coefficient's variance is its entry in the inverse of the whole curvature."""
    found = []
    problem, slopes = fit.problem, fit.optimum.slopes
    for name, mean in zip(fit.settings.covariates, fit.covariate_means, strict=True):
        position = problem.slices[f"covariate {name}"].start
        unit = np.zeros(len(problem.means))
        unit[position] = 1
        column, _ = problem.solve_linear(slopes, unit, problem.block_steps(slopes), 0.0, 1e-8)
        coefficient = float(fit.optimum.point[position])
        found.append(Covariate(name, coefficient, dot(column, unit) ** 0.5, float(mean)))
    return tuple(found)


def _latest(fit: MovingFit, name: str, units: Ints, otherwise: Floats | float = 0.0) -> Floats:
    """A term's present values for these units, if the model has that term."""
    if name not in fit.problem.terms:
        return np.zeros(len(units)) + otherwise
    return np.asarray(fit.problem.path(name, fit.optimum.point)[units, 0])


def _coming(fit: MovingFit, name: str) -> Floats:
    """Each spell's value on its wanted day."""
    prior = fit.strength if name == "strength" else fit.pace
    values: Floats = (prior.weights * fit.problem.path(name, fit.optimum.point)).sum(axis=1)
    return values


def _factors(log_product: Floats | float, log_ratio: Floats) -> Floats:
    """Two factors (2, n) with that product and ratio, such as attack and defence."""
    return np.exp(np.stack([log_product + log_ratio, log_product - log_ratio]) / 2)
