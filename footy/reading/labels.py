"""A row's competition, season, round and section, from its cells or from its table's title."""

import re
from pathlib import PurePath

import numpy as np

from footy.arrays import Ints
from footy.matches import Labels
from footy.reading.table import Column, Table
from footy.seasons import season_years
from footy.teams import fold, plain_text

_WOMEN = re.compile(
    r"wom[ae]n|ladies|girls|\bfemale|frauen|femenin|femenil|feminin|femminil|vrouwen|kvinne|kvinde"
    r"|kobiet|kadin|damallsvenskan|toppserien|\b(n?wsl|uwcl|liga f|w-league|damer|dames)\b|\(w\)"
)
_YOUTH = re.compile(r"\b(?:u|under|sub)[- ]?([6-9]|1\d|2[0-3])s?\b")
_RESERVES = re.compile(r"\b(reserves?|youth|veterans|primavera)\b")
_YEARS = r"(?<!\d)(?:\d{4}|\d\d)[-–/_](?:\d{4}|\d\d)(?!\d)|(?<!\d)\d{4}(?!\d)"


def of_role(table: Table, roles: dict[str, int], role: str, count: int) -> Labels:
    if role not in roles:
        return Labels.unknown(count)
    column = table.column(roles[role])
    return Labels(column.codes, tuple(_label(text) for text in column.texts) or ("",))


def _label(cell: str) -> str:
    return "" if cell in ("NA", "N/A", "nan") else plain_text(cell)


def _same_for_all(name: str, count: int) -> Labels:
    return Labels(np.zeros(count, np.intp), (name,))


def competitions(table: Table, roles: dict[str, int], count: int) -> Labels:
    if "competition" in roles or not table.competition:
        return of_role(table, roles, "competition", count)
    return _same_for_all(plain_text(re.sub(rf"(?:{_YEARS})\s*$", "", table.competition)), count)


def seasons(table: Table, roles: dict[str, int], count: int) -> Labels:
    """Without a column, a title may name the season. So may a file's name, if it has no dates."""
    if "season" in roles:
        return of_role(table, roles, "season", count)
    is_dated = bool(roles.keys() & {"date", "month"})
    if "year" in roles and not is_dated:
        return of_role(table, roles, "year", count)
    if table.competition:
        return _same_for_all(season_in(table.competition), count)
    return Labels.unknown(count) if is_dated else _same_for_all(season_of(table), count)


def season_of(table: Table) -> str:
    """The season in a table's title, its file's name or its folder's name; or ""."""
    path = PurePath(table.name)
    return season_in(table.title) or season_in(path.name) or season_in(path.parent.name)


def season_in(text: str) -> str:
    """The one season that a text names. A span such as 2000-2024 names none."""
    found = re.findall(_YEARS, text)
    return found[0] if len(found) == 1 and _is_one_season(found[0]) else ""


def _is_one_season(label: str) -> bool:
    years = season_years(label)
    return years is not None and (label.isdigit() or years[0] != years[1])


def rounds(table: Table, roles: dict[str, int], count: int) -> Labels:
    """With a stage too, such as "Play-offs, Round 1"."""
    if "stage" not in roles or "round" not in roles:
        return of_role(table, roles, "stage" if "stage" in roles else "round", count)
    stage, round_ = (table.column(roles[role]).cells() for role in ("stage", "round"))
    both = Column.of(stage + ", " + round_)
    return Labels(both.codes, tuple(plain_text(text).strip(", ") for text in both.texts) or ("",))


def occasions(table: Table, roles: dict[str, int], rounds: Labels) -> Ints:
    """A number for each round and time of day, which tell a rematch from a repeated row."""
    if "time" not in roles:
        return rounds.codes
    times = table.column(roles["time"])
    return rounds.codes.astype(np.intp) * len(times.texts) + times.codes


def section_named(text: str) -> str:
    """Which of a club's teams a competition is for: "women", "U21" and so on; "" for the men's."""
    text = fold(text).replace("_", " ")
    youth, reserves = _YOUTH.search(text), _RESERVES.search(text)
    words = []
    if _WOMEN.search(text) and not re.search(r"\bmen('?s)?\b", text):
        words.append("women")
    if youth or reserves:
        words.append(f"U{youth[1]}" if youth else reserves[1] if reserves else "")
    return " ".join(words)


def sections(table: Table, roles: dict[str, int], competitions: Labels) -> Labels:
    """From a gender column, else the competition's name, else the file's."""
    if "gender" in roles:
        genders = table.column(roles["gender"])
        own = [
            "women" if fold(text) in ("f", "w") else section_named(text) for text in genders.texts
        ]
        if any(own):
            return Labels(genders.codes, tuple(own))
    named = [section_named(name) for name in competitions.names]
    if not any(named):
        path = PurePath(table.name)
        whole = section_named(table.title) or section_named(f"{path.parent.name} {path.name}")
        named = [whole] * len(named)
    return Labels(competitions.codes, tuple(named))
