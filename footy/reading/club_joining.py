"""Join the spellings of one club: by the table of clubs, and by matches that coincide."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from footy.arrays import Bools, Ints
from footy.clubs import Club
from footy.matches import Labels, Matches
from footy.reading.club_names import Placed
from footy.reading.coinciding import coinciding_names
from footy.teams import team_key
from footy.wording import counted, listed, option

_LATEST = 60  # of a club's appearances, whose commonest spelling is shown


class OneName(NamedTuple):
    """The teams may repeat a name, and `qualifiers` then tells them apart, with codes (2, n).

    `countries` has each team's.
    """

    matches: Matches
    qualifiers: Labels
    countries: list[str]
    notes: list[str]


def with_one_name_each(
    matches: Matches, placed: Placed, sources: Ints, chosen: Collection[str]
) -> OneName:
    """Names that are `chosen`, by an alias, are shown before any other spelling."""
    clubs, notes = _without_lone_pair(matches, placed, _clubs_of_seats(matches, placed))
    identities: list[object] = [
        club or (seat.team, qualifier)
        for seat, club, qualifier in zip(placed.seats, clubs, placed.qualifiers, strict=True)
    ]
    distinct = {identity: at for at, identity in enumerate(dict.fromkeys(identities))}
    team_of: Ints = np.array([distinct[identity] for identity in identities], np.intp)
    by_table = _spellings(matches, placed, team_of, chosen)
    if len(np.unique(sources)) > 1:
        is_open = np.array([not isinstance(identity, Club) for identity in distinct])
        numbered = replace(matches, teams=("",) * len(distinct), sides=team_of[placed.sides])
        team_of = _merged(coinciding_names(numbered, sources, is_open), is_open)[team_of]
    spellings = _spellings(matches, placed, team_of, chosen)
    notes += dict.fromkeys(_notes_on_shared_words(matches, placed, clubs, team_of))
    # A team takes the country and the qualifier of its best-known seat.
    is_known = [list(map(bool, each)) for each in (placed.countries, placed.qualifiers, clubs)]
    best = {int(team_of[at]): at for at in np.lexsort(is_known).tolist()}
    teams, sides = np.unique(team_of[placed.sides], return_inverse=True)
    seats = [best[team] for team in teams.tolist()]
    qualifiers = [placed.qualifiers[at] for at in seats]
    names = tuple(dict.fromkeys(qualifiers))
    codes = np.array([names.index(qualifier) for qualifier in qualifiers], np.intp)
    shown = tuple(spellings[team][0] for team in teams.tolist())
    return OneName(
        replace(matches, teams=shown, sides=sides.reshape(2, -1)),
        Labels(codes[sides.reshape(2, -1)], names),
        [placed.countries[at] for at in seats],
        notes + _notes(by_table, spellings),
    )


def _clubs_of_seats(matches: Matches, placed: Placed) -> list[Club | None]:
    """A name that nothing places follows the one club that has it elsewhere in the files.

    No club is allowed to play itself, whatever the table says.
    """
    by_name: dict[int, set[Club]] = defaultdict(set)
    for seat, club in zip(placed.seats, placed.clubs, strict=True):
        if club:
            by_name[seat.team].add(club)
    clubs = list(placed.clubs)
    for at, seat in enumerate(placed.seats):
        if not (clubs[at] or placed.qualifiers[at]) and len(by_name[seat.team]) == 1:
            (club,) = by_name[seat.team]
            clubs[at] = club if placed.countries[at] in ("", club.country) else None
    numbers = {club: at for at, club in enumerate(dict.fromkeys(filter(None, clubs)))}
    home, away = np.array([numbers[club] if club else -1 for club in clubs])[placed.sides]
    doubtful = set(home[(home == away) & (home >= 0)].tolist())
    return [None if club and numbers[club] in doubtful else club for club in clubs]


def _without_lone_pair(
    matches: Matches, placed: Placed, clubs: list[Club | None]
) -> tuple[list[Club | None], list[str]]:
    """One list that spells just one club in two ways is about as likely to mean two clubs."""
    twice = [club for club, count in Counter(filter(None, clubs)).items() if count > 1]
    is_one_list = all(seat.context == 0 and not seat.written for seat in placed.seats)
    if not is_one_list or len(twice) != 1:
        return clubs, []
    first, second, *_ = (
        matches.teams[seat.team]
        for seat, club in zip(placed.seats, clubs, strict=True)
        if club == twice[0]
    )
    note = (
        f"{first} and {second} are kept apart, though the table of clubs has them as one. To join "
        f"them, add {option('alias', {second: first})}."
    )
    # Bare fixtures rate nobody, and a model finds its club under either name.
    notes = [note] if matches.is_played.any() else []
    return [None if club == twice[0] else club for club in clubs], notes


def _notes_on_shared_words(
    matches: Matches, placed: Placed, clubs: list[Club | None], team_of: Ints
) -> Iterator[str]:
    """Where a word such as "Sparta" was joined to a club in the files, or might have been."""
    teams = {club: team for club, team in zip(clubs, team_of.tolist(), strict=True) if club}
    for at, choices in placed.choices.items():
        name, taken = matches.teams[placed.seats[at].team], clubs[at]
        present = [club for club in choices if club in teams]
        if taken:
            others = listed((club.name for club in choices if club != taken), 3)
            yield (
                f"{name} is read as {taken.name}, which is elsewhere in the files, and not as "
                f"{others}. If that is wrong, write its name in full."
            )
        elif present and team_of[at] not in map(teams.get, present):
            yield (
                f"{name} could be several clubs, so it is kept apart from "
                f"{listed((club.name for club in present), 3)}. To join two, add "
                f"{option('alias', {name: present[0].name})}."
            )


def _merged(pairs: Sequence[tuple[int, int]], is_open: Bools) -> Ints:
    """Each team's new number. Two clubs of the table are never made one."""
    numbers, is_club = np.arange(len(is_open)), ~is_open
    for one, other in pairs:
        keep, drop = sorted(numbers[[one, other]].tolist(), key=lambda team: not is_club[team])
        if not is_club[drop]:
            numbers[numbers == drop] = keep
    return numbers


