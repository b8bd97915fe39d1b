"""Team names: when two spellings are one team, and which team a name means."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache

from footy.arrays import Floats
from footy.clubs import BUNDLED, Club, club_called, club_table, clubs_called
from footy.errors import UnknownTeamError

_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_HALF_CHARACTER = re.compile("[\ud800-\udc7f\udd00-\udfff]")  # JSON can hold one
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_ACCENT = re.compile("[\u0300-\u036f]")
_PUNCTUATION = re.compile(r"(?<=\w) ?[-‐‑–—] ?(?=\w)|[ .'’‘`()]")
_WITH_COUNTRY = re.compile(r"(.+) \((.+)\)")
_SLIP, _ALIKE = 0.8, 0.7  # of difflib's likeness
_COMMON_WORDS = {
    "albion", "athletic", "atletico", "borough", "city", "club", "county", "deportivo", "dinamo",
    "east", "football", "ladies", "north", "racing", "rangers", "real", "reserves", "rovers",
    "south", "sporting", "team", "town", "union", "united", "wanderers", "west", "women",
}  # fmt: skip
# Northern Ireland is not Ireland, nor Equatorial Guinea Guinea.
_OTHER_PLACE = {
    "american", "bissau", "dr", "east", "equatorial", "new", "north", "northern", "south",
    "southern", "west", "western",
}  # fmt: skip
_SECOND_TEAM = re.compile(r"^Jong | (II|2|B|J|U\d\d)$| Amateure\b|\((women|youth|reserves?|U\d+)")
# A club is no rival for a short name if it has less than these shares of two strengths.
_OF_THE_CLUB_MEANT, _OF_THE_BEST = 0.4, 0.125
_MOST_CHOICES = 8
_MEN = re.compile(r" \(men\)$", re.IGNORECASE)
_OTHER_LETTERS = str.maketrans({**dict(zip("øłđıð", "oldid", strict=True)), "æ": "ae"})


@lru_cache(maxsize=1 << 15)
def plain_text(text: str) -> str:
    """The text on one line, without anything that a terminal would act on."""
    if not (text.isascii() and text.isprintable()):
        # Under a C locale, Python hands over typed UTF-8 as escaped bytes.
        text = (
            _HALF_CHARACTER.sub("\ufffd", text)
            .encode(errors="surrogateescape")
            .decode(errors="replace")
        )
        text = _INVISIBLE.sub(" ", _TERMINAL_CODE.sub("", unicodedata.normalize("NFC", text)))
    return " ".join(text.split())


def fold(text: str) -> str:
    """The text in lower case and without accents."""
    text = plain_text(text).casefold()
    if text.isascii():
        return text
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text)).translate(_OTHER_LETTERS)


def bare_spelling(name: str) -> str:
    return _PUNCTUATION.sub("", fold(name)).replace("&", "and")


@cache
def _aliases() -> dict[str, str]:
    lines = (BUNDLED / "aliases.txt").read_text(encoding="utf-8").splitlines()
    rows = [[bare_spelling(name) for name in line.split("=")] for line in lines]
    return {alias: row[0] for row in rows for alias in row}


@lru_cache(maxsize=1 << 15)
def team_key(name: str) -> str:
    """What all spellings of one team have in common."""
    spelling = bare_spelling(name)
    return _aliases().get(spelling, spelling)


class TeamIndex:
    """Finds a team's position from any of its spellings.

    A team with one of the `countries` may be a club of the bundled table, and is then also found
    by that club's other names. `strengths` tell the well-known teams from the obscure.
    """

    def __init__(
        self, names: Sequence[str], countries: Sequence[str] = (), strengths: Floats | None = None
    ) -> None:
        self.names, self.countries, self.strengths = names, countries, strengths
        self._exact = {name: position for position, name in enumerate(names)}

    @cached_property
    def _by_key(self) -> dict[str, int]:
        return {team_key(name): position for position, name in enumerate(self.names)}

    def get(self, name: str, country: str = "") -> int | None:
        """The `country`, if it is known, tells a club from its namesakes."""
        found = self._by_spelling(name)
        if found is not None and not self._is_namesake(found, name, country):
            return found
        clubs = self._clubs_called(name, country)
        is_clear = len(clubs) == 1 and (country or not self._has_rival(name, clubs[0]))
        return clubs[0] if is_clear else None

    def get_typed(self, name: str) -> int | None:
        """A person may also type one word, such as "Leipzig", that only one first team has."""
        if (found := self.get(name)) is not None:
            return found
        key, holders = team_key(name), self._first_teams_with(name)
        if len(holders) != 1 or not telling_words(name) or self.choices(name):
            return None
        own = self.names[holders[0]]
        if not _words(name) <= _words(own.partition("(")[0]) or _words(own) & _OTHER_PLACE:
            return None
        clubs = clubs_called(team_key(own))
        if clubs and clubs_called(key) and not any(key in club.keys for club in clubs):
            return None  # Dundee is not Dundee United, even where the model lacks it
        # "Man United" has no word Manchester, but its club's other names have.
        alike = self._with_a_key(lambda other: other.startswith(key) or other.endswith(key))
        rivals = {at for at in alike if not _SECOND_TEAM.search(self.names[at])}
        return holders[0] if rivals <= set(holders) else None

    def in_full(self, name: str) -> str:
        """The name of the team that a typed word is part of, or else the name as it is."""
        found = self.get_typed(name)
        is_part = found is not None and team_key(name) in team_key(self.names[found])
        return self.names[found] if found is not None and is_part and " " not in name else name

    def _has_rival(self, name: str, meant: int) -> bool:
        """Whether the name is only a part of this club's, like "Sparta", and of another's too."""
        club = club_called(team_key(self.names[meant]), self.countries[meant])
        word = _transliterated(name)
        own = _transliterated(f"{self.names[meant]} {club.name if club else ''}")
        is_part = word < own and any(len(each) > 3 and each.isalpha() for each in own - word)
        rivals = [at for at in self._first_teams_with(name) if at != meant] if is_part else []
        if self.strengths is None or not rivals:
            return bool(rivals)
        least = min(_OF_THE_CLUB_MEANT * self.strengths[meant], _OF_THE_BEST * self.strengths.max())
        return bool(self.strengths[rivals].max() >= least)

    def _first_teams_with(self, name: str) -> list[int]:
        """Those that have this name as one of their words."""
        if len(word := _transliterated(name)) != 1:
            return []
        return [
            at
            for at, other in enumerate(self.names)
            if word <= _transliterated(other) and not _SECOND_TEAM.search(other)
        ]

    def _strongest_first(self, teams: Iterable[int]) -> list[str]:
        order, strengths = list(dict.fromkeys(teams)), self.strengths
        if strengths is not None:
            order.sort(key=lambda at: -strengths[at])
        return [self.names[at] for at in order]

    def choices(self, name: str) -> list[str]:
        """The teams that a name may mean, if it does not find just one."""
        clubs = self._clubs_called(name)
        others = self._first_teams_with(name) if clubs else []
        return list(dict.fromkeys([*self.namesakes(name), *self._strongest_first(clubs + others)]))

    def _by_spelling(self, name: str) -> int | None:
        if name in self._exact:
            return self._exact[name]
        # Men's teams keep the bare name beside "Rovers (women)", but may be asked for in full.
        bare = _MEN.sub("", name)
        return self._by_key.get(team_key(name), self._by_key.get(team_key(bare)))

    def _is_namesake(self, position: int, name: str, country: str) -> bool:
        own = self.countries[position] if self.countries else ""
        if not own or country in ("", own):
            return False
        club = club_called(team_key(name), country)
        return club is None or club != club_called(team_key(name), own)

    def _clubs_called(self, name: str, country: str = "") -> list[int]:
        """The teams that the table of clubs knows by this name."""
        if not any(self.countries):
            return []
        key = team_key(name)
        meant = club_called(key, country)
        if meant is None and not country and (found := _WITH_COUNTRY.fullmatch(name)):
            meant = club_called(team_key(found[1]), found[2].title())
        clubs = [meant] if meant else [] if country else clubs_called(key)
        return [position for club in clubs if (position := self._position_of(club)) is not None]

    def _position_of(self, club: Club) -> int | None:
        for position, country in enumerate(self.countries):
            if country == club.country:
                name = self.names[position].removesuffix(f" ({country})")
                if team_key(name) in club.keys:
                    return position
        return None

    def spelt_as_asked(self, name: str, position: int) -> str:
        """The team's own name, unless it was found by another of its club's."""
        return self.names[position] if self._by_spelling(name) == position else plain_text(name)

    def qualified(self, name: str, qualifiers: Sequence[str]) -> str:
        """The name with whichever of its qualifiers are needed here, as in "Rovers (women)"."""
        for qualifier in qualifiers:
            longer = f"{name} ({qualifier})"
            if self._by_spelling(longer) is not None or self.namesakes(longer):
                name = longer
        return name

    def namesakes(self, name: str) -> list[str]:
        """The clubs that share this name, such as "Rovers (Wales)" and "Rovers (Ireland)"."""
        return self._by_bare_key.get(team_key(name), [])

    @cached_property
    def _by_bare_key(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name in self.names:
            if name.endswith(")"):
                found[team_key(name.rpartition("(")[0])].append(name)
        return found

    def find(self, name: str, where: str, advice: str = "") -> int:
        position = self.get_typed(name)
        if position is None:
            raise self.unknown(name, where, advice)
        return position

    def unknown(self, name: str, where: str, advice: str = "") -> UnknownTeamError:
        if len(namesakes := self.choices(name)) > 1:
            choices = " or ".join(f'"{other}"' for other in namesakes[:_MOST_CHOICES])
            choices += " or another in full" * (len(namesakes) > _MOST_CHOICES)
            return UnknownTeamError(f"Several teams in {where} are called {name}. Name {choices}.")
        close = self.suggestions(name)
        question = f" Did you mean {' or '.join(close)}?" if close else ""
        return UnknownTeamError(f"There is no team '{name}' in {where}.{question} {advice}".strip())

    def slips(self, name: str, likeness: float = _SLIP) -> list[str]:
        """The names that are spelt almost the same."""
        from difflib import get_close_matches

        keys = get_close_matches(team_key(name), self._by_key, 3, likeness)
        return [self.names[self._by_key[key]] for key in keys]

    def suggestions(self, name: str) -> list[str]:
        """Names that hold this one; failing those, names that are spelt alike, or that it holds."""
        key, words = team_key(name), _words(name)
        found = [at for at, other in enumerate(self.names) if words and words < _words(other)]
        found.sort(key=lambda at: len(self.names[at]))
        if len(key) > 3:
            found += self._with_a_key(lambda other: other.startswith(key))
        if len(key) > 5 and not found:  # such as "Gladbach"
            found = self._with_a_key(lambda other: other.endswith(key))
        held = [other for other in self.names if set() < _words(other) < words]
        # "Iceland" is one letter from "Ireland", but "Northern Ireland" is the better guess.
        holding = self._strongest_first(found)
        return holding[:3] or self.slips(name) or held[:3] or self.slips(name, _ALIKE)

    def _with_a_key(self, is_wanted: Callable[[str], bool]) -> list[int]:
        """The teams with such a key, among their club's or as their own."""
        clubs = (club for key, own in club_table().items() if is_wanted(key) for club in own)
        keys = [key for club in dict.fromkeys(clubs) for key in club.keys if key in self._by_key]
        return [self._by_key[key] for key in (*keys, *filter(is_wanted, self._by_key))]


def _transliterated(name: str) -> set[str]:
    """Its words, with "Dynamo" and "Dinamo" as one."""
    return {word.replace("y", "i") for word in _words(name)}


def likeliest_first(name: str, labels: Iterable[str]) -> list[str]:
    """Those that hold the name come first."""
    return sorted(labels, key=lambda label: fold(name) not in fold(label))


@lru_cache(maxsize=1 << 15)
def _words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", re.sub("[.'’]", "", fold(name))))


def telling_words(name: str) -> set[str]:
    """The starts of the words that could tell a club from others, so not "United" or "FC"."""
    return {word[:5] for word in _words(name) - _COMMON_WORDS if len(word) > 3 and word.isalpha()}


def teams_called(name: str, teams: Sequence[str]) -> list[str]:
    """The teams that a competition's rules may mean: by the whole name, or else by all its words.

    So "Derby" finds "Derby County FC". The name may list spellings, as in "Lyon = Lyonnais".
    """
    spellings = name.split(" = ")
    for spelling in spellings:
        if exact := [team for team in teams if team_key(team) == team_key(spelling)]:
            return exact
    found = [[team for team in teams if _words(each) <= _words(team)] for each in spellings]
    return min(filter(None, found), key=len, default=[])
