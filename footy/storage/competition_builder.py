"""Turn a competition file's entries into stages, and check them against each other.

A mistake raises `ValueError`, whose message begins with the entry.
"""

from collections.abc import Sequence
from math import comb

import numpy as np

from footy.arrays import Ints
from footy.competition.competition import (
    NOBODY,
    Competition,
    Draw,
    Eligible,
    Gap,
    Group,
    Limit,
    Ranking,
    Round,
    Stage,
    Table,
)
from footy.competition.standings import MAX_TABLE, Rules
from footy.errors import FootyError
from footy.storage.competition_places import ELIGIBLE, Places
from footy.storage.competition_zones import reaching_rounds
from footy.storage.formats.competition_2 import (
    ContentEntry,
    EligibleEntry,
    LimitEntry,
    RankingEntry,
    RoundEntry,
    SplitEntry,
    StageEntry,
    TableEntry,
)
from footy.teams import plain_text, teams_called
from footy.wording import command, option

_MOST_GROUPS_IN_TABLE = 16
_MOST_MATCHES = 150_000
_MOST_DRAWN_MATCHES = 1_024
_MOST_DRAW_CHECKS = 8_192  # a draw's teams times its limits


def build(content: ContentEntry) -> Competition:
    if content.start and content.end and content.end < content.start:
        raise ValueError("end: it is before start")
    if content.draw_points > content.win_points:
        raise ValueError("draw_points: a draw cannot earn more than a win")
    builder = _Builder(content)
    places = builder.places
    for entry in content.stages:
        builder.stages.append(builder.stage(entry))
    zones = {
        plain_text(name): places.several(names, f"zones.{name}")
        for name, names in content.zones.items()
    }
    if len(zones.get("title", [0])) != 1:
        raise ValueError("zones.title: it must be one place")
    if len(places.teams) > (content.teams or np.inf):
        raise ValueError(f"teams: it is {content.teams}, but {len(places.teams)} are named")
    return Competition(
        plain_text(content.name),
        places.teams,
        tuple(builder.stages),
        builder.zones | zones,
        reaching_rounds(builder.stages, zones, places),
        places.numbered(),
        places.count,
        np.isin(np.arange(len(places.teams) + places.has_outsider), builder.hosts),
        places.has_outsider,
        content.start,
        content.end,
        content.label,
        places.countries,
    )


