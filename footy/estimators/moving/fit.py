"""One fit of one kind of team, from top to bottom: its priors, its terms, and their optimum."""

from copy import copy
from dataclasses import replace
from functools import cached_property

import numpy as np

from footy.arrays import Floats, Ints
from footy.drift import YEAR
from footy.estimators.covariates import centred_covariates
from footy.estimators.draws import draw_corrections
from footy.estimators.moving import model
from footy.estimators.moving.evidence import Evidence, gather_evidence, log_rates
from footy.estimators.moving.history import MatchHistory
from footy.estimators.moving.paths import Paths
from footy.estimators.moving.solver import Optimum, Problem
from footy.estimators.settings import Settings
from footy.estimators.shapes import better_shape
from footy.probability.families import CorrectedPoisson, Family

_TOLERANCE = 1e-4  # of the log posterior; it leaves chances within about 0.001 of the optimum's
_SHAPE_ROUNDS = 8
_DRAW_MEMORY = 4 * YEAR
# A team counts in its group's average by how lately it played; less patiently in a league.
_RECENT_DAYS = {True: 150, False: 730}
_RUN_IN_DAYS, _RUN_IN_WEIGHT = 28, 0.1  # the weight returns to 1 over as many days before
_SUMMER_SETS_IN = (16, 75)  # days without a match; slowly, so that no forecast jumps
_RETURN_DAYS = 500  # over which an absent club's rating fades to a joiner's


class MovingFit:
    """`wanted` is the day that each team's rating is for. `earlier` is a fit to start from."""

    def __init__(
        self, history: MatchHistory, settings: Settings, wanted: Floats, earlier: "MovingFit | None"
    ) -> None:
        self.history, self.settings = history, settings
        self._set_priors(Paths(history, settings, history.days_until(wanted)))
        self.weights = self._match_weights()
        self.family: Family = settings.family()
        self.evidence = self._evidence(self.family)

        terms = model.team_terms(history, self.paths, self.strength, self.pace)
        terms |= model.competition_terms(history, self.paths, settings)
        if self.evidence.shares:
            terms |= model.finishing_terms(history, self.paths, terms["strength"])
        centred, self.covariate_means = centred_covariates(history.matches, settings.covariates)
        terms |= model.covariate_terms(settings.covariates, centred)

        self.problem: Problem = Problem(
            terms, model.trades_among(terms, history), len(history.days)
        )
        start = self.problem.means.copy()
        if earlier is not None:
            start = self.problem.start_from(earlier.problem, earlier.optimum.point)
        self.optimum: Optimum = self._solve(start)
        self.rates = np.exp(log_rates(self.optimum.predictors))

    def _set_priors(self, paths: Paths) -> None:
        self.paths, self.strength, self.pace = paths, paths.strength(), paths.pace()
        self.run_in_weights = self._run_in_weights()

    def on(self, wanted: Floats) -> "MovingFit":
        """For other days. The same matches need no new solving, unless they now weigh less."""
        moved = copy(self)
        moved._set_priors(self.paths.further_on(self.history.days_until(wanted)))
        if np.array_equal(moved.run_in_weights, self.run_in_weights):
            return moved
        return MovingFit(self.history, self.settings, wanted, self)

    def _match_weights(self) -> Floats:
        history, constants = self.history, self.history.constants
        weights = np.where(history.is_friendly, constants.friendly_weight, 1.0)[
            history.competitions
        ]
        if self.settings.half_life is not None:
            weights *= np.exp2(-history.ages / self.settings.half_life)
        return np.asarray(weights * history.matches.weights * self.run_in_weights)

    def _run_in_weights(self) -> Floats | float:
        """Below 1 for priced matches among the last of a season that is over.

        Ratings follow odds closely, and those matches are priced and played by what is at stake.
        """
        history, is_priced = self.history, self.paths.is_priced
        if is_priced is None or not history.constants.has_leagues:
            return 1.0
        is_over = np.interp(self.paths.ahead, _SUMMER_SETS_IN, (0, 1))[history.spells]
        days_left = history.spell_ends[history.spells] - history.days
        in_run_in = (is_over * np.clip(2 - days_left / _RUN_IN_DAYS, 0, 1)).max(axis=0)
        return np.asarray(_RUN_IN_WEIGHT ** (in_run_in * is_priced))

    def _evidence(self, family: Family) -> Evidence:
        history = self.history
        scale = self.paths.scale[history.match_groups]
        return gather_evidence(
            history.matches,
            self.weights,
            "goals" in self.settings.use,
            family,
            scale,
            history.constants,
        )

    def _solve(self, start: Floats) -> Optimum:
        """A family's own parameter and the ratings take turns."""
        optimum = self.problem.solve(self.evidence, start, _TOLERANCE)
        if self.family.poisson_ratings or not self.family.shape_name:
            return optimum
        goals, steps = self.history.matches.goals.astype(np.intp), optimum.steps
        for _ in range(_SHAPE_ROUNDS):
            rates = np.exp(log_rates(optimum.predictors))
            family = better_shape(self.family, goals, rates, self.weights)
            if abs(family.shape - self.family.shape) < 1e-5:
                break
            self.family, self.evidence = family, self._evidence(family)
            optimum = self.problem.solve(self.evidence, optimum.point, _TOLERANCE)
            steps += optimum.steps
        return replace(optimum, steps=steps)

    def last_spells(self) -> Ints:
        """Each team's last spell, or -1 if all its matches are too old to count."""
        spells = np.full(len(self.history.groups), -1)
        spells[self.history.spell_teams] = np.arange(len(self.history.spell_teams))
        return spells

    def activity(self) -> Floats:
        """How much each spell counts in its group's average."""
        history = self.history
        idle = np.maximum(history.present[history.spell_groups] - history.spell_ends, 0)
        recency = np.exp(-((idle / _RECENT_DAYS[history.constants.has_leagues]) ** 2))
        activity: Floats = recency * np.minimum(history.spell_goals[0], 30) + 1e-12
        return activity

    def absence(self) -> Floats:
        """For each spell, how far its club has gone from its own rating to a joiner's, 0 to 1."""
        history = self.history
        league_present = np.full(len(history.competition_groups), -np.inf)
        if history.constants.has_leagues:  # which some of its clubs may outlast in a cup
            np.maximum.at(league_present, history.competitions, history.days)
        else:
            np.maximum.at(league_present, history.latest_leagues, history.spell_ends)
        away = league_present[history.latest_leagues] - history.spell_ends
        was_regular = history.spell_goals[0] >= 20
        return np.asarray(
            -np.expm1(
                -np.maximum(away - history.constants.longest_absence / 2, 0) / _RETURN_DAYS * 3
            )
            * was_regular
        )

    @cached_property
    def strength_information(self) -> Floats:
        return self.problem.information("strength", self.optimum.slopes.curvatures)

    @cached_property
    def shapes(self) -> Floats:
        """The family's parameter in each competition."""
        history, groups = self.history, self.history.competition_groups
        if self.settings.family is not CorrectedPoisson:
            return np.full(len(groups), self.family.shape)
        goals = history.matches.goals
        is_whole = (goals == np.floor(goals)).all(axis=0)  # xG in place of goals has no draws
        weights = self.weights * np.exp(-history.ages / _DRAW_MEMORY) * is_whole
        return draw_corrections(goals, self.rates, weights, history.competitions, groups)
