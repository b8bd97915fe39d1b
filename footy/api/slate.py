"""Fixtures with their goal rates: what forecasts, markets and picks are all made from."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypedDict

import numpy as np

from footy.api.report import Row
from footy.arrays import Array, Bools, Floats, Ints
from footy.errors import FootyError, UsageError, require_between
from footy.probability.families import Family
from footy.probability.grid import MAX_RATE
from footy.ratings import NEWCOMER, Ratings
from footy.teams import TeamIndex, plain_text
from footy.wording import listed

_ADJUSTMENT = re.compile(r"(attack|defen[cs]e)=([-+]?\d+\.?\d*)%")
_WIDEST_ADJUSTMENT = 90


class TeamOptions(TypedDict, total=False):
    """`newcomer` names teams with no results. `adjust` takes texts like "Brazil:attack=-15%"."""

    newcomer: str | Sequence[str] | None
    adjust: str | Sequence[str] | None


@dataclass(frozen=True)
class Slate:
    """`about` says where the rates came from. `neutral_rates` are the same on neutral ground."""

    names: Array  # (fixtures, 2)
    neutral: Bools
    rates: Floats
    family: Family
    about: Row | None = None
    neutral_rates: Floats | None = None
    dates: Sequence[str | None] | None = None
    prices: Mapping[str, Floats] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of_rates(cls, rates: Sequence[float], neutral: bool) -> "Slate":
        if len(rates) != 2:
            raise UsageError("--rates takes two rates: the home side's, then the away side's.")
        for rate in rates:
            require_between("Each of --rates", rate, 0, MAX_RATE)
        return cls(
            np.array([("Home", "Away")], object),
            np.array([neutral]),
            np.array(rates, float)[:, None],
            Family(),
        )

    def heading(self, at: int) -> Row:
        home, away = self.names[at]
        date = self.dates[at] if self.dates else None
        return {"date": date, "home": home, "away": away, "neutral": bool(self.neutral[at])}

    def require_scores(self, what: str) -> None:
        if not self.family.has_scores:
            raise FootyError(
                f"The {self.family.name} family models only the margin, so it cannot give {what}. "
                "Fit another --family."
            )


def as_texts(value: str | Sequence[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else list(value or ())


@dataclass(frozen=True)
class Cast:
    """The teams in a question: their names, their positions in the ratings, and what-ifs.

    `factors` multiplies each team's attack and defence, (2, teams).
    """

    names: list[str]
    teams: Ints
    factors: Floats
    adjustments: list[str]

    @classmethod
    def of(cls, ratings: Ratings, names: Sequence[str], where: str, options: TeamOptions) -> "Cast":
        newcomers = TeamIndex([plain_text(name) for name in as_texts(options.get("newcomer"))])
        found = [ratings.index.get(name) if newcomers.get(name) is None else None for name in names]
        linked = {ratings.groups[at] for at in found if at is not None}
        for name in newcomers.names:
            if (at := ratings.index.get(name)) is not None and ratings.groups[at] in linked:
                raise FootyError(f"{name} has results in {where}, so it is not a --newcomer.")
        unknown = [
            n for n, at in zip(names, found, strict=True) if at is None and newcomers.get(n) is None
        ]
        if unknown:
            advice = f'If it has no results yet, add --newcomer "{unknown[0]}".'
            guesses = (
                name + "".join(f" ({close}?)" for close in ratings.index.suggestions(name)[:1])
                for name in unknown[1:20]
            )
            others = f" Also unknown: {listed(guesses)}." if unknown[1:] else ""
            ratings.index.find(unknown[0], where, advice + others)
        teams = np.array([NEWCOMER if at is None else at for at in found], np.intp)
        shown = [
            newcomers.names[newcomers.find(name, where)] if at is None else ratings.teams[at]
            for name, at in zip(names, found, strict=True)
        ]
        return cls(shown, teams, np.ones((2, len(names))), []).adjusted(options.get("adjust"))

    def adjusted(self, adjust: str | Sequence[str] | None) -> "Cast":
        """A minus always weakens: the team scores that much less, or concedes that much more."""
        factors, described = self.factors.copy(), []
        for text in as_texts(adjust):
            name, _, changes = text.rpartition(":")
            found = [
                _ADJUSTMENT.fullmatch(part) for part in changes.lower().replace(" ", "").split(",")
            ]
            if not (name and all(found)):
                raise UsageError(
                    f"--adjust takes TEAM:attack=-15% or TEAM:defence=-10%, not '{text}'."
                )
            team = TeamIndex(self.names).find(name, "this forecast", "Check --adjust.")
            for change in filter(None, found):
                is_defence, percent = change[1] != "attack", float(change[2])
                require_between(
                    "A percentage in --adjust", percent, -_WIDEST_ADJUSTMENT, _WIDEST_ADJUSTMENT
                )
                percent *= -1 if is_defence else 1
                factors[int(is_defence), team] *= 1 + percent / 100
                described.append(
                    f"{self.names[team]} {'concedes' if is_defence else 'scores'} "
                    f"{abs(percent):g}% {'more' if percent >= 0 else 'less'}"
                )
        return replace(self, factors=factors, adjustments=described)

    def about(self) -> Row:
        new = [name for name, team in zip(self.names, self.teams, strict=True) if team == NEWCOMER]
        return {"newcomers": new, "adjustments": self.adjustments}

    def rates(self, ratings: Ratings, sides: Ints, at_home: Bools) -> Floats:
        """For pairs of positions in `names`."""
        teams = self.teams[sides]
        names = np.array(self.names, object)[sides]
        for name in names[0, names[0] == names[1]]:
            raise FootyError(f"{name} cannot play itself. Name two different teams.")
        is_doubtful = (ratings.groups[teams[0]] != ratings.groups[teams[1]]) | ~ratings.is_rated[
            teams
        ].all(0)
        for pair in teams.T[is_doubtful]:
            ratings.require_comparable(pair)
        rates: Floats = (
            ratings.rates(teams, at_home) * self.factors[0, sides] * self.factors[1, sides[::-1]]
        )
        return rates
