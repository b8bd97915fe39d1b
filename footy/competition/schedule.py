"""The matches that a table still needs, beside those that are known."""

from collections.abc import Sequence

import numpy as np

from footy.arrays import Bools, Ints
from footy.competition.competition import Group, Table
from footy.competition.known import Fixtures, Match, Schedule
from footy.errors import FootyError

_FIXTURE_LISTS = 250
_SWAPS_A_MATCH = 10
_SHUFFLE = 4  # the noise on the costs when a swap's second match is picked
_REPEAT_COST, _SELF_COST = 2, 1_000  # beside 1 for a further meeting within a group


def hosted_by(matches: Sequence[Match], teams: Ints) -> Ints:
    """How often each of the teams hosts each other: (n, n)."""
    position = {team: at for at, team in enumerate(teams.tolist())}
    hosted = np.zeros((len(teams), len(teams)), np.intp)
    for match in matches:
        if match.home in position and match.away in position:
            hosted[position[match.home], position[match.away]] += 1
    return hosted


def planned_meetings(group: Group) -> Ints:
    """How often each entrant is to meet each other: (n, n)."""
    size = len(group.entrants)
    if group.fixtures is None:
        return group.meetings * (1 - np.eye(size, dtype=np.intp))
    hosted = _listed(group.fixtures, size)
    return hosted + hosted.T


def _listed(fixtures: Ints, size: int) -> Ints:
    return np.bincount(fixtures[0] * size + fixtures[1], minlength=size**2).reshape(size, size)


def still_owed(group: Group, hosted: Ints, hosted_earlier: Ints | int = 0) -> Ints:
    """The fixtures (2, n) that the group needs besides those `hosted`, as entrants' positions.

    Nothing says who hosts an odd meeting. It goes to the side that has hosted fewer of the pair's
    matches, and otherwise such meetings are shared out evenly.
    """
    size = len(hosted)
    left = np.maximum(planned_meetings(group) - hosted - hosted.T, 0)
    due = group.meetings // 2 if group.fixtures is None else _listed(group.fixtures, size)
    owed = np.minimum(np.maximum(due - hosted, 0), left)
    odd_one = np.triu(left - owed - owed.T > 0)
    so_far = hosted + hosted_earlier + owed
    is_turn = np.add.outer(np.arange(size), np.arange(size)) % 2 == 0
    first_hosts = np.where(so_far == so_far.T, is_turn, so_far < so_far.T)
    owed += (odd_one & first_hosts) + (odd_one & ~first_hosts).T
    return np.repeat(np.indices((size, size)).reshape(2, -1), owed.ravel(), axis=1)


def fitting_matches(
    table: Table, groups: Sequence[Ints], matches: Sequence[Match], is_last: bool
) -> list[Match]:
    """Those that the table has room for, from matches in date order among its groups (n, 1)."""
    room: dict[tuple[int, int], float] = {}
    for group, teams in zip(table.groups, groups, strict=True):
        planned, numbers = planned_meetings(group).tolist(), teams[:, 0].tolist()
        takes_all = group.fixtures is None and not group.meetings
        for one, row in zip(numbers, planned, strict=True):
            for other, meetings in zip(numbers, row, strict=True):
                room[one, other] = np.inf if takes_all else meetings
    own_room = dict.fromkeys(np.concatenate(groups)[:, 0].tolist(), table.matches or np.inf)
    # A blank row must not crowd out a result, unless that can belong to a later table.
    in_turn = sorted(matches, key=lambda match: is_last and not match.is_played)
    taken = []
    for match in in_turn:
        has_room = min(own_room.get(team, 0) for team in match.pair) > 0
        has_room &= bool(table.matches) or room.get(match.pair, 0) > 0
        if has_room and (table.is_split or not match.is_play_off):
            room[match.pair] = room.get(match.pair, 0) - 1
            own_room[match.home] -= 1
            own_room[match.away] -= 1
            taken.append(match)
    return taken


def with_the_rest(
    table: Table,
    groups: Sequence[Ints],
    matches: Sequence[Match],
    earlier: Sequence[Match],
    is_host: Bools,
) -> list[Match]:
    """The matches, and then the fixtures that each group still needs."""
    whole = list(matches)
    for group, teams in zip(table.groups, (each[:, 0] for each in groups), strict=True):
        owed = still_owed(group, hosted_by(matches, teams), hosted_by(earlier, teams))
        whole += [Match(home, away) for home, away in teams[owed].T.tolist()]
    return [_at_its_venue(match, table, is_host) for match in whole]


