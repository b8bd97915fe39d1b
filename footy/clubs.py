"""The bundled table of Europe's clubs, each with the keys of all its spellings."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

BUNDLED = Path(__file__).parent / "bundled"
OWN_NAME = "!"  # marks a key that several clubs share, at the club that it means by itself
# Some clubs play in a neighbour's leagues.
GUESTS = {
    "England": "Wales",
    "France": "Monaco",
    "Ireland": "Northern Ireland",
    "Italy": "San Marino",
    "Spain": "Andorra",
    "Switzerland": "Liechtenstein",
}


class Club(NamedTuple):
    country: str
    name: str
    keys: tuple[str, ...]


@cache
def club_table() -> dict[str, list[Club]]:
    by_key: dict[str, list[Club]] = {}
    for line in (BUNDLED / "clubs.tsv").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            country, name, keys = line.split("\t")
            club = Club(country, name, tuple(keys.replace(OWN_NAME, "").split()))
            for key in keys.split():
                by_key.setdefault(key.rstrip(OWN_NAME), []).append(club)
                if key.endswith(OWN_NAME):
                    by_key[key] = [club]
    return by_key


def clubs_called(key: str) -> list[Club]:
    """In any country."""
    return club_table().get(key, [])


def club_called(key: str, country: str = "") -> Club | None:
    """The one club that the key can mean: in that country's leagues, or else anywhere."""
    found = clubs_called(key)
    if len(found) == 1 and country in ("", found[0].country):
        return found[0]
    if country:
        own = [club for club in found if club.country == country]
        found = own or [club for club in found if club.country == GUESTS.get(country)]
    owners = [club for club in club_table().get(key + OWN_NAME, ()) if club in found]
    found = owners or found
    return found[0] if len(found) == 1 else None
