"""What a league's or a cup's forecast was made from, of which its page shows more."""

from dataclasses import dataclass, field

import numpy as np

from footy.api.entrants import Entrants
from footy.api.model import Model
from footy.api.simulation.situation import Situation
from footy.arrays import Floats
from footy.ratings import NEWCOMER


@dataclass(frozen=True)
class ForecastInputs:
    """`league` is the competition in the ratings. `past_ratios` are by the timeline's dates."""

    situation: Situation
    model: Model
    entrants: Entrants
    league: int
    past_ratios: dict[str, Floats] = field(default_factory=dict)


def ratios_of(model: Model, entrants: Entrants) -> Floats:
    """Each team's attack / defence, as `rank` gives it; NaN for a newcomer."""
    attack, defence = model.ratings.strengths[:, entrants.teams]
    return np.where(entrants.teams == NEWCOMER, np.nan, attack / defence)
