import numpy as np
import pytest
from scipy import optimize, special, stats

import footy
from footy.distributions import (
    AbsoluteDifference,
    BivariatePoisson,
    DifferenceMixture,
    NegativeBinomialMinusPoisson,
    PoissonDifference,
    ZeroInflatedDifference,
)

EXAMPLES = [
    PoissonDifference(2.1, 0.7),
    AbsoluteDifference(0.5, 1.5),
    ZeroInflatedDifference(1.6, 1.3, 0.1),
    NegativeBinomialMinusPoisson(3, 2, 1.1),
    DifferenceMixture([0.3, 0.7], [1, 9], [4, 0]),
]


def log_convolution(margin, first, second):
    counts = np.arange(60_000)
    return special.logsumexp(first.logpmf(counts + margin) + second.logpmf(counts))


@pytest.mark.parametrize("first", [1e-9, 0.02, 1.5, 300, 1e4])
@pytest.mark.parametrize("second", [1e-9, 1.1, 1e4])
def test_log_probabilities_far_into_the_tails(first, second):
    margins = [-12_000, -300, -1, 0, 2, 70, 900, round(first - second)]
    exact = [log_convolution(z, stats.poisson(first), stats.poisson(second)) for z in margins]
    assert PoissonDifference(first, second).logpmf(margins) == pytest.approx(
        exact, rel=1e-10, abs=1e-9
    )


@pytest.mark.parametrize(
    "alpha, beta, second", [(3, 2, 1.1), (0.2, 0.01, 40), (2e4, 2, 1e4), (5, 1e9, 1e-9)]
)
def test_nbp_is_the_convolution(alpha, beta, second):
    first, margins = stats.nbinom(alpha, beta / (1 + beta)), [-200, -3, 0, 4, 500]
    exact = [log_convolution(z, first, stats.poisson(second)) for z in margins]
    assert NegativeBinomialMinusPoisson(alpha, beta, second).logpmf(margins) == pytest.approx(
        exact, rel=1e-7, abs=1e-8
    )


@pytest.mark.parametrize("distribution", EXAMPLES)
def test_the_methods_agree_with_the_probabilities(distribution):
    values = np.arange(-80, 81)
    chances = distribution.pmf(values)
    assert chances.sum() == pytest.approx(1, abs=1e-12)
    assert distribution.cdf(values) == pytest.approx(np.cumsum(chances), abs=1e-12)
    assert distribution.sf(25) == pytest.approx(chances[values > 25].sum(), rel=1e-9)
    summed = stats.rv_discrete(values=(values, chances))
    assert distribution.stats("mvsk") == pytest.approx(summed.stats(moments="mvsk"))
    assert distribution.moment(3) == pytest.approx(summed.moment(3))
    assert list(distribution.ppf([0.01, 0.5, 0.97])) == list(summed.ppf([0.01, 0.5, 0.97]))
    assert (distribution.pmf(0.5), distribution.cdf(np.inf), distribution.cdf(-np.inf)) == (0, 1, 0)
    draws = distribution.rvs(100_000, random_state=3)
    assert np.array_equal(draws, distribution.rvs(100_000, random_state=3))
    assert np.bincount(draws + 80, minlength=161) / 100_000 == pytest.approx(chances, abs=0.005)


def test_parameters_broadcast():
    first, values = np.array([0.5, 4, 900]), np.array([[0], [3], [880]])
    assert PoissonDifference(first, 2).cdf(values) == pytest.approx(
        stats.skellam.cdf(values, first, 2)
    )
    inflated = 0.8 * stats.skellam.sf(values, first, 2)
    assert ZeroInflatedDifference(first, 2, 0.2).sf(values) == pytest.approx(inflated)


def test_sums_and_differences_stay_pd():
    one, other, values = PoissonDifference(1.5, 1.1), PoissonDifference(0.4, 2), np.arange(-30, 31)
    assert (one + other).pmf(values) == pytest.approx(
        np.convolve(one.pmf(values), other.pmf(values), "same")
    )
    assert (one - other).pmf(values) == pytest.approx(
        np.convolve(one.pmf(values), other.pmf(-values), "same")
    )


def test_difference_of_poisson_mixtures():
    counts = np.arange(60)
    first, second = (
        0.2 * (counts == 0) + 0.8 * stats.poisson.pmf(counts, 2),
        stats.poisson.pmf(counts, [[1], [3]]).mean(0),
    )
    mixture = DifferenceMixture.of_poisson_mixtures([0.2, 0.8], [0, 2], [0.5, 0.5], [1, 3])
    assert mixture.pmf(np.arange(-59, 60)) == pytest.approx(
        np.convolve(first, second[::-1]), abs=1e-14
    )


@pytest.mark.parametrize(
    "rates, x, y", [((1.5, 1.1, 0.4), 3, 2), ((1e-9, 0, 2), 4, 4), ((1e4, 9e3, 500), 10_400, 9_600)]
)
def test_bivariate_poisson(rates, x, y):
    pair, shared = BivariatePoisson(*rates), np.arange(min(x, y) + 1)
    parts = [stats.poisson(rate) for rate in rates]
    assert pair.logpmf(x, y) == pytest.approx(
        special.logsumexp(
            parts[0].logpmf(x - shared) + parts[1].logpmf(y - shared) + parts[2].logpmf(shared)
        )
    )
    draws = pair.rvs(100_000, random_state=0)
    assert pair.cdf(x, y) == pytest.approx((draws <= [x, y]).all(axis=1).mean(), abs=0.005)
    assert np.cov(draws.T) == pytest.approx(pair.cov(), abs=0.02 * sum(rates))


def test_dispersion_index_crosses_one_where_published():
    def excess(rate):
        return np.subtract(*AbsoluteDifference(rate, rate).stats())

    assert optimize.brentq(excess, 1, 3) == pytest.approx(1.7389, abs=1e-4)


@pytest.mark.parametrize("rate", [-1, np.nan, np.inf])
def test_bad_rates_are_refused(rate):
    with pytest.raises(footy.UsageError, match="theta1"):
        PoissonDifference(rate, 1)


def test_heavy_tails_and_far_arguments():
    heavy, first = NegativeBinomialMinusPoisson(0.5, 1e-5, 0), stats.nbinom(0.5, 1e-5 / (1 + 1e-5))
    assert heavy.sf(60_000) == pytest.approx(first.sf(60_000))
    assert NegativeBinomialMinusPoisson(0.001, 0.01, 0).ppf(0.99999) == stats.nbinom.ppf(
        0.99999, 0.001, 1 / 101
    )
    for distribution in EXAMPLES[:3]:
        assert list(distribution.cdf([-1e19, 1e19])) == [0, 1]
