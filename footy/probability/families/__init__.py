"""The model families: how a pair of goal rates becomes a score."""

from footy.probability.families.base import Family, Poisson, Slopes
from footy.probability.families.bivariate import BivariateFamily
from footy.probability.families.dixon_coles import CorrectedPoisson, DixonColes
from footy.probability.families.negative_binomial import NegativeBinomial
from footy.probability.families.skellam import Skellam, ZeroInflatedSkellam

FAMILIES: dict[str, type[Family]] = {
    family.name: family
    for family in (
        CorrectedPoisson,
        Poisson,
        DixonColes,
        BivariateFamily,
        NegativeBinomial,
        Skellam,
        ZeroInflatedSkellam,
    )
}

__all__ = ["FAMILIES", "CorrectedPoisson", "DixonColes", "Family", "Poisson", "Slopes"]
