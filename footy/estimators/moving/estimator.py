"""Fit clubs and national teams, each with their own constants, and put the ratings together."""

from dataclasses import replace
from functools import partial

import numpy as np

from footy.arrays import Bools, Dates, Floats, Ints, sums
from footy.drift import YEAR
from footy.errors import FootyError
from footy.estimators.connectivity import GroupFinder
from footy.estimators.moving.constants import CLUBS, NATIONS, Constants
from footy.estimators.moving.evidence import usable_measures
from footy.estimators.moving.fit import MovingFit
from footy.estimators.moving.history import MatchHistory, are_international, day_numbers, presents
from footy.estimators.moving.joining import Portion, join_certainty, join_ratings
from footy.estimators.moving.lapsed import last_competitions
from footy.estimators.moving.uncertainty import effective_half_life
from footy.estimators.moving.unnamed_leagues import with_leagues_found
from footy.estimators.protocol import Estimate, RatingsEstimator
from footy.estimators.settings import Settings
from footy.matches import Matches

_NATIONS_MATCHES = 18  # a year, at most; clubs in a league play more
_NATIONS_TEAMS = 20  # at least; a few teams that seldom play are a small league
_SCHEDULE_DAYS = 4 * YEAR
_HALF_LIVES_KEPT = 12
_NEXT_MATCH_DAYS = 4
# A season that has run so many days is ending, and the next match is then after the summer.
_SEASON_ENDS, _SUMMER_DAYS, _BREAK_DAYS = (255, 275), 75, 55


