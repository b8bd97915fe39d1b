"""The Poisson-difference toolkit of Karlis and Ntzoufras (2000): distributions and estimators."""

from footy.differences.base import Distribution
from footy.differences.bivariate import BivariatePoisson
from footy.differences.distributions import (
    AbsoluteDifference,
    DifferenceMixture,
    NegativeBinomialMinusPoisson,
    PoissonDifference,
    ZeroInflatedDifference,
)
from footy.differences.estimators import (
    Estimate,
    fit_apd,
    fit_nbp,
    fit_pd,
    fit_poisson,
    fit_zpd,
    pd_moments,
)

__all__ = [
    "AbsoluteDifference",
    "BivariatePoisson",
    "DifferenceMixture",
    "Distribution",
    "Estimate",
    "NegativeBinomialMinusPoisson",
    "PoissonDifference",
    "ZeroInflatedDifference",
    "fit_apd",
    "fit_nbp",
    "fit_pd",
    "fit_poisson",
    "fit_zpd",
    "pd_moments",
]
