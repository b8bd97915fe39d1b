"""Find the most probable values of any list of terms.

With all else held, one unit's path is a small linear system: that is a block step of coordinate
ascent, and all units take theirs in one call. Conjugate gradients accelerate the block steps
(Nocedal and Wright, 2006, algorithm 5.3), and the evidence is approximated afresh after each run
of them (their algorithm 7.1).
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from footy.arrays import Floats, Ints, dot
from footy.errors import ConvergenceError
from footy.estimators.moving.terms import FINISHING, PRODUCT, RATIO, Term, Trade, inverses

_MOST_ROUNDS = 500
_MOST_STEPS = 2_000
# A run of block steps stops at this share of the possible gain: rough far from the optimum, where
# the approximation is poor, and fine near it (Nocedal and Wright's forcing sequence).
_ROUGH, _FINE, _NEAR_GAIN = 1e-3, 1e-6, 100


class Slopes(NamedTuple):
    """The log-likelihood at some predictors, with its slopes and curvatures (predictors, n).

    RATIO's curvature includes FINISHING's, which is also the cross term between the two.
    `mixed` is the cross term between RATIO and PRODUCT.
    """

    value: float
    slopes: Floats
    curvatures: Floats
    mixed: Floats

    def respond(self, changes: Floats) -> Floats:
        """How far the slopes fall if the predictors change so much."""
        falls = self.curvatures * changes
        falls[RATIO] += self.mixed * changes[PRODUCT]
        falls[PRODUCT] += self.mixed * changes[RATIO]
        if len(changes) > FINISHING:
            falls[RATIO] += self.curvatures[FINISHING] * changes[FINISHING]
            falls[FINISHING] += self.curvatures[FINISHING] * changes[RATIO]
        return falls


Likelihood = Callable[[Floats], Slopes]
Stepper = Callable[[Floats], Floats]  # from a gradient to a step


@dataclass(frozen=True)
class Optimum:
    """`objectives` is the log posterior after each round."""

    point: Floats
    predictors: Floats
    slopes: Slopes
    steps: int
    objectives: list[float]


class Problem:
    """The terms as one design matrix and one prior. A point is all their paths, end to end."""

    def __init__(self, terms: Mapping[str, Term], trades: Sequence[Trade], matches: int) -> None:
        self.terms, self.matches = terms, matches
        ends = np.cumsum(
            [0, *(units * knots for units, knots in (term.shape for term in terms.values()))]
        ).tolist()
        self.slices = {name: slice(*ends[at : at + 2]) for at, name in enumerate(terms)}
        self.entries = {
            name: [term.entries(use) for use in term.uses] for name, term in terms.items()
        }
        self.design = self._design_matrix(ends[-1])
        self.transposed = self.design.T
        self.precision = self._block_diagonal({name: terms[name].precision for name in terms})
        self.means = np.empty(ends[-1])
        for name, term in terms.items():
            self.path(name, self.means)[:] = np.reshape(term.means, (-1, 1))
        self.trades = np.zeros((len(trades), ends[-1]))
        for direction, trade in zip(self.trades, trades, strict=True):
            for name, changes in trade.items():
                self.path(name, direction)[:] = np.reshape(changes, (-1, 1))

    def path(self, name: str, point: Floats) -> Floats:
        """A term's values: (units, knots)."""
        return point[self.slices[name]].reshape(self.terms[name].shape)

    def _design_matrix(self, width: int) -> Any:
        """A row for each predictor of each match. All rows of a predictor have as many entries."""
        by_predictor: dict[int, list[tuple[Ints, Floats]]] = {RATIO: [], PRODUCT: []}
        for name, term in self.terms.items():
            for use, parts in zip(term.uses, self.entries[name], strict=True):
                moved = [(columns + self.slices[name].start, values) for columns, values in parts]
                by_predictor.setdefault(use.predictor, []).extend(moved)
        widths = [sum(len(columns) for columns, _ in parts) for parts in by_predictor.values()]
        starts = np.append(0, np.cumsum(np.repeat(widths, self.matches))).astype(np.int32)
        indices, data = np.empty(starts[-1], np.int32), np.empty(starts[-1])
        for predictor, parts in enumerate(by_predictor.values()):
            own = slice(starts[predictor * self.matches], starts[(predictor + 1) * self.matches])
            if parts:
                indices[own].reshape(self.matches, -1)[:] = np.concatenate(
                    [columns for columns, _ in parts]
                ).T
                data[own].reshape(self.matches, -1)[:] = np.concatenate(
                    [values for _, values in parts]
                ).T
        return sparse.csr_array((data, indices, starts), shape=(len(starts) - 1, width))

    def _block_diagonal(self, blocks: Mapping[str, Floats]) -> Any:
        shapes = tuple(term.shape for term in self.terms.values())
        data = [
            blocks[name].repeat(units // len(blocks[name]), axis=0).ravel()
            for name, (units, _) in zip(self.terms, shapes, strict=True)
        ]
        indices, starts = _block_pattern(shapes)
        return sparse.csr_array(
            (np.concatenate(data), indices, starts), shape=(len(starts) - 1,) * 2
        )

    def predictors(self, point: Floats) -> Floats:
        values: Floats = (self.design @ point).reshape(-1, self.matches)
        return values

    def information(self, name: str, curvatures: Floats) -> Floats:
        return self.terms[name].information(curvatures, self.entries[name])

    def block_steps(self, at: Slopes) -> Stepper:
        """Every unit's step with all else held, and a step along each trade.

        Only the prior resists a trade, so the units' own steps would creep along it.
        """
        blocks = {
            name: inverses(term.precision + self.information(name, at.curvatures))
            for name, term in self.terms.items()
        }
        own, trades = self._block_diagonal(blocks), self.trades
        along = np.linalg.inv(trades @ (self.precision @ trades.T)) @ trades
        return lambda gradient: own @ gradient + (along @ gradient) @ trades

    def solve_linear(
        self,
        at: Slopes,
        gradient: Floats,
        block_steps: Stepper,
        enough: float,
        progress: float = 0.0,
    ) -> tuple[Floats, int]:
        """The move that would bring the gradient to zero, and the number of steps taken."""
        move, left = np.zeros(len(gradient)), gradient.copy()
        direction = block_steps(left)
        gain = dot(left, direction)
        enough = max(enough, progress * gain)
        for steps in range(_MOST_STEPS):
            if not gain > enough:
                return move, steps
            falls = at.respond(self.predictors(direction))
            response = self.transposed @ falls.ravel() + self.precision @ direction
            length = gain / dot(direction, response)
            move += length * direction
            left -= length * response
            step = block_steps(left)
            gain, previous = dot(left, step), gain
            direction = step + gain / previous * direction
        return move, _MOST_STEPS

    def solve(self, likelihood: Likelihood, start: Floats, tolerance: float) -> Optimum:
        """Stop once the block steps could gain less than `tolerance` in log posterior."""
        point, steps, objectives = start, 0, []
        predictors, here, pull, objective = self._evaluate(likelihood, point)
        block_steps, travelled = self.block_steps(here), 0.0
        for _ in range(_MOST_ROUNDS):
            objectives.append(objective)
            gradient = self.transposed @ here.slopes.ravel() - pull
            share = _FINE if dot(gradient, block_steps(gradient)) < _NEAR_GAIN else _ROUGH
            move, taken = self.solve_linear(here, gradient, block_steps, tolerance, share)
            if not taken:
                return Optimum(point, predictors, here, steps, objectives)
            floor, before = objective - 1e-12 * abs(objective), predictors
            for _ in range(60):  # halve a move that overshoots
                predictors, here, pull, objective = self._evaluate(likelihood, point + move)
                if objective >= floor:
                    break
                move /= 2
            point, steps = point + move, steps + taken
            travelled += float(np.abs(predictors[PRODUCT] - before[PRODUCT]).max())
            if travelled > 2:  # the curvatures have changed too much for the old block steps
                block_steps, travelled = self.block_steps(here), 0.0
        raise ConvergenceError(
            f"The fit did not converge in {steps:,} steps. The results may be too few to fix every "
            "parameter: add matches, or fit with the default settings."
        )

    def _evaluate(
        self, likelihood: Likelihood, point: Floats
    ) -> tuple[Floats, Slopes, Floats, float]:
        """The predictors, the evidence's slopes, the prior's pull, and the log posterior."""
        predictors, offsets = self.predictors(point), point - self.means
        with np.errstate(all="ignore"):  # a wild move gives NaN, and is then halved
            slopes = likelihood(predictors)
        pull = self.precision @ offsets
        return predictors, slopes, pull, slopes.value - dot(offsets, pull) / 2

    def start_from(self, problem: "Problem", values: Floats) -> Floats:
        """The prior means, with an earlier fit's values for the units that it had too."""
        point = self.means.copy()
        for name in self.terms.keys() & problem.terms.keys():
            keys, old_keys = self.terms[name].keys, problem.terms[name].keys
            found = np.minimum(np.searchsorted(old_keys, keys), len(old_keys) - 1)
            is_same = old_keys[found] == keys
            self.path(name, point)[is_same] = problem.path(name, values)[found[is_same]]
        return point


@lru_cache(maxsize=4)
def _block_pattern(shapes: tuple[tuple[int, int], ...]) -> tuple[Ints, Ints]:
    """The columns and row starts of a matrix with a square block for each unit."""
    columns, widths, first = [], [], 0
    for units, knots in shapes:
        cells = first + np.arange(units * knots, dtype=np.int32).reshape(units, 1, knots)
        columns.append(np.broadcast_to(cells, (units, knots, knots)).ravel())
        widths.append(np.full(units * knots, knots))
        first += units * knots
    return np.concatenate(columns), np.append(0, np.cumsum(np.concatenate(widths))).astype(np.int32)
