"""Pick a cup's matches out of a results file."""

from dataclasses import dataclass

import numpy as np

from footy.arrays import Bools, Floats, Ints
from footy.competition.competition import Competition
from footy.errors import FootyError
from footy.matches import Matches
from footy.teams import TeamIndex, fold
from footy.wording import option

UNKNOWN = -1
_FORFEIT_GOALS = 3  # as FIFA's and UEFA's disciplinary codes score a forfeit


@dataclass(frozen=True)
class Played:
    """`group_goals` has (2, matches) for each group, NaN where a match is still to play.

    The rest follow each team's knock-out matches in turn, (teams, turns): whom it met, the
    goals for and against (with a leading axis of 2), who won any shoot-out, and if it hosted.
    """

    group_goals: list[Floats]
    opponents: Ints
    goals: Floats
    shoot_out_winners: Ints
    hosted: Bools
    count: int
    last_date: str


def misfit(competition: Competition, home: int, away: int, cause: str) -> FootyError:
    return FootyError(
        f"The result of {competition.teams[home]} v {competition.teams[away]} does not fit "
        f"{competition.name}: {cause}. Check for wrong, repeated or missing results."
    )


def find_played(
    competition: Competition,
    results: Matches | None,
    shoot_outs: list[tuple[np.datetime64, str, str, str]],
) -> Played:
    index, size = TeamIndex(competition.teams), len(competition.teams)
    group_goals = [np.full(group.sides.shape, np.nan) for group in competition.groups]
    open_fixtures: dict[tuple[int, int], list[tuple[Floats, int]]] = {}
    for group, goals in zip(competition.groups, group_goals, strict=True):
        for column, (home, away) in enumerate(group.teams[group.sides].T.tolist()):
            open_fixtures.setdefault((home, away), []).append((goals, column))
    turns = sum(round_.legs for round_ in competition.rounds) + 2
    opponents, winners = np.full((2, size, turns), UNKNOWN)
    knock_out_goals, taken = np.full((2, size, turns), np.nan), np.zeros(size, np.intp)
    hosted = np.zeros((size, turns), bool)
    kicks = {
        (str(date), frozenset((index.get(home), index.get(away)))): index.get(winner)
        for date, home, away, winner in shoot_outs
        if index.get(winner) is not None
    }
    rows = [] if results is None else _rows(competition, results, index)
    for date, home, away, score in rows:
        for pair, turned in (((home, away), score), ((away, home), score[::-1])):
            if open_fixtures.get(pair):
                goals, column = open_fixtures[pair].pop(0)
                goals[:, column] = turned
                break
        else:
            if max(taken[home], taken[away]) >= turns - 2:
                raise misfit(competition, home, away, "there are more matches than rounds")
            teams = frozenset((home, away))
            winner = kicks.get((date, teams), kicks.get(("NaT", teams)))
            for team, other, turned in ((home, away, score), (away, home, score[::-1])):
                opponents[team, taken[team]] = other
                knock_out_goals[:, team, taken[team]] = turned
                winners[team, taken[team]] = UNKNOWN if winner is None else winner
                hosted[team, taken[team]] = team == home
                taken[team] += 1
    for group, goals in zip(competition.groups, group_goals, strict=True):
        early = group.teams[taken[group.teams] > 0]
        if len(early) and np.isnan(goals).any():
            team = early[0]
            cause = f"it is not a group match still to play, and group {group.name} is unfinished"
            raise misfit(competition, team, opponents[team, 0], cause)
    return Played(
        group_goals,
        opponents,
        knock_out_goals,
        winners,
        hosted,
        len(rows),
        rows[-1][0] if rows else "",
    )


def _rows(
    competition: Competition, results: Matches, index: TeamIndex
) -> list[tuple[str, int, int, Floats]]:
    """Results between two entrants, within the dates and, if the file uses it, under the label."""
    results = results.in_order(results.is_played)
    inside = np.ones(len(results), bool)
    if competition.start:
        inside &= ~(results.dates < np.datetime64(competition.start))
    if competition.end:
        inside &= ~(results.dates > np.datetime64(competition.end))
    labels = [fold(name) for name in results.competition.names]
    if competition.label and fold(competition.label) in labels:
        inside &= np.isin(np.array(labels), ["", fold(competition.label)])[
            results.competition.codes
        ]
    found = [index.get(name) for name in results.teams]
    sides = np.array([UNKNOWN if team is None else team for team in found], np.intp)[results.sides]
    entrants = (sides != UNKNOWN).sum(axis=0)
    # In a file of this cup alone, a stranger is more likely a slip than another tournament.
    if len(results) and (inside & (entrants == 2)).mean() >= 0.5:
        strangers = results.sides[(sides == UNKNOWN) & inside]
        if len(strangers):
            raise index.unknown(
                results.teams[strangers[0]],
                competition.name,
                f"Correct the results, or use {option('alias')}.",
            )
    goals = _with_forfeits(results)
    return [
        (str(results.dates[row]), int(sides[0, row]), int(sides[1, row]), goals[:, row])
        for row in np.flatnonzero(inside & (entrants == 2))
    ]


def _with_forfeits(results: Matches) -> Floats:
    """The goals, with a score for each walkover that the file gives none."""
    if "walkover" not in results.measures:
        return results.goals
    has_no_score = results.is_walkover & ~results.goals.any(axis=0)
    return np.where(has_no_score, _FORFEIT_GOALS * results.measures["walkover"], results.goals)
