import numpy as np
import pytest
from scipy import optimize, stats

import footy
from footy.probability.families import CorrectedPoisson
from footy.probability.grid import GoalRates
from footy.probability.odds import decimal_price, implied_rates, remove_margin

PRICES = np.array([[1.5], [4.2], [6.5]])


@pytest.mark.parametrize(
    "text, price",
    [
        ("2.5", 2.5),
        ("2,5", 2.5),
        ("3/2", 2.5),
        ("+150", 2.5),
        ("-125", 1.8),
        ("Evens", 2),
        (150, 150),
    ],
)
def test_price_spellings(text, price):
    assert decimal_price(text) == pytest.approx(price)


@pytest.mark.parametrize("text", ["1", "0/1", "3/0", "-50", "nan", "", "9" * 400])
def test_bad_prices(text):
    with pytest.raises(footy.UsageError):
        decimal_price(text)


def test_margin_removal():
    inverse = 1 / PRICES[:, 0]
    power = optimize.brentq(lambda k: (inverse**k).sum() - 1, 1, 2)
    assert remove_margin(PRICES, "power")[:, 0] == pytest.approx(inverse**power)
    assert remove_margin(PRICES, "proportional")[:, 0] == pytest.approx(inverse / inverse.sum())
    # With two outcomes, Shin's method takes the same amount off each.
    pair = np.array([1 / 1.4, 1 / 2.9])
    assert remove_margin(1 / pair[:, None], "shin")[:, 0] == pytest.approx(
        pair - (pair.sum() - 1) / 2
    )


@pytest.mark.parametrize("has_totals", [True, False])
def test_fair_odds_give_their_rates_back(has_totals):
    rates = np.array([[1.5, 3.2, 0.7, 1.0], [1.1, 0.5, 2.3, 0.9]])
    under = stats.poisson.cdf(2, rates.sum(axis=0))
    totals = 1 / np.stack([1 - under, under]) if has_totals else None
    odds = 1 / GoalRates.of(rates, CorrectedPoisson(-0.07)).result_chances()
    assert implied_rates(odds, totals, -0.07) == pytest.approx(rates, abs=0.01)
