"""List a cup's group matches that are still to play."""

from dataclasses import dataclass
from typing import Annotated, TypedDict, cast

from footy.api.cup.situation import ABOUT_COMPETITION, ResultsOption, cup_situation
from footy.api.public import public
from footy.api.result import Result
from footy.competition.competition import Table
from footy.competition.known import Match
from footy.errors import FootyError
from footy.options import PathLike
from footy.reading.options import Reading


@dataclass(frozen=True, repr=False, eq=False)
class GroupFixturesRequest(Reading):
    competition: Annotated[PathLike, ABOUT_COMPETITION]
    results: ResultsOption = None


class GroupFixture(TypedDict):
    group: str
    home: str
    away: str
    neutral: bool


@dataclass(frozen=True, kw_only=True, eq=False)
class CupFixtures(Result):
    """Its CSV is a fixtures file for `pick`, `predict` and `markets`."""

    fixtures: list[GroupFixture]

    main_table = "fixtures"


@public(GroupFixturesRequest)
def group_fixtures(request: GroupFixturesRequest) -> CupFixtures:
    """A cup's group matches that are still to play, with a host named first."""
    situation, notes = cup_situation(request.competition, request.results, None, request)
    cup, rows = situation.competition, []
    for at, known in situation.known.tables.items():
        table = cast(Table, cup.stages[at])
        for group, teams in zip(table.groups, known.teams, strict=True):
            matches = [
                match
                for match in known.matches
                if not (match.is_played or match.is_unawarded) and match.home in teams
            ]
            if table.is_neutral and group.fixtures is None:
                matches = _in_order_of_draw(matches, teams.ravel().tolist())
            rows += [
                GroupFixture(
                    group=group.name,
                    home=cup.teams[match.home],
                    away=cup.teams[match.away],
                    neutral=match.neutral,
                )
                for match in matches
            ]
    if not rows:
        raise FootyError(f"{cup.name} has no group matches that are known to be still to play.")
    return CupFixtures(fixtures=rows, notes=notes + situation.notes())


def _in_order_of_draw(matches: list[Match], teams: list[int]) -> list[Match]:
    """Where neither side is at home, the one drawn first is named first."""
    place = teams.index
    return [
        match.turned() if match.neutral and place(match.home) > place(match.away) else match
        for match in sorted(matches, key=lambda match: sorted(map(place, match.pair)))
    ]
