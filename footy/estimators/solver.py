"""Run the sweeps to convergence."""

from collections.abc import Callable
from functools import partial

import numpy as np

from footy.arrays import Floats
from footy.ascent import StalledError, Step, Summit, ascend
from footy.estimators.sweeps import DENSE_SIZE, Problem, Totals, sweep

_PATIENCE = 400
_SHORTCUTS = 30


def solve(problem: Problem, tolerance: float, start: Floats | None = None) -> Summit:
    rows = problem.rows
    totals = Totals(problem, problem.per_parameter(rows.goals), problem.pairings(rows.exposure))
    step = partial(sweep, problem, totals)
    if start is None:
        start = step(np.zeros(problem.dimension)).target
    if problem.size <= DENSE_SIZE:
        return ascend(step, start, tolerance)
    try:
        return ascend(step, start, tolerance, _PATIENCE)
    except StalledError as stalled:
        slow = stalled.reached
    try:
        helped = ascend(
            _with_shortcut(problem, totals, slow.point), slow.point, tolerance, _SHORTCUTS
        )
    except StalledError as stalled:
        helped = stalled.reached
    last = ascend(step, helped.point, tolerance)
    return Summit(last.point, slow.objectives + helped.objectives + last.objectives)


def _with_shortcut(problem: Problem, totals: Totals, near: Floats) -> Callable[[Floats], Step]:
    """A Newton step on attacks and defences, and then a sweep.

    A sweep carries news only one link along a chain of leagues, so long chains crawl. They are
    also where the curvature factorises cheaply; elsewhere, its fill is capped.
    """
    from scipy import sparse
    from scipy.sparse.linalg import spilu

    ratings, expected = slice(2 * problem.size), problem.expected(near)
    own = np.concatenate([expected.sum(1), expected.sum(0)]) + totals.prior_exposure[ratings]
    links = sparse.block_array([[None, expected], [expected.T, None]])
    curvature = (links + sparse.diags_array(own * (1 + 1e-10))).tocsc()
    factor = spilu(curvature, drop_tol=0, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0)

    def step(point: Floats) -> Step:
        slope = totals.goals - totals.prior_exposure * np.exp(point)
        slope -= problem.per_parameter(problem.rates(point) * problem.rows.exposure)
        ahead = point.copy()
        ahead[ratings] += factor.solve(slope[ratings])
        return sweep(problem, totals, point)._replace(target=sweep(problem, totals, ahead).target)

    return step
