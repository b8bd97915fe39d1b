"""Fit any family with the Poisson sweep, by handing it the family's equivalent Poisson data."""

from dataclasses import dataclass, replace

import numpy as np

from footy.arrays import Floats, Ints, dot
from footy.ascent import Step, Summit, ascend
from footy.estimators.sweeps import Problem, Rows, Totals, sweep
from footy.probability.families import Family
from footy.probability.poisson import TINY

_TOLERANCE = 1e-5
_LOG_LIMIT = 100.0  # far enough out to count as zero or infinite, near enough not to overflow


@dataclass(frozen=True)
class Scores:
    """The matches whose scores follow the family. They are the problem's first 2n rows.

    `possible` is 0 for a side whose rate the textbook estimate sends to zero, and otherwise 1.
    """

    goals: Ints
    weights: Floats
    possible: Floats | float = 1.0


def fit_family(
    problem: Problem, scores: Scores, family: Family, start: Floats, shape_precision: float | None
) -> tuple[Summit, Family]:
    """Maximise the family's likelihood of the scores, plus the Poisson terms of `problem`.

    The shape takes a scoring step under a normal prior around 0 of the given precision,
    or is held if that is None.
    """
    kind, rows, count = type(family), problem.rows, scores.goals.size
    low, high = kind.shape_range
    # Scores that the family leaves as Poisson are summed once, with the other rows.
    departs = family.departs(scores.goals)
    as_poisson = np.broadcast_to(scores.weights * ~departs * scores.possible, scores.goals.shape)
    goals, exposure = rows.goals.copy(), rows.exposure.copy()
    goals[:count] += (as_poisson * scores.goals).ravel()
    exposure[:count] += as_poisson.ravel()
    fixed_goals, fixed_exposure = problem.per_parameter(goals), problem.pairings(exposure)

    own = np.flatnonzero(departs)
    own_rows = np.concatenate([own, own + len(departs)])
    varying = replace(problem, rows=Rows(*(column[own_rows] for column in vars(rows).values())))
    own_goals, weights = scores.goals.take(own, axis=1), scores.weights[own]
    possible = np.broadcast_to(scores.possible, scores.goals.shape).take(own, axis=1)
    side_weights = weights * possible

    def step(point: Floats) -> Step:
        ratings, shape = point[:-1], float(point[-1])
        rates = varying.rates(ratings).reshape(2, -1) * possible + TINY
        slopes = kind(shape).slopes(own_goals, rates)
        goals = (side_weights * slopes.goals).ravel()
        exposure = (side_weights * slopes.exposure).ravel()
        totals = Totals(
            problem,
            fixed_goals + varying.per_parameter(goals),
            fixed_exposure + varying.pairings(exposure),
        )
        swept = sweep(problem, totals, ratings)
        stand_in = dot(goals, np.log(rates).ravel()) - dot(exposure, rates.ravel())
        objective = swept.objective - stand_in + dot(weights, slopes.log_pmf)
        information = 1.0
        if slopes.shape is not None and shape_precision is not None:
            objective -= shape_precision * shape**2 / 2
            information += dot(weights, slopes.shape**2) + shape_precision
            shape += (dot(weights, slopes.shape) - shape_precision * shape) / information
        target = np.append(swept.target, min(max(shape, low), high))
        return Step(objective, target, np.append(swept.scale, np.sqrt(information)))

    limit = np.full(len(start), _LOG_LIMIT)
    bounds = (np.append(-limit, low), np.append(limit, high))
    summit = ascend(step, np.append(start, family.shape), _TOLERANCE, bounds=bounds)
    return Summit(summit.point[:-1], summit.objectives), kind(float(summit.point[-1]))
