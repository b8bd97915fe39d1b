"""Download results."""

from dataclasses import dataclass
from pathlib import Path

from footy.api.report import Report, Row, records
from footy.arrays import Progress
from footy.errors import FootyError, require_between
from footy.reading.options import PathLike
from footy.storage.download import download, plan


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
) -> Fetched:
    """Download into the folder `to`. `mirror` is a server with the source's paths."""
    require_between("--timeout", timeout, 0.01, 3600)
    items = plan(source, None if seasons is None else str(seasons), mirror)
    results: list[int] = []
    for item in items:
        try:
            results.append(download(item, Path(to), timeout, progress))
        except FootyError as error:
            saved = (
                f" The files up to {items[len(results) - 1].file_name} were saved."
                if results
                else ""
            )
            raise FootyError(f"{error}{saved}") from None
    return Fetched(
        files=[str(Path(to, item.file_name)) for item in items],
        results=results,
        credit=items[0].credit,
    )
