import csv

import numpy as np
import pytest
from scipy import optimize, stats

import footy
from footy.distributions import (
    AbsoluteDifference,
    NegativeBinomialMinusPoisson,
    PoissonDifference,
    ZeroInflatedDifference,
    fit_apd,
    fit_nbp,
    fit_pd,
    fit_zpd,
    pd_moments,
)
from tests.conftest import ROOT

SAMPLES = {
    "usual": ZeroInflatedDifference(1.6, 1.1, 0.1).rvs(400, random_state=0),
    "wide": PoissonDifference(105, 100).rvs(200, random_state=0),
    "no draws": [-2, -1, -1, 1, 1, 1, 2, 4],
    "all draws": [0] * 9,
    "one sign": [0, 1, 1, 2, 3, 3, 9],
    "all behind": [-1, -2, -2, -3],
    "one match": [2],
}


def published(table):
    with (ROOT / "examples" / "published" / f"table-{table}.csv").open() as file:
        return list(csv.DictReader(file))


def skellam_likelihood(margins, first, second, p=0.0, absolute=False):
    chances = stats.skellam.pmf(margins, first, second) + absolute * (
        margins > 0
    ) * stats.skellam.pmf(-margins, first, second)
    return np.log((1 - p) * chances + p * (margins == 0) + 1e-300).sum()


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("fit", [fit_pd, fit_zpd, fit_apd])
def test_em_climbs_to_where_a_direct_optimiser_ends(fit, name):
    absolute, size = fit is fit_apd, 3 if fit is fit_zpd else 2
    margins = np.abs(SAMPLES[name]) if absolute else np.array(SAMPLES[name])
    estimate = fit(margins)
    assert np.diff(estimate.trace).min(initial=0) > -1e-9
    limits, middle = [(1e-10, 1e3), (1e-10, 1e3), (0, 0.999)][:size], max(np.mean(margins**2), 1)
    direct = max(
        -optimize.minimize(
            lambda point: -skellam_likelihood(margins, *point, absolute=absolute),
            start[:size],
            method="Nelder-Mead",
            bounds=limits,
            options={"fatol": 1e-9},
        ).fun
        for start in ([middle / 2, middle / 2.2, 0.1], [2, 0.1, 0.01], [0.1, 2, 0.3])
    )
    assert estimate.log_likelihood == pytest.approx(direct, abs=1e-4)


def test_standard_errors_match_the_spread_of_estimates():
    estimates = [
        fit_pd(PoissonDifference(1.6, 1.1).rvs(300, random_state=seed)) for seed in range(120)
    ]
    spread = np.std([estimate.parameters["theta1"] for estimate in estimates])
    assert np.mean([estimate.standard_errors["theta1"] for estimate in estimates]) == pytest.approx(
        spread, rel=0.15
    )


def test_a_parameter_on_its_limit_has_no_standard_error():
    assert fit_zpd(SAMPLES["no draws"]).standard_errors["p"] is None


def test_nbp_recovers_its_parameters_and_contains_pd():
    estimate = fit_nbp(NegativeBinomialMinusPoisson(3, 2, 1.1).rvs(100_000, random_state=0))
    for name, truth in {"alpha": 3, "beta": 2, "theta2": 1.1}.items():
        assert (
            abs(estimate.parameters[name] - truth) < 3 * estimate.standard_errors[name] < truth / 4
        )
    for margins in SAMPLES.values():
        assert fit_nbp(margins).log_likelihood >= fit_pd(margins).log_likelihood - 1e-4


def test_moments():
    assert pd_moments([-2, 0, 1, 5]) == pytest.approx(((26 / 3 + 1) / 2, (26 / 3 - 1) / 2))
    with pytest.raises(footy.FootyError, match="do not exist"):
        pd_moments([3, 3, 4])


@pytest.mark.parametrize("row", published(1), ids=lambda row: row["theta"])
def test_table_1(row):
    rate, printed = float(row["theta"]), np.array([row["mean"], row["variance"]], float)
    middle = [3.1663, 5.9745] if rate == 8 else printed + 0.0005  # the report truncates
    assert AbsoluteDifference(rate, rate).stats() == pytest.approx(middle, abs=0.00075)


@pytest.mark.parametrize("row", published(2), ids=lambda row: row["file"])
def test_table_2(leagues, row):
    fit = footy.margins(leagues / row["file"], cells=(-5, 6)).fits["pd"]
    if row["file"] == "ligue-1/season-9596.csv":  # the file has changed since the report
        assert (fit["theta1"], fit["theta2"]) == pytest.approx((1.439, 0.846), abs=6e-4)
    else:
        assert (fit["theta1"], fit["theta2"]) == pytest.approx(
            (float(row["theta1"]), float(row["theta2"])), abs=1e-3
        )
        assert (fit["chi_square"], fit["degrees_of_freedom"]) == pytest.approx(
            (float(row["chi_square"]), 9), abs=0.02
        )


def test_table_3():
    fits = footy.margins(counts=dict(enumerate([19, 27, 6, 8, 1, 3])), absolute=True).fits
    found = [
        fits["apd"][key] for key in ("theta1", "theta2", "log_likelihood", "chi_square", "p_value")
    ]
    assert found == pytest.approx([1.5175, 0.5309, -96.83, 5.99, 0.05], abs=0.005)
    assert fits["poisson"]["log_likelihood"] == pytest.approx(-97.71, abs=0.005)


def test_premier_league_1993(leagues):
    report = footy.margins(leagues / "premier-league" / "season-9394.csv")
    found = [report.fits["zpd"][key] for key in ("theta1", "theta2", "p", "log_likelihood")]
    assert found == pytest.approx([1.6355, 1.3250, 0.0867, -880.619], abs=5e-4)
    described = [
        report.scores[key]
        for key in (
            "home_mean",
            "home_variance",
            "covariance",
            "home_dispersion_p",
            "away_dispersion_p",
        )
    ]
    assert described == pytest.approx([1.44, 1.57, 0.02, 0.07, 0.14], abs=0.03)
    assert "ZPD fits better" in report.draws
