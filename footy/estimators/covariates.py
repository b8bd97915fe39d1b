"""A user's own covariates, ready for either estimator."""

from collections.abc import Sequence

import numpy as np

from footy.arrays import Floats
from footy.errors import FootyError
from footy.matches import Matches
from footy.wording import option


def centred_covariates(matches: Matches, names: Sequence[str]) -> tuple[Floats, Floats]:
    """Their values less their means, (covariates, 2, n), and the means.

    Centred, a covariate leaves the goal level as it is, and a fixture with no value is a usual one.
    """
    values = matches.covariates(names)
    means = values.mean(axis=(1, 2)) if names else np.zeros(0)
    for name, own in zip(names, values, strict=True):
        if own.min() == own.max():
            raise FootyError(
                f"{option('covariate', name)} is the same in every match, so it has no "
                "effect to fit."
            )
    return values - means[:, None, None], means
