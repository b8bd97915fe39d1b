"""Join the tables' matches, with one number for each team's name."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from footy.arrays import Array, Bools, Ints
from footy.errors import FootyError
from footy.matches import MAX_TEAMS, Labels, Matches
from footy.reading.rows import Part
from footy.teams import fold, plain_text


@dataclass(frozen=True)
class Joined:
    """The rest are as in `Part`. `source` is each match's table, and `codes` (2, n) has the
    country written beside each side's name, if any table writes them.
    """

    matches: Matches
    source: Labels
    country: Labels
    section: Labels
    codes: tuple[Labels, Labels] | None
    occasion: Ints
    is_called_off: Bools

    def with_matches(self, matches: Matches) -> "Joined":
        return replace(self, matches=matches)


def join(parts: Sequence[Part], renamed: Mapping[str, str]) -> Joined:
    """`renamed` gives the name to show for a key. Otherwise it is the commonest spelling."""
    if len(parts) > 1:
        parts = sorted(parts, key=_precedence)
    tables = [part.matches for part in parts]
    teams, sides = _number_teams(parts, renamed)
    widths = {kind: len(values) for table in tables for kind, values in table.measures.items()}
    measures = {
        kind: _end_to_end(
            [each.measures.get(kind, np.full((width, len(each)), np.nan)) for each in tables]
        )
        for kind, width in sorted(widths.items())
    }
    matches = Matches(
        teams,
        sides,
        _end_to_end([table.goals for table in tables]),
        _end_to_end([table.dates for table in tables]),
        _end_to_end([table.neutral for table in tables]),
        _join_labels([table.competition for table in tables]),
        _join_labels([table.season for table in tables]),
        _join_labels([table.round for table in tables]),
        measures,
    )
    codes = None
    if any(any(part.countries) for part in parts):
        home, away = (
            _join_labels(
                [Labels(part.matches.sides[side], tuple(part.countries)) for part in parts]
            )
            for side in (0, 1)
        )
        codes = (home, away)
    source = np.repeat(np.arange(len(parts)), [len(table) for table in tables])
    return Joined(
        matches,
        Labels(source, tuple(part.report.name for part in parts)),
        _join_labels([part.country for part in parts]),
        _join_labels([part.section for part in parts]),
        codes,
        _end_to_end([part.occasion for part in parts]),
        _end_to_end([part.is_called_off for part in parts]),
    )


def _end_to_end(arrays: Sequence[Array]) -> Array:
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays, axis=-1)


def _precedence(part: Part) -> tuple[object, ...]:
    """Dated tables go by their contents, so that the order of the files changes nothing.

    Undated ones stay as they were given, as that is all that is known of their order.
    """
    matches = part.matches
    first_date = matches.date_range()[0]
    if first_date is None:
        return (1,)
    figures = [values.tobytes() for values in (matches.goals, *matches.measures.values())]
    names = (matches.teams, matches.competition.names, matches.season.names, matches.round.names)
    return (
        0,
        -len(matches.measures),
        first_date,
        -len(matches),
        names,
        figures,
        matches.dates.tobytes(),
    )


def _number_teams(
    parts: Sequence[Part], renamed: Mapping[str, str]
) -> tuple[tuple[str, ...], Ints]:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for part in parts:
        counts = part.matches.appearances().tolist()
        for name, key, count in zip(part.matches.teams, part.keys, counts, strict=True):
            if count:
                spellings[key][plain_text(name)] += count
    if len(spellings) > MAX_TEAMS:
        raise FootyError(f"The files are past the limit of {MAX_TEAMS:,} teams.")
    position = {key: at for at, key in enumerate(spellings)}
    teams = tuple(
        renamed.get(key) or max(names, key=names.__getitem__) for key, names in spellings.items()
    )
    sides = [
        np.array([position.get(key, 0) for key in part.keys], np.intp)[part.matches.sides]
        for part in parts
    ]
    return teams, _end_to_end(sides)


def _join_labels(parts: Sequence[Labels]) -> Labels:
    if len(parts) == 1 and len(parts[0].names) == 1:
        return parts[0]
    found: dict[str, tuple[int, str]] = {}
    codes = []
    for part in parts:
        own = [found.setdefault(fold(name), (len(found), name))[0] for name in part.names]
        codes.append(np.array(own, np.intp)[part.codes])
    return Labels(_end_to_end(codes), tuple(name for _, name in found.values()))
