"""Tell who each team is, and keep apart a club's men and women or clubs that share a name."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np

from footy.arrays import Array, Ints
from footy.clubs import club_called, clubs_called
from footy.matches import Labels, Matches
from footy.reading.club_joining import with_one_name_each
from footy.reading.club_names import clubs_among, is_amateur, place_teams
from footy.reading.countries import country_called, is_country
from footy.reading.joining import Joined
from footy.teams import fold, team_key
from footy.wording import listed, option

_NOT_A_COUNTRY = re.compile(
    "|world|international|europe|africa|asia|oceania|(south|north|central).*america|uefa|fifa"
    "|conmebol|concacaf|caf|afc"
)
_MOSTLY_NEUTRAL = 0.1  # as internationals are, where a nation's second team may play on the day
_MANY_NATIONS = 20
_FEWEST_CLASHES = 3
_LEAST_CLASH_SHARE = 0.3


@dataclass(frozen=True)
class Identities:
    """`qualifiers` has each team's section and country, for finding it among a model's teams.

    `sections` has that of each team that is not a men's first team, such as "women".
    """

    matches: Matches
    qualifiers: dict[str, list[str]]
    notes: list[str]
    sections: dict[str, str]


def identify_teams(joined: Joined, aliases: Mapping[str, str]) -> Identities:
    """A club gets one name, and a shared name gains a qualifier, as in "Rovers (women)".

    `aliases` gives the user's name for a key.
    """
    matches, written = joined.matches, written_countries(joined)
    qualifiers: dict[str, list[str]] = defaultdict(list)
    notes: list[str] = []
    countries = None
    if (known := _countries_of_one_list(joined, written)) is not None:
        matches = replace(matches, countries=known)
    elif _may_have_clubs(joined, written):
        placed = place_teams(matches, written, joined.source.codes, leagues_of(joined))
        one = with_one_name_each(matches, placed, joined.source.codes, set(aliases.values()))
        matches = _with_teams(one.matches, list(one.matches.teams), one.matches.sides)
        written, countries = one.qualifiers, np.array(one.countries, object)[one.matches.sides]
        notes += one.notes
    whole, sections = matches.teams, _both_sides(joined.section)
    if any(sections.names):
        taken = _names_of_mens_clubs(matches, countries, sections)
        matches = _split(matches, sections, qualifiers, blank_is_a_team=True, taken=taken)
    if any(written.names):
        matches = _split(matches, written, qualifiers)
    leagues = _clashing_leagues(matches, joined)
    if leagues is not None:
        matches = _split(matches, leagues, defaultdict(list))
    if matches.teams != whole:
        matches = _renamed(matches, lambda name: aliases.get(team_key(name), name))
    if new := sorted(set(matches.teams) - set(whole)):
        example = option("alias", {new[0]: new[0].rpartition(" (")[0]})
        notes.append(
            f"Different teams share a name, and are kept apart as {listed(new, 6)}. If two are one "
            f"team, give them one name, as in {example}."
        )
    if countries is not None:
        matches = replace(matches, countries=_by_team(matches, countries))
    if not any(sections.names):
        return Identities(matches, qualifiers, notes, {})
    texts = np.array(sections.names, object)[sections.codes]
    return Identities(matches, qualifiers, notes, _by_team(matches, texts))


def _by_team(matches: Matches, texts: Array) -> dict[str, str]:
    """From a text for each side, (2, n), for the teams that have one."""
    by_team = np.empty(len(matches.teams), object)
    by_team[matches.sides] = texts
    return {name: own for name, own in zip(matches.teams, by_team, strict=True) if own}


def _names_of_mens_clubs(matches: Matches, countries: Array | None, sections: Labels) -> set[str]:
    """The keys of all their spellings, as a club answers to those whichever one is shown."""
    if countries is None:
        return set()
    is_men = ~sections.where(bool)
    pairs = set(zip(matches.sides[is_men].tolist(), countries[is_men].tolist(), strict=True))
    clubs = (club_called(team_key(matches.teams[team]), own) for team, own in pairs if own)
    return {key for club in clubs if club for key in club.keys}


def _countries_of_one_list(joined: Joined, written: Labels) -> dict[str, str] | None:
    """For the usual file, of one competition with one name for each club; else None."""
    teams, labels = joined.matches.teams, joined.matches.competition.names
    if len(joined.source.names) > 1 or len(labels) > 1 or any(written.names):
        return None
    if is_amateur(list(map(team_key, teams)), joined.matches.sides, labels[0]):
        return {}
    clubs = dict(zip(teams, clubs_among(teams, labels[0]), strict=True))
    known = {team: club for team, club in clubs.items() if club}
    if len(set(known.values())) < len(known):
        return None
    return {team: club.country for team, club in known.items()}


def _may_have_clubs(joined: Joined, written: Labels) -> bool:
    names = joined.matches.teams
    if len(joined.source.names) > 1 or any(written.names):
        return bool(names)
    is_of_nations = sum(map(is_country, names)) >= _MANY_NATIONS
    return not is_of_nations and sum(bool(clubs_called(team_key(name))) for name in names) > 1


def written_countries(joined: Joined) -> Labels:
    """Each side's, with codes (2, n): from beside its name, or else from a column."""
    matches = joined.matches
    names, codes = [""], np.zeros(matches.sides.shape, np.intp)
    if _is_clubs_country(matches, joined.country):
        codes = np.tile(1 + joined.country.codes, (2, 1))
        names += [
            "" if _NOT_A_COUNTRY.fullmatch(fold(name)) else name for name in joined.country.names
        ]
    for side, own in enumerate(joined.codes or ()):
        codes[side] = np.where(own.where(bool), len(names) + own.codes, codes[side])
        names += own.names
    return _same_names_joined(Labels(codes, tuple(map(country_called, names))))


