"""The forecast of a match: before it, during it, or as a knock-out tie."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, TypedDict

import numpy as np

from footy.api.fixtures import AwayOption, FixtureRates, HomeOption, Match, rates_for
from footy.api.public import forbid, public
from footy.api.result import Cell, Json, ModelUsed, Result, as_json, flat, rows_of
from footy.arrays import Array, Floats
from footy.errors import UsageError
from footy.options import About
from footy.probability.clock import FULL_TIME, LONGEST_STOPPAGE, in_extra_time, in_play, tie_chances
from footy.probability.grid import GoalRates, ScoreGrid, best_cells
from footy.probability.intervals import result_intervals
from footy.reading.options import Reading, Source
from footy.wording import option

if TYPE_CHECKING:
    import pandas as pd

RESULTS = ("home_win", "draw", "away_win")
_TIE_KEYS = ("home_advances", "away_advances", "extra_time", "shoot_out")
_LIKELIEST = 5
_NEGLIGIBLE = 1e-16

Score = str | tuple[int, int]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class State(Match):
    """During and after the match"""

    score: Annotated[Score | None, About("The score so far, for live chances.", "1-0")] = None
    minute: Annotated[
        float | None,
        About(
            "The minute of play. 45 is half-time, 91 to 100 are stoppage time, and in a knock-out "
            "tie 101 to 130 are extra time and its stoppage time.",
            "N",
        ),
    ] = None
    extra_time: Annotated[
        bool, About("The minute is in extra time, though it is from 90 to 100.")
    ] = False
    knockout: Annotated[bool, About("Add the chance of going through.")] = False
    first_leg: Annotated[
        Score | None, About("The first leg, with the goals of the team now at home first.", "2-1")
    ] = None

    @property
    def is_tie(self) -> bool:
        return self.knockout or self.first_leg is not None

    @property
    def is_extra_time(self) -> bool:
        return self.extra_time or (self.minute or 0) > FULL_TIME + LONGEST_STOPPAGE


@dataclass(frozen=True, repr=False, eq=False)
class PredictRequest(State):
    home: HomeOption = None
    away: AwayOption = None


class Goals(TypedDict):
    home: float
    away: float


class ResultChances(TypedDict):
    home_win: float
    draw: float
    away_win: float


class ResultIntervals(TypedDict):
    """Each is the `[low, high]` that holds the true chance 80% of the time."""

    home_win: list[float]
    draw: list[float]
    away_win: list[float]


class ScoreChance(TypedDict):
    home_goals: int
    away_goals: int
    probability: float


class Live(TypedDict):
    """In `extra_time`, the forecast's results and scores are those at the end of it."""

    minute: float
    extra_time: bool
    home_goals: int
    away_goals: int


class Tie(TypedDict):
    home_advances: float
    away_advances: float
    extra_time: float
    shoot_out: float
    first_leg: list[int] | None


