"""A whole match in one text: "Rovers 2-1 City", "Rovers v City 2-1" or "Rovers 2, City 1"."""

import re
from functools import lru_cache
from typing import NamedTuple

_PAIR = r"\d{1,3} ?[-–—:] ?\d{1,3}"
_MARK = r"(?:pen|pens|pso|a\.e\.t|aet|n\.v|n\.e|i\.e|w/o)\.?(?!\S)"
_NO_SCORE = r"[PAWLHCR?]-[PAWLHCR?]|w/o|postponed|abandoned|cancell?ed|walkover"
_SCORE = rf"(?:(?:{_PAIR}|\d+ x \d+)(?: (?:{_MARK}(?: {_PAIR})?|\({_PAIR}[^()]*\)))*|{_NO_SCORE})"
_NAME = r"\S.*?"

_VERSUS = re.compile(rf"({_NAME}) (vs?\.?|@|at|x) ({_NAME})(?::? ({_SCORE}))?", re.IGNORECASE)
_SCORE_BETWEEN = re.compile(rf"({_NAME}) ({_SCORE}|\d{{1,3}} v \d{{1,3}}) ({_NAME})", re.IGNORECASE)
_DASHED = re.compile(rf"({_NAME}) [-–—] ({_NAME})(?::? ({_SCORE}))?", re.IGNORECASE)
_GOALS_AFTER_NAMES = (
    re.compile(r"([^,]+) (\d{1,3}), (at |@ ?)?([^,]+) (\d{1,3})"),
    re.compile(r"([^\d,]+) (\d{1,2}) (at |@ ?)?([^\d,]+) (\d{1,2})"),
)
# A second score, a second pair of teams, or a league table's run of figures.
_NOT_A_NAME = re.compile(r"\d ?[-–—:] ?\d|(^| )vs?\.? | vs?\.?$|^\(|\d+ \d+ \d+")


class MatchLine(NamedTuple):
    """The score is still a text, with the home side's goals first.

    `is_away_first` is the American way, as in "City at Rovers".
    """

    home: str
    away: str
    score: str = ""
    is_away_first: bool = False


def read_match_line(text: str, allow_dash: bool = True) -> MatchLine | None:
    """With `allow_dash`, "Rovers - City" is a fixture even though it has no score."""
    text = " ".join(text[:300].split())
    found = _SCORE_BETWEEN.fullmatch(text)
    if found and _are_names(found[1], found[3]) and " x " not in f"{found[1]} {found[3]}":
        return MatchLine(found[1], found[3], found[2].replace(" v ", "-"))
    for pattern in _GOALS_AFTER_NAMES:
        found = pattern.fullmatch(text)
        if found and _are_names(found[1], found[4]):
            return _match(found[1], found[4], f"{found[2]}-{found[5]}", bool(found[3]))
    found = _VERSUS.fullmatch(text)
    if found and _are_names(found[1], found[3]):
        return _match(found[1], found[3], found[4] or "", found[2] in ("@", "at"))
    found = _DASHED.fullmatch(text)
    if found and _are_names(found[1], found[2]) and (found[3] or allow_dash):
        return MatchLine(found[1], found[2], found[3] or "")
    return None


def _match(first: str, second: str, score: str, is_away_first: bool) -> MatchLine:
    if not is_away_first:
        return MatchLine(first, second, score)
    return MatchLine(second, first, re.sub(r"(\d+)\D+(\d+)", r"\2-\1", score, count=1), True)


def _are_names(first: str, second: str) -> bool:
    return _is_name(first) and _is_name(second)


@lru_cache(maxsize=1 << 15)
def _is_name(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", text)) and not _NOT_A_NAME.search(text)
