"""A competition's teams in the ratings, and how each run draws their strength."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from footy.api.entrants import Entrants
from footy.api.model import Model
from footy.api.simulation.situation import Situation
from footy.arrays import Floats
from footy.competition.competition import Round
from footy.competition.sampling import RatingSampler, covariance_ahead, league_errors
from footy.competition.so_far import matches_left
from footy.ratings import NEWCOMER


class RatedTeams(NamedTuple):
    """`league` is the position in the ratings of the competition that they score as."""

    model: Model
    entrants: Entrants
    league: int
    notes: list[str]

    def sampler(self, situation: Situation, has_uncertainty: bool, is_cup: bool) -> RatingSampler:
        competition, ratings = situation.competition, self.model.ratings
        teams, covariance, shared = self.entrants.teams, None, None
        if has_uncertainty:
            matches = 2 * matches_left(competition, situation.real) / len(teams)
            if is_cup:
                matches += sum(isinstance(stage, Round) for stage in competition.stages)
                shared = league_errors(ratings, self.model.certainty, teams)
            ahead = np.full(len(teams), matches)
            covariance = covariance_ahead(ratings, self.model.certainty, teams, ahead)
        sampler = RatingSampler.of(ratings, teams, self.entrants.factors, covariance, self.league)
        return replace(sampler, shared=shared)

    def ratios(self) -> Floats:
        """Each team's attack / defence, as `rank` gives it; NaN for a newcomer."""
        teams = self.entrants.teams
        attack, defence = self.model.ratings.strengths[:, teams]
        return np.where(teams == NEWCOMER, np.nan, attack / defence)
