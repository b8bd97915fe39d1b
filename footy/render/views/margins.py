"""The fits of the Poisson-difference distributions."""

from collections.abc import Iterator

from footy.api.margins import GoalSpread, MarginFit, Margins
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import figure
from footy.wording import counted

_NAMES = {
    "pd": "Poisson difference",
    "zpd": "zero-inflated difference",
    "nbp": "negative binomial minus Poisson",
    "apd": "absolute difference",
    "poisson": "plain Poisson",
}
_TESTS = ("Log-likelihood", "AIC", "Chi-square", "Degrees of freedom", "p-value")
_NO_EXTRA_SPREAD = 1e6  # an alpha above this


def margins_view(report: Margins) -> Iterator[Block]:
    subject = "Winning margins" if report.absolute else "Home minus away goals"
    yield Heading(f"{subject} in {counted(report.matches, 'match')}", is_title=True)
    fits = list(report.fits.values())
    rows = [
        [cell, f"{report.observed[at]:,.0f}", *(f"{fit['expected'][at]:,.1f}" for fit in fits)]
        for at, cell in enumerate(report.cells)
    ]
    rows.append([""] * len(rows[0]))
    rows += [[label, "", *cells] for label, *cells in zip(_TESTS, *map(_tests, fits), strict=True)]
    yield Table([Column("Margin"), *figures("Observed", *map(str.upper, report.fits))], rows)
    for name in report.fits:
        yield Note(f"{name.upper()}, {_NAMES[name]}: {_parameters(report, name)}")
    yield Note("Standard errors are in brackets; a parameter on its limit has none.", is_quiet=True)
    if report.scores:
        yield from _spread(report.scores)
    yield Note(report.draws)


def _tests(fit: MarginFit) -> list[str]:
    figures = (fit["log_likelihood"], fit["aic"], fit["chi_square"])
    return [*map(figure, figures), str(fit["degrees_of_freedom"]), figure(fit["p_value"], ".3f")]


def _parameters(report: Margins, name: str) -> str:
    values, errors = report.parameters(name), report.fits[name]["standard_errors"]
    if values.get("alpha", 0) > _NO_EXTRA_SPREAD:
        return "no extra spread, so it is PD"
    return ", ".join(
        f"{key} {value:.5g} ({figure(errors[key], '.2g')})" for key, value in values.items()
    )


def _spread(scores: GoalSpread) -> Iterator[Block]:
    rows = [
        (
            "Home",
            figure(scores["home_mean"]),
            figure(scores["home_variance"]),
            figure(scores["home_dispersion_p"], ".3f"),
        ),
        (
            "Away",
            figure(scores["away_mean"]),
            figure(scores["away_variance"]),
            figure(scores["away_dispersion_p"], ".3f"),
        ),
    ]
    yield Table([Column("Goals"), *figures("Mean", "Variance", "Dispersion p-value")], rows)
    yield Note(
        f"Covariance {scores['covariance']:.2f}. A small p-value means more spread than a "
        "Poisson has."
    )
