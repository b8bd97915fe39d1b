import numpy as np
import pytest
from scipy.stats import norm, skellam

from footy.probability.families import Poisson
from footy.probability.grid import GoalRates
from footy.probability.intervals import result_intervals


def test_a_win_s_interval_is_its_chance_at_the_ends_of_the_ratio_s_80_percent_interval():
    rates = GoalRates(np.array([[1.8], [1.1]]), Poisson, np.zeros(1))
    home, _, away = result_intervals(rates, np.array([[0.3**2], [0]]), (0, 0))[:, 0]
    factors = np.exp(np.array(norm.interval(0.8, scale=0.3)) / 2)  # half the change for each side
    margin = skellam(1.8 * factors, 1.1 / factors)
    assert home == pytest.approx(margin.sf(0), abs=1e-6)
    assert away == pytest.approx(margin.cdf(-1)[::-1], abs=1e-6)