class MovingEstimator(RatingsEstimator):
    def __init__(
        self,
        matches: Matches,
        settings: Settings,
        constants: tuple[Constants, Constants] = (CLUBS, NATIONS),
    ) -> None:
        self.matches, self.settings = usable_measures(matches, settings.use), settings
        self.constants = constants
        self._days = day_numbers(matches)
        self._groups = GroupFinder(matches.sides)
        # Clubs of two countries meet so seldom that their matches are kept for twice as long.
        self._reach = 1 + are_international(matches)
        self._earlier: dict[Constants, Portion] = {}

    def estimate(self, count: int, days: Dates | np.datetime64) -> Estimate:
        if not self.matches.goals[:, :count].any():
            raise FootyError("No match has a goal, so there is nothing to rate teams by.")
        groups = self._groups.after(count)
        match_days, match_groups = self._days[:count], groups[self.matches.sides[0, :count]]
        present = presents(match_days, match_groups)
        ages = present[match_groups] - match_days
        wanted = self._wanted_days(days, groups, present, match_days, match_groups)
        is_nations = self._plays_like_nations(groups, ages)
        portions = []
        for constants, is_chosen in zip(self.constants, (~is_nations, is_nations), strict=True):
            if is_chosen.any():
                horizons = self._horizon(constants) * self._reach[:count]
                rows = np.flatnonzero(is_chosen[match_groups] & (ages <= horizons))
                portions.append(self._fit(constants, is_chosen, rows, groups, present, wanted))
                self._earlier[constants] = portions[-1]
        main = min(portions, key=lambda portion: portion.groups[0]).fit
        ratings = join_ratings(portions, self.matches.teams[: len(groups)], groups)
        return Estimate(
            ratings,
            np.concatenate([portion.rows for portion in portions]),
            np.hstack([portion.fit.rates for portion in portions]),
            np.concatenate([portion.fit.weights for portion in portions]),
            sum(portion.fit.optimum.steps for portion in portions),
            float(main.paths.prior_goals[0])
            if self.settings.prior is None
            else self.settings.prior,
            partial(join_certainty, portions, self.matches.sides[:, :count], ratings),
            partial(effective_half_life, main),
        )

    def _horizon(self, constants: Constants) -> float:
        half_life = self.settings.half_life
        return constants.horizon if half_life is None else _HALF_LIVES_KEPT * half_life

    def _fit(
        self,
        constants: Constants,
        is_chosen: Bools,
        rows: Ints,
        groups: Ints,
        present: Floats,
        wanted: Floats,
    ) -> Portion:
        """The chosen groups, with their teams and themselves numbered afresh."""
        teams, own = np.flatnonzero(is_chosen[groups]), np.flatnonzero(is_chosen)
        own_groups = (np.cumsum(is_chosen) - 1)[groups[teams]]
        earlier = self._earlier.get(constants)
        has_same_groups = earlier and np.array_equal(own_groups, earlier.fit.history.groups)
        if earlier and has_same_groups and np.array_equal(rows, earlier.rows):
            return earlier._replace(fit=earlier.fit.on(wanted[teams]), groups=own)
        is_one_run = rows[-1] - rows[0] == len(rows) - 1
        matches = self.matches[slice(rows[0], rows[-1] + 1) if is_one_run else rows]
        if not is_chosen.all():
            names = tuple(matches.teams[team] for team in teams.tolist())
            numbers = np.cumsum(is_chosen[groups]) - 1
            matches = replace(matches, teams=names, sides=numbers.take(matches.sides))
        if constants.has_leagues:
            matches = with_leagues_found(matches, own_groups)
        history = MatchHistory(matches, own_groups, present[is_chosen], constants)
        fit = MovingFit(history, self.settings, wanted[teams], earlier and earlier.fit)
        last = self._last_competitions(rows, teams) if constants.has_leagues else []
        return Portion(fit, rows, teams, own, last)

    def _last_competitions(self, rows: Ints, teams: Ints) -> list[str]:
        """None are needed where there is only one, or where no match is left out."""
        if len(self.matches.competition.names) == 1 or rows[-1] + 1 == len(rows):
            return []
        at_home = np.flatnonzero(self._reach[: rows[-1]] == 1)
        found = last_competitions(self.matches, self._days, at_home, rows)
        return [found[team] for team in teams.tolist()]

    def _plays_like_nations(self, groups: Ints, ages: Floats) -> Bools:
        """For each group, whether it has many teams that each play seldom."""
        rows = np.flatnonzero(ages < _SCHEDULE_DAYS)
        sides = self.matches.sides.take(rows, axis=1)
        played = np.bincount(sides.ravel(), minlength=len(groups)).astype(float)
        # The days that had matches near them, so that a missing season does not count.
        months = np.unique(
            groups[sides[0]] * 10_000 + (self._days[rows] // 91).astype(np.intp) % 10_000
        )
        years = np.bincount(months // 10_000) / 4
        yearly = sums(groups, played**2) / sums(groups, played) / years
        is_nations: Bools = (
            (yearly < _NATIONS_MATCHES)
            & (sums(groups, played > 0) >= _NATIONS_TEAMS)
            & (years > 1.25)
        )
        return is_nations

    def _wanted_days(
        self,
        days: Dates | np.datetime64,
        groups: Ints,
        present: Floats,
        match_days: Floats,
        match_groups: Ints,
    ) -> Floats:
        """Where no day is given, a rating is for its group's next round."""
        if np.isnat(self.matches.dates[0]):
            return present[groups]
        days = np.broadcast_to(days, groups.shape)
        if not np.isnat(days).any():
            return days.astype(np.int64).astype(float)
        order = np.argsort(match_groups, kind="stable")
        ordered, owners = match_days[order], match_groups[order]
        is_start = (np.diff(ordered, prepend=-np.inf) > _BREAK_DAYS) | (
            np.diff(owners, prepend=-1) > 0
        )
        is_start &= ordered <= present[owners]
        starts = np.empty(len(present))
        starts[owners[is_start]] = ordered[is_start]
        # Where seasons overlap there is no break, and no one day on which they all end.
        running = np.where(present - starts > YEAR, 0, present - starts)
        ahead = np.interp(running, _SEASON_ENDS, (_NEXT_MATCH_DAYS, _SUMMER_DAYS))
        return np.where(np.isnat(days), (present + ahead)[groups], days.astype(np.int64))
