"""Betting markets, read off the score grid. Pushes and half-stakes are settled here alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from footy.arrays import Array, Floats
from footy.errors import UsageError, require_choice
from footy.probability.grid import Counts, ScoreGrid
from footy.probability.odds import bisect

# The share of the stake that wins (+) or loses (-); the rest is returned.
SETTLEMENTS = np.array([1.0, 0.5, 0.0, -0.5, -1.0])

_OVER_UNDER = {"over": 1, "under": -1}
_SIDES = {"home": 1, "away": -1}
# Markets with a line: the count that they are on, and the direction that each selection needs.
_LINE_MARKETS = {
    "total": ("total", _OVER_UNDER),
    "home_total": ("home_goals", _OVER_UNDER),
    "away_total": ("away_goals", _OVER_UNDER),
    "handicap": ("margin", _SIDES),
}
# The others: the count, and the range of it in which each selection wins.
_RANGE_MARKETS: dict[str, dict[str, tuple[str, float, float]]] = {
    "result": {
        "home": ("margin", 1, math.inf),
        "draw": ("margin", 0, 0),
        "away": ("margin", -math.inf, -1),
    },
    "both_to_score": {"yes": ("weaker_side_goals", 1, 1), "no": ("weaker_side_goals", 0, 0)},
    "clean_sheet": {"home": ("away_goals", 0, 0), "away": ("home_goals", 0, 0)},
    "winning_margin": {
        **{f"home_by_{by}": ("margin", by, by) for by in (1, 2, 3)},
        "home_by_4+": ("margin", 4, math.inf),
        **{f"away_by_{by}": ("margin", -by, -by) for by in (1, 2, 3)},
        "away_by_4+": ("margin", -math.inf, -4),
    },
}
_DOUBLE_CHANCE = {"home_or_draw": "away", "home_or_away": "draw", "draw_or_away": "home"}
_SELECTIONS: dict[str, Sequence[str]] = {
    "result": list(_RANGE_MARKETS["result"]),
    "double_chance": list(_DOUBLE_CHANCE),
    "draw_no_bet": list(_SIDES),
    **{market: list(selections) for market, (_, selections) in _LINE_MARKETS.items()},
    **{market: list(selections) for market, selections in _RANGE_MARKETS.items()},
    "correct_score": [],
}
MARKETS = tuple(_SELECTIONS)
SCORE_MARKETS = (
    "total",
    "home_total",
    "away_total",
    "both_to_score",
    "clean_sheet",
    "correct_score",
)


@dataclass(frozen=True)
class Bet:
    """A handicap's line is added to the selected side's goals."""

    market: str
    selection: str
    line: float | None = None

    @classmethod
    def parse(cls, text: str) -> "Bet":
        """From `market:selection` or `market:selection:line`."""
        market, selection, line = [*text.strip().lower().split(":"), "", ""][:3]
        market = market.replace("-", "_")
        require_choice("The market", market, MARKETS)
        if market != "correct_score":
            require_choice(f"The selection in {market}", selection, _SELECTIONS[market])
        elif [part.isdecimal() for part in selection.split("-")] != [True, True]:
            raise UsageError(f"'{selection}' is not a score such as 2-1.")
        if market not in _LINE_MARKETS:
            return cls(market, selection)
        try:
            return cls(market, selection, checked_line(float(line)))
        except ValueError:
            raise UsageError(f"'{text}' needs a line in quarters, as in total:over:2.25.") from None

    def book(self) -> list["Bet"]:
        """The bets that cover every outcome once with this one; none if there is no such set."""
        if self.market == "handicap" and self.line is not None:
            home_line = self.line * _SIDES[self.selection]
            return [Bet(self.market, side, sign * home_line + 0.0) for side, sign in _SIDES.items()]
        if self.market in ("double_chance", "clean_sheet", "winning_margin"):
            return []
        return [Bet(self.market, other, self.line) for other in _SELECTIONS[self.market]]

    def settle(self, grid: ScoreGrid) -> tuple[Array, Floats]:
        """The settlement for each value of the count bet on, and those values' chances."""
        if self.market == "correct_score":
            chance = grid.chance_of(*map(int, self.selection.split("-")))
            return np.array([1, -1]), np.stack([chance, 1 - chance])
        if self.market == "double_chance":
            against, chances = Bet("result", _DOUBLE_CHANCE[self.selection]).settle(grid)
            return -against, chances
        counts: Counts
        if self.market in _RANGE_MARKETS:
            name, low, high = _RANGE_MARKETS[self.market][self.selection]
            counts = getattr(grid, name)
            return np.where((counts.values >= low) & (counts.values <= high), 1, -1), counts.chances
        name, directions = _LINE_MARKETS.get(self.market, _LINE_MARKETS["handicap"])
        counts, sign, line = getattr(grid, name), directions[self.selection], self.line or 0
        lead = sign * counts.values + (line if name == "margin" else -sign * line)
        # A quarter line is half a stake on each neighbour, so a quarter's lead settles half.
        return np.clip(2 * lead, -1, 1), counts.chances


