"""The matches that a cup's file lists, and how the user's rows take their places."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from footy.competition.competition import Competition
from footy.competition.known import Match
from footy.storage.formats.competition_2 import Fixture
from footy.wording import counted, listed

_MOVED_BY = np.timedelta64(14, "D")  # at most; a later meeting of the pair is another match


def listed_matches(cup: Competition, fixtures: Sequence[Fixture]) -> list[Match]:
    """With the date and the score, where the file gives them."""
    matches = []
    for home, away, *known in fixtures:
        sides = (cup.index.find(team, cup.name) for team in (home, away))
        match = Match(next(sides), next(sides))
        if len(known) > 1:
            scored, conceded = map(float, str(known[1]).split("-"))
            match = match._replace(goals=(scored, conceded))
        matches.append(match._replace(date=np.datetime64(str(known[0]))) if known else match)
    return matches


def at_listed_venues(
    cup: Competition, own: Sequence[Match], fixtures: Sequence[Match], notes: list[str]
) -> list[Match]:
    """Turn round each row that has a listed match the other way. Each team keeps its goals."""
    matches, rows_of, turned = list(own), defaultdict(list), []
    for at, match in enumerate(own):
        rows_of[match.pair].append(at)
    hosted = {(fixture.home, fixture.away) for fixture in fixtures}
    for fixture in fixtures:
        rows = [at for at in rows_of[fixture.pair] if _may_be(own[at], fixture)]
        if not rows or (fixture.away, fixture.home) in hosted:
            continue
        if np.isnat(own[rows[0]].date):  # so the first need not be the earliest
            rows.sort(key=lambda at: own[at].home != fixture.home)
        match = own[rows[0]]
        is_another = np.isnat(match.date) and fixture.goals not in (None, match.turned().goals)
        if match.home != fixture.home and not is_another:
            matches[rows[0]] = match.turned()
            if match.is_played and not (match.neutral or cup.tables[0].is_neutral):
                turned.append(f"{_in_words(cup, match)} as {_in_words(cup, match.turned())}")
    if turned:
        notes.append(
            f"The fixtures have the other team at home in {counted(len(turned), 'result')}. Read "
            f"{listed(turned)}. If the names were swapped and the goals were not, correct the file."
        )
    return matches


def _may_be(match: Match, fixture: Match) -> bool:
    return not abs(match.date - fixture.date) > _MOVED_BY


def _in_words(cup: Competition, match: Match) -> str:
    scored, conceded = match.goals or (0, 0)
    return f"{cup.teams[match.home]} {scored:.0f}-{conceded:.0f} {cup.teams[match.away]}"


def with_listed(own: Sequence[Match], dated: Sequence[Match]) -> list[Match]:
    """Both in date order, where the user's row of a listed match takes its place."""
    left, matches = {(match.home, match.away): match for match in dated}, []
    for match in own:
        same = left.get((match.home, match.away))
        if same is not None and _may_be(match, same):
            is_news = match.is_played or not same.is_played
            del left[match.home, match.away]
            match = match._replace(date=same.date) if np.isnat(match.date) else match
            match = match if is_news else same
        matches.append(match)
    matches += left.values()
    order = np.argsort(np.array([match.date for match in matches], "M8[D]"), kind="stable")
    return [matches[at] for at in order]
