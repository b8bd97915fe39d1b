"""Priors, written as extra rows for the solver, and their strengths, learnt from the data.

Every team plays a ghost, the average team of its division, which draws attack and defence
towards that average. It also plays itself, which draws its pace (attack * defence) towards the
usual pace while leaving its strength (attack / defence) free. A fraction of an average match
against its real opponents draws it towards the company that it keeps.
"""

from dataclasses import dataclass

import numpy as np

from footy.arrays import Bools, Floats, Ints, dot, sums
from footy.estimators.settings import Constants
from footy.estimators.sweeps import SELF, Problem, Rows
from footy.matches import Labels
from footy.probability.families import CorrectedPoisson
from footy.probability.poisson import margin_chances

_FOOTBALL_RATE = 1.35
_SMALLEST_DIVISION = 6
_LOYALTY = 0.75  # the share of teams' matches that are in their main competition, in divisions
_GHOST_LINK = 0.5
_LEAST_PRIOR_SHARE = 0.05


@dataclass(frozen=True)
class Prior:
    """Variances of log strength and log pace, and how far a newcomer's strength lies below."""

    strength_variance: float
    pace_variance: float
    newcomer_gap: float
    home_advantage: float
    explained_variance: float = 0.0  # of log strength, by the teams' experience

    @property
    def whole_variance(self) -> float:
        return self.strength_variance + self.explained_variance

    @classmethod
    def usual(cls, constants: Constants, goal_rate: float) -> "Prior":
        """High-scoring games separate their teams by smaller ratios."""
        scale = min(1.0, 2 * _FOOTBALL_RATE / max(goal_rate, 1e-9))
        return cls(
            constants.strength_variance * scale,
            constants.pace_variance * scale,
            constants.newcomer_gap * (constants.strength_variance * scale) ** 0.5,
            constants.home_advantage ** (scale**0.5),
        )

    def goals(self, constants: Constants) -> float:
        """What the prior on each attack and each defence is worth: about 2 / variance.

        It is eased further for a very wide field. There teams play in clusters of like strength,
        and the priors of a whole cluster would outweigh its few outside matches.
        """
        variance = self.whole_variance
        return (
            constants.strength_prior * 2 / variance / (1 + (variance / constants.wide_field) ** 2)
        )


@dataclass(frozen=True)
class Cohorts:
    """Each team's division and recent experience. `shortfall` is 1 for a wholly new team."""

    divisions: Ints
    groups: Ints  # of each division
    experience: Floats
    prior_share: Floats
    shortfall: Floats
    newcomer_shortfall: Floats
    goal_rates: Floats


def find_cohorts(
    sides: Ints,
    goals: Floats,
    weights: Floats,
    competition: Labels,
    groups: Ints,
    constants: Constants,
) -> Cohorts:
    teams, side_weights = sides.ravel(), np.concatenate([weights, weights])
    experience = sums(teams, side_weights, len(groups))
    divisions = _divisions(teams, side_weights, competition, groups)
    total = sums(divisions, experience) + 1e-9
    typical = sums(divisions, experience**2) / total + 1e-9
    # In a young file everybody is new, and that marks nobody out.
    maturity = typical / (typical + 10)
    shortfall = 1 - np.log2(1 + experience / typical[divisions])
    scored = sums(divisions[teams], (goals * weights).ravel(), len(total))
    division_groups = np.zeros(len(total), np.intp)
    division_groups[divisions] = groups
    goal_rates = (scored + 20 * scored.sum() / total.sum() + 1e-3) / (total + 20)
    return Cohorts(
        divisions,
        division_groups,
        experience,
        np.maximum(np.exp2(-experience / constants.prior_half_life), _LEAST_PRIOR_SHARE),
        shortfall * maturity[divisions],
        maturity,
        goal_rates,
    )


