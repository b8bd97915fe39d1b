"""The results and fixtures that footy can fetch, and where they are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from footy.errors import UsageError, require_choice
from footy.wording import option

_GITHUB = "https://raw.githubusercontent.com"
_FOOTBALL_DATA = "https://www.football-data.co.uk"
_FIRST_SEASON = 1993
FOOTBALL_DATA_TERMS = (
    "Its files are meant for private individuals, and not for commercial use or for training "
    "products by bots, scrapers or AI"
)

OPEN_FOOTBALL = "OpenFootball (CC0)"
CLUBS_CAUTION = (
    "When last checked, OpenFootball's 2025-26 files for England's tiers 2 to 5 had wrong scores "
    "from November 2025."
)

_CLUB_SEASONS = range(2016, _FIRST_SEASON + 100)
_CLUB_REPOSITORIES = (
    "champions-league", "england", "deutschland", "espana", "italy", "austria", "belgium", "europe",
    "world",
)  # fmt: skip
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
CLUBS, FIXTURES = "clubs", "fixtures"
SOURCES = {
    CLUBS: "a folder",
    FIXTURES: "one file",
    **dict.fromkeys(_INTERNATIONALS, "one file"),
    **dict.fromkeys(_DIVISIONS, "a file for each season"),
    **dict.fromkeys(_COUNTRIES, "one file"),
}


@dataclass(frozen=True)
class Download:
    """`league` is a column, and the value that every row must have in it.

    An archive has the `seasons` to take from it, and its `file_name` is a folder's. `folder` is
    where it goes unless the user chooses.
    """

    url: str
    file_name: str
    credit: str
    league: tuple[str, str] | None
    year: int | None = None
    seasons: range = range(0)
    folder: str = "."
    is_fixtures: bool = False

    @property
    def is_archive(self) -> bool:
        return bool(self.seasons)


def plan(sources: Sequence[str], seasons: str | None, mirror: str | None) -> list[Download]:
    """The `seasons` are for those of the sources that have any."""
    if not sources:
        raise UsageError(f"Name a source: {', '.join(SOURCES)}.")
    for source in sources:
        require_choice("The source", source, SOURCES)
    if seasons is not None and not any(each == CLUBS or each in _DIVISIONS for each in sources):
        raise UsageError(f"{sources[0]} comes as one file, so it takes no {option('seasons')}.")
    mirror = mirror and mirror.rstrip("/")
    return [item for each in dict.fromkeys(sources) for item in _downloads(each, seasons, mirror)]


def _downloads(source: str, seasons: str | None, mirror: str | None) -> list[Download]:
    if source == CLUBS:
        return _open_football(_CLUB_SEASONS if seasons is None else _years(seasons), mirror)
    if source in _INTERNATIONALS:
        repository = _INTERNATIONALS[source]
        url = f"{mirror or _GITHUB}/{repository}/master/results.csv"
        return [Download(url, f"{source}.csv", f"{repository} on GitHub (CC0)", None)]
    site, credit = mirror or _FOOTBALL_DATA, f"football-data.co.uk. {FOOTBALL_DATA_TERMS}"
    if source == FIXTURES:
        return [Download(f"{site}/fixtures.csv", "fixtures.csv", credit, None, is_fixtures=True)]
    if source in _COUNTRIES:
        return [
            Download(
                f"{site}/new/{_COUNTRIES[source]}.csv", f"{source}.csv", credit, ("Country", source)
            )
        ]
    if seasons is None:
        raise UsageError(
            f"{source} needs {option('seasons')}, by starting year: 2025, or 2020-2025."
        )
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


def _open_football(seasons: range, mirror: str | None) -> list[Download]:
    site = f"{mirror or 'https://github.com'}/openfootball"
    return [
        Download(
            f"{site}/{name}/archive/refs/heads/master.tar.gz",
            name,
            OPEN_FOOTBALL,
            None,
            seasons=seasons,
            folder=CLUBS,
        )
        for name in _CLUB_REPOSITORIES
    ]


def _years(seasons: str) -> range:
    """2024 and 2024-25 are one season; 2020-2025 is the six that start in those years."""
    found = re.fullmatch(r"(\d{4})(?:[-/](\d\d)|-(\d{4}))?", seasons.strip())
    if found and not (found[2] and int(found[2]) != (int(found[1]) + 1) % 100):
        years = range(int(found[1]), int(found[3] or found[1]) + 1)
        if years and years[0] >= _FIRST_SEASON and years[-1] < _FIRST_SEASON + 100:
            return years
    raise UsageError(
        f"{option('seasons')} takes starting years from {_FIRST_SEASON}, as in 2025 or 2020-2025."
    )
