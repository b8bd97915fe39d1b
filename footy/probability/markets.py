"""Betting markets, read off the score grid. Pushes and half-stakes are settled here alone."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from footy.arrays import Array, Floats, Ints
from footy.errors import UsageError, require_choice
from footy.probability.grid import Counts, ScoreGrid
from footy.probability.halves import half_time_results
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
    "half_time_result": list(_RANGE_MARKETS["result"]),
    "half_time_full_time": [
        f"{first}_{last}" for first in _RANGE_MARKETS["result"] for last in _RANGE_MARKETS["result"]
    ],
    "correct_score": [],
}
COMBINATION = "combination"
_MOST_LEGS = 12
HALF_TIME_MARKETS = ("half_time_result", "half_time_full_time")
MARKETS = tuple(_SELECTIONS)
SCORE_MARKETS = (
    "total",
    "home_total",
    "away_total",
    "both_to_score",
    "clean_sheet",
    *HALF_TIME_MARKETS,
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
        """From `market:selection` or `market:selection:line`, or several with commas between."""
        if "," in text:
            return combination(text)
        market, selection, line = [*text.strip().lower().split(":"), "", ""][:3]
        market = market.replace("-", "_")
        if market == "half_time_full_time":
            selection = selection.replace("/", "_").replace("-", "_")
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

    def __str__(self) -> str:
        return f"{self.market}:{self.selection}" + ("" if self.line is None else f":{self.line:g}")

    def book(self) -> list["Bet"]:
        """The bets that cover every outcome once with this one; none if there is no such set."""
        if self.market == "handicap" and self.line is not None:
            home_line = self.line * _SIDES[self.selection]
            return [Bet(self.market, side, sign * home_line + 0.0) for side, sign in _SIDES.items()]
        if self.market in ("double_chance", "clean_sheet", "winning_margin", COMBINATION):
            return []
        return [Bet(self.market, other, self.line) for other in _SELECTIONS[self.market]]

    @property
    def legs(self) -> list["Bet"]:
        """The simple bets that must all win."""
        if self.market == COMBINATION:
            return [leg for text in self.selection.split(",") for leg in Bet.parse(text).legs]
        if self.market == "half_time_full_time":
            half_time, full_time = self.selection.split("_")
            return [Bet("half_time_result", half_time), Bet("result", full_time)]
        return [self]

    def is_on(self, markets: Collection[str]) -> bool:
        return any(bet.market in markets for bet in (self, *self.legs))

    @property
    def _count(self) -> str:
        """The count of the grid's that settles it."""
        if self.market in _RANGE_MARKETS:
            return _RANGE_MARKETS[self.market][self.selection][0]
        return _LINE_MARKETS.get(self.market, _LINE_MARKETS["handicap"])[0]

    def _settlements(self, values: Ints) -> Array:
        """For each value of its count."""
        if self.market == "double_chance":
            return -Bet("result", _DOUBLE_CHANCE[self.selection])._settlements(values)
        if self.market in _RANGE_MARKETS:
            _, low, high = _RANGE_MARKETS[self.market][self.selection]
            return np.where((values >= low) & (values <= high), 1, -1)
        name, directions = _LINE_MARKETS.get(self.market, _LINE_MARKETS["handicap"])
        sign, line = directions[self.selection], self.line or 0
        lead = sign * values + (line if name == "margin" else -sign * line)
        # A quarter line is half a stake on each neighbour, so a quarter's lead settles half.
        return np.asarray(np.clip(2 * lead, -1, 1))

    def _wins_in_cells(self, grid: ScoreGrid, minute: float) -> Floats:
        """The chance that every leg has won, if the match ends in each cell of the grid."""
        rows, columns = grid.cells.shape[:2]
        wins, at_half_time = np.ones((rows, columns)), set()
        for leg in self.legs:
            if leg.market == "half_time_result":
                at_half_time.add(_SELECTIONS["result"].index(leg.selection))
            elif leg.market == "correct_score":
                for side, goals in zip(_SIDES, leg.selection.split("-"), strict=True):
                    wins *= grid.count_in_cells(f"{side}_goals") == int(goals)
            else:
                wins *= leg._settlements(grid.count_in_cells(leg._count)) == 1
        if not at_half_time:
            return wins
        results = half_time_results(rows, columns, grid.score[0] - grid.score[1], minute)
        return np.asarray(wins * results[min(at_half_time)] * (len(at_half_time) == 1))


def combination(text: str) -> Bet:
    """Bets on one match that must all win, with commas between them."""
    texts = text.split(",")
    if not 2 <= len(texts) <= _MOST_LEGS:
        raise UsageError(
            f"A combination has 2 to {_MOST_LEGS} bets with commas between them, as in "
            "result:home,total:over:2.5."
        )
    legs = [Bet.parse(each) for each in texts]
    for leg in legs:
        if leg.market == "draw_no_bet" or (leg.line is not None and leg.line % 1 != 0.5):
            raise UsageError(
                f"{leg} may return the stake, and bookmakers differ on what that does to a "
                "combination. Use a line that ends in .5."
            )
    return Bet(COMBINATION, ",".join(map(str, legs)))


def checked_line(line: float) -> float:
    if not (abs(line) < 1e4 and (4 * line) % 1 == 0):
        raise UsageError(f"A line goes in quarters, such as 2.5 or -0.75, not {line}.")
    return line + 0.0


def settlement_chances(bets: Sequence[Bet], grid: ScoreGrid, minute: float = 0) -> Floats:
    """The chance of each of `SETTLEMENTS`: (bets, 5, fixtures)."""
    fixtures = grid.cells.shape[2]
    table, rows_on = np.zeros((len(bets), len(SETTLEMENTS), fixtures)), defaultdict(list)
    for row, bet in enumerate(bets):
        if bet.market == "correct_score":
            chance = grid.chance_of(*map(int, bet.selection.split("-")))
        elif bet.market in (COMBINATION, *HALF_TIME_MARKETS):
            wins = bet._wins_in_cells(grid, minute).ravel()
            chance = np.minimum(wins @ grid.cells.reshape(-1, fixtures), 1)
        else:
            rows_on[bet._count].append(row)
            continue
        table[row, 0], table[row, -1] = chance, 1 - chance
    for name, rows in rows_on.items():
        counts: Counts = getattr(grid, name)
        own = tuple(bets[row] for row in rows)
        table[rows] = _settled_as(own, int(counts.values[0]), len(counts.values)) @ counts.chances
    return table


@lru_cache(maxsize=256)
def _settled_as(bets: tuple[Bet, ...], lowest: int, count: int) -> Floats:
    """1 where a value of the bets' count gives a settlement: (bets, 5, values).

    Cached, as fitting prices asks for the same bets in many batches of grids.
    """
    settled = np.array([bet._settlements(lowest + np.arange(count)) for bet in bets])
    return np.asarray(settled[:, None] == SETTLEMENTS[:, None], float)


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
