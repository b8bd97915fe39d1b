"""Read a score from its cell. Half-time scores and shoot-out kicks are never goals."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from footy.matches import MAX_SCORE
from footy.reading import cells
from footy.reading.cells import BadCellError
from footy.teams import fold

_DASH = r" ?(?:[-‐‑–—−:x×]|to) ?"
_PAIR = re.compile(rf"(\d{{1,9}}){_DASH}(\d{{1,9}})")
_ANY_PAIR = rf"\d{{1,9}}{_DASH}\d{{1,9}}"
_KICKS = r"(?:pens?|penalties|pso|pks?|p|n\.?e|i\.?e|tab|dcr|wns)\b\.?"
_EXTRA_TIME = r"(?:a\.?e\.?t|e\.?t|n\.?v|a\.?p|d\.?t\.?s|ft|awd|awarded|w/?o|walkover|forfeit)\.?"

_KICKS_FIRST = re.compile(rf"({_ANY_PAIR}) ?{_KICKS} ({_ANY_PAIR}.*)")  # 4-3 pen. 1-1
_KICKS_AFTER = re.compile(  # 1-1 (4-3 pens), or 1-1 pen. 4-3
    rf"({_ANY_PAIR}.*?)[ ,(\[]+(?:({_ANY_PAIR}) ?(?:on )?{_KICKS}|{_KICKS}:? ?({_ANY_PAIR}))[)\]]?"
)
_KICKS_AROUND = re.compile(rf"\((\d+)\) ?({_ANY_PAIR}) ?\((\d+)\)")  # (4) 1-1 (3)
_KICKS_INSIDE = re.compile(
    r"(\d{1,9}) ?\((\d+)\) ?[-–:x] ?(?:\((\d+)\) ?)?(\d{1,9})(?: ?\((\d+)\))?"
)
_KICKS_ALONE = re.compile(rf"({_ANY_PAIR})( ?\([^()]*\))? ?\(?{_KICKS}\)?( ?\([^()]*\))?")
_PLAIN = re.compile(rf"({_ANY_PAIR})(?:[ ,]*(?:\([^()]*\)|\[[^\[\]]*\]|\*|{_EXTRA_TIME})){{0,4}}")
_WITH_HALF_TIME = re.compile(rf"{_ANY_PAIR} ?\(({_ANY_PAIR})\)")
_HOME_WALKOVER = re.compile(
    r"h ?[-/]? ?w(/?o)?|w ?- ?l|w/o ?- ?l?|\+ ?[-:] ?-|home (walk ?over|w/o|win)"
)
_AWAY_WALKOVER = re.compile(
    r"a ?[-/]? ?w(/?o)?|l ?- ?w|l? ?- ?w/o|- ?[-:] ?\+|away (walk ?over|w/o|win)"
)
_STOPPED = re.compile(r"\b(abandoned|abd|aban|void|annulled|abgebrochen|gestaakt|susp\w*)\b|^a ?\d")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[-/ ][a-z]{3}|[a-z]{3}[-/ ]\d")
CLOCK = re.compile(r"\s*([01]?\d|2[0-3]):([0-5]\d)\s*")


class Score(NamedTuple):
    """`walkover` and `shoot_out` are 1 if the first side won one, and -1 if the second did."""

    first: float = math.nan
    second: float = math.nan
    walkover: float = 0
    shoot_out: float = 0
    is_called_off: bool = False
    first_at_half_time: float = math.nan
    second_at_half_time: float = math.nan


def read_goals(cell: str) -> float:
    """One side's goals, or NaN if the match has no result."""
    if cell.isascii() and cell.isdigit() and len(cell) < 4:
        return float(cell)
    if cells.is_blank(cell):
        return math.nan
    # Shoot-out kicks stand in brackets, as in "1 (4)".
    value = math.nan if "/" in cell else cells.number(re.sub(r"\(\d+\)", "", cell))
    if not math.isfinite(value):
        raise BadCellError("is not a number of goals")
    if value < 0:
        raise BadCellError("is a negative number of goals")
    if not value.is_integer():
        raise BadCellError(
            "is not a whole number of goals; expected goals belong in columns named home_xg "
            "and away_xg"
        )
    return _within_limit(value)


