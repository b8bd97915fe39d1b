"""Whether a column's contents suit a role. A guess must also survive the rest of the file."""

import re
from collections.abc import Callable

import numpy as np

from footy.reading import cells
from footy.reading.date_spellings import MONTHS, looks_like_date, spelling_of
from footy.reading.match_lines import read_match_line
from footy.reading.scores import CLOCK, is_score
from footy.reading.table import Table
from footy.seasons import season_years
from footy.teams import fold

_PAIR = re.compile(r"\d ?[-–:] ?\d")
_MOST_STATUSES = 15
_UNIX_TIMES = (3e8, 2.6e9)  # 1979 to 2052
# What a win, a draw and a defeat look like as league points or as flags.
_RESULT_CODES = (
    {(3, 0), (1, 1), (0, 3)},
    {(2, 0), (1, 1), (0, 2)},
    {(1, 0), (0, 0), (0, 1)},
    {(1, -1), (0, 0), (-1, 1)},
    {(1, 0), (0.5, 0.5), (0, 1)},
)


def is_name(cell: str) -> bool:
    return not (cells.is_number(cell) or looks_like_date(cell) or is_score(cell))


def _is_match(cell: str) -> bool:
    match = read_match_line(cell)
    return match is not None and is_name(match.home) and is_name(match.away)


def _is_date(cell: str) -> bool:
    """Under a header that suggests a date, a large number or a date with no year will do."""
    spelt = spelling_of(cell)
    return spelt.kind != "unreadable" and (
        spelt.kind != "count" or abs(float(spelt.fields)) > 9_999
    )


_CELL_TESTS: dict[str, Callable[[str], bool]] = {
    "home": is_name,
    "away": is_name,
    "match": _is_match,
    "home_goals": cells.is_number,
    "away_goals": cells.is_number,
    "home_kicks": cells.is_number,
    "away_kicks": cells.is_number,
    "kicks": is_score,
    "score": is_score,
    "extra_time_score": is_score,
    "date": _is_date,
    "day": lambda cell: 1 <= cells.number(cell) <= 31,
    "month": lambda cell: 1 <= cells.number(cell) <= 12 or fold(cell).rstrip(".") in MONTHS,
    "year": lambda cell: cells.is_number(cell) or season_years(cell) is not None,
    "neutral": lambda cell: cells.flag(cell) is not None,
    "home_advantage": lambda cell: cells.flag(cell) is not None,
    **dict.fromkeys(
        ("home_odds", "draw_odds", "away_odds"), lambda cell: abs(cells.number(cell)) > 1
    ),
}


def filled_cells(table: Table, position: int) -> list[str]:
    """A column's first cells that say something. Fixtures may come first, and leave it blank."""
    filled = [cell for cell in table.sample(position) if not cells.is_blank(cell)]
    if filled:
        return filled
    return [cell for cell in table.column(position).texts[:200] if not cells.is_blank(cell)]


def suits(table: Table, role: str, position: int, if_empty: bool = False) -> bool:
    """Whether most of the column's first cells could be of that role."""
    if role == "status":
        filled = filled_cells(table, position)
        if len(table.column(position).texts) <= _MOST_STATUSES and _most(filled, is_name):
            return True
        return not filled or _most(filled, lambda cell: cells.status(cell) != cells.Status.UNKNOWN)
    if role not in _CELL_TESTS:
        return True
    filled = filled_cells(table, position)
    return _most(filled, _CELL_TESTS[role]) if filled else if_empty


def _most(texts: list[str], test: Callable[[str], object]) -> bool:
    passing = {text for text in set(texts) if test(text)}
    return 2 * sum(text in passing for text in texts) > len(texts)


def holds_result_codes(table: Table, position: int) -> bool:
    """A result column of H, D and A, of 1, X and 2, or of the winner's name, is not a score."""
    filled = [cell.strip() for cell in filled_cells(table, position)]
    is_code = re.compile(r"-?\d|\D+").fullmatch
    return bool(filled) and all(is_code(cell) and not is_score(cell) for cell in filled)


def could_be_scores(table: Table, position: int) -> bool:
    """Not seasons such as 24-25, times of day, or one value all the way down."""
    filled = filled_cells(table, position)
    if not (_most(filled, is_score) and any(map(_PAIR.search, filled))):
        return False
    is_one_value = len(table.column(position).texts) == 1 and len(filled) > 2
    return not (is_one_value or all(map(_is_season, filled)) or are_times_of_day(filled))


def _is_season(cell: str) -> bool:
    return season_years(cell) is not None and len(cell.strip()) >= len("24-25")


def are_times_of_day(texts: list[str]) -> bool:
    """Matches kick off on the quarter hour, mostly, and handball scores such as 23:26 do not."""
    clocks = [CLOCK.fullmatch(text) for text in texts]
    minutes = [int(clock[2]) for clock in clocks if clock]
    on_the_quarter = sum(minute % 15 == 0 for minute in minutes)
    return all(clocks) and 2 * on_the_quarter > len(minutes)


def could_be_dates(table: Table, position: int) -> bool:
    """Written dates, or Unix times. Those fall on whole minutes, which ids do not."""

    def is_unix_time(cell: str) -> bool:
        value = cells.number(cell)
        seconds = value / 1000 if value > 1e11 else value
        return _UNIX_TIMES[0] < seconds < _UNIX_TIMES[1] and seconds % 60 == 0

    filled = filled_cells(table, position)
    is_formation = _most(filled, lambda cell: re.fullmatch(r"\s*\d-\d-\d\s*", cell))
    is_written = _most(filled, lambda cell: looks_like_date(cell) and not cells.is_number(cell))
    return (is_written and not is_formation) or (len(filled) > 1 and all(map(is_unix_time, filled)))


def could_be_matches(table: Table, position: int) -> bool:
    """Not captions such as "League - Week 1": teams play both at home and away, or just once."""
    if not suits(table, "match", position):
        return False
    matches = [match for text in table.column(position).texts if (match := read_match_line(text))]
    homes, aways = {match.home for match in matches}, {match.away for match in matches}
    return bool(homes & aways) or len(homes) == len(aways) == len(table.sample(position))


def could_be_goals(table: Table, positions: list[int], teams: list[int]) -> bool:
    """Of two columns of numbers: not result codes, nor ids or ranks that go with the teams."""
    values = np.stack([table.column(at).read(cells.number) for at in positions])
    is_known = ~np.isnan(values).any(axis=0)
    pairs = set(zip(*values[:, is_known].tolist(), strict=True))
    if is_known.sum() > 3 and any(pairs <= codes for codes in _RESULT_CODES):
        return False
    if values[:, is_known].min(initial=0) < 0 or values[:, is_known].max(initial=0) > 200:
        return False
    names = np.concatenate([table.column(at).cells()[is_known] for at in teams]).tolist()
    owned = set(zip(names, values[:, is_known].ravel().tolist(), strict=True))
    each_has_its_own = len(owned) == len(set(names))
    are_all_different = len({value for _, value in owned}) == len(owned) >= 8
    return not (each_has_its_own and (are_all_different or len(names) >= 3 * len(owned)))
