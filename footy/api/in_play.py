"""Where a match stands, and so which goals are still to come."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple, TypedDict

from footy.arrays import Ints
from footy.errors import UsageError
from footy.options import About
from footy.probability.clock import FULL_TIME, LONGEST_STOPPAGE, in_extra_time, in_play
from footy.probability.grid import GoalRates, ScoreGrid
from footy.wording import option

Score = str | tuple[int, int]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class InPlay:
    """During the match"""

    score: Annotated[Score | None, About("The score so far, for live chances.", "1-0")] = None
    minute: Annotated[
        float | None, About("The minute of play. 45 is half-time; 91 to 100 are stoppage.", "N")
    ] = None


class Live(TypedDict):
    """In `extra_time`, a forecast's results and scores are those at the end of it."""

    minute: float
    extra_time: bool
    home_goals: int
    away_goals: int


class Moment(NamedTuple):
    """`aggregate` is the score with any first leg added."""

    is_live: bool
    minute: float
    score: tuple[int, int]
    aggregate: tuple[int, int]
    is_extra_time: bool = False

    @property
    def live(self) -> Live | None:
        if not self.is_live:
            return None
        home, away = self.score
        return Live(
            minute=self.minute, extra_time=self.is_extra_time, home_goals=home, away_goals=away
        )

    def to_come(self, rates: GoalRates) -> GoalRates:
        """From a whole match's rates, those for the rest of normal time or of extra time."""
        if self.is_extra_time:
            return in_extra_time(rates, self.minute, self.aggregate)
        return in_play(rates, self.minute, self.score, self.aggregate)

    def grids(self, rates: GoalRates) -> Iterator[tuple[Ints, ScoreGrid]]:
        return self.to_come(rates).grids(self.score)


KICK_OFF = Moment(is_live=False, minute=0, score=(0, 0), aggregate=(0, 0))


def moment_of(options: InPlay, first_leg: Score | None = None) -> Moment:
    if options.score is not None and options.minute is None:
        raise UsageError(f"{option('score')} needs {option('minute')}.")
    now, leg = goals_in("score", options.score), goals_in("first_leg", first_leg)
    aggregate = (now[0] + leg[0], now[1] + leg[1])
    return Moment(options.minute is not None, options.minute or 0, now, aggregate)


def in_extra_time_at(moment: Moment, is_tie: bool) -> Moment:
    if not moment.is_live:
        raise UsageError(f"{option('extra_time')} needs {option('minute')}.")
    if not is_tie:
        raise UsageError(
            f"Without {option('knockout')} or {option('first_leg')} there is no extra time, and "
            f"{option('minute')} is from 0 to {FULL_TIME + LONGEST_STOPPAGE}."
        )
    now, lead = moment.score, moment.aggregate[0] - moment.aggregate[1]
    # The side ahead must have scored its whole lead in this match, and since minute 90.
    if moment.minute >= FULL_TIME and abs(lead) > now[lead < 0] * (moment.minute > FULL_TIME):
        raise UsageError(
            f"Extra time needs a tie that was level after 90 minutes, which {now[0]}-{now[1]} in "
            f"minute {moment.minute:g} rules out. {option('score')} is this match's, with any "
            "goals in extra time."
        )
    return moment._replace(is_extra_time=True)


def goals_in(parameter: str, score: Score | None) -> tuple[int, int]:
    if score is None:
        return 0, 0
    from footy.reading.scores import read_score

    text = score if isinstance(score, str) else "-".join(map(str, score))
    try:
        found = read_score(text)
        return int(found.first), int(found.second)
    except ValueError:
        raise UsageError(f"{option(parameter)} needs a score such as 2-1, not '{text}'.") from None
