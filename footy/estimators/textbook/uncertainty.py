"""Standard errors, from the inverse of the log-likelihood's curvature at its top."""

from typing import Any

import numpy as np
from scipy import sparse

from footy.arrays import Floats, Ints
from footy.estimators.rating_errors import rating_errors
from footy.estimators.textbook.pairings import Pairings
from footy.estimators.textbook.sweeps import OWN_HOME_PRIOR

_UNKNOWN = 1e6


def rating_covariances(expected: Any, prior_goals: float, groups: Ints, shares: Floats) -> Floats:
    """Variances of log attack and log defence, and their covariance: (3, teams).

    `expected` is the expected goals by attack and defence. The results are relative to the
    group's average, in which each team has the given share.
    """
    teams, met = len(groups), sparse.coo_array(expected)
    cells = np.tile(np.arange(met.nnz), 2), np.concatenate([met.row, teams + met.col])
    pairings = sparse.csr_array((np.tile(np.sqrt(met.data), 2), cells), shape=(met.nnz, 2 * teams))
    each = sparse.eye_array(2 * teams, format="csr")
    errors = rating_errors(sparse.vstack([pairings, each * prior_goals**0.5]), each)
    shared, variances = errors.relative(np.append(2 * groups, 2 * groups + 1), np.tile(shares, 2))
    between = np.einsum("ij,ij->i", shared[:teams], shared[teams:])
    found = np.vstack([variances.reshape(2, teams), between])
    is_known = (np.abs(found) < _UNKNOWN).all(axis=0)
    return np.where(is_known, found, _UNKNOWN * np.array([[1], [1], [0]]))


def coefficient_errors(pairings: Pairings, expected: Floats, covariates: Floats) -> Floats:
    """Only what the ratings cannot explain of a covariate tells of its coefficient (the
    Frisch-Waugh-Lovell theorem). The error is infinite if they explain all of it.
    """
    from scipy.sparse.linalg import lsmr

    teams, roots = pairings.teams, np.sqrt(expected.ravel())
    venues, attacks = np.divmod(pairings.slots.ravel(), teams)
    columns = [attacks, teams + pairings.opponents.ravel(), 2 * teams + venues]
    values = [roots] * 3
    priors = np.repeat([pairings.prior_goals, 0, OWN_HOME_PRIOR], [2 * teams, 2, teams])[
        : pairings.size
    ]
    if pairings.has_own_home:
        columns.append(2 * teams + 2 + attacks)
        values.append(roots * (venues == 0))
    cells = (np.tile(np.arange(len(roots)), len(columns)), np.concatenate(columns))
    matches = sparse.csr_array((np.concatenate(values), cells), shape=(len(roots), pairings.size))
    design: Any = sparse.vstack([matches, sparse.diags_array(np.sqrt(priors))], format="csr")
    design = design @ sparse.diags_array(1 / np.sqrt(design.power(2).sum(axis=0) + 1e-12))
    targets = np.pad(covariates.reshape(len(covariates), -1) * roots, ((0, 0), (0, pairings.size)))
    left = np.array(
        [
            each - design @ lsmr(design, each, atol=1e-13, btol=1e-13, maxiter=20_000)[0]
            for each in targets
        ]
    )
    sizes = np.sqrt((targets**2).sum(axis=1)) + 1e-300
    information = (left / sizes[:, None]) @ (left / sizes[:, None]).T
    if np.linalg.eigvalsh(information)[0] < 1e-10:
        return np.full(len(covariates), np.inf)
    errors: Floats = np.sqrt(np.linalg.inv(information).diagonal()) / sizes
    return errors
