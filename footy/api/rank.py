"""Teams in order of attack / defence."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, TypedDict

import numpy as np

from footy.api.model import CLUBS_NAME, DEFAULT_MODEL, Model, ModelOption, as_model
from footy.api.model_leagues import find_league, league_averages
from footy.api.public import forbid, public
from footy.api.result import Cell, FirstRows, ModelUsed, Result, flat, rows_of
from footy.arrays import Bools, Floats, Ints, sums
from footy.errors import FootyError, require_between
from footy.options import About
from footy.probability.scoring import Z_95
from footy.wording import option

_SMALLEST_LEAGUE = 4
_TINY_GROUP = 20  # its teams' matches, added up
_ROUGH_ERROR = 0.45  # of log(attack / defence); about what ten matches give
_ROUGHER_THAN_USUAL = 1.5


@dataclass(frozen=True, repr=False, eq=False)
class RankRequest:
    model: ModelOption = None
    top: Annotated[int | None, About("Only so many of each group.", "N")] = None
    all: Annotated[bool, About("Also teams with too little recent evidence.")] = False
    _: KW_ONLY
    league: Annotated[
        str | None, About("Only the teams of this league, or of this country's best.", "NAME")
    ] = None
    leagues: Annotated[bool, About("Rank the leagues, by their average team.")] = False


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
    league: str
    country: str | None
    last_match: str | None


class RankedLeague(TypedDict):
    """`ratio` is the geometric mean of its teams'. `last_match` is that of a typical one."""

    rank: int
    league: str
    ratio: float
    low: float
    high: float
    teams: int
    group: int
    last_match: str | None


@dataclass(frozen=True, kw_only=True, eq=False)
class Ranking(Result):
    """`hidden` counts the teams left out. With `leagues`, there are no `teams`."""

    teams: list[RankedTeam]
    hidden: int
    unrated: dict[str, str]
    league: str | None = None
    leagues: list[RankedLeague] | None = None
    model: ModelUsed

    main_table = "teams"

    def rows(self) -> list[dict[str, Cell]]:
        return super().rows() if self.leagues is None else list(map(flat, self.leagues))

    def _first_rows(self, count: int) -> FirstRows:
        if self.leagues is None:
            return super()._first_rows(count)
        return self.rows()[:count], len(self.leagues)


@public(RankRequest)
def rank(request: RankRequest) -> Ranking:
    """Rank teams or leagues by attack / defence, each unconnected group apart."""
    if request.top is not None:
        require_between(option("top"), request.top, 1, 1e9)
    is_by_league = request.leagues or request.league is not None
    has_no_model = request.model is None and not DEFAULT_MODEL.exists()
    model = as_model(CLUBS_NAME if is_by_league and has_no_model else request.model)
    ratings, certainty = model.ratings, model.certainty
    errors = certainty.error_in_league if is_by_league else certainty.ratio_error
    is_shown = ratings.is_rated if request.all else _is_well_known(model, errors)
    if request.leagues:
        forbid(request, ["league"], f"with {option('leagues', True)}")
        leagues = _league_rows(model, is_shown, request.top)
        return Ranking(teams=[], hidden=0, unrated={}, leagues=leagues, model=model.about())
    is_wanted, name = ratings.is_rated, None
    if request.league is not None:
        league = find_league(ratings, request.league, is_shown)
        is_wanted, name = (
            is_wanted & (ratings.leagues == league),
            ratings.competitions.names[league],
        )
    return Ranking(
        teams=_team_rows(model, is_wanted & is_shown, request.top),
        hidden=int((is_wanted & ~is_shown).sum()),
        unrated=model.summary.unrated,
        league=name,
        model=model.about(),
    )


def _in_order(ratios: Floats, groups: Ints, is_shown: Bools, top: int | None) -> tuple[Ints, Ints]:
    """Those to show, and each one's place in its group."""
    order = np.lexsort((-ratios, groups))
    order = order[is_shown[order]]
    places = 1 + np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    is_kept = places <= (top or len(order))
    return order[is_kept], places[is_kept]


def _intervals(ratios: Floats, errors: Floats) -> dict[str, Floats]:
    reach = np.exp(np.minimum(Z_95 * errors, 50))
    return {"ratio": ratios, "low": ratios / reach, "high": ratios * reach}


def _team_rows(model: Model, is_shown: Bools, top: int | None) -> list[RankedTeam]:
    ratings, certainty = model.ratings, model.certainty
    ratios = ratings.strengths[0] / ratings.strengths[1]
    order, places = _in_order(ratios, ratings.groups, is_shown, top)

    def of_each(values: Sequence[str | None]) -> list[str | None]:
        return [values[team] or None if values else None for team in order.tolist()]

    return rows_of(
        RankedTeam,
        rank=places,
        team=of_each(ratings.teams),
        attack=ratings.strengths[0, order],
        defence=ratings.strengths[1, order],
        **_intervals(ratios[order], certainty.ratio_error[order]),
        matches=certainty.matches[order],
        group=ratings.groups[order] + 1,
        league=[ratings.competitions.names[league] for league in ratings.leagues[order].tolist()],
        country=of_each(ratings.countries),
        last_match=of_each(certainty.last_matches),
    )


def _league_rows(model: Model, is_shown: Bools, top: int | None) -> list[RankedLeague]:
    ratings, certainty, table = model.ratings, model.certainty, model.ratings.competitions
    sizes, ratios = league_averages(ratings, is_shown)
    is_league = (sizes >= _SMALLEST_LEAGUE) & np.array(list(map(bool, table.names)))
    if not is_league.any():
        raise FootyError(f"There are no named leagues in {model.description}.")
    order, places = _in_order(ratios, table.groups, is_league, top)
    members = [np.flatnonzero(is_shown & (ratings.leagues == league)) for league in order]
    dates = certainty.last_matches or (None,) * len(is_shown)
    errors = np.sqrt([certainty.league_variance[teams].max() for teams in members])
    return rows_of(
        RankedLeague,
        rank=places,
        league=[table.names[league] for league in order],
        **_intervals(ratios[order], errors),
        teams=sizes[order],
        group=table.groups[order] + 1,
        last_match=[
            sorted(dates[team] or "" for team in teams)[len(teams) // 2] or None
            for teams in members
        ],
    )


def _is_well_known(model: Model, errors: Floats) -> Bools:
    """Still playing, and with a rating that is not much rougher than is usual."""
    matches = model.certainty.matches
    # A tiny group is never idle and has narrow intervals, as it is only compared with itself.
    is_tiny_group = sums(model.ratings.groups, matches) < min(_TINY_GROUP, matches.sum() / 100)
    is_active = model.ratings.is_rated & ~model.certainty.is_idle
    is_active &= ~is_tiny_group[model.ratings.groups]
    usual = np.sort(errors[is_active])[is_active.sum() // 2] if is_active.any() else 0
    is_known: Bools = is_active & (errors <= max(_ROUGH_ERROR, _ROUGHER_THAN_USUAL * usual))
    return is_known
