"""Join tables into one set of matches: one name for each team, one row for each match."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from footy.arrays import Ints
from footy.errors import FootyError, counted
from footy.matches import MAX_ROWS, MAX_TEAMS, Labels, Matches
from footy.teams import fold, plain_text


def join(parts: Sequence[tuple[Matches, list[str]]], renamed: Mapping[str, str]) -> Matches:
    """Each part comes with its spellings' keys. A team is shown by its commonest spelling."""
    if sum(len(matches) for matches, _ in parts) > MAX_ROWS:
        raise FootyError(f"Together the files are past the limit of {MAX_ROWS:,} rows.")
    spellings: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for matches, keys in parts:
        for name, key, count in zip(
            matches.teams, keys, matches.appearances().tolist(), strict=True
        ):
            if count:
                spellings[key][plain_text(name)] += count
    if len(spellings) > MAX_TEAMS:
        raise FootyError(f"The files are past the limit of {MAX_TEAMS:,} teams.")
    position = {key: at for at, key in enumerate(spellings)}
    tables = [matches for matches, _ in parts]
    widths = {kind: len(values) for table in tables for kind, values in table.measures.items()}
    return Matches(
        tuple(
            renamed.get(key) or max(names, key=names.__getitem__)
            for key, names in spellings.items()
        ),
        np.hstack([np.array([position.get(k, 0) for k in keys])[m.sides] for m, keys in parts]),
        np.hstack([table.goals for table in tables]),
        np.concatenate([table.dates for table in tables]),
        np.concatenate([table.neutral for table in tables]),
        _join_labels([table.competition for table in tables]),
        _join_labels([table.season for table in tables]),
        {
            kind: np.hstack(
                [t.measures.get(kind, np.full((width, len(t)), np.nan)) for t in tables]
            )
            for kind, width in widths.items()
        },
    )


def _join_labels(parts: Sequence[Labels]) -> Labels:
    found: dict[str, tuple[int, str]] = {}
    codes = [
        np.array([found.setdefault(fold(name), (len(found), name))[0] for name in part.names])[
            part.codes
        ]
        for part in parts
    ]
    return Labels(np.concatenate(codes), tuple(name for _, name in found.values()))


def without_duplicates(matches: Matches, source: Ints) -> tuple[Matches, int, list[str]]:
    """Drop repeats of a date, sides and score, and fixtures whose result is known.

    Undated rows are never repeats. Also gives how many rows went, and notes.
    """
    is_dated, (home, away) = ~np.isnat(matches.dates), matches.sides
    meeting = (matches.dates.view(np.int64) * MAX_TEAMS + home) * MAX_TEAMS + away
    dated, meeting = np.flatnonzero(is_dated), meeting[is_dated]
    ordered = np.sort(meeting)
    repeated = ordered[1:][ordered[1:] == ordered[:-1]]
    if not len(repeated):
        return matches, 0, []
    suspects = np.isin(meeting, repeated)
    goals = np.nan_to_num(matches.goals[:, dated[suspects]], nan=np.inf)
    order = np.lexsort((goals[1], goals[0], meeting[suspects]))
    rows, goals, meeting = dated[suspects][order], goals[:, order], meeting[suspects][order]
    same_meeting = np.append(False, meeting[1:] == meeting[:-1])
    same_score = np.append(False, (goals[:, 1:] == goals[:, :-1]).all(axis=0))
    is_repeat = same_meeting & (same_score | np.isinf(goals[0]))
    kept, repeats = rows[~is_repeat][np.cumsum(~is_repeat)[is_repeat] - 1], rows[is_repeat]
    for values in matches.measures.values():  # a copy may know what the original does not
        fills = np.isnan(values[0, kept]) & ~np.isnan(values[0, repeats])
        values[:, kept[fills]] = values[:, repeats[fills]]
    matches.neutral[kept] |= matches.neutral[repeats]

    notes = []
    if len(repeats):
        notes.append(
            f"Counted once: {counted(len(repeats), 'duplicate row')}, such as "
            f"{describe(matches, repeats[0])}."
        )
    clashes = rows[same_meeting & ~is_repeat & (source[rows] != source[np.roll(rows, 1)])]
    if len(clashes):
        notes.append(
            f"The files give different scores for {counted(len(clashes), 'match')}, such as "
            f"{describe(matches, clashes[0])}. Both are kept, as a rematch would be."
        )
    keep = np.ones(len(matches), bool)
    keep[repeats] = False
    return matches[keep], len(repeats), notes


def describe(matches: Matches, row: int) -> str:
    home, away = (matches.teams[team] for team in matches.sides[:, row])
    return f"{home} v {away}" + f" on {matches.dates[row]}" * bool(~np.isnat(matches.dates[row]))
