"""The Poisson-difference toolkit of Karlis and Ntzoufras (2000): distributions and estimators."""

from footy.fitting.margins import (
    Estimate,
    fit_apd,
    fit_nbp,
    fit_pd,
    fit_poisson,
    fit_zpd,
    pd_moments,
)
from footy.probability.distributions.base import Distribution
from footy.probability.distributions.bivariate import BivariatePoisson
from footy.probability.distributions.differences import (
    AbsoluteDifference,
    DifferenceMixture,
    NegativeBinomialMinusPoisson,
    PoissonDifference,
    ZeroInflatedDifference,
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
