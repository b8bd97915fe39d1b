"""The matches behind one fit, laid out by group, competition and each team's spells of play."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from footy.arrays import Bools, Floats, Ints, sums
from footy.drift import YEAR
from footy.estimators.moving.constants import Constants
from footy.matches import Matches
from footy.teams import fold

_FRIENDLY = re.compile("friendl|amistos|amical|amichevol|freundschaft|testspiel")
_LEAGUE_MATCHES = 8  # for each team in a calendar year; cups have fewer
_LATE_AFTER = 150  # days into a competition's matches
_REGULAR_MATCHES = 10  # in its last year, for a team whose absence means that it left the league
_RECENT = np.arange(1, _REGULAR_MATCHES + 1)
_LONGEST_BREAK = 120  # days; a longer gap in a whole league's matches is missing data
_FAR = 1 << 20  # more days than any history has


@lru_cache(maxsize=4096)
def is_friendly(competition: str) -> bool:
    return _FRIENDLY.search(fold(competition)) is not None


def day_numbers(matches: Matches) -> Floats:
    """Days since 1970. Undated matches are all on one day."""
    return np.where(np.isnat(matches.dates), 0, matches.dates.view(np.int64)).astype(float)


def presents(days: Floats, match_groups: Ints) -> Floats:
    """Each group's latest day, but for its last two matches, so a stray one does not move it."""
    counts = np.bincount(match_groups)
    ordered = days if len(counts) == 1 else days[np.argsort(match_groups, kind="stable")]
    return ordered[np.cumsum(counts) - np.where(counts >= 10, 3, 1)]


def _countries(matches: Matches) -> tuple[Ints, list[str]]:
    """Each team's, as a position in a list whose first is unknown."""
    names = ["", *sorted(set(matches.countries.values()))]
    position = {name: at for at, name in enumerate(names)}
    return np.array([position[matches.countries.get(team, "")] for team in matches.teams]), names


def are_international(matches: Matches) -> Bools:
    """Which matches are in competitions that are mostly between clubs of two countries."""
    if len(set(matches.countries.values())) < 2:
        return np.zeros(len(matches), bool)
    (home, away), codes = _countries(matches)[0][matches.sides], matches.competition.codes
    across = sums(codes, (home != away) & (home > 0) & (away > 0))
    return np.asarray((2 * across > np.bincount(codes))[codes])


@dataclass(frozen=True)
class Appearances:
    """Both sides of every match, in order of team and then date. `order` is each one's place in
    the flattened (2, n) arrays, and `gaps` is the days since the last of its spell.
    """

    order: Ints
    days: Floats
    gaps: Floats
    spells: Ints
    leagues: Ints
    firsts: Ints  # of each spell
    lasts: Ints

    def by_match(self, values: Ints) -> Ints:
        """Back in the matches' order: (2, n)."""
        placed = np.empty_like(values)
        placed[self.order] = values
        return placed.reshape(2, -1)

    def at_ages(self, values: Floats, ages: Floats) -> Floats:
        """A running value at so many days before each spell's end: (spells, ages)."""
        wanted = np.maximum(self.days[self.lasts, None] - ages, self.days[self.firsts, None])
        offsets = np.arange(len(self.lasts))[:, None] * _FAR
        return np.interp(wanted + offsets, self.days + self.spells * _FAR, values)


