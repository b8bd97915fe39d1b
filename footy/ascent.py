"""The one iteration driver: repeat an uphill step, accelerated, and never go downhill."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from footy.arrays import Floats
from footy.errors import ConvergenceError

_MEMORY = 12
_ROUNDING = 1e-13
_LONGEST_LEAP = 3.0


class Step(NamedTuple):
    """The objective at a point, the next point, and how much each coordinate's change matters."""

    objective: float
    target: Floats
    scale: Floats


@dataclass(frozen=True)
class Optimum:
    point: Floats
    objectives: list[float]

    @property
    def iterations(self) -> int:
        return len(self.objectives)


class StalledError(ConvergenceError):
    def __init__(self, reached: Optimum) -> None:
        super().__init__(
            f"The fit did not converge in {reached.iterations:,} steps. The results may be too few "
            "to fix every parameter: add matches, or fit with the default settings."
        )
        self.reached = reached


def ascend(
    step: Callable[[Floats], Step],
    start: Floats,
    tolerance: float,
    most_steps: int = 20_000,
    bounds: tuple[Floats, Floats] | None = None,
) -> Optimum:
    """Iterate until no scaled coordinate moves by more than `tolerance`.

    Anderson's method extrapolates from the last few steps. A leap that lowers the objective
    is dropped for the plain step, which is itself halved should it overshoot.
    """
    move_changes, target_changes = np.empty((2, _MEMORY, len(start)))
    stored = 0
    with np.errstate(all="ignore"):  # a wild leap gives NaN, and is then dropped
        point, here = start, step(start)
        move = here.target - point
        objectives = [here.objective]
        while len(objectives) < most_steps and np.isfinite(here.objective):
            scaled = move * here.scale
            if np.abs(scaled).max() < tolerance:
                return Optimum(point, objectives)
            floor = here.objective - _ROUNDING * (1 + abs(here.objective))
            there = None
            if stored:
                kept = min(stored, _MEMORY)
                leap = _leap(move_changes[:kept] * here.scale, target_changes[:kept], scaled)
                # Where the objective curves upwards, the leap points at a low, so try its reverse.
                for ahead in (here.target + leap, here.target - leap):
                    if bounds is not None:
                        np.clip(ahead, *bounds, out=ahead)
                    if (there := step(ahead)).objective >= floor:
                        break
            length = 1.0
            while there is None or not there.objective >= floor:
                if length < 1e-6:
                    return _at_a_kink(Optimum(point, objectives), scaled)
                ahead, stored = point + length * move, 0
                there, length = step(ahead), length / 2
            next_move = there.target - ahead
            move_changes[stored % _MEMORY] = next_move - move
            target_changes[stored % _MEMORY] = there.target - here.target
            point, here, move, stored = ahead, there, next_move, stored + 1
            objectives.append(here.objective)
    raise StalledError(Optimum(point, objectives))


def _leap(move_changes: Floats, target_changes: Floats, move: Floats) -> Floats:
    """The mix of past steps that best cancels the present move."""
    gram = move_changes @ move_changes.T
    diagonal = gram.reshape(-1)[:: len(gram) + 1]
    diagonal *= 1 + 1e-10
    diagonal += 1e-200
    leap: Floats = -np.linalg.solve(gram, move_changes @ move) @ target_changes
    longest = np.abs(leap).max()
    return leap if longest < _LONGEST_LEAP else leap * (_LONGEST_LEAP / longest)


def _at_a_kink(optimum: Optimum, scaled_move: Floats) -> Optimum:
    """No part of the step rises. That is an optimum only if the step had little to offer."""
    if not np.abs(scaled_move).max() < 0.1:
        raise StalledError(optimum)
    return optimum
