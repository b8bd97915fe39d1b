from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import footy
from footy.cli.shared import (
    Format,
    Plot,
    Seed,
    number,
    option,
    reading_options,
    show,
    split_pair,
    takes,
)
from footy.errors import require_between
from footy.render.study_views import show_margins


def _counts(text: str) -> dict[int, int]:
    counts: dict[int, int] = {}
    for item in text.split(","):
        margin, count = (
            number("--counts", part, int) for part in split_pair("--counts", item, ":")
        )
        require_between("A margin in --counts", margin, -1e3, 1e3)
        require_between("A count in --counts", count, 0, 1e12)
        counts[margin] = counts.get(margin, 0) + count
    return counts


@takes(reading_options)
def command(
    files: Annotated[
        list[Path] | None,
        Argument(metavar="FILE...", help="Match files, folders, or - for standard input."),
    ] = None,
    counts: Annotated[
        str | None, option("0:19,1:27", "Margins and how often each came, in place of files.")
    ] = None,
    absolute: Annotated[
        bool, Option("--absolute", help="Ignore which side won, as on neutral ground.")
    ] = False,
    cells: Annotated[
        tuple[int, int] | None,
        option(
            "LOW HIGH",
            'Chi-square cells from "LOW or less" to "HIGH or more". By default, thin cells are '
            "pooled.",
        ),
    ] = None,
    seed: Seed = 0,
    format: Format = "table",
    plot: Plot = None,
    **options: Any,
) -> None:
    """Fit Poisson-difference distributions to match margins.

    \b
    Examples:
      footy margins data/football.csv
      footy margins --counts 0:19,1:27,2:6,3:8,4:1,5:3 --absolute --cells 0 4
    """
    options |= {
        "counts": None if counts is None else _counts(counts),
        "absolute": absolute,
        "cells": cells,
    }
    show(footy.margins(files or None, seed=seed, **options), format, show_margins, plot)
