"""Download results."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Annotated

from footy.api.public import LongJob, public
from footy.api.result import Cell, Result, rows_of
from footy.errors import require_between
from footy.options import About, PathLike
from footy.storage.download import download_all
from footy.storage.sources import SOURCES, plan
from footy.wording import option


@dataclass(frozen=True, repr=False, eq=False)
class FetchRequest(LongJob):
    source: Annotated[str, About(f"One of: {', '.join(SOURCES)}.", "SOURCE")]
    seasons: Annotated[
        str | int | None, About("Seasons by starting year, both ends included.", "2020-2025")
    ] = None
    to: Annotated[PathLike, About("Where to save the files.", "FOLDER")] = "."
    timeout: Annotated[float, About("How long to wait for the server.", "SECONDS")] = 30
    mirror: Annotated[str | None, About("A server to use in place of the source's own.", "URL")] = (
        None
    )
    _: KW_ONLY
    force: Annotated[bool, About("Replace a file even if it holds more than the download.")] = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Fetched(Result):
    """`results` counts those in each of the `files` saved."""

    files: list[str]
    results: list[int]
    credit: str

    def rows(self) -> list[dict[str, Cell]]:
        return rows_of(dict[str, Cell], file=self.files, results=self.results)


@public(FetchRequest)
def fetch(request: FetchRequest) -> Fetched:
    """Download international or league results."""
    require_between(option("timeout"), request.timeout, 0.01, 3600)
    seasons = None if request.seasons is None else str(request.seasons)
    items = plan(request.source, seasons, request.mirror)
    outcome = download_all(
        items, Path(request.to), request.timeout, request.force, request.progress
    )
    return Fetched(
        files=list(outcome.saved),
        results=list(outcome.saved.values()),
        credit=items[0].credit,
        notes=outcome.notes,
    )
