"""Goals, shots, xG and past odds, each as a likelihood in a match's predictors."""

from dataclasses import dataclass, replace

import numpy as np

from footy.arrays import Floats, dot
from footy.estimators.moving.constants import Constants, Share
from footy.estimators.moving.solver import Slopes
from footy.estimators.moving.terms import FINISHING, PRODUCT, RATIO
from footy.matches import Matches
from footy.probability.families import Family
from footy.probability.families.dixon_coles import USUAL_RHO
from footy.probability.odds import implied_rates

_MEASURES_OF = {"shots": ("shots", "shots_on_target"), "xg": ("xg", "non_shot_xg")}


def usable_measures(matches: Matches, use: tuple[str, ...]) -> Matches:
    """The matches with the chosen measures alone, and with their odds as `market` goal rates."""
    unwanted = {"odds", "total_odds", "walkover", "shoot_out"}
    unwanted |= {
        measure
        for kind, measures in _MEASURES_OF.items()
        if kind not in use
        for measure in measures
    }
    measures = {kind: values for kind, values in matches.measures.items() if kind not in unwanted}
    if "odds" in use and "odds" in matches.measures:
        measures["market"] = implied_rates(
            matches.measures["odds"], matches.measures.get("total_odds"), USUAL_RHO
        )
    return replace(matches, measures=measures)


def log_rates(predictors: Floats) -> Floats:
    return np.asarray(
        np.stack([predictors[PRODUCT] + predictors[RATIO], predictors[PRODUCT] - predictors[RATIO]])
        / 2
    )


@dataclass(frozen=True)
class Counts:
    """Weighted counts (2, n), of which the home side's share is binomial."""

    counts: Floats
    slope: Floats | float


@dataclass(frozen=True)
class Evidence:
    """Call it with the predictors. Where a match lacks a kind of evidence, its weight is 0.

    `market` is the RATIO and PRODUCT that the odds imply, and `market_precisions` their weights.
    """

    goals: Floats
    goal_weights: Floats
    family: Family
    dispersion: Floats
    shares: tuple[Counts, ...]
    market: Floats | None
    market_precisions: Floats

    def __call__(self, predictors: Floats) -> Slopes:
        logs = log_rates(predictors)
        rates = np.exp(logs)
        value, pulls, curves = self._goals(logs, rates)
        # By the chain rule, from the two log rates to their difference and their sum.
        slopes, curvatures = np.zeros((2, *predictors.shape))
        slopes[RATIO], slopes[PRODUCT] = (pulls[0] - pulls[1]) / 2, (pulls[0] + pulls[1]) / 2
        curvatures[RATIO] = curvatures[PRODUCT] = (curves[0] + curves[1]) / 4
        if self.shares:
            balance = predictors[RATIO] + predictors[FINISHING]
            for counts in self.shares:
                value += _add_share(counts, balance, slopes[FINISHING], curvatures[FINISHING])
            slopes[RATIO] += slopes[FINISHING]
            curvatures[RATIO] += curvatures[FINISHING]
        if self.market is not None:  # normal around the model's
            gaps = self.market - predictors[:FINISHING]
            pull = gaps * self.market_precisions
            value -= dot(gaps.ravel(), pull.ravel()) / 2
            slopes[:FINISHING] += pull
            curvatures[:FINISHING] += self.market_precisions
        return Slopes(value, slopes, curvatures, (curves[0] - curves[1]) / 4)

    def _goals(self, logs: Floats, rates: Floats) -> tuple[float, Floats, Floats]:
        """The log-likelihood, less constants; and its slope and curvature in each log rate."""
        goals, weights = self.goals, self.goal_weights
        if not self.family.poisson_ratings:
            found = self.family.slopes(goals.astype(np.intp), rates)
            expected = weights * found.exposure * rates
            return dot(weights, found.log_pmf), weights * found.goals - expected, expected
        # A little overdispersed, so that a rout does not count in full.
        # Negative binomial: y log(rate) - (y + 1 / k) log(1 + k rate)
        spread = 1 + self.dispersion * rates
        terms = goals * logs - (goals + 1 / self.dispersion) * np.log(spread)
        expected = weights * rates * (1 + self.dispersion * goals) / spread
        return dot(weights, terms[0] + terms[1]), weights * goals - expected, expected / spread


def _add_share(counts: Counts, balance: Floats, slopes: Floats, curvatures: Floats) -> float:
    """Binomial: home log(p) + away log(1 - p), where p has log odds slope * balance."""
    home, total = counts.counts[0], counts.counts[0] + counts.counts[1]
    log_odds = counts.slope * balance
    away_chance = 1 / (1 + np.exp(log_odds))
    expected = total * (1 - away_chance)
    slopes += counts.slope * (home - expected)
    curvatures += counts.slope**2 * expected * away_chance
    return dot(home, log_odds) + dot(total, np.log(away_chance))


def gather_evidence(
    matches: Matches,
    weights: Floats,
    use_goals: bool,
    family: Family,
    scale: Floats,
    constants: Constants,
) -> Evidence:
    """`scale` is below 1 for each match of a high-scoring game."""
    measures = matches.measures
    market, precisions = None, np.zeros((2, 1))
    if "market" in measures and not np.isnan(measures["market"][0]).all():
        # Goals that both sides share are in the market's rates, and not in the model's.
        rates = measures["market"]
        home, away = np.log(np.maximum(rates - family.shared_goals, rates / 4))
        market = np.nan_to_num(np.stack([home - away, home + away]))
        precisions = weights * ~np.isnan(home) / np.array(constants.odds_variances)[:, None]
    return Evidence(
        matches.goals,
        weights * use_goals,
        family,
        constants.dispersion * scale,
        tuple(_shares(matches, weights, constants)),
        market,
        precisions,
    )


def _shares(matches: Matches, weights: Floats, constants: Constants) -> list[Counts]:
    unknown = np.full((2, len(matches)), np.nan)
    on_target, shots, xg, non_shot = (
        matches.measures.get(kind, unknown)
        for kind in ("shots_on_target", "shots", "xg", "non_shot_xg")
    )
    found = []

    def add(counts: Floats, share: Share) -> None:
        if not np.isnan(counts[0]).all():
            found.append(Counts(np.fmax(counts, 0) * (weights * share.weight), share.slope))

    if matches.measures.keys() & {"shots", "shots_on_target"}:
        add(on_target, constants.shots_on_target)
        add(shots - np.fmax(on_target, 0), constants.other_shots)
    if matches.measures.keys() & {"xg", "non_shot_xg"}:
        has_both = ~np.isnan(non_shot[0])
        add(np.where(has_both, np.nan, xg), constants.xg)
        add(np.where(has_both, xg, np.nan), constants.xg_beside_non_shot)
        add(non_shot, constants.non_shot_xg)
    return found