def _divisions(teams: Ints, weights: Floats, competition: Labels, groups: Ints) -> Ints:
    """Split the groups by each team's main competition, if teams mostly keep to one."""
    codes, width = competition.codes, len(competition.names)
    if (codes == codes[0]).all():
        return groups
    pairs, pair_of_row = np.unique(teams * width + np.tile(codes, 2), return_inverse=True)
    pair_weights = sums(pair_of_row, weights)
    order = np.lexsort((pair_weights, pairs // width))
    main = order[np.append(np.diff(pairs[order] // width) > 0, True)]
    if pair_weights[main].sum() < _LOYALTY * weights.sum():
        return groups
    labels = groups * (width + 1)
    labels[pairs[main] // width] += pairs[main] % width + 1
    _, labelled, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    labels = np.where(sizes[labelled] < _SMALLEST_DIVISION, groups * (width + 1), labels)
    divisions: Ints = np.unique(labels, return_inverse=True)[1]
    return divisions


def prior_rows(cohorts: Cohorts, prior: Prior, goals: float, constants: Constants) -> Rows:
    """Ghosts take the positions after the teams."""
    team_count = len(cohorts.divisions)
    teams, ghosts = np.arange(team_count), team_count + cohorts.divisions
    handicap = np.exp(prior.newcomer_gap / 2 * cohorts.shortfall)
    pace_goals = constants.pace_prior / prior.pace_variance
    held = goals * cohorts.prior_share
    worth = np.concatenate([held, held, np.full(team_count, pace_goals)])
    per_goal = np.concatenate([handicap, 1 / handicap, 1 / cohorts.goal_rates[cohorts.divisions]])
    rows = Rows(
        np.concatenate([teams, ghosts, teams]),
        np.concatenate([ghosts, teams, teams]),
        np.full(len(worth), SELF),
        worth,
        worth * per_goal,
    )
    if len(cohorts.groups) == cohorts.groups[-1] + 1:
        return rows
    # A faint tie keeps divisions on one scale even if only ancient matches link them.
    lower = np.flatnonzero(np.diff(cohorts.groups) == 0)
    links = np.concatenate([lower, lower + 1])
    link_goals = np.full(len(links), _GHOST_LINK)
    return rows + Rows(
        team_count + links,
        team_count + np.roll(links, len(lower)),
        np.full(len(links), SELF),
        link_goals,
        link_goals * cohorts.goal_rates[links],
    )


def rival_matches(
    sides: Ints,
    goals: Floats,
    weights: Floats,
    at_home: Bools,
    cohorts: Cohorts,
    constants: Constants,
) -> tuple[Floats, Floats]:
    """Goals (2, n) and weights (n,) to add to the real matches: so many average matches a team."""
    added = constants.rival_matches * weights * (1 / cohorts.experience[sides]).sum(axis=0)
    at_home_weights = weights * at_home
    by_venue = goals @ at_home_weights + 1e-9
    tilt = np.where(at_home, (2 * by_venue / by_venue.sum())[:, None], 1)
    return added * cohorts.goal_rates[cohorts.divisions[sides[0]]] * tilt, added


def prior_means(problem: Problem, point: Floats, team_count: int) -> Floats:
    """Log attack and log defence of each division's average team: (2, divisions)."""
    attack, defence, venue, _ = problem.split(point)
    means: Floats = -np.stack([defence[team_count:], attack[team_count:]]) - venue[SELF]
    return means


def departures(
    problem: Problem, point: Floats, rates: Floats, cohorts: Cohorts
) -> tuple[Floats, Floats]:
    """The `offsets` and `information` of `relearn`, from a fit and its matches' rates (2, n)."""
    count, sides = len(cohorts.divisions), slice(rates.size)
    means = prior_means(problem, point, count)[:, cohorts.divisions]
    goals = np.tile(rates.sum(axis=0), 2) * problem.rows.exposure[sides]
    return np.stack(problem.split(point)[:2])[:, :count] - means, sums(
        problem.rows.attacker[sides], goals, count
    ) / 4


def relearn(
    prior: Prior,
    usual: Prior,
    cohorts: Cohorts,
    offsets: Floats,
    information: Floats,
    goals: float,
    constants: Constants,
) -> Prior:
    """One empirical Bayes step, steadied by a few imaginary teams that follow `usual`.

    `offsets` are the log ratings less their division's, (2, teams), as fitted under a prior worth
    `goals`. `information` is what a team's own matches say of its log strength, as a precision.
    """

    def respread(fitted: Floats, applied: Floats, old: float, usual: float) -> tuple[float, Floats]:
        """Undo the precision that was applied, and shrink as the old variance would."""
        trusted = information / (information + 1 / old)
        residuals = fitted * (information + applied) / (information + 1 / old)
        centre = sums(cohorts.divisions, residuals) / _weight_of(cohorts.divisions, trusted)
        residuals -= trusted * centre[cohorts.divisions]
        imaginary = constants.hyperprior_teams
        return (residuals @ residuals + imaginary * usual) / (trusted.sum() + imaginary), residuals

    held = goals * cohorts.prior_share / 2
    strength = offsets[0] - offsets[1] + prior.newcomer_gap * cohorts.shortfall
    strength_variance, residuals = respread(
        strength, held, prior.strength_variance, usual.strength_variance
    )
    pace, pace_held = offsets[0] + offsets[1], held + constants.pace_prior / prior.pace_variance
    pace -= _means(cohorts.divisions, pace, np.ones(len(pace)))
    pace_variance, _ = respread(pace, pace_held, prior.pace_variance, usual.pace_variance)

    # Regress strength on shortfall, to see how far newcomers lie below.
    trusted = information / (information + 1 / prior.strength_variance)
    shortfall = cohorts.shortfall - _means(cohorts.divisions, cohorts.shortfall, trusted)
    expected = constants.newcomer_gap * prior.strength_variance**0.5
    firmness = constants.newcomer_gap_spread**-2
    slope = -shortfall @ residuals - firmness * (prior.newcomer_gap - expected)
    gap = prior.newcomer_gap + slope / (shortfall**2 @ trusted + firmness)
    explained = gap**2 * (shortfall**2 @ trusted) / trusted.sum()
    return Prior(
        *map(float, (strength_variance, pace_variance, gap, usual.home_advantage, explained))
    )


def _weight_of(labels: Ints, weights: Floats) -> Floats:
    return sums(labels, weights) + 1e-12


def _means(labels: Ints, values: Floats, weights: Floats) -> Floats:
    """For each item, the weighted mean of those that share its label."""
    means: Floats = (sums(labels, values * weights) / _weight_of(labels, weights))[labels]
    return means


def draw_correction(goals: Floats, weights: Floats, rates: Floats, constants: Constants) -> float:
    """The Dixon-Coles rho that makes up the missing draws, under a normal prior."""
    # Draws are noisy, so they get a longer memory. At high rates rho changes nothing.
    weights = np.sqrt(weights) * (rates.max(axis=0) < 8)
    rates = np.minimum(rates, 8)
    level = margin_chances(rates)[1]
    slope = dot(weights, CorrectedPoisson.draws_per_rho(rates))
    missing = dot(weights, (goals[0] == goals[1]) - level)
    noise = dot(weights**2, level * (1 - level)) / constants.rho_spread**2 + 1e-9
    rho = (slope * missing + noise * constants.rho) / (slope**2 + noise)
    return float(np.clip(rho, *CorrectedPoisson.shape_range))
