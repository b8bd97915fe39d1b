"""Fit the Poisson-difference distributions to winning margins, and test them."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, NotRequired, TypedDict, cast

import numpy as np

from footy.api.public import forbid, names_in, public
from footy.api.result import Cell, Result, flat
from footy.api.runs import SeedOption, check_seed
from footy.api.sources import ABOUT_SOURCE
from footy.arrays import Floats, Ints
from footy.differences import goodness
from footy.differences.estimators import (
    Estimate,
    Tally,
    fit_apd,
    fit_nbp,
    fit_pd,
    fit_poisson,
    fit_zpd,
)
from footy.errors import UsageError
from footy.matches import MAX_SCORE, Matches
from footy.options import About
from footy.reading.extras import Extras
from footy.reading.options import Reading, Source
from footy.reading.reader import read_matches
from footy.wording import option

_SIGNED = {"pd": fit_pd, "zpd": fit_zpd, "nbp": fit_nbp}
_ABSOLUTE = {"apd": fit_apd, "poisson": fit_poisson}


@dataclass(frozen=True, repr=False, eq=False)
class MarginsRequest(Reading):
    source: Annotated[Source | None, ABOUT_SOURCE] = None
    _: KW_ONLY
    counts: Annotated[
        Mapping[int, int] | None,
        About("Margins and how often each came, in place of files.", "0:19,1:27"),
    ] = None
    absolute: Annotated[bool, About("Ignore which side won, as on neutral ground.")] = False
    cells: Annotated[
        Sequence[int] | None,
        About(
            'Chi-square cells from "LOW or less" to "HIGH or more". By default, thin cells '
            "are pooled.",
            "LOW HIGH",
        ),
    ] = None
    seed: SeedOption = 0


class MarginFit(TypedDict):
    """Each distribution has its own parameters, which are the keys of `standard_errors`."""

    theta: NotRequired[float]
    theta1: NotRequired[float]
    theta2: NotRequired[float]
    p: NotRequired[float]
    alpha: NotRequired[float]
    beta: NotRequired[float]
    standard_errors: dict[str, float | None]
    log_likelihood: float
    aic: float
    chi_square: float
    degrees_of_freedom: int
    p_value: float | None
    expected: list[float]


class GoalSpread(TypedDict):
    """A small dispersion p-value means more spread than a Poisson has."""

    covariance: float
    home_mean: float
    home_variance: float
    home_dispersion_p: float | None
    away_mean: float
    away_variance: float
    away_dispersion_p: float | None


@dataclass(frozen=True, kw_only=True, eq=False)
class Margins(Result):
    """`observed` and each fit's `expected` follow `cells`. `scores` needs match files."""

    matches: int
    absolute: bool
    cells: list[str]
    observed: list[float]
    fits: dict[str, MarginFit]
    draws: str
    scores: GoalSpread | None
    competitions: list[str] = field(repr=False)
    dates: list[str] = field(repr=False)  # the first and last, if known

    def rows(self) -> list[dict[str, Cell]]:
        return [flat({"fit": name, **fit, "expected": []}) for name, fit in self.fits.items()]

    def parameters(self, name: str) -> dict[str, float]:
        """Of one of the `fits`."""
        fit = self.fits[name]
        return {key: cast(Mapping[str, float], fit)[key] for key in fit["standard_errors"]}


@public(MarginsRequest)
def margins(request: MarginsRequest) -> Margins:
    """Fit the Poisson-difference distributions to the margins of matches, and test them."""
    tally, results, notes = _tally(request)
    rng = np.random.default_rng(request.seed)
    fitters = _ABSOLUTE if request.absolute else _SIGNED
    estimates = {name: fit(tally.values, tally.counts) for name, fit in fitters.items()}
    main_name, main = next(iter(estimates.items()))
    if request.cells is None:
        edges = goodness.pooled_edges(tally, main.distribution)
    else:
        edges = _chosen_edges(request.cells, request.absolute)
    observed = goodness.observed_counts(tally, edges)
    return Margins(
        matches=int(tally.size),
        absolute=request.absolute,
        cells=_cell_names(edges, request.absolute),
        observed=observed.tolist(),
        fits={
            name: _describe_fit(estimate, tally, edges, observed)
            for name, estimate in estimates.items()
        },
        draws=_on_draws(tally, main_name, estimates),
        scores=None if results is None else _describe_scores(results.goals, rng),
        competitions=[] if results is None else results.competition.commonest(),
        dates=[] if results is None else _span(results),
        notes=notes,
    )


