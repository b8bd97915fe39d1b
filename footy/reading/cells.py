"""Read single cells: blanks, numbers, yes or no, and a match's status."""

import math
import re
from enum import Enum

from footy.teams import fold

_NO_VALUE = re.compile(
    r"|na|n/a|#n/a|<na>|nan|nat|null|none|tb[acd]|vs?\.?|x|[-–—?:./\\ ]+|([xv?]) ?[-–:] ?\1"
    r"|not played|to be .*|(result )?pending"
)
_CALLED_OFF = re.compile(
    r"p|pp|pst|ppd|postp|abd|aban|canc|susp|off|([pacr]) ?[-–:] ?\1"
    r"|aplazado|afg|rinv|ausfall|suspendido"
    r"|cancelado|adiado|abgesagt|abgebrochen|verlegt|reporte|annule|rinviata|afgelast|gestaakt"
    r"|uitgesteld|installd|uppskjuten|utsatt|avlyst|udsat|aflyst|odwolany|przelozony|ertelendi"
    r"|interrupted|sospesa|przerwany|avbruten"
    r"|(match |game )?(postponed|cancell?ed|abandoned|suspended|void|called off|rained off).*"
)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")

_YES = "true t yes y 1 1.0 si sim ja oui wahr vrai vero verdadero verdadeiro tak evet x neutral"
_NO = "false f no n 0 0.0 nao nein non falsch faux falso nee nej nei nie hayir home"
_FLAGS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_FINISHED = """complete completed finished played final ft aet pen pens awarded awd ended result
    done fulltime matchfinished afterextratime afterpenalties finalizado encerrado beendet termine
    available closed post statusfinal statusfulltime""".split()  # noqa: SIM905
_UNFINISHED = """incomplete scheduled timed fixture upcoming future ns notstarted unplayed pending
    live inplay inprogress paused ht 1h 2h halftime firsthalf secondhalf pre prematch planned
    statusscheduled""".split()  # noqa: SIM905
_FINISHED_LATE = re.compile("final|finished|after|statusfinal|(ft|aet|ap|ot|so|pso)(\\W|$)")
_WALKOVER = re.compile(r"\b(walk ?-?over|w/o|w\.o\b|wo\b|forfeit|forfait|conceded by)")
_WITHDRAWAL = re.compile(
    r"\b(withdr[ae]w\w*|w/d|(pulled|dropped) out|folded|disbanded|expelled|resigned from"
    r"|left the league|zuruckgezogen|teruggetrokken)\b"
)
_NOT_A_TEAM = re.compile(
    r"\b(keeper|goalkeeper|goalie|striker|defender|midfielder|winger|player|captain|manager|ref"
    r"|referee|injur\w*|sub|substitute\w*|half.?time|mins?|minutes?|appeal|protest|complaint)s?\b"
)


class BadCellError(ValueError):
    """A cell cannot be read. The message goes on from the cell's own text."""


class Status(Enum):
    FINISHED = 0
    UNFINISHED = 1
    CALLED_OFF = 2
    WALKOVER = 3
    UNKNOWN = 4


def is_called_off(cell: str) -> bool:
    return _CALLED_OFF.fullmatch(fold(cell).strip("[]().")) is not None


def is_blank(cell: str) -> bool:
    """Whether the cell says that there is no value, or no result."""
    return _NO_VALUE.fullmatch(fold(cell)) is not None or is_called_off(cell)


def number(cell: str) -> float:
    """NaN if the cell is not a number. A decimal comma and a fractional price both count."""
    text = fold(cell).replace(",", ".").replace("−", "-")
    if _NUMBER.fullmatch(text):
        return float(text)
    fraction = re.fullmatch(r"(\d{1,6})/([1-9]\d{0,5})", text)
    return 1 + int(fraction[1]) / int(fraction[2]) if fraction else math.nan


def is_number(cell: str) -> bool:
    return not math.isnan(number(cell))


def flag(cell: str) -> bool | None:
    """True or False, with a blank as False; None if it is neither."""
    return _FLAGS.get(fold(cell).rstrip("."), False if is_blank(cell) else None)


def mentions_walkover(cell: str) -> bool:
    return _WALKOVER.search(fold(cell)) is not None


def withdrawal_in(text: str) -> re.Match[str] | None:
    """The word that tells of a team's, and not a player's or an appeal's. The text is folded."""
    return None if _NOT_A_TEAM.search(text) and "league" not in text else _WITHDRAWAL.search(text)


def status(cell: str) -> Status:
    """An empty status lets the score stand."""
    word = re.sub(r"[\s_-]", "", fold(cell)).rstrip(".")
    if not word or word in _FINISHED or _FLAGS.get(word) or _FINISHED_LATE.match(word):
        return Status.FINISHED
    if is_called_off(cell):
        return Status.CALLED_OFF
    if mentions_walkover(cell) or withdrawal_in(fold(cell)):
        return Status.WALKOVER
    if (
        word in _UNFINISHED
        or word in _FLAGS
        or re.match(r"tb[acd]|notplayed|tobe|\d+(\+\d+)?'", word)
    ):
        return Status.UNFINISHED
    return Status.UNKNOWN


def status_in_remark(cell: str) -> Status:
    """What a free-text remark says of its match. Most say nothing."""
    text = fold(cell)
    if mentions_walkover(text):
        return Status.WALKOVER
    is_stopped = re.search(r"\b(abandoned(?! their| his| its)|abd|void|voided|annulled)\b", text)
    still_counts = re.search(
        r"stand|stood|award|complet|resum|replay of|original|first|after the", text
    )
    return Status.CALLED_OFF if is_stopped and not still_counts else Status.FINISHED