class MatchHistory:
    """`groups` is each team's, and `present` each group's latest day.

    Competitions are numbered within groups: first each group's common one, then the named ones.
    A spell is a team's run of matches with no long absence.
    """

    def __init__(
        self, matches: Matches, groups: Ints, present: Floats, constants: Constants
    ) -> None:
        self.matches, self.groups, self.present = matches, groups, present
        self.constants = constants
        self.days = day_numbers(matches)
        self.match_groups = groups[matches.sides[0]]
        self.ages = np.maximum(present[self.match_groups] - self.days, 0)
        self._number_competitions()
        self.appearances = self._lay_out_appearances()
        laid_out = self.appearances
        self.spells = laid_out.by_match(laid_out.spells)
        self.spell_teams = matches.sides.ravel()[laid_out.order[laid_out.firsts]]
        self.spell_groups = groups[self.spell_teams]
        self.spell_ends = laid_out.days[laid_out.lasts]

    def days_until(self, wanted: Floats) -> Floats:
        """From each spell's last match to its team's wanted day."""
        return np.maximum(wanted[self.spell_teams] - self.spell_ends, 0)

    def _number_competitions(self) -> None:
        labels, group_count = self.matches.competition, len(self.present)
        width = len(labels.names)
        pairs = self.match_groups * width + labels.codes
        used = np.unique(pairs) if width > 1 else np.arange(group_count)
        self.competitions = group_count + (np.searchsorted(used, pairs) if width > 1 else pairs)
        self.competition_groups = np.concatenate([np.arange(group_count), used // width])
        self.competition_names = ("",) * group_count + tuple(
            labels.names[code] for code in (used % width).tolist()
        )
        self.has_several_competitions = len(used) > group_count
        self.is_friendly = np.array([is_friendly(name) for name in self.competition_names])
        self.is_league = ~self.is_friendly

    def _lay_out_appearances(self) -> Appearances:
        count = len(self.days)
        in_turn = self.matches.sides.T.ravel()
        narrow = (
            in_turn.astype(np.uint16) if len(self.groups) < 1 << 16 else in_turn
        )  # sorts faster
        by_team = np.argsort(narrow, kind="stable")
        rows, teams = by_team >> 1, in_turn[by_team]
        days = self.days[rows]
        gaps = np.diff(days, prepend=0)
        is_first = np.diff(teams, prepend=-1) != 0
        is_first[
            self._returns(
                np.flatnonzero(~is_first & (gaps > self.constants.longest_absence)), teams, rows
            )
        ] = True
        gaps[is_first] = 0
        spells, firsts = np.cumsum(is_first) - 1, np.flatnonzero(is_first)
        lasts = np.append(firsts[1:], len(rows)) - 1
        leagues = self._leagues(rows, teams, spells, firsts, lasts)
        return Appearances(rows + (by_team & 1) * count, days, gaps, spells, leagues, firsts, lasts)

    def _returns(self, after_gaps: Ints, teams: Ints, rows: Ints) -> Ints:
        """Those that end a regular's absence, while the rest of its group played on."""
        if not len(after_gaps):
            return after_gaps
        earlier = np.maximum(after_gaps - _REGULAR_MATCHES, 0)
        left, back = rows[after_gaps - 1], rows[after_gaps]
        was_regular = (teams[earlier] == teams[after_gaps]) & (
            self.days[left] - self.days[rows[earlier]] < YEAR / 2
        )
        absence = self._playing_days(self.match_groups, left, back)
        if self.has_several_competitions:  # its league's results may have a hole of their own
            recent = self.competitions[rows[np.maximum(after_gaps[:, None] - _RECENT, 0)]]
            usual = (recent[:, :, None] == recent[:, None]).sum(axis=2).argmax(axis=1)
            in_league = rows[np.maximum(after_gaps - _RECENT[usual], 0)]
            absence = np.minimum(
                absence, self._playing_days(self.competitions, left, back, in_league)
            )
        return np.asarray(after_gaps[was_regular & (absence > self.constants.longest_absence)])

    def _playing_days(
        self, owners: Ints, left: Ints, back: Ints, like: Ints | None = None
    ) -> Floats:
        """The days between two matches, on a clock that stops during gaps in the data.

        Each group or competition has its own clock. It is that of the first match, or one `like`.
        """
        order = np.argsort(owners, kind="stable")
        moments = (owners * _FAR + self.days)[order]
        clock = np.cumsum(np.minimum(np.diff(moments, prepend=0), _LONGEST_BREAK))
        own = owners[left if like is None else like] * _FAR
        start, end = (
            np.searchsorted(moments, own + self.days[at], "right") - 1 for at in (left, back)
        )
        return np.asarray(clock[end] - clock[start])

    def _find_leagues(self, rows: Ints, teams: Ints) -> Bools:
        """Which competitions give their teams enough matches to be leagues."""
        competitions, size = self.competitions[rows], len(self.is_friendly)
        years = (self.days[rows] - self.days[0]) // YEAR
        seats = np.unique((years.astype(np.intp) * len(self.groups) + teams) * size + competitions)
        per_seat = np.bincount(competitions, minlength=size) / np.maximum(
            np.bincount(seats % size, minlength=size), 1
        )
        # Early in a file no competition has so many, and the busiest of each group is its league.
        busiest = np.zeros(len(self.present))
        np.maximum.at(busiest, self.competition_groups, per_seat * ~self.is_friendly)
        least = np.minimum(_LEAGUE_MATCHES, busiest[self.competition_groups] / 2)
        return np.asarray((per_seat >= least) & ~self.is_friendly & ~self._is_international)

    @cached_property
    def _is_international(self) -> Bools:
        """For each competition."""
        own = self.competitions[are_international(self.matches)]
        return np.bincount(own, minlength=len(self.is_friendly)) > 0

    def _leagues(self, rows: Ints, teams: Ints, spells: Ints, firsts: Ints, lasts: Ints) -> Ints:
        """The league that each appearance's team is in: its latest, or else its next.

        A team in no league has its spell's last competition, or its country's top league if that
        competition is international. National teams have the common one.
        """
        competitions = self.competitions[rows]
        if not self.constants.has_leagues and self.has_several_competitions:
            return np.asarray(self.match_groups[rows])
        if not (self.has_several_competitions or self._is_international.any()):
            return np.asarray(competitions)
        self.is_league = self._find_leagues(rows, teams)
        in_league = self.is_league[competitions]
        positions = np.arange(len(rows))
        latest = np.maximum.accumulate(np.where(in_league, positions, -1))
        coming = np.minimum.accumulate(np.where(in_league, positions, len(rows))[::-1])[::-1]
        nearest = np.where(latest >= firsts[spells], latest, np.minimum(coming, lasts[spells]))
        leagues: Ints = competitions[nearest]
        if self._is_international.any():
            self._move_to_own_countries(leagues, teams, self._is_international[competitions])
        return leagues

    def _move_to_own_countries(self, leagues: Ints, teams: Ints, is_abroad: Bools) -> None:
        """A country's top league is the one that plays abroad most. If none does, it gets one."""
        countries, names = _countries(self.matches)
        owners = self.groups[teams] * len(names) + countries[teams]
        has_none = self._is_international[leagues] & (countries[teams] > 0)
        from_league = is_abroad & self.is_league[leagues]
        added: list[int] = []
        for owner in np.unique(owners[has_none]).tolist():
            own = np.bincount(leagues[from_league & (owners == owner)])
            if not len(own):
                added.append(owner)
            league = own.argmax() if len(own) else len(self.is_league) + len(added) - 1
            leagues[has_none & (owners == owner)] = league
        groups, own_countries = np.divmod(np.array(added, np.intp), len(names))
        self.competition_groups = np.append(self.competition_groups, groups)
        self.competition_names += tuple(names[at] for at in own_countries.tolist())
        self.is_friendly = np.append(self.is_friendly, np.zeros(len(added), bool))
        self.is_league = np.append(self.is_league, np.ones(len(added), bool))
        self.has_several_competitions = True

    @cached_property
    def entry_leagues(self) -> Ints:
        return self.appearances.leagues[self.appearances.firsts]

    @cached_property
    def latest_leagues(self) -> Ints:
        return self.appearances.leagues[self.appearances.lasts]

    @cached_property
    def joined_late(self) -> Bools:
        """For each spell, whether its league had long been playing when it began."""
        starts = self.appearances.days[self.appearances.firsts]
        openings = np.full(len(self.competition_groups), np.inf)
        np.minimum.at(openings, self.appearances.leagues, self.appearances.days)
        late: Bools = starts > openings[self.entry_leagues] + _LATE_AFTER
        if self._is_international.any():  # a club that is first seen abroad was not promoted
            first_rows = self.appearances.order[self.appearances.firsts] % len(self.days)
            late &= ~self._is_international[self.competitions[first_rows]]
        return late

    @cached_property
    def goals_per_match(self) -> Floats:
        """For each group."""
        goals = sums(self.match_groups, self.matches.goals[0] + self.matches.goals[1])
        return (goals + 2.7) / (np.bincount(self.match_groups) + 1)

    @cached_property
    def spell_goals(self) -> tuple[Floats, Floats, Floats]:
        """Each spell's matches, goals scored and goals conceded."""
        spells, goals = self.spells.ravel(), self.matches.goals
        return (
            np.bincount(spells).astype(float),
            sums(spells, goals.ravel()),
            sums(spells, goals[::-1].ravel()),
        )
