"""Pick a cup's own results out of match files."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from footy.api.cup.names import entrant_meant, unknown_entrants
from footy.api.simulation.known_matches import known_matches, numbers_in, with_shoot_outs
from footy.arrays import Bools, Ints
from footy.competition.competition import NOBODY, Competition
from footy.competition.known import Match
from footy.matches import Matches
from footy.options import PathLike
from footy.reading.options import Reading, Source
from footy.teams import fold
from footy.wording import counted, listed

_SEASON = re.compile(r"\d{4}(\W\d{2,4})?")


def cup_results(
    cup: Competition,
    fixtures: Sequence[Match],
    results: Source,
    shootouts: PathLike | None,
    reading: Reading,
    notes: list[str],
    is_for_men: bool,
) -> tuple[list[Match], Matches]:
    """With the rows that they come from. `fixtures` are those that the cup lists with a date."""
    from footy.reading.extras import Extras  # these import pandas, which a cup can do without
    from footy.reading.known_days import KnownDays
    from footy.reading.reader import read_matches

    days = None
    if cup.start and cup.end:
        match_days = np.array([match.date for match in fixtures], "M8[D]")
        days = KnownDays(cup.name, np.datetime64(cup.start), np.datetime64(cup.end), match_days)
    data = read_matches(results, reading, Extras(measures=False, days=days))
    rows = data.matches[np.argsort(data.matches.dates, kind="stable")]
    if is_for_men:
        rows = _mens_matches(rows, data.sections, notes)
    sides = numbers_in(cup, rows)
    inside = _may_belong(cup, rows, sides)
    sides = _with_other_names(cup, rows, sides, inside, notes)
    is_own = inside & (sides != NOBODY).all(axis=0)
    matches = [match.with_forfeit() for match in known_matches(rows[is_own], sides[:, is_own])]
    used, unused = rows[is_own].is_played.sum(), np.flatnonzero(~is_own & rows.is_played)
    notes += data.notes
    if used and len(unused):
        notes.append(
            f"Used {counted(used, 'result')}. Left out {len(unused):,} outside {cup.name}'s dates, "
            f"teams or name, such as {rows.describe(unused[-1])}."
        )
    if not used:
        notes.append(f"No result in {data.name} belongs to {cup.name}.")
    return with_shoot_outs(matches, rows[is_own], shootouts, reading.encoding), rows[is_own]


def _mens_matches(matches: Matches, sections: Mapping[str, str], notes: list[str]) -> Matches:
    """`sections` has that of each team that is not a men's first team."""
    is_other = np.array([team in sections for team in matches.teams])[matches.sides[0]]
    if is_other.any():
        others = sorted({sections[matches.teams[team]] for team in matches.sides[0, is_other]})
        notes.append(
            f"Left out {counted(is_other.sum(), 'match')} ({', '.join(others)}), as this "
            "competition is for men's first teams."
        )
    return matches[~is_other]


def _may_belong(cup: Competition, matches: Matches, sides: Ints) -> Bools:
    """The rows within the dates and, if the file uses it, under the label."""
    inside = np.ones(len(matches), bool)
    if cup.start:
        inside &= ~(matches.dates < np.datetime64(cup.start))
    if cup.end:
        inside &= ~(matches.dates > np.datetime64(cup.end))
    if cup.label:
        inside &= _may_be_labelled_as(cup, matches, sides)
    return inside


def _with_other_names(
    cup: Competition, matches: Matches, sides: Ints, inside: Bools, notes: list[str]
) -> Ints:
    """In a file of this cup alone, a stranger is a short name or a slip, not another tournament."""
    is_result = inside & matches.is_played
    strangers = dict.fromkeys(matches.sides.T[((sides == NOBODY) & is_result).T].tolist())
    meant = {team: entrant_meant(cup, matches.teams[team]) for team in strangers}
    short = {team: entrant for team, entrant in meant.items() if entrant is not None}
    widened = sides.copy()
    for team, entrant in short.items():
        widened[matches.sides == team] = entrant
    is_entrant, results = widened[:, is_result] != NOBODY, matches.is_played.sum()
    if 2 * is_entrant.all(axis=0).sum() < results and is_entrant.any(axis=0).sum() < results:
        return sides
    if unknown := [matches.teams[team] for team in strangers if team not in short]:
        raise unknown_entrants(cup, unknown)
    if short:
        read = (f"{matches.teams[team]} as {cup.teams[at]}" for team, at in short.items())
        notes.append(f"Read {listed(read, len(short))}, as no other entrant fits.")
    return widened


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


def _is_short_for(label: str, whole: str) -> bool:
    """As "UCL", "CL" and "Champions League 2026-27" are for "UEFA Champions League"."""
    own, words = (re.findall(r"\w+", _SEASON.sub("", fold(text))) for text in (label, whole))
    if len(own) == 1 and len(own[0]) > 1:
        return "".join(word[0] for word in words).endswith(own[0])
    return len(own) > 1 and own == words[-len(own) :]
