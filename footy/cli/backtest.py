from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from footy.api.backtest import BacktestRequest, backtest
from footy.cli.flags import Options, command
from footy.cli.output import PlottedOutput, progress_bar
from footy.options import About
from footy.render import formats
from footy.render.views.backtest import backtest_view


@dataclass(kw_only=True, repr=False, eq=False)
class _Own:
    forecasts: Annotated[str | None, About("Save every match's forecast.", "OUT.csv")] = None


@command(BacktestRequest, _Own, PlottedOutput, arguments=["source"])
def run(options: Options) -> None:
    """Measure forecasts on matches that the model had not seen.

    \b
    Example:
      footy backtest data/football.csv --from 2016-07-01 --every month --compare plain
    """
    output, forecasts = PlottedOutput(options), options.pop("forecasts", None)
    if forecasts:
        formats.require_forecasts_target(Path(forecasts))
    with progress_bar("Walking forward") as progress:
        result = backtest(**options, progress=progress)
    if forecasts:
        formats.write_csv(Path(forecasts), result.forecasts)
    output.show(result, backtest_view)