def checked_line(line: float) -> float:
    if not (abs(line) < 1e4 and (4 * line) % 1 == 0):
        raise UsageError(f"A line goes in quarters, such as 2.5 or -0.75, not {line}.")
    return line + 0.0


def settlement_chances(bets: Sequence[Bet], grid: ScoreGrid) -> Floats:
    """The chance of each of `SETTLEMENTS`: (bets, 5, fixtures)."""
    table = np.empty((len(bets), len(SETTLEMENTS), grid.cells.shape[2]))
    for row, bet in zip(table, bets, strict=True):
        settled, chances = bet.settle(grid)
        np.matmul((settled == SETTLEMENTS[:, None]).astype(float), chances, out=row)
    return table


def stake_shares(chances: Floats) -> tuple[Floats, Floats]:
    """The share of the stake expected to win, and to lose."""
    return chances[:, 0] + chances[:, 1] / 2, chances[:, 4] + chances[:, 3] / 2


def profits(prices: Floats) -> Floats:
    """Profit on a stake of 1 under each settlement: (..., 5)."""
    return np.where(SETTLEMENTS > 0, SETTLEMENTS * (prices[..., None] - 1), SETTLEMENTS)


def kelly_share(chances: Floats, prices: Floats) -> Floats:
    """The share of a bank that maximises its expected logarithm; `chances` is (bets, 5)."""
    profit = profits(prices)
    return bisect(
        lambda share: (chances * profit / (1 + share[:, None] * profit)).sum(1), prices.shape
    )


def usual_bets(home_goals: float, away_goals: float, lines: Sequence[float] = ()) -> list[Bet]:
    """Every market, on football's usual lines and on those around the expected goals."""

    def around(centre: float, low: float, high: float, step: float) -> list[float]:
        near = round(centre) + 0.5 + np.arange(-2, 1.01, step)
        return sorted({*np.arange(low, high + 0.01, step).tolist(), *near.tolist(), *lines})

    offered = {
        "total": around(home_goals + away_goals, 0.5, 6.5, 0.25),
        "home_total": around(home_goals, 0.5, 3.5, 1),
        "away_total": around(away_goals, 0.5, 3.5, 1),
        "handicap": around(away_goals - home_goals, -3, 3, 0.25),
    }
    bets = []
    for market, selections in _SELECTIONS.items():
        if market not in offered:
            bets += [Bet(market, selection) for selection in selections]
        for line in offered.get(market, []):
            if line > 0 or market == "handicap":
                bets += Bet(market, selections[0], line).book()
    home, away = (
        range(low := max(0, round(goals) - 3), low + 7) for goals in (home_goals, away_goals)
    )
    return bets + [
        Bet("correct_score", f"{scored}-{conceded}") for scored in home for conceded in away
    ]
