"""Bookmakers' prices: their spellings, their margin, and the goal rates that they imply."""

import math
import re
from collections.abc import Callable

import numpy as np

from footy.arrays import Bools, Floats
from footy.errors import UsageError, require_choice
from footy.probability import poisson
from footy.probability.families import CorrectedPoisson
from footy.wording import option

MARGIN_METHODS = ("power", "proportional", "shin")
EVENS = ("evens", "evs", "even")
_LONGEST_PRICE = 1e6
_NEWTON_STEPS = 7
_HIGHEST_RATE = 6.5
_TOTALS = np.linspace(0.8, 8.0, 400)  # the goals per match that prices are believed to imply


def decimal_price(price: str | float) -> float:
    """Read 2.5, 3/2, evens, +150 or -120 as decimal odds."""
    text = str(price).strip().lower().replace("−", "-").replace(",", ".")
    value = math.nan
    if text in EVENS:
        value = 2.0
    elif fraction := re.fullmatch(r"(\d+\.?\d*)\s*/\s*([1-9]\d*\.?\d*)", text):
        value = 1 + float(fraction[1]) / float(fraction[2])
    elif re.fullmatch(r"[+-][1-9]\d{2,}(\.\d*)?", text):
        value = float(from_american(np.array(float(text))))
    elif re.fullmatch(r"\d+\.?\d*", text):
        value = float(text)
    if not 1 < value <= _LONGEST_PRICE:
        raise UsageError(f"'{price}' is not a price. Write 2.5, 3/2, +150 or -120.")
    return value


def from_american(lines: Floats) -> Floats:
    return 1 + np.where(lines > 0, lines / 100, 100 / np.maximum(-lines, 1))


def is_usable(prices: Floats) -> Bools:
    """Whether each column of prices is a believable whole book."""
    book = (1 / np.maximum(prices, 1)).sum(axis=0)
    sane = ((prices > 1) & (prices <= _LONGEST_PRICE)).all(axis=0)
    usable: Bools = sane & (book >= 0.95) & (book <= 1.25)
    return usable


def remove_margin(prices: Floats, method: str = "power") -> Floats:
    """Probabilities that sum to 1 down each column of a whole book of prices."""
    require_choice(option("margin_method"), method, MARGIN_METHODS)
    chances: Floats = 1 / prices
    if method == "power":
        logs = np.log(chances)
        power: Floats = np.ones(prices.shape[1:])
        for _ in range(50):  # Newton's method on the sum, which is convex in the power
            step = (chances.sum(axis=0) - 1) / (chances * logs).sum(axis=0)
            is_moving = np.abs(step) > 1e-13
            if not is_moving.any():
                break
            power = np.maximum(power - step * is_moving, power / 10)
            chances = np.where(is_moving, np.exp(power * logs), chances)
    elif method == "shin":
        squares = chances**2 / chances.sum(axis=0)

        def given(insiders: Floats) -> Floats:
            root = np.sqrt(insiders**2 + 4 * (1 - insiders) * squares)
            chances: Floats = (root - insiders) / (2 - 2 * insiders)
            return chances

        chances = given(bisect(lambda z: given(z).sum(axis=0) - 1, prices.shape[1:]))
    fair: Floats = chances / chances.sum(axis=0)
    return fair


def bisect(falling: Callable[[Floats], Floats], shape: tuple[int, ...]) -> Floats:
    """Where each falling function crosses zero in [0, 1); 0 if it starts below."""
    low: Floats = np.zeros(shape)
    for halving in range(1, 45):
        low = low + 0.5**halving * (falling(low + 0.5**halving) > 0)
    return low


def implied_rates(odds: Floats, total_odds: Floats | None, rho: float) -> Floats:
    """The goal rates (2, n) that give the market's chances; NaN where it has none.

    Home win minus away win fixes the difference of the rates. Their sum comes from the price
    of over 2.5 goals or, without it, from the price of the draw.
    """
    rates = np.full((2, odds.shape[1]), np.nan)
    priced = np.flatnonzero(~np.isnan(odds[0]))
    home, draw, away = remove_margin(odds[:, priced])
    known_total = np.full(len(priced), np.nan)
    if total_odds is not None:
        over = 1 - poisson.pmf_table(_TOTALS)[:3].sum(axis=0)
        known_total = np.interp(remove_margin(total_odds[:, priced])[0], over, _TOTALS)
    is_known = ~np.isnan(known_total)
    pair = np.where(is_known, known_total, 2.6) * (
        0.5 + 0.33 * np.stack([home - away, away - home])
    )
    for _ in range(_NEWTON_STEPS):
        ahead, level, behind_one = poisson.margin_chances(pair, _HIGHEST_RATE)
        ahead_one = behind_one * pair[0] / pair[1]
        lead_gap = home - away - (2 * ahead + level - 1)
        draw_gap = draw - level - rho * CorrectedPoisson.draws_per_rho(pair)
        gap = np.where(is_known, known_total - pair[0] - pair[1], draw_gap)
        # The slopes of the two gaps' targets in the home rate and in the away rate.
        a, b = level + behind_one, -level - ahead_one
        c, d = np.where(is_known, 1, [behind_one - level, ahead_one - level])
        step = np.stack([d * lead_gap - b * gap, a * gap - c * lead_gap]) / (a * d - b * c)
        pair = np.clip(pair + step, pair / 2, np.minimum(2 * pair, _HIGHEST_RATE))
    total = pair[0] + pair[1]
    is_believable = (np.abs(step).max(axis=0) < 0.01) & (total > _TOTALS[1]) & (total < _TOTALS[-2])
    rates[:, priced] = np.where(is_believable, pair, np.nan)
    return rates
