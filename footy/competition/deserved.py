"""The points that each team's play deserved: what such chances bring on average."""

import numpy as np

from footy.arrays import Floats, sums
from footy.competition.standings import Rules
from footy.matches import Matches
from footy.probability.poisson import margin_chances

_HIGHEST_RATE = 60
_BEST_FIRST = {"xg": "xG", "shots_on_target": "shots on target", "shots": "shots"}


def deserved_points(results: Matches, rules: Rules) -> tuple[Floats, str]:
    """For each of the file's teams, and the evidence that most of it rests on.

    A match's xG, or its shots at the season's rate of scoring, are taken as two Poisson rates. A
    match with neither is worth what the team's average goals for and against would bring.
    """
    size, sides = len(results.teams), results.sides
    played = np.maximum(results.appearances(), 1)
    averages = np.stack(
        [sums(own.ravel(), results.goals.ravel(), size) for own in (sides, sides[::-1])]
    )
    points = _expected_points(averages / played, rules)[sides]
    is_open, counts = ~results.is_walkover, {}
    for measure, name in _BEST_FIRST.items():
        values = results.measures.get(measure, np.full(sides.shape, np.nan))
        has_it = is_open & ~np.isnan(values).any(axis=0)
        rates = values[:, has_it]
        if measure != "xg":
            rates = rates * results.goals[:, has_it].sum() / max(rates.sum(), 1)
        points[:, has_it] = [_expected_points(own, rules) for own in (rates, rates[::-1])]
        is_open, counts[name] = is_open & ~has_it, has_it.sum()
    if results.is_walkover.any():
        won = results.measures["walkover"][:, results.is_walkover]
        points[:, results.is_walkover] = won * rules.win_points
    counts = {"goals": is_open.sum(), **counts}
    return sums(sides.ravel(), points.ravel(), size), max(counts, key=counts.__getitem__)


def _expected_points(rates: Floats, rules: Rules) -> Floats:
    """The first side's."""
    wins, draws, _ = margin_chances(np.minimum(rates, _HIGHEST_RATE))
    return rules.win_points * wins + rules.draw_points * draws
