"""Draw the teams' true ratings for each run, and then scores from them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from footy.arrays import Array, Floats, Ints
from footy.errors import FootyError
from footy.ratings import NEWCOMER, Ratings, Records

MAX_RUNS = 100_000_000
_WIDEST_DOUBT = 9.0  # as a variance of a log rating
# The variance of log strength that each match adds, as a share of its variance across teams.
_DRIFT_PER_MATCH = 0.003
_SUMMER_MATCHES = 12  # the change between two seasons, in matches' worth of drift


@dataclass(frozen=True)
class Field:
    """The teams in a competition. `logs` is (2, teams), and `noise` a Cholesky factor (3, teams).

    `venues` is (2, teams): the log factors for a team at home and for its visitors.
    """

    ratings: Ratings
    logs: Floats
    noise: Floats | None
    venues: Floats

    @classmethod
    def of(
        cls, ratings: Ratings, teams: Ints, factors: Floats, covariance: Floats | None
    ) -> "Field":
        """Newcomers join the division of the first known team."""
        ratings.require_comparable(teams)
        peer = teams[np.argmax(teams != NEWCOMER)]
        strengths, base_rates, home_factors = ratings.profile(teams, np.full_like(teams, peer))
        venues = np.stack([home_factors, np.full(len(teams), ratings.away_factor)])
        noise = None
        if covariance is not None:
            if not np.abs(covariance).max() < _WIDEST_DOUBT:
                raise FootyError(
                    "The results say too little of some teams to simulate. Fit without --plain, "
                    "or add --no-uncertainty."
                )
            attack = np.sqrt(covariance[0])
            shared = covariance[2] / np.maximum(attack, 1e-3)
            noise = np.stack([attack, shared, np.sqrt(np.maximum(covariance[1] - shared**2, 0))])
            noise = noise.astype(np.float32)[:, :, None]
        logs = np.log(strengths * factors) + np.log(base_rates) / 2
        return cls(ratings, logs.astype(np.float32), noise, np.log(venues).astype(np.float32))

    def draw(self, runs: int, rng: np.random.Generator) -> Floats:
        """Log attack and log defence: (2, teams, runs)."""
        shape = (*self.logs.shape, runs)
        if self.noise is None:
            return np.broadcast_to(self.logs[:, :, None], shape).copy()
        logs = _normal(shape, rng)
        logs[1] *= self.noise[2]
        logs[1] += self.noise[1] * logs[0]
        logs[0] *= self.noise[0]
        logs += self.logs[:, :, None]
        return logs

    def venue_logs(self, sides: Ints, at_home: Array) -> Floats:
        """For pairs of teams, where `at_home` marks the side that is, if either."""
        logs: Floats = self.venues[0].take(sides) * at_home + self.venues[1, 0] * at_home[::-1]
        return logs

    def play(self, logs: Floats, sides: Ints, at_home: Array, rng: np.random.Generator) -> Array:
        """Goals (2, matches, runs) in fixtures whose sides are the same in every run."""
        rates = logs[0][sides] + logs[1][sides[::-1]]
        rates += self.venue_logs(sides, at_home)[:, :, None]
        return self.ratings.family.sample(np.exp(rates, out=rates), rng)


def _normal(shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
    """Box and Muller's pairs, which on whole arrays take a third of the generator's time."""
    radius, angle = rng.random(shape, dtype=np.float32)
    radius = np.sqrt(-2 * np.log(1 - radius))
    angle *= 2 * np.pi
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)])


def doubt(
    records: Records, teams: Ints, spread: float, matches_ahead: Floats | float, summer: float
) -> Floats:
    """The covariance of each team's average ratings over its coming matches: (3, teams).

    It is the fit's own, plus a random walk in strength, whose mean over n steps has a third
    of their variance. `summer` is the share of a summer's change that the fit has not yet seen.
    """
    per_strength = np.array([[1], [1], [-1]]) / 4
    steps = matches_ahead / 3 + _SUMMER_MATCHES * summer
    known = np.where(teams == NEWCOMER, per_strength * spread**2 / 2, records.covariance[:, teams])
    covariance: Floats = known + per_strength * min(spread, 0.5) ** 2 * _DRIFT_PER_MATCH * steps
    return covariance


def chunks(runs: int, size: int) -> Iterator[int]:
    """Sizes that add up to `runs`, small enough for the arrays to stay in the processor's cache."""
    return (min(size, runs - done) for done in range(0, runs, size))
