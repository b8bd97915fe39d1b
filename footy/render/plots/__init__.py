"""A picture for each kind of result."""

from functools import singledispatch
from pathlib import Path

from matplotlib.figure import Figure

from footy.api.result import Result
from footy.errors import UsageError, require_choice
from footy.options import PathLike
from footy.render.canvas import new_figure, save
from footy.render.plots.competitions import draw_cup, draw_season
from footy.render.plots.matches import draw_calibration, draw_forecast, draw_margins
from footy.render.plots.outlook import draw_outlook
from footy.render.plots.ratings import draw_history, draw_ranking


def plot(result: Result, path: PathLike | None = None) -> Figure:
    """Draw a `result` as a matplotlib figure, and save it to any PNG, SVG or PDF `path`."""
    if path is not None:
        require_choice("A plot's file type", Path(path).suffix.lower(), (".png", ".svg", ".pdf"))
    with new_figure() as figure:
        draw(result, figure)
        if path is None:
            figure.draw_without_rendering()  # so that missing letters are noted now
        else:
            save(figure, Path(path))
    return figure


@singledispatch
def draw(result: Result, figure: Figure) -> None:
    raise UsageError(
        "There is a plot for one match, a ranking, a history, a backtest, margins, a cup, "
        "a season or an outlook."
    )


draw.register(draw_calibration)
draw.register(draw_cup)
draw.register(draw_forecast)
draw.register(draw_history)
draw.register(draw_margins)
draw.register(draw_outlook)
draw.register(draw_ranking)
draw.register(draw_season)
