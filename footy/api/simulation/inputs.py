"""What a league's or a cup's forecast was made from, of which its page shows more."""

from dataclasses import dataclass, field

from footy.api.simulation.rated_teams import RatedTeams
from footy.api.simulation.situation import Situation
from footy.arrays import Floats


@dataclass(frozen=True)
class ForecastInputs:
    """`caveats` are the notes on the forecast, without those on how the files were read.

    `past_ratios` are by the timeline's dates.
    """

    situation: Situation
    rated: RatedTeams
    caveats: list[str]
    past_ratios: dict[str, Floats] = field(default_factory=dict)
