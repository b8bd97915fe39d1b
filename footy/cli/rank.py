from typing import Annotated

from typer import Option

import footy
from footy.cli.shared import Format, ModelPath, Plot, option, show
from footy.render.rating_views import show_ranking


def command(
    top: Annotated[int | None, option("N", "Only the first N of each group.")] = None,
    all: Annotated[
        bool, Option("--all", help="Also teams with too little recent evidence.")
    ] = False,
    model: ModelPath = None,
    format: Format = "table",
    plot: Plot = None,
) -> None:
    """Rank teams by attack / defence.

    \b
    Example:
      footy rank --top 20
    """
    show(footy.rank(model, top, all), format, show_ranking, plot)
