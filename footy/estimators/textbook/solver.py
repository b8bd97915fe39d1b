"""Run the sweeps to convergence, with a family's parameter and any covariates beside them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from footy.arrays import Floats, dot
from footy.ascent import Optimum, StalledError, Step, ascend
from footy.estimators.rating_errors import factorised
from footy.estimators.shapes import scoring_step
from footy.estimators.textbook.pairings import DENSE_TEAMS, Pairings
from footy.estimators.textbook.sweeps import Totals, sweep
from footy.probability.families import Family, Slopes
from footy.probability.poisson import TINY

_TOLERANCE, _FAMILY_TOLERANCE, _COVARIATE_TOLERANCE = 1e-7, 1e-5, 1e-8
_PATIENCE = 400
_SHORTCUTS = 30
_LOG_LIMIT = 100.0  # far enough out to count as zero or infinite, near enough not to overflow


class Observed(NamedTuple):
    """`possible` (2, n) is 0 for a side whose rate the estimate sends to zero, and otherwise 1."""

    goals: Floats
    weights: Floats
    possible: Floats
    covariates: Floats  # (covariates, 2, n), centred


class Solution(NamedTuple):
    point: Floats
    coefficients: Floats
    family: Family
    objectives: list[float]

    def rates(self, pairings: Pairings, observed: Observed) -> Floats:
        rates = pairings.rates(self.point) * observed.possible
        if len(self.coefficients):
            rates *= np.exp(np.tensordot(self.coefficients, observed.covariates, 1))
        return rates


def solve(pairings: Pairings, observed: Observed, family: Family) -> Solution:
    """Any other model starts from the plain Poisson fit."""
    counted = observed.weights * observed.possible
    totals = pairings.totals(
        pairings.by_factor(counted * observed.goals), pairings.by_pairing(counted)
    )
    optimum = _solve_poisson(pairings, totals, counted)
    start = Solution(optimum.point, np.zeros(len(observed.covariates)), family, optimum.objectives)
    if family.poisson_ratings and not len(observed.covariates):
        return start
    return _solve_extended(pairings, observed, start)


def _solve_poisson(pairings: Pairings, totals: Totals, counted: Floats) -> Optimum:
    step = partial(sweep, totals)
    start = step(np.zeros(pairings.size)).target
    if pairings.teams <= DENSE_TEAMS:
        return ascend(step, start, _TOLERANCE)
    try:
        return ascend(step, start, _TOLERANCE, _PATIENCE)
    except StalledError as stalled:
        slow = stalled.reached
    try:
        shortcut = _with_shortcut(pairings, totals, counted, slow.point)
        helped = ascend(shortcut, slow.point, _TOLERANCE, _SHORTCUTS)
    except StalledError as stalled:
        helped = stalled.reached
    last = ascend(step, helped.point, _TOLERANCE)
    return Optimum(last.point, slow.objectives + helped.objectives + last.objectives)


def _with_shortcut(
    pairings: Pairings, totals: Totals, counted: Floats, near: Floats
) -> Callable[[Floats], Step]:
    """A Newton step on attacks and defences, and then a sweep."""
    ratings, expected = (
        slice(2 * pairings.teams),
        pairings.expected_goals(pairings.rates(near) * counted),
    )
    own = np.concatenate([expected.sum(1), expected.sum(0)]) + totals.prior[ratings]
    links = sparse.block_array([[None, expected], [expected.T, None]])
    newton_step = factorised(links + sparse.diags_array(own * (1 + 1e-10)))

    def step(point: Floats) -> Step:
        slope = totals.goals - totals.prior * np.exp(point)
        slope -= pairings.by_factor(pairings.rates(point) * counted)
        ahead = point.copy()
        ahead[ratings] += newton_step(slope[ratings])
        return sweep(totals, point)._replace(target=sweep(totals, ahead).target)

    return step


class _ExtendedStep:
    """Hands the sweep the Poisson data that has the family's gradient, which for the bivariate and
    Skellam families is EM. A point is the factors' logarithms, the coefficients and the shape.
    """

    def __init__(self, pairings: Pairings, observed: Observed, family: Family) -> None:
        self.size, self.family = pairings.size, type(family)
        self.goal_type = float if family.poisson_ratings else np.intp
        varies = family.departs(observed.goals) | bool(len(observed.covariates))
        # Scores that the family leaves as Poisson are summed once.
        fixed = observed.weights * observed.possible * ~varies
        self.fixed_goals, self.fixed_meetings = (
            pairings.by_factor(fixed * observed.goals),
            pairings.by_pairing(fixed),
        )
        rows = np.flatnonzero(varies)
        self.pairings = pairings[rows]
        self.observed = Observed(*(values.take(rows, axis=-1) for values in observed))
        self.goals = self.observed.goals.astype(self.goal_type)

    def __call__(self, point: Floats) -> Step:
        factors, coefficients = point[: self.size], point[self.size : -1]
        family, (_, weights, possible, covariates) = self.family(float(point[-1])), self.observed
        effects = (
            possible * np.exp(np.tensordot(coefficients, covariates, 1))
            if len(coefficients)
            else possible
        )
        bare_rates = self.pairings.rates(factors)
        slopes = self._slopes(family, bare_rates * effects + TINY)
        goals, exposure = weights * possible * slopes.goals, weights * effects * slopes.exposure
        totals = self.pairings.totals(
            self.fixed_goals + self.pairings.by_factor(goals),
            self.fixed_meetings + self.pairings.by_pairing(exposure),
        )
        swept = sweep(totals, factors)
        stand_in = dot(goals.ravel(), np.log(bare_rates).ravel()) - dot(
            exposure.ravel(), bare_rates.ravel()
        )
        objective = swept.objective - stand_in + dot(weights, slopes.log_pmf)
        shape, information = scoring_step(family, slopes, weights, 0.0)
        scales = np.zeros(0)
        if len(coefficients):  # Newton's step, at the factors just found
            expected, values = (
                (exposure * self.pairings.rates(swept.target)).ravel(),
                covariates.reshape(len(covariates), -1),
            )
            curvature = (values * expected) @ values.T
            coefficients = (
                coefficients + np.linalg.lstsq(curvature, values @ (goals.ravel() - expected))[0]
            )
            scales = np.sqrt(curvature.diagonal())
        target = np.concatenate([swept.target, coefficients, [shape]])
        return Step(objective, target, np.concatenate([swept.scale, scales, [information**0.5]]))

    def _slopes(self, family: Family, rates: Floats) -> Slopes:
        if family.poisson_ratings:  # without the factorials, so that goals may be fractions
            return Slopes((self.goals * np.log(rates) - rates).sum(axis=0), self.goals)
        return family.slopes(self.goals, rates)


def _solve_extended(pairings: Pairings, observed: Observed, start: Solution) -> Solution:
    family = start.family
    first = np.concatenate([start.point, start.coefficients, [family.shape]])
    highest = np.concatenate(
        [np.full(pairings.size, _LOG_LIMIT), np.full(len(start.coefficients), np.inf)]
    )
    bounds = (np.append(-highest, family.shape_range[0]), np.append(highest, family.shape_range[1]))
    tolerance = _COVARIATE_TOLERANCE if family.poisson_ratings else _FAMILY_TOLERANCE
    optimum = ascend(_ExtendedStep(pairings, observed, family), first, tolerance, bounds=bounds)
    point = optimum.point
    return Solution(
        point[: pairings.size],
        point[pairings.size : -1],
        type(family)(float(point[-1])),
        optimum.objectives,
    )
