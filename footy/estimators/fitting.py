"""Fit every played match, and give an account of the fit."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import gammaln, xlogy

from footy.arrays import Dates, Ints, dot, sums
from footy.errors import FootyError
from footy.estimators.choosing import count_evidence, estimator_for
from footy.estimators.leads import one_goal_lead
from footy.estimators.protocol import Estimate
from footy.estimators.settings import Settings
from footy.matches import Matches
from footy.ratings import Certainty, Ratings, Summary
from footy.seasons import with_stand_in_dates
from footy.wording import counted, listed, option

_THIN_MATCHES = 5
_GROUPS_NAMED = 4


@dataclass(frozen=True)
class Fit:
    """`summary` and `certainty` are worked out when first needed. `dated` is all the results."""

    results: Matches
    dated: Matches
    settings: Settings
    estimate: Estimate
    notes: list[str]
    full_time: bool = True

    @cached_property
    def ratings(self) -> Ratings:
        ratings, known = self.estimate.ratings, self.results.countries
        return replace(ratings, countries=tuple(known.get(team, "") for team in ratings.teams))

    @cached_property
    def appearances(self) -> Ints:
        """Each team's matches. `certainty` has them too, but takes far longer."""
        return self.results.appearances()

    @cached_property
    def certainty(self) -> Certainty:
        days = self.dated.dates.view(np.int64)  # in which no date is the least of all
        last = np.full(len(self.dated.teams), np.iinfo(np.int64).min)
        np.maximum.at(last, self.dated.sides.ravel(), np.tile(days, 2))
        by_name = dict(zip(self.dated.teams, last.view("M8[D]").tolist(), strict=True))
        dates = tuple(day and str(day) for day in map(by_name.get, self.results.teams))
        return self.estimate.certainty()._replace(last_matches=dates)

    @cached_property
    def summary(self) -> Summary:
        estimate, (first_date, last_date) = self.estimate, self.dated.date_range()
        return Summary(
            matches=len(self.results),
            neutral_matches=int(self.results.neutral.sum()),
            first_date=first_date,
            last_date=last_date,
            log_likelihood=self._log_likelihood(),
            iterations=estimate.iterations,
            plain=self.settings.plain,
            moving=self.settings.half_life is None
            and bool(self.results.dates[-1] > self.results.dates[0]),
            half_life=estimate.half_life(),
            prior=estimate.prior,
            evidence=count_evidence(self.results[estimate.rows], self.settings.use),
            unrated=_explain_unrated(self.results, self.ratings),
            full_time=self.full_time,
            one_goal_lead=one_goal_lead(self.results[estimate.rows], estimate.rates),
        )

    def _log_likelihood(self) -> float:
        estimate, goals = self.estimate, self.results.goals.take(self.estimate.rows, axis=1)
        if (goals % 1).any():  # xG stands in for goals
            terms = xlogy(goals, estimate.rates) - estimate.rates - gammaln(goals + 1)
            return dot(estimate.weights, terms.sum(axis=0))
        family = self.ratings.family_in(self.ratings.main_league(self.appearances))
        return dot(estimate.weights, family.slopes(goals.astype(np.intp), estimate.rates).log_pmf)


def fit_matches(matches: Matches, settings: Settings, as_of: np.datetime64 | None = None) -> Fit:
    """The ratings are for use on `as_of`, or else at each team's next fixture."""
    notes = []
    results = dated = matches.results()
    if undated := int(np.isnat(results.dates).sum()):
        results = with_stand_in_dates(results).results()
        notes.append(_note_on_undated(undated, results))
    if walkovers := int(matches.is_walkover.sum()):
        notes.append(f"Left out of the ratings: {counted(walkovers, 'walkover')}.")
    days = _next_fixtures(matches, results) if as_of is None else as_of
    estimate = estimator_for(results, settings).estimate(len(results), days)
    for covariate in estimate.ratings.covariates:
        if not covariate.standard_error < np.inf:
            raise FootyError(
                f"The effect of {option('covariate', covariate.name)} cannot be told from the "
                "ratings, the venue or the other covariates. Leave one out."
            )
    notes += _notes(results, estimate.ratings)
    return Fit(results, dated, settings, estimate, notes)


def _next_fixtures(matches: Matches, results: Matches) -> Dates | np.datetime64:
    """For each team of the results, the day of its first fixture after its last result."""
    is_listed = ~matches.is_played & ~np.isnat(matches.dates)
    if not is_listed.any():
        return np.datetime64("NaT", "D")
    days, never = matches.dates.view(np.int64), np.iinfo(np.int64).max
    last, coming = np.full(len(matches.teams), -never), np.full(len(matches.teams), never)
    for side in matches.sides:
        np.maximum.at(last, side[matches.is_played], days[matches.is_played])
    for side in matches.sides:
        is_coming = is_listed & (days > last[side])
        np.minimum.at(coming, side[is_coming], days[is_coming])
    position = {name: at for at, name in enumerate(matches.teams)}
    coming = coming[[position[name] for name in results.teams]]
    return np.where(coming == never, np.datetime64("NaT", "D"), coming.view("M8[D]"))


def _note_on_undated(count: int, results: Matches) -> str:
    if np.isnat(results.dates[0]) or results.dates[0] == results.dates[-1]:
        return "The matches have no dates, so old and new results count the same."
    return (
        f"No date for {counted(count, 'match')}. Each counts as from the middle of its season "
        "or, if it names none, of all the matches."
    )


def _explain_unrated(results: Matches, ratings: Ratings) -> dict[str, str]:
    if ratings.is_rated.all():
        return {}
    scored = sums(results.sides.ravel(), results.goals.ravel())
    conceded = sums(results.sides[::-1].ravel(), results.goals.ravel())
    reasons = np.select(
        [scored == 0, conceded == 0],
        ["never scored", "never conceded"],
        "its goals do not tie it to the other teams",
    )
    return {ratings.teams[team]: str(reasons[team]) for team in np.flatnonzero(~ratings.is_rated)}


def _notes(results: Matches, ratings: Ratings) -> list[str]:
    notes = []
    if others := int(ratings.groups.max()):
        named = (
            listed((ratings.teams[team] for team in np.flatnonzero(ratings.groups == group)), 3)
            for group in range(1, min(others, _GROUPS_NAMED) + 1)
        )
        notes.append(
            f"The teams form {others + 1:,} unconnected groups, which are rated apart. "
            f"Outside the largest: {'; '.join(named)}{'; ...' if others > _GROUPS_NAMED else '.'}"
        )
    if unrated := _explain_unrated(results, ratings):
        reasons = listed((f"{team} ({reason})" for team, reason in unrated.items()), 30)
        notes.append(f"No finite textbook estimate exists for {reasons}.")
    if (typical := 2 * len(results) / len(ratings.teams)) < _THIN_MATCHES:
        notes.append(f"The data is thin: {typical:.1f} matches a team, so the ratings are rough.")
    return notes
