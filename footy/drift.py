"""How a team's strength changes over time. The fit, the intervals and the simulations all use it.

Strength, log(attack / defence), is a level plus some kinds of form. The level is a random walk,
with an extra step at each break between seasons. Each kind of form is an Ornstein-Uhlenbeck
process: it has a fixed variance, and fades. See Rasmussen and Williams (2006), Gaussian Processes
for Machine Learning, section 4.2, for these covariances.
"""

from typing import NamedTuple

import numpy as np

from footy.arrays import Floats

YEAR = 365.25
# A gap counts as more and more of a break between these lengths, in days.
_BREAK_STARTS, _BREAK_WHOLE = 35, 70
_RATING_MEMORY = 300  # days; the mean age of the evidence behind a rating


class Form(NamedTuple):
    variance: float
    days: float  # over which it fades to 1/e

    def covariance(self, days_apart: Floats) -> Floats:
        return self.variance * np.exp(-np.abs(days_apart) / self.days)


class Drift(NamedTuple):
    """`yearly` and `per_break` are the variances that the level gains."""

    yearly: float = 0.0
    per_break: float = 0.0
    forms: tuple[Form, ...] = ()

    def scaled(self, factor: float) -> "Drift":
        forms = tuple(Form(form.variance * factor, form.days) for form in self.forms)
        return Drift(self.yearly * factor, self.per_break * factor, forms)

    @property
    def form_variance(self) -> float:
        return sum(form.variance for form in self.forms)

    def form_covariance(self, days_apart: Floats) -> Floats:
        return sum((form.covariance(days_apart) for form in self.forms), np.zeros(days_apart.shape))

    def level_step(self, gap: Floats) -> Floats:
        """The variance that the level gains over a gap of so many days between matches."""
        return np.asarray(self.yearly * gap / YEAR + self.per_break * breaks_in(gap))

    def variance_ahead(self, days: Floats) -> Floats:
        """What a rating's variance gains when it stands for the average of the coming days.

        A random walk's average has a third of its last variance. With x = days / a form's own,
        the form's average has variance 2 (x - 1 + e^-x) / x^2 of the whole, and keeps
        (1 - e^-x) / x of its present value. The part of that value that the rating has missed
        fades too, which takes something off the rating's error.
        """
        ahead = self.yearly * days / YEAR / 3
        for form in self.forms:
            x = np.maximum(days / form.days, 1e-3)
            kept = -np.expm1(-x) / x
            change = 1 + 2 * (1 - kept) / x - 2 * kept
            missed = _RATING_MEMORY / (_RATING_MEMORY + form.days)
            ahead = ahead + form.variance * (change - 2 * missed * (1 - kept))
        return np.maximum(ahead, 0)


def breaks_in(gap: Floats) -> Floats:
    """How many breaks between seasons a gap holds. It rises smoothly, so that no rating jumps."""
    first = np.clip((gap - _BREAK_STARTS) / (_BREAK_WHOLE - _BREAK_STARTS), 0, 1)
    return first + np.maximum(gap / YEAR - 0.5, 0)
