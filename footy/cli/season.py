from dataclasses import dataclass
from functools import partial
from typing import Annotated

from footy.api.season import SeasonRequest, season
from footy.cli.flags import Options, command
from footy.cli.output import PlottedOutput, progress_bar
from footy.options import About
from footy.render.views.season import season_view


@dataclass(kw_only=True, repr=False, eq=False)
class _Own:
    positions: Annotated[bool, About("Also show the chance of every position.")] = False


@command(SeasonRequest, _Own, PlottedOutput, arguments=["source"])
def run(options: Options) -> None:
    """Play out the rest of a league season.

    Earlier seasons in the files feed the ratings. --before replays the season from a past date.

    \b
    Example:
      footy season data/football.csv --where "division=Serie A" --rules serie-a --before 2017-01-01
    """
    output, with_positions = PlottedOutput(options), options.pop("positions", False)
    with progress_bar("Simulating") as progress:
        result = season(**options, progress=progress)
    output.show(result, partial(season_view, with_positions=with_positions))
