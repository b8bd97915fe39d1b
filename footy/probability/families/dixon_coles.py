"""Dixon and Coles's factor, which moves probability among the scores 0-0, 1-0, 0-1 and 1-1."""

from typing import Self

import numpy as np

from footy.arrays import Array, Bools, Floats, Ints
from footy.probability.families.base import Family, Slopes
from footy.probability.poisson import TINY

# A score may lose at most this share of its probability, so that none becomes impossible.
_MOST_MOVED = 0.99
_CORNER = 0.1
USUAL_RHO = -0.07


class DixonColes(Family):
    """P(x, y) is multiplied by 1 - rho (-home rate)^(1 - x) (-away rate)^(1 - y) for x, y <= 1.

    Both means are unchanged. Where a mismatch would make a factor negative, rho is cut back
    for that pairing alone.
    """

    name = "dixon-coles"
    shape_name = "rho"
    shape_range = (-_MOST_MOVED, _MOST_MOVED)
    poisson_ratings = False

    def _strain(self, rates: Floats) -> Floats:
        """Above 1, the whole of rho would take too much from a score."""
        binding = np.maximum(rates[0], rates[1]) if self.shape < 0 else rates[0] * rates[1]
        strain: Floats = binding * (abs(self.shape) / _MOST_MOVED)
        return strain

    def _cut(self, rates: Floats) -> Floats:
        """What rho is divided by: max(1, strain), with the corner rounded so that fits converge."""
        strain = self._strain(rates)
        if strain.max(initial=0) < 1 - _CORNER:
            return np.ones(1, rates.dtype)
        corner = np.maximum(_CORNER - np.abs(strain - 1), 0)
        cut: Floats = np.maximum(1, strain) + corner * corner / (4 * _CORNER)
        return cut

    def _rho(self, rates: Floats) -> Floats:
        return self.shape / self._cut(rates)

    @staticmethod
    def _change_per_rho(home: Array, away: Array, rates: Floats) -> Floats:
        """For scores of 0 or 1."""
        change: Floats = ((home - 1) * rates[0] + home) * ((1 - away) * rates[1] - away)
        return change

    def grid(self, rates: Floats) -> Floats:
        cells = super().grid(rates)
        home, away = np.indices((2, 2, 1))[:2]
        cells[:2, :2] *= 1 + self._rho(rates) * self._change_per_rho(home, away, rates)
        return cells

    def departs(self, goals: Array) -> Bools:
        is_low: Bools = np.maximum(goals[0], goals[1]) < 2
        return is_low

    def slopes(self, goals: Ints, rates: Floats) -> Slopes:
        cut = self._cut(rates)
        per_rho = self._change_per_rho(goals[0], goals[1], rates)
        per_rho *= self.departs(goals)
        factor = 1 + self.shape / cut * per_rho
        # How far rho falls as the strain rises, in logarithms: 0 if uncut, 1 if fully cut.
        give, powers = 0 * cut, (goals == 0).astype(float)
        if cut.max() > 1:
            strain = self._strain(rates)
            give = np.clip((strain - 1) / (2 * _CORNER) + 0.5, 0, 1) * strain / cut
            powers -= give * ((rates >= rates[::-1]) | (self.shape > 0))
        pull = powers * (1 - 1 / factor)
        return Slopes(
            super().slopes(goals, rates).log_pmf + np.log(factor),
            goals + np.maximum(pull, 0),
            1 + np.maximum(-pull, 0) / np.maximum(rates, TINY),
            per_rho / factor * (1 - give) / cut,
        )

    def sample(self, rates: Floats, rng: "np.random.Generator") -> Array:
        goals = super().sample(rates, rng)
        home, away = goals[0], goals[1]
        # What a low score loses goes to its neighbour with the other away score.
        lost = -self._rho(rates) * self._change_per_rho(home, away, rates)
        moves = (rng.random(lost.shape, dtype=np.float32) < lost) & self.departs(goals)
        away += moves * (1 - 2 * away)
        return goals

    def in_play(self, share: float, is_level: bool) -> Self:
        """The factor makes up missing draws. With a side ahead it would protect the lead."""
        return type(self)(self.shape * is_level)


class CorrectedPoisson(DixonColes):
    """The default: Poisson ratings, with rho then set to give as many draws as were seen."""

    name = "corrected-poisson"
    poisson_ratings = True

    @staticmethod
    def draws_per_rho(rates: Floats) -> Floats:
        """d P(draw) / d rho."""
        slope: Floats = -2 * rates[0] * rates[1] * np.exp(-rates[0] - rates[1])
        return slope
