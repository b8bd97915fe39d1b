from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import footy
from footy.api.model import BUNDLED_NAME, DEFAULT_MODEL
from footy.cli.shared import (
    Files,
    Format,
    fitting_options,
    progress_bar,
    reading_options,
    show,
    takes,
)
from footy.errors import UsageError
from footy.render.rating_views import show_fit
from footy.storage.model_file import require_replaceable


@takes(fitting_options, reading_options)
def command(
    files: Files,
    model: Annotated[
        str, Option(metavar="PATH", envvar="FOOTY_MODEL", help="Where to save the model.")
    ] = str(DEFAULT_MODEL),
    tune: Annotated[
        bool, Option("--tune", help="Search the half-life and prior by walk-forward.")
    ] = False,
    format: Format = "table",
    **options: Any,
) -> None:
    """Fit ratings to results, and save the model.

    \b
    Example:
      footy fit data/football.csv --where "division=Serie A" --model italy.json
    """
    if model == BUNDLED_NAME:
        raise UsageError("The bundled ratings cannot be replaced. Give --model a file name.")
    require_replaceable(Path(model))
    with progress_bar("Fitting") as progress:
        fitted = footy.fit(files, tune=tune, progress=progress, **options)
    fitted.save(model)
    show(replace(fitted, name=model), format, show_fit)
