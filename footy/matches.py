"""Results and fixtures as arrays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from footy.arrays import Array, Bools, Dates, Floats, Ints

MAX_ROWS = 5_000_000
MAX_TEAMS = 100_000
MAX_SCORE = 1_000


@dataclass(frozen=True)
class Labels:
    """A text for each match, stored as a position in `names`. The empty text is unknown."""

    codes: Ints
    names: tuple[str, ...]

    def __getitem__(self, rows: Ints | Bools | slice) -> "Labels":
        return Labels(self.codes[rows], self.names)

    def where(self, is_wanted: Callable[[str], object]) -> Bools:
        """Which matches have such a label."""
        found: Bools = np.array([bool(is_wanted(name)) for name in self.names])[self.codes]
        return found

    def texts(self) -> Array:
        return np.array(self.names, object)[self.codes]

    def commonest(self) -> list[str]:
        """The names in use, the most used first."""
        counts = np.bincount(self.codes)
        order = np.argsort(-counts, kind="stable")
        return [self.names[code] for code in order if counts[code] and self.names[code]]

    def groups(self) -> dict[int, Ints]:
        """The rows that have each code, in order."""
        order = np.argsort(self.codes, kind="stable")
        codes, starts = np.unique(self.codes[order], return_index=True)
        return dict(zip(codes.tolist(), np.split(order, starts[1:]), strict=True))

    @classmethod
    def unknown(cls, count: int) -> "Labels":
        return cls(np.zeros(count, np.intp), ("",))


@dataclass(frozen=True)
class Matches:
    """One column for each match. In two-row arrays the home side comes first.

    `measures` may hold `shots`, `shots_on_target` and `xg` (2, n), decimal `odds` for home,
    draw and away (3, n), and `total_odds` for over and under 2.5 goals (2, n). `walkover` and
    `shoot_out` (2, n) are 1 for the side that won one and 0 for the other. `withdrawn` (2, n) is 1
    for a side that the row may say has withdrawn, and `unawarded` for both sides of a walkover
    that names no winner. Unknown values are NaN, as are the goals of a fixture. `countries` has a
    club's, by its name, where that is known.
    """

    teams: tuple[str, ...]
    sides: Ints
    goals: Floats
    dates: Dates
    neutral: Bools
    competition: Labels
    season: Labels
    round: Labels
    measures: Mapping[str, Floats] = field(default_factory=dict)
    countries: Mapping[str, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.dates)

    def __getitem__(self, rows: Ints | Bools | slice) -> Self:
        if not isinstance(rows, slice) and rows.dtype == bool:
            rows = np.flatnonzero(rows)

        def columns(values: Array) -> Array:
            return values[:, rows] if isinstance(rows, slice) else values.take(rows, axis=1)

        return replace(
            self,
            sides=columns(self.sides),
            goals=columns(self.goals),
            dates=self.dates[rows],
            neutral=self.neutral[rows],
            competition=self.competition[rows],
            season=self.season[rows],
            round=self.round[rows],
            measures={name: columns(values) for name, values in self.measures.items()},
        )

    @property
    def is_played(self) -> Bools:
        played: Bools = ~np.isnan(self.goals[0])
        return played

    @property
    def is_walkover(self) -> Bools:
        if "walkover" not in self.measures:
            return np.zeros(len(self), bool)
        walkovers: Bools = ~np.isnan(self.measures["walkover"][0])
        return walkovers

    def marked(self, measure: str) -> Bools:
        """The sides (2, n) that have a 1 in such a measure as `walkover`."""
        return np.asarray(self.measures.get(measure, np.zeros(self.sides.shape)) == 1)

    @property
    def outcomes(self) -> Ints:
        """0 for a home win, 1 for a draw and 2 for an away win."""
        outcomes: Ints = (1 - np.sign(self.goals[0] - self.goals[1])).astype(np.intp)
        return outcomes

    @property
    def weights(self) -> Floats | float:
        """The user's own weight for each match."""
        return self.measures["weight"][0] if "weight" in self.measures else 1.0

    def covariates(self, names: Sequence[str]) -> Floats:
        """The user's covariates for each side, (names, 2, n); NaN where they are not known."""
        values = np.full((len(names), 2, len(self)), np.nan)
        for row, name in zip(values, names, strict=True):
            row[:] = self.measures.get(f"covariate {name}", np.nan)
        return values

    def appearances(self) -> Ints:
        return np.bincount(self.sides.ravel(), minlength=len(self.teams))

    def date_range(self) -> tuple[str | None, str | None]:
        known = self.dates[~np.isnat(self.dates)]
        return (str(known.min()), str(known.max())) if len(known) else (None, None)

    def describe(self, row: int) -> str:
        """Such as "Rovers 2-1 City on 2024-08-31"."""
        home, away = (self.teams[team] for team in self.sides[:, row])
        home_goals, away_goals = self.goals[:, row]
        score = "v" if np.isnan(home_goals) else f"{home_goals:.0f}-{away_goals:.0f}"
        date = "" if np.isnat(self.dates[row]) else f" on {self.dates[row]}"
        return f"{home} {score} {away}{date}"

    def results(self) -> Self:
        """The matches that were really played, in order. A walkover says nothing of strength."""
        return self.in_order(self.is_played & ~self.is_walkover)

    def in_order(self, wanted: Bools) -> Self:
        """The wanted matches by date, with teams numbered as they first appear.

        So the matches before any date, and their teams, are each a leading slice.
        """
        played = np.flatnonzero(wanted)
        ordered = self[played[np.argsort(self.dates[played], kind="stable")]]
        in_turn = ordered.sides.T.ravel()
        first_seen = np.full(len(self.teams), len(in_turn))
        np.minimum.at(first_seen, in_turn, np.arange(len(in_turn)))
        order = np.argsort(first_seen)
        teams = tuple(self.teams[team] for team in order[: np.sum(first_seen < len(in_turn))])
        return replace(ordered, teams=teams, sides=np.argsort(order)[ordered.sides])
