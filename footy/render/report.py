"""Write a competition's page."""

from pathlib import Path

from footy.api.public import public
from footy.api.report import Report, ReportRequest, report_of
from footy.errors import FootyError, require_choice
from footy.render.page import MARK, as_page
from footy.render.views.report import report_view
from footy.storage.saving import write_whole
from footy.wording import option


@public(ReportRequest)
def report(request: ReportRequest) -> Report:
    """Write a league's or a cup's forecast as one web page, which works offline."""
    path = Path(request.to)
    require_choice(f"The file type of {option('to')}", path.suffix.lower(), (".html", ".htm"))
    _require_free(path)
    result = report_of(request)
    write_whole(path, as_page(report_view(result)).encode(errors="replace"))
    return result


def _require_free(path: Path) -> None:
    if not path.parent.is_dir():
        raise FootyError(f"There is no folder {path.parent}.")
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if MARK.encode() not in file.read(300):
                raise FootyError(
                    f"{path} is not a footy report, so it is left alone. Choose another name."
                )
