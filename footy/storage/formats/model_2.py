"""Model format 2. docs/model-file.md explains each key."""

from datetime import date
from typing import Annotated, Literal, NotRequired

from pydantic import ConfigDict, FailFast, Field, with_config
from typing_extensions import TypedDict

Positive = Annotated[float, Field(gt=1e-50, lt=1e50)]
Bounded = Annotated[float, Field(gt=-1e15, lt=1e15)]
Variance = Annotated[float, Field(ge=0, lt=1e15)]
Caution = Annotated[float, Field(gt=-0.49, lt=1e15)]
Factor = Annotated[float, Field(gt=0, lt=1e6)]
Share = Annotated[float, Field(ge=-1, le=1)]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class Fit(TypedDict):
    matches: int
    neutral_matches: int
    first_date: str | None
    last_date: str | None
    log_likelihood: float
    iterations: int
    plain: bool
    moving: bool
    half_life: float | None
    prior: float
    evidence: dict[str, int]
    unrated: dict[str, str]
    source: str
    full_time: NotRequired[bool]
    one_goal_lead: NotRequired[Annotated[list[Factor], Field(min_length=2, max_length=2)]]


class Covariate(TypedDict):
    name: str
    coefficient: float
    standard_error: float
    mean: float


class Group(TypedDict):
    yearly_drift: Variance
    break_drift: Variance
    forms: Annotated[list[tuple[Variance, Positive]], FailFast()]
    newcomer_variance: Variance


class Competition(TypedDict):
    name: str
    group: Count
    base_rate: Positive
    venue: tuple[Positive, Positive]
    shape: float
    newcomer: tuple[Positive, Positive]
    newcomer_caution: Caution
    shared_errors: NotRequired[Annotated[list[Share], Field(min_length=24, max_length=24)]]


class Team(TypedDict):
    team: str
    attack: Positive | None
    defence: Positive | None
    league: Count
    venue: tuple[Positive, Positive]
    caution: Caution
    matches: Count
    idle: Variance
    covariance: tuple[Variance, Variance, Bounded]
    league_variance: Variance
    country: NotRequired[str]
    last_match: NotRequired[date]


@with_config(ConfigDict(allow_inf_nan=False))
class Model(TypedDict):
    format: Literal["footy-model"]
    format_version: Literal[2]
    family: str
    fit: Fit
    covariates: Annotated[list[Covariate], FailFast()]
    groups: Annotated[list[Group], FailFast()]
    competitions: Annotated[list[Competition], FailFast()]
    teams: Annotated[list[Team], Field(min_length=2), FailFast()]
