"""Model format 1, and its migration to format 2."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from footy.storage.formats import model_2

Positive = Annotated[float, Field(gt=1e-50, lt=1e50)]
Bounded = Annotated[float, Field(gt=-1e15, lt=1e15)]
Variance = Annotated[Bounded, Field(ge=0)]
Count = Annotated[int, Field(ge=0, lt=2**31)]

# Format 1's simulations added this share of the teams' variance with each weekly match.
_DRIFT_A_MATCH, _WIDEST_SPREAD, _WEEKS = 0.003, 0.5, 365.25 / 7


class Team(TypedDict):
    team: str
    attack: Positive | None
    defence: Positive | None
    home_factor: Positive
    group: Count
    division: Count
    matches: Count
    idle: Variance
    covariance: tuple[Variance, Variance, Bounded]


class Fit(TypedDict):
    matches: int
    neutral_matches: int
    first_date: str | None
    last_date: str | None
    log_likelihood: float
    iterations: int
    plain: bool
    half_life: float | None
    long_half_life: float | None
    prior: float
    strength_spread: Annotated[float, Field(ge=0, lt=1e3)]
    evidence: dict[str, int]
    fresh_odds: bool
    unrated: dict[str, str]
    source: str


@with_config(ConfigDict(allow_inf_nan=False))
class Model(TypedDict):
    format: Literal["footy-model"]
    format_version: Literal[1]
    family: str
    shape: float
    home_advantage: Positive
    away_factor: Positive
    base_rates: Annotated[list[Positive], Field(fail_fast=True)]
    newcomers: Annotated[list[tuple[Positive, Positive]], Field(fail_fast=True)]
    fit: Fit
    teams: Annotated[list[Team], Field(min_length=2, fail_fast=True)]


def migrate(old: Model) -> model_2.Model:
    """Each division becomes a competition with no name, and all have the one home advantage."""
    pairs = sorted({(team["group"], team["division"]) for team in old["teams"]})
    if any(
        group >= len(old["base_rates"]) or division >= len(old["newcomers"])
        for group, division in pairs
    ):
        raise ValueError("a team's group or division is missing")
    league_of = {pair: at for at, pair in enumerate(pairs)}
    home_factor, spread = old["home_advantage"] * old["away_factor"], old["fit"]["strength_spread"]
    group = model_2.Group(
        yearly_drift=min(spread, _WIDEST_SPREAD) ** 2 * _DRIFT_A_MATCH * _WEEKS,
        break_drift=0,
        forms=[],
        newcomer_variance=spread**2 / 2,
    )
    return model_2.Model(
        format="footy-model",
        format_version=2,
        family=old["family"],
        fit=_migrate_fit(old["fit"]),
        covariates=[],
        groups=[group] * len(old["base_rates"]),
        competitions=[
            model_2.Competition(
                name="",
                group=group_at,
                base_rate=old["base_rates"][group_at],
                venue=(home_factor, old["away_factor"]),
                shape=old["shape"],
                newcomer=old["newcomers"][division],
                newcomer_caution=0,
            )
            for group_at, division in pairs
        ],
        teams=[
            _migrate_team(team, league_of[team["group"], team["division"]], home_factor)
            for team in old["teams"]
        ],
    )


def _migrate_team(team: Team, league: int, home_factor: float) -> model_2.Team:
    return model_2.Team(
        team=team["team"],
        attack=team["attack"],
        defence=team["defence"],
        league=league,
        venue=(team["home_factor"] / home_factor, 1.0),
        caution=0,
        matches=team["matches"],
        idle=team["idle"],
        covariance=team["covariance"],
        league_variance=0,
    )


def _migrate_fit(fit: Fit) -> model_2.Fit:
    return model_2.Fit(
        matches=fit["matches"],
        neutral_matches=fit["neutral_matches"],
        first_date=fit["first_date"],
        last_date=fit["last_date"],
        log_likelihood=fit["log_likelihood"],
        iterations=fit["iterations"],
        plain=fit["plain"],
        moving=False,
        half_life=fit["half_life"],
        prior=fit["prior"],
        evidence=fit["evidence"],
        unrated=fit["unrated"],
        source=fit["source"],
    )
