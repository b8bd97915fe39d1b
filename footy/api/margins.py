"""Fit the Poisson-difference distributions to winning margins, and test them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from footy.api.report import Report, Row, flatten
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
from footy.errors import UsageError, require_between
from footy.matches import MAX_SCORE
from footy.reading.options import Reading, ReadOptions, Source, check_names
from footy.reading.reader import read_matches

_SIGNED = {"pd": fit_pd, "zpd": fit_zpd, "nbp": fit_nbp}
_ABSOLUTE = {"apd": fit_apd, "poisson": fit_poisson}


@dataclass(frozen=True, kw_only=True)
class Margins(Report):
    """`observed` and each fit's `expected` follow `cells`. `scores` needs match files."""

    matches: int
    absolute: bool
    cells: list[str]
    observed: list[float]
    fits: dict[str, Row]
    draws: str
    scores: Row | None

    def rows(self) -> list[Row]:
        return [
            dict(flatten({"fit": name, **fit, "expected": []})) for name, fit in self.fits.items()
        ]


def margins(
    source: "Source | None" = None,
    *,
    counts: Mapping[int, int] | None = None,
    absolute: bool = False,
    cells: tuple[int, int] | None = None,
    seed: int = 0,
    **options: Unpack[ReadOptions],
) -> Margins:
    """From match files, or `counts` of each margin.

    `cells=(-5, 6)` makes the chi-square cells "-5 or less", each margin between, and "6 or more".
    """
    check_names(options, ReadOptions)
    require_between("--seed", seed, 0, 2**63)
    if (source is None) == (counts is None):
        raise UsageError("Give match files or --counts: one of the two.")
    scores, notes = None, []
    if source is None:
        values, weights = np.array(list((counts or {}).items()), float).reshape(-1, 2).T
    else:
        data = read_matches(source, Reading(**options), False)
        data.require_results()
        goals, notes = data.matches.results().goals, data.notes
        values, weights = goals[0] - goals[1], np.ones(goals.shape[1])
        scores = _describe_scores(goals, np.random.default_rng(seed))
    tally = Tally(np.abs(values) if absolute else values, weights)
    if source is None and not absolute and tally.values[0] >= 0:
        notes.append("No margin is negative. If these are winning margins, add --absolute.")
    fitters = _ABSOLUTE if absolute else _SIGNED
    estimates = {name: fit(tally.values, tally.counts) for name, fit in fitters.items()}
    main_name, main = next(iter(estimates.items()))
    if cells is None:
        edges = goodness.pooled_edges(tally, main.distribution)
    elif not (0 if absolute else -MAX_SCORE) <= cells[0] < cells[1] <= MAX_SCORE:
        raise UsageError("--cells takes a lower margin and then a higher one, as in --cells -5 6.")
    else:
        edges = np.arange(*cells)
    observed = goodness.observed_counts(tally, edges)
    return Margins(
        matches=int(tally.size),
        absolute=absolute,
        cells=_cell_names(edges, absolute),
        observed=observed.tolist(),
        fits={
            name: _describe_fit(estimate, tally, edges, observed)
            for name, estimate in estimates.items()
        },
        draws=_on_draws(tally, main_name, estimates),
        scores=scores,
        notes=notes,
    )


def _describe_fit(estimate: Estimate, tally: Tally, edges: Ints, observed: Floats) -> Row:
    expected = goodness.expected_counts(tally, estimate.distribution, edges)
    statistic, freedom, p_value = goodness.chi_square(observed, expected, len(estimate.parameters))
    return {
        **estimate.parameters,
        "standard_errors": estimate.standard_errors,
        "log_likelihood": estimate.log_likelihood,
        "aic": estimate.aic,
        "chi_square": statistic,
        "degrees_of_freedom": freedom,
        "p_value": p_value,
        "expected": expected.tolist(),
    }


def _describe_scores(goals: Floats, rng: np.random.Generator) -> Row:
    spread = np.cov(goals) if goals.shape[1] > 1 else np.zeros((2, 2))
    described: Row = {"covariance": float(spread[0, 1])}
    for at, side in enumerate(("home", "away")):
        described[f"{side}_mean"] = float(goals[at].mean())
        described[f"{side}_variance"] = float(spread[at, at])
        described[f"{side}_dispersion_p"] = goodness.dispersion_p_value(goals[at], rng)
    return described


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
