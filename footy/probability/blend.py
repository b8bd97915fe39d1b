"""Bookmakers' prices as evidence: the goal rates that they imply, mixed with a model's."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from footy.arrays import Bools, Floats, Ints
from footy.probability.bookmakers import Quotes
from footy.probability.families import CorrectedPoisson, DixonColes
from footy.probability.families.dixon_coles import USUAL_RHO
from footy.probability.grid import GoalRates, ScoreGrid
from footy.probability.markets import (
    HALF_TIME_MARKETS,
    SCORE_MARKETS,
    Bet,
    settlement_chances,
    stake_shares,
)
from footy.probability.odds import remove_margin

# Chosen, not searched for, as no openly licensed file has prices. They know the team news, and
# have beaten every rating.
USUAL_MARKET_WEIGHT = 0.9
_MOST_STEPS = 25
_NUDGE = 1e-5
_LEAST_CHANCE = 0.02
_LONGEST_STEP = 0.5
_CLOSE_ENOUGH = 3e-4  # the step after such a one would be far smaller
# How firmly the two log rates and rho are held at the start. It settles only what no price does.
_ANCHORS = np.array([1e-8, 1e-8, 1e-5])
_LEADER_ANCHOR = 1.0
_WIDEST_MOVES = np.array([[4.0], [4.0], [0.3]])
_RHO_STEP = 0.002  # fixtures that share a value of rho share a batch of grids

Grids = Callable[[GoalRates], Iterable[tuple[Ints, ScoreGrid]]]


def prices_by_bet(market: str, prices: Floats) -> dict[Bet, Floats]:
    """A file's prices for one market, with NaN for the fixtures that lack the bet."""
    if market != "handicap_odds":
        first = Bet("result", "home") if market == "odds" else Bet("total", "over", 2.5)
        return dict(zip(first.book(), prices, strict=True))
    home, lines, _, away = prices
    return {
        bet: np.where(lines == line, side, np.nan)
        for line in sorted(set(lines[~np.isnan(lines)].tolist()))
        for bet, side in zip(Bet("handicap", "home", line).book(), (home, away), strict=True)
    }


def trusted_prices(quotes: Quotes, closing: Iterable[bool]) -> dict[Bet, Floats]:
    """For each market, the prices that are the best evidence."""
    prices: dict[Bet, Floats] = {}
    for market in ("odds", "total_odds", "handicap_odds"):
        prices |= prices_by_bet(market, quotes.most_trusted(market, closing))
    return {bet: own for bet, own in prices.items() if not np.isnan(own).all()}


def fair_chances(prices: Mapping[Bet, Floats], method: str = "power") -> dict[Bet, Floats]:
    """The market's chances. The margin comes off only where a whole book is priced."""
    fair: dict[Bet, Floats] = {}
    for bet in prices:
        book = bet.book()
        if bet not in fair and book and all(other in prices for other in book):
            chances = remove_margin(np.stack([prices[other] for other in book]), method)
            fair |= dict(zip(book, chances, strict=True))
    return fair


def evidence_for(rates: GoalRates, fair: Mapping[Bet, Floats]) -> dict[Bet, Floats]:
    """The fair chances that say something of the full-time score, as far as the family has it."""
    unused = HALF_TIME_MARKETS if rates.family.has_scores else SCORE_MARKETS
    return {bet: chances for bet, chances in fair.items() if not bet.is_on(unused)}


