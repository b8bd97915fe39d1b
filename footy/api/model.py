"""A fitted model, as programs use it."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, partial
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import numpy as np

from footy.api.forecast import Forecast, MatchState, forecast_all
from footy.api.ranking import Ranking, rank_teams
from footy.api.report import Report, Row
from footy.api.slate import Cast, Slate, TeamOptions
from footy.arrays import Bools, Ints
from footy.options import PathLike
from footy.ratings import NEWCOMER, Ratings, Records, Summary
from footy.reading.options import Reading, ReadOptions, Source, check_names
from footy.storage import model_file
from footy.teams import BUNDLED
from footy.wording import counted

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_MODEL = Path("footy-model.json")
BUNDLED_NAME = "bundled"


class PredictOptions(TeamOptions, MatchState, total=False):
    pass


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Model(Report):
    """From `footy.fit` or `footy.load`."""

    ratings: Ratings
    make_records: Callable[[], Records]
    summary: Summary
    name: str = "fitted"
    read: Row = field(default_factory=dict)

    def __post_init__(self) -> None:
        """`fit` announces the notes, so that a copy does not repeat them."""

    def __repr__(self) -> str:
        return f"<Model of {len(self.teams)} teams, {self.matches} matches, {self.family}>"

    @cached_property
    def records(self) -> Records:
        return self.make_records()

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
    def home_advantage(self) -> float:
        """How many times more a side scores at home than away, against the same opponent."""
        return self.ratings.home_advantage

    @property
    def family(self) -> str:
        return self.ratings.family.name

    @property
    def family_parameters(self) -> dict[str, float]:
        family = self.ratings.family
        return {family.shape_name: family.shape} if family.shape_name else {}

    def about(self) -> Row:
        summary = self.summary
        return {
            "name": self.name,
            "last_date": summary.last_date,
            "family": self.family,
            "source": summary.source,
        }

    def to_dict(self) -> Row:
        return {
            **asdict(self.summary),
            "teams": len(self.teams),
            "groups": int(self.ratings.groups.max()) + 1,
            "converged": True,  # a fit that does not converge raises
            "home_advantage": self.home_advantage,
            "family": self.family,
            "family_parameters": self.family_parameters,
            "read": self.read,
            "model": self.about(),
            "notes": self.notes,
        }

    def save(self, path: PathLike = DEFAULT_MODEL) -> None:
        """Atomically, and never over a file that is not a model."""
        model_file.save(Path(path), self.ratings, self.records, self.summary)

    def predict(
        self, home: str, away: str, neutral: bool = False, **options: Unpack[PredictOptions]
    ) -> Forecast:
        check_names(options, PredictOptions)
        return forecast_all(self.match_slate(home, away, neutral, options), options)[0]

    def ranking(self, top: int | None = None, all: bool = False) -> Ranking:
        return rank_teams(self.ratings, self.records, self.summary.unrated, self.about(), top, all)

    def rank(self, top: int | None = None, all: bool = False) -> "pd.DataFrame":
        """The first `top` of each group. `all` adds teams with too little recent evidence."""
        return self.ranking(top, all).to_frame()

    def cast(self, names: Sequence[str], options: TeamOptions) -> Cast:
        where = {BUNDLED_NAME: "the bundled international ratings", "fitted": "the model"}
        return Cast.of(self.ratings, names, where.get(self.name, self.name), options)

    def match_slate(self, home: str, away: str, neutral: bool, options: TeamOptions) -> Slate:
        return self._slate([home, away], np.array([[0], [1]]), np.array([neutral]), options)

    def fixtures_slate(
        self, source: Source, neutral: bool, options: TeamOptions, reading: ReadOptions
    ) -> Slate:
        """The unplayed rows of a file or, if it has none, all its rows."""
        from footy.reading.reader import read_matches

        data = read_matches(source, Reading(**reading))
        matches, notes = data.matches, data.notes
        if 0 < (played := int(matches.is_played.sum())) < len(matches):
            matches = matches[~matches.is_played]
            notes.append(f"Left out {counted(played, 'match')} already played.")
        elif played:
            notes.append("Every row has a result. They are forecast all the same.")
        if any("odds" in report.columns for report in data.files):
            odds = matches.measures.get("odds", np.full((1, len(matches)), np.nan))
            if lacking := int(np.isnan(odds[0]).sum()):
                notes.append(
                    f"No usable odds for {counted(lacking, 'match')}: it takes all three prices, "
                    "in one style, with a usual margin. `markets --odds` takes any."
                )
        used, sides = np.unique(matches.sides, return_inverse=True)
        names = [matches.teams[team] for team in used]
        names = [
            self.ratings.index.qualified(name, data.qualifiers.get(name, [])) for name in names
        ]
        slate = self._slate(names, sides, matches.neutral | neutral, options)
        days, day_of = np.unique(matches.dates, return_inverse=True)
        dates = np.array([None if np.isnat(day) else str(day) for day in days])[day_of].tolist()
        return replace(slate, dates=dates, prices=matches.measures, notes=notes)

    def _slate(
        self, names: Sequence[str], sides: Ints, neutral: Bools, options: TeamOptions
    ) -> Slate:
        cast, ratings = self.cast(names, options), self.ratings
        is_idle = self.records.is_idle[cast.teams] & (cast.teams != NEWCOMER)
        idle = list(compress(cast.names, is_idle))
        has_neutral = self.summary.neutral_matches and self.home_advantage != 1
        return Slate(
            np.array(cast.names, object)[sides.T],
            neutral,
            cast.rates(ratings, sides, ~neutral),
            ratings.family,
            self.about() | cast.about() | {"idle": idle},
            cast.rates(ratings, sides, np.zeros_like(neutral)) if has_neutral else None,
        )


def load(path: PathLike | None = None) -> Model:
    """A model file, or "bundled". By default, footy-model.json if it is here, else the bundled."""
    if path is None:
        path = DEFAULT_MODEL if DEFAULT_MODEL.exists() else BUNDLED_NAME
    file = BUNDLED / "internationals.json" if path == BUNDLED_NAME else Path(path)
    ratings, records, summary = model_file.load(file)
    return Model(
        ratings=ratings, make_records=partial(replace, records), summary=summary, name=str(path)
    )


def as_model(model: Model | PathLike | None) -> Model:
    return model if isinstance(model, Model) else load(model)
