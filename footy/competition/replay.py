"""Work out which stage each known match belongs to, by replaying the competition.

A thousand runs among equal teams show which groups and ties the results so far allow. A match
goes to the first stage that has room for it, and the runs that lack it are then dropped.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from footy.arrays import Bools, Floats, Ints
from footy.competition.competition import Competition, Round, Table
from footy.competition.knockouts import Contradiction, is_skipped, is_tie, paired
from footy.competition.known import Known, KnownTable, KnownTies, Match
from footy.competition.runner import FEWEST_RUNS, play_stage
from footy.competition.runs import Runs
from footy.competition.sampling import RatingSampler
from footy.competition.schedule import fitting_matches, schedules_of, with_the_rest
from footy.errors import FootyError
from footy.wording import option

_MOST_MISSING = 3  # from a group whose later matches are in a league's files all the same


class Replay(NamedTuple):
    """`slots` (slots, runs) shows how lots and shoot-outs may have fallen, once that matters."""

    known: Known
    slots: Ints | None


def replay(
    competition: Competition,
    matches: Sequence[Match],
    supposed: Sequence[Match],
    orders: Sequence[Ints],
    deductions: Floats,
    is_strict: bool,
) -> Replay:
    """`matches` are in date order. If `is_strict`, each result must fit, with none missing."""
    replayer = _Replayer(competition, matches, supposed, Known(orders, deductions), is_strict)
    try:
        slots = replayer.replay()
    except Contradiction as contradiction:
        cause = "the bracket has no such tie"
        raise _misfit(competition, Match(*contradiction.pair), cause) from None
    if is_strict:
        replayer.require_all_used()
    for match in replayer.supposed:
        home, away = (competition.names[team] for team in (match.home, match.away))
        raise FootyError(
            f"{home} and {away} have no match left that is sure to be played. Check "
            f"{option('suppose')}, or first suppose the results that lead to it."
        )
    return Replay(replace(replayer.known, left_over=replayer.pending), slots)


def _misfit(competition: Competition, match: Match, cause: str) -> FootyError:
    return FootyError(
        f"The result of {competition.names[match.home]} v {competition.names[match.away]} does "
        f"not fit {competition.name}: {cause}. Check for wrong, repeated or missing results."
    )


class _Replayer:
    """`missing` counts the matches left in each team's group. `waiting` teams have a tie left."""

    def __init__(
        self,
        competition: Competition,
        matches: Sequence[Match],
        supposed: Sequence[Match],
        known: Known,
        is_strict: bool,
    ) -> None:
        self.competition, self.is_strict = competition, is_strict
        self.pending, self.supposed = list(matches), list(supposed)
        self.tables: dict[int, KnownTable] = {}
        self.rounds: dict[int, KnownTies] = {}
        self.known = replace(known, tables=self.tables, rounds=self.rounds)
        self.missing = np.zeros(len(competition.names), np.intp)
        self.waiting = np.zeros(len(competition.names), bool)
        self.rng = np.random.default_rng(0)

    def replay(self) -> Ints | None:
        competition, known = self.competition, self.known
        sampler = RatingSampler.of_equals(len(competition.names))
        runs = Runs.begin(
            competition, sampler, FEWEST_RUNS, self.rng, known.orders, known.deductions
        )
        for at, stage in enumerate(competition.stages):
            if isinstance(stage, Table):
                self._take_for_table(at, stage, runs)
            elif isinstance(stage, Round):
                self._take_for_round(at, stage, runs)
            if self.missing.min() > _MOST_MISSING and not self.supposed:
                return None  # nothing further can be known, so a long season need not be played
            play_stage(competition, at, known, runs)
            if isinstance(stage, Round):
                self._note_unfinished(stage, self.rounds.get(at), runs)
        return runs.slots

    def require_all_used(self) -> None:
        for match in self.pending:
            if not match.is_played:
                continue
            cause = "the bracket has no such tie"
            if self.missing[list(match.pair)].any():
                cause = "it is not a group match still to play, and the group is unfinished"
            raise _misfit(self.competition, match, cause)

    def _may_go_on(self, match: Match) -> bool:
        """Whether the match can belong to a later stage than those so far."""
        teams = list(match.pair)
        if match.is_played and not self.is_strict:
            return bool(self.missing[teams].max() <= _MOST_MISSING)
        missing = self.missing[teams] if match.is_played else self.missing
        return not (missing.any() or self.waiting[teams].any())

    def _take(self, matches: Sequence[Match]) -> None:
        taken = set(map(id, matches))
        self.pending = [match for match in self.pending if id(match) not in taken]

    def _take_for_table(self, at: int, table: Table, runs: Runs) -> None:
        candidates = [each for each in self.pending if not at or self._may_go_on(each)]
        groups = self._groups(table, candidates, runs)
        if groups is None:
            self.missing[runs.slots[table.entrants]] = np.iinfo(np.int16).max
            return
        is_last = table is self.competition.tables[-1]
        matches = fitting_matches(table, groups, candidates, is_last)
        self._take(matches)
        earlier = self.known.matches() if table.is_split else []
        matches = with_the_rest(table, groups, matches, earlier, self.competition.is_host)
        self._suppose_among(matches)
        schedules = schedules_of(table, groups, matches, self.rng)
        self.tables[at] = KnownTable(groups, matches, schedules)
        for schedule in schedules:
            self.missing[schedule.teams] += schedule.left

    def _groups(self, table: Table, matches: Sequence[Match], runs: Runs) -> list[Ints] | None:
        """Each group's teams (n, 1), if they are known."""
        if table.draw is None and table.entrants.max() < len(self.competition.teams):
            return [group.entrants[:, None] for group in table.groups]
        entrants = runs.slots[table.entrants]
        group_of = np.full((len(self.missing), runs.count), -1)
        group_of[entrants, np.arange(runs.count)] = table.group_of[:, None]
        is_right, has_begun = np.ones(runs.count, bool), False
        for match in matches:
            home, away = group_of[[match.home, match.away]]
            is_together = is_right & (home >= 0) & (away >= 0 if table.draw else home == away)
            if match.is_played and is_together.any():
                is_right, has_begun = is_together, True
        is_known = table.draw is None and (np.ptp(group_of[:, is_right], axis=1) == 0).all()
        if is_known and (has_begun or not (self.missing.any() or self.waiting.any())):
            teams = entrants[:, [is_right.argmax()]].astype(np.intp)
            return [teams[table.group_of == at] for at in range(len(table.groups))]
        if has_begun:
            advice = f"Add any missing results, or give {option('order')}."
            if table.draw:
                advice = "Write the groups that were drawn into the competition file."
            raise FootyError(f"The results so far do not fix the groups of {table.name}. {advice}")
        return None

    def _suppose_among(self, matches: list[Match]) -> None:
        """Each goes to its pair's next match: at the first-named team, if there is a choice."""
        for supposed in self.supposed.copy():
            open_ = [
                at
                for at, match in enumerate(matches)
                if match.pair == supposed.pair and not (match.is_played or match.is_supposed)
            ]
            if open_:
                at = min(open_, key=lambda at: matches[at].home != supposed.home)
                matches[at] = matches[at].ending_as(supposed)
                self.supposed.remove(supposed)

    def _take_for_round(self, at: int, round_: Round, runs: Runs) -> None:
        sides, is_right = paired(round_, runs), ~is_skipped(round_, runs)
        ties: dict[tuple[int, int], list[Match]] = {}
        busy: set[int] = set()

        def meet(pair: tuple[int, int]) -> Bools:
            if round_.draw is None:
                return np.asarray(is_tie(sides, pair).any(axis=0))
            return np.asarray(np.isin(sides, pair).sum(axis=(0, 1)) == 2)

        # A fixture also shows how lots or a shoot-out fell. So does a supposed result, bar a draw.
        shown = sorted(self.pending, key=lambda match: not match.is_played)
        for match in shown + ([] if round_.draw else self.supposed):
            if match.pair not in ties and not busy & {*match.pair} and self._may_go_on(match):
                has_it = is_right & meet(match.pair)
                if has_it.any():
                    is_right, ties[match.pair] = has_it, []
                    busy.update(match.pair)
            if match.pair in ties and len(ties[match.pair]) < round_.legs and not match.is_supposed:
                ties[match.pair].append(match)
        self._take([match for legs in ties.values() for match in legs])
        if round_.draw is None and is_right.any():
            for home, away in sides[:, :, is_right.argmax()].T.tolist():
                tie = Match(home, away)
                if meet(tie.pair)[is_right].all() and self._is_due(tie, round_):
                    ties.setdefault(tie.pair, [])
        for pair, legs in ties.items():
            self._suppose_in_tie(pair, legs, round_.legs)
        if ties:
            self.rounds[at] = KnownTies.of(ties, round_.legs, len(self.missing))

    def _is_due(self, tie: Match, round_: Round) -> bool:
        """Of a tie that every run has: whether it is certain, or the user takes it to be."""
        if any(supposed.pair == tie.pair for supposed in self.supposed):
            return True
        return self._may_go_on(tie) and not (round_.is_reseeded and self.waiting.any())

    def _suppose_in_tie(self, pair: tuple[int, int], legs: list[Match], most: int) -> None:
        for supposed in [each for each in self.supposed if each.pair == pair]:
            at = sum(match.is_played or match.is_supposed for match in legs)
            if at < most:
                listed = legs[at] if at < len(legs) else supposed
                legs[at : at + 1] = [listed.ending_as(supposed)]
                self.supposed.remove(supposed)

    def _note_unfinished(self, round_: Round, known: KnownTies | None, runs: Runs) -> None:
        seated = np.isin(np.arange(len(self.waiting)), runs.slots[round_.seats])
        self.waiting |= seated & ~known.is_over(round_) if known else seated
