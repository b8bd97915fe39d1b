"""The options that choose a league and change its rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from footy.api.simulation.options import OrderOption, ShootOutsOption, UncertaintyOption
from footy.errors import require_between
from footy.options import About, PathLike
from footy.reading.options import Team
from footy.wording import option

USUAL_TOP, USUAL_LAST = 4, 3
_LIMITS = {
    "top": (1, 1000),
    "relegated": (0, 1000),
    "meetings": (0, 8),
    "win_points": (1, 10),
    "draw_points": (0, 10),
}
CompetitionOption = Annotated[str | None, About("Which league, if the files have several.", "NAME")]
WinPointsOption = Annotated[int | None, About("Points for a win, if not the rules' own.", "N")]
DrawPointsOption = Annotated[int | None, About("Points for a draw, if not the rules' own.", "N")]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class LeagueOptions:
    """The league"""

    competition: CompetitionOption = None
    rules: Annotated[
        PathLike | None,
        About(
            "A league that fetch names, a competition file, or tie-breaks such as "
            "head_to_head_points,goals. By default, from the files' own labels.",
            "NAME",
        ),
    ] = None
    meetings: Annotated[
        int | None,
        About("How often each pair meets in a season; 0 to play only the file's fixtures.", "N"),
    ] = None
    win_points: WinPointsOption = None
    draw_points: DrawPointsOption = None
    top: Annotated[int | None, About("How many top places to report; by default 4.", "N")] = None
    relegated: Annotated[int | None, About("How many go down, if not the rules' own.", "N")] = None
    deduct: Annotated[
        Mapping[Team, int] | Mapping[str, int] | None,
        About("Take points off a team, in place of any that footy knows of.", "TEAM=8"),
    ] = None
    withdrawn: Annotated[
        Team | Sequence[Team] | None,
        About("Strike a team and its results from the table.", "TEAM"),
    ] = None
    order: OrderOption = None
    shootouts: ShootOutsOption = None
    uncertainty: UncertaintyOption = True


def check_limits(options: LeagueOptions) -> None:
    for name, limits in _LIMITS.items():
        if (value := getattr(options, name)) is not None:
            require_between(option(name), value, *limits)
