"""Recognise columns by their words, whoever wrote the file.

A header is read as a run of known words. One unknown word, as in `proj_score1`, and it has no role.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, zip_longest

from footy.reading.table import Cells, holds_a_result
from footy.reading.words import ROLES_BY_MEANINGS, WHOLE_HEADERS, WORDS
from footy.teams import fold

SIDES = ("home", "away")
GOALS = ("home_goals", "away_goals")
_LONGEST_HEADER = 48
_MOST_READINGS = 200
# Two columns with one of these names, as in `Home,xG,Score,xG,Away`, are one for each side.
_PAIRED = {"goals": "_goals", "points": "_goals", "xg": "_xg", "shots": "_shots", "team": ""}
# Headers found only in files that write the day first.
_DAY_FIRST = re.compile(
    "fthg|hg|avgh|b365h|matchnumber|fecha|datum|dato|tarih|mandante|visitante|domicile|ospit."
    "|trasferta|exterieur|(heim|thuis|hemma|hjemme|gospodarz).*"
)

# For each role, the rank and position of every column whose header could fill it, best first.
Candidates = dict[str, list[tuple[int, int]]]


def _meanings_by_word() -> dict[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for meaning, words in WORDS.items():
        for word in words.split():
            meanings.setdefault(word, []).append(meaning)
    return meanings


_MEANINGS = _meanings_by_word()


@lru_cache(maxsize=4096)
def squash(header: str) -> str:
    """A header without case, accents, spacing or punctuation. A sum is not what it sums."""
    return re.sub(r"[^\w<>∑]|_", "", fold(header))


def find_column(headers: Cells, name: str) -> int | None:
    """By its exact header, else its header in any spelling, else its number from 1."""
    if name in headers:
        return headers.index(name)
    texts = [squash(header) for header in headers]
    if squash(name) and squash(name) in texts:
        return texts.index(squash(name))
    if name.isdecimal() and 0 < int(name) <= len(headers):
        return int(name) - 1
    return None


def _readings(text: str) -> Iterator[tuple[tuple[str, str], ...]]:
    """Each way to split the text into known words, as pairs of a word and its meaning."""
    if not text:
        yield ()
    for end in range(len(text), 0, -1):
        for meaning in _MEANINGS.get(text[:end], ()):
            for rest in _readings(text[end:]):
                yield ((text[:end], meaning), *rest)


@lru_cache(maxsize=4096)
def meanings_of(text: str) -> frozenset[str]:
    """The reading in the fewest words that has a role, or else the one in the fewest."""
    if len(text) > _LONGEST_HEADER or text.isdecimal() or (len(text) == 1 and text != "g"):
        return frozenset()
    usable = []
    for reading in islice(_readings(text), _MOST_READINGS):
        sides = [word for word, meaning in reading if meaning in SIDES]
        # JSON may say its side twice, as in `home_team.home_team_name`.
        if len(sides) < 2 or set(sides) in ({"home"}, {"away"}):
            said = frozenset(meaning for _, meaning in reading if meaning)
            usable.append((said not in ROLES_BY_MEANINGS, len(reading), sorted(said)))
    return frozenset(min(usable)[2]) if usable else frozenset()


@lru_cache(maxsize=256)
def candidates(headers: Cells) -> Candidates:
    found: Candidates = {}
    texts = [squash(header) for header in headers]
    for position, text in enumerate(texts):
        offers = WHOLE_HEADERS.get(text, ROLES_BY_MEANINGS.get(meanings_of(text), []))
        if offers and _has_twin_with_b(text, texts):
            offers = [(role.replace("away", "home"), rank) for role, rank in offers]
        for role, rank in offers:
            found.setdefault(role, []).append((rank, position))
    _add_pairs(found, texts)
    return {role: sorted(options) for role, options in found.items()}


def _has_twin_with_b(text: str, texts: list[str]) -> bool:
    """Beside a B, as in `team_a_xg` and `team_b_xg`, an A is the first side and not "away"."""
    twins = (text[:at] + "b" + text[at + 1 :] for at, letter in enumerate(text) if letter == "a")
    return any(twin in texts for twin in twins)


def _add_pairs(found: Candidates, texts: list[str]) -> None:
    """Two columns with one name come in the teams' order."""
    home, away = (min(found.get(side, [(0, 0)]))[1] for side in SIDES)
    for meaning, suffix in _PAIRED.items():
        pair = [at for at, text in enumerate(texts) if meanings_of(text) == {meaning}]
        if len(pair) != 2 or texts[pair[0]] != texts[pair[1]]:
            continue
        if away < home:
            pair.reverse()
        for side, position in zip(SIDES, pair, strict=True):
            found.setdefault(side + suffix, []).append((1 if suffix else 4, position))


def is_header(row: Cells, chosen: Mapping[str, str]) -> bool:
    """Whether the row names both sides, by known words or by the names that the user chose."""
    found = candidates(row)
    names_more = found.keys() & {"score", "date", "draw_odds", *GOALS}
    if not (chosen or names_more) and holds_a_result(row):
        return False  # a match between "Team A" and "Team B"
    if len(found) > 2 and ("opponent" in found or {"date", "score", "draw_odds"} <= found.keys()):
        return True
    texts = {squash(header) for header in row}
    return all(
        squash(chosen[side]) in texts if chosen.get(side) else side in found for side in SIDES
    )


def two_row_header(rows: Sequence[Cells], start: int) -> tuple[int, Cells] | None:
    """The lower row's position and the joined headers, as of "Home" over "Team" and "Goals".

    The row at `start` may be either. They are joined only if that names the teams and a score
    that the row does not name alone.
    """
    for lower in (start + 1, start):
        if 0 < lower < len(rows) and not holds_a_result(rows[lower - 1] + rows[lower]):
            headers = tuple(_joined_headers(rows[lower - 1], rows[lower]))
            if _scores_named(headers) - _scores_named(rows[start]) and is_header(headers, {}):
                return lower, headers
    return None


def _scores_named(headers: Cells) -> set[str]:
    found = candidates(headers)
    return {role for role in ("score", *GOALS) if role in found and found[role][0][0] == 0}


def _joined_headers(upper: Cells, lower: Cells) -> Iterator[str]:
    """A merged cell is written only above its first column, and nothing says where it ends."""
    group = ""
    for above, below in zip_longest(map(str.strip, upper), map(str.strip, lower), fillvalue=""):
        group = above or group
        joined = f"{group} {below}".strip()
        is_side = squash(below) in ("h", "a") or meanings_of(squash(below)) & set(SIDES)
        yield joined if above or is_side or (below and candidates((joined,))) else below


def is_day_first_layout(headers: Cells) -> bool:
    return any(_DAY_FIRST.fullmatch(squash(header)) for header in headers)
