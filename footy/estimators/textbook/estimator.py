"""One textbook fit, from top to bottom: check the two graphs, solve, read off the ratings."""

import math
from functools import partial

import numpy as np

from footy.arrays import Bools, Dates, Floats, Ints, sums
from footy.drift import YEAR, Drift
from footy.errors import FootyError
from footy.estimators import connectivity
from footy.estimators.covariates import centred_covariates
from footy.estimators.draws import draw_corrections
from footy.estimators.idleness import idle_matches
from footy.estimators.protocol import Estimate, RatingsEstimator
from footy.estimators.settings import Settings
from footy.estimators.textbook.pairings import Pairings
from footy.estimators.textbook.solver import Observed, Solution, solve
from footy.estimators.textbook.sweeps import AT_HOME, ELSEWHERE, Factors
from footy.estimators.textbook.uncertainty import coefficient_errors, rating_covariances
from footy.matches import Matches
from footy.probability.families import CorrectedPoisson
from footy.ratings import SHARED_ERRORS, Certainty, Competitions, Covariate, Ratings
from footy.wording import option

_VANISHING_RATE = 1e-7
_LONG_HISTORY = np.timedelta64(round(15 * YEAR), "D")
# The fit knows nothing of newcomers or of drift, so forecasts and simulations take usual values.
_NEWCOMER = np.exp([[-0.17], [0.17]])
_NEWCOMER_VARIANCE = 0.1
_DRIFT = Drift(yearly=0.03)


class TextbookEstimator(RatingsEstimator):
    def __init__(self, matches: Matches, settings: Settings) -> None:
        self.matches, self.settings = matches, settings
        self._groups = connectivity.GroupFinder(matches.sides)

    def estimate(self, count: int, days: Dates | np.datetime64) -> Estimate:
        matches, settings = self.matches[:count], self.settings
        if not matches.goals.any():
            raise FootyError("No match has a goal, so there is nothing to rate teams by.")
        groups, weights = self._groups.after(count), self._weights(matches)
        is_rated, possible = self._finite_part(matches, weights, groups)
        covariates, means = centred_covariates(matches, settings.covariates)
        at_home = ~matches.neutral & settings.home_advantage
        has_own_home = bool(settings.team_home_advantage)
        pairings = Pairings.of(
            matches.sides, at_home, len(groups), settings.prior or 0, has_own_home
        )
        observed = Observed(matches.goals, weights, possible, covariates)

        solution = solve(pairings, observed, settings.family())
        rates = solution.rates(pairings, observed)
        if not settings.prior:
            is_rated = _without_runaways(
                solution, rates, observed, matches.sides, at_home, is_rated
            )

        shares = is_rated / np.maximum(sums(groups, is_rated), 1)[groups]
        shapes = np.full(groups.max() + 1, solution.family.shape)
        if settings.family is CorrectedPoisson:
            shapes = draw_corrections(
                matches.goals, rates, weights, groups[matches.sides[0]], np.arange(len(shapes))
            )
        expected = weights * rates
        found = self._covariates(solution, pairings, expected, covariates, means)
        teams, has_home_matches = matches.teams[: len(groups)], bool(at_home.any())
        is_weighted = settings.half_life != math.inf and not np.isnat(matches.dates[0])
        return Estimate(
            _ratings(teams, solution, groups, shares, has_home_matches, shapes, found),
            np.arange(count),
            rates,
            weights,
            len(solution.objectives),
            settings.prior or 0,
            partial(self._certainty, matches, pairings, expected, groups, shares),
            lambda: settings.half_life if is_weighted else None,
        )

    def _covariates(
        self,
        solution: Solution,
        pairings: Pairings,
        expected: Floats,
        values: Floats,
        means: Floats,
    ) -> tuple[Covariate, ...]:
        if not self.settings.covariates:
            return ()
        errors = coefficient_errors(pairings, expected, values)
        figures = (solution.coefficients.tolist(), errors.tolist(), means.tolist())
        return tuple(map(Covariate, self.settings.covariates, *figures))

    def _weights(self, matches: Matches) -> Floats:
        weights = np.ones(len(matches)) * matches.weights
        half_life = self.settings.half_life or math.inf
        if half_life < math.inf and not np.isnat(matches.dates[0]):
            ages = (matches.dates[-1] - matches.dates).astype(float)
            # The floor keeps ancient matches from vanishing, which would unlink their teams.
            weights *= np.exp2(np.maximum(-ages / half_life, -40))
        return weights

    def _finite_part(self, matches: Matches, weights: Floats, groups: Ints) -> tuple[Bools, Floats]:
        """The teams that have a finite estimate, and the sides whose rate it leaves above zero."""
        is_rated, possible = np.ones(len(groups), bool), np.ones(matches.sides.shape)
        if not self.settings.prior:
            parts = connectivity.scoring_parts(matches.sides, matches.goals * weights, len(groups))
            if parts.any():
                is_rated = connectivity.has_finite_estimate(parts, groups)
                possible *= parts[0][matches.sides] == parts[1][matches.sides[::-1]]
        if not is_rated.any():
            raise FootyError(
                "No team has a finite textbook estimate: too few have scored against each other. "
                f"Fit without {option('plain')}."
            )
        return is_rated, possible

    def _certainty(
        self, matches: Matches, pairings: Pairings, expected: Floats, groups: Ints, shares: Floats
    ) -> Certainty:
        # Without decay, one new match must not bring back a team that is rated on its distant past.
        is_timeless = (
            self.settings.half_life == math.inf
            and matches.dates[-1] - matches.dates[0] > _LONG_HISTORY
        )
        count = int(groups.max()) + 1
        return Certainty(
            np.bincount(matches.sides.ravel()),
            idle_matches(matches.sides, groups, 3 if is_timeless else 1),
            rating_covariances(
                pairings.expected_goals(expected), pairings.prior_goals, groups, shares
            ),
            np.zeros(len(groups)),
            np.zeros((count, SHARED_ERRORS)),
            (_DRIFT,) * count,
            np.full(count, _NEWCOMER_VARIANCE),
        )


