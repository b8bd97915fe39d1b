"""Play a cup many times: its groups, its best thirds, and its bracket."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from footy.arrays import Array, Bools, Floats, Ints, Progress
from footy.competition.competition import BestThirds, Competition, Group, Round
from footy.competition.played import UNKNOWN, Played, misfit
from footy.competition.sampling import RatingSampler, chunks
from footy.competition.standings import Standings, last_resort, split
from footy.probability.clock import level_tie_chances

_RUNS_PER_CHUNK = 5_000
_FEWEST_RUNS = 1_000


@dataclass(frozen=True)
class CupOutcome:
    """Shares of runs. `reached` is keyed by round, then "winner"; a bye counts as reaching.

    `positions` is (teams, places) for each group. `pairings` has the ties that are certain.
    """

    reached: dict[str, Floats]
    positions: list[Floats]
    pairings: dict[str, list[tuple[int, int]]]


class Cup:
    def __init__(
        self,
        competition: Competition,
        sampler: RatingSampler,
        played: Played,
        orders: Sequence[Ints],
        seed: int,
    ) -> None:
        self.competition, self.sampler, self.played, self.orders = (
            competition,
            sampler,
            played,
            orders,
        )
        self.rng = np.random.default_rng(seed)
        self.tables = [self._table(group) for group in competition.groups]
        self.has_real_ties = bool((played.opponents != UNKNOWN).any())
        draws = [draw for round_ in competition.rounds for draw in round_.draws]
        self.drawn = np.concatenate([np.zeros(0, np.intp), *draws])

    def _table(self, group: Group) -> Standings:
        local = [np.nonzero(order[:, None] == group.teams)[1] for order in self.orders]
        orders = [order for order in local if len(order) > 1]
        return Standings(len(group.teams), group.sides, self.competition.rules, precedence=orders)

    def simulate(self, runs: int, progress: Progress | None) -> CupOutcome:
        competition, size = self.competition, len(self.competition.teams)
        rounds = [round_ for round_ in competition.rounds if not round_.is_consolation]
        counts, done = np.zeros((competition.slot_count + len(self.drawn), size)), 0
        for chunk in chunks(runs, max(64, min(_RUNS_PER_CHUNK, 400_000 // size))):
            # Among too few runs, none may have the lots and shoot-outs that really fell.
            slots = self._play(max(chunk, _FEWEST_RUNS * self.has_real_ties))[:, :chunk]
            for slot in range(len(slots)):
                counts[slot] += np.bincount(slots[slot], minlength=size)
            done += chunk
            if progress:
                progress(done, runs)
        seated, before_draw = np.split(counts / runs, [competition.slot_count])
        shares = seated.copy()
        shares[self.drawn] = before_draw
        reached = {"winner": shares[rounds[-1].first_slot]}
        later = shares[rounds[-1].first_slot]
        for round_ in reversed(rounds):  # a team gets here if it goes out here or gets further
            ties = round_.sides.shape[1]
            later = later + shares[round_.first_slot + ties :][:ties].sum(axis=0)
            reached[round_.name] = np.minimum(later.round(12), 1)
        return CupOutcome(
            dict(reversed(reached.items())),
            [
                shares[group.first_slot :][: len(group.teams), group.teams].T
                for group in competition.groups
            ],
            {
                round_.name: [
                    (int(seated[a].argmax()), int(seated[b].argmax()))
                    for a, b in round_.sides.T
                    if seated[a].max() == seated[b].max() == 1
                ]
                for round_ in competition.rounds
            },
        )

    def _play(self, runs: int) -> Ints:
        """The team in each slot, (slots, runs); and then, in each drawn slot before its draw."""
        competition, size = self.competition, len(self.competition.teams)
        logs = self.sampler.draw(runs, self.rng)
        slots = np.zeros((competition.slot_count + len(self.drawn), runs), np.int16)
        slots[:size] = np.arange(size)[:, None]
        third_measures = [self._play_group(at, logs, slots) for at in range(len(self.tables))]
        if competition.thirds:
            self._place_thirds(competition.thirds, np.stack(third_measures, axis=1), slots)
        turns = np.zeros((size, runs if self.has_real_ties else 0), np.intp)
        copy_at = competition.slot_count
        for round_ in competition.rounds:
            for draw in round_.draws:
                slots[copy_at : copy_at + len(draw)] = slots[draw]
                copy_at += len(draw)
                slots[draw] = self.rng.permuted(slots[draw], axis=0)
            if self.has_real_ties:
                self._keep_to_reality(round_, slots, turns)
            self._play_round(round_, logs, slots, turns)
        if self.has_real_ties:  # a team that is out can have no match left over
            teams = np.broadcast_to(np.arange(size)[:, None], turns.shape)
            left = self.played.opponents[teams, turns]
            self._replace_runs(left != UNKNOWN, teams, left, slots, turns)
        return slots

    def _play_group(self, at: int, logs: Floats, slots: Ints) -> Floats:
        """Fill the group's places. Gives the third's points and tie-breaks: (measures, runs)."""
        group, table = self.competition.groups[at], self.tables[at]
        goals = self.sampler.play(logs, group.teams[group.sides], group.at_home, self.rng)
        real = self.played.group_goals[at]
        is_played = ~np.isnan(real[0])
        goals[:, is_played] = real[:, is_played, None]
        points = table.measure("points", goals)
        ranks = table.ranks(goals, points, self.rng)
        holds = ranks == np.arange(table.size, dtype=np.uint8)[:, None, None]
        teams = group.teams.astype(np.int16)[:, None]
        slots[group.first_slot :][: table.size] = (holds * teams).sum(axis=1, dtype=np.int16)
        thirds = self.competition.thirds
        if thirds is None:
            return points[:0]
        measures = np.stack([points, *(table.measure(name, goals) for name in thirds.tie_breaks)])
        of_third: Floats = (measures * holds[thirds.place - 1]).sum(axis=1)
        return of_third

    def _place_thirds(self, thirds: BestThirds, measures: Floats, slots: Ints) -> None:
        teams = slots[[group.first_slot + thirds.place - 1 for group in self.competition.groups]]
        ranks = split(None, measures[0])
        for values in measures[1:]:
            ranks = split(ranks, values)
        ranks = last_resort(ranks, self.orders, teams, self.rng)
        if thirds.table is None:
            chosen: Ints = np.argsort(ranks, axis=0)[: thirds.count]
        else:
            chosen = thirds.table[(1 << np.arange(len(teams))) @ (ranks < thirds.count)].T
        slots[thirds.first_slot :][: thirds.count] = np.take_along_axis(teams, chosen, axis=0)

    def _keep_to_reality(self, round_: Round, slots: Ints, turns: Ints) -> None:
        """Replace runs whose pairings contradict real matches by copies of runs that do not.

        So a later match reveals how lots, a draw or a shoot-out fell.
        """
        runs = np.arange(slots.shape[1])
        for tie in round_.sides.T:
            sides = slots[tie]
            real = self.played.opponents[sides, turns[sides, runs]]
            is_wrong = (real != UNKNOWN) & (real != sides[::-1])
            self._replace_runs(is_wrong, sides, real, slots, turns)

    def _replace_runs(
        self, is_wrong: Bools, sides: Ints, real: Ints, slots: Ints, turns: Ints
    ) -> None:
        wrong = is_wrong.any(axis=0)
        if wrong.all():
            side = is_wrong[:, 0].argmax()
            raise misfit(
                self.competition, sides[side, 0], real[side, 0], "the bracket has no such tie"
            )
        donors = self.rng.choice(np.flatnonzero(~wrong), wrong.sum())
        slots[:, wrong], turns[:, wrong] = slots[:, donors], turns[:, donors]

    def _play_round(self, round_: Round, logs: Floats, slots: Ints, turns: Ints) -> None:
        sides, runs = slots[round_.sides], np.arange(slots.shape[1])  # (2, ties, runs)
        cells = sides * np.intp(len(runs)) + runs
        neutral_logs = logs[0].take(cells) + logs[1].take(cells[::-1])
        family = self.sampler.family
        lead: Array = np.zeros(sides.shape[1:], np.float32)
        is_over = np.zeros(lead.shape, bool)
        turned = np.zeros(lead.shape, bool)  # the real first leg was at the second side's ground
        for leg in range(round_.legs):
            if round_.legs == 2 or round_.first_at_home:
                at_home = (np.arange(2) == leg)[:, None, None] ^ turned
            else:
                at_home = sides == round_.hosts[:, None].astype(np.int16)
            rates = np.exp(neutral_logs + self.sampler.venue_logs(sides, at_home))
            goals = family.sample(rates, self.rng)
            if self.has_real_ties:
                turn = turns[sides[0], runs]
                real = self.played.goals[:, sides[0], turn]
                is_over = ~np.isnan(real[0])
                turned = is_over & ~self.played.hosted[sides[0], turn]
                goals = np.where(is_over, real, goals)
                turns[sides, runs] += 1
            lead += goals[0] - goals[1]
        first_wins = lead > 0
        level = np.flatnonzero(lead == 0)
        chance, _ = level_tie_chances(
            family.expected_goals(rates.reshape(2, -1).take(level, axis=1))
        )
        if self.has_real_ties:  # a recorded score includes extra time, so only kicks remain
            kicks = self.played.shoot_out_winners[sides[0], turn].take(level)
            settled = np.where(kicks == UNKNOWN, 0.5, kicks == sides[0].take(level))
            chance = np.where(is_over.take(level), settled, chance)
        first_wins.ravel()[level] = self.rng.random(len(level)) < chance
        ties = len(lead)
        winners = sides[1] + first_wins * (sides[0] - sides[1])
        slots[round_.first_slot :][: 2 * ties] = np.vstack([winners, sides[0] + sides[1] - winners])
