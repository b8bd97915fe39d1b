"""Text with one match to a line: OpenFootball's football.txt, and results as people type them.

= Coast League 2024/25
» Matchday 1
  Sat Aug/17
    15.00  Alderby v Corvale  3-1 (1-0)
           Dunmere 0-0 Brinmouth
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from footy.errors import FootyError
from footy.reading.date_spellings import looks_like_date, split_leading_date
from footy.reading.match_lines import MatchLine, read_match_line
from footy.reading.table import Table, check_size, from_columns

_MAX_CHARACTERS = 200_000_000
_LONGEST_LINE = 300
_HEADERS = ("date", "time", "home", "away", "score", "status", "round")
_ALWAYS = ("home", "away", "score")
_TIME = re.compile(r"(\d\d?[.:h]\d\d)(?: ?UTC[-+]\d+)?(?:\s+|$)")
_STATUS = re.compile(r"\s*\[([^\]]*)\]$")
_NUMBERING = re.compile(r"^(\d{1,4})[.)] +")
_BRACKETS = re.compile(r" ?\(([^()]*)\)")
# These say something of the score or the team, and so are no remark.
_MEANINGFUL = re.compile(r"[\d\s,:–-]+(pens?|aet|pso)?\.?|a\.?e\.?t\.?|w/o|[A-Z]{1,3}\d*|women|men")
_TRAILING_REMARK = re.compile(r"(\d ?[-–:] ?\d+ [^,]*[^\d,]), .*| att\.? ?[\d,]+$")
_ROUND = re.compile(r"(round|week|matchday|group|leg)\b", re.IGNORECASE)
_ROUND_MARKS = "»▪"
# Scorers, line-ups and officials, which may go on over the following lines.
_DETAILS = re.compile(r"\(.*\d'|\[.*\d'|[^:\d][^:]{0,60}: \D")
_SCORE_LIKE = re.compile(r"\d\D+\d\d?(?!\d)|\s(vs?\.?)\s")


def holds_match_lines(lines: Sequence[str]) -> bool:
    """Whether the top of a file is such lines, and not a table or some other text."""
    reader = _LineReader()
    for number, line in enumerate(lines):
        reader.read(number, line)
    delimited = [row for row in reader.rows if re.search("[,;|]", row[2] + row[3])]
    if 2 * len(delimited) > len(reader.rows):
        return False
    if sum(line.lstrip().startswith("|") for line in lines) > len(reader.rows):
        return False  # a list of clubs, with their other names
    return bool(reader.rows) and (reader.has_title or 2 * len(reader.rows) > len(reader.unread))


def read_lines(name: str, text: str) -> Table:
    if len(text) > _MAX_CHARACTERS:
        raise FootyError(f"{name} is past the limit of 200 MB for lines of text.")
    check_size(name, text.count("\n"), len(_HEADERS))
    lines = text.split("\n")
    numbers = {found[1] for line in lines[:20] if (found := _NUMBERING.match(line.strip()))}
    reader = _LineReader(is_numbered={"1", "2", "3"} <= numbers)  # and not just 1. FC Köln
    for number, line in enumerate(lines, 1):
        reader.read(number, line)
    cells = np.array(reader.rows, object).reshape(-1, len(_HEADERS)).T
    used = [at for at, header in enumerate(_HEADERS) if header in _ALWAYS or cells[at].any()]
    headers = tuple(_HEADERS[at] for at in used)
    table = from_columns(name, headers, cells[used], lambda row: f"line {reader.numbers[row]}")
    table.title, table.unread = reader.title, reader.unread
    if reader.has_title:
        table.competition = reader.title
    return table


def _without_remarks(date: str, text: str) -> tuple[str, str]:
    """Scorers, half-time scores and comments go. A date at the end of the line is its date."""
    for found in reversed(list(_BRACKETS.finditer(text))):
        if looks_like_date(found[1]):
            date = found[1]
        elif _MEANINGFUL.fullmatch(found[1]):
            continue
        text = text[: found.start()] + text[found.end() :]
    rest, _, last = text.rpartition(" ")
    if rest and looks_like_date(last) and not last.isdigit():
        date, text = last, rest.rstrip(" ,-")
    return date, _TRAILING_REMARK.sub(lambda found: found[1] or "", text)


@dataclass
class _LineReader:
    """A title, round or date holds for the matches below it."""

    title: str = ""
    has_title: bool = False
    is_numbered: bool = False
    round: str = ""
    date: str = ""
    details_indent: int | None = None
    rows: list[tuple[str, ...]] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def read(self, number: int, line: str) -> None:
        text = line.partition(" # ")[0].strip()
        indent = len(line) - len(line.lstrip())
        if text and self.details_indent is not None and indent > self.details_indent:
            return
        self.details_indent = None
        if not text or text.startswith("#"):
            return
        if text.startswith("=") and not text.startswith("=="):
            self.title, self.has_title = text.strip("= "), True
        elif text.startswith(("==", *_ROUND_MARKS)):
            self.round = text.strip("= " + _ROUND_MARKS)
        elif len(text) > _LONGEST_LINE:
            self.unread.append(f"line {number}: too long to be a match")
        elif not self._read_date_and_match(number, text):
            self._read_other(number, text, indent)

    def _read_date_and_match(self, number: int, text: str) -> bool:
        date, rest = split_leading_date(_NUMBERING.sub("", text) if self.is_numbered else text)
        if not self.has_title:  # football.txt has no remarks, and its names may have brackets
            date, rest = _without_remarks(date, rest)
        self.date = date or self.date
        time = _TIME.match(rest)
        if time:
            rest = rest[time.end() :]
        if date and (not rest or rest.startswith("@")):
            return True
        status = _STATUS.search(rest)
        if status:
            rest = rest[: status.start()]
        # A lone dash also joins the parts of a heading, which comes before any match or date.
        match = read_match_line(rest.partition("  @ ")[0], allow_dash=bool(self.rows or self.date))
        if match is None or (not match.score and _DETAILS.match(rest)):
            return False
        self._add(number, match, time[1] if time else "", status[1] if status else "")
        return True

    def _add(self, number: int, match: MatchLine, time: str, status: str) -> None:
        teams = (match.home, match.away)
        self.rows.append((self.date, time, *teams, match.score, status, self.round))
        self.numbers.append(number)

    def _read_other(self, number: int, text: str, indent: int) -> None:
        if _DETAILS.match(text):
            self.details_indent = indent
        elif not (self.rows or self.title):
            self.title = text
        elif (_SCORE_LIKE.search(text) and not _ROUND.match(text)) or (indent and self.rows):
            self.unread.append(f"line {number}: '{text[:40]}' is not a match such as A 2-1 B")
        else:
            self.round = text
