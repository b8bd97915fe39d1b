"""Play a knock-out round: its pairings, its legs, and whatever settles a level tie."""

from typing import NamedTuple

import numpy as np

from footy.arrays import Array, Bools, Floats, Ints
from footy.competition.competition import NOBODY, Round
from footy.competition.draws import drawn
from footy.competition.known import KnownTies
from footy.competition.runs import Runs, SimulatedMatches, set_for_teams
from footy.competition.sampling import with_results
from footy.competition.scores import of_teams
from footy.errors import FootyError
from footy.probability.clock import SHOOT_OUT, extra_time_chances

_FIRST = np.array([True, False])[:, None, None]


class Contradiction(FootyError):
    """No run agrees with what is known of this tie."""

    def __init__(self, pair: tuple[int, int]) -> None:
        super().__init__(
            "The known matches contradict each other. Check for wrong or missing results."
        )
        self.pair = pair


class _Leg(NamedTuple):
    """`is_over` (ties, runs) marks the matches whose score is known, extra time included."""

    rates: Floats
    goals: Floats
    at_home: Bools
    is_over: Bools
    shoot_outs: Floats


def paired(round_: Round, runs: Runs) -> Ints:
    """The sides (2, ties, runs), before any draw."""
    sides = runs.slots[round_.entrants]
    if not round_.is_reseeded:
        return sides
    teams = sides.reshape(-1, runs.count)
    order = np.argsort(of_teams(runs.seeds, teams), axis=0, kind="stable")
    best, worst = np.split(np.take_along_axis(teams, order, axis=0), 2)
    return np.stack([best, worst[::-1]])


def is_skipped(round_: Round, runs: Runs) -> Bools:
    if round_.skipped_if is None:
        return np.zeros(runs.count, bool)
    ahead, behind, points = round_.skipped_if
    first, second = of_teams(runs.points, runs.slots[[ahead, behind]])
    skipped: Bools = first - second > points
    return skipped


def play_round(round_: Round, known: KnownTies | None, runs: Runs) -> None:
    sides = _seated(round_, known, runs)
    skipped = is_skipped(round_, runs)
    runs.slots[round_.seats] = np.where(skipped, NOBODY, sides) if skipped.any() else sides
    if round_.home == "better_placed":  # from here on, the first side hosts the first match
        turn = _is_better_placed(sides, runs) == (round_.legs == 2)
        sides = np.where(turn, sides[::-1], sides)
    legs: list[_Leg] = []
    for _ in range(round_.legs):
        legs.append(_play_leg(round_, sides, legs, known, runs))
    if round_.legs == 3:
        wins = [_first_wins(round_, sides, [leg], runs) for leg in legs]
        first_wins = np.where(wins[0] == wins[1], wins[0], wins[2])
    else:
        first_wins = _first_wins(round_, sides, legs, runs)
    if skipped.any():
        first_wins = np.where(skipped, _is_better_placed(sides, runs), first_wins)
    winners = sides[1] + first_wins * (sides[0] - sides[1])
    losers = sides[0] + sides[1] - winners
    if round_.skipped_if:
        runs.slots[round_.unplayed] = np.where(skipped, [winners, losers], NOBODY)
        losers = np.where(skipped, NOBODY, losers)
    runs.slots[round_.winners], runs.slots[round_.losers] = winners, losers
    if round_.inherits_seeding:
        set_for_teams(runs.seeds, winners, of_teams(runs.seeds, sides).min(axis=0))
    if known:
        _note_coming(known, sides, legs, runs)
        if round_.legs == 3:
            _require_deciders(known, sides, wins[0] != wins[1], runs)


def _seated(round_: Round, known: KnownTies | None, runs: Runs) -> Ints:
    """The sides after any draw, in runs that all have the ties that are known."""
    pairs, sides = list(known.ties) if known else [], paired(round_, runs)
    if round_.draw:
        for pair in pairs:
            is_there = np.isin(sides, pair).sum(axis=(0, 1)) == 2
            sides = sides[..., _keep_only(is_there, pair, runs)]
        ties = np.tile(np.arange(sides.shape[1]), 2)
        teams = drawn(round_.name, round_.draw, sides.reshape(len(ties), -1), ties, runs, pairs)
        return teams.reshape(sides.shape)
    for pair in pairs:
        is_right = is_tie(sides, pair).any(axis=0) & ~is_skipped(round_, runs)
        sides = sides[..., _keep_only(is_right, pair, runs)]
    return sides


def is_tie(sides: Ints, pair: tuple[int, int]) -> Bools:
    found: Bools = (sides.min(axis=0) == pair[0]) & (sides.max(axis=0) == pair[1])
    return found


