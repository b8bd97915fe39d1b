"""One fit of one kind of team, from top to bottom: terms, solve, ratings."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property

import numpy as np

from footy.arrays import Floats, Ints, dot, sums
from footy.drift import YEAR
from footy.estimators.covariates import centred_covariates
from footy.estimators.draws import draw_corrections
from footy.estimators.moving import model
from footy.estimators.moving.evidence import Evidence, gather_evidence, log_rates
from footy.estimators.moving.history import History
from footy.estimators.moving.lapsed import place_lapsed
from footy.estimators.moving.paths import Paths
from footy.estimators.moving.solver import Optimum, Problem
from footy.estimators.settings import Settings
from footy.estimators.shapes import better_shape
from footy.probability.families import CorrectedPoisson, Family
from footy.ratings import Competitions, Covariate, Ratings

_TOLERANCE = 1e-4  # of the log posterior; it leaves chances within about 0.001 of the optimum's
_SHAPE_ROUNDS = 8
_DRAW_MEMORY = 4 * YEAR
# A team counts in its group's average by how lately it played; less patiently in a league.
_RECENT_DAYS = {True: 150, False: 730}
_NEWCOMER_CAUTION = 1.5  # at most; more would give an unknown side a fair chance against the best
_RUN_IN_DAYS, _RUN_IN_WEIGHT = 28, 0.1  # the weight returns to 1 over as many days before
_SUMMER_SETS_IN = (16, 75)  # days without a match; slowly, so that no forecast jumps
_RETURN_DAYS = 500  # over which an absent club's rating fades to a joiner's


class MovingFit:
    """`wanted` is the day that each team's rating is for. `earlier` is a fit to start from."""

    def __init__(
        self, history: History, settings: Settings, wanted: Floats, earlier: "MovingFit | None"
    ) -> None:
        self.history, self.settings = history, settings
        self._look_ahead(wanted)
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

    def _look_ahead(self, wanted: Floats) -> None:
        history = self.history
        ahead = np.maximum(wanted[history.spell_teams] - history.spell_ends, 0)
        self.paths = Paths(history, self.settings, ahead)
        self.strength, self.pace = self.paths.strength(), self.paths.pace()
        self.run_in_weights = self._run_in_weights()

    def on(self, wanted: Floats) -> "MovingFit":
        """For other days. The same matches need no new solving, unless they now weigh less."""
        moved = copy(self)
        moved._look_ahead(wanted)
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

    def latest(self, name: str, units: Ints, otherwise: Floats | float = 0.0) -> Floats:
        """A term's present values for these units, if the model has that term."""
        if name not in self.problem.terms:
            return np.zeros(len(units)) + otherwise
        return np.asarray(self.problem.path(name, self.optimum.point)[units, 0])

    def _coming(self, name: str) -> Floats:
        """Each spell's value on its wanted day."""
        prior = self.strength if name == "strength" else self.pace
        path = self.problem.path(name, self.optimum.point)
        values: Floats = (prior.weights(self.problem.precisions[name]) * path).sum(axis=1)
        return values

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

    def ratings(self, last_competitions: Sequence[str] = ()) -> Ratings:
        """`last_competitions` places any clubs whose matches are all too old to count."""
        history, constants = self.history, self.history.constants
        every = np.arange(len(history.competition_groups))
        gaps = self.latest("joiners", every, model.joiner_gaps(history, self.paths))
        entry, league_drift = self.latest("entry", every), self.latest("league_drift", every)
        strength = self._coming("strength") + league_drift[history.latest_leagues]
        strength += entry[history.entry_leagues] + gaps[history.entry_leagues] * history.joined_late
        joiners = entry + league_drift + gaps
        strength += self.absence() * (joiners[history.latest_leagues] - strength)
        pace = self._coming("pace")

        activity, groups = self.activity(), history.spell_groups
        mean_strength, mean_pace, priced = (
            sums(groups, activity * values) / sums(groups, activity)
            for values in (strength, pace, self.paths.priced_shares[:, 0])
        )
        stretch = constants.stretch[0] + priced * (constants.stretch[1] - constants.stretch[0])
        joiners = (joiners - mean_strength[history.competition_groups]) * stretch[
            history.competition_groups
        ]
        strength = (strength - mean_strength[groups]) * stretch[groups]

        spells = self.last_spells()
        leagues = np.where(
            spells >= 0,
            history.latest_leagues[spells],
            self._main_leagues(activity)[history.groups],
        )
        strength = np.where(spells >= 0, strength[spells], joiners[leagues])
        if last_competitions and len(lapsed := np.flatnonzero(spells < 0)):
            leagues[lapsed], strength[lapsed] = place_lapsed(
                history, lapsed, last_competitions, joiners
            )
        pace = np.where(spells >= 0, (pace - mean_pace[groups])[spells], 0)
        own_home = self.latest("team_home", np.arange(len(spells)))
        return Ratings(
            history.matches.teams,
            _factors(pace, strength),
            history.groups,
            leagues,
            _factors(0.0, own_home),
            self._caution(spells),
            self._competitions(mean_pace, joiners),
            self.settings.family,
            self._covariates(),
        )

    def _caution_at(self, variances: Floats) -> Floats:
        least, per_variance = self.history.constants.caution
        return least + per_variance * variances

    def _caution(self, spells: Ints) -> Floats:
        variances = self.paths.joiner_variances[self.history.groups]
        if any(self.history.constants.caution):
            own = self.strength.given(
                self.problem.information("strength", self.optimum.slopes.curvatures)
            )
            variances = np.where(spells >= 0, own.variance[spells], variances)
        return self._caution_at(variances)

    def _main_leagues(self, activity: Floats) -> Ints:
        """The league with the most teams in each group."""
        history = self.history
        sizes = sums(history.latest_leagues, activity, len(history.competition_groups))
        order = np.argsort(sizes, kind="stable")
        main = np.zeros(len(history.present), np.intp)
        main[history.competition_groups[order]] = order
        return main

    def _competitions(self, mean_pace: Floats, joiners: Floats) -> Competitions:
        history, groups = self.history, self.history.competition_groups
        every = np.arange(len(groups))
        level = self.latest("level", groups) + self.latest("competition_level", every)
        home = self.latest("home", groups) + self.latest("competition_home", every)
        base_rates = np.exp(level / 2 + mean_pace[groups])
        return Competitions(
            history.competition_names,
            groups,
            base_rates,
            _factors(0.0, home),
            self._shapes,
            _factors(0.0, joiners),
            np.minimum(self._caution_at(self.paths.joiner_variances), _NEWCOMER_CAUTION)[groups],
        )

    @cached_property
    def _shapes(self) -> Floats:
        """The family's parameter in each competition."""
        history, groups = self.history, self.history.competition_groups
        if self.settings.family is not CorrectedPoisson:
            return np.full(len(groups), self.family.shape)
        goals = history.matches.goals
        is_whole = (goals == np.floor(goals)).all(axis=0)  # xG in place of goals has no draws
        weights = self.weights * np.exp(-history.ages / _DRAW_MEMORY) * is_whole
        return draw_corrections(goals, self.rates, weights, history.competitions, groups)

    def _covariates(self) -> tuple[Covariate, ...]:
        """A coefficient's variance is its entry in the inverse of the whole curvature."""
        found = []
        problem, slopes = self.problem, self.optimum.slopes
        for name, mean in zip(self.settings.covariates, self.covariate_means, strict=True):
            position = problem.slices[f"covariate {name}"].start
            unit = np.zeros(len(problem.means))
            unit[position] = 1
            column, _ = problem.solve_linear(slopes, unit, problem.block_steps(slopes), 0.0, 1e-8)
            coefficient = float(self.optimum.point[position])
            found.append(Covariate(name, coefficient, dot(column, unit) ** 0.5, float(mean)))
        return tuple(found)


def _factors(log_product: Floats | float, log_ratio: Floats) -> Floats:
    """Two factors (2, n) with that product and ratio, such as attack and defence."""
    return np.exp(np.stack([log_product + log_ratio, log_product - log_ratio]) / 2)
