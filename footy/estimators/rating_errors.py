"""The errors of many ratings at once, from the curvature of a fit's objective at its top.

Their covariance is the inverse of that curvature. A small one is inverted. For a large one, errors
are drawn at random: if the curvature is root' root and z is standard normal, then the solution x of
curvature x = root' z has that covariance (Papandreou and Yuille, 2010).
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from footy.arrays import Floats, Ints, sums

_MOST_INVERTED = 2_500  # parameters; a team has two
_RIDGE = 1e-8  # pins any free common scale, which taking the average away then removes
_BATCH, _MOST_DRAWS, _MOST_CELLS = 16, 320, 10_000_000
_DRAWING_ERROR = 0.04  # of a standard error, as a share of it
_PATIENCE, _MOST_STEPS = 300, 3_000
_SOLVED, _CLOSE_ENOUGH = 1e-8, 0.02

Solver = Callable[[Floats], Floats]


class Errors(NamedTuple):
    """A row for each rating, such that `whole @ whole.T` is their covariance.

    Where the columns are random draws, `own` is the part that a rating would have if all the others
    were known. Its variance is known exactly, so only the rest is left to chance.
    """

    whole: Floats
    own: Floats
    own_variances: Floats

    def averages(self, labels: Ints, weights: Floats) -> Floats:
        """The error of each label's weighted average."""
        averaging = sparse.csr_array((_shares(labels, weights), (labels, np.arange(len(labels)))))
        return np.asarray(averaging @ self.whole)

    def relative(self, labels: Ints, weights: Floats) -> tuple[Floats, Floats]:
        """Less its label's average: each one's row of shared error, and its whole variance."""
        kept = 1 - _shares(labels, weights)
        shared = self.whole - self.averages(labels, weights)[labels] - kept[:, None] * self.own
        return shared, np.einsum("ij,ij->i", shared, shared) + kept**2 * self.own_variances


def _shares(labels: Ints, weights: Floats) -> Floats:
    return weights / (sums(labels, weights)[labels] + 1e-300)


def rating_errors(root: Any, ratings: Any) -> Errors:
    """Both are sparse, with a column for each parameter. The curvature is `root.T @ root`.

    A row of `ratings` sums the parameters to one rating, and row i has parameter i as its own.
    """
    curvature = sparse.csr_array(root.T @ root)
    diagonal = curvature.diagonal()
    is_unused = diagonal == 0
    scaling = sparse.diags_array(1 / np.sqrt(diagonal + is_unused))
    curvature = scaling @ curvature @ scaling + sparse.diags_array(_RIDGE + is_unused)
    ratings = ratings @ scaling
    if len(diagonal) > _MOST_INVERTED:
        return _drawn(curvature, (root @ scaling).T, ratings)
    upper, _ = lapack.dpotrf(curvature.toarray())  # the ridge makes it positive definite
    whole = ratings @ lapack.dtrtri(upper)[0]
    return Errors(whole, np.zeros((len(whole), 1)), np.zeros(len(whole)))


def _drawn(curvature: Any, transposed_root: Any, ratings: Any) -> Errors:
    """The curvature has a diagonal of ones. The seed is fixed, so a fit can be repeated."""
    rng, own_sizes = np.random.default_rng(0), ratings.diagonal()

    def right_sides(count: int) -> Floats:
        noise = rng.standard_normal((transposed_root.shape[1], count), np.float32)
        return np.asarray(transposed_root @ noise)

    solve = _solver(curvature, right_sides(1))

    def batch() -> Floats:
        drawn = right_sides(_BATCH)
        return np.stack([ratings @ solve(drawn), own_sizes[:, None] * drawn[: len(own_sizes)]])

    batches = [batch()]
    left_to_chance = ((batches[0][0] - batches[0][1]) ** 2).mean(axis=1)
    share = np.quantile(left_to_chance / (left_to_chance + own_sizes**2), 0.75)
    # From k draws, a standard deviation is known to 1 / sqrt(2 k) of itself.
    wanted = min((share / _DRAWING_ERROR) ** 2 / 2, _MOST_DRAWS, _MOST_CELLS / len(own_sizes))
    batches += [batch() for _ in range(int(wanted / _BATCH))]
    whole, own = np.concatenate(batches, axis=2) / np.sqrt(len(batches) * _BATCH)
    return Errors(whole, own, own_sizes**2)


def _solver(curvature: Any, trial: Floats) -> Solver:
    """One trial, solved in full, shows how few steps come close enough."""
    precondition: Solver = np.asarray
    answers = list(islice(_conjugate_gradients(curvature, trial, precondition), _PATIENCE))
    if len(answers) == _PATIENCE:
        precondition = factorised(curvature)
        answers = list(islice(_conjugate_gradients(curvature, trial, precondition), _MOST_STEPS))
    enough = _CLOSE_ENOUGH * np.linalg.norm(answers[-1])
    steps = 1 + sum(np.linalg.norm(answer - answers[-1]) > enough for answer in answers)

    def solve(right_sides: Floats) -> Floats:
        for answer in islice(_conjugate_gradients(curvature, right_sides, precondition), steps):
            last = answer
        return last

    return solve


def factorised(curvature: Any) -> Solver:
    """Steps carry news only one link along a chain of leagues, so long chains crawl. They are also
    where the curvature factorises cheaply; elsewhere, its fill is capped.
    """
    from scipy.sparse.linalg import spilu

    factor = spilu(curvature.tocsc(), drop_tol=0, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0)
    return factor.solve


def _conjugate_gradients(
    curvature: Any, right_sides: Floats, precondition: Solver
) -> Iterator[Floats]:
    """Ever better solutions, for all columns at once (Nocedal and Wright, 2006, algorithm 5.3)."""
    answers, left = np.zeros_like(right_sides), right_sides
    direction = precondition(left)
    gains = np.einsum("ij,ij->j", left, direction)
    while np.abs(gains).max() > _SOLVED:
        response = curvature @ direction
        lengths = gains / np.einsum("ij,ij->j", direction, response)
        answers, left = answers + lengths * direction, left - lengths * response
        yield answers
        step = precondition(left)
        gains, previous = np.einsum("ij,ij->j", left, step), gains
        direction = step + gains / previous * direction
