"""The forecast of a match: before it, during it, or as a knock-out tie."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, TypedDict

import numpy as np

from footy.api.fixture_file import FixtureFile
from footy.api.fixture_rates import RESULTS, Blended, FixtureRates, ResultChances, blend_columns
from footy.api.fixtures import AwayOption, HomeOption, Match, rates_for
from footy.api.in_play import InPlay, Live, Moment, Score, goals_in, in_extra_time_at, moment_of
from footy.api.public import forbid, public
from footy.api.result import (
    Cell,
    FirstRows,
    Json,
    ModelUsed,
    Result,
    as_json,
    flat,
    rows_of,
    with_none_for_nan,
)
from footy.arrays import Array, Floats
from footy.options import About
from footy.probability.clock import FULL_TIME, LONGEST_STOPPAGE, tie_chances
from footy.probability.grid import GoalRates, ScoreGrid, best_cells
from footy.probability.intervals import result_intervals
from footy.reading.options import Source
from footy.wording import option

if TYPE_CHECKING:
    import pandas as pd

_TIE_KEYS = ("home_advances", "away_advances", "extra_time", "shoot_out")
_LIKELIEST = 5
_NEGLIGIBLE = 1e-16


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class State(InPlay, Match):
    """Knock-out ties"""

    extra_time: Annotated[
        bool, About("A minute from 90 to 100 is in extra time. Minutes 101 to 130 always are.")
    ] = False
    knockout: Annotated[bool, About("Add the chance of going through.")] = False
    first_leg: Annotated[
        Score | None, About("The first leg, with the goals of the team now at home first.", "2-1")
    ] = None

    @property
    def is_tie(self) -> bool:
        return self.knockout or self.first_leg is not None

    @property
    def moment(self) -> Moment:
        moment = moment_of(self, self.first_leg)
        if not self.extra_time and moment.minute <= FULL_TIME + LONGEST_STOPPAGE:
            return moment
        return in_extra_time_at(moment, self.is_tie)


@dataclass(frozen=True, repr=False, eq=False)
class PredictRequest(State):
    home: HomeOption = None
    away: AwayOption = None


class Goals(TypedDict):
    home: float
    away: float


class ResultIntervals(TypedDict):
    """Each is the `[low, high]` that holds the true chance 80% of the time."""

    home_win: list[float]
    draw: list[float]
    away_win: list[float]


class ScoreChance(TypedDict):
    home_goals: int
    away_goals: int
    probability: float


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
    blend: Blended | None
    model: ModelUsed | None
    league: str | None
    grid: Floats | None = field(repr=False)

    def to_dict(self) -> dict[str, Json]:
        margins = {str(margin): chance for margin, chance in self.goal_difference.items()}
        return super().to_dict() | as_json({"goal_difference": margins})

    def rows(self) -> list[dict[str, Cell]]:
        names = ("date", "home", "away", "neutral", *RESULTS, "expected_goals")
        tie = {} if self.knockout is None else dict(self.knockout)
        return [
            flat({name: getattr(self, name) for name in names} | tie) | blend_columns(self.blend)
        ]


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
            "date": fixtures.date_texts(),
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
        if blend := fixtures.blend:
            added = {"market_weight": blend.weights}
            for source, chances in (("model", blend.model), ("market", blend.market)):
                added |= {f"{source}_{name}": chances[at] for at, name in enumerate(RESULTS)}
            columns |= {name: with_none_for_nan(values) for name, values in added.items()}
        return columns | {"league": fixtures.league_names()}

    def rows(self) -> list[dict[str, Cell]]:
        return rows_of(dict[str, Cell], **self.columns())

    def _first_rows(self, count: int) -> FirstRows:
        first = replace(self, fixtures=self.fixtures.part(slice(count)), notes=[])
        return first.rows(), len(self.fixtures)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.columns())


@public(PredictRequest)
def predict(request: PredictRequest) -> Forecast:
    """Forecast a match between two teams, or from `rates` or `odds`."""
    fixtures = rates_for(request.home, request.away, None, request, request.moment)
    return _forecasts(fixtures, request, fixtures.notes)[0]


@dataclass(frozen=True, repr=False, eq=False)
class FixturesRequest(State, FixtureFile):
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


def _forecasts(fixtures: FixtureRates, state: State, notes: list[str]) -> list[Forecast]:
    moment = state.moment
    rates, now, live = moment.to_come(fixtures.rates), moment.score, moment.live
    goals = rows_of(
        Goals,
        **dict(zip(("home", "away"), rates.expected_goals() + np.array(now)[:, None], strict=True)),
    )
    ties, intervals = _ties(fixtures, rates, state), _intervals(fixtures, rates, now)
    on_neutral_ground = _on_neutral_ground(fixtures, live is None and ties[0] is None)

    leagues, models = fixtures.league_names(), _model_for_each(fixtures)
    forecasts: dict[int, Forecast] = {}
    for batch, grid in rates.grids(now):
        results, margins = grid.result().T.tolist(), grid.margin.values.tolist()
        likeliest = likeliest_scores(grid) if rates.family.has_scores else None
        for column, at in enumerate(batch.tolist()):
            chances = zip(margins, grid.margin.chances[:, column].tolist(), strict=True)
            home_win, draw, away_win = results[column]
            blend = fixtures.blended_from(at)  # the model's uncertainty and venues are not its own
            forecasts[at] = Forecast(
                **fixtures.heading(at),
                home_win=home_win,
                draw=draw,
                away_win=away_win,
                intervals=None if blend else intervals[at],
                expected_goals=goals[at],
                goal_difference={
                    margin: chance for margin, chance in chances if chance > _NEGLIGIBLE
                },
                likeliest_scores=likeliest[column] if likeliest else None,
                on_neutral_ground=None if blend else on_neutral_ground[at],
                live=live,
                knockout=ties[at],
                blend=blend,
                model=models[at],
                league=leagues[at],
                grid=grid.cells[:, :, column] if likeliest else None,
                notes=notes,
            )
    return [forecasts[at] for at in range(len(forecasts))]


def _model_for_each(fixtures: FixtureRates) -> list[ModelUsed | None]:
    """One fixture's forecast must not repeat what is said of every team in a long file."""
    model = fixtures.model
    if model is None or "idle" not in model or len(fixtures) == 1:
        return [model] * len(fixtures)
    idle, dates = set(model["idle"]), model.get("last_matches", {})
    return [
        {
            **model,
            "idle": [team for team in teams if team in idle],
            "last_matches": {team: dates[team] for team in teams if team in dates},
        }
        for teams in fixtures.names.tolist()
    ]


def likeliest_scores(grid: ScoreGrid) -> list[list[ScoreChance]]:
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


def _ties(fixtures: FixtureRates, to_come: GoalRates, state: State) -> list[Tie | None]:
    if not state.is_tie:
        return [None] * len(fixtures)
    moment = state.moment
    chances = tie_chances(to_come, fixtures.rates, moment.aggregate, moment.is_extra_time)
    first_leg = None if state.first_leg is None else list(goals_in("first_leg", state.first_leg))
    return [
        *rows_of(
            Tie, **dict(zip(_TIE_KEYS, chances, strict=True)), first_leg=[first_leg] * len(fixtures)
        )
    ]
