"""The competition file: a cup's format in TOML."""

import tomllib
from collections import Counter
from itertools import combinations, permutations
from math import comb
from pathlib import Path

import numpy as np
from pydantic import ValidationError

from footy.competition.competition import NO_HOST, BestThirds, Competition, Group, Round
from footy.competition.standings import MAX_TABLE, Rules
from footy.errors import FootyError
from footy.storage.formats.competition_1 import ContentEntry, RoundEntry, ThirdsEntry
from footy.storage.validation import first_problem, require_known_version
from footy.teams import BUNDLED, TeamIndex, plain_text, team_key
from footy.wording import listed

VERSION = 1
_MAX_BYTES = 1_000_000
_MAX_ENTRANTS = 1_024
_MOST_GROUPS_IN_TABLE = 16
_RESERVED = ("team", "winner", "group", "positions", "error")


def bundled_competitions() -> dict[str, Path]:
    return {path.stem: path for path in sorted((BUNDLED / "competitions").glob("*.toml"))}


def locate(name: str) -> Path:
    path = Path(name) if Path(name).is_file() else bundled_competitions().get(name.lower())
    if path is None:
        known = ", ".join(bundled_competitions())
        raise FootyError(f"There is no competition file {name}. The bundled ones are {known}.")
    return path


def load(name: str) -> Competition:
    path = locate(name)
    if path.stat().st_size > _MAX_BYTES:
        raise FootyError(f"{name} is past the limit of 1 MB for a competition file.")
    try:
        raw = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        require_known_version("The file", raw.get("format_version"), VERSION)
        return _Builder(ContentEntry.model_validate(raw)).competition()
    except ValidationError as error:
        raise FootyError(f"{name}: {first_problem(error)}.") from None
    except (ValueError, RecursionError) as error:
        raise FootyError(f"{name}: {str(error).rstrip('.')}.") from None


