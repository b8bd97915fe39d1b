"""Download results."""

from dataclasses import dataclass
from pathlib import Path

from footy.api.report import Report, Row, records
from footy.arrays import Progress
from footy.errors import require_between
from footy.options import PathLike
from footy.storage.download import download_all
from footy.storage.sources import plan


@dataclass(frozen=True, kw_only=True)
class Fetched(Report):
    files: list[str]
    results: list[int]
    credit: str

    def rows(self) -> list[Row]:
        return records(file=self.files, results=self.results)


def fetch(
    source: str,
    seasons: str | int | None = None,
    to: PathLike = ".",
    timeout: float = 30,
    mirror: str | None = None,
    progress: Progress | None = None,
    force: bool = False,
) -> Fetched:
    """Download into the folder `to`. `mirror` is a server with the source's paths."""
    require_between("--timeout", timeout, 0.01, 3600)
    items = plan(source, None if seasons is None else str(seasons), mirror)
    outcome = download_all(items, Path(to), timeout, force, progress)
    return Fetched(
        files=list(outcome.saved),
        results=list(outcome.saved.values()),
        credit=items[0].credit,
        notes=outcome.notes,
    )
