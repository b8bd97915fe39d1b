"""One match, once: join rows that are the same match, and keep real rematches."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

import numpy as np

from footy.arrays import Bools, Ints
from footy.matches import Labels, Matches
from footy.reading.joining import Joined
from footy.seasons import league_seasons
from footy.wording import counted

_DAYS = 1 << 18  # more than lie between 1800 and 2200
_MOST_COMPARED = 20
# These say nothing of either side, so they stay as they are when a match is turned round.
_SIDELESS_MEASURES = ("total_odds", "weight")


@dataclass(frozen=True)
class Unique:
    matches: Matches
    duplicates: int
    notes: list[str]


@dataclass
class _Kept:
    """A row that stays, with the occasion on which each table has listed it."""

    row: int
    home: int
    day: int
    is_neutral: bool
    competition: int
    occasions: dict[int, int] = field(default_factory=dict)


def without_duplicates(joined: Joined) -> Unique:
    matches, notes = joined.matches, []
    keep = np.ones(len(matches), bool)
    copies, disputed = _find_copies(joined)
    if copies:
        rows, originals = np.array(list(copies.items())).T
        matches = _with_blanks_filled(matches, originals, rows)
        keep[rows] = False
        notes.append(
            f"Counted once: {counted(len(rows), 'duplicate row')}, such as "
            f"{matches.describe(originals.min())}."
        )
    if disputed:
        firsts, others = np.array(disputed).T
        versions = 1 + np.bincount(firsts, minlength=len(matches))
        versions[others] = versions[firsts]
        weights = matches.weights / versions
        matches = replace(matches, measures={**matches.measures, "weight": weights[None]})
        notes.append(
            f"The files give different scores for {counted(len(set(firsts)), 'match')}, such as "
            f"{' and '.join(map(matches.describe, min(disputed)))}. In a fit, they share one "
            "match's weight."
        )
    undated = _undated_copies(matches, joined.source.codes) if len(joined.source.names) > 1 else []
    if undated:
        keep[undated] = False
        notes.append(
            f"Counted once: {counted(len(undated), 'undated result')} that another table has "
            "with dates."
        )
    moved = _moved_fixtures(matches, keep, joined.is_called_off)
    if len(moved):
        keep[moved] = False
        notes.append(
            f"Left out {counted(len(moved), 'postponed row')} whose match also stands under a "
            f"later date, such as {matches.describe(moved[0])}."
        )
    duplicates = len(copies) + len(undated) + len(moved)
    return Unique(matches[keep] if duplicates else matches, duplicates, notes)


def _suspects(matches: Matches, reach: int) -> Ints:
    """Rows within so many days of another between the same two teams. Undated rows never are."""
    dated = np.flatnonzero(~np.isnat(matches.dates))
    home, away = matches.sides if len(dated) == len(matches) else matches.sides[:, dated]
    pair = np.minimum(home, away) * len(matches.teams) + np.maximum(home, away)
    meetings = pair * _DAYS + matches.dates.view(np.int64)[dated]
    ordered = np.sort(meetings)
    close = np.flatnonzero(ordered[1:] - ordered[:-1] <= reach)
    if not len(close):
        return close
    return dated[np.isin(meetings, np.concatenate([ordered[close], ordered[close + 1]]))]


def _find_copies(joined: Joined) -> tuple[dict[int, int], list[tuple[int, int]]]:
    """Each copy's original, and the pairs of rows in which two files give a match two scores.

    Two files may date a match a day apart, by their time zones, or disagree on who was at home.
    """
    matches = joined.matches
    rows = _suspects(matches, reach=int(len(joined.source.names) > 1))
    rows = rows[np.argsort(~matches.is_played[rows], kind="stable")]  # a fixture joins its result
    copies: dict[int, int] = {}
    disputed = []
    kept: dict[tuple[int, int, int], list[tuple[tuple[float, float], _Kept]]] = defaultdict(list)
    columns = (*matches.sides, matches.dates.view(np.int64), *matches.goals, matches.neutral)
    columns += (matches.competition.codes, joined.source.codes, joined.occasion)
    for row, (home, away, day, scored, conceded, is_neutral, competition, source, occasion) in zip(
        rows.tolist(), zip(*(column[rows].tolist() for column in columns), strict=True), strict=True
    ):
        pair = (min(home, away), max(home, away))
        score = (scored, conceded) if home < away else (conceded, scored)
        new = _Kept(row, home, day, is_neutral, competition, {source: occasion})
        nearby = [
            each for near in (day, day - 1, day + 1) for each in kept[*pair, near][-_MOST_COMPARED:]
        ]
        same = [(its_score, old) for its_score, old in nearby if _is_same_meeting(old, new)]
        is_fixture = scored != scored
        original = next((old for its_score, old in same if is_fixture or its_score == score), None)
        if original is not None:
            original.occasions[source] = occasion
            copies[row] = original.row
            continue
        disputed += [(old.row, row) for _, old in same if source not in old.occasions][:1]
        kept[*pair, day].append((score, new))
    return copies, disputed


def _is_same_meeting(old: _Kept, new: _Kept) -> bool:
    ((source, occasion),) = new.occasions.items()
    if source not in old.occasions:
        return True
    may_be_turned = (old.is_neutral or new.is_neutral) and old.competition == new.competition
    has_same_sides = old.home == new.home or may_be_turned
    return old.occasions[source] == occasion and old.day == new.day and has_same_sides


def _with_blanks_filled(matches: Matches, originals: Ints, copies: Ints) -> Matches:
    """A copy may know what its original does not. Earlier copies are written last, and so win."""
    originals, copies = originals[::-1], copies[::-1]
    is_turned = matches.sides[0, originals] != matches.sides[0, copies]
    measures = {}
    for kind, values in matches.measures.items():
        given = values[:, copies]
        if not kind.startswith(_SIDELESS_MEASURES):
            given = np.where(is_turned, given[::-1], given)
        fills = np.isnan(values[0, originals]) & ~np.isnan(given[0])
        measures[kind] = values.copy()
        measures[kind][:, originals[fills]] = given[:, fills]

    def filled(labels: Labels) -> Labels:
        is_named, codes = labels.where(bool), labels.codes.copy()
        fills = ~is_named[originals] & is_named[copies]
        codes[originals[fills]] = codes[copies[fills]]
        return Labels(codes, labels.names)

    neutral = matches.neutral.copy()
    neutral[originals[matches.neutral[copies]]] = True
    return replace(
        matches,
        neutral=neutral,
        competition=filled(matches.competition),
        season=filled(matches.season),
        round=filled(matches.round),
        measures=measures,
    )


def _undated_copies(matches: Matches, sources: Ints) -> list[int]:
    """The rows of an undated table, such as a grid, if nearly all its results are also dated."""
    is_undated = np.isnat(matches.dates)
    if is_undated.all() or not is_undated.any():
        return []
    results = list(zip(*matches.sides.tolist(), *matches.goals.tolist(), strict=True))
    dated = {results[row] for row in np.flatnonzero(matches.is_played & ~is_undated).tolist()}
    copies = []
    for source in set(sources[is_undated].tolist()) - set(sources[~is_undated].tolist()):
        rows = np.flatnonzero((sources == source) & matches.is_played).tolist()
        repeated = [row for row in rows if results[row] in dated]
        if len(repeated) >= max(3, 0.9 * len(rows)):
            copies += repeated
    return copies


def _moved_fixtures(matches: Matches, keep: Bools, is_called_off: Bools) -> Ints:
    """Postponed or overdue rows that give a pairing more matches than the season's others have."""
    is_open = keep & ~matches.is_played
    if not is_open.any():
        return np.flatnonzero(is_open)
    days = matches.dates.view(np.int64)
    last_result = days[matches.is_played].max(initial=np.iinfo(np.int64).min)
    is_stale = is_open & (is_called_off | (~np.isnat(matches.dates) & (days < last_result)))
    if not is_stale.any():
        return np.flatnonzero(is_stale)
    pairings = matches.sides[0] * len(matches.teams) + matches.sides[1]
    moved = []
    for season in league_seasons(matches, np.flatnonzero(keep)):
        stale = np.flatnonzero(is_stale[season])
        if not len(stale):
            continue
        _, own, counts = np.unique(pairings[season], return_inverse=True, return_counts=True)
        clear = np.delete(counts, own[stale])
        spare = counts - (np.quantile(clear, 0.9, method="lower") if len(clear) else 1)
        last, last_played = np.full((2, len(counts)), -1)
        played = np.flatnonzero(~is_open[season])
        np.maximum.at(last, own, np.arange(len(season)))
        np.maximum.at(last_played, own[played], played)
        for at, row, pairing in zip(stale, season[stale], own[stale], strict=True):
            has_later = at < (last if is_called_off[row] else last_played)[pairing]
            if spare[pairing] > 0 and (has_later or np.isnat(matches.dates[row])):
                spare[pairing] -= 1
                moved.append(row)
    return np.array(sorted(moved), np.intp)
