import numpy as np
import pytest
from scipy import stats

from footy.probability import poisson
from footy.probability.families import FAMILIES, Poisson
from footy.probability.grid import ScoreGrid

SHAPED = [
    FAMILIES[name](shape)
    for name, shape in [
        ("poisson", 0),
        ("dixon-coles", -0.15),
        ("dixon-coles", 0.2),
        ("bivariate-poisson", 0.3),
        ("negative-binomial", 0.25),
        ("skellam", 0),
        ("zero-inflated-skellam", 0.1),
    ]
]
each_family = pytest.mark.parametrize("family", SHAPED, ids=repr)


@pytest.mark.parametrize(
    "rates", [(1.5, 1.1), (30, 0.01), (28, 25), (112, 104), (1e-9, 3), (900, 1000)]
)
def test_margin_agrees_with_scipy(rates):
    margin = ScoreGrid.of(Poisson(), np.array(rates, float)[:, None]).margin
    assert margin.chances.sum() == pytest.approx(1, abs=1e-11)
    assert margin.chances[:, 0] == pytest.approx(
        stats.skellam.pmf(margin.values, *rates), abs=1e-12
    )


@each_family
def test_grid_is_a_distribution_with_the_stated_means(family):
    rates = np.exp(np.random.default_rng(0).uniform(-6, 3.4, (2, 25)))
    grid = ScoreGrid.of(family, rates)
    assert grid.cells.min() >= 0
    assert grid.cells.sum(axis=(0, 1)) == pytest.approx(1, abs=1e-12)
    means = [side.values @ side.chances for side in (grid.home_goals, grid.away_goals)]
    assert np.array(means) == pytest.approx(family.expected_goals(rates), abs=1e-9)


@each_family
def test_likelihood_is_the_grid(family):
    goals, rates = np.indices((5, 5)).reshape(2, -1), np.array([[1.7], [0.8]])
    grid = ScoreGrid.of(family, rates)
    if family.has_scores:
        expected = grid.cells[goals[0], goals[1], 0]
    else:
        expected = grid.margin.chances[goals[0] - goals[1] - grid.margin.values[0], 0]
    assert np.exp(family.slopes(goals, rates.repeat(25, 1)).log_pmf) == pytest.approx(expected)


@each_family
@pytest.mark.parametrize("pair", [(1.7, 0.8), (9.0, 0.9)])
def test_slopes_match_numerical_derivatives(family, pair):
    goals, rates, step = (
        np.indices((4, 4)).reshape(2, -1),
        np.array(pair)[:, None].repeat(16, 1),
        1e-6,
    )
    slopes = family.slopes(goals, rates)
    for side, nudge in enumerate(np.exp(step * np.eye(2))):
        up, down = (
            family.slopes(goals, rates * nudge[:, None] ** sign).log_pmf for sign in (1, -1)
        )
        assert (slopes.goals - slopes.exposure * rates)[side] == pytest.approx(
            (up - down) / (2 * step), abs=1e-6
        )
    if family.shape_name:
        up, down = (
            type(family)(family.shape + shift).slopes(goals, rates).log_pmf
            for shift in (step, -step)
        )
        assert slopes.shape == pytest.approx((up - down) / (2 * step), abs=1e-5)


@each_family
def test_samples_follow_the_grid(family):
    rates = np.array([[1.7], [0.8]], np.float32)
    goals = family.sample(rates.repeat(200_000, 1), np.random.default_rng(1))
    seen = np.histogram2d(*goals, bins=np.arange(6) - 0.5)[0] / 200_000
    assert seen == pytest.approx(family.grid(rates.astype(float))[:5, :5, 0], abs=0.003)


@pytest.mark.parametrize("rate", [0.01, 6.0, 29.0, 110.0])
def test_poisson_sampler_at_any_rate(rate):
    draws = poisson.sample(np.full(200_000, rate, np.float32), np.random.default_rng(2)).astype(int)
    seen = np.cumsum(np.bincount(draws)) / len(draws)
    assert seen == pytest.approx(stats.poisson.cdf(np.arange(len(seen)), rate), abs=0.004)


def test_dixon_coles_factors_are_the_published_ones():
    rates = np.array([[1.7], [0.8]])
    factors = (FAMILIES["dixon-coles"](-0.1).grid(rates) / Poisson().grid(rates))[:2, :2, 0]
    assert factors == pytest.approx(
        np.array([[1 + 0.1 * 1.7 * 0.8, 1 - 0.1 * 1.7], [1 - 0.1 * 0.8, 1.1]])
    )


def test_negative_binomial_agrees_with_scipy():
    home = ScoreGrid.of(FAMILIES["negative-binomial"](0.25), np.array([[1.7], [0.8]])).home_goals
    assert home.chances[:, 0] == pytest.approx(stats.nbinom.pmf(home.values, 4, 4 / 5.7), abs=1e-13)


@pytest.mark.parametrize("covariance", [0, 0.2, 3])
def test_bivariate_margin_ignores_the_covariance(covariance):
    margin = ScoreGrid.of(
        FAMILIES["bivariate-poisson"](covariance), np.array([[1.7], [0.8]])
    ).margin
    assert margin.chances[:, 0] == pytest.approx(
        stats.skellam.pmf(margin.values, 1.7, 0.8), abs=1e-13
    )