@dataclass(frozen=True, kw_only=True, eq=False)
class Forecast(Result):
    """`grid[i, j]` is the chance of i more home and j more away goals; None for a margin family."""

    date: str | None
    home: str
    away: str
    neutral: bool
    home_win: float
    draw: float
    away_win: float
    intervals: ResultIntervals | None
    expected_goals: Goals
    goal_difference: dict[int, float]
    likeliest_scores: list[ScoreChance] | None
    on_neutral_ground: ResultChances | None
    live: Live | None
    knockout: Tie | None
    model: ModelUsed | None
    grid: Floats | None = field(repr=False)

    def to_dict(self) -> dict[str, Json]:
        margins = {str(margin): chance for margin, chance in self.goal_difference.items()}
        return super().to_dict() | as_json({"goal_difference": margins})

    def rows(self) -> list[dict[str, Cell]]:
        names = ("date", "home", "away", "neutral", *RESULTS, "expected_goals")
        tie = {} if self.knockout is None else dict(self.knockout)
        return [flat({name: getattr(self, name) for name in names} | tie)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Forecasts(Result):
    """`rows` and `to_frame` are quick; `predictions` builds each fixture's whole forecast."""

    model: ModelUsed | None
    fixtures: FixtureRates = field(repr=False)
    state: State = field(repr=False)

    @cached_property
    def predictions(self) -> list[Forecast]:
        return _forecasts(self.fixtures, self.state, [])

    def to_dict(self) -> dict[str, Json]:
        return (
            as_json({"predictions": [each.to_dict() for each in self.predictions]})
            | super().to_dict()
        )

    def columns(self) -> dict[str, Array]:
        """The CSV's columns."""
        fixtures, goals = self.fixtures, self.fixtures.rates.expected_goals()
        home, away = fixtures.names.T
        columns: dict[str, Array] = {
            "date": np.array(fixtures.dates, object),
            "home": home,
            "away": away,
            "neutral": fixtures.neutral,
        }
        columns |= zip(RESULTS, fixtures.rates.result_chances(), strict=True)
        columns |= {"expected_goals_home": goals[0], "expected_goals_away": goals[1]}
        if self.state.knockout:
            columns |= zip(
                _TIE_KEYS, tie_chances(fixtures.rates, fixtures.rates, (0, 0)), strict=True
            )
        return columns

    def rows(self) -> list[dict[str, Cell]]:
        return rows_of(dict[str, Cell], **self.columns())

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.columns())


@public(PredictRequest)
def predict(request: PredictRequest) -> Forecast:
    """Forecast a match between two teams, or from `rates`."""
    fixtures = rates_for(request.home, request.away, None, request)
    return _forecasts(fixtures, request, fixtures.notes)[0]


@dataclass(frozen=True, repr=False, eq=False)
class FixturesRequest(State, Reading):
    fixtures: Annotated[Source, About("The fixtures: a file's unplayed rows, or else all of them.")]


@public(FixturesRequest)
def predict_fixtures(request: FixturesRequest) -> Forecasts:
    """Forecast every fixture in a file or DataFrame."""
    forbid(
        request,
        ("score", "minute", "extra_time", "first_leg"),
        f"with {option('fixtures')}: it is for one match",
    )
    fixtures = rates_for(None, None, request.fixtures, request)
    return Forecasts(fixtures=fixtures, state=request, model=fixtures.model, notes=fixtures.notes)


def _goals(parameter: str, score: Score | None) -> tuple[int, int]:
    if score is None:
        return 0, 0
    from footy.reading.scores import read_score

    text = score if isinstance(score, str) else "-".join(map(str, score))
    try:
        found = read_score(text)
        return int(found.first), int(found.second)
    except ValueError:
        raise UsageError(f"{option(parameter)} needs a score such as 2-1, not '{text}'.") from None


def _to_come(
    rates: GoalRates, state: State, now: tuple[int, int], aggregate: tuple[int, int]
) -> GoalRates:
    """The rates for the rest of normal time or, once it has begun, of extra time."""
    if state.minute is None and (state.score is not None or state.extra_time):
        given = "extra_time" if state.extra_time else "score"
        raise UsageError(f"{option(given)} needs {option('minute')}.")
    minute = state.minute or 0
    if not state.is_extra_time:
        return in_play(rates, minute, now, aggregate)
    if not state.is_tie:
        raise UsageError(
            f"Without {option('knockout')} or {option('first_leg')} there is no extra time, and "
            f"{option('minute')} is from 0 to {FULL_TIME + LONGEST_STOPPAGE}."
        )
    to_come, lead = in_extra_time(rates, minute, aggregate), aggregate[0] - aggregate[1]
    # The side ahead must have scored its whole lead in this match, and since minute 90.
    if abs(lead) > (now[lead < 0] if minute > FULL_TIME else 0):
        raise UsageError(
            f"Extra time needs a tie that was level after 90 minutes, which {now[0]}-{now[1]} in "
            f"minute {minute:g} rules out. {option('score')} is this match's, with any goals in "
            "extra time."
        )
    return to_come


