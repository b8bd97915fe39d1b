"""The prior on each spell's path of strength and pace, and the paths' values on a coming day."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from footy.arrays import Floats, sums
from footy.drift import Drift
from footy.estimators.moving.constants import Strength
from footy.estimators.moving.history import MatchHistory
from footy.estimators.moving.terms import STILL, Placing, inverses
from footy.estimators.settings import Settings

_FOOTBALL_GOALS = 5.4  # a match; games with more separate their teams by smaller ratios
_USUAL_SPREAD = 0.17  # the variance of strength that a league's results show
_SPREAD_TEAMS = 10  # the usual spread counts for as much as so many well-known teams
_NO_PRIOR = 0.02  # goals; enough to keep every rating finite


class Posterior(NamedTuple):
    """For each spell, its variance on the wanted day, and that day's covariance with each knot."""

    variance: Floats
    with_knots: Floats


@dataclass(frozen=True)
class PathPrior:
    """`covariance` is among the knots, (spells, knots, knots). `coming` is each knot's with the
    day wanted, (spells, knots), and `variance` is that day's own.
    """

    covariance: Floats
    coming: Floats
    variance: Floats

    @cached_property
    def precision(self) -> Floats:
        return inverses(self.covariance)

    @property
    def unexplained_variance(self) -> Floats:
        """What is left of the coming day's, if the whole path is known."""
        explained = (self.weights * self.coming).sum(axis=1)
        return np.asarray(np.maximum(self.variance - explained, 0))

    @cached_property
    def weights(self) -> Floats:
        """The expected value on the coming day is the sum of the path times these."""
        return (self.precision @ self.coming[:, :, None])[:, :, 0]

    def given(self, information: Floats) -> Posterior:
        """After matches that say so much of the knots (Rasmussen and Williams, 2006, eq. 3.24)."""
        weights = self.weights
        with_knots = np.linalg.solve(self.precision + information, weights[:, :, None])[:, :, 0]
        return Posterior(self.unexplained_variance + (weights * with_knots).sum(axis=1), with_knots)


