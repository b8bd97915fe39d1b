"""What is certain and what is impossible, by reasoning and not by counting runs.

A team is ruled out of a place only by proof, so some things that are in truth certain may be
shown as all but certain. The reverse cannot happen.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import cast

import numpy as np

from footy.arrays import Bools, Floats, Ints, sums
from footy.competition.competition import (
    NOBODY,
    Competition,
    Draw,
    Eligible,
    Ranking,
    Round,
    Stage,
    Table,
)
from footy.competition.known import Fixtures, KnownTable, KnownTies, Schedule
from footy.competition.replay import Replay
from footy.competition.runner import Outcome
from footy.competition.runs import Runs
from footy.competition.scores import Scores
from footy.competition.standings import MINI, Rules
from footy.competition.tables import count_settled, group_standing, settled_scores

# The chance given to what no run showed, though it has not been ruled out.
HAIR = 1e-9
_MOST_TRIED_OUT = 7  # matches, whose 3^7 sets of results are each looked at

Link = tuple[Ints, Ints]  # a team in any of the first slots goes on to one of the second


class Possible:
    """`can_fill` (slots, teams) is true wherever a team has not been ruled out."""

    def __init__(self, competition: Competition, replayed: Replay) -> None:
        self.competition, self.replayed, size = competition, replayed, len(competition.names)
        self.can_fill = np.eye(competition.slot_count, size, dtype=bool)
        # The slots that may hold nobody, and those that do, as a round may be skipped.
        self.may_be_empty, self.stays_empty = np.zeros((2, competition.slot_count), bool)
        self.links: list[Link] = []
        self.is_all_played = True  # so far; then only lots and shoot-outs are open
        known = replayed.known
        self.so_far = Runs.standing_still(competition, known.orders, known.deductions)
        for at, stage in enumerate(competition.stages):
            for sources, targets in _links(stage):
                self.links.append((sources, targets))
                self.can_fill[targets] |= self.can_fill[sources].any(axis=0)
            if isinstance(stage, Table):
                self._narrow_table(stage, known.tables.get(at))
            elif isinstance(stage, Round):
                self._narrow_round(stage, known.rounds.get(at))
            elif self.is_all_played:
                self._as_replayed(stage.places)
            elif isinstance(stage, Eligible):
                is_last = np.arange(len(stage.places))[::-1] < stage.is_barred.sum()
                self.can_fill[stage.places] &= is_last[:, None] == stage.is_barred

    def applied_to(self, outcome: Outcome) -> Outcome:
        """With each share of runs as exactly 0 or 1 only where that is proved."""
        competition, places = self.competition, outcome.places.copy()
        groups = [group.places for table in competition.tables for group in table.groups]
        for slots in (*groups, competition.positions):
            places[slots] = self._place_chances(slots, outcome.places[slots])
        zones, rounds, playing = (
            {name: self.zone_chances(slots[name], shares[name]) for name in slots}
            for slots, shares in (
                (competition.zones, outcome.zones),
                (competition.rounds, outcome.rounds),
                (competition.seats, outcome.playing),
            )
        )
        return replace(outcome, places=places, zones=zones, rounds=rounds, playing=playing)

    def pairings(self, only_to_play: bool) -> dict[str, list[list[int]]]:
        """The ties that are certain, in each round that has any."""
        found: dict[str, list[list[int]]] = {}
        for at, stage in enumerate(self.competition.stages):
            if not isinstance(stage, Round):
                continue
            known = self.replayed.known.rounds.get(at)
            is_sure = self._is_only_choice(stage.seats.ravel()).reshape(*stage.seats.shape, -1)
            ties = is_sure.argmax(axis=2).T[is_sure.any(axis=2).all(axis=0)].tolist()
            if known:  # these may be certain though their place in the bracket is not
                ties += [
                    list(pair) for pair in known.ties if not any(pair[0] in tie for tie in ties)
                ]
            if only_to_play:
                ties = [tie for tie in ties if not (known and known.is_over(stage)[tie[0]])]
            if ties:
                found[stage.name] = ties
        return found

    def host_for(self, round_: Round, team: int) -> int | None:
        """Who is at home at the venue of the team's tie; None if its place is not certain."""
        is_sure = self._is_only_choice(round_.seats.ravel())[:, team].reshape(round_.seats.shape)
        return int(round_.hosts[is_sure.any(axis=0).argmax()]) if is_sure.any() else None

    def open_shoot_outs(self) -> list[tuple[int, int]]:
        """The ties that are over, but that either side may have won."""
        found = []
        for at, known in self.replayed.known.rounds.items():
            round_ = cast(Round, self.competition.stages[at])
            is_open = known.is_over(round_) & self._seen(round_.winners).any(axis=0)
            found += [pair for pair in known.ties if is_open[list(pair)].all()]
        return found

    def zone_chances(self, zone: Ints, shares: Floats) -> Floats:
        can_avoid = self.can_fill.copy()
        can_avoid[zone[~self.may_be_empty[zone]]] = False
        for sources, targets in reversed(self.links):
            can_avoid[sources] &= can_avoid[targets].any(axis=0)
        is_sure = ~can_avoid.diagonal() | self._is_only_choice(zone).any(axis=0)
        is_possible = self.can_fill[zone[~self.stays_empty[zone]]].sum(axis=0) > 0
        return _within(shares, is_possible, is_sure)

    def _place_chances(self, places: Ints, shares: Floats) -> Floats:
        is_sure = self._is_only_choice(places)
        if len(places) == len(self.competition.teams):
            is_sure |= self.can_fill[places] & (self.can_fill[places].sum(axis=0) == 1)
        return _within(shares, self.can_fill[places], is_sure)

    def _is_only_choice(self, slots: Ints) -> Bools:
        choices = self.can_fill[slots]
        has_one: Bools = (choices.sum(axis=1) == 1) & ~self.may_be_empty[slots]
        return choices & has_one[:, None]

    def _seen(self, slots: Ints) -> Bools:
        """Which teams fill each slot in any run of the replay."""
        if self.replayed.slots is None:
            return self.can_fill[slots]
        teams = np.arange(self.can_fill.shape[1])
        return np.array([np.isin(teams, own) for own in self.replayed.slots[slots]])

    def _as_replayed(self, slots: Ints) -> None:
        self.can_fill[slots] = self._seen(slots)

    def _narrow_table(self, table: Table, known: KnownTable | None) -> None:
        if known is None:
            self.is_all_played = False
            return
        is_from_known = self.is_all_played or not table.is_split
        before = replace(
            self.so_far, points=self.so_far.points.copy(), seeds=self.so_far.seeds.copy()
        )
        count_settled(table, known, self.so_far)
        for at, (group, teams) in enumerate(zip(table.groups, known.teams, strict=True)):
            schedule = known.schedules[at % len(known.schedules)]
            left = schedule.left
            self.is_all_played &= not left
            can_take = np.ones((len(teams), len(teams)), bool)
            if is_from_known:
                can_take = _within_reach(table.rules, schedule, teams[:, 0], self.so_far)
                if 0 < left <= _MOST_TRIED_OUT and not len(schedule.open_hosts):
                    can_take &= _tried_out(table, at, teams, schedule, before)
            self.can_fill[group.places] = False
            self.can_fill[group.places[:, None], teams[:, 0]] = can_take
            if is_from_known and not left:
                self._as_replayed(group.places)

    def _narrow_round(self, round_: Round, known: KnownTies | None) -> None:
        seats = round_.seats.ravel()
        seen = self._seen(seats)
        if round_.skipped_if and self._narrow_skipping(round_, bool(known), bool(seen.any())):
            return
        is_over = np.zeros(self.can_fill.shape[1], bool)
        if self.is_all_played and round_.draw is None:
            self._as_replayed(seats)
        if known:
            is_over, has_tie = known.is_over(round_), known.opponents != NOBODY
            if round_.draw is None:  # a known tie stands where the replay put it, and fills it
                self.can_fill[seats] &= seen | ~has_tie
                self.can_fill[seats[~(seen & ~has_tie).any(axis=1)]] &= has_tie
        for slots in (round_.winners, round_.losers):
            was_seen = self._seen(slots).any(axis=0)
            self.can_fill[slots] = self.can_fill[round_.seats].any(axis=0) & (was_seen | ~is_over)
        self.is_all_played &= not (self.can_fill[seats] & ~is_over).any()

    def _narrow_skipping(self, round_: Round, has_begun: bool, is_played: bool) -> bool:
        """Says whether the round is certain to be skipped."""
        if has_begun or (self.is_all_played and is_played):
            self.can_fill[round_.unplayed] = False
        elif self.is_all_played:
            self._as_replayed(np.hstack([round_.winners, round_.losers, *round_.unplayed]))
            self.stays_empty[round_.seats] = self.may_be_empty[round_.seats] = True
            return True
        else:
            self.may_be_empty[np.hstack([*round_.seats, round_.losers, *round_.unplayed])] = True
        return False


