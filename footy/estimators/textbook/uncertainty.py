"""Standard errors, from the inverse of the log-likelihood's curvature at its top."""

from typing import Any

import numpy as np
from scipy import sparse

from footy.arrays import Floats, Ints, sums
from footy.estimators.idleness import EXACT_TEAMS
from footy.estimators.textbook.pairings import Pairings
from footy.estimators.textbook.sweeps import OWN_HOME_PRIOR

_UNKNOWN = 1e6
_RIDGE = 1e-8  # pins the free common scale, which the centring then removes


def rating_covariances(expected: Any, prior_goals: float, groups: Ints, shares: Floats) -> Floats:
    """Variances of log attack and log defence, and their covariance: (3, teams).

    `expected` is the expected goals by attack and defence. The results are relative to the
    group's average, in which each team has the given share.
    """
    totals = (expected.sum(1) + prior_goals, expected.sum(0) + prior_goals)
    scoring, conceding = (np.where(total > 0, total * (1 + _RIDGE), 1) for total in totals)
    if len(groups) > EXACT_TEAMS:
        return np.stack([1 / scoring, 1 / conceding, np.zeros(len(groups))])

    # The inverse of [[diag(scoring), expected], [expected', diag(conceding)]], by its blocks.
    expected = expected if isinstance(expected, np.ndarray) else expected.toarray()
    share_of_attack = expected / scoring[:, None]
    defences = np.linalg.inv(np.diag(conceding) - expected.T @ share_of_attack)
    mixed = -share_of_attack @ defences
    attacks = np.diag(1 / scoring) - mixed @ share_of_attack.T

    def centred(block: Floats) -> Floats:
        across, down = block @ shares, shares @ block
        values: Floats = block.diagonal() - across - down
        return values + sums(groups, shares * across)[groups]

    # Where a rating is all but undetermined, rounding can leave any value at all.
    found = np.stack([centred(attacks), centred(defences), centred(mixed)])
    is_sound = (found[:2] > -1e-6).all(axis=0) & (np.abs(found) < _UNKNOWN).all(axis=0)
    found[:2] = np.maximum(found[:2], 0)
    return np.where(is_sound, found, _UNKNOWN * np.array([[1], [1], [0]]))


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
