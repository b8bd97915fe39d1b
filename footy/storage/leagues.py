"""Tell which bundled league a match file's label means."""

import tomllib
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from footy.clubs import BUNDLED
from footy.teams import fold, team_key, teams_called

_FIRST_SEASON = 2017
_FEWEST_CLUBS = 2


class BundledLeague(NamedTuple):
    """The entries of bundled/leagues.toml, with the labels as keys."""

    key: str
    country: str
    clubs: list[str]
    has_calendar_years: bool
    since: int
    labels: set[str]
    names: set[str]

    def has_its_clubs(self, teams: Sequence[str]) -> bool:
        return sum(bool(teams_called(club, teams)) for club in self.clubs) >= _FEWEST_CLUBS


@cache
def leagues() -> dict[str, BundledLeague]:
    countries = tomllib.loads((BUNDLED / "leagues.toml").read_text(encoding="utf-8"))
    return {
        key: BundledLeague(
            key,
            name,
            country["clubs"],
            country.get("calendar_years", False),
            league.get("since", _FIRST_SEASON),
            {team_key(label) for label in league["labels"]},
            {team_key(label) for label in league.get("names", [])},
        )
        for name, country in countries.items()
        for key, league in country["leagues"].items()
    }


def league_labelled(
    label: str, teams: Sequence[str], countries: Collection[str]
) -> BundledLeague | None:
    """`teams` have played under the label, and `countries` are what the files say of them."""
    key, countries = team_key(label.replace("|", " ")), set(map(fold, countries))
    for league in leagues().values():
        if key in league.labels:
            return league
    found = [
        league
        for league in leagues().values()
        if key in league.names and (league.country in countries or league.has_its_clubs(teams))
    ]
    return found[0] if len(found) == 1 else None
