"""Download results and fixtures."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Annotated

from footy.api.public import LongJob, public
from footy.api.result import Cell, Result, rows_of
from footy.errors import require_between
from footy.options import About, PathLike, as_texts
from footy.storage.download import download_all
from footy.storage.sources import CLUBS, CLUBS_CAUTION, SOURCES, plan
from footy.wording import option


@dataclass(frozen=True, repr=False, eq=False)
class FetchRequest(LongJob):
    source: Annotated[
        str | Sequence[str], About(f"One or more of: {', '.join(SOURCES)}.", "SOURCE...")
    ]
    seasons: Annotated[
        str | int | None, About("Seasons by starting year, both ends included.", "2020-2025")
    ] = None
    to: Annotated[
        PathLike | None,
        About(
            f"Where to save the files. By default here, or for {CLUBS} in a new folder.", "FOLDER"
        ),
    ] = None
    timeout: Annotated[float, About("How long to wait for the server.", "SECONDS")] = 30
    mirror: Annotated[str | None, About("A server to use in place of the source's own.", "URL")] = (
        None
    )
    _: KW_ONLY
    force: Annotated[bool, About("Replace a file even if it holds more than the download.")] = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Fetched(Result):
    """`results` and `fixtures` count those in each of the `files` saved."""

    files: list[str]
    results: list[int]
    credit: str
    fixtures: list[int]

    def rows(self) -> list[dict[str, Cell]]:
        return rows_of(
            dict[str, Cell], file=self.files, results=self.results, fixtures=self.fixtures
        )


@public(FetchRequest)
def fetch(request: FetchRequest) -> Fetched:
    """Download club, international or league results, or the coming fixtures."""
    require_between(option("timeout"), request.timeout, 0.01, 3600)
    seasons = None if request.seasons is None else str(request.seasons)
    sources = as_texts(request.source)
    items = plan(sources, seasons, request.mirror)
    folder = Path(request.to) if request.to else None
    outcome = download_all(items, folder, request.timeout, request.force, request.progress)
    if (
        any("england/2025-26" in Path(name).as_posix() for name in outcome.saved)
        and CLUBS in sources
    ):
        outcome.notes.append(CLUBS_CAUTION)
    return Fetched(
        files=list(outcome.saved),
        results=[each.results for each in outcome.saved.values()],
        fixtures=[each.fixtures for each in outcome.saved.values()],
        credit="; ".join(dict.fromkeys(item.credit for item in items)),
        notes=outcome.notes,
    )
