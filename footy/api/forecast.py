"""The forecast of a match: before it, during it, or as a knock-out tie."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np

from footy.api.report import Report, Row, flatten, records
from footy.api.slate import Slate
from footy.arrays import Floats
from footy.errors import UsageError
from footy.probability.clock import chasing, level_tie_chances, share_left
from footy.probability.grid import ScoreGrid, grids, result_chances
from footy.reading.scores import read_score

if TYPE_CHECKING:
    import pandas as pd

_TIE_KEYS = ("home_advances", "away_advances", "extra_time", "shoot_out")
_LIKELIEST = 5
_NEGLIGIBLE = 1e-16
RESULTS = ("home_win", "draw", "away_win")

Score = str | tuple[int, int]


class MatchState(TypedDict, total=False):
    """Scores give the first-named team's goals first, in `first_leg` too."""

    score: Score | None
    minute: float | None
    knockout: bool
    first_leg: Score | None


@dataclass(frozen=True, kw_only=True)
class Forecast(Report):
    """`grid[i, j]` is the chance of i more home and j more away goals; None for a margin family."""

    date: str | None
    home: str
    away: str
    neutral: bool
    home_win: float
    draw: float
    away_win: float
    expected_goals: dict[str, float]
    goal_difference: dict[int, float]
    likeliest_scores: list[Row] | None
    on_neutral_ground: dict[str, float] | None
    live: Row | None
    knockout: Row | None
    model: Row | None
    grid: Floats | None = field(repr=False, compare=False)

    def to_dict(self) -> Row:
        margins = {str(margin): chance for margin, chance in self.goal_difference.items()}
        return super().to_dict() | {"goal_difference": margins}

    def rows(self) -> list[Row]:
        names = ("date", "home", "away", "neutral", *RESULTS, "expected_goals")
        return [
            dict(flatten({name: getattr(self, name) for name in names} | (self.knockout or {})))
        ]


@dataclass(frozen=True, kw_only=True)
class Forecasts(Report):
    """`rows` and `to_frame` are quick; `predictions` builds each fixture's whole forecast."""

    model: Row | None
    slate: Slate = field(repr=False)
    state: MatchState = field(repr=False)

    @cached_property
    def predictions(self) -> list[Forecast]:
        return forecast_all(self.slate, self.state)

    def to_dict(self) -> Row:
        return {"predictions": [each.to_dict() for each in self.predictions]} | super().to_dict()

    def columns(self) -> dict[str, Any]:
        slate, (home, away) = self.slate, self.slate.names.T
        goals = slate.family.expected_goals(slate.rates)
        columns: dict[str, Any] = {
            "date": slate.dates,
            "home": home,
            "away": away,
            "neutral": slate.neutral,
        }
        columns |= zip(RESULTS, result_chances(slate.family, slate.rates), strict=True)
        columns |= {"expected_goals_home": goals[0], "expected_goals_away": goals[1]}
        for name in _TIE_KEYS if self.state.get("knockout") else ():
            columns[name] = [each.knockout and each.knockout[name] for each in self.predictions]
        return columns

    def rows(self) -> list[Row]:
        return records(**self.columns())

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.columns())


def _goals(option: str, score: Score) -> tuple[int, int]:
    text = score if isinstance(score, str) else "-".join(map(str, score))
    try:
        found = read_score(text)
        return int(found.first), int(found.second)
    except ValueError:
        raise UsageError(f"{option} needs a score such as 2-1, not '{text}'.") from None


def forecast_all(slate: Slate, state: MatchState) -> list[Forecast]:
    score, minute, first_leg = state.get("score"), state.get("minute"), state.get("first_leg")
    if score is not None and minute is None:
        raise UsageError("--score needs --minute.")
    now = _goals("--score", score or (0, 0))
    leg = None if first_leg is None else _goals("--first-leg", first_leg)
    aggregate = (now[0] + leg[0], now[1] + leg[1]) if leg else now
    share = share_left(minute or 0)
    family, rates = (
        slate.family.in_play(share, now[0] == now[1]),
        slate.rates * share * chasing(aggregate if minute else now),
    )
    live = (
        None if minute is None else {"minute": minute, "home_goals": now[0], "away_goals": now[1]}
    )
    expected = (family.expected_goals(rates) + np.array(now)[:, None]).T.tolist()
    is_knockout = state.get("knockout") or leg is not None
    on_neutral = None
    if slate.neutral_rates is not None and not (live or is_knockout):
        on_neutral = result_chances(family, slate.neutral_rates).T.tolist()

    forecasts: dict[int, Forecast] = {}
    for batch, grid in grids(family, rates, now):
        results, margins = grid.result().T.tolist(), grid.margin.values.tolist()
        ties = _ties(slate, grid, slate.rates[:, batch], leg) if is_knockout else None
        likeliest = _likeliest(grid) if family.has_scores else None
        for column, at in enumerate(batch.tolist()):
            chances = zip(margins, grid.margin.chances[:, column].tolist(), strict=True)
            home_win, draw, away_win = results[column]
            forecasts[at] = Forecast(
                **slate.heading(at),
                home_win=home_win,
                draw=draw,
                away_win=away_win,
                expected_goals={"home": expected[at][0], "away": expected[at][1]},
                goal_difference={margin: p for margin, p in chances if p > _NEGLIGIBLE},
                likeliest_scores=likeliest[column] if likeliest else None,
                on_neutral_ground=dict(zip(RESULTS, on_neutral[at], strict=True))
                if on_neutral and not slate.neutral[at]
                else None,
                live=live,
                knockout=ties[column] if ties else None,
                model=slate.about,
                grid=grid.cells[:, :, column] if family.has_scores else None,
            )
    return [forecasts[at] for at in range(len(forecasts))]


def best_cells(values: Floats, count: int, score: tuple[int, int], name: str) -> list[list[Row]]:
    """For each fixture, the scores at which `values` (home, away, fixtures) is highest."""
    flat = np.ascontiguousarray(values.reshape(-1, values.shape[2]).T)
    fixtures, found = np.arange(len(flat)), []
    left = flat.round(14)  # so that equal values are ordered by score, not by rounding error
    for _ in range(count):
        best = left.argmax(axis=1)
        left[fixtures, best] = -1
        home, away = np.divmod(best, values.shape[1])
        found.append(
            records(
                home_goals=home + score[0],
                away_goals=away + score[1],
                **{name: flat[fixtures, best]},
            )
        )
    return [list(row) for row in zip(*found, strict=True)]


def _likeliest(grid: ScoreGrid) -> list[list[Row]]:
    return best_cells(grid.cells, _LIKELIEST, grid.score, "probability")


def _ties(
    slate: Slate, grid: ScoreGrid, rates: Floats, first_leg: tuple[int, int] | None
) -> list[Row]:
    lead = grid.margin.values + (first_leg[0] - first_leg[1] if first_leg else 0)
    ahead, level = (lead > 0) @ grid.margin.chances, (lead == 0) @ grid.margin.chances
    goes_through, shoot_out = level_tie_chances(slate.family.expected_goals(rates))
    home = np.minimum(ahead + level * goes_through, 1)
    return records(
        home_advances=home,
        away_advances=1 - home,
        extra_time=level,
        shoot_out=level * shoot_out,
        first_leg=[first_leg and list(first_leg)] * len(home),
    )
