"""Countries, by their names, their codes, and the words in their competitions' names."""

import re
from functools import cache

from footy.clubs import BUNDLED
from footy.teams import fold, team_key


@cache
def _table() -> tuple[dict[str, str], dict[str, str]]:
    by_key, by_words = dict[str, str](), dict[str, str]()
    for line in (BUNDLED / "countries.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            names, _, words = line.partition(" | ")
            country, *others = names.split(" = ")
            by_key |= dict.fromkeys(map(team_key, (country, *others)), country)
            in_full = [name for name in (country, *others) if len(name) > 3]
            by_words |= dict.fromkeys(map(fold, (*in_full, *words.split())), country)
    return by_key, by_words


def country_called(text: str) -> str:
    """Its usual name, if it is known; otherwise the text itself."""
    return _table()[0].get(team_key(text), text)


def is_country(text: str) -> bool:
    return team_key(text) in _table()[0]


@cache
def country_of_competition(label: str) -> str:
    """From a label such as "English Premier League" or "E0"; or an empty text."""
    padded = " {} ".format(" ".join(re.findall(r"\w+", fold(label))))
    by_words = _table()[1]
    if len(padded.strip()) <= 3:
        return by_words.get(padded.strip(), "")
    found = (
        country for words, country in by_words.items() if len(words) > 2 and f" {words} " in padded
    )
    return next(found, "")