def _within_limit(value: float) -> float:
    if value > MAX_SCORE:
        raise BadCellError(f"is past the limit of {MAX_SCORE:,} goals")
    return value


@lru_cache(maxsize=4096)
def read_score(cell: str) -> Score:
    text = fold(cell)[:80]
    if _HOME_WALKOVER.fullmatch(text) or _AWAY_WALKOVER.fullmatch(text):
        return Score(0, 0, walkover=1 if _HOME_WALKOVER.fullmatch(text) else -1)
    if cells.is_blank(text):
        return Score(is_called_off=cells.is_called_off(text))
    has_figures = _PAIR.search(text) is not None
    is_given_up = cells.mentions_walkover(text) or cells.withdrawal_in(text)
    if _STOPPED.search(text) or (is_given_up and not has_figures):
        return Score(is_called_off=True)
    text, shoot_out = _without_kicks(text)
    if not text:  # only the kicks are known
        return Score(shoot_out=shoot_out)
    found = _PLAIN.fullmatch(text)
    if found is None and _DATE.match(text):
        raise BadCellError("is a date; a spreadsheet may have converted it, so type scores as text")
    if found is None and re.fullmatch(r"\d\d?:\d\d:00", text):
        raise BadCellError("is a time; a spreadsheet may have converted it, so type scores as text")
    if found is None:
        raise BadCellError("is not a score such as 2-1")
    first, second = (_within_limit(goals) for goals in _pair(found[1]))
    walkover = _winner(first, second) if cells.mentions_walkover(text) else 0
    if (found := _WITH_HALF_TIME.fullmatch(text)) and not shoot_out:
        early = _pair(found[1])
        if early[0] <= first and early[1] <= second:  # or else it is a shoot-out or an aggregate
            return Score(first, second, first_at_half_time=early[0], second_at_half_time=early[1])
    return Score(first, second, walkover, shoot_out)


def is_score(cell: str) -> bool:
    try:
        read_score(cell)
    except BadCellError:
        return False
    return True


def _pair(text: str) -> tuple[float, float]:
    first, second = _PAIR.findall(text)[0]
    return float(first), float(second)


def _winner(first: float, second: float) -> int:
    return (first > second) - (first < second)


def _without_kicks(text: str) -> tuple[str, int]:
    """The score before any shoot-out, and the shoot-out's winner."""
    if found := _KICKS_FIRST.fullmatch(text):
        one, other = _pair(found[1]), _pair(found[2])
        if one[0] == one[1]:  # kicks are never level, so this is "1-1 pen. 4-3"
            return found[1], _winner(*other)
        return found[2], _winner(*one)
    if found := _KICKS_AFTER.fullmatch(text):
        return found[1], _winner(*_pair(found[2] or found[3]))
    if found := _KICKS_AROUND.fullmatch(text):
        return found[2], _winner(int(found[1]), int(found[3]))
    if found := _KICKS_INSIDE.fullmatch(text):
        return f"{found[1]}-{found[4]}", _winner(
            int(found[2]), int(found[3] or found[5] or found[2])
        )
    if found := _KICKS_ALONE.fullmatch(text):
        return _score_behind_kicks(found[1], found[2] or "", found[3] or "")
    return text, 0


def _score_behind_kicks(kicks: str, before: str, after: str) -> tuple[str, int]:
    """For "4-3 pen. (1-1, 0-1)" and "5:4 (0:0, 1:1) i.E.", the latest score in the brackets."""
    winner = _winner(*_pair(kicks))
    if not winner:  # a level score that merely says how the match was settled
        return kicks, 0
    earlier = [(int(first), int(second)) for first, second in _PAIR.findall(before + after)]
    if not earlier or (before and len(earlier) == 1):  # a lone bracket there may be half-time
        return "", winner
    first, second = max(earlier, key=sum)
    return f"{first}-{second}", winner
