"""Draw the teams' true ratings for each run, and then scores from them."""

from dataclasses import dataclass

import numpy as np

from footy.arrays import Array, Floats, Ints
from footy.competition.scores import of_teams
from footy.errors import FootyError
from footy.probability.families import Family, Poisson
from footy.ratings import NEWCOMER, OWN_COMPETITION, Certainty, Ratings, gap_kept, rating_covariance
from footy.wording import option

MAX_RUNS = 100_000_000
_WIDEST_VARIANCE = 9.0  # of a log rating
_DAYS_A_MATCH = 7
_CELLS_IN_CACHE = 40_000
_MOST_REDRAWS = 100


@dataclass(frozen=True)
class RatingSampler:
    """For the teams of a competition.

    `logs` (2, teams) is log attack and log defence, each with half the log base rate. `noise`
    (3, teams, 1) is the Cholesky factor of their covariance. `venues` (2, teams) has the log
    factors for a team at home and for its visitors. `shared` is from `league_errors`.
    """

    family: Family
    logs: Floats
    noise: Floats | None
    venues: Floats
    shared: Floats | None = None

    @classmethod
    def of(
        cls,
        ratings: Ratings,
        teams: Ints,
        factors: Floats,
        covariance: Floats | None,
        competition: int = OWN_COMPETITION,
    ) -> "RatingSampler":
        """Without a `competition`, newcomers join the league of the first known team."""
        ratings.require_comparable(teams)
        leagues = ratings.leagues[_with_stand_ins(ratings, teams)]
        if competition != OWN_COMPETITION:
            leagues = np.full(len(teams), competition)
        table = ratings.competitions
        strengths, own_venues = ratings.profile(teams, leagues)
        # All the teams take their average caution, so that each has one rating in a run.
        kept = gap_kept(2 * ratings.caution_of(teams, leagues).mean(keepdims=True))
        logs = np.log(strengths)
        logs += (kept - 1) * (logs - logs[::-1]) / 2
        logs += np.log(factors) + np.log(table.base_rates[leagues]) / 2
        venues = np.log(table.venues[:, leagues]).mean(axis=1, keepdims=True) + np.log(own_venues)
        family = ratings.family(float(table.shapes[leagues].mean()))
        noise = None if covariance is None else _cholesky(covariance)
        return cls(family, logs.astype(np.float32), noise, venues.astype(np.float32))

    @classmethod
    def of_equals(cls, size: int) -> "RatingSampler":
        """For questions of what can happen, which need no ratings."""
        zeros = np.zeros((2, size), np.float32)
        return cls(Poisson(), zeros, None, zeros)

    def draw(self, runs: int, rng: np.random.Generator) -> Floats:
        """Log attack and log defence: (2, teams, runs)."""
        shape = (*self.logs.shape, runs)
        if self.noise is None:
            return np.broadcast_to(self.logs[:, :, None], shape).copy()
        logs: Floats = rng.standard_normal(shape, dtype=np.float32)
        logs[1] *= self.noise[2]
        logs[1] += self.noise[1] * logs[0]
        logs[0] *= self.noise[0]
        if self.shared is not None and self.shared.size:
            half = self.shared @ rng.standard_normal((self.shared.shape[1], runs), np.float32) / 2
            logs[0] += half
            logs[1] -= half
        logs += self.logs[:, :, None]
        return logs

    def with_outsider(self) -> "RatingSampler":
        """With one more team, from the league above, which is rated as this league's best."""
        teams = np.append(np.arange(self.logs.shape[1]), np.argmax(self.logs[0] - self.logs[1]))
        noise = None if self.noise is None else self.noise[:, teams]
        shared = None if self.shared is None else self.shared[teams]
        return RatingSampler(self.family, self.logs[:, teams], noise, self.venues[:, teams], shared)

    def rates(self, logs: Floats, sides: Ints, at_home: Array) -> Floats:
        """For `sides` (2, matches, runs), where `at_home` marks the one that is, if either."""
        rates: Floats = of_teams(logs[0], sides) + of_teams(logs[1], sides[::-1])
        if at_home.any():
            for_hosts, for_visitors = (own.take(sides) * at_home for own in self.venues)
            rates += for_hosts + for_visitors[::-1]
        return np.exp(rates, out=rates)

    def play(
        self, logs: Floats, sides: Ints, at_home: Array, results: Floats, rng: np.random.Generator
    ) -> Floats:
        """Goals (2, matches, runs), which give any `results` that are supposed."""
        goals = np.empty((*sides.shape[:2], logs.shape[2]), np.float32)
        step = max(1, _CELLS_IN_CACHE // logs.shape[2])
        for first in range(0, sides.shape[1], step):
            some = slice(first, first + step)
            rates = self.rates(logs, sides[:, some], at_home[:, some])
            drawn = self.family.sample(rates, rng)
            goals[:, some] = with_results(drawn, rates, results[some], self, rng)
        return goals


def _with_stand_ins(ratings: Ratings, teams: Ints) -> Ints:
    """The first known team stands in for each newcomer."""
    return ratings.stand_ins(teams, teams[[np.argmax(teams != NEWCOMER)]])


def with_results(
    goals: Floats, rates: Floats, results: Floats, sampler: RatingSampler, rng: np.random.Generator
) -> Floats:
    """Draw scores again until each has its supposed result: 1, 0, -1, or NaN for any."""
    if np.isnan(results).all():
        return goals
    wanted = np.broadcast_to(results, goals.shape[1:]).ravel()
    flat, rates, wrong = goals.reshape(2, -1), rates.reshape(2, -1), np.flatnonzero(wanted < 2)
    for _ in range(_MOST_REDRAWS):
        wrong = wrong[np.sign(flat[0, wrong] - flat[1, wrong]) != wanted[wrong]]
        if not len(wrong):
            break
        flat[:, wrong] = sampler.family.sample(rates.take(wrong, axis=1), rng)
    flat[:, wrong] = wanted[wrong] > 0, wanted[wrong] < 0  # so great an upset is a narrow one
    return flat.reshape(goals.shape)


def _cholesky(covariance: Floats) -> Floats:
    if not np.abs(covariance).max() < _WIDEST_VARIANCE:
        raise FootyError(
            f"The results say too little of some teams to simulate. Fit without {option('plain')}, "
            f"or add {option('uncertainty', False)}."
        )
    attack = np.sqrt(covariance[0])
    shared = covariance[2] / np.maximum(attack, 1e-3)
    defence = np.sqrt(np.maximum(covariance[1] - shared**2, 0))
    return np.stack([attack, shared, defence]).astype(np.float32)[:, :, None]


def covariance_ahead(
    ratings: Ratings, certainty: Certainty, teams: Ints, matches: Floats
) -> Floats:
    """Of each team's average ratings over its coming matches, (3, teams): the fit's, and drift."""
    known = teams[teams != NEWCOMER]
    group = int(ratings.groups[known[0]]) if len(known) else 0
    drift = certainty.drifts[group].variance_ahead(_DAYS_A_MATCH * matches)
    return certainty.covariance_of(teams, group) + rating_covariance(drift)


def league_errors(ratings: Ratings, certainty: Certainty, teams: Ints) -> Floats:
    """How each team's strength moves with each of some standard normal draws: (teams, draws).

    Only the gaps between leagues matter, and their variances give it by classical scaling.
    """
    known = _with_stand_ins(ratings, teams)
    _, firsts, own = np.unique(ratings.leagues[known], return_index=True, return_inverse=True)
    gaps = certainty.league_gap_variance(ratings.leagues, known[firsts, None], known[firsts])
    centring = np.eye(len(firsts)) - 1 / len(firsts)
    variances, directions = np.linalg.eigh(-centring @ gaps @ centring / 2)
    matters = variances > 1e-6
    return np.asarray(directions[own][:, matters] * np.sqrt(variances[matters]), np.float32)
