"""Named ratings, and the goal rates that they give a fixture."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from footy.arrays import Bools, Floats, Ints
from footy.errors import FootyError
from footy.probability.families import Family
from footy.teams import TeamIndex

_MOST_IDLE = 12
NEWCOMER = -1  # stands for a team with no results, wherever a team's position is expected


@dataclass(frozen=True)
class Ratings:
    """A side expects base rate * its attack * the other's defence * its venue factor.

    `strengths` holds attack and defence, (2, teams). An average team of a group has 1 for both,
    and a team with no finite estimate has NaN. `newcomers` holds the same for a new team in each
    division, and `base_rates` has a value for each group. Group 0 is the largest.
    """

    teams: tuple[str, ...]
    strengths: Floats
    groups: Ints
    divisions: Ints
    newcomers: Floats
    base_rates: Floats
    home_factors: Floats
    away_factor: float
    home_advantage: float
    family: Family

    @cached_property
    def index(self) -> TeamIndex:
        return TeamIndex(self.teams)

    @cached_property
    def is_rated(self) -> Bools:
        rated: Bools = ~np.isnan(self.strengths[0])
        return rated

    def profile(self, teams: Ints, peers: Ints) -> tuple[Floats, Floats, Floats]:
        """Strengths, base rates and home factors. A newcomer joins its peer's division."""
        is_new = teams == NEWCOMER
        like = np.where(is_new, peers, teams)
        like = np.where(like == NEWCOMER, np.argmin(self.groups), like)
        strengths = np.where(
            is_new, self.newcomers[:, self.divisions[like]], self.strengths[:, like]
        )
        home = np.where(is_new, self.home_advantage * self.away_factor, self.home_factors[like])
        return strengths, self.base_rates[self.groups[like]], home

    def rates(self, sides: Ints, at_home: Bools) -> Floats:
        """Goal rates (2, n) for pairs of team positions, the first at home where marked."""
        (attack, defence), base_rates, venue = self.profile(sides, sides[::-1])
        venue[1] = self.away_factor
        rates: Floats = base_rates * attack * defence[::-1] * np.where(at_home, venue, 1.0)
        return rates

    def require_comparable(self, teams: Ints) -> None:
        """Refuse teams that the results cannot place on one scale."""
        teams = teams[teams != NEWCOMER]
        for team in teams[~self.is_rated[teams]]:
            raise FootyError(
                f"{self.teams[team]} has no finite textbook estimate. Fit without --plain."
            )
        for team in teams[self.groups[teams] != self.groups[teams[:1]]]:
            raise FootyError(
                f"{self.teams[teams[0]]} and {self.teams[team]} are unconnected: no chain of "
                "matches links them, so they cannot be compared. Add results that do, such as "
                "more seasons of both divisions, or rate a promoted club with --newcomer."
            )


@dataclass(frozen=True)
class Records:
    """How much is known of each team.

    `covariance` is (3, teams): the variances of log attack and of log defence, and their
    covariance. `idle` is how many matches other teams have played since the team's last.
    """

    matches: Ints
    idle: Floats
    covariance: Floats

    @property
    def is_idle(self) -> Bools:
        return self.idle > _MOST_IDLE

    @property
    def ratio_error(self) -> Floats:
        """The standard error of log(attack / defence)."""
        attack, defence, shared = self.covariance
        error: Floats = np.sqrt(np.maximum(attack + defence - 2 * shared, 0))
        return error


@dataclass(frozen=True)
class Summary:
    """What a fit used and chose. `evidence` counts the matches that gave each kind."""

    matches: int
    neutral_matches: int
    first_date: str | None
    last_date: str | None
    log_likelihood: float
    iterations: int
    plain: bool
    half_life: float | None
    long_half_life: float | None
    prior: float
    strength_spread: float
    evidence: dict[str, int]
    fresh_odds: bool
    unrated: dict[str, str]
    source: str = ""
