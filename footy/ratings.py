"""Named ratings, and the goal rates that they give a fixture."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from footy.arrays import Bools, Floats, Ints, sums
from footy.drift import Drift
from footy.errors import FootyError, UnknownCompetitionError
from footy.matches import Labels
from footy.probability.families import Family
from footy.probability.grid import USUAL_LEAD, GoalRates
from footy.teams import TeamIndex, fold, likeliest_first
from footy.wording import listed, option

NEWCOMER = -1  # stands for a team with no results, wherever a team's position is expected
OWN_COMPETITION = -1  # and this for the teams' own, wherever a competition's is
SHARED_ERRORS = 24  # enough to tell which of Europe's leagues err together
_MOST_IDLE = 12


class Competitions(NamedTuple):
    """What belongs to each competition of each group. One with no name is a group's common values.

    `base_rates` is the goals of an average side against another, on neutral ground. `venues`
    (2, n) multiplies the goals of a home side and of its visitors. `shapes` is the family's
    parameter, and `newcomers` (2, n) is the attack and defence of a team that joins.
    """

    names: tuple[str, ...]
    groups: Ints
    base_rates: Floats
    venues: Floats
    shapes: Floats
    newcomers: Floats
    newcomer_caution: Floats


class Covariate(NamedTuple):
    """It multiplies a side's rate by exp(coefficient * (value - mean))."""

    name: str
    coefficient: float
    standard_error: float
    mean: float


@dataclass(frozen=True, eq=False)
class Ratings:
    """A side expects base rate * its attack * the other's defence * its venue factor.

    `strengths` holds attack and defence, (2, teams). An average team of a group has 1 for both,
    and a team with no finite estimate has NaN. Group 0 is the largest. `leagues` is each team's
    own competition, and `own_venues` (2, teams) multiplies that competition's at its ground.

    A gap between two roughly known teams is usually smaller than it looks. So the log ratio of
    their rates is divided by sqrt(1 + the `caution` of each), which is 0 where that does not pay.

    `countries` has each club's, or an empty text.
    """

    teams: tuple[str, ...]
    strengths: Floats
    groups: Ints
    leagues: Ints
    own_venues: Floats
    caution: Floats
    competitions: Competitions
    family: type[Family]
    covariates: tuple[Covariate, ...] = ()
    countries: tuple[str, ...] = ()

    @cached_property
    def index(self) -> TeamIndex:
        attack, defence = self.strengths
        return TeamIndex(self.teams, self.countries, np.nan_to_num(attack / defence))

    @cached_property
    def is_rated(self) -> Bools:
        rated: Bools = ~np.isnan(self.strengths[0])
        return rated

    def main_league(self, matches: Ints) -> int:
        """In the largest group, the league whose teams have played the most `matches`."""
        return int(sums(self.leagues, matches * (self.groups == 0)).argmax())

    def family_in(self, competition: int) -> Family:
        return self.family(float(self.competitions.shapes[competition]))

    @cached_property
    def _competition_at(self) -> dict[tuple[int, str], int]:
        pairs = zip(self.competitions.groups.tolist(), self.competitions.names, strict=True)
        return {(group, fold(name)): at for at, (group, name) in enumerate(pairs) if name}

    def competition_named(self, name: str, group: int) -> int:
        """Its position, or `OWN_COMPETITION` if the group has played in none of that name."""
        return self._competition_at.get((group, fold(name)), OWN_COMPETITION)

    def competitions_of(self, labels: Labels, groups: Ints) -> Ints:
        """For fixtures with these labels, among teams of these groups."""
        if not any(labels.names):
            return np.full(len(groups), OWN_COMPETITION)
        names = [labels.names[code] for code in labels.codes.tolist()]
        return np.array(list(map(self.competition_named, names, groups.tolist())))

    def find_competition(self, name: str, group: int) -> int:
        found = self.competition_named(name, group)
        if found == OWN_COMPETITION:
            known = [
                self.competitions.names[at]
                for (own, _), at in self._competition_at.items()
                if own == group
            ]
            raise UnknownCompetitionError(
                f"Some of these teams are linked to no competition '{name}', "
                + (
                    f"only to: {listed(likeliest_first(name, known), 12)}."
                    if known
                    else "or any other by name."
                )
            )
        return found

    def stand_ins(self, teams: Ints, peers: Ints) -> Ints:
        """For each team, one in the same league: itself or, for a newcomer, its peer."""
        like = np.where(teams == NEWCOMER, peers, teams)
        return np.where(like == NEWCOMER, np.argmin(self.groups), like)

    def profile(self, teams: Ints, leagues: Ints) -> tuple[Floats, Floats]:
        """The teams' `strengths` and `own_venues`, with a newcomer's from the league it joins."""
        is_new = teams == NEWCOMER
        strengths = np.where(
            is_new, self.competitions.newcomers[:, leagues], self.strengths[:, teams]
        )
        return strengths, np.where(is_new, 1.0, self.own_venues[:, teams])

    def caution_of(self, teams: Ints, leagues: Ints) -> Floats:
        return np.where(
            teams == NEWCOMER, self.competitions.newcomer_caution[leagues], self.caution[teams]
        )

    def rates(
        self,
        sides: Ints,
        at_home: Bools,
        competitions: Ints | int = OWN_COMPETITION,
        covariates: Floats | None = None,
    ) -> GoalRates:
        """For pairs of team positions (2, n), with the first at home where marked.

        Teams from two leagues meet half-way between those leagues' values. `covariates` is
        (covariates, 2, n), with NaN for a usual value.
        """
        leagues = self.leagues[self.stand_ins(sides, sides[::-1])]
        (attack, defence), own_venues = self.profile(sides, leagues)
        first, second = np.where(competitions == OWN_COMPETITION, leagues, competitions)
        table = self.competitions
        base_rates = np.sqrt(table.base_rates[first] * table.base_rates[second])
        venues = np.sqrt(table.venues[:, first] * table.venues[:, second]) * own_venues[:, 0]
        rates = base_rates * attack * defence[::-1]
        rates *= (rates / rates[::-1]) ** (
            (gap_kept(self.caution_of(sides, leagues).sum(axis=0)) - 1) / 2
        )
        rates *= np.where(at_home, venues, 1.0)
        if covariates is not None:
            for covariate, values in zip(self.covariates, covariates, strict=True):
                rates *= np.exp(covariate.coefficient * np.nan_to_num(values - covariate.mean))
        return GoalRates(rates, self.family, (table.shapes[first] + table.shapes[second]) / 2)

    def require_comparable(self, teams: Ints) -> None:
        """Refuse teams that the results cannot place on one scale."""
        teams = teams[teams != NEWCOMER]
        unrated = teams[~self.is_rated[teams]]
        if len(unrated):
            raise FootyError(
                f"{self.teams[unrated[0]]} has no finite textbook estimate. Fit without "
                f"{option('plain')}."
            )
        apart = teams[self.groups[teams] != self.groups[teams[:1]]]
        if len(apart):
            raise FootyError(
                f"{self.teams[teams[0]]} and {self.teams[apart[0]]} are unconnected: no chain of "
                "matches links them, so they cannot be compared. Add results that do, such as "
                "more seasons of both divisions, or rate a promoted club with "
                f"{option('newcomer')}."
            )


