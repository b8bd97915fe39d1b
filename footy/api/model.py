"""A fitted model, as programs use it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Protocol, TypedDict

import numpy as np

from footy.api.result import FirstRows, Json, ModelUsed, Result, as_json, rows_of
from footy.arrays import Ints
from footy.clubs import BUNDLED
from footy.options import About, PathLike
from footy.ratings import Certainty, Ratings, Summary
from footy.reading.options import Team
from footy.storage import model_file
from footy.wording import counted

if TYPE_CHECKING:
    import pandas as pd

    from footy.api.predict import Forecast

DEFAULT_MODEL = Path("footy-model.json")
BUNDLED_NAME, CLUBS_NAME = "bundled", "clubs"
BUNDLED_MODELS = {BUNDLED_NAME: "international", CLUBS_NAME: "club"}
_UNSAVED = "fitted"


class Contents(Protocol):
    """A fit or a model file."""

    @property
    def ratings(self) -> Ratings: ...
    @property
    def certainty(self) -> Certainty: ...
    @property
    def summary(self) -> Summary: ...
    @property
    def appearances(self) -> Ints: ...


class CovariateRow(TypedDict):
    """A side's rate is multiplied by exp(coefficient * value). `mean` is the usual value."""

    name: str
    coefficient: float
    standard_error: float
    mean: float


