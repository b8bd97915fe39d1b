from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import footy
from footy.cli.shared import Format, option, progress_bar, show
from footy.render.rating_views import show_fetched
from footy.storage.sources import SOURCES


def command(
    source: Annotated[str, Argument(metavar="SOURCE", help=f"One of: {', '.join(SOURCES)}.")],
    seasons: Annotated[
        str | None, option("2020-2025", "Seasons by starting year, both ends included.")
    ] = None,
    to: Annotated[Path, Option(metavar="FOLDER", help="Where to save the files.")] = Path(),
    timeout: Annotated[
        float, Option(metavar="SECONDS", help="How long to wait for the server.")
    ] = 30,
    mirror: Annotated[
        str | None,
        Option(
            metavar="URL",
            envvar="FOOTY_MIRROR",
            help="A server to use in place of the source's own.",
        ),
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Replace a file even if that loses rows.")
    ] = False,
    format: Format = "table",
) -> None:
    """Download international or league results.

    Leagues come from football-data.co.uk. Its files are meant for private individuals, and not
    for commercial use or for training products by bots, scrapers or AI.

    \b
    Examples:
      footy fetch internationals
      footy fetch premier-league --seasons 2020-2025 --to england
    """
    with progress_bar("Downloading") as progress:
        fetched = footy.fetch(source, seasons, to, timeout, mirror, progress, force)
    show(fetched, format, show_fetched)
