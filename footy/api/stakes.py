"""What `season` and `simulate` share: play from what is known, and say what is at stake."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Annotated, TypedDict

import numpy as np

from footy.api.result import Cell, Result, flat
from footy.arrays import Dates, Floats, Ints, Progress
from footy.competition.certainty import HAIR, Possible
from footy.competition.competition import Competition
from footy.competition.importance import Swing
from footy.competition.known import Match
from footy.competition.replay import Replay, replay
from footy.competition.runner import Outcome, simulate
from footy.competition.sampling import RatingSampler
from footy.errors import UsageError
from footy.options import About, as_texts
from footy.teams import TeamIndex, plain_text
from footy.wording import listed, option

_SUPPOSITION = re.compile(
    r"(.+?) (?:(\d{1,3}) ?[-–:] ?(\d{1,3})|(beat|draw|lose)s?(?: with| to)?) (.+)", re.IGNORECASE
)
_RESULTS = {"beat": 1, "draw": 0, "lose": -1}
_MOST_PROVED = 12  # matches, each of whose results is replayed to see what it makes certain
_MOST_DAYS = 40
_TIMELINE_SHARE, _FEWEST_TIMELINE_RUNS = 0.1, 2_000


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Stakes:
    """What is at stake"""

    suppose: Annotated[
        str | Sequence[str] | None,
        About(
            "Take a coming match to end so, without refitting: 'Spain 2-0 Japan', 'Spain beats "
            "Japan' or 'Spain draws Japan'.",
            "RESULT",
        ),
    ] = None
    importance: Annotated[
        bool, About("Also rank the coming matches by how far they swing each outcome.")
    ] = False
    timeline: Annotated[bool, About("Also show how the chances have moved.")] = False

    is_timeline_optional = False  # whether to do without it where the results give none

    def wants_timeline(self, situation: "Situation") -> bool:
        return self.timeline and (situation.has_timeline or not self.is_timeline_optional)


class MatchImportance(TypedDict):
    """The `team`'s chance of the `outcome` after each result; None if no run had that result."""

    home: str
    away: str
    date: str | None
    team: str
    outcome: str
    if_home_win: float | None
    if_draw: float | None
    if_away_win: float | None
    swing: float


class PastChances(TypedDict):
    """From the results before `date`. It also has the keys of the team's present chances."""

    date: str
    team: str


@dataclass(frozen=True, kw_only=True, eq=False)
class CompetitionForecast(Result):
    """`pairings` has the ties that are certain, and `next_ties` those of them still to be played.

    The CSV is `timeline` or else `importance`, if either was asked for.
    """

    competition: str
    runs: int
    played: int
    supposed: list[str]
    pairings: dict[str, list[list[str]]]
    next_ties: dict[str, list[list[str]]]
    importance: list[MatchImportance] | None
    timeline: list[PastChances] | None

    main_table = "teams"

    def rows(self) -> list[dict[str, Cell]]:
        asked_for = self.importance if self.timeline is None else self.timeline
        return super().rows() if asked_for is None else [flat(row) for row in asked_for]


