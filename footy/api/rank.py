"""Teams in order of attack / defence."""

from dataclasses import dataclass
from typing import Annotated, TypedDict

import numpy as np

from footy.api.model import Model, ModelOption, as_model
from footy.api.public import public
from footy.api.result import ModelUsed, Result, rows_of
from footy.arrays import Bools, sums
from footy.errors import require_between
from footy.options import About
from footy.probability.scoring import Z_95
from footy.wording import option

_TINY_GROUP = 20  # its teams' matches, added up
_ROUGH_ERROR = 0.45  # of log(attack / defence); about what ten matches give
_ROUGHER_THAN_USUAL = 1.5


@dataclass(frozen=True, repr=False, eq=False)
class RankRequest:
    model: ModelOption = None
    top: Annotated[int | None, About("Only so many of each group.", "N")] = None
    all: Annotated[bool, About("Also teams with too little recent evidence.")] = False


class RankedTeam(TypedDict):
    """`low` and `high` are the ratio's 95% interval. Group 1 is the largest."""

    rank: int
    team: str
    attack: float
    defence: float
    ratio: float
    low: float
    high: float
    matches: int
    group: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Ranking(Result):
    """`hidden` counts the teams left out."""

    teams: list[RankedTeam]
    hidden: int
    unrated: dict[str, str]
    model: ModelUsed

    main_table = "teams"


@public(RankRequest)
def rank(request: RankRequest) -> Ranking:
    """Rank teams by attack / defence, each unconnected group apart."""
    if request.top is not None:
        require_between(option("top"), request.top, 1, 1e9)
    model = as_model(request.model)
    ratings = model.ratings
    is_shown = ratings.is_rated if request.all else _is_well_known(model)
    ratio = ratings.strengths[0] / ratings.strengths[1]
    order = np.lexsort((-ratio, ratings.groups))
    order = order[is_shown[order]]
    groups = ratings.groups[order]
    places = 1 + np.arange(len(order)) - np.searchsorted(groups, groups)
    if request.top is not None:
        order, places = order[places <= request.top], places[places <= request.top]
    reach = np.exp(np.minimum(Z_95 * model.certainty.ratio_error[order], 50))
    teams = rows_of(
        RankedTeam,
        rank=places,
        team=[ratings.teams[team] for team in order],
        attack=ratings.strengths[0, order],
        defence=ratings.strengths[1, order],
        ratio=ratio[order],
        low=ratio[order] / reach,
        high=ratio[order] * reach,
        matches=model.certainty.matches[order],
        group=ratings.groups[order] + 1,
    )
    hidden = int((ratings.is_rated & ~is_shown).sum())
    return Ranking(teams=teams, hidden=hidden, unrated=model.summary.unrated, model=model.about())


def _is_well_known(model: Model) -> Bools:
    """Still playing, and with a rating that is not much rougher than is usual."""
    errors, matches = model.certainty.ratio_error, model.certainty.matches
    # A tiny group is never idle and has narrow intervals, as it is only compared with itself.
    is_tiny_group = sums(model.ratings.groups, matches) < min(_TINY_GROUP, matches.sum() / 100)
    is_active = model.ratings.is_rated & ~model.certainty.is_idle
    is_active &= ~is_tiny_group[model.ratings.groups]
    usual = np.sort(errors[is_active])[is_active.sum() // 2] if is_active.any() else 0
    is_known: Bools = is_active & (errors <= max(_ROUGH_ERROR, _ROUGHER_THAN_USUAL * usual))
    return is_known
