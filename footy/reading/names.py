"""The teams of a table's rows, without what some sources write around their names."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from footy.arrays import Bools, Ints
from footy.errors import FootyError
from footy.matches import MAX_TEAMS
from footy.reading import cells
from footy.reading.countries import is_country
from footy.reading.match_lines import MatchLine, read_match_line
from footy.reading.table import Column, Table
from footy.teams import fold

_COUNTER = re.compile(r"^[(\[]\d{1,3}\.?[)\]]\s+|\s+[(\[]\d{1,3}\.?[)\]]\s*$")
_MARKS = re.compile(r"^'(?=[-=+@])|^\s*\*\*|\*\*\s*$| \((p|pens?|aet|a\.e\.t\.)\)\s*$")
_CODE_AFTER = re.compile(r"(.*\S)\s+([a-z]{2,3})\s*")
_CODE_BEFORE = re.compile(r"\s*([a-z]{2,3})\s+(\S.*)")
_CODE_IN_BRACKETS = re.compile(r"(.*\S) \(([A-Z]{3})\)\s*")
_BYE = re.compile(r"\W*(bye|bye week|free week|spielfrei|vrij|descansa|riposa|exempt|no game)\W*")
_REMARK = re.compile(r" ?[(\[](withdr[ae]wn?|w/d|w/o|walk ?over|forfeit(ed)?)[)\]]\s*$", re.I)
_NOT_YET_KNOWN = re.compile(
    r"n\.? ?n\.?|free|libre|rest(ing| week| day)?|(day|week) off|no (match|fixture)"
    r"|(winner|loser|runner-?up)s?( of)? .*"
)
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class Names:
    """`sides` (2, rows) are positions in `spellings`. `countries` has a code for each, or "".

    `scores` is what stood between the names, where one cell holds the whole match. `remarks` are
    the cells, such as "Rovers (withdrawn)", that say something of the match.
    """

    sides: Ints
    spellings: list[str]
    countries: list[str]
    scores: Column | None = None
    remarks: tuple[Column, ...] = ()


def read_names(table: Table, roles: dict[str, int]) -> Names:
    home, away = table.column(roles["home"]), table.column(roles["away"])
    homes, aways, scores = home.texts, away.texts, None
    if roles["home"] == roles["away"]:
        lines = [read_match_line(text) or MatchLine(text, "") for text in home.texts]
        homes, aways = [line.home for line in lines], [line.away for line in lines]
        if any(line.score for line in lines):
            scores = Column(home.codes, [line.score for line in lines])
    elif len(homes) + len(aways) > 4 * MAX_TEAMS:
        raise FootyError(f"{table.name} is past the limit of {MAX_TEAMS:,} teams.")
    sides = np.stack([home.codes, away.codes + len(homes)])
    remarks = tuple(
        Column(column.codes, [text if _has_remark(text) else "" for text in texts])
        for column, texts in ((home, homes), (away, aways))
        if any(map(_has_remark, texts))
    )
    spellings, countries = _without_country_codes(homes, aways)
    spellings = list(map(_without_marks, spellings))
    return Names(sides, _without_counters(spellings, sides), countries, scores, remarks)


@lru_cache(maxsize=1 << 15)
def _without_marks(name: str) -> str:
    """Of a winner; and the apostrophe that footy writes to keep =Rovers text in a spreadsheet."""
    return _REMARK.sub("", _MARKS.sub("", name))


@lru_cache(maxsize=1 << 15)
def _has_remark(name: str) -> bool:
    return _REMARK.search(name) is not None


def _without_country_codes(homes: list[str], aways: list[str]) -> tuple[list[str], list[str]]:
    """OpenFootball writes "Rovers (ENG)". FBref's flags leave "Rovers eng" and "eng Rovers"."""
    plain = (homes + aways, [""] * (len(homes) + len(aways)))
    bracketed = [_CODE_IN_BRACKETS.fullmatch(name) for name in plain[0]]
    bracketed = [found if found and is_country(found[2]) else None for found in bracketed]
    if 2 * sum(map(bool, bracketed)) > len(bracketed):
        both = zip(bracketed, plain[0], strict=True)
        bare = [found[1] if found else name for found, name in both]
        return bare, [found[2] if found else "" for found in bracketed]
    if not any(_CODE_BEFORE.fullmatch(name) for name in aways[:3]):
        return plain
    after, before = (
        list(map(_CODE_AFTER.fullmatch, homes)),
        list(map(_CODE_BEFORE.fullmatch, aways)),
    )
    named = sum(1 for name in plain[0] if name.strip())
    if sum(map(bool, after + before)) < _NEARLY_ALL * named - 2:  # a repeated header has none
        return plain
    pairs = [
        found.group(1, 2) if found else (name, "") for found, name in zip(after, homes, strict=True)
    ]
    pairs += [
        found.group(2, 1) if found else (name, "")
        for found, name in zip(before, aways, strict=True)
    ]
    if not (any(after) and any(name != name.lower() for name, _ in pairs)):
        return plain  # all in lower case, "fc" is a word like any other
    return [name for name, _ in pairs], [code for _, code in pairs]


def _without_counters(spellings: list[str], sides: Ints) -> list[str]:
    """In "Rovers (12)" the number counts matches or gives a rank, unless such names meet."""
    if not any(")" in name or "]" in name for name in spellings[:40]):
        return spellings
    bare = [_COUNTER.sub("", name) for name in spellings]
    changed = sum(one != other for one, other in zip(bare, spellings, strict=True))
    if 2 * changed < sum(map(bool, bare)) or len(set(bare)) == len(set(spellings)):
        return spellings
    names = np.array(bare, object)[sides]
    return spellings if ((names[0] == names[1]) & (names[0] != "")).any() else bare


@lru_cache(maxsize=1 << 15)
def _is_bye(name: str) -> bool:
    return _BYE.fullmatch(fold(name)) is not None


def byes(names: Names, scores: Column | None) -> Bools:
    """The word may stand for the opponent, or for the score."""
    is_bye = np.array([_is_bye(name) for name in names.spellings], bool)
    found = _either_side(is_bye, names.sides)
    return found if scores is None else found | scores.where(_is_bye)


def _either_side(is_marked: Bools, sides: Ints) -> Bools:
    if not is_marked.any():
        return np.zeros(sides.shape[1], bool)
    return np.asarray(is_marked[sides[0]] | is_marked[sides[1]])


def placeholders(names: Names, has_result: Bools) -> Bools:
    """Rows with a side such as NA or TBD. A team that has a result is real, whatever its name."""
    real = {names.spellings[at] for at in np.unique(names.sides[:, has_result]).tolist()}
    is_unknown = [
        name not in real
        and not (len(name) == 1 and name.isalnum())
        and bool(cells.is_blank(name) or _NOT_YET_KNOWN.fullmatch(fold(name)))
        for name in names.spellings
    ]
    return _either_side(np.array(is_unknown, bool), names.sides)