def _links(stage: Stage) -> Iterator[Link]:
    if isinstance(stage, Ranking) or (isinstance(stage, Table) and stage.draw):
        yield stage.entrants, stage.places
    elif isinstance(stage, Eligible):  # a team moves up by at most the number that are barred
        barred = int(stage.is_barred.sum())
        for at, slot in enumerate(stage.entrants[:, None]):
            last = stage.places[len(stage.places) - barred :]
            yield slot, np.union1d(stage.places[max(at - barred, 0) : at + 1], last)
    elif isinstance(stage, Table):
        yield from ((group.entrants, group.places) for group in stage.groups)
    else:
        entrants, seats = stage.entrants.ravel(), stage.seats.ravel()
        for pot in _pots(stage.draw, len(seats), stage.is_reseeded):
            yield entrants[pot], seats[pot]
        ends = [stage.winners, stage.losers, *(own for own in stage.unplayed if len(own))]
        yield from zip(stage.seats.T, np.transpose(ends), strict=True)


def _pots(draw: Draw | None, count: int, is_one_pot: bool) -> list[Ints]:
    """The sets of places among which teams may move, where one that cannot is a set of its own."""
    if is_one_pot:
        return [np.arange(count)]
    pots = list(draw.pots) if draw else []
    alone = np.setdiff1d(np.arange(count), np.concatenate([np.zeros(0, np.intp), *pots]))
    return [*pots, *alone[:, None]]