def _forecasts(fixtures: FixtureRates, state: State, notes: list[str]) -> list[Forecast]:
    now, leg = _goals("score", state.score), _goals("first_leg", state.first_leg)
    aggregate = (now[0] + leg[0], now[1] + leg[1])
    rates = _to_come(fixtures.rates, state, now, aggregate)
    live = _live(state, now)
    goals = rows_of(
        Goals,
        **dict(zip(("home", "away"), rates.expected_goals() + np.array(now)[:, None], strict=True)),
    )
    ties, intervals = _ties(fixtures, rates, state, aggregate), _intervals(fixtures, rates, now)
    on_neutral_ground = _on_neutral_ground(fixtures, live is None and ties[0] is None)

    forecasts: dict[int, Forecast] = {}
    for batch, grid in rates.grids(now):
        results, margins = grid.result().T.tolist(), grid.margin.values.tolist()
        likeliest = _likeliest_scores(grid) if rates.family.has_scores else None
        for column, at in enumerate(batch.tolist()):
            chances = zip(margins, grid.margin.chances[:, column].tolist(), strict=True)
            home_win, draw, away_win = results[column]
            forecasts[at] = Forecast(
                **fixtures.heading(at),
                home_win=home_win,
                draw=draw,
                away_win=away_win,
                intervals=intervals[at],
                expected_goals=goals[at],
                goal_difference={
                    margin: chance for margin, chance in chances if chance > _NEGLIGIBLE
                },
                likeliest_scores=likeliest[column] if likeliest else None,
                on_neutral_ground=on_neutral_ground[at],
                live=live,
                knockout=ties[at],
                model=fixtures.model,
                grid=grid.cells[:, :, column] if likeliest else None,
                notes=notes,
            )
    return [forecasts[at] for at in range(len(forecasts))]


def _live(state: State, now: tuple[int, int]) -> Live | None:
    if state.minute is None:
        return None
    return Live(
        minute=state.minute, extra_time=state.is_extra_time, home_goals=now[0], away_goals=now[1]
    )


def _likeliest_scores(grid: ScoreGrid) -> list[list[ScoreChance]]:
    home, away, chances = best_cells(grid.cells, _LIKELIEST)
    columns = (home + grid.score[0], away + grid.score[1], chances)
    return [
        rows_of(ScoreChance, home_goals=home_goals, away_goals=away_goals, probability=probability)
        for home_goals, away_goals, probability in zip(
            *(each.tolist() for each in columns), strict=True
        )
    ]


def _on_neutral_ground(fixtures: FixtureRates, is_wanted: bool) -> list[ResultChances | None]:
    if fixtures.on_neutral_ground is None or not is_wanted:
        return [None] * len(fixtures)
    rows = rows_of(
        ResultChances,
        **dict(zip(RESULTS, fixtures.on_neutral_ground.result_chances(), strict=True)),
    )
    return [
        None if is_neutral else row for row, is_neutral in zip(rows, fixtures.neutral, strict=True)
    ]


def _intervals(
    fixtures: FixtureRates, rates: GoalRates, score: tuple[int, int]
) -> list[ResultIntervals | None]:
    if fixtures.variances is None:
        return [None] * len(fixtures)
    return [
        *rows_of(
            ResultIntervals,
            **dict(zip(RESULTS, result_intervals(rates, fixtures.variances, score), strict=True)),
        )
    ]


def _ties(
    fixtures: FixtureRates, to_come: GoalRates, state: State, aggregate: tuple[int, int]
) -> list[Tie | None]:
    if not state.is_tie:
        return [None] * len(fixtures)
    chances = tie_chances(to_come, fixtures.rates, aggregate, state.is_extra_time)
    first_leg = None if state.first_leg is None else list(_goals("first_leg", state.first_leg))
    return [
        *rows_of(
            Tie, **dict(zip(_TIE_KEYS, chances, strict=True)), first_leg=[first_leg] * len(fixtures)
        )
    ]
