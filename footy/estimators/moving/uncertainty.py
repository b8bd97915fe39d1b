"""How well the ratings are known on the day that they are for.

A path's own uncertainty comes from the curvature of its block, with its opponents held. The
opponents' is then added by taking each match as a direct comparison of two present ratings.
"""

from typing import NamedTuple

import numpy as np

from footy.arrays import Floats, Ints, sums
from footy.drift import Drift
from footy.estimators.idleness import EXACT_MOVING_TEAMS
from footy.estimators.moving.fit import MovingFit
from footy.estimators.moving.paths import PathPrior, Posterior
from footy.estimators.moving.terms import FINISHING, RATIO, STILL
from footy.ratings import rating_covariance

# The odds of a team's matches repeat one opinion, so together they say less than they seem to.
_ODDS_SHARE = 0.1


class Uncertainty(NamedTuple):
    """As in `Certainty`."""

    covariance: Floats
    league_variance: Floats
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
    prior = paths.strength(follows_odds=False)
    own = prior.given(fit.problem.information("strength", curvatures))
    pace = paths.pace(follows_odds=False).given(fit.problem.information("pace", curvatures))
    strength, league = own.variance, 0 * own.variance
    if len(strength) <= EXACT_MOVING_TEAMS:
        strength, league = _with_opponents(fit, prior, own, curvatures[RATIO])
    constants = history.constants
    joiner = paths.joiner_variances
    strength = strength + fit.absence() * np.maximum(joiner[history.spell_groups] - strength, 0)
    spells = fit.last_spells()
    is_rated = spells >= 0
    return Uncertainty(
        rating_covariance(
            np.where(is_rated, strength[spells], joiner[history.groups]),
            np.where(is_rated, pace.variance[spells], constants.pace.form_variance),
        ),
        np.where(is_rated, league[spells], 0),
        [paths.drift_of(group) for group in range(len(history.present))],
        joiner,
    )


def _with_opponents(
    fit: MovingFit, prior: PathPrior, own: Posterior, curvature: Floats
) -> tuple[Floats, Floats]:
    """Each spell's variance relative to its league, and its league's relative to its group."""
    history, spells, size = fit.history, fit.history.spells, len(own.variance)
    # What a spell's matches add to its precision is shared among them by their influence.
    influence = np.maximum(_at_matches(fit, own.with_knots), 1e-12) * curvature
    gained = np.maximum(1 / own.variance - 1 / prior.variance, 0)
    shares = influence * (gained / (sums(spells.ravel(), influence.ravel()) + 1e-300))[spells]
    links = sums(spells[0] * size + spells[1], np.minimum(shares[0], shares[1]), size**2).reshape(
        size, size
    )
    links += links.T
    precision = np.diag(links.sum(axis=1) + 1 / prior.variance) - links
    # A spell's matches against teams that have since moved on still tell of it.
    unlinked = np.maximum(gained - links.sum(axis=1), 0)
    precision += np.diag(unlinked)
    if "entry" in fit.problem.terms:
        precision -= _loosened_by_league(
            history.entry_leagues, unlinked + 1 / prior.variance, history.constants.league_variance
        )
    covariance = np.linalg.inv(precision)
    activity, each = fit.activity(), np.arange(size)
    in_league, leagues = _averages(history.latest_leagues, activity)
    in_group, groups = _averages(history.spell_groups, activity)
    # Var(a - b) = Var(a) - 2 Cov(a, b) + Var(b), for a team and its league's average.
    with_league = in_league @ covariance
    of_league = (with_league * in_league).sum(axis=1)[leagues]
    within = covariance[each, each] - 2 * with_league[leagues, each] + of_league
    contrasts = in_league - in_group[groups[np.unique(leagues, return_index=True)[1]]]
    between = ((contrasts @ covariance) * contrasts).sum(axis=1)[leagues]
    return np.maximum(within, 0), np.maximum(between, 0)


def _at_matches(fit: MovingFit, values: Floats) -> Floats:
    """A value at each knot, (spells, knots), for both sides of each match."""
    spells, placing = fit.history.spells, fit.paths.placing
    if placing is STILL:
        return np.asarray(values[spells, 0])
    return (
        values[spells, placing.knots] * (1 - placing.shares)
        + values[spells, placing.knots + 1] * placing.shares
    )


def _loosened_by_league(leagues: Ints, precisions: Floats, league_variance: float) -> Floats:
    """What the priors lose as a league's teams share its unknown level (Woodbury's identity)."""
    totals = sums(leagues, precisions) + 1 / league_variance
    loosened: Floats = (leagues[:, None] == leagues) * np.outer(
        precisions / totals[leagues], precisions
    )
    return loosened


def _averages(labels: Ints, weights: Floats) -> tuple[Floats, Ints]:
    """A row of weights that averages over each label, and each one's row."""
    used, rows = np.unique(labels, return_inverse=True)
    return (used[:, None] == labels) * (weights / sums(labels, weights)[labels]), rows


def effective_half_life(fit: MovingFit) -> float | None:
    """The age at which a match moves a typical team's rating half as much as its last one."""
    history, knots = fit.history, fit.paths.knots
    if not fit.paths.is_moving:
        return fit.settings.half_life if np.isfinite(fit.settings.half_life or np.inf) else None
    if history.days[0] == history.days[-1]:
        return None
    own = fit.strength.given(fit.problem.information("strength", fit.optimum.slopes.curvatures))
    influence = np.minimum.accumulate(
        (fit.activity() * (history.spell_groups == 0)) @ own.with_knots
    )
    return float(round(np.interp(-influence[0] / 2, -influence, knots)))
