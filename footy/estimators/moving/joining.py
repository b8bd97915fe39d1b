"""Put the fits of clubs and of national teams into one set of ratings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from footy.arrays import Array, Floats, Ints
from footy.estimators.idleness import idle_in_league, idle_matches
from footy.estimators.moving.fit import MovingFit
from footy.estimators.moving.read_off import ratings_of
from footy.estimators.moving.uncertainty import uncertainty_of
from footy.ratings import Certainty, Competitions, Covariate, Ratings

_LONG_AGO, _A_SUMMER = 730, 100  # days
_A_FEW = 2  # rounds


class Portion(NamedTuple):
    """A fit, and where its matches, teams and groups are among all of them.

    `last_competitions` has those of its clubs whose matches are all too old to count.
    """

    fit: MovingFit
    rows: Ints
    teams: Ints
    groups: Ints
    last_competitions: Sequence[str]


def _in_order(values: Sequence[Array], positions: Sequence[Ints]) -> Array:
    return np.concatenate(values, axis=-1).take(np.argsort(np.concatenate(positions)), axis=-1)


def join_ratings(portions: Sequence[Portion], teams: tuple[str, ...], groups: Ints) -> Ratings:
    parts = [ratings_of(portion.fit, portion.last_competitions) for portion in portions]
    positions = [portion.teams for portion in portions]
    tables = [part.competitions for part in parts]
    firsts = np.cumsum([0, *(len(table.names) for table in tables)])
    competitions = Competitions(
        tuple(name for table in tables for name in table.names),
        np.concatenate(
            [portion.groups[table.groups] for portion, table in zip(portions, tables, strict=True)]
        ),
        np.concatenate([table.base_rates for table in tables]),
        np.hstack([table.venues for table in tables]),
        np.concatenate([table.shapes for table in tables]),
        np.hstack([table.newcomers for table in tables]),
        np.concatenate([table.newcomer_caution for table in tables]),
    )
    return Ratings(
        teams,
        _in_order([part.strengths for part in parts], positions),
        groups,
        _in_order(
            [part.leagues + first for part, first in zip(parts, firsts, strict=False)], positions
        ),
        _in_order([part.own_venues for part in parts], positions),
        _in_order([part.caution for part in parts], positions),
        competitions,
        parts[0].family,
        tuple(map(_pooled, zip(*(part.covariates for part in parts), strict=True))),
    )


def _pooled(estimates: tuple[Covariate, ...]) -> Covariate:
    """Each counts by its precision."""
    coefficients, errors, means = np.array([estimate[1:] for estimate in estimates]).T
    precisions = errors**-2
    coefficient, mean = (
        float(np.average(values, weights=precisions)) for values in (coefficients, means)
    )
    return Covariate(estimates[0].name, coefficient, float(precisions.sum() ** -0.5), mean)


def _idle_at_home(fit: MovingFit) -> Floats:
    """A club whose league's results stop early is not idle, unless they stopped long ago."""
    history, spells = fit.history, fit.last_spells()
    leagues = np.where(spells >= 0, history.latest_leagues[spells], 0)
    teams, sides = np.unique(history.matches.sides, return_inverse=True)
    idle = np.full(len(spells), np.inf)
    idle[teams] = idle_in_league(sides, leagues[teams])
    league_ends = np.full(len(history.is_league), -np.inf)
    np.maximum.at(league_ends, history.competitions, history.days)
    has_left = (league_ends[leagues] - history.spell_ends[spells] > _A_SUMMER) & (idle > _A_FEW)
    is_recent = history.present[history.groups] - history.spell_ends[spells] < _LONG_AGO
    return np.where(is_recent & history.is_league[leagues] & ~has_left, idle, np.inf)


def join_certainty(portions: Sequence[Portion], sides: Ints, ratings: Ratings) -> Certainty:
    groups = ratings.groups
    parts = [uncertainty_of(portion.fit) for portion in portions]
    teams, own_groups = (
        [portion.teams for portion in portions],
        [portion.groups for portion in portions],
    )
    drifts = [drift for part in parts for drift in part.drifts]
    idle = idle_matches(sides, groups, 1)
    for portion in portions:
        if not portion.fit.history.constants.has_leagues:  # one match does not bring a nation back
            idle[portion.teams] = idle_matches(sides, groups, 3)[portion.teams]
        elif portion.fit.history.has_several_competitions:
            idle[portion.teams] = np.minimum(idle[portion.teams], _idle_at_home(portion.fit))
    return Certainty(
        np.bincount(sides.ravel()),
        idle,
        _in_order([part.covariance for part in parts], teams),
        np.concatenate([part.league_variance for part in parts])[ratings.leagues],
        np.vstack([part.shared_errors for part in parts]),
        tuple(drifts[at] for at in np.argsort(np.concatenate(own_groups)).tolist()),
        _in_order([part.newcomer_variances for part in parts], own_groups),
    )
