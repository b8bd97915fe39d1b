"""Give each club one name, whatever its spelling, and find its country.

A name is looked up in the table of clubs only where there is reason to think that it is one of
them: its country is written, or most of the teams that it plays with are in the table too.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from footy.arrays import Ints
from footy.clubs import GUESTS, OWN_NAME, Club, club_called, club_table, clubs_called
from footy.matches import Labels, Matches
from footy.reading.countries import country_of_competition, is_country
from footy.teams import fold, team_key

_NEARLY_ALL, _MOST_OF_THEM, _SOME_OF_THEM = 0.9, 0.6, 0.25
_A_LEAGUE = 10  # clubs
_SMALLEST_LEAGUE, _FEWEST_MATCHES = 4, 3
_LARGEST_AMATEUR_LEAGUE, _A_REAL_GROUP, _A_REAL_CORE = 24, 4, 7  # teams
_AMATEUR = re.compile(r"\b(a[- ]side|\d ?v ?\d|(office|pub|sunday|works) league|futsal)\b")
_PROFESSIONAL = re.compile(r"\b(uefa|champions|europa|friendl(y|ies))\b")
ANYWHERE = "anywhere"


class Seat(NamedTuple):
    """A name in one table and competition, with the country that is written for it."""

    team: int
    context: int
    written: str


@dataclass(frozen=True)
class Placed:
    """For each seat: its club, if that is known; its country; and what keeps it from a namesake.

    `sides` (2, n) are positions in `seats`. `choices` has, for each seat whose name is a word that
    clubs of several countries share and whose country is not known, the clubs that it could mean.
    """

    seats: list[Seat]
    sides: Ints
    clubs: list[Club | None]
    countries: list[str]
    qualifiers: list[str]
    choices: dict[int, tuple[Club, ...]]


def place_teams(matches: Matches, written: Labels, sources: Ints, leagues: Labels) -> Placed:
    """`written` has codes for both sides, (2, n). `leagues` names each match's competition."""
    keys, width = [team_key(name) for name in matches.teams], len(written.names)
    pairs, contexts = np.unique(sources * len(leagues.names) + leagues.codes, return_inverse=True)
    labels = [leagues.names[code] for code in (pairs % len(leagues.names)).tolist()]
    codes = (contexts * len(keys) + matches.sides) * width + written.codes
    found, sides, counts = np.unique(codes, return_inverse=True, return_counts=True)
    seats = [
        Seat(code // width % len(keys), code // width // len(keys), written.names[code % width])
        for code in found.tolist()
    ]
    members = defaultdict(list)
    for seat in seats:
        members[seat.context].append(keys[seat.team])
    rows = Labels(contexts, tuple(labels)).groups()
    amateurs = {
        at
        for at in members.keys() - {seat.context for seat in seats if seat.written}
        if is_amateur(members[at], matches.sides[:, rows[at]], labels[at])
    }
    homes = {
        at: "" if at in amateurs else country_of_teams(own, labels[at])
        for at, own in members.items()
    }
    clubs = [_club(keys[seat.team], seat.written or homes[seat.context]) for seat in seats]
    _settle_by_other_seats(seats, clubs, keys, homes)
    countries = [
        club.country if club else seat.written or homes[seat.context].removeprefix(ANYWHERE)
        for seat, club in zip(seats, clubs, strict=True)
    ]
    qualifiers = [
        club.country if club else seat.written for seat, club in zip(seats, clubs, strict=True)
    ]
    known = {seat.team for seat, club in zip(seats, clubs, strict=True) if club}
    apart = _amateur_contexts(seats, homes, known)
    for at, seat in enumerate(seats):
        is_regular = seat.context in apart and counts[at] >= _FEWEST_MATCHES
        if seat.team in known and (is_regular or seat.context in amateurs):
            qualifiers[at] = seat.written or labels[seat.context] or "other"
    choices = {
        at: sharing
        for at, seat in enumerate(seats)
        if (seat.written or homes[seat.context]) == ANYWHERE
        and (sharing := _clubs_sharing(keys[seat.team]))
    }
    return Placed(seats, sides.reshape(2, -1), clubs, countries, qualifiers, choices)


def is_amateur(keys: Collection[str], sides: Ints, label: str) -> bool:
    """Whether a competition's teams have only borrowed the names of known clubs.

    Its label may say so. Or clubs of several countries and unknown teams all play each other,
    which real ones do only in a cup's small group, with no two from one country.
    """
    if _AMATEUR.search(fold(label)):
        return True
    size = len(keys)
    if not _SMALLEST_LEAGUE <= size <= _LARGEST_AMATEUR_LEAGUE or all(map(clubs_called, keys)):
        return False
    if _PROFESSIONAL.search(fold(label)) or country_of_teams(keys, label) != ANYWHERE:
        return False
    votes = Counter(each for key in keys for each in {club.country for club in clubs_called(key)})
    compatriots = max(votes.values())
    if compatriots >= _A_REAL_CORE or (size <= _A_REAL_GROUP and compatriots == 1):
        return False
    pairs = set(map(frozenset, sides.T.tolist()))
    return len(pairs) >= _NEARLY_ALL * size * (size - 1) / 2


def clubs_among(names: Sequence[str], label: str = "") -> list[Club | None]:
    """For the teams of one competition, each that is a known club."""
    keys = list(map(team_key, names))
    home = country_of_teams(keys, label)
    return [_club(key, home) for key in keys]


def country_of_teams(keys: Collection[str], label: str = "") -> str:
    """That of a competition with these teams; `ANYWHERE` for clubs from several; or ""."""
    keys = set(keys)
    if 2 * sum(map(is_country, keys)) > len(keys):  # national teams, such as Monaco's
        return ""
    known = [{club.country for club in clubs} for clubs in map(clubs_called, keys) if clubs]

    def playing_in(country: str) -> int:
        homes = {country, GUESTS.get(country)}
        return sum(not homes.isdisjoint(countries) for countries in known)

    if named := country_of_competition(label):
        enough = 1 if len(label) <= 3 else min(_SOME_OF_THEM * len(keys), _SMALLEST_LEAGUE)
        if playing_in(named) >= enough or not known:
            return named
    if len(known) < max(2, _SOME_OF_THEM * len(keys)):
        return ""
    votes = Counter(country for countries in known for country in countries)
    country = min(votes, key=lambda country: (-votes[country], country))
    own = playing_in(country)
    if own >= _NEARLY_ALL * len(known) and own >= min(_MOST_OF_THEM * len(keys), _A_LEAGUE):
        return country
    return ANYWHERE if len(known) >= _MOST_OF_THEM * len(keys) else ""


def _club(key: str, country: str) -> Club | None:
    if not country:
        return None
    if country != ANYWHERE:
        return club_called(key, country)
    return None if _clubs_sharing(key) else club_called(key)


@lru_cache(maxsize=1 << 12)
def _clubs_sharing(key: str) -> tuple[Club, ...]:
    """The clubs that a word such as "Sparta" could mean abroad, though it means one at home."""
    meant = club_called(key)
    if meant is None or clubs_called(key + OWN_NAME):
        return ()
    words = re.findall(r"\w+", fold(meant.name))
    if key not in words or not any(len(word) > 3 and word.isalpha() for word in {*words} - {key}):
        return ()
    # A club is shortened to its first word, so "Ajax" is not Rabat Ajax.
    leads = re.compile(rf"(\w{{1,3}}\.? )*{key}\b").match
    others = {
        club
        for other, clubs in club_table().items()
        if key in other
        for club in clubs
        if club.country != meant.country and leads(fold(club.name))
    }
    return (meant, *sorted(others)) if others else ()


def _settle_by_other_seats(
    seats: Sequence[Seat], clubs: list[Club | None], keys: Sequence[str], homes: dict[int, str]
) -> None:
    """Among clubs from several countries, a shared name is the one that the other files have."""
    present = set(filter(None, clubs))
    for at, seat in enumerate(seats):
        if clubs[at] is None and not seat.written and homes[seat.context] == ANYWHERE:
            called = clubs_called(keys[seat.team])
            found = present.intersection([*called, *_clubs_sharing(keys[seat.team])])
            clubs[at] = found.pop() if len(found) == 1 and found <= set(called) else None


def _amateur_contexts(seats: Sequence[Seat], homes: dict[int, str], known: set[int]) -> set[int]:
    """Leagues of unknown teams that play nowhere beside known clubs."""
    beside_clubs = {seat.team for seat in seats if homes[seat.context]} | known
    members = defaultdict(list)
    for seat in seats:
        if not homes[seat.context]:
            members[seat.context].append(seat.team in beside_clubs)
    return {
        context
        for context, own in members.items()
        if len(own) >= _SMALLEST_LEAGUE and np.mean(own) < _MOST_OF_THEM
    }