def _span(results: Matches) -> list[str]:
    dates = results.dates[~np.isnat(results.dates)]
    return [str(dates.min()), str(dates.max())] if len(dates) else []


def _tally(request: MarginsRequest) -> tuple[Tally, Matches | None, list[str]]:
    check_seed(request.seed)
    if (request.source is None) == (request.counts is None):
        raise UsageError(f"Give match files or {option('counts')}: one of the two.")
    results, notes = None, []
    if request.source is None:
        forbid(request, ["seed", *names_in(Reading)], f"with {option('counts')}")
        values, weights = np.array(list((request.counts or {}).items()), float).reshape(-1, 2).T
        if not request.absolute and (values >= 0).all():
            notes.append(
                "No margin is negative. If these are winning margins, add "
                f"{option('absolute', True)}."
            )
    else:
        data = read_matches(request.source, request, Extras(measures=False))
        data.require_results()
        results, notes = data.matches.results(), data.notes
        values, weights = results.goals[0] - results.goals[1], np.ones(len(results))
    return Tally(np.abs(values) if request.absolute else values, weights), results, notes


def _chosen_edges(cells: Sequence[int], absolute: bool) -> Ints:
    lowest = 0 if absolute else -MAX_SCORE
    if len(cells) != 2 or not lowest <= cells[0] < cells[1] <= MAX_SCORE:
        raise UsageError(
            f"{option('cells')} takes a lower margin and then a higher one, such as -5 and 6."
        )
    return np.arange(cells[0], cells[1])


def _describe_fit(estimate: Estimate, tally: Tally, edges: Ints, observed: Floats) -> MarginFit:
    expected = goodness.expected_counts(tally, estimate.distribution, edges)
    statistic, freedom, p_value = goodness.chi_square(observed, expected, len(estimate.parameters))
    tests = MarginFit(
        standard_errors=estimate.standard_errors,
        log_likelihood=estimate.log_likelihood,
        aic=estimate.aic,
        chi_square=statistic,
        degrees_of_freedom=freedom,
        p_value=p_value,
        expected=expected.tolist(),
    )
    return cast(MarginFit, {**estimate.parameters, **tests})


def _describe_scores(goals: Floats, rng: np.random.Generator) -> GoalSpread:
    spread = np.cov(goals) if goals.shape[1] > 1 else np.zeros((2, 2))
    return GoalSpread(
        covariance=float(spread[0, 1]),
        home_mean=float(goals[0].mean()),
        home_variance=float(spread[0, 0]),
        home_dispersion_p=goodness.dispersion_p_value(goals[0], rng),
        away_mean=float(goals[1].mean()),
        away_variance=float(spread[1, 1]),
        away_dispersion_p=goodness.dispersion_p_value(goals[1], rng),
    )


def _cell_names(edges: Ints, absolute: bool) -> list[str]:
    if not len(edges):
        return ["any"]
    lows = [0 if absolute else None, *(edges[:-1] + 1).tolist()]
    names = [
        f"{high} or less" if low is None else str(high) if low == high else f"{low} to {high}"
        for low, high in zip(lows, edges.tolist(), strict=True)
    ]
    return [*names, f"{edges[-1] + 1} or more"]


def _on_draws(tally: Tally, name: str, estimates: dict[str, Estimate]) -> str:
    seen = float(tally.counts[tally.values == 0].sum())
    chance = float(estimates[name].distribution.pmf(0))
    expected = tally.size * chance
    opening = f"Draws: {seen:,.0f} seen, where {name.upper()} expects {expected:,.1f}"
    if "zpd" in estimates and estimates["zpd"].aic < estimates[name].aic:
        extra = estimates["zpd"].parameters["p"]
        return f"{opening}. ZPD fits better by AIC, with {extra:.1%} of matches as extra draws."
    if abs(seen - expected) <= 2 * (expected * (1 - chance)) ** 0.5 + 1e-9:
        return f"{opening}. That gap is within chance."
    return f"{opening}. That is {'more' if seen > expected else 'fewer'} than chance explains."