def _within(shares: Floats, is_possible: Bools, is_sure: Bools) -> Floats:
    size = shares.shape[-1]
    open_ = np.where(is_possible[..., :size], np.clip(shares, HAIR, 1 - HAIR), 0)
    return np.where(is_sure[..., :size], 1.0, open_)


def _points_to_come(rules: Rules, fixtures: Fixtures, size: int) -> tuple[Floats, Floats]:
    """The fewest and the most that each team can get."""
    results = np.stack([fixtures.results, -fixtures.results])
    points = (results > 0) * rules.win_points + (results == 0) * rules.draw_points
    most = np.where(np.isnan(results), rules.win_points, points)
    sides = fixtures.sides.ravel()
    return sums(sides, points.ravel(), size), sums(sides, most.ravel(), size)


def _within_reach(rules: Rules, schedule: Schedule, teams: Ints, so_far: Runs) -> Bools:
    """Which places each team can take, (places, teams), by the points that each can still get."""
    size = len(schedule.teams)
    fewest, most = _points_to_come(rules, schedule.to_play, size)
    open_sides = np.append(schedule.open_hosts, schedule.open_visitors[:, 0])
    most = most + rules.win_points * np.bincount(open_sides, minlength=size)
    is_done = ~np.isin(np.arange(size), np.append(schedule.to_play.sides, open_sides))
    own = np.argmax(teams[:, None] == schedule.teams[:, 0], axis=1)
    points, places = so_far.points[teams, 0], so_far.seeds[teams, 0]
    low, high, is_done = points + fewest[own], points + most[own], is_done[own]
    # Teams that have finished keep their order, unless another may yet draw level with them.
    is_fixed = is_done & ~(~is_done & (low <= points[:, None]) & (points[:, None] <= high)).any(1)
    is_ahead = (low[:, None] > high) | (is_fixed[:, None] & is_fixed & (places[:, None] < places))
    place = np.arange(len(teams))[:, None]
    can_take: Bools = (place >= is_ahead.sum(axis=0)) & (place < len(teams) - is_ahead.sum(axis=1))
    return can_take


def _tried_out(table: Table, at: int, teams: Ints, schedule: Schedule, before: Runs) -> Bools:
    """The same, from every set of results. Any tie-break that needs goals is left open."""
    fixtures = schedule.to_play
    results = np.indices((3,) * len(fixtures.dates)).reshape(len(fixtures.dates), -1) - 1
    results = results[:, ~(np.abs(results - fixtures.results[:, None]) > 0).any(axis=0)]
    tried = Scores.of(schedule.teams, fixtures.sides, np.stack([results > 0, results < 0]))
    steps = takewhile(lambda step: step in (MINI + "points", "wins"), table.rules.tie_breaks)
    table = replace(table, rules=replace(table.rules, tie_breaks=tuple(steps)))
    _, ranks = group_standing(
        table, table.groups[at], teams, [settled_scores(schedule), tried], before
    )
    level_or_ahead = (ranks[:, None] <= ranks).sum(axis=0)
    place = np.arange(len(teams))[:, None, None]
    can_take: Bools = ((place >= ranks) & (place < level_or_ahead)).any(axis=2)
    return can_take
