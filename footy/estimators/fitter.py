"""Fit ratings to all the matches, or to those before any point, as a backtest needs."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from footy.arrays import Bools, Floats, Ints
from footy.ascent import Summit
from footy.errors import FootyError
from footy.estimators import connectivity, priors
from footy.estimators.em import Scores, fit_family
from footy.estimators.evidence import Evidence
from footy.estimators.priors import Cohorts, Prior
from footy.estimators.settings import Settings
from footy.estimators.solver import solve
from footy.estimators.sweeps import AWAY, DENSE_SIZE, HOME, KINDS, NEUTRAL, SELF, Problem, Rows
from footy.estimators.timeline import Timeline
from footy.matches import Matches
from footy.probability.families import CorrectedPoisson, Family

_HALF_LIVES_KEPT = 8  # older matches weigh next to nothing, and the prior stands in for them
_LEARNING_ROUNDS = 4
_LEVEL_PRIOR = 2.0  # goals; margins alone say too little of how many are scored
_LONGEST_GAP = 365  # days with no match; so one mistyped year cannot age all the other results


@dataclass(frozen=True)
class Choices:
    """What is learnt before the ratings are fitted."""

    prior: Prior
    rho: float = 0.0


@dataclass(frozen=True)
class Sample:
    """The matches behind one fit. `possible` is as in `Scores`."""

    rows: slice
    half_life: float
    sides: Ints
    goals: Floats
    weights: Floats
    at_home: Bools
    groups: Ints
    cohorts: Cohorts
    is_rated: Bools
    possible: Floats | float


@dataclass(frozen=True)
class Solution:
    sample: Sample
    choices: Choices
    problem: Problem
    summit: Summit
    family: Family
    fresh: bool

    @cached_property
    def side_rates(self) -> Floats:
        rates = self.problem.rates(self.summit.point)[: self.sample.sides.size]
        return rates.reshape(2, -1) * self.sample.possible


class Fitter:
    """For `matches.results()`. A fit sees nothing after its `count`, and starts from the last."""

    def __init__(self, matches: Matches, settings: Settings) -> None:
        self.matches, self.settings, self.constants = matches, settings, settings.constants
        self.timeline = Timeline(
            matches, self.constants, math.inf if settings.half_life else _LONGEST_GAP
        )
        self.evidence = Evidence(matches, settings)
        self._choices: dict[int, Choices] = {}
        self._groups: tuple[int, Ints] = (0, np.zeros(0, np.intp))
        self._point: Floats = np.zeros(0)

    def fit(self, count: int, as_of: np.datetime64 | None = None) -> Solution:
        """`as_of` is the day that the ratings are wanted for, if that is known."""
        review = self.timeline.review_point(count)
        if review not in self._choices:
            self._choices = {review: self._choose(review)}
        choices = self._choices[review]
        sample = self._sample(count)
        fresh = self.evidence.has_fresh and self.timeline.is_fresh(count, as_of)
        problem = self.problem(sample, choices.prior, *self.blend(sample, fresh))
        start = self._point if len(self._point) == problem.dimension else None
        # A league under a prior settles fast. Elsewhere a small step can hide a long way to go.
        is_easy = self.settings.has_prior and problem.size <= DENSE_SIZE
        summit = solve(
            problem, 1e-4 if is_easy else 1e-6 if self.settings.has_prior else 1e-7, start
        )
        if self.settings.has_prior:  # without one, a parameter may have drifted anywhere
            self._point = summit.point
        kind = self.settings.family_type
        solution = Solution(sample, choices, problem, summit, kind(choices.rho), fresh)
        return solution if kind.poisson_ratings else self._refit_as_family(solution)

    def _refit_as_family(self, start: Solution) -> Solution:
        sample, prior, kind = start.sample, start.choices.prior, self.settings.family_type
        scores = Scores(sample.goals.astype(np.intp), sample.weights, sample.possible)
        goals, weights = self.blend(sample, start.fresh, with_goals=False)
        # The shape describes goals, so it is fitted to goals alone, and then held.
        problem = self.problem(sample, prior, 0 * goals, 0 * weights)
        precision = kind.shape_spread**-2 if self.settings.has_prior else 0.0
        summit, family = fit_family(problem, scores, kind(), start.summit.point, precision)
        if weights.any():
            own_goals = np.maximum(goals - family.shared_goals * weights, goals / 4)
            problem = self.problem(sample, prior, own_goals, weights)
            summit, family = fit_family(problem, scores, family, start.summit.point, None)
        return replace(start, summit=summit, family=family)

    def _choose(self, count: int) -> Choices:
        settings, constants = self.settings, self.constants
        usual = prior = Prior.usual(constants, float(self.matches.goals[:, :count].mean()))
        corrects_draws = settings.family_type is CorrectedPoisson
        if not (settings.has_prior or corrects_draws):
            return Choices(prior)
        sample = self._sample(count)
        evidence = self.blend(sample, fresh=False)
        point = None
        for _ in range(_LEARNING_ROUNDS if settings.has_prior else 1):
            problem = self.problem(sample, prior, *evidence)
            point = solve(problem, 1e-3, point).point
            rates = problem.rates(point)[: sample.sides.size].reshape(2, -1)
            if settings.has_prior:
                found = priors.departures(problem, point, rates, sample.cohorts)
                prior = priors.relearn(
                    prior, usual, sample.cohorts, *found, self.prior_goals(prior), constants
                )
        if not corrects_draws:
            return Choices(prior)
        return Choices(
            prior, priors.draw_correction(sample.goals, sample.weights, rates, constants)
        )

    def _playing_groups(self, count: int) -> Ints:
        known, groups = self._groups
        added = self.matches.sides[:, known:count]
        is_same = 0 < known <= count and added.max(initial=0) < len(groups)
        if not (is_same and (groups[added[0]] == groups[added[1]]).all()):
            sides = self.matches.sides[:, :count]
            groups = connectivity.playing_groups(sides, int(sides.max()) + 1)
        self._groups = (count, groups)
        return groups

    def _sample(self, count: int) -> Sample:
        settings, matches = self.settings, self.matches
        half_life = settings.half_life or self.timeline.half_life(
            count, self.evidence.worth_of_match
        )
        longest = self.long_half_life(half_life)
        memory = _HALF_LIVES_KEPT * longest if settings.has_prior else math.inf
        rows = slice(self.timeline.first_within(memory, count), count)
        sides, goals = matches.sides[:, rows], matches.goals[:, rows]
        if not goals.any():
            raise FootyError("No match has a goal, so there is nothing to rate teams by.")
        weights = self.timeline.decay(rows, half_life)
        if longest > half_life:
            weights += self.constants.tail_share * (self.timeline.decay(rows, longest) - weights)
        weights *= self.evidence.importance[rows]
        at_home = ~matches.neutral[rows] & settings.home_advantage
        groups = self._playing_groups(count)
        is_rated = np.ones(len(groups), bool)
        possible: Floats | float = 1.0
        labels = matches.competition[rows if settings.has_prior else slice(1)]
        cohorts = priors.find_cohorts(sides, goals, weights, labels, groups, self.constants)
        if not settings.has_prior:
            evidence = self.evidence
            scored = (
                goals if evidence.kinds == ["goals"] else evidence.blend(rows, weights, None)[0]
            )
            parts = connectivity.scoring_parts(sides, scored, len(groups))
            if parts.any():
                is_rated = connectivity.has_finite_estimate(parts, groups)
                possible = (parts[0][sides] == parts[1][sides[::-1]]).astype(float)
        return Sample(
            rows, half_life, sides, goals, weights, at_home, groups, cohorts, is_rated, possible
        )

    def long_half_life(self, half_life: float) -> float:
        """That of the slowly fading share of each weight. A user's half-life has no such share."""
        return half_life * (1 if self.settings.half_life else self.constants.tail_length)

    def prior_goals(self, prior: Prior) -> float:
        return prior.goals(self.constants) if self.settings.prior is None else self.settings.prior

    def blend(self, sample: Sample, fresh: bool, with_goals: bool = True) -> tuple[Floats, Floats]:
        """The evidence as weighted goals and weights, with or without the boost for fresh odds."""
        freshness, usual = None, self.constants.fresh_half_life
        half_life = self.settings.half_life or usual
        if fresh and half_life < math.inf:
            freshness = self.timeline.decay(sample.rows, min(half_life, usual))
        weights, worth = sample.weights, self.evidence.worth_of_match
        if len(self.evidence.kinds) > 1:
            # Where odds or shots have stopped, the old matches must not drown out the new.
            most = max(worth[self.timeline.lately(sample.rows.stop)].max(), 1)
            weights = weights * (most / np.maximum(worth[sample.rows], most))
        return self.evidence.blend(sample.rows, weights, freshness, with_goals)

    def problem(self, sample: Sample, prior: Prior, goals: Floats, weights: Floats) -> Problem:
        settings, constants = self.settings, self.constants
        if settings.has_prior:
            added = priors.rival_matches(
                sample.sides,
                sample.goals,
                sample.weights,
                sample.at_home,
                sample.cohorts,
                constants,
            )
            goals, weights = goals + added[0], weights + added[1]
        # Without a prior, away sides are the baseline, as in the textbook model.
        kinds = np.array([[HOME], [AWAY if settings.has_prior else NEUTRAL]]) * sample.at_home
        rows = Rows(
            sample.sides.ravel(),
            sample.sides[::-1].ravel(),
            kinds.ravel(),
            (goals * sample.possible).ravel(),
            (np.stack([weights, weights]) * sample.possible).ravel(),
        )
        size, venue_prior, venue_means = len(sample.groups), np.zeros(KINDS), np.ones(KINDS)
        if settings.has_prior:
            rows += priors.prior_rows(sample.cohorts, prior, self.prior_goals(prior), constants)
            size += len(sample.cohorts.groups)
            venue_prior[[NEUTRAL, HOME, AWAY]] = constants.venue_prior
            venue_prior[SELF] = _LEVEL_PRIOR
            venue_means[[HOME, AWAY]] = prior.home_advantage ** np.array([0.5, -0.5])
        own_home = constants.team_home_prior if settings.team_home_advantage else None
        return Problem(size, rows, venue_prior, venue_means, own_home)