def _at_its_venue(match: Match, table: Table, is_host: Bools) -> Match:
    """On neutral ground a host is at home, unless it meets another."""
    if not table.is_neutral:
        return match
    neutral = bool(is_host[match.home] == is_host[match.away])
    if is_host[match.away] and not neutral:
        match = match.turned()
    return match._replace(neutral=neutral)


def schedules_of(
    table: Table, groups: Sequence[Ints], matches: Sequence[Match], rng: np.random.Generator
) -> list[Schedule]:
    """One for each of the groups of teams (n, 1), or one for all if they meet each other."""
    if table.matches is None:
        return [_schedule(teams, matches) for teams in groups]
    schedule = _schedule(np.concatenate(groups), matches)
    hosted = hosted_by(matches, schedule.teams[:, 0])
    hosts, visitors = _open_fixtures(table, table.matches, hosted, rng)
    return [schedule._replace(open_hosts=hosts, open_visitors=visitors)]


def _schedule(teams: Ints, matches: Sequence[Match]) -> Schedule:
    position = {team: at for at, team in enumerate(teams[:, 0].tolist())}
    own = [match for match in matches if match.home in position]
    positions = np.zeros(teams.max() + 1, np.intp)
    positions[teams[:, 0]] = np.arange(len(teams))
    settled, to_play = (
        Fixtures.of([match for match in own if (match.goals is None) == is_to_play])
        for is_to_play in (False, True)
    )
    return Schedule(
        teams,
        settled._replace(sides=positions[settled.sides]),
        to_play._replace(sides=positions[to_play.sides]),
        np.zeros(0, np.intp),
        np.zeros((0, 1), np.intp),
    )


def _open_fixtures(
    table: Table, matches: int, hosted: Ints, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """The hosts that make up each team's `matches`, half at home, and lists of their visitors."""
    left = matches - hosted.sum(axis=0) - hosted.sum(axis=1)
    if left.min() < 0 or left.sum() % 2 or 2 * left.max() > left.sum():
        raise FootyError(
            f"The matches so far leave no way for each team to play {matches}. Check the groups, "
            "and look for missing or repeated rows."
        )
    at_home = np.clip(matches // 2 - hosted.sum(axis=1), 0, left)
    while excess := 2 * at_home.sum() - left.sum():
        can_change = at_home > 0 if excess > 0 else at_home < left
        homes = np.sign(excess) * (at_home + hosted.sum(axis=1))
        at_home[np.argmax(np.where(can_change, homes, -np.inf))] -= np.sign(excess)
    hosts, visitors = (np.repeat(np.arange(len(left)), each) for each in (at_home, left - at_home))
    lists = rng.permuted(np.tile(visitors[:, None], _FIXTURE_LISTS), axis=0)
    _avoid_repeats(hosts, lists, table.group_of, hosted + hosted.T, rng)
    return hosts, lists


def _avoid_repeats(
    hosts: Ints, lists: Ints, group_of: Ints, met: Ints, rng: np.random.Generator
) -> None:
    """Swap visitors, so that teams meet new opponents from other groups wherever they can."""
    size, each = len(met), np.arange(lists.shape[1])
    is_within = group_of[:, None] == group_of
    first_cost = np.where(is_within, 1, _REPEAT_COST * met) + _SELF_COST * np.eye(size, dtype=int)
    # What a further meeting of two teams would cost in each list, by the lower number first.
    costs = np.repeat(first_cost.reshape(-1, 1), len(each), axis=1).ravel()

    def cells(host: Ints, visitors: Ints) -> Ints:
        pairs: Ints = np.minimum(host, visitors) * size + np.maximum(host, visitors)
        return pairs * len(each) + each

    for host, visitors in zip(hosts, lists, strict=True):
        costs[cells(host, visitors)] += _REPEAT_COST
    for _ in range(_SWAPS_A_MATCH * len(hosts)):
        # The dearest match of each list is offered a swap with another, often a dear one too.
        own = costs[cells(hosts[:, None], lists)]
        if own.max() == _REPEAT_COST:  # which is what each match's own meeting adds
            break
        luck = rng.random((2, len(hosts), 1))
        other = (own > _REPEAT_COST) + _SHUFFLE * luck[1]
        two = np.stack([(own + luck[0]).argmax(axis=0), other.argmax(axis=0)])
        visitors = lists[two, each]
        now, swapped = cells(hosts[two], visitors), cells(hosts[two], visitors[::-1])
        np.subtract.at(costs, now, _REPEAT_COST)
        is_no_dearer = costs[swapped].sum(axis=0) <= costs[now].sum(axis=0)
        np.add.at(costs, np.where(is_no_dearer, swapped, now), _REPEAT_COST)
        lists[two, each] = np.where(is_no_dearer, visitors[::-1], visitors)