def _spellings(
    matches: Matches, placed: Placed, team_of: Ints, chosen: Collection[str]
) -> dict[int, list[str]]:
    """Each team's, with the one to show first."""
    own: dict[int, list[int]] = defaultdict(list)
    for seat, team in zip(placed.seats, team_of.tolist(), strict=True):
        if seat.team not in own[team]:
            own[team].append(seat.team)
    is_joined = np.isin(team_of, [team for team, names in own.items() if len(names) > 1])
    rows = np.flatnonzero(is_joined[placed.sides].any(axis=0))
    rows = rows[np.argsort(matches.dates[rows], kind="stable")[::-1]]
    latest: dict[int, list[int]] = defaultdict(list)
    columns = (team_of[placed.sides[:, rows]], matches.sides[:, rows])
    for team, name in zip(*(each.T.ravel().tolist() for each in columns), strict=True):
        if len(latest[team]) < _LATEST:
            latest[team].append(name)
    found = {}
    for team, numbers in own.items():
        counts = Counter(latest[team]) if len(numbers) > 1 else Counter[int]()
        names = {matches.teams[name]: counts[name] for name in numbers}
        found[team] = sorted(names, key=lambda name: (name not in chosen, -names[name], name))
    return found


def _notes(by_table: dict[int, list[str]], in_all: dict[int, list[str]]) -> list[str]:
    from_table = {frozenset(names) for names in by_table.values()}
    joined = sorted(names for names in in_all.values() if len(set(map(team_key, names))) > 1)
    notes = []
    for is_from_table, cause in ((True, "the table of clubs"), (False, "their matches")):
        own = [names for names in joined if (frozenset(names) in from_table) == is_from_table]
        if own:
            examples = listed((" = ".join(names) for names in own), 5)
            notes.append(
                f"Joined the spellings of {counted(len(own), 'club')}, by {cause}: {examples}."
            )
    return notes