def gap_kept(caution: Floats) -> Floats:
    """The share of two teams' gap in strength that a forecast keeps, given their summed caution."""
    return 1 / np.sqrt(1 + caution)


class Certainty(NamedTuple):
    """How much is known of each team, and how fast that goes out of date.

    `covariance` is (3, teams): the variances of log attack and of log defence, and their
    covariance, relative to the team's league. `league_variance` is that of its league's strength,
    relative to the group. `shared_errors` has a row for each competition, and the product of two
    rows is the correlation of their errors, which is high for two tiers of one country.

    `idle` is how many matches other teams have played since its last. `drifts` and
    `newcomer_variances` have an entry for each group. `last_matches` has each team's date, if those
    are known.
    """

    matches: Ints
    idle: Floats
    covariance: Floats
    league_variance: Floats
    shared_errors: Floats
    drifts: tuple[Drift, ...]
    newcomer_variances: Floats
    last_matches: tuple[str | None, ...] = ()

    @property
    def is_idle(self) -> Bools:
        return self.idle > _MOST_IDLE

    @property
    def error_in_league(self) -> Floats:
        """The standard error of log(attack / defence), relative to the team's league."""
        attack, defence, shared = self.covariance
        error: Floats = np.sqrt(np.maximum(attack + defence - 2 * shared, 0))
        return error

    @property
    def ratio_error(self) -> Floats:
        """The same, relative to its group."""
        return np.sqrt(self.error_in_league**2 + self.league_variance)

    def covariance_of(self, teams: Ints, group: Ints | int) -> Floats:
        """Relative to their leagues, for teams that may be newcomers: (3, ...)."""
        as_newcomers = rating_covariance(self.newcomer_variances[group] * np.ones(teams.shape))
        return np.where(teams == NEWCOMER, as_newcomers, self.covariance[:, teams])

    def league_gap_variance(self, leagues: Ints, ones: Ints, others: Ints) -> Floats:
        """Of the gap in strength between two teams' leagues. `leagues` has every team's."""
        first, second = self.league_variance[ones], self.league_variance[others]
        correlations = np.einsum(
            "...i,...i", self.shared_errors[leagues[ones]], self.shared_errors[leagues[others]]
        )
        gap = first + second - 2 * np.minimum(correlations, 1) * np.sqrt(first * second)
        return np.asarray(np.maximum(gap, 0) * (leagues[ones] != leagues[others]))


def rating_covariance(strength: Floats, pace: Floats | float = 0.0) -> Floats:
    """From the variances of strength and pace, as log attack = (pace + strength) / 2 and
    log defence = (pace - strength) / 2.
    """
    return np.stack([pace + strength, pace + strength, pace - strength]) / 4


class Summary(NamedTuple):
    """What a fit used and chose. `evidence` counts the matches that gave each kind."""

    matches: int
    neutral_matches: int
    first_date: str | None
    last_date: str | None
    log_likelihood: float
    iterations: int
    plain: bool
    moving: bool
    half_life: float | None
    prior: float
    evidence: dict[str, int]
    unrated: dict[str, str]
    source: str = ""
    full_time: bool = True
    one_goal_lead: Sequence[float] = USUAL_LEAD
