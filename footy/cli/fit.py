from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from footy.api.fit import FitRequest, fit
from footy.api.model import BUNDLED_MODELS, DEFAULT_MODEL
from footy.cli.flags import Options, command
from footy.cli.output import Output, progress_bar, with_usual_model
from footy.errors import UsageError
from footy.options import About
from footy.render.views.fit import fit_view
from footy.storage.model_file import require_replaceable


@dataclass(kw_only=True, repr=False, eq=False)
class _Own:
    model: Annotated[str, About("Where to save the model.", "PATH")] = str(DEFAULT_MODEL)


@command(_Own, FitRequest, Output, arguments=["source"])
def run(options: Options) -> None:
    """Fit ratings to results, and save the model.

    \b
    Example:
      footy fit data/football.csv --where "division=Serie A" --model italy.json
    """
    output, path = Output(options), with_usual_model(options).pop("model", _Own.model)
    if path in BUNDLED_MODELS:
        raise UsageError("The bundled ratings cannot be replaced. Give --model a file name.")
    require_replaceable(Path(path))
    with progress_bar("Fitting") as progress:
        model = fit(**options, progress=progress)
    model.save(path)
    output.show(replace(model, name=path), fit_view)
