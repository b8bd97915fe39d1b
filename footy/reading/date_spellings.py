"""Find the fields of a date in its text. `dates.py` turns them into days."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from footy.seasons import full_year
from footy.teams import fold

_MONTH_NAMES = (
    "january enero janeiro januar janner janvier gennaio januari stycznia styczen ocak",
    "february febrero fevereiro februar fevrier febbraio februari lutego luty subat",
    "march marzo marco marz mrz mars maart mrt marts marca marzec mart",
    "april abril avril aprile kwietnia kwiecien nisan",
    "may mayo maio mai maggio mei maj maja mayis",
    "june junio junho juni juin giugno czerwca czerwiec haziran",
    "july julio julho juli juillet luglio lipca lipiec temmuz",
    "august agosto aout augustus augusti sierpnia sierpien agustos",
    "september septiembre setembro septembre settembre wrzesnia wrzesien eylul",
    "october octubre outubro oktober octobre ottobre pazdziernika pazdziernik ekim",
    "november noviembre novembro novembre listopada listopad kasim",
    "december diciembre dezembro dezember decembre dicembre desember grudnia grudzien aralik",
)
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] not in ("jui", "maa")
}
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_LONGEST = 64

# Times of day, and remarks such as "(W33)" or "(P)".
_NOT_THE_DAY = re.compile(
    r"t?(?<!\d)\d\d?[:h]\d\d(:\d\d(\.\d+)?)?( ?[-+]\d\d:?\d\d)?"
    r"|(?<=\d)t\d{4}.*|\(\w\d*\)|(utc|gmt) ?[-+]\d+"
)
_COUNT = re.compile(r"(-?\d{1,19})([.,]\d*)?|\d\.\d+e\+?\d\d")
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_YEAR = r"(?:,? (?:1[89]|20)\d\d(?!\S))?"
_LEADING_DATE = re.compile(
    rf"\[?({_WEEKDAY}(?:\d{{1,4}}([-/.])\d\d?\2\d{{1,4}}|\d\d?/\d\d?"
    rf"|\d\d?(?:st|nd|rd|th|\.)? (?P<after>[^\W\d]+)\.?{_YEAR}"
    rf"|(?P<before>[^\W\d]+)\.?[ /]\d\d?(?:st|nd|rd|th)?{_YEAR}))\]?(?:[:,]?\s+|:?$)",
    re.IGNORECASE,
)


class Spelt(NamedTuple):
    """A date's `fields`, joined by dashes, and their `kind`.

    `settled` has them as year, month and day. `numbers` has them as written, in an order that the
    whole file must settle. `count` is one number, of days or seconds. A date with no year has
    `PLACEHOLDER_YEAR`, and `weekday` counts from 0 on Monday.
    """

    kind: Literal["settled", "numbers", "count", "unreadable"]
    fields: str = ""
    lacks_year: bool = False
    weekday: int = -1


PLACEHOLDER_YEAR = 2000  # a leap year, so that it has every day


@lru_cache(maxsize=1 << 14)
def spelling_of(cell: str) -> Spelt:
    text = fold(cell[:_LONGEST])
    if found := _COUNT.fullmatch(text):
        return _plain_number(found[1] or text)
    text = _NOT_THE_DAY.sub(" ", text)
    numbers, words = re.findall("[0-9]+", text), re.findall("[a-z]+", text)
    weekday = next((_WEEKDAYS.index(word[:3]) for word in words if word[:3] in _WEEKDAYS), -1)
    widths = [len(number) for number in numbers]
    month = _named_month(text)
    if month and widths in ([1], [2]):
        return Spelt("settled", f"{PLACEHOLDER_YEAR}-{month}-{numbers[0]}", True, weekday)
    if month and len(numbers) == 2 and max(widths) in (2, 4) and min(widths) <= 2:
        day, year = reversed(numbers) if widths[0] == 4 else numbers
        return Spelt("settled", f"{full_year(int(year))}-{month}-{day}")
    if month:
        return Spelt("unreadable")
    if widths == [8]:
        return _plain_number(numbers[0])
    if len(numbers) == 3 and widths[0] == 4 and max(widths[1:]) <= 2:
        return Spelt("settled", "-".join(numbers))
    if len(numbers) == 3 and widths[2] in (2, 4) and max(widths[:2]) <= 2:
        return Spelt("numbers", "-".join(numbers))
    if len(numbers) == 2 and max(widths) <= 2 and re.search(r"\d[/.]\d", text):
        return Spelt("numbers", f"{numbers[0]}-{numbers[1]}-{PLACEHOLDER_YEAR}", True, weekday)
    return Spelt("unreadable")


def _plain_number(digits: str) -> Spelt:
    # No date has a 19th or 20th month, so the year's place is never in doubt.
    if re.fullmatch(r"[0-3]?\d[0-3]\d(19|20)\d\d|\d{6}", digits):
        digits = digits.zfill(8) if len(digits) == 7 else digits  # a lost leading zero
        return Spelt("numbers", f"{digits[:2]}-{digits[2:4]}-{digits[4:]}")
    if re.fullmatch(r"(1[89]|20)\d{6}(\d{4}|\d{6})?", digits):
        return Spelt("settled", f"{digits[:4]}-{digits[4:6]}-{digits[6:8]}")
    return Spelt("count", digits)


def _named_month(text: str) -> int:
    """0 if there is none. A weekday may look like a month, as "mar" (martes) and "paz" do."""
    after_day = re.findall(r"\d(?:st|nd|rd|th|er|o)?\W*(?:de |of )?([a-z]{3,})", text)
    for word in (*after_day, *reversed(re.findall("[a-z]+", text))):
        if word in MONTHS:
            return MONTHS[word]
    return 0


def looks_like_date(cell: str) -> bool:
    """A bare number does not, as it could be anything; nor does a name such as "9 de Julio"."""
    spelt = spelling_of(cell)
    is_written = spelt.kind == "settled" or (spelt.kind == "numbers" and not cell.strip().isdigit())
    return is_written and not spelt.lacks_year


def split_leading_date(text: str) -> tuple[str, str]:
    """A date at the start of a line, or an empty text; and the rest of the line."""
    found = _LEADING_DATE.match(text)
    if found is None:
        return "", text
    month = found["after"] or found["before"]
    rest = text[found.end() :]
    # In "Marco 2 Rovers 1" and "Mars 2-1 Rovers" the number is a score.
    is_score = found["before"] and re.fullmatch(r"[-–] ?\d.*|[^\d,]+ \d\d?", rest)
    if is_score or (month and fold(month) not in MONTHS):
        return "", text
    return found[1], rest
