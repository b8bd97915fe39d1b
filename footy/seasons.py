"""Seasons: the years that a label names, and where one season ends and the next begins."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from footy.arrays import Array, Bools, Dates, Ints
from footy.matches import Labels, Matches

UNDATED = "undated"  # the label of a season with neither a name nor dates
SHORTEST_BREAK = 25  # all in days
_LONGEST_BREAK = 240  # within one season
_SHORTEST_SEASON = 200
_NEARLY_A_YEAR = 300
_LONGEST_SEASON = 450
# A season called 2024 may have begun in the summer of 2023, or end in the summer of 2025.
_FURTHEST_FROM_MIDDLE = np.timedelta64(430, "D")

_TWO_YEARS = re.compile(r"(?<![\d/-])(\d{4}|\d\d) ?[-–/_] ?(\d{4}|\d\d)(?![\d/-])")
_ONE_YEAR = re.compile(r"(?<!\d)(18[5-9]\d|19\d\d|20\d\d)(?!\d)")
_JOINED_YEARS = re.compile(r"(\d\d|\d{4})(\d\d|\d{4})")


def full_year(year: int) -> int:
    """Two-digit years run from 1950 to 2049."""
    if year >= 100:
        return year
    return year + (2000 if year < 50 else 1900)


def season_years(label: str) -> tuple[int, int] | None:
    """The first and last year of a label such as 2024-25, "Cup 2024" or 2425."""
    years = _consecutive_years(_TWO_YEARS.search(label))
    if years is None and (found := _ONE_YEAR.search(label)):
        return int(found[1]), int(found[1])
    return years or _consecutive_years(_JOINED_YEARS.fullmatch(label))


def _consecutive_years(found: re.Match[str] | None) -> tuple[int, int] | None:
    if found is None or (int(found[2]) - int(found[1])) % 100 != 1:
        return None
    first = full_year(int(found[1]))
    return (first, first + 1) if 1850 <= first < 2100 else None


def _all_years(labels: Sequence[str]) -> list[tuple[int, int] | None]:
    """Among labels such as 1819 and 2122, 1920 and 2021 are two years each as well."""
    joined = [_consecutive_years(_JOINED_YEARS.fullmatch(label)) for label in labels]
    is_all_joined = all(years for years, label in zip(joined, labels, strict=True) if label)
    if is_all_joined and set(labels) - {"", "2021"}:
        return joined
    return [season_years(label) for label in labels]


def season_middles(seasons: Labels) -> Dates:
    """For each match, the middle of the season that its label names; NaT if it names none."""
    middles = np.full(len(seasons.names), "NaT", "M8[D]")
    for code, years in enumerate(_all_years(seasons.names)):
        if years:
            first, last = years
            middles[code] = f"{first}-07-01" if first == last else f"{last}-01-01"
    return middles[seasons.codes]


def clashing_dates(matches: Matches) -> Bools:
    """Which matches are dated far outside the season that they are labelled with."""
    clashes: Bools = np.abs(matches.dates - season_middles(matches.season)) > _FURTHEST_FROM_MIDDLE
    return clashes


def with_stand_in_dates(matches: Matches) -> Matches:
    """Date each undated match at the middle of its season or, failing that, of all the matches."""
    dates = matches.dates
    if not np.isnat(dates).any():
        return matches
    dates = np.where(np.isnat(dates), season_middles(matches.season), dates)
    known = np.sort(dates[~np.isnat(dates)])
    if len(known):
        dates = np.where(np.isnat(dates), known[len(known) // 2], dates)
    return replace(matches, dates=dates)


def season_labels(matches: Matches) -> Array:
    """A label for each match, which must be in date order: the file's own, or one like 2023-24.

    Matches with no seasonal rhythm, such as internationals, go by calendar year.
    """
    labels = matches.season.texts()
    if all(labels):
        return labels
    labels[:] = np.datetime_as_string(matches.dates, "Y")
    if np.isnat(matches.dates).any() or matches.neutral.mean() > 0.1:
        return np.where(np.isnat(matches.dates), UNDATED, labels)
    for rows in matches.competition.groups().values():
        for season in np.split(rows, _season_starts(matches[rows])):
            first, last = matches.dates[season[[0, -1]]]
            if (last - first).astype(int) <= _LONGEST_SEASON:
                start, end = str(first)[:4], str(last)[:4]
                labels[season] = start if start == end else f"{start}-{end[2:]}"
    return labels


def _season_starts(matches: Matches) -> list[int]:
    """A season starts after a break, if that is long, new teams come in or pairings repeat."""
    days = matches.dates.astype(np.int64)
    pairings = matches.sides[0] * len(matches.teams) + matches.sides[1]
    starts = [0]
    for at in (np.flatnonzero(np.diff(days) >= SHORTEST_BREAK) + 1).tolist():
        so_far, coming = slice(starts[-1], at), slice(at, at + 30)
        has_new_team = not np.isin(matches.sides[:, coming], matches.sides[:, so_far]).all()
        repeats = np.isin(pairings[coming], pairings[so_far]).mean() > 0.5
        # Pairings also repeat after the winter break of a league with four meetings.
        age = days[at] - days[starts[-1]]
        is_new = (has_new_team and age >= _SHORTEST_SEASON) or (repeats and age >= _NEARLY_A_YEAR)
        if is_new or days[at] - days[at - 1] > _LONGEST_BREAK:
            starts.append(at)
    return starts[1:]


def league_seasons(matches: Matches, rows: Ints) -> list[Ints]:
    """Those rows, split by competition and season, each in date order."""
    rows = rows[np.argsort(matches.dates[rows], kind="stable")]
    ordered = with_stand_in_dates(matches[rows])
    by_date = np.argsort(ordered.dates, kind="stable")
    seasons = np.empty(len(rows), np.intp)
    seasons[by_date] = np.unique(season_labels(ordered[by_date]), return_inverse=True)[1]
    codes = ordered.competition.codes.astype(np.intp) * len(rows) + seasons
    return [rows[own] for own in Labels(codes, ()).groups().values()]