class CompetitionRow(TypedDict):
    """`goals` is the total of two average sides of the group, on neutral ground."""

    competition: str
    group: int
    home_advantage: float
    goals: float
    shape: float


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Model(Result):
    """From `footy.fit` or `footy.load`. `read` counts what a fit passed over."""

    contents: Contents
    name: str = _UNSAVED
    read: Mapping[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """`fit` announces the notes, so that a copy does not repeat them."""

    def _heading(self) -> str:
        last = f" to {self.summary.last_date}" if self.summary.last_date else ""
        return (
            f"Model: {counted(len(self.teams), 'team')}, {counted(self.matches, 'match')}{last}, "
            f"{self.family}, home advantage {self.home_advantage:.2f}"
        )

    def _first_rows(self, count: int) -> FirstRows:
        from footy.api.rank import rank

        return rank(self)._first_rows(count)

    @property
    def ratings(self) -> Ratings:
        return self.contents.ratings

    @property
    def certainty(self) -> Certainty:
        return self.contents.certainty

    @property
    def summary(self) -> Summary:
        return self.contents.summary

    @property
    def teams(self) -> tuple[str, ...]:
        return self.ratings.teams

    @property
    def matches(self) -> int:
        return self.summary.matches

    @property
    def log_likelihood(self) -> float:
        """Of the scores, factorials included, each match at the weight that the fit gave it."""
        return self.summary.log_likelihood

    @property
    def _main_league(self) -> int:
        return self.ratings.main_league(self.contents.appearances)

    @property
    def home_advantage(self) -> float:
        """How many times more a side scores at home than away, in the largest league."""
        for_hosts, for_visitors = self.ratings.competitions.venues[:, self._main_league]
        return float(for_hosts / for_visitors)

    @property
    def family(self) -> str:
        return self.ratings.family.name

    @property
    def family_parameters(self) -> dict[str, float]:
        """In the largest league."""
        family = self.ratings.family_in(self._main_league)
        return {family.shape_name: family.shape} if family.shape_name else {}

    @property
    def covariates(self) -> list[CovariateRow]:
        return [
            CovariateRow(name=name, coefficient=coefficient, standard_error=error, mean=mean)
            for name, coefficient, error, mean in self.ratings.covariates
        ]

    @property
    def competitions(self) -> list[CompetitionRow]:
        table = self.ratings.competitions
        named = np.flatnonzero([bool(name) for name in table.names])
        return rows_of(
            CompetitionRow,
            competition=[table.names[at] for at in named],
            group=table.groups[named] + 1,
            home_advantage=(table.venues[0] / table.venues[1])[named],
            goals=2 * table.base_rates[named],
            shape=table.shapes[named],
        )

    @property
    def description(self) -> str:
        """What to call it in a message."""
        if self.name in BUNDLED_MODELS:
            return f"the bundled {BUNDLED_MODELS[self.name]} ratings"
        return "the model" if self.name == _UNSAVED else self.name

    def about(self) -> ModelUsed:
        summary = self.summary
        return ModelUsed(
            name=self.name, last_date=summary.last_date, family=self.family, source=summary.source
        )

    def to_dict(self) -> dict[str, Json]:
        figures = {
            "teams": len(self.teams),
            "groups": int(self.ratings.groups.max()) + 1,
            "converged": True,  # a fit that does not converge raises
            "home_advantage": self.home_advantage,
            "one_goal_lead": list(self.summary.one_goal_lead),
            "family": self.family,
            "family_parameters": self.family_parameters,
            "covariates": self.covariates,
            "competitions": self.competitions,
            "read": dict(self.read),
            "model": self.about(),
            "notes": self.notes,
        }
        return as_json(self.summary._asdict() | figures)

    def save(self, path: PathLike = DEFAULT_MODEL) -> None:
        """Save to `path` atomically, and never over a file that is not a model."""
        model_file.save(Path(path), model_file.Stored(self.ratings, self.certainty, self.summary))

    def predict(self, home: Team, away: Team, neutral: bool = False, **options: Any) -> "Forecast":
        """Forecast `home` against `away`, at home unless `neutral`.

        The other `options` are those of `footy.predict`.
        """
        from footy.api.predict import predict

        return predict(home, away, model=self, neutral=neutral, **options)

    def rank(self, top: int | None = None, all: bool = False, **options: Any) -> "pd.DataFrame":
        """The first `top` of each group. `all` adds teams with too little recent evidence.

        The other `options` are those of `footy.rank`.
        """
        from footy.api.rank import rank

        return rank(self, top, all, **options).to_frame()


ModelOption = Annotated[
    Model | PathLike | None,
    About(
        f"A model file, '{BUNDLED_NAME}' for national teams, or '{CLUBS_NAME}'. By default "
        f"{DEFAULT_MODEL} if it is here, else the bundled ratings that know the teams.",
        "PATH",
    ),
]


def load(path: PathLike | None = None) -> Model:
    """Open the model file at `path`, or the "bundled" national teams or "clubs".

    By default it is footy-model.json if that is here, and otherwise the bundled ratings.
    """
    if path is None:
        path = DEFAULT_MODEL if DEFAULT_MODEL.exists() else BUNDLED_NAME
    if path == BUNDLED_NAME or (path == CLUBS_NAME and not Path(path).is_file()):
        file = BUNDLED / f"{BUNDLED_MODELS[str(path)]}s.json"
        return Model(contents=model_file.load_bundled(file), name=str(path))
    return Model(contents=model_file.load(Path(path)), name=str(path))


def as_model(model: Model | PathLike | None) -> Model:
    return model if isinstance(model, Model) else load(model)


def teams_known(model: Model, teams: Sequence[str]) -> int:
    """How many of the names mean one of its teams, or several."""
    index = model.ratings.index
    return sum(index.get(team) is not None or len(index.choices(team)) > 1 for team in teams)


def model_for(model: Model | PathLike | None, teams: Sequence[str]) -> Model:
    """The user's or, if there is none, whichever bundled one knows these teams better."""
    if model is not None or DEFAULT_MODEL.exists():
        return as_model(model)
    bundled = []
    for name in BUNDLED_MODELS:
        bundled.append(load(name))
        if all(bundled[-1].ratings.index.get(team) is not None for team in teams):
            return bundled[-1]

    def knowledge(model: Model) -> tuple[int, int]:
        index = model.ratings.index
        return teams_known(model, teams), sum(
            bool(index.suggestions(team)) + (index.get_typed(team) is not None)
            for team in teams[:2]
        )

    return max(bundled, key=knowledge)