class Paths:
    """`ahead` is the days from each spell's last match to the day that its rating is wanted for."""

    def __init__(self, history: MatchHistory, settings: Settings, ahead: Floats) -> None:
        self.history, self.settings, self.constants = history, settings, history.constants
        self.is_moving = settings.half_life is None
        self.knots = np.array(self.constants.knots if self.is_moving else [0], float)
        self.ahead = ahead * self.is_moving
        self.placing = Placing.of(history.spell_ends[history.spells] - history.days, self.knots)
        self.scale = np.minimum(1, _FOOTBALL_GOALS / history.goals_per_match)
        self.level_scale, self.drift_scale = self._scales()

    def further_on(self, ahead: Floats) -> "Paths":
        """The same for other days, with what does not depend on the day kept."""
        moved = copy(self)
        moved.ahead = ahead * self.is_moving
        return moved

    def _scales(self) -> tuple[Floats, Floats]:
        """For each group, factors on the variance of its teams' levels and of their drift."""
        constants, settings = self.constants, self.settings
        level = self._seen_spread() / _USUAL_SPREAD if constants.has_leagues else self.scale
        level, drift = level * settings.spread_factor, self.scale * settings.drift_factor
        if settings.prior is not None:
            # A prior worth k goals gives log attack and log defence a variance of 1 / k each.
            wanted = 2 / max(settings.prior, _NO_PRIOR) / self._whole_variance(level, drift)
            level, drift = level * wanted, drift * np.minimum(wanted, 1)
        return level, drift

    def _whole_variance(self, level: Floats, drift: Floats) -> Floats:
        strength = self.constants.strength
        return level * strength.founder + drift * strength.drift.form_variance

    @property
    def prior_goals(self) -> Floats:
        """What the prior is worth in each group."""
        return 2 / self._whole_variance(self.level_scale, self.drift_scale)

    @property
    def joiner_variances(self) -> Floats:
        """Of the strength of a team with no results, in each group."""
        strength = self.constants.strength
        return self.level_scale * strength.joiner + self.drift_scale * strength.drift.form_variance

    def _seen_spread(self) -> Floats:
        """The variance of strength in each group, by the method of moments on goal difference."""
        history = self.history
        matches, scored, conceded = history.spell_goals
        goals = history.goals_per_match[history.spell_groups]
        strengths = 2 * (scored - conceded) / (matches * goals)
        noise = 4 / (matches * goals)
        usual = _USUAL_SPREAD * self.scale
        trust = (1 + noise / usual[history.spell_groups]) ** -2.0
        seen = sums(history.spell_groups, trust * (strengths**2 - noise)) + _SPREAD_TEAMS * usual
        return np.asarray(
            np.maximum(seen / (sums(history.spell_groups, trust) + _SPREAD_TEAMS), usual / 4)
        )

    @cached_property
    def is_priced(self) -> Floats | None:
        """1 for each match that has odds; None if none has."""
        market = self.history.matches.measures.get("market")
        if market is None or np.isnan(market[0]).all():
            return None
        return np.asarray((~np.isnan(market[0])).astype(float))

    @cached_property
    def priced_shares(self) -> Floats:
        """The share of each spell's matches around each knot that have odds: (spells, knots)."""
        shape = (len(self.ahead), len(self.knots))
        if self.is_priced is None:
            return np.zeros(shape)
        cells = (self.history.spells * shape[1] + self.placing.knots).ravel()
        later = np.broadcast_to(self.placing.shares, self.history.spells.shape)

        def around_knots(values: Floats | float) -> Floats:
            size = shape[0] * shape[1]
            totals = sums(cells, ((1 - later) * values).ravel(), size)
            if self.placing is not STILL:
                totals += sums(cells + 1, (later * values).ravel(), size)
            return totals.reshape(shape)

        priced, played = around_knots(self.is_priced), around_knots(1.0)
        overall = priced.sum(axis=1, keepdims=True) / played.sum(axis=1, keepdims=True)
        return np.asarray(np.minimum((priced + 0.01 * overall) / (played + 0.01), 1))

    @cached_property
    def spell_drift_scale(self) -> Floats:
        scale = self.drift_scale[self.history.spell_groups]
        if self.constants.weak_team_drift:
            _, scored, conceded = self.history.spell_goals
            scale = scale * ((conceded + 5) / (scored + 5)) ** self.constants.weak_team_drift
        return scale

    def strength(self, follows_odds: bool = True) -> PathPrior:
        """With `follows_odds`, it forgets faster where there are odds. That is a device of the
        fit and not how teams really change, so intervals do without it.
        """
        constants = self.constants
        if not follows_odds or self.is_priced is None:
            return self._strength(((constants.strength, 1.0, np.ones((1, len(self.knots)))),))
        priced = np.tile(self.is_priced, 2)[self.history.appearances.order]
        plain_part = (constants.strength, 1 - priced, 1 - self.priced_shares)
        return self._strength((plain_part, (constants.priced_strength, priced, self.priced_shares)))

    def _strength(self, parts: tuple[tuple[Strength, Floats | float, Floats], ...]) -> PathPrior:
        """Each part has a share in each appearance, and at each knot."""
        history, laid_out, scale = self.history, self.history.appearances, self.spell_drift_scale
        entry, steps = np.zeros(len(scale)), np.zeros(len(laid_out.gaps))
        level_scale = self.level_scale[history.spell_groups]
        for strength, shares, at_knots in parts:
            variances = np.where(history.joined_late, strength.joiner, strength.founder)
            # The variances that go with odds are already wide enough for any league.
            is_priced = strength is self.constants.priced_strength
            entry += (
                variances
                * at_knots[:, -1]
                * (np.minimum(level_scale, 1) if is_priced else level_scale)
            )
            steps += strength.drift.level_step(laid_out.gaps) * shares
        if history.has_several_competitions:
            steps[1:][np.diff(laid_out.leagues) != 0] *= self.constants.new_league
        gathered = np.cumsum(steps * self.is_moving)
        levels = laid_out.at_ages(gathered, self.knots) - gathered[laid_out.firsts, None]
        levels = levels * scale[:, None] + entry[:, None]
        # Two values of a random walk share the variance gathered by the earlier of them.
        order = np.arange(len(self.knots))
        variance = levels[:, 0] + scale * parts[0][0].drift.level_step(self.ahead)
        prior = PathPrior(levels[:, np.maximum.outer(order, order)], levels, variance)
        for strength, _, at_knots in parts:
            prior = self._with_form(prior, strength.drift, at_knots * scale[:, None])
        return prior

    def pace(self, follows_odds: bool = True) -> PathPrior:
        constants, history = self.constants, self.history
        scale = np.minimum(self.scale, self.level_scale * 10)[history.spell_groups, None]
        shares = self.priced_shares * follows_odds
        prior = PathPrior(np.zeros((1, 1, 1)), np.zeros((1, 1)), np.zeros(1))
        prior = self._with_form(prior, constants.pace, scale * (1 - shares))
        if shares.any():
            prior = self._with_form(prior, constants.priced_pace, scale * shares)
        if (prior.covariance == prior.covariance[0]).all():  # then one inverse serves them all
            prior = PathPrior(prior.covariance[:1], prior.coming, prior.variance)
        return prior

    def _with_form(self, prior: PathPrior, drift: Drift, scales: Floats) -> PathPrior:
        """Add forms whose variance is scaled at each knot, and on the coming day as at the last."""
        sizes = np.sqrt(scales)
        among = drift.form_covariance(np.subtract.outer(self.knots, self.knots))
        coming = drift.form_covariance(self.knots + self.ahead[:, None])
        return PathPrior(
            prior.covariance + sizes[:, :, None] * sizes[:, None, :] * among,
            prior.coming + sizes * sizes[:, :1] * coming,
            prior.variance + scales[:, 0] * drift.form_variance,
        )

    def drift_of(self, group: int) -> Drift:
        return self.constants.strength.drift.scaled(float(self.drift_scale[group]))
