"""The names that a competition file gives to teams and places, and their slots."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from footy.arrays import Ints
from footy.competition.competition import OUTSIDER
from footy.reading.club_names import clubs_among
from footy.storage.formats.competition_2 import ContentEntry, RankingEntry, RoundEntry, TableEntry
from footy.teams import TeamIndex, plain_text, team_key

_MAX_ENTRANTS = 1_024
_MOST_LISTED = 2 * _MAX_ENTRANTS  # a zone may name a team by more than one place
_RANGE = re.compile(r"(\d{1,4})-(\d{1,4})(.*)")
ELIGIBLE = " eligible"
_OUTSIDER = "outsider"
_ENDS = ("winners of ", "losers of ")


class Places:
    """Slots are handed out in turn. `used` are those whose team has been sent on to a stage."""

    def __init__(self, content: ContentEntry) -> None:
        self.content = content
        first, stages = content.stages[0], content.stages
        rounds = [stage for stage in stages if isinstance(stage, RoundEntry)]
        self._ids = {tie.id for round_ in rounds for tie in round_.matches}
        self._prefixes = {stage.prefix for stage in stages if isinstance(stage, RankingEntry)}
        self._tables = [stage for stage in stages if isinstance(stage, TableEntry)]
        grouped = list(_named_in(first)) if isinstance(first, TableEntry) else []
        for key, count in Counter(map(team_key, grouped)).most_common(1):
            if count > 1:
                twice = next(name for name in grouped if team_key(name) == key)
                raise ValueError(f"groups: {twice} is listed twice")
        later = [name for stage in content.stages[bool(grouped) :] for name in _named_in(stage)]
        direct = {team_key(name): name for name in later if not self._is_place(name)}
        known = set(map(team_key, grouped))
        names = grouped + [name for key, name in direct.items() if key not in known]
        if len(names) > _MAX_ENTRANTS:
            raise ValueError(f"there are more than {_MAX_ENTRANTS:,} teams")
        self.teams, self.has_outsider = tuple(map(plain_text, names)), _OUTSIDER in later
        self.index = TeamIndex(self.teams)
        self.countries = tuple(club.country if club else "" for club in clubs_among(self.teams))
        self.count = len(self.teams) + self.has_outsider
        self.slots: dict[str, int] = {_OUTSIDER: len(self.teams)} if self.has_outsider else {}
        self.lists: dict[str, Ints] = {}
        self.used: set[int] = set()

    def _is_place(self, name: str) -> bool:
        """Whether it is meant as one, even if mistyped. Any other name is a team's."""
        ids, prefixes, tables = self._ids, self._prefixes, self._tables
        if name == _OUTSIDER or name.startswith(_ENDS):
            return True
        if name[:1] in {"W", "L", "T", *prefixes} and (name[1:] in ids or name[1:].isdecimal()):
            return True
        group = re.sub(r"^\d+(-\d+)?", "", name)
        is_group = (
            len(group) < 2 or group == ELIGIBLE or any(group in table.groups for table in tables)
        )
        return group != name and bool(tables) and is_group

    def new(self, count: int) -> Ints:
        self.count += count
        return np.arange(self.count - count, self.count)

    def name(self, slots: Ints, labels: Iterable[str]) -> None:
        for slot, label in zip(slots.tolist(), labels, strict=False):
            if label in self.slots:
                raise ValueError(
                    f"{label} names two places; each group and match needs its own name"
                )
            self.slots[label] = slot

    def number(self, slots: Ints, first: int = 1) -> None:
        """Plain numbers are the places in the latest table of all the teams."""
        self.slots.update((str(place), slot) for place, slot in enumerate(slots.tolist(), first))

    def numbered(self) -> Ints:
        """The final table, if every team has a place in it."""
        found = [self.slots.get(str(place)) for place in range(1, len(self.teams) + 1)]
        return np.array([] if None in found else found, np.intp)

    def one(self, name: str, where: str) -> int:
        slot = self.slots[name] if name in self.slots else self.index.get(name)
        if slot is None and name.isdecimal() and "1" in self.slots:
            raise ValueError(f"{where}: there is no place {name} among {len(self.teams)} teams")
        if slot is None:
            raise ValueError(
                f"{where}: '{name}' is not a group place such as 1A, a best third such as T1, or "
                "the winner or loser of a match in an earlier round, such as W49"
            )
        return slot

    def several(self, names: Sequence[str], where: str) -> Ints:
        """These may also be ranges such as 3-6, a round's name, or its winners or losers."""
        slots: list[int] = []
        for name in names:
            if name in self.lists and name not in self.slots:
                slots += self.lists[name].tolist()
            else:
                slots += [self.one(each, where) for each in self._spelt_out(name)]
            if len(slots) > _MOST_LISTED:
                raise ValueError(f"{where}: it lists more than {_MOST_LISTED:,} places")
        return np.array(slots, np.intp)

    def _spelt_out(self, name: str) -> list[str]:
        """The places of teams that have withdrawn are the last, and are left out."""
        span = _RANGE.fullmatch(name)
        names = [name]
        if span and self.index.get(name) is None and int(span[1]) <= int(span[2]):
            names = [f"{place}{span[3]}" for place in range(int(span[1]), int(span[2]) + 1)]
        vacant = set(map(str, range(len(self.teams) + 1, (self.content.teams or 0) + 1)))
        return [each for each in names if each not in vacant]

    def enter(self, slots: Ints, where: str) -> Ints:
        """Send the teams in these slots on to a stage."""
        for slot in slots.ravel().tolist():
            if slot in self.used:
                raise ValueError(f"{where}: '{self.label(slot)}' already has a place elsewhere")
            self.used.add(slot)
        return slots

    def label(self, slot: int) -> str:
        if slot < len(self.teams) + self.has_outsider:
            return (*self.teams, OUTSIDER)[slot]
        labels = [name for name, own in self.slots.items() if own == slot]
        labels += [name for name, own in self.lists.items() if slot in own]
        return labels[0] if labels else "a place"


def _named_in(stage: object) -> Iterator[str]:
    """A stage's entrants, as the file names them."""
    if isinstance(stage, TableEntry):
        yield from (name for names in (*stage.groups.values(), *stage.pots) for name in names)
    elif isinstance(stage, RoundEntry):
        yield from (side for tie in stage.matches for side in tie.sides)
        yield from (name for names in (stage.seeded, *stage.pots) for name in names)