class _Builder:
    """`zones` has one for each group of a split."""

    def __init__(self, content: ContentEntry) -> None:
        self.content, self.places = content, Places(content)
        self.hosts = [
            self.places.index.find(host, "the groups or matches", "Check `hosts`")
            for host in content.hosts
        ]
        self.stages: list[Stage] = []
        self.zones: dict[str, Ints] = {}
        self.matches = 0

    def stage(self, entry: StageEntry) -> Stage:
        if isinstance(entry, TableEntry):
            return self._table(entry)
        if isinstance(entry, RoundEntry):
            return self._round(entry)
        tables = [stage for stage in self.stages if isinstance(stage, Table)]
        if not tables:
            raise ValueError(f"{entry.name}: a {entry.kind} must follow a table")
        if isinstance(entry, SplitEntry):
            return self._split(entry)
        if isinstance(entry, EligibleEntry):
            return self._eligible(entry)
        return self._ranking(entry, tables[-1])

    def _eligible(self, entry: EligibleEntry) -> Eligible:
        places, table = self.places, self.places.numbered()
        if not len(table):
            raise ValueError(f"{entry.name}: it must follow one table of all the teams")
        barred = {team for name in entry.without for team in teams_called(name, places.teams)}
        for name in entry.without:
            close = [] if teams_called(name, places.teams) else places.index.slips(name)
            if close:
                raise ValueError(f"{entry.name}: there is no team '{name}'. Is it {close[0]}?")
        own = places.new(len(table))
        places.name(own, (f"{place}{ELIGIBLE}" for place in range(1, len(own) + 1)))
        is_barred = [team in barred for team in places.teams] + [False] * places.has_outsider
        return Eligible(plain_text(entry.name), table, own, np.array(is_barred))

    def _rules(self, tie_breaks: Sequence[str] | None) -> Rules:
        content = self.content
        steps = content.tie_breaks if tie_breaks is None else tie_breaks
        try:
            return Rules(tuple(steps), content.win_points, content.draw_points)
        except FootyError as error:
            raise ValueError(f"tie_breaks: {error}") from None

    def _table(self, entry: TableEntry) -> Table:
        places = self.places
        if not entry.groups:
            raise ValueError(
                "it names no teams, so play it from match files, with "
                f"{command('season')} and {option('rules')}"
            )
        is_first = not self.stages  # then every name is a team's, whatever it looks like

        def entrants(names: Sequence[str]) -> list[int]:
            if is_first:
                return [places.index.find(name, "the groups") for name in names]
            return [int(slot) for slot in places.several(names, entry.name)]

        members = [entrants(names) for names in entry.groups.values()]
        pots = [entrants(names) for names in entry.pots]
        for slot in (slot for pot in pots for slot in pot):
            min(members, key=len).append(slot)
        fixtures = [entrants(fixture[:2]) for fixture in entry.fixtures]
        groups = tuple(
            self._group(entry, name, own, fixtures)
            for name, own in zip(entry.groups, members, strict=True)
        )
        listed = sum(group.fixtures.shape[1] for group in groups if group.fixtures is not None)
        if listed != len(fixtures):
            raise ValueError("fixtures: each must be between two different teams of one group")
        if len(groups) == 1:
            places.number(groups[0].places)
        everyone = places.enter(np.concatenate([group.entrants for group in groups]), entry.name)
        if entry.matches and not (is_first and not pots and len(everyone) <= MAX_TABLE):
            raise ValueError(f"matches: it is for a first stage of up to {MAX_TABLE} named teams")
        if (entry.matches or 0) * len(everyone) > 2 * _MOST_DRAWN_MATCHES:
            raise ValueError(f"matches: that is past the limit of {_MOST_DRAWN_MATCHES:,} in all")
        draw = self._draw(entry.name, [np.array(pot) for pot in pots], everyone, entry.limits)
        rules = self._rules(entry.tie_breaks)
        return Table(plain_text(entry.name), groups, rules, entry.neutral, entry.matches, draw)

    def _group(
        self, entry: TableEntry, name: str, entrants: list[int], fixtures: list[list[int]]
    ) -> Group:
        if not 2 <= len(entrants) <= MAX_TABLE:
            raise ValueError(f"groups.{name}: it needs from 2 to {MAX_TABLE} teams")
        self._count_matches(comb(len(entrants), 2) * entry.meetings)
        position = {slot: at for at, slot in enumerate(entrants)}
        pairs = [
            (position[home], position[away])
            for home, away in fixtures
            if home != away and home in position and away in position
        ]
        if fixtures and not pairs:
            raise ValueError(f"fixtures: group {name} has none")
        own = self.places.new(len(entrants))
        if name:
            self.places.name(own, (f"{place}{name}" for place in range(1, len(own) + 1)))
        listed = np.array(pairs).T if pairs else None
        return Group(plain_text(name), np.array(entrants), own, entry.meetings, listed)

    def _count_matches(self, count: int) -> None:
        self.matches += count
        if self.matches > _MOST_MATCHES:
            raise ValueError(f"the tables are past the limit of {_MOST_MATCHES:,} matches")

    def _split(self, entry: SplitEntry) -> Table:
        places, groups = self.places, []
        table = places.numbered().tolist()
        for part in entry.groups:
            where = f"{entry.name}, {part.name}"
            entrants = places.several([part.places], where)
            if len(entrants) < 2 or not set(entrants.tolist()) <= set(table):
                raise ValueError(f"{where}: `places` must be a range of one table, such as 1-6")
            self._count_matches(comb(len(entrants), 2) * part.meetings)
            groups.append(
                Group(
                    plain_text(part.name),
                    places.enter(entrants, where),
                    places.new(len(entrants)),
                    part.meetings,
                    carry=part.points,
                    places_above=table.index(entrants[0]),
                )
            )
            self.zones[plain_text(part.name)] = entrants
        for group in groups:
            places.number(group.places, group.places_above + 1)
        return Table(plain_text(entry.name), tuple(groups), self._rules(entry.tie_breaks))

    def _ranking(self, entry: RankingEntry, table: Table) -> Ranking:
        places, rules, name = self.places, self._rules(entry.tie_breaks), plain_text(entry.name)
        count = entry.count or len(table.groups)
        if entry.place is None:
            entrants = table.places
        elif count > len(table.groups) or min(np.bincount(table.group_of)) < entry.place:
            raise ValueError(f"{name}: fewer than {count} groups have a place {entry.place}")
        else:
            entrants = np.array([group.places[entry.place - 1] for group in table.groups])
        if len(entrants) > (_MOST_GROUPS_IN_TABLE if entry.table else MAX_TABLE):
            raise ValueError(f"{name}: there are too many groups")
        own = places.new(len(entrants))
        if entry.place is None:
            places.number(own)
            return Ranking(name, entrants, own, rules, is_overall=True)
        places.name(own[:count], (f"{entry.prefix}{place}" for place in range(1, count + 1)))
        allocation = _allocation(entry, count, [group.name for group in table.groups])
        return Ranking(name, places.enter(entrants, name), own, rules, False, allocation)

    def _round(self, entry: RoundEntry) -> Round:
        places, name = self.places, plain_text(entry.name)
        entrants, pots = self._pairs(entry)
        pots += [places.several(names, f"{name}.draws") for names in entry.draws]
        draw = self._draw(name, pots, entrants.ravel(), entry.limits)
        ties = entrants.shape[1]
        seats, winners, losers = places.new(2 * ties), places.new(ties), places.new(ties)
        for tie, winner, loser in zip(entry.matches, winners, losers, strict=False):
            if tie.id is not None:
                places.name(np.array([winner, loser]), (f"W{tie.id}", f"L{tie.id}"))
        gap, skipped_if = entry.skipped_if, None
        unplayed = places.new(2 * ties if gap else 0).reshape(2, -1)
        if gap:
            places.used.update(losers.tolist())  # there may be none, so they cannot play on
            places.lists[f"winners of {name} if skipped"] = unplayed[0]
            places.lists[f"losers of {name} if skipped"] = unplayed[1]
            ahead, behind = (places.one(each, name) for each in (gap.place, gap.leads))
            skipped_if = Gap(ahead, behind, gap.by_more_than)
        places.lists |= {name: seats, f"winners of {name}": winners, f"losers of {name}": losers}
        venues = [tie.venue for tie in entry.matches] or [None] * ties
        return Round(
            name,
            entrants,
            seats.reshape(2, ties),
            winners,
            losers,
            unplayed,
            np.array([self._host(venue) for venue in venues]),
            entry.legs,
            entry.home or ("neutral" if entry.legs == 1 else "first"),
            entry.extra_time,
            entry.away_goals,
            entry.level,
            bool(entry.seeded),
            entry.inherit_seeding,
            skipped_if,
            draw,
        )

    def _pairs(self, entry: RoundEntry) -> tuple[Ints, list[Ints]]:
        """The round's entrants (2, ties), and the slots of each of its pots."""
        places, name = self.places, entry.name
        if [bool(entry.matches), bool(entry.seeded), bool(entry.pots)].count(True) != 1:
            raise ValueError(f"{name}: it needs one of `matches`, `seeded` and `pots`")
        if entry.draws and not entry.matches:
            raise ValueError(f"{name}: `draws` goes with `matches`")
        if entry.matches:
            ties = []
            for at, tie in enumerate(entry.matches, 1):
                where = f"{name}, match {tie.id or at}"
                sides = places.several(tie.sides, where)
                if len(sides) != 2:
                    raise ValueError(f"{where}: each side must be one team")
                ties.append(places.enter(sides, where))
            return np.array(ties).T, []
        pots = [places.several(names, name) for names in entry.pots or [entry.seeded]]
        slots = places.enter(np.concatenate(pots), name)
        if len(slots) % 2 or not len(slots) or len(pots[0]) != len(pots[-1]):
            raise ValueError(f"{name}: its {len(slots)} teams do not pair off")
        return slots.reshape(2, -1), pots if entry.pots else []

    def _host(self, venue: str | None) -> int:
        if venue is None:
            return self.hosts[0] if len(self.hosts) == 1 else NOBODY
        host = self.places.index.get(venue)
        return host if host is not None and host in self.hosts else NOBODY

    def _draw(
        self, name: str, pots: Sequence[Ints], entrants: Ints, limits: Sequence[LimitEntry]
    ) -> Draw | None:
        if not pots:
            if limits:
                raise ValueError(f"{name}: `limits` are for a draw, and it has none")
            return None
        if len(limits) * len(entrants) > _MOST_DRAW_CHECKS:
            most = _MOST_DRAW_CHECKS // len(entrants)
            raise ValueError(f"{name}.limits: a draw of so many teams may have {most} at most")
        position = {slot: at for at, slot in enumerate(entrants.tolist())}
        for pot in pots:
            if len(set(pot.tolist()) & position.keys()) != len(pot):
                raise ValueError(f"{name}.draws: each must list different sides of this round")
        return Draw(
            tuple(np.array([position[slot] for slot in pot.tolist()], np.intp) for pot in pots),
            tuple(
                Limit(self.places.several(limit.teams, f"{name}.limits"), limit.most)
                for limit in limits
            ),
        )


def _allocation(entry: RankingEntry, count: int, groups: list[str]) -> Ints | None:
    if not entry.table:
        return None
    allocation, seen = np.zeros((1 << len(groups), count), np.intp), set()
    for row in entry.table:
        letters = row.split() if " " in row else list(row)
        if len(letters) != count or len(set(letters) & set(groups)) != count:
            raise ValueError(f"{entry.name}.table: '{row}' must name {count} different groups")
        order = [groups.index(letter) for letter in letters]
        seen.add(key := sum(1 << group for group in order))
        allocation[key] = order
    if not len(seen) == len(entry.table) == comb(len(groups), count):
        raise ValueError(
            f"{entry.name}.table: it needs one row for each of the {comb(len(groups), count)} "
            "sets of groups"
        )
    return allocation
