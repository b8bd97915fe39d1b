"""A whole match in one text: "Rovers 2-1 City", "Rovers v City 2-1" or "Rovers 2, City 1"."""

import re
from typing import NamedTuple

_PAIR = r"\d{1,3} ?[-–—:] ?\d{1,3}"
_MARK = r"(?:pen|pens|pso|a\.e\.t|aet|n\.v|n\.e|i\.e|w/o)\.?(?!\S)"
_NO_SCORE = r"[PAWLHCR?]-[PAWLHCR?]|w/o|postponed|abandoned|cancell?ed|walkover"
_SCORE = rf"(?:(?:{_PAIR}|\d+ x \d+)(?: (?:{_MARK}(?: {_PAIR})?|\({_PAIR}[^()]*\)))*|{_NO_SCORE})"
_NAME = r"\S.*?"

_VERSUS = re.compile(rf"({_NAME}) (vs?\.?|@|x) ({_NAME})(?::? ({_SCORE}))?", re.IGNORECASE)
_SCORE_BETWEEN = re.compile(rf"({_NAME}) ({_SCORE}) ({_NAME})", re.IGNORECASE)
_DASHED = re.compile(rf"({_NAME}) [-–—] ({_NAME})(?::? ({_SCORE}))?", re.IGNORECASE)
_GOALS_AFTER_NAMES = re.compile(r"([^\d,]+) (\d{1,2}),? ([^\d,]+) (\d{1,2})")


class MatchLine(NamedTuple):
    """The score is still a text, with the home side's goals first."""

    home: str
    away: str
    score: str = ""


def read_match_line(text: str, allow_dash: bool = True) -> MatchLine | None:
    """With `allow_dash`, "Rovers - City" is a fixture even though it has no score."""
    text = " ".join(text[:300].split())
    found = _VERSUS.fullmatch(text)
    if found and _are_names(found[1], found[3]):
        first, link, second, score = found.groups("")
        if link == "@":  # the American way, with the visitors first
            return MatchLine(second, first, re.sub(r"(\d+)\D+(\d+)", r"\2-\1", score, count=1))
        return MatchLine(first, second, score)
    found = _SCORE_BETWEEN.fullmatch(text)
    if found and _are_names(found[1], found[3]):
        return MatchLine(found[1], found[3], found[2])
    found = _DASHED.fullmatch(text)
    if found and _are_names(found[1], found[2]) and (found[3] or allow_dash):
        return MatchLine(found[1], found[2], found[3] or "")
    found = _GOALS_AFTER_NAMES.fullmatch(text)
    if found:
        return MatchLine(found[1], found[3], f"{found[2]}-{found[4]}")
    return None


def _are_names(*names: str) -> bool:
    """Each has letters, and neither holds a second score or a second pair of teams."""
    return all(
        re.search(r"[^\W\d]", name) and not re.search(r"\d ?[-–—:] ?\d| vs?\.? |^\(", name)
        for name in names
    )