class _Builder:
    """Checks the entries against each other while it numbers the slots."""

    def __init__(self, content: ContentEntry) -> None:
        self.content = content
        names = [team for teams in content.groups.values() for team in teams]
        for key, count in Counter(map(team_key, names)).most_common(1):
            if count > 1:
                raise ValueError(
                    f"groups: {next(n for n in names if team_key(n) == key)} is listed twice"
                )
        self.teams = tuple(map(plain_text, names + self._direct_entrants(names)))
        if len(self.teams) > _MAX_ENTRANTS:
            raise ValueError(f"there are more than {_MAX_ENTRANTS:,} teams")
        self.index = TeamIndex(self.teams)
        self.hosts = [
            self.index.find(host, "the groups or matches", "Check `hosts`")
            for host in content.hosts
        ]
        self.slots: dict[str, int] = {}
        self.used: set[int] = set()

    def _direct_entrants(self, grouped: list[str]) -> list[str]:
        """Sides that are names: those of the first round, or with a bye past it."""
        known = set(map(team_key, grouped))
        sides = (
            side for entry in self.content.rounds for tie in entry.matches for side in tie.sides
        )
        ids = {tie.id for entry in self.content.rounds for tie in entry.matches}
        groups = self.content.groups

        def is_place(side: str) -> bool:
            if side[:1] in ("W", "L", "T") and (side[1:] in ids or side[1:].isdecimal()):
                return True
            rest = side.lstrip("0123456789")
            return rest != side and bool(groups) and (rest in groups or len(rest) < 2)

        named = {team_key(side): side for side in sides if not is_place(side)}
        return [side for key, side in named.items() if key not in known]

    def _new_slots(self, labels: list[str]) -> int:
        first = len(self.teams) + len(self.slots)
        for label in labels:
            if label in self.slots:
                raise ValueError(
                    f"{label} names two places; each group and match needs its own name"
                )
            self.slots[label] = len(self.teams) + len(self.slots)
        return first

    def competition(self) -> Competition:
        content = self.content
        if content.start and content.end and content.end < content.start:
            raise ValueError("end: it is before start")
        try:
            rules = Rules(tuple(content.tie_breaks), content.win_points)
        except FootyError as error:
            raise ValueError(f"tie_breaks: {error}") from None
        fixtures = [
            [self.index.find(team, "the groups", "Check `fixtures`") for team in pair]
            for pair in content.fixtures
        ]
        groups = tuple(self._group(name, teams, fixtures) for name, teams in content.groups.items())
        if fixtures and sum(group.sides.shape[1] for group in groups) != len(fixtures):
            raise ValueError("fixtures: each must be between two different teams of one group")
        self.used.update(team for group in groups for team in group.teams.tolist())
        thirds = self._thirds(content.best_thirds, groups) if content.best_thirds else None
        rounds = tuple(self._round(entry) for entry in content.rounds)
        self._check_bracket(rounds)
        size = len(self.teams) + len(self.slots)
        return Competition(
            plain_text(content.name),
            self.teams,
            groups,
            rules,
            thirds,
            rounds,
            size,
            content.start,
            content.end,
            content.label,
        )

    def _group(self, name: str, names: list[str], fixtures: list[list[int]]) -> Group:
        teams = [self.index.find(team, "the groups") for team in names]
        pairs: list[tuple[int, ...]] = [
            (teams.index(home), teams.index(away))
            for home, away in fixtures
            if home != away and home in teams and away in teams
        ]
        if fixtures and not pairs:
            raise ValueError(f"fixtures: group {name} has none")
        is_home_and_away = bool(pairs) or self.content.group_legs == 2
        pairs = pairs or list(
            (permutations if is_home_and_away else combinations)(range(len(teams)), 2)
        )
        sides = np.array(pairs).T
        is_host = np.isin(np.array(teams)[sides], self.hosts)
        at_home = (
            np.broadcast_to([[True], [False]], sides.shape)
            if is_home_and_away
            else is_host & ~is_host[::-1]
        )
        suffix = name if len(self.content.groups) > 1 or len(name) == 1 else ""
        first = self._new_slots([f"{place}{suffix}" for place in range(1, len(teams) + 1)])
        return Group(plain_text(name), np.array(teams), sides, at_home, first)

    def _thirds(self, entry: ThirdsEntry, groups: tuple[Group, ...]) -> BestThirds:
        if entry.count > len(groups) or any(len(group.teams) < entry.place for group in groups):
            raise ValueError(
                f"best_thirds: fewer than {entry.count} groups have a place {entry.place}"
            )
        if len(groups) > (_MOST_GROUPS_IN_TABLE if entry.table else MAX_TABLE):
            raise ValueError("best_thirds: there are too many groups")
        self.used.update(group.first_slot + entry.place - 1 for group in groups)
        table, names = None, [group.name for group in groups]
        if entry.table:
            table = np.zeros((1 << len(groups), entry.count), np.intp)
            seen = set()
            for row in entry.table:
                letters = row.split() if " " in row else list(row)
                if len(letters) != entry.count or len(set(letters) & set(names)) != entry.count:
                    raise ValueError(
                        f"best_thirds.table: '{row}' must name {entry.count} different groups"
                    )
                order = [names.index(letter) for letter in letters]
                seen.add(key := sum(1 << group for group in order))
                table[key] = order
            if not len(seen) == len(entry.table) == comb(len(groups), entry.count):
                raise ValueError(
                    "best_thirds.table: it needs one row for each of the "
                    f"{comb(len(groups), entry.count)} sets of groups"
                )
        first = self._new_slots([f"T{slot}" for slot in range(1, entry.count + 1)])
        return BestThirds(entry.count, entry.place, tuple(entry.tie_breaks), table, first)

    def _slot(self, side: str, where: str) -> int:
        slot = self.slots.get(side, self.index.get(side))
        if slot is None:
            raise ValueError(
                f"{where}: '{side}' is not a group place such as 1A, a best third such as T1, or "
                "the winner or loser of a match in an earlier round, such as W49"
            )
        return slot

    def _round(self, entry: RoundEntry) -> Round:
        draws = tuple(
            np.array([self._slot(side, f"{entry.name}.draws") for side in draw], np.intp)
            for draw in entry.draws
        )
        sides, hosts = [], []
        for tie in entry.matches:
            where = f"{entry.name}, match {tie.id}"
            for side in tie.sides:
                if (slot := self._slot(side, where)) in self.used:
                    raise ValueError(f"{where}: '{side}' already has a place elsewhere")
                self.used.add(slot)
                sides.append(slot)
            host = (
                self.index.get(tie.venue)
                if tie.venue
                else self.hosts[0]
                if len(self.hosts) == 1
                else None
            )
            hosts.append(host if host is not None and host in self.hosts else NO_HOST)
        for draw in draws:
            if len(set(draw.tolist()) & set(sides)) != len(draw):
                raise ValueError(
                    f"{entry.name}.draws: each must list different sides of this round"
                )
        is_consolation = all(
            side in self.slots and side[0] == "L" for tie in entry.matches for side in tie.sides
        )
        first = self._new_slots([f"{end}{tie.id}" for end in "WL" for tie in entry.matches])
        return Round(
            plain_text(entry.name),
            np.reshape(sides, (-1, 2)).T,
            np.array(hosts),
            entry.legs,
            entry.first_at_home,
            draws,
            is_consolation,
            first,
        )

    def _check_bracket(self, rounds: tuple[Round, ...]) -> None:
        names = [round_.name for round_ in rounds]
        if len({*names, *_RESERVED}) < len(names) + len(_RESERVED):
            raise ValueError(f"rounds: names must differ, and not be {', '.join(_RESERVED)}")
        main = [round_ for round_ in rounds if not round_.is_consolation]
        labels = {slot: label for label, slot in self.slots.items()}
        winners = [
            round_.first_slot + tie for round_ in main for tie in range(round_.sides.shape[1])
        ]
        if stranded := [labels[slot] for slot in winners[:-1] if slot not in self.used]:
            raise ValueError(f"rounds: {listed(stranded)} must play on, until one final is left")
        for round_ in main:
            for slot in round_.sides.ravel().tolist():
                if labels.get(slot, "")[:1] == "L":
                    raise ValueError(
                        f"{round_.name}: {labels[slot]} may only meet other losers, in a round "
                        "of their own"
                    )
