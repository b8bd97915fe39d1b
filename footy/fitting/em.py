"""Fit any family with the Poisson sweep, by handing it the family's equivalent Poisson data."""

from dataclasses import dataclass

import numpy as np

from footy.arrays import Floats, Ints
from footy.fitting.ascent import Step, Summit, ascend
from footy.fitting.sweeps import Problem, Totals, sweep
from footy.probability.families import Family
from footy.probability.poisson import TINY

_TOLERANCE = 1e-6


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
    rows, count, weights = problem.rows, scores.goals.size, scores.weights
    kind = type(family)
    low, high = kind.shape_range

    def step(point: Floats) -> Step:
        ratings, shape = point[:-1], float(point[-1])
        rates = problem.rates(ratings)[:count].reshape(2, -1) * scores.possible + TINY
        slopes = kind(shape).slopes(scores.goals, rates)
        side_goals = weights * slopes.goals
        side_exposure = np.broadcast_to(weights * slopes.exposure * scores.possible, rates.shape)
        goals, exposure = rows.goals.copy(), rows.exposure.copy()
        goals[:count] += (side_goals * scores.possible).ravel()
        exposure[:count] += side_exposure.ravel()
        swept = sweep(problem, Totals(problem, goals, exposure), ratings)
        stand_in = np.vdot(goals[:count] - rows.goals[:count], np.log(rates))
        stand_in -= np.vdot(side_exposure, rates)
        objective = swept.objective - stand_in + weights @ slopes.log_pmf
        information = 1.0
        if slopes.shape is not None and shape_precision is not None:
            objective -= shape_precision * shape**2 / 2
            information += weights @ slopes.shape**2 + shape_precision
            shape += (weights @ slopes.shape - shape_precision * shape) / information
        target = np.append(swept.target, min(max(shape, low), high))
        return Step(objective, target, np.append(swept.scale, np.sqrt(information)))

    # Far enough out to count as zero or infinite, and near enough not to overflow.
    limit = np.full(len(start), 100.0)
    bounds = (np.append(-limit, low), np.append(limit, high))
    summit = ascend(step, np.append(start, family.shape), _TOLERANCE, bounds=bounds)
    return Summit(summit.point[:-1], summit.objectives), kind(float(summit.point[-1]))