def _ratings(
    teams: tuple[str, ...],
    solution: Solution,
    groups: Ints,
    shares: Floats,
    has_home_matches: bool,
    shapes: Floats,
    covariates: tuple[Covariate, ...],
) -> Ratings:
    """On the scale where a group's average team, by these shares, has 1 for both ratings."""
    attack, defence, venue, own_home = Factors.of(solution.point, len(teams))
    averages = np.stack([sums(groups, shares * attack), sums(groups, shares * defence)])
    strengths = np.exp(np.stack([attack, defence]) - averages[:, groups])
    venues, own_venues = np.ones((2, len(shapes))), np.ones((2, len(teams)))
    if has_home_matches:
        venues[0] = np.exp(venue[AT_HOME] - venue[ELSEWHERE])
        own_venues[0] = np.exp(own_home) if len(own_home) else 1
    competitions = Competitions(
        ("",) * len(shapes),
        np.arange(len(shapes)),
        np.exp(averages[0] + averages[1] + venue[ELSEWHERE]),
        venues,
        shapes,
        _NEWCOMER * np.ones(len(shapes)),
        np.zeros(len(shapes)),
    )
    strengths = np.where(shares > 0, strengths, np.nan)
    return Ratings(
        teams,
        strengths,
        groups,
        groups,
        own_venues,
        np.zeros(len(teams)),
        competitions,
        type(solution.family),
        covariates,
    )


def _without_runaways(
    solution: Solution,
    rates: Floats,
    observed: Observed,
    sides: Ints,
    at_home: Bools,
    is_rated: Bools,
) -> Bools:
    """The rated teams, less those with infinite estimates that the scoring graph cannot foresee."""
    attack, defence, venue, _ = Factors.of(solution.point, len(is_rated))
    if not solution.family.poisson_ratings:
        # Such a family can explain a team's goals away, and so send one rating to zero or infinity.
        for logs in (attack, defence):
            is_rated = is_rated & (np.abs(logs - np.sort(logs[is_rated])[is_rated.sum() // 2]) <= 9)
    has_vanished = (rates < _VANISHING_RATE) & (observed.possible > 0)
    has_no_home_goals = (
        at_home.any() and not (observed.goals[0] * observed.possible[0])[at_home].any()
    )
    is_lost = not is_rated.any() or np.abs(venue).max() > 20 or has_no_home_goals
    if is_lost or (has_vanished.any() and (has_vanished & is_rated[sides].all(axis=0)).any()):
        raise FootyError(
            "These results are too few for a finite textbook estimate with these settings. "
            f"Fit without {option('plain')}."
        )
    return is_rated
