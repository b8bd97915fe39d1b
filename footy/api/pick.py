"""The best score to enter in a prediction pool."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Annotated, NotRequired, TypedDict, cast

import numpy as np

from footy.api.fixture_file import FixtureFile
from footy.api.fixture_rates import Blended, FixtureRates, blend_columns
from footy.api.fixtures import (
    AwayOption,
    FixturesOption,
    HomeOption,
    Match,
    rates_for,
)
from footy.api.public import forbid, public
from footy.api.result import Cell, ModelUsed, Result, flat, rows_of
from footy.arrays import Ints
from footy.errors import FootyError, UsageError, require_choice
from footy.options import About
from footy.probability.clock import after_extra_time, after_shoot_out
from footy.probability.grid import GoalRates, ScoreGrid, best_cells
from footy.probability.pool import POOLS, USUAL_POINTS, Points, expected_points
from footy.wording import option

_SHOWN = 5


@dataclass(frozen=True, repr=False, eq=False)
class PickRequest(Match, FixtureFile):
    home: HomeOption = None
    away: AwayOption = None
    fixtures: FixturesOption = None
    points: Annotated[
        Mapping[str, float] | None,
        About(
            "The pool's points, by default exact=4,margin=3,result=2. A pick earns the best that "
            "it qualifies for, and any left out are 0. Add draw= if a draw of another score does "
            "not count as the right margin, and close= for the right result and a close score.",
            "RULES",
        ),
    ] = None
    pool: Annotated[
        str | None, About(f"Use a site's default points: {' or '.join(POOLS)}.", "NAME")
    ] = field(default=None, kw_only=True)
    knockout: Annotated[
        bool,
        About("Never pick a draw: extra time counts, and a shoot-out is one goal for its winner."),
    ] = field(default=False, kw_only=True)
    allow_draws: Annotated[
        bool, About("In a knock-out match, pick the score after 120 minutes, which may be a draw.")
    ] = field(default=False, kw_only=True)

    @property
    def bans_draws(self) -> bool:
        return self.knockout and not self.allow_draws


class ScorePick(TypedDict):
    home_goals: int
    away_goals: int
    expected_points: float
    probability: float


class Pick(ScorePick):
    date: str | None
    home: str
    away: str
    neutral: bool
    runners_up: NotRequired[list[ScorePick]]
    blend: NotRequired[Blended | None]
    league: NotRequired[str | None]


@dataclass(frozen=True, kw_only=True, eq=False)
class Picks(Result):
    """For one match, `picks` is its best scores in order. For a file, it is each fixture's best,
    with its `runners_up`. `rule` says in words what the `points` are given for. `blend`
    says what prices added, here for one match and in each pick for a file.
    """

    picks: list[Pick]
    points: dict[str, float]
    pool: str | None
    knockout: bool
    allow_draws: bool
    rule: str
    blend: Blended | None
    model: ModelUsed | None
    fixtures: FixtureRates = field(repr=False)

    def rows(self) -> list[dict[str, Cell]]:
        rows = [
            flat({key: value for key, value in each.items() if key not in ("blend", "league")})
            | blend_columns(each.get("blend", self.blend))
            for each in self.picks
        ]
        if self.fixtures.leagues is None:
            return rows
        blank = dict.fromkeys(key for row in rows for key in row)  # so that the league comes last
        pairs = zip(rows, self.picks, strict=True)
        return [blank | row | {"league": each["league"]} for row, each in pairs]


@public(PickRequest)
def pick(request: PickRequest) -> Picks:
    """The score that earns most on average in a prediction pool."""
    if not request.knockout:
        forbid(request, ["allow_draws"], f"without {option('knockout')}")
    pool = None if request.pool is None else request.pool.lower()
    points = _points(request, pool)
    fixtures = rates_for(request.home, request.away, request.fixtures, request)
    ranked = _best_scores(fixtures, points, request)
    picks: list[Pick]
    if fixtures.dates is None:
        picks = [cast(Pick, {**fixtures.heading(0), **score}) for score in ranked[0]]
    else:
        leagues = fixtures.league_names()
        picks = [
            cast(
                Pick, {**fixtures.heading(at), **best, "runners_up": others, "league": leagues[at]}
            )
            for at, (best, *others) in enumerate(ranked)
        ]
        for at, each in enumerate(picks if fixtures.blend else ()):
            each["blend"] = fixtures.blended_from(at)
    return Picks(
        picks=picks,
        points=asdict(points),
        pool=pool,
        knockout=request.knockout,
        allow_draws=not request.bans_draws,
        rule=_rule(points, request),
        blend=fixtures.blended_from(0) if fixtures.dates is None else None,
        model=fixtures.model,
        fixtures=fixtures,
        notes=fixtures.notes,
    )


def _points(request: PickRequest, pool: str | None) -> Points:
    if pool is not None:
        require_choice(option("pool"), pool, POOLS)
        forbid(request, ["points"], f"with {option('pool')}, which sets them")
        return POOLS[pool]
    if not request.points:
        return USUAL_POINTS
    for name in request.points:
        require_choice(f"A name in {option('points')}", name, asdict(USUAL_POINTS))
    if "draw" in request.points and request.bans_draws:
        raise UsageError(
            f"draw in {option('points')} has no effect with {option('knockout')}, which never "
            f"picks one. If the pool allows draws, add {option('allow_draws', True)}."
        )
    return Points.of(**request.points)


def _rule(points: Points, request: PickRequest) -> str:
    prizes = [(points.exact, "the score")]
    if points.close > points.result:
        close = "the result and a close score (one goal out, or two with the right margin)"
        prizes.append((points.close, close))
    if points.margin > points.result:
        prizes.append((points.margin, "the margin of a win"))
    prizes.append((points.result, "the winner"))
    paid = [f"{value:g} for {hit}" for value, hit in prizes if value]
    if not request.bans_draws:
        paid.append(f"{points.draw:g} for a draw of another score")
    rule = f"{', '.join(paid) or 'No points'}."
    if request.bans_draws:
        return f"{rule} No draws: extra time counts, and a shoot-out is one goal for its winner."
    return f"{rule} The score after any extra time counts." if request.knockout else rule


def _counted_scores(rates: GoalRates, request: PickRequest) -> Iterator[tuple[Ints, ScoreGrid]]:
    """Grids of the score that the pool counts."""
    goals = rates.expected_goals()
    for batch, grid in rates.grids():
        counted = after_extra_time(grid, goals[:, batch]) if request.knockout else grid
        yield batch, after_shoot_out(counted) if request.bans_draws else counted


def _best_scores(
    fixtures: FixtureRates, points: Points, request: PickRequest
) -> list[list[ScorePick]]:
    if not fixtures.rates.family.has_scores:
        raise FootyError(
            f"The {fixtures.rates.family.name} family models only the margin, so it cannot give "
            f"scores to pick. Fit another {option('family')}."
        )
    ranked = {}
    for batch, grid in _counted_scores(fixtures.rates, request):
        worth = expected_points(grid, points)
        if request.bans_draws:  # or one could tie with a win that earns nothing
            worth[np.diag_indices(min(worth.shape[:2]))] = -1
        home, away, earned = best_cells(worth, _SHOWN)
        chances = grid.cells[home, away, np.arange(len(batch))[:, None]]
        rows = rows_of(
            ScorePick,
            home_goals=home.ravel(),
            away_goals=away.ravel(),
            expected_points=earned.ravel(),
            probability=chances.ravel(),
        )
        for place, at in enumerate(batch.tolist()):
            ranked[at] = rows[place * _SHOWN : (place + 1) * _SHOWN]
    return [ranked[at] for at in range(len(fixtures))]
