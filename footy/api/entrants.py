"""The teams in a question: who they are in the model, who is new, and any what-ifs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from footy.api.model import BUNDLED_MODELS, Model, load
from footy.api.result import ModelUsed
from footy.arrays import Array, Bools, Floats, Ints
from footy.clubs import clubs_called
from footy.errors import FootyError, UsageError, require_between
from footy.options import About, as_texts
from footy.ratings import NEWCOMER
from footy.reading.options import Team
from footy.teams import TeamIndex, plain_text, team_key, telling_words
from footy.wording import command, listed, option

_ADJUSTMENT = re.compile(r"(attack|defen[cs]e)=([-+]?\d+\.?\d*)%")
_WIDEST_ADJUSTMENT = 90
_MOST_SUGGESTED = 20
_MOST_NAMED = 500

AdjustOption = Annotated[
    str | Sequence[str] | None,
    About("What if a team's attack or defence changed? A minus weakens it.", "TEAM:attack=-15%"),
]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class WhatIfs:
    """What if"""

    newcomer: Annotated[
        Team | Sequence[Team] | None,
        About("Rate a team with no results as a typical newcomer.", "TEAM"),
    ] = None
    adjust: AdjustOption = None


class Entrants(NamedTuple):
    """`teams` are positions in the ratings. `factors` (2, teams) multiplies attack and defence."""

    names: list[str]
    teams: Ints
    factors: Floats
    adjustments: list[str]

    def what_ifs(self, sides: Ints, is_adjusted: Bools | bool = True) -> Floats:
        """Factors on the rates of `sides` (2, n), from the what-ifs of those marked."""
        attack, defence = np.where(is_adjusted, self.factors[:, sides], 1.0)
        return np.asarray(attack * defence[::-1])

    def used_with(self, model: Model) -> ModelUsed:
        is_new = self.teams == NEWCOMER
        is_idle = model.certainty.is_idle[self.teams] & ~is_new
        used = model.about()
        used["newcomers"] = [self.names[at] for at in np.flatnonzero(is_new)]
        used["adjustments"] = self.adjustments
        used["idle"] = [self.names[at] for at in np.flatnonzero(is_idle)]
        if dates := model.certainty.last_matches:
            pairs = zip(self.names, self.teams.tolist(), strict=True)
            used["last_matches"] = {
                name: day for name, team in pairs if team != NEWCOMER and (day := dates[team])
            }
        return used


def find_entrants(
    model: Model, names: Sequence[str], options: WhatIfs, countries: Mapping[str, str] | None = None
) -> Entrants:
    """`countries` has those of any clubs whose country is known."""
    ratings, where = model.ratings, model.description
    newcomers = _newcomers(options)
    new_at = [newcomers.get(name) for name in names]
    found = _positions(model, names, newcomers, countries or {})
    if unknown := [name for name, at in zip(names, found, strict=True) if at is None]:
        raise _unknown_teams(model, unknown)
    teams = np.array(found, np.intp)
    linked = set(ratings.groups[teams[teams != NEWCOMER]].tolist())
    for name in newcomers.names:
        if (at := ratings.index.get(name)) is not None and ratings.groups[at] in linked:
            raise FootyError(f"{name} has results in {where}, so it is not a newcomer.")
    if newcomers.names and NEWCOMER not in teams:
        raise UsageError(
            f"{option('newcomer')} has no effect, as {newcomers.names[0]} is not playing."
        )
    shown = [
        ratings.index.spelt_as_asked(name, team) if new is None else newcomers.names[new]
        for name, team, new in zip(names, teams.tolist(), new_at, strict=True)
    ]
    return with_adjustments(shown, teams, options.adjust, ratings.countries)


def _newcomers(options: WhatIfs) -> TeamIndex:
    return TeamIndex([plain_text(name) for name in as_texts(options.newcomer)])


def _positions(
    model: Model, names: Sequence[str], newcomers: TeamIndex, countries: Mapping[str, str]
) -> list[int | None]:
    index = model.ratings.index
    return [
        index.get(name, countries.get(name, "")) if newcomers.get(name) is None else NEWCOMER
        for name in names
    ]


def unknown_and_comparable(
    model: Model, names: Sequence[str], sides: Ints, options: WhatIfs, countries: Mapping[str, str]
) -> tuple[set[str], Bools]:
    """The names that the model lacks, and which fixtures have two teams on one scale."""
    found = _positions(model, names, _newcomers(options), countries)
    is_known = np.array([at is not None for at in found])[sides]
    teams = np.array([NEWCOMER if at is None else at for at in found])[sides]
    ratings, is_new = model.ratings, teams == NEWCOMER
    is_linked = (ratings.groups[teams[0]] == ratings.groups[teams[1]]) | is_new.any(axis=0)
    unknown = {name for name, at in zip(names, found, strict=True) if at is None}
    return unknown, (is_known & (ratings.is_rated[teams] | is_new)).all(axis=0) & is_linked


def why_unrated(model: Model, fixtures: Array, unknown: set[str]) -> str:
    """For fixtures' names, (n, 2), that the model cannot forecast."""
    reasons = []
    if names := [name for name in dict.fromkeys(fixtures.ravel()) if name in unknown]:
        reasons.append(f"Not in {model.description}: {_with_suggestions(model, names)}.")
    if apart := [" v ".join(pair) for pair in fixtures if not unknown.intersection(pair)]:
        reasons.append(f"Not on one scale in {model.description}: {listed(apart)}.")
    return " ".join(reasons)