def market_moves(
    start: GoalRates, fair: Mapping[Bet, Floats], grids: Grids = GoalRates.grids
) -> Floats:
    """What to add to the two log rates and to rho, (3, n), to come closest to the fair chances.

    This is least squares by Gauss-Newton steps. The result's prices fix both rates. A total's then
    frees rho, so that the draw and the goals can both be matched. Unpriced fixtures do not move.
    """
    bets, wanted = list(fair), np.stack(list(fair.values()))
    is_known, moves = ~np.isnan(wanted), np.zeros((3, wanted.shape[1]))
    has_result = _known_in("result", bets, is_known)
    usual_rho, start = USUAL_RHO * (has_result & lacks_rho(start)), _with_rho(start)
    start = start._replace(shapes=start.shapes + usual_rho)
    anchors = _anchors(start, bets, grids)
    has_rho = has_result & _known_in("total", bets, is_known) & issubclass(start.family, DixonColes)
    # A gap counts as the false edge that it would make, which is greater at a long price.
    scales = np.nan_to_num(1 / np.maximum(wanted, _LEAST_CHANCE))
    rows = np.flatnonzero(is_known.any(axis=0))
    for _ in range(_MOST_STEPS):
        if not len(rows):
            break
        own = moves[:, rows]
        rates = start.part(rows).times(np.exp(own[:2]))
        chances, slopes = _with_slopes(rates, bets, grids, bool(has_rho[rows].any()))
        slopes[2] *= has_rho[rows]
        slopes *= scales[:, rows]
        gaps = np.nan_to_num(wanted[:, rows] - chances) * scales[:, rows]
        gaps -= slopes[2] * own[2]  # chances are linear in rho, so the grids can do without it
        curvature = np.einsum("ibn,jbn->nij", slopes, slopes) + np.diag(anchors)
        pull = np.einsum("ibn,bn->ni", slopes, gaps) - anchors * own.T
        step = np.linalg.solve(curvature, pull[:, :, None])[:, :, 0].T
        step /= np.maximum(np.abs(step).max(axis=0) / _LONGEST_STEP, 1)
        moves[:, rows] = np.clip(own + step, -_WIDEST_MOVES, _WIDEST_MOVES)
        rows = rows[np.abs(moves[:, rows] - own).max(axis=0) > _CLOSE_ENOUGH]
    moves[2] += usual_rho
    return moves


def _anchors(start: GoalRates, bets: list[Bet], grids: Grids) -> Floats:
    """In play, the result's prices say next to nothing of how much more the leader will score."""
    anchors, ((_, grid),) = _ANCHORS.copy(), grids(start.part(slice(1)))
    if grid.score[0] != grid.score[1] and all(bet.market == "result" for bet in bets):
        anchors[np.argmax(grid.score)] = _LEADER_ANCHOR
    return anchors


def lacks_rho(rates: GoalRates) -> bool:
    """Such a family has too few draws, and would take the draw's price for a lack of goals."""
    return rates.family.has_scores and not issubclass(rates.family, DixonColes)


def _with_rho(rates: GoalRates) -> GoalRates:
    if not lacks_rho(rates):
        return rates
    return rates._replace(
        rates=rates.expected_goals(), family=CorrectedPoisson, shapes=np.zeros_like(rates.shapes)
    )


def _known_in(market: str, bets: list[Bet], is_known: Bools) -> Bools:
    return np.asarray(is_known[[bet.market == market for bet in bets]].any(axis=0))


def _with_slopes(
    rates: GoalRates, bets: list[Bet], grids: Grids, has_rho: bool
) -> tuple[Floats, Floats]:
    """The bets' chances (bets, n), and their slopes in each of the three moves (3, bets, n)."""

    def chances_at(moved: GoalRates) -> Floats:
        chances = np.empty((len(bets), len(moved.shapes)))
        for batch, grid in grids(moved):
            win, lose = stake_shares(settlement_chances(bets, grid))
            chances[:, batch] = win / np.maximum(win + lose, 1e-300)
        return chances

    chances = chances_at(rates)
    nudged = [rates.times(np.exp(_NUDGE * side[:, None])) for side in np.eye(2)]
    nudged += [rates._replace(shapes=rates.shapes + _NUDGE)] * has_rho
    slopes = np.zeros((3, *chances.shape))
    slopes[: len(nudged)] = [chances_at(each) - chances for each in nudged]
    return chances, slopes / _NUDGE


def blend(start: GoalRates, moves: Floats, weights: Floats | float) -> GoalRates:
    """The rates that lie this share of the way from the model's to the market's."""
    if not np.any(weights):
        return start
    start, moved = _with_rho(start), weights * moves
    shapes = start.shapes + _RHO_STEP * np.round(moved[2] / _RHO_STEP)
    return start._replace(shapes=shapes).times(np.exp(moved[:2]))
