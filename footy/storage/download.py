"""Download the common results files. Nothing else in footy touches the network."""

import re
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

import httpx

from footy.arrays import Progress
from footy.errors import FootyError, UsageError, require_choice
from footy.reading.reader import read_matches
from footy.storage.saving import write_whole

_GITHUB = "https://raw.githubusercontent.com"
_FOOTBALL_DATA = "https://www.football-data.co.uk"
_FIRST_SEASON = 1993
_MAX_BYTES = 200_000_000
_TIMEOUTS_PER_FILE = 20  # a server that drips bytes must not hold a download for ever

_INTERNATIONALS = {
    "internationals": "martj42/international_results",
    "womens-internationals": "martj42/womens-international-results",
}
_DIVISIONS = {
    "premier-league": "E0", "championship": "E1", "league-one": "E2", "league-two": "E3",
    "national-league": "EC", "scottish-premiership": "SC0", "scottish-championship": "SC1",
    "scottish-league-one": "SC2", "scottish-league-two": "SC3", "bundesliga": "D1",
    "bundesliga-2": "D2", "serie-a": "I1", "serie-b": "I2", "la-liga": "SP1", "la-liga-2": "SP2",
    "ligue-1": "F1", "ligue-2": "F2", "eredivisie": "N1", "belgium": "B1", "portugal": "P1",
    "turkey": "T1", "greece": "G1",
}  # fmt: skip
_COUNTRIES = {
    "argentina": "ARG", "austria": "AUT", "brazil": "BRA", "china": "CHN", "denmark": "DNK",
    "finland": "FIN", "ireland": "IRL", "japan": "JPN", "mexico": "MEX", "norway": "NOR",
    "poland": "POL", "romania": "ROU", "russia": "RUS", "sweden": "SWE", "switzerland": "SWZ",
    "usa": "USA",
}  # fmt: skip
SOURCES = {
    **dict.fromkeys(_INTERNATIONALS, "one file"),
    **dict.fromkeys(_DIVISIONS, "a file for each season"),
    **dict.fromkeys(_COUNTRIES, "one file"),
}


@dataclass(frozen=True)
class Download:
    """`league` is a column, and the value that every row must have in it."""

    url: str
    file_name: str
    credit: str
    league: tuple[str, str] | None
    year: int | None = None


def plan(source: str, seasons: str | None, mirror: str | None) -> list[Download]:
    require_choice("The source", source, SOURCES)
    if (source in _DIVISIONS) != (seasons is not None):
        raise UsageError(
            f"{source} comes as one file, so it takes no --seasons."
            if seasons is not None
            else f"{source} needs --seasons, by starting year: 2025, or 2020-2025."
        )
    mirror = mirror and mirror.rstrip("/")
    if source in _INTERNATIONALS:
        repository = _INTERNATIONALS[source]
        url = f"{mirror or _GITHUB}/{repository}/master/results.csv"
        return [Download(url, f"{source}.csv", f"{repository} on GitHub", None)]
    site, credit = mirror or _FOOTBALL_DATA, "football-data.co.uk"
    if seasons is None:
        return [
            Download(
                f"{site}/new/{_COUNTRIES[source]}.csv", f"{source}.csv", credit, ("Country", source)
            )
        ]
    code = _DIVISIONS[source]
    return [
        Download(
            f"{site}/mmz4281/{year % 100:02}{(year + 1) % 100:02}/{code}.csv",
            f"{source}-{year}-{(year + 1) % 100:02}.csv",
            credit,
            ("Div", code),
            year,
        )
        for year in _years(seasons)
    ]


def _years(seasons: str) -> range:
    """2024 and 2024-25 are one season; 2020-2025 is the six that start in those years."""
    found = re.fullmatch(r"(\d{4})(?:[-/](\d\d)|-(\d{4}))?", seasons.strip())
    if found and not (found[2] and int(found[2]) != (int(found[1]) + 1) % 100):
        years = range(int(found[1]), int(found[3] or found[1]) + 1)
        if years and years[0] >= _FIRST_SEASON and years[-1] < _FIRST_SEASON + 100:
            return years
    raise UsageError(
        f"--seasons takes starting years from {_FIRST_SEASON}, as in 2025 or 2020-2025."
    )


def download(item: Download, folder: Path, timeout: float, progress: Progress | None) -> int:
    """Save the file once it has been read and checked. Gives its number of results."""
    try:
        content = _get(item.url, timeout, progress)
        results = _check(item, content)
    except (httpx.HTTPError, httpx.InvalidURL, FootyError) as error:
        cause = "it took too long" if isinstance(error, httpx.TimeoutException) else str(error)
        raise FootyError(
            f"Could not fetch {item.url}: {cause.rstrip('.')}. Nothing was changed."
        ) from None
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / item.file_name, content)
    return results


def _get(url: str, timeout: float, progress: Progress | None) -> bytes:
    content, deadline = bytearray(), monotonic() + _TIMEOUTS_PER_FILE * timeout
    with httpx.stream("GET", url, timeout=timeout, follow_redirects=True) as response:
        if response.status_code != httpx.codes.OK:
            raise FootyError(f"the server answered {response.status_code} {response.reason_phrase}")
        for block in response.iter_bytes():
            content += block
            if len(content) > _MAX_BYTES or monotonic() > deadline:
                raise FootyError("it is past the limit of 200 MB, or took too long")
            if progress:
                progress(
                    response.num_bytes_downloaded, int(response.headers.get("content-length", 0))
                )
    return bytes(content)


def _check(item: Download, content: bytes) -> int:
    with TemporaryDirectory() as folder:
        draft = Path(folder, "download")
        draft.write_bytes(content)
        try:
            data = read_matches(
                draft,
                measures=False,
                column={"competition": item.league[0]} if item.league else None,
            )
            data.require_results()
        except FootyError as error:
            raise FootyError(str(error).replace(str(draft), "the download")) from None
    results = data.matches.results()
    found = {results.competition.names[code] for code in set(results.competition.codes.tolist())}
    for wanted in item.league[1:] if item.league else ():
        if {name.lower() for name in found} != {wanted.lower()}:
            raise FootyError(f"it holds another league ({', '.join(sorted(found))}, not {wanted})")
    first = results.date_range()[0]
    if item.year and first and not f"{item.year}-06" <= first < f"{item.year + 1}-06":
        raise FootyError(f"it holds another season, which starts on {first}")
    return len(results)
