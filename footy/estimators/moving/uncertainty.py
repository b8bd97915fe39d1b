"""How well the ratings are known on the day that they are for.

The errors of all the strengths come together from the curvature of the objective. To keep that
small, a path may err in two ways only: as it does when its present value is wrong, and by the same
at all times, as it does when its whole league's level is wrong.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from footy.arrays import Floats, Ints, sums
from footy.drift import Drift
from footy.estimators.moving.fit import MovingFit
from footy.estimators.moving.paths import PathPrior
from footy.estimators.moving.terms import FINISHING, RATIO
from footy.estimators.rating_errors import Errors, rating_errors
from footy.ratings import SHARED_ERRORS, rating_covariance

# The odds of a team's matches repeat one opinion, so together they say less than they seem to.
_ODDS_SHARE = 0.1


class Uncertainty(NamedTuple):
    """As in `Certainty`, but `league_variance` is for each competition."""

    covariance: Floats
    league_variance: Floats
    shared_errors: Floats
    drifts: list[Drift]
    newcomer_variances: Floats


def _curvatures(fit: MovingFit) -> Floats:
    curvatures = fit.optimum.slopes.curvatures.copy()
    curvatures[:FINISHING] -= (1 - _ODDS_SHARE) * fit.evidence.market_precisions
    if len(curvatures) > FINISHING:  # shots say as much of finishing as of strength
        curvatures[RATIO] -= curvatures[FINISHING] / 2
    return curvatures / fit.run_in_weights  # that discount makes ratings no rougher


def uncertainty_of(fit: MovingFit) -> Uncertainty:
    history, paths, curvatures = fit.history, fit.paths, _curvatures(fit)
    leagues, groups, activity = history.latest_leagues, history.spell_groups, fit.activity()
    prior = paths.strength(follows_odds=False)
    errors = _strength_errors(fit, prior, curvatures)
    strength = errors.relative(leagues, activity)[1] + prior.unexplained_variance
    joiner = paths.joiner_variances
    strength += fit.absence() * np.maximum(joiner[groups] - strength, 0)
    pace = paths.pace(follows_odds=False).given(fit.problem.information("pace", curvatures))

    used, firsts, own_leagues = np.unique(leagues, return_index=True, return_inverse=True)
    of_leagues = errors.averages(own_leagues, activity)
    of_leagues -= errors.averages(groups, activity)[groups[firsts]]
    league_variance = sums(used, (of_leagues**2).sum(axis=1), len(history.competition_groups))
    shared_errors = np.zeros((len(history.competition_groups), SHARED_ERRORS))
    shared_errors[used] = _most_shared(of_leagues)

    spells = fit.last_spells()
    is_rated = spells >= 0
    return Uncertainty(
        rating_covariance(
            np.where(is_rated, strength[spells], joiner[history.groups]),
            np.where(is_rated, pace.variance[spells], history.constants.pace.form_variance),
        ),
        league_variance,
        shared_errors,
        [paths.drift_of(group) for group in range(len(history.present))],
        joiner,
    )


def _strength_errors(fit: MovingFit, prior: PathPrior, curvatures: Floats) -> Errors:
    """Of each spell's present strength, which is a sum of terms, as in `ratings_of`."""
    history, problem = fit.history, fit.problem
    spells = np.arange(len(history.spell_teams))
    summed: dict[str, tuple[Ints, Floats | float]] = {
        "strength": (spells, 1.0),
        "league_drift": (history.latest_leagues, 1.0),
        "entry": (history.entry_leagues, 1.0),
        "joiners": (history.entry_leagues, 1.0 * history.joined_late),
    }
    matches, priors, presents = [], [], []
    for name in filter(problem.terms.__contains__, summed):
        count, knots = problem.terms[name].shape
        precision = problem.terms[name].precision
        present: Floats = np.eye(1, knots).repeat(count, axis=0)
        if name == "strength":
            precision, present = prior.precision, prior.weights
        ways = _ways_to_err(precision + problem.information(name, curvatures), present)
        in_matches = problem.design[: problem.matches, problem.slices[name]]
        matches.append(in_matches @ _by_way(ways))
        priors.append(_by_way(np.linalg.cholesky(ways.mT @ precision @ ways).mT))
        units, multipliers = summed[name]
        chosen = sparse.diags_array(multipliers * np.ones(len(spells)))
        presents.append(chosen @ _by_way(present[:, None] @ ways)[units])
    weighted = sparse.diags_array(np.sqrt(curvatures[RATIO])) @ sparse.hstack(matches)
    root = sparse.vstack([weighted, sparse.block_diag(priors, format="csr")])
    return rating_errors(root, sparse.hstack(presents))


def _ways_to_err(curvature: Floats, present: Floats) -> Floats:
    """For each path, (units, knots, ways). `present` weighs its knots to give its present value.

    The second way is a constant, less enough of the first to leave the present value alone.
    """
    first = np.linalg.solve(curvature, present[:, :, None])
    if present.shape[1] == 1:
        return np.ones_like(first)
    first /= present[:, None] @ first
    return np.concatenate([first, 1 - first * present.sum(axis=1)[:, None, None]], axis=2)


def _by_way(blocks: Floats) -> Any:
    """A block diagonal matrix, but with every unit's first column before any unit's second."""
    units, rows, ways = blocks.shape
    columns = np.broadcast_to(
        np.arange(units)[:, None, None] + units * np.arange(ways), blocks.shape
    )
    starts = np.arange(units * rows + 1) * ways
    return sparse.csr_array((blocks.ravel(), columns.ravel(), starts), (units * rows, units * ways))


def _most_shared(errors: Floats) -> Floats:
    """The leading principal components of the correlations among rows: (rows, SHARED_ERRORS)."""
    sizes = np.linalg.norm(errors, axis=1)
    has_error = sizes > 1e-6  # a league that is its whole group has none
    found = np.zeros((len(errors), SHARED_ERRORS))
    if has_error.any():
        left, values, _ = np.linalg.svd(errors[has_error] / sizes[has_error, None], False)
        found[has_error, : len(values)] = (left * values)[:, :SHARED_ERRORS]
    return found.round(2)


def effective_half_life(fit: MovingFit) -> float | None:
    """The age at which a match moves a typical team's rating half as much as its last one."""
    history, knots = fit.history, fit.paths.knots
    if not fit.paths.is_moving:
        return fit.settings.half_life if np.isfinite(fit.settings.half_life or np.inf) else None
    if history.days[0] == history.days[-1]:
        return None
    own = fit.strength.given(fit.strength_information)
    influence = np.minimum.accumulate(
        (fit.activity() * (history.spell_groups == 0)) @ own.with_knots
    )
    return float(round(np.interp(-influence[0] / 2, -influence, knots)))
