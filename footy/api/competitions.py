"""List the bundled cups and leagues."""

from dataclasses import dataclass
from typing import TypedDict

from footy.api.model import as_model
from footy.api.result import Result
from footy.storage import competition_file


class BundledCompetition(TypedDict):
    competition: str
    name: str
    teams: int
    start: str
    file: str
    to_play: bool
    clubs: bool


@dataclass(frozen=True, kw_only=True, eq=False)
class BundledCompetitions(Result):
    """A cup is `to_play` if it ends after `as_of`, the bundled ratings' last match.

    Its teams are `clubs`, or else national teams.
    """

    competitions: list[BundledCompetition]
    as_of: str | None
    leagues: list[str]

    main_table = "competitions"


def competitions() -> BundledCompetitions:
    """The bundled cups and leagues. Each `file` can be copied as a template."""
    rows, as_of = [], as_model("bundled").summary.last_date
    for key, path in competition_file.bundled_cups().items():
        cup = competition_file.load(str(path))
        rows.append(
            BundledCompetition(
                competition=key,
                name=cup.name,
                teams=len(cup.teams),
                start=str(cup.start),
                file=str(path),
                to_play=str(cup.end) > str(as_of),
                clubs=any(cup.countries),
            )
        )
    leagues = list(competition_file.bundled_leagues())
    return BundledCompetitions(competitions=rows, as_of=as_of, leagues=leagues)
