"""What a user may choose about a fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from footy.errors import UsageError, require_between, require_choice
from footy.options import About, as_texts
from footy.probability.families import FAMILIES, CorrectedPoisson, Family, Poisson
from footy.wording import option

EVIDENCE = ("goals", "shots", "xg", "odds")
_MOST_COVARIATES = 50


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Fitting:
    """Fitting the ratings"""

    plain: Annotated[
        bool,
        About(
            "The textbook estimate: Poisson, goals only, equal weights, no prior and no home "
            "advantage. Other options override it."
        ),
    ] = False
    family: Annotated[
        str | None, About(f"One of {', '.join(FAMILIES)}. The first is the default.", "NAME")
    ] = None
    use: Annotated[
        str | Sequence[str] | None,
        About("The evidence to use. By default, all that the files have.", ",".join(EVIDENCE)),
    ] = None
    half_life: Annotated[
        float | str | None,
        About(
            "Hold the ratings still, and count a match half at this age. By default they move.",
            "DAYS|none",
        ),
    ] = None
    prior: Annotated[
        float | None,
        About("What the prior is worth; 0 for none. By default it suits the data.", "GOALS"),
    ] = None
    home_advantage: Annotated[bool | None, About("Fit a home advantage.")] = None
    team_home_advantage: Annotated[
        bool | None,
        About("Give each team its own, shrunk to the common one. National teams have by default."),
    ] = None
    covariate: Annotated[
        Sequence[str] | None,
        About(
            "Fit the effect on the goal rates of the columns home_NAME and away_NAME, or NAME.",
            "NAME",
        ),
    ] = None
    weight: Annotated[str | None, About("Weigh each match by this column.", "COLUMN")] = None


class Settings(NamedTuple):
    """`Fitting`, checked and completed. None leaves the choice to the estimator.

    The two factors scale its choices of how fast ratings move and how widely they spread.
    """

    family: type[Family] = CorrectedPoisson
    plain: bool = False
    use: tuple[str, ...] = EVIDENCE
    half_life: float | None = None
    prior: float | None = None
    home_advantage: bool = True
    team_home_advantage: bool | None = None
    covariates: tuple[str, ...] = ()
    weight: str | None = None
    drift_factor: float = 1.0
    spread_factor: float = 1.0


def settings_from(options: Fitting) -> Settings:
    plain = options.plain
    name = (
        (options.family or (Poisson if plain else CorrectedPoisson).name).lower().replace("_", "-")
    )
    require_choice(option("family"), name, FAMILIES)
    if options.prior:
        require_between(option("prior"), options.prior, 0.01, 1e6)
    has_home_advantage = options.home_advantage
    if has_home_advantage is None:
        has_home_advantage = bool(options.team_home_advantage) or not plain
    if options.team_home_advantage and not has_home_advantage:
        raise UsageError(
            f"{option('team_home_advantage', True)} cannot go with "
            f"{option('home_advantage', False)}."
        )
    covariates = tuple(dict.fromkeys(as_texts(options.covariate)))
    require_between(f"The number of {option('covariate')}", len(covariates), 0, _MOST_COVARIATES)
    return Settings(
        family=FAMILIES[name],
        plain=plain,
        use=_evidence(options, FAMILIES[name]),
        half_life=_half_life(options),
        prior=0 if plain and options.prior is None else options.prior,
        home_advantage=has_home_advantage,
        team_home_advantage=bool(options.team_home_advantage)
        if plain
        else options.team_home_advantage,
        covariates=covariates,
        weight=options.weight,
    )


def _evidence(options: Fitting, family: type[Family]) -> tuple[str, ...]:
    if options.use is None:
        return ("goals",) if options.plain or not family.has_scores else EVIDENCE
    use = tuple(kind.strip().lower() for text in as_texts(options.use) for kind in text.split(","))
    for kind in use or ("",):
        require_choice(option("use"), kind, EVIDENCE)
    if "goals" not in use and not family.poisson_ratings:
        raise UsageError(f"The {family.name} family describes goals: add goals to {option('use')}.")
    return use


def _half_life(options: Fitting) -> float | None:
    if options.half_life is None:
        return math.inf if options.plain else None
    try:
        days = math.inf if str(options.half_life).lower() == "none" else float(options.half_life)
    except ValueError:
        raise UsageError(
            f"{option('half_life')} takes a number of days or none, not '{options.half_life}'."
        ) from None
    if days != math.inf:
        require_between(option("half_life"), days, 1, 1e6)
    return days