def _keep_only(is_right: Bools, pair: tuple[int, int], runs: Runs) -> Ints:
    if not is_right.any():
        raise Contradiction(pair)
    return runs.keep_only(is_right)


def _is_better_placed(sides: Ints, runs: Runs) -> Bools:
    """Whether the first side is. Points decide between equal places in two groups."""
    seeds, points = of_teams(runs.seeds, sides), of_teams(runs.points, sides)
    is_better: Bools = np.where(seeds[0] == seeds[1], points[0] >= points[1], seeds[0] < seeds[1])
    return is_better


def _play_leg(
    round_: Round, sides: Ints, earlier: list[_Leg], known: KnownTies | None, runs: Runs
) -> _Leg:
    leg = len(earlier)
    if earlier:
        at_home = earlier[-1].at_home[::-1]
    elif round_.home == "neutral":
        at_home = sides == round_.hosts[:, None].astype(np.int16)
    else:
        at_home = _FIRST
    if known and round_.home != "neutral":
        hosted = known.hosted[leg].take(sides)
        at_home = np.where(np.isnan(hosted), at_home, hosted == 1)
    rates = runs.sampler.rates(runs.logs, sides, at_home)
    goals = runs.sampler.family.sample(rates, runs.rng)
    if known is None:
        return _Leg(rates, goals, at_home, np.zeros((1, 1), bool), np.full((1, 1), np.nan))
    goals = with_results(goals, rates, known.results[leg].take(sides[0]), runs.sampler, runs.rng)
    real = known.goals[leg].take(sides[0], axis=1)
    is_over = ~np.isnan(real[0])
    shoot_outs = known.shoot_outs[leg].take(sides[0])
    return _Leg(rates, np.where(is_over, real, goals), at_home, is_over, shoot_outs)


def _first_wins(round_: Round, sides: Ints, legs: list[_Leg], runs: Runs) -> Bools:
    lead = sum(
        (leg.goals[0] - leg.goals[1] for leg in legs[1:]), legs[0].goals[0] - legs[0].goals[1]
    )
    if round_.away_goals:
        away = sum((leg.goals * leg.at_home[::-1] for leg in legs), np.zeros(sides.shape))
        lead = np.where(lead == 0, away[0] - away[1], lead)
    if round_.level == "more_points":
        points = of_teams(runs.points, sides)
        lead = np.where(lead == 0, points[0] - points[1], lead)
    first_wins: Bools = lead > 0
    level, last = np.flatnonzero(lead == 0), legs[-1]

    def of_level(values: Array) -> Array:
        return np.broadcast_to(values, lead.shape).take(level) if values.size > 1 else values[0]

    if round_.level == "better_placed":
        chance = of_level(_is_better_placed(sides, runs)).astype(float)
    else:
        kicks = of_level(last.shoot_outs)
        chance = np.where(np.isnan(kicks), SHOOT_OUT, kicks > 0)
    if round_.extra_time:
        rates = last.rates.reshape(2, -1).take(level, axis=1)
        ahead, still_level = extra_time_chances(runs.sampler.family.expected_goals(rates))
        chance = np.where(of_level(last.is_over), chance, ahead + still_level * chance)
    first_wins.ravel()[level] = runs.rng.random(len(level)) < chance
    return first_wins


def _note_coming(known: KnownTies, sides: Ints, legs: list[_Leg], runs: Runs) -> None:
    """The next match of each known tie, with any host first."""
    each = np.arange(runs.count)
    for pair, matches in known.ties.items():
        at = sum(match.goals is not None for match in matches)
        if at >= min(len(legs), 2) and at >= len(matches):
            continue
        tie = is_tie(sides, pair).argmax(axis=0)
        teams, goals = sides[:, tie, each], legs[at].goals[:, tie, each]
        at_home = np.broadcast_to(legs[at].at_home, sides.shape)[:, tie[0], 0]
        order = teams[::-1, 0] if at_home[1] else teams[:, 0]
        goals = np.where(teams[0] == order[0], goals, goals[::-1])
        dates = np.array([matches[at].date if at < len(matches) else "NaT"], "M8[D]")
        runs.coming.append(SimulatedMatches(order[:, None], dates, goals[:, None]))


def _require_deciders(known: KnownTies, sides: Ints, is_shared: Bools, runs: Runs) -> None:
    """If a third match was played, the sides had won one each."""
    for pair, matches in known.ties.items():
        if len(matches) == 3 and matches[2].is_played:
            is_right = (is_tie(sides, pair) & is_shared).sum(axis=0) > 0
            source = _keep_only(is_right, pair, runs)
            sides, is_shared = sides[..., source], is_shared[..., source]