def _both_sides(labels: Labels) -> Labels:
    return Labels(np.stack([labels.codes, labels.codes]), labels.names)


def _same_names_joined(labels: Labels) -> Labels:
    codes = {name: code for code, name in enumerate(dict.fromkeys(labels.names))}
    return Labels(np.array([codes[name] for name in labels.names])[labels.codes], tuple(codes))


def _split(
    matches: Matches,
    labels: Labels,
    qualifiers: dict[str, list[str]],
    blank_is_a_team: bool = False,
    taken: Collection[str] = (),
) -> Matches:
    """Give each label of a name its own team. `labels` has codes for both sides, (2, n).

    A side with no label joins its name's only team or, if there are several, keeps the bare name.
    A name whose key is `taken` always shows its label.
    """
    width = len(labels.names)
    pairs, sides = np.unique(matches.sides * width + labels.codes, return_inverse=True)
    teams, codes = (part.tolist() for part in np.divmod(pairs, width))
    own = [labels.names[code] for code in codes]
    kinds = Counter(
        team for team, label in zip(teams, own, strict=True) if label or blank_is_a_team
    )
    names = []
    for team, label in zip(teams, own, strict=True):
        name = matches.teams[team]
        if label and (kinds[team] > 1 or team_key(name) in taken):
            name = f"{name} ({label})"
        elif label:
            qualifiers[name].append(label)
        names.append(name)
    return _with_teams(matches, names, sides.reshape(2, -1))


def _with_teams(matches: Matches, names: list[str], sides: Ints) -> Matches:
    """Names with one key become one team."""
    first: dict[str, tuple[int, str]] = {}
    numbers = [first.setdefault(team_key(name), (len(first), name))[0] for name in names]
    teams = tuple(name for _, name in first.values())
    return replace(matches, teams=teams, sides=np.array(numbers, np.intp)[sides])


def _renamed(matches: Matches, rename: Callable[[str], str]) -> Matches:
    names = [rename(name) if name.endswith(")") else name for name in matches.teams]
    return _with_teams(matches, names, matches.sides)


