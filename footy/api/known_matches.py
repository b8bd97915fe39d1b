"""Turn the rows of match files into a competition's known matches."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from footy.arrays import Bools, Ints
from footy.competition.competition import NOBODY, Competition
from footy.competition.known import Match
from footy.competition.labels import is_play_off
from footy.matches import Matches
from footy.options import PathLike
from footy.storage.formats.competition_2 import Fixture
from footy.teams import TeamIndex, fold
from footy.wording import counted, option

_UNDATED = "NaT"
_SEASON = re.compile(r"\d{4}(\W\d{2,4})?")
_MOVED_BY = np.timedelta64(14, "D")  # at most; a later meeting of the pair is another match


def numbers_in(competition: Competition, matches: Matches) -> Ints:
    """Each side's number in the competition, (2, n), or `NOBODY`."""
    numbers = np.full(len(matches.teams), NOBODY)
    for team in np.unique(matches.sides).tolist():
        name = matches.teams[team]
        found = competition.index.get(name, matches.countries.get(name, ""))
        numbers[team] = NOBODY if found is None else found
    return numbers[matches.sides]


def known_matches(matches: Matches, sides: Ints) -> list[Match]:
    """Those whose `sides` both have a number."""
    shoot_outs, walkovers = (
        _winners(matches, sides, measure).tolist() for measure in ("shoot_out", "walkover")
    )
    goals, is_played = matches.goals.T.tolist(), matches.is_played.tolist()
    neutral, play_offs = matches.neutral.tolist(), is_play_off(matches).tolist()
    return [
        Match(
            home,
            away,
            (goals[row][0], goals[row][1]) if is_played[row] else None,
            matches.dates[row],
            neutral[row],
            shoot_out=shoot_outs[row],
            walkover=walkovers[row],
            is_play_off=play_offs[row],
            row=row,
        )
        for row, (home, away) in enumerate(sides.T.tolist())
        if NOBODY not in (home, away) and home != away
    ]


def _winners(matches: Matches, sides: Ints, measure: str) -> Ints:
    won = matches.measures.get(measure, np.zeros(sides.shape)) == 1
    return np.select(list(won), list(sides), NOBODY)


def with_shoot_outs(
    known: Sequence[Match], matches: Matches, path: PathLike | None, encoding: str | None
) -> list[Match]:
    """With the winners that a file of shoot-outs gives. The matches are rows of `matches`."""
    if path is None:
        return list(known)
    from footy.reading.shoot_outs import read_shoot_outs  # this imports pandas

    index = TeamIndex(matches.teams, [matches.countries.get(team, "") for team in matches.teams])
    winners = {
        (str(date), frozenset((index.get(home), index.get(away)))): index.get(winner)
        for date, home, away, winner in read_shoot_outs(path, encoding)
    }
    found = []
    for match in known:
        home, away = matches.sides[:, match.row].tolist()
        pair = frozenset((home, away))
        winner = winners.get((str(match.date), pair), winners.get((_UNDATED, pair)))
        if winner is not None:
            match = match._replace(shoot_out=match.home if winner == home else match.away)
        found.append(match)
    return found


def listed_matches(cup: Competition, fixtures: Sequence[Fixture]) -> list[Match]:
    """The fixtures that a competition file gives a date, and perhaps a score."""
    matches = []
    for home, away, *known in fixtures:
        sides = (cup.index.find(team, cup.name) for team in (home, away))
        match = Match(next(sides), next(sides))
        if len(known) > 1:
            scored, conceded = map(float, str(known[1]).split("-"))
            match = match._replace(goals=(scored, conceded))
        if known:
            matches.append(match._replace(date=np.datetime64(str(known[0]))))
    return matches


def with_listed(own: Sequence[Match], listed: Sequence[Match]) -> list[Match]:
    """Both in date order, where the user's row of a listed match takes its place."""
    left, matches = {(match.home, match.away): match for match in listed}, []
    for match in own:
        same = left.get((match.home, match.away))
        if same is not None and not abs(match.date - same.date) > _MOVED_BY:
            is_news = match.is_played or not same.is_played
            del left[match.home, match.away]
            match = match._replace(date=same.date) if np.isnat(match.date) else match
            match = match if is_news else same
        matches.append(match)
    matches += left.values()
    order = np.argsort(np.array([match.date for match in matches], "M8[D]"), kind="stable")
    return [matches[at] for at in order]


def as_known_on(day: np.datetime64 | None, known: Sequence[Match]) -> list[Match]:
    """Results from that day on, and those with no date, become fixtures."""
    if day is None:
        return list(known)
    return [
        match if match.date < day else match._replace(goals=None, shoot_out=NOBODY, walkover=NOBODY)
        for match in known
    ]


def mens_matches(matches: Matches, sections: Mapping[str, str], notes: list[str]) -> Matches:
    """`sections` has that of each team that is not a men's first team."""
    is_other = np.array([team in sections for team in matches.teams])[matches.sides[0]]
    if is_other.any():
        others = sorted({sections[matches.teams[team]] for team in matches.sides[0, is_other]})
        notes.append(
            f"Left out {counted(is_other.sum(), 'match')} ({', '.join(others)}), as this "
            "competition is for men's first teams."
        )
    return matches[~is_other]


def _is_short_for(label: str, whole: str) -> bool:
    """As "UCL", "CL" and "Champions League 2026-27" are for "UEFA Champions League"."""
    own, words = (re.findall(r"\w+", _SEASON.sub("", fold(text))) for text in (label, whole))
    if len(own) == 1 and len(own[0]) > 1:
        return "".join(word[0] for word in words).endswith(own[0])
    return len(own) > 1 and own == words[-len(own) :]


def _may_be_labelled_as(cup: Competition, matches: Matches, sides: Ints) -> Bools:
    """Rows with no label or the cup's. If none has the cup's, all but the domestic ones."""
    labels, whole = matches.competition, cup.label or ""
    is_blank = ~labels.where(bool)
    is_named = labels.where(lambda name: fold(name) == fold(whole) or _is_short_for(name, whole))
    if is_named.any():
        return is_named | is_blank
    if len(set(cup.countries) - {""}) < 2:
        return np.ones(len(matches), bool)
    home, away = np.array(cup.countries)[sides]
    is_abroad = (sides != NOBODY).all(axis=0) & (home != away)
    is_at_home = (sides != NOBODY).all(axis=0) & (home == away)
    domestic = np.setdiff1d(labels.codes[is_at_home], labels.codes[is_abroad])
    return is_blank | ~np.isin(labels.codes, domestic)


def cup_rows(cup: Competition, matches: Matches, sides: Ints) -> Bools:
    """Those between two entrants, within the dates and, if the file uses it, under the label."""
    inside = np.ones(len(matches), bool)
    if cup.start:
        inside &= ~(matches.dates < np.datetime64(cup.start))
    if cup.end:
        inside &= ~(matches.dates > np.datetime64(cup.end))
    if cup.label:
        inside &= _may_be_labelled_as(cup, matches, sides)
    is_own: Bools = inside & (sides != NOBODY).all(axis=0)
    # In a file of this cup alone, a stranger is more likely a slip than another tournament.
    if 2 * (is_own & matches.is_played).sum() >= matches.is_played.sum():
        strangers = matches.sides[(sides == NOBODY) & inside & matches.is_played]
        if len(strangers):
            raise cup.index.unknown(
                matches.teams[strangers[0]],
                cup.name,
                f"Correct the results, or use {option('alias')}.",
            )
    return is_own
