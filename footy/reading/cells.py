"""Read single cells: goals, scores, yes or no, and a match's status."""

import math
import re

from footy.matches import MAX_SCORE
from footy.teams import fold

_NO_RESULT = re.compile(
    r"|na|n/a|#n/a|<na>|nan|nat|null|none|tb[acd]|vs?\.?|x|p|pp|pst|ppd"
    r"|[-–—?:. ]+|([px?]) ?[-–:] ?\1"
    r"|(match )?(postponed|cancell?ed|abandoned|suspended|void|not played|to be .*)|aplazado"
    r"|suspendido|cancelado|adiado|abgesagt|verlegt|reporte|annule|rinviata"
)
_PAIR = r"(\d{1,9}) ?(?:[-‐‑–—−:x×]|to) ?(\d{1,9})"
_KICKS = r"(?:pens?|penalties|pso|p|n\.?e|i\.?e|tab|dcr)\.?"
_EXTRA_TIME = r"(?:a\.?e\.?t|e\.?t|n\.?v|a\.?p|d\.?t\.?s|ft|awd|awarded|w/?o)\.?"
_SCORE = re.compile(
    rf"(?:\(\d+\) ?|\d+-\d+ {_KICKS} )?{_PAIR}"
    rf"(?:[ ,]*(?:\([^()]*\)|\*|{_EXTRA_TIME}|\d+-\d+ (?:on )?{_KICKS}|{_KICKS} \d+-\d+)){{0,4}}"
)
_KICKS_INSIDE = re.compile(r"(\d{1,9}) ?\(\d+\) ?[-–:x] ?(?:\(\d+\) ?)?(\d{1,9})(?: ?\(\d+\))?")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
CLOCK = re.compile(r"\s*([01]?\d|2[0-3]):[0-5]\d\s*")

_YES = "true t yes y 1 1.0 si sim ja oui wahr vrai vero verdadero verdadeiro x neutral"
_NO = "false f no n 0 0.0 nao nein non falsch faux falso home"
_FINISHED = (
    "complete completed finished played final ft aet pen pens awarded awd ended result done "
    "fulltime matchfinished afterextratime afterpenalties finalizado encerrado beendet termine"
)
_UNFINISHED = (
    "incomplete scheduled timed fixture upcoming ns notstarted unplayed pending live inplay "
    "inprogress paused ht 1h 2h canc abd susp"
)
_FLAGS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_STATUSES = dict.fromkeys(_FINISHED.split(), True) | dict.fromkeys(_UNFINISHED.split(), False)


class BadCellError(ValueError):
    """A cell cannot be read. The message goes on from the cell's own text."""


def is_blank(cell: str) -> bool:
    """Whether the cell says that there is no value, or no result yet."""
    return _NO_RESULT.fullmatch(fold(cell)) is not None


def number(cell: str) -> float:
    """NaN if the cell is not a number. A decimal comma and a fractional price both count."""
    text = fold(cell).replace(",", ".").replace("−", "-")
    if _NUMBER.fullmatch(text):
        return float(text)
    fraction = re.fullmatch(r"(\d{1,6})/([1-9]\d{0,5})", text)
    return 1 + int(fraction[1]) / int(fraction[2]) if fraction else math.nan


def goals(cell: str) -> float:
    """One side's goals, or NaN if the match has no result."""
    if cell.isascii() and cell.isdigit() and len(cell) < 4:
        return float(cell)
    if is_blank(cell):
        return math.nan
    # Shoot-out kicks stand in brackets, as in "1 (4)".
    value = math.nan if "/" in cell else number(re.sub(r"\(\d+\)", "", cell))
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


def score(cell: str) -> tuple[float, float]:
    """Both sides' goals from a cell such as 2-1, leaving out half-time and shoot-outs."""
    if is_blank(cell):
        return math.nan, math.nan
    text = fold(cell)[:80]
    found = _SCORE.fullmatch(text) or _KICKS_INSIDE.fullmatch(text)
    if found:
        return _within_limit(float(found[1])), _within_limit(float(found[2]))
    if re.match(r"\d{4}-\d\d-\d\d|\d\d?[-/ ][a-z]{3}|[a-z]{3}[-/ ]\d", text):
        raise BadCellError("is a date; a spreadsheet may have converted it, so type scores as text")
    raise BadCellError("is not a score such as 2-1")


def two_teams(cell: str) -> tuple[str, str]:
    """The sides of "Rovers v City". The second is empty unless the cell splits in just one way."""
    parts = re.split(r"\s(?:vs?\.?|x|[-–—])\s", cell[:200])
    return (parts[0], parts[1]) if len(parts) == 2 else (cell, "")


def flag(cell: str) -> bool | None:
    """True or False, with a blank as False; None if it is neither."""
    return _FLAGS.get(fold(cell).rstrip("."), False if is_blank(cell) else None)


def is_finished(cell: str) -> bool:
    """Whether a status lets the score stand. A blank one does."""
    word = re.sub(r"[\s_-]", "", fold(cell)).rstrip(".")
    known = _STATUSES.get(word, _FLAGS.get(word))
    if known is None and word and not is_blank(cell):
        raise BadCellError("is not a known status; --column status= ignores that column")
    return not word if known is None else known
