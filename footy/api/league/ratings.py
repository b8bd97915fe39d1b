"""The ratings that play out a season: fitted on the files, or from the user's model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import numpy as np

from footy.api.entrants import Entrants, WhatIfs, find_entrants, with_adjustments
from footy.api.league.rules import LeagueFormat
from footy.api.model import Model, as_model
from footy.api.public import forbid, names_in
from footy.api.sections import is_mens_team
from footy.api.simulation.rated_teams import RatedTeams
from footy.api.sources import add_warnings, extras_for, read_results
from footy.arrays import Ints
from footy.errors import FootyError
from footy.estimators.fitting import fit_matches
from footy.estimators.settings import Fitting, settings_from
from footy.options import About, PathLike, optional_day
from footy.ratings import NEWCOMER
from footy.reading.options import Reading, Source
from footy.reading.reader import MatchData, read_matches
from footy.wording import counted, listed, option

OwnModelOption = Annotated[
    Model | PathLike | None, About("Use this model's ratings, and fit none.", "PATH")
]


def read_season(
    source: Source,
    reading: Reading,
    fitting: Fitting,
    what_ifs: WhatIfs,
    model: Model | PathLike | None,
) -> MatchData:
    """The dates limit the fit alone: the table needs the whole season, and its fixtures."""
    whole, extras = replace(reading, since=None, before=None), extras_for(settings_from(fitting))
    if model is None:
        forbid(what_ifs, ["newcomer"], f"without {option('model')}: a fit finds its own newcomers")
        return read_results(source, whole, extras)
    not_refitted = f"with {option('model')}, which is not refitted"
    forbid(reading, ["since"], not_refitted)
    forbid(fitting, names_in(Fitting), not_refitted)
    data = read_matches(source, whole, extras)
    add_warnings(data)
    return data


class SeasonRatings:
    def __init__(
        self,
        data: MatchData,
        league: LeagueFormat,
        reading: Reading,
        fitting: Fitting,
        what_ifs: WhatIfs,
        model: Model | PathLike | None,
    ) -> None:
        self.data, self.label, self.what_ifs = data, league.season.labels[-1], what_ifs
        self.since, self.settings = optional_day("since", reading.since), settings_from(fitting)
        self.model = None if model is None else as_model(model)

    def of_teams(self, day: np.datetime64 | None, teams: Sequence[str]) -> RatedTeams:
        """From the results before the day, or from all."""
        if self.model is None:
            model, notes = self._fit(day)
            entrants = _with_newcomers(model, teams, self.what_ifs)
        else:
            model, notes = self.model, _note_on_hindsight(self.model, day)
            index, qualifiers = model.ratings.index, self.data.qualifiers
            names = [index.qualified(name, qualifiers.get(name, ())) for name in teams]
            self._require_own_section(model, teams, names)
            entrants = find_entrants(model, names, self.what_ifs, self.data.matches.countries)
        group = int(model.ratings.groups[entrants.teams.max()])
        league = model.ratings.competition_named(self.label, group)
        return RatedTeams(model, entrants, league, notes)

    def _require_own_section(self, model: Model, teams: Sequence[str], names: list[str]) -> None:
        """A club's women or youth must not take its men's rating. `names` are the model's."""
        for team, name in zip(teams, names, strict=True):
            section = self.data.sections.get(team)
            at = model.ratings.index.get(name) if section else None
            if at is not None and is_mens_team(model, at, [self.label]):
                raise FootyError(
                    f"This season's {team} ({section}) is not the men's team of that name in "
                    f"{model.description}. Leave out {option('model')}, to fit these results."
                )

    def _fit(self, before: np.datetime64 | None) -> tuple[Model, list[str]]:
        known, notes = self.data.matches, []
        if before is not None:
            if undated := np.isnat(known.dates[known.is_played]).sum():
                notes.append(
                    f"{counted(undated, 'result')} with no date count as after {option('before')}."
                )
            known = known[known.dates < before]
        if self.since is not None:
            known = known[known.dates >= self.since]
        if not len(known.results()):
            raise FootyError(
                "There are no results in those dates to fit. Add earlier seasons' files."
            )
        fitted = fit_matches(known, self.settings, before)
        return Model(contents=fitted, notes=fitted.notes), notes + fitted.notes


def _with_newcomers(model: Model, names: Sequence[str], what_ifs: WhatIfs) -> Entrants:
    """A club with no results, or none linked to most of the league, is a newcomer."""
    ratings = model.ratings
    teams: Ints = np.array(
        [NEWCOMER if (at := ratings.index.get(name)) is None else at for name in names]
    )
    is_known = teams != NEWCOMER
    if not is_known.any():
        raise FootyError("None of this season's teams has a result to be rated by.")
    if model.summary.prior:
        main = np.bincount(ratings.groups[teams[is_known]]).argmax()
        teams[ratings.groups[teams] != main] = NEWCOMER
        strays = [name for name, team in zip(names, teams, strict=True) if team == NEWCOMER]
        if 2 * len(strays) > len(teams):
            raise FootyError(
                f"Too few results link the teams ({listed(strays, 3)}). Add last season's file."
            )
    return with_adjustments(list(names), teams, what_ifs.adjust, ratings.countries)


def _note_on_hindsight(model: Model, before: np.datetime64 | None) -> list[str]:
    last_date = model.summary.last_date
    if before is None or last_date is None or last_date < str(before):
        return []
    return [f"The model has seen matches up to {last_date}, which is after {option('before')}."]