def _is_clubs_country(matches: Matches, country: Labels) -> bool:
    """Whether the column is the league's country, and not where the match was played.

    Venues are named after national teams, or have most teams travel from one to another.
    """
    named = [name for name in country.names if name]
    if not named or not len(matches):
        return False
    keys = {team_key(name) for name in matches.teams}
    if 3 * sum(team_key(name) in keys for name in named) >= len(named):
        return False
    has_country = ~country.where(lambda name: _NOT_A_COUNTRY.fullmatch(fold(name)))
    width = len(country.names)
    hosts, visitors = (
        set(np.unique(side[has_country] * width + country.codes[has_country]).tolist())
        for side in matches.sides
    )
    countries = Counter(pair // width for pair in hosts | visitors)
    travellers = sum(count > 1 for count in countries.values())
    return 3 * travellers <= len(countries)


def leagues_of(joined: Joined) -> Labels:
    """Each match's competition or, if it has none, its file's name without the season."""
    competition = joined.matches.competition
    paths = [PurePath(name) for name in joined.source.names]
    files = [
        re.sub(r"(season)?[-_ ]*\d[-\d_ ]{3,}", "", path.stem) or path.parent.name for path in paths
    ]
    codes = np.where(
        competition.where(bool), competition.codes, len(competition.names) + joined.source.codes
    )
    return _same_names_joined(Labels(codes, (*competition.names, *files)))


def _clashing_leagues(matches: Matches, joined: Joined) -> Labels | None:
    """A league for each side whose name keeps playing in two leagues at once; else no label."""
    if len(joined.source.names) == len(matches.competition.names) == 1:
        return None
    if not len(matches) or matches.neutral.mean() > _MOSTLY_NEUTRAL:
        return None
    leagues = leagues_of(joined)
    clashes = _count_clashes(matches, leagues.codes)
    if max(clashes.values(), default=0) < _FEWEST_CLASHES:
        return None
    members: dict[int, Counter[int]] = {
        league: Counter(matches.sides[:, rows].ravel().tolist())
        for league, rows in leagues.groups().items()
    }
    rivals = {
        (one, other)
        for (team, one, other), count in clashes.items()
        if count
        >= max(_FEWEST_CLASHES, _LEAST_CLASH_SHARE * min(members[one][team], members[other][team]))
    }
    homes: dict[int, set[int]] = defaultdict(set)
    for team, one, other in clashes:
        if (one, other) in rivals:
            homes[team] |= {one, other}
    if not homes:
        return None
    codes = np.full(matches.sides.shape, len(leagues.names))
    for team, own in homes.items():
        played = [league for league in members if team in members[league]]
        for league, home in _home_leagues(played, own, rivals, members).items():
            codes[(matches.sides == team) & (leagues.codes == league)] = home
    return Labels(codes, (*leagues.names, ""))


def _home_leagues(
    played: list[int],
    clashing: set[int],
    rivals: set[tuple[int, int]],
    members: dict[int, Counter[int]],
) -> dict[int, int]:
    """One league stands for each club of the name. Any other goes with the most alike of those."""
    homes: list[int] = []
    for league in sorted(clashing, key=lambda league: -members[league].total()):
        if all((min(league, home), max(league, home)) in rivals for home in homes):
            homes.append(league)

    def likeness(league: int, home: int) -> tuple[bool, bool, int]:
        is_rival = (min(league, home), max(league, home)) in rivals
        return league == home, not is_rival, len(members[league].keys() & members[home].keys())

    return {league: max(homes, key=lambda home: likeness(league, home)) for league in played}


def _count_clashes(matches: Matches, leagues: Ints) -> Counter[tuple[int, int, int]]:
    """For a team and two leagues, how often it has matches in both within a day.

    The same score from the same end is one match in two files, and no clash.
    """
    rows = np.flatnonzero(~np.isnat(matches.dates) & matches.is_played)
    teams = matches.sides[:, rows].ravel()
    days, league = np.tile(matches.dates[rows].view(np.int64), 2), np.tile(leagues[rows], 2)
    goals = matches.goals[:, rows]
    score = (goals * 1_001 + goals[::-1]).ravel()
    order = np.argsort(teams * 200_000 + days, kind="stable")
    one, other = order[:-1], order[1:]
    is_clash = (teams[one] == teams[other]) & (days[other] - days[one] <= 1)
    is_clash &= (league[one] != league[other]) & (score[one] != score[other])
    one, other = one[is_clash], other[is_clash]
    low, high = np.minimum(league[one], league[other]), np.maximum(league[one], league[other])
    return Counter(zip(teams[one].tolist(), low.tolist(), high.tolist(), strict=True))
