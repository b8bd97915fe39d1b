"""Read named ratings, and an account of the fit, off the solver's solution."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from footy.arrays import Floats, dot
from footy.errors import FootyError
from footy.estimators import priors, uncertainty
from footy.estimators.fitter import Fitter, Solution
from footy.estimators.settings import Settings
from footy.estimators.sweeps import AWAY, HOME, NEUTRAL
from footy.matches import Matches
from footy.ratings import Ratings, Records, Summary
from footy.seasons import with_stand_in_dates
from footy.wording import counted, listed

_VANISHING_RATE = 1e-7
_THIN_MATCHES = 5
_LONG_HISTORY = 15 * 365


def _shares(solution: Solution, has_prior: bool) -> Floats:
    """Each team's share in its group's average: by recent matches, or else equal."""
    sample = solution.sample
    weights = sample.cohorts.experience + 1e-9 if has_prior else sample.is_rated.astype(float)
    totals = np.bincount(sample.groups, weights)[sample.groups]
    shares: Floats = weights / np.where(totals > 0, totals, 1)
    return shares


def ratings_of(fitter: Fitter, solution: Solution) -> Ratings:
    sample, problem, point = solution.sample, solution.problem, solution.summit.point
    cohorts, count, has_prior = sample.cohorts, len(sample.groups), fitter.settings.has_prior
    attack, defence, venue, own_home = problem.split(point)
    logs = np.stack([attack[:count], defence[:count]])
    shares = _shares(solution, has_prior)
    averages = np.stack([np.bincount(sample.groups, shares * side) for side in logs])
    newcomers = solution.choices.prior.newcomer_gap / 2 * cohorts.newcomer_shortfall * [[-1], [1]]
    if has_prior:
        newcomers += priors.prior_means(problem, point, count) - averages[:, cohorts.groups]
    home, away = np.exp(venue[[HOME, AWAY if has_prior else NEUTRAL]] - venue[NEUTRAL])
    if not sample.at_home.any():
        home = away = 1.0
    return Ratings(
        teams=fitter.matches.teams[:count],
        strengths=np.where(sample.is_rated, np.exp(logs - averages[:, sample.groups]), np.nan),
        groups=sample.groups,
        divisions=cohorts.divisions,
        newcomers=np.exp(newcomers),
        base_rates=np.exp(averages.sum(axis=0) + venue[NEUTRAL]),
        home_factors=home * (np.exp(own_home[:count]) if len(own_home) else np.ones(count)),
        away_factor=float(away),
        home_advantage=float(home / away),
        family=solution.family,
    )


@dataclass(frozen=True)
class Fit:
    """`records` is worked out when called, as a forecast alone does not need it."""

    ratings: Ratings
    records: Callable[[], Records]
    summary: Summary
    notes: list[str]


def _records(fitter: Fitter, solution: Solution) -> Records:
    sample, matches, lasting = solution.sample, fitter.matches, solution.problem
    if solution.fresh:  # fresh odds repeat one opinion, so they add no certainty
        lasting = fitter.problem(sample, solution.choices.prior, *fitter.blend(sample, fresh=False))
    # Without decay, one new match must not bring back a team that is rated on its distant past.
    is_timeless = np.isinf(sample.half_life) and fitter.timeline.days[-1] > _LONG_HISTORY
    shares = _shares(solution, fitter.settings.has_prior)
    return Records(
        matches.appearances(),
        uncertainty.idle_matches(matches.sides, sample.groups, 3 if is_timeless else 1),
        uncertainty.rating_covariance(lasting, solution.summit.point, sample.groups, shares),
    )


def fit_matches(matches: Matches, settings: Settings, as_of: np.datetime64 | None = None) -> Fit:
    """Fit every played match, for use on `as_of` or else at the next fixture."""
    notes = []
    first_date, last_date = (results := matches.results()).date_range()
    if undated := int(np.isnat(results.dates).sum()):
        results = with_stand_in_dates(results).results()
        notes.append(_note_on_undated(undated, results))
    if walkovers := int(matches.is_walkover.sum()):
        notes.append(f"Left out of the ratings: {counted(walkovers, 'walkover')}.")
    fitter = Fitter(results, settings)
    coming = matches.dates[matches.dates > results.dates[-1]]
    solution = fitter.fit(len(results), coming.min() if as_of is None and len(coming) else as_of)
    if not settings.has_prior:
        solution = _without_runaways(solution)
    sample, choices, ratings = solution.sample, solution.choices, ratings_of(fitter, solution)
    log_pmf = solution.family.slopes(sample.goals.astype(np.intp), solution.side_rates).log_pmf
    fades = np.isfinite(sample.half_life)
    summary = Summary(
        matches=len(results),
        neutral_matches=int(results.neutral.sum()),
        first_date=first_date,
        last_date=last_date,
        log_likelihood=dot(sample.weights, log_pmf),
        iterations=solution.summit.iterations,
        plain=settings.plain,
        half_life=sample.half_life if fades else None,
        long_half_life=fitter.long_half_life(sample.half_life) if fades else None,
        prior=fitter.prior_goals(choices.prior),
        strength_spread=choices.prior.whole_variance**0.5,
        evidence=fitter.evidence.coverage(sample.rows),
        fresh_odds=solution.fresh
        and "odds" in fitter.evidence.coverage(fitter.timeline.lately(len(results))),
        unrated=_explain_unrated(results, ratings),
    )
    return Fit(
        ratings, partial(_records, fitter, solution), summary, notes + _notes(ratings, summary)
    )


def _note_on_undated(count: int, results: Matches) -> str:
    if np.isnat(results.dates[0]) or results.dates[0] == results.dates[-1]:
        return "The matches have no dates, so old and new results count the same."
    return (
        f"No date for {counted(count, 'match')}. Each counts as from the middle of its season "
        "or, if it names none, of all the matches."
    )


def _without_runaways(solution: Solution) -> Solution:
    """Find the infinite estimates that the scoring graph cannot foresee."""
    sample, problem = solution.sample, solution.problem
    if not sample.is_rated.any():
        raise FootyError(
            "No team has a finite textbook estimate: too few have scored against each other. "
            "Fit without --plain."
        )
    vanished = (solution.side_rates < _VANISHING_RATE) & (np.asarray(sample.possible) > 0)
    if not solution.family.poisson_ratings:
        # Such a family can explain a team's goals away, and so send one rating to zero or infinity.
        count = len(sample.groups)
        logs = np.stack(problem.split(solution.summit.point)[:2])[:, :count]
        sunk = (np.abs(logs - np.median(logs[:, sample.is_rated], axis=1)[:, None]) > 9).any(axis=0)
        vanished &= ~sunk[sample.sides].any(axis=0)
        solution = replace(solution, sample=replace(sample, is_rated=sample.is_rated & ~sunk))
    home_rows = problem.rows.kind == HOME
    no_home_goals = home_rows.any() and not problem.rows.goals[home_rows].any()
    is_lost = (
        not solution.sample.is_rated.any()
        or np.abs(problem.split(solution.summit.point)[2]).max() > 20
    )
    if (
        is_lost
        or no_home_goals
        or (vanished & solution.sample.is_rated[sample.sides].all(axis=0)).any()
    ):
        raise FootyError(
            "These results are too few for a finite textbook estimate with these settings. "
            "Fit without --plain."
        )
    return solution


def _explain_unrated(matches: Matches, ratings: Ratings) -> dict[str, str]:
    if ratings.is_rated.all():
        return {}
    scored = np.bincount(matches.sides.ravel(), matches.goals.ravel())
    conceded = np.bincount(matches.sides[::-1].ravel(), matches.goals.ravel())
    reasons = np.select(
        [scored == 0, conceded == 0],
        ["never scored", "never conceded"],
        "its goals do not tie it to the other teams",
    )
    return {ratings.teams[team]: str(reasons[team]) for team in np.flatnonzero(~ratings.is_rated)}


def _notes(ratings: Ratings, summary: Summary) -> list[str]:
    notes = []
    if group_count := int(ratings.groups.max()):
        others = (
            listed((ratings.teams[team] for team in np.flatnonzero(ratings.groups == group)), 3)
            for group in range(1, min(group_count, 4) + 1)
        )
        notes.append(
            f"The teams form {group_count + 1:,} unconnected groups, which are rated apart. "
            f"Outside the largest: {'; '.join(others)}{'; ...' if group_count > 4 else '.'}"
        )
    if summary.unrated:
        reasons = listed((f"{team} ({reason})" for team, reason in summary.unrated.items()), 30)
        notes.append(f"No finite textbook estimate exists for {reasons}.")
    if (typical := 2 * summary.matches / len(ratings.teams)) < _THIN_MATCHES:
        notes.append(f"The data is thin: {typical:.1f} matches a team, so the ratings are rough.")
    if len(ratings.teams) > uncertainty.EXACT_TEAMS:
        notes.append(
            f"Above {uncertainty.EXACT_TEAMS:,} teams, a rating's interval takes the opponents' "
            "ratings as known."
        )
    return notes