@dataclass(frozen=True)
class Situation:
    """A competition, and all that is known or supposed of it."""

    competition: Competition
    matches: Sequence[Match]
    supposed: Sequence[Match]
    orders: Sequence[Ints]
    deductions: Floats
    is_strict: bool

    @cached_property
    def replayed(self) -> Replay:
        return replay(
            self.competition,
            self.matches,
            self.supposed,
            self.orders,
            self.deductions,
            self.is_strict,
        )

    @cached_property
    def possible(self) -> Possible:
        return Possible(self.competition, self.replayed)

    def play(
        self,
        sampler: RatingSampler,
        runs: int,
        seed: int,
        progress: Progress | None = None,
        with_importance: bool = False,
    ) -> Outcome:
        known = self.replayed.known
        outcome = simulate(self.competition, known, sampler, runs, seed, progress, with_importance)
        return self.possible.applied_to(outcome)

    def pairings(self, only_to_play: bool = False) -> dict[str, list[list[str]]]:
        names = self.competition.names
        return {
            name: [[names[team] for team in tie] for tie in ties]
            for name, ties in self.possible.pairings(only_to_play).items()
        }

    def notes(self) -> list[str]:
        names = self.competition.names
        ties = [f"{names[one]} v {names[other]}" for one, other in self.possible.open_shoot_outs()]
        if not ties:
            return []
        return [
            f"Nothing shows who won the shoot-out in {listed(ties)}, so it is a coin toss. Write "
            f"it in the score, as in 1-1 (4-3 pens), or give {option('shootouts')}."
        ]

    def suppositions(self) -> list[str]:
        texts, verbs = [], {1: "beats", 0: "draws with", -1: "loses to", None: ""}
        for match in self.supposed:
            ending = "{:.0f}-{:.0f}".format(*match.goals) if match.goals else verbs[match.result]
            home, away = (self.competition.teams[team] for team in (match.home, match.away))
            texts.append(f"{home} {ending} {away}")
        return texts

    def importance(
        self, outcome: Outcome, outcomes: Collection[str]
    ) -> list[MatchImportance] | None:
        """The swings in those outcomes, if they were counted."""
        if outcome.importance is None:
            return None
        swings = [swing for swing in outcome.importance.swings() if swing.outcome in outcomes]
        extreme = [(each.home, each.away) for each in swings if np.isin(each.chances, (0, 1)).any()]
        to_prove = list(dict.fromkeys(extreme))[:_MOST_PROVED]

        @cache
        def after(home: int, away: int, result: int) -> Possible:
            match = Match(home, away, result=result, is_supposed=True)
            return replace(self, supposed=[*self.supposed, match]).possible

        return [self._row(each, after if each[:2] in to_prove else None) for each in swings]

    def _row(
        self, swing: Swing, after: Callable[[int, int, int], Possible] | None
    ) -> MatchImportance:
        names, zones = self.competition.names, {**self.competition.rounds, **self.competition.zones}
        chances: list[float | None] = []
        for result, share in zip((1, 0, -1), swing.chances.tolist(), strict=True):
            if after and share in (0, 1):
                shares = np.full(len(self.competition.teams), share)
                possible = after(swing.home, swing.away, result)
                chances.append(
                    float(possible.zone_chances(zones[swing.outcome], shares)[swing.team])
                )
            else:
                chances.append(None if np.isnan(share) else min(max(share, HAIR), 1 - HAIR))
        return MatchImportance(
            home=names[swing.home],
            away=names[swing.away],
            date=None if np.isnat(swing.date) else str(swing.date),
            team=names[swing.team],
            outcome=swing.outcome,
            if_home_win=chances[0],
            if_draw=chances[1],
            if_away_win=chances[2],
            swing=swing.size,
        )

    @cached_property
    def result_days(self) -> Dates:
        used = [match.date for match in self.replayed.known.matches() if match.is_played]
        return np.unique(np.array(used, "M8[D]"))

    @property
    def has_timeline(self) -> bool:
        return len(self.result_days) > 0 and not np.isnat(self.result_days).any()

    def timeline_days(self) -> Dates:
        """The day of the first result, and the day after each spell of results."""
        days = self.result_days
        if not self.has_timeline:
            raise UsageError(f"{option('timeline')} needs results so far, each with its date.")
        after = days + np.timedelta64(1, "D")
        if len(after) > _MOST_DAYS:  # the last of each week, which runs from Tuesday
            weeks = (days - np.datetime64("1970-01-06")).astype(int) // 7
            after = after[np.append(np.diff(weeks) > 0, True)]
        kept = np.linspace(len(after) - 1, 0, min(len(after), 2 * _MOST_DAYS)).round().astype(int)
        return np.append(days[0], after[kept[::-1]])


def timeline_runs(runs: int) -> int:
    """For each earlier day."""
    return min(runs, max(_FEWEST_TIMELINE_RUNS, int(runs * _TIMELINE_SHARE)))


def supposed_matches(suppose: str | Sequence[str] | None, index: TeamIndex) -> list[Match]:
    matches = []
    for text in as_texts(suppose):
        found = _SUPPOSITION.fullmatch(plain_text(text[:300]))
        if not found or found[5].startswith("("):
            raise UsageError(
                f'{option("suppose")} takes "Spain 2-0 Japan", "Spain beats Japan" or "Spain '
                f"draws Japan\", not '{text}'."
            )
        home, away = (
            index.find(name, "the competition", f"Check {option('suppose')}.")
            for name in (found[1], found[5])
        )
        if home == away:
            raise UsageError(f"{option('suppose')} needs two different teams, not '{text}'.")
        goals = (float(found[2]), float(found[3])) if found[2] else None
        result = None if goals else _RESULTS[found[4].lower()]
        matches.append(Match(home, away, goals, result=result, is_supposed=True))
    return matches


def deductions_of(points: dict[str, int], teams: Sequence[str]) -> Floats:
    """From points by the teams' own names."""
    return np.array([points.get(team, 0) for team in teams], np.float32)
