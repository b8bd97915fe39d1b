"""Teams in order of attack / defence."""

from dataclasses import dataclass

import numpy as np

from footy.api.report import Report, Row, records
from footy.errors import require_between
from footy.probability.scoring import Z_95
from footy.ratings import Ratings, Records

_ROUGH_ERROR = 0.45  # of log(attack / defence); about what ten matches give
_ROUGHER_THAN_USUAL = 1.5


@dataclass(frozen=True, kw_only=True)
class Ranking(Report):
    """`low` and `high` are the ratio's 95% interval. `hidden` counts the teams left out."""

    teams: list[Row]
    hidden: int
    unrated: dict[str, str]
    model: Row

    main_table = "teams"


def rank_teams(
    ratings: Ratings,
    known: Records,
    unrated: dict[str, str],
    about: Row,
    top: int | None,
    everyone: bool,
) -> Ranking:
    if top is not None:
        require_between("--top", top, 1, 1e9)
    error, shown = known.ratio_error, ratings.is_rated.copy()
    if not everyone:
        shown &= ~known.is_idle
        usual = np.sort(error[shown])[shown.sum() // 2] if shown.any() else 0
        shown &= error <= max(_ROUGH_ERROR, _ROUGHER_THAN_USUAL * usual)
    ratio = ratings.strengths[0] / ratings.strengths[1]
    order = np.lexsort((-ratio, ratings.groups))
    order = order[shown[order]]
    places = (
        1 + np.arange(len(order)) - np.searchsorted(ratings.groups[order], ratings.groups[order])
    )
    order, places = (values[places <= (top or len(order))] for values in (order, places))
    reach = np.exp(np.minimum(Z_95 * error[order], 50))
    teams = records(
        rank=places,
        team=[ratings.teams[team] for team in order],
        attack=ratings.strengths[0, order],
        defence=ratings.strengths[1, order],
        ratio=ratio[order],
        low=ratio[order] / reach,
        high=ratio[order] * reach,
        matches=known.matches[order],
        group=ratings.groups[order] + 1,
    )
    return Ranking(
        teams=teams, hidden=int((ratings.is_rated & ~shown).sum()), unrated=unrated, model=about
    )