def _with_suggestions(model: Model, names: list[str]) -> str:
    shown = list(names)
    for at, name in enumerate(names[:_MOST_SUGGESTED]):
        close = model.ratings.index.suggestions(name)
        if clubs_called(team_key(name)):  # a real club's name is no slip for one spelt like it
            close = [other for other in close if telling_words(other) & telling_words(name)]
        if close:
            shown[at] = f"{name} (did you mean {close[0]}?)"
    return listed(shown, _MOST_NAMED)


def _unknown_teams(model: Model, names: list[str]) -> FootyError:
    index = model.ratings.index
    advice = f"If it has no results yet, add {option('newcomer', names[0])}."
    if model.name in BUNDLED_MODELS:
        advice += f" For your own league, run {command('fit')} on its results."
    for other in BUNDLED_MODELS.keys() - {model.name}:
        if load(other).ratings.index.get(names[0]) is not None:
            where = f"the bundled {BUNDLED_MODELS[other]} ratings ({option('model', other)})"
            advice = f"That name is in {where}. {advice}"
    if names[1:]:
        advice += f" Also unknown: {_with_suggestions(model, names[1:])}."
    return index.unknown(names[0], model.description, advice)


def with_adjustments(
    names: list[str], teams: Ints, adjust: str | Sequence[str] | None, countries: Sequence[str]
) -> Entrants:
    """A minus always weakens: the team scores that much less, or concedes that much more."""
    factors, described = np.ones((2, len(names))), []
    own = [countries[team] if countries and team != NEWCOMER else "" for team in teams.tolist()]
    for text in as_texts(adjust):
        name, _, changes = text.rpartition(":")
        found = [
            _ADJUSTMENT.fullmatch(part) for part in changes.lower().replace(" ", "").split(",")
        ]
        if not (name and all(found)):
            raise UsageError(
                f"{option('adjust')} takes TEAM:attack=-15% or TEAM:defence=-10%, not '{text}'."
            )
        team = TeamIndex(names, own).find(name, "this forecast", f"Check {option('adjust')}.")
        for change in filter(None, found):
            percent = float(change[2])
            require_between(
                f"A percentage in {option('adjust')}",
                percent,
                -_WIDEST_ADJUSTMENT,
                _WIDEST_ADJUSTMENT,
            )
            row, verb = 0, "scores"
            if change[1] != "attack":
                row, verb, percent = 1, "concedes", -percent
            factors[row, team] *= 1 + percent / 100
            described.append(
                f"{names[team]} {verb} {abs(percent):g}% {'more' if percent >= 0 else 'less'}"
            )
    return Entrants(names, teams, factors, described)
