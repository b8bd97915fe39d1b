"""The edge in each price, and the stake that it is worth."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from footy.api.fixture_rates import FixtureRates
from footy.arrays import Array, Floats
from footy.options import About
from footy.probability.markets import Bet, kelly_share, profits

_LONGEST_BREAK = np.timedelta64(240, "D")  # above any league's close season


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Staking:
    """Stakes"""

    min_edge: Annotated[float, About("The edge needed for a stake.", "SHARE")] = 0.0
    kelly: Annotated[float, About("The share of the Kelly stake.", "SHARE")] = 0.25
    bank: Annotated[float, About("The bank that stakes come from.", "AMOUNT")] = 100.0


def reasons_for_no_stake(fixtures: FixtureRates) -> Array:
    """For each fixture, why its edges cannot be believed; None where they can."""
    reasons = np.full(len(fixtures), None, object)
    reasons[fixtures.has_idle_team] = "a team has long been idle in the model's matches"
    if fixtures.dates is None or not fixtures.model or not fixtures.model["last_date"]:
        return reasons
    last = np.datetime64(fixtures.model["last_date"])
    is_stale = fixtures.dates - last > _LONGEST_BREAK
    reasons[is_stale & fixtures.is_rated] = f"the model's matches stop long before, on {last}"
    is_past = (fixtures.dates < last) | ((fixtures.dates == last) & fixtures.is_played)
    reasons[is_past] = f"dated before the model's last match ({last}), or played on that day"
    return reasons


def value_columns(
    fixtures: FixtureRates, bets: list[Bet], chances: Floats, staking: Staking
) -> dict[str, Array]:
    """Each is (bets, fixtures). `chances` is (bets, 5, fixtures), over the settlements."""
    prices, shape = fixtures.prices, chances[:, 0].shape
    columns: dict[str, Array] = {
        name: np.full(shape, np.nan) for name in ("price", "market_probability", "edge", "stake")
    }
    columns |= {name: np.full(shape, None, object) for name in ("bookmaker", "no_stake")}
    reasons = reasons_for_no_stake(fixtures)
    may_stake = np.equal(reasons, np.array(None))
    for at, bet in enumerate(bets):
        columns["market_probability"][at] = prices.fair.get(bet, np.nan)
        if bet not in prices.best:
            continue
        price, known = prices.best[bet], ~np.isnan(prices.best[bet])
        edge = (chances[at].T * profits(price)).sum(axis=1)
        staked = (edge > staking.min_edge) & may_stake
        columns["price"][at], columns["edge"][at] = price, edge
        columns["bookmaker"][at] = prices.bookmakers.get(bet)
        columns["no_stake"][at, known] = reasons[known]
        columns["stake"][at, known] = 0
        if staked.any():
            share = kelly_share(chances[at].T[staked], price[staked])
            columns["stake"][at, staked] = staking.kelly * staking.bank * share
    return columns
