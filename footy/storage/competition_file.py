"""Find and open a competition file, of any released format."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from footy.clubs import BUNDLED
from footy.competition.competition import Competition
from footy.errors import FootyError
from footy.storage.competition_builder import build
from footy.storage.formats import competition_1
from footy.storage.formats.competition_2 import ContentEntry, from_version_1
from footy.storage.validation import first_problem, require_known_version

VERSION = 2
LATEST = "9999"
_MAX_BYTES = 1_000_000
# tomllib's time and memory grow with the square of a dotted key's parts.
_DEEP_KEY = re.compile(r"""(\.[ \t]*([\w-]++|"(\\.|[^"\n])*+"|'[^'\n]*+')[ \t]*){50}""")


def bundled_cups() -> dict[str, Path]:
    return {path.stem: path for path in sorted((BUNDLED / "competitions").glob("*.toml"))}


def bundled_leagues() -> dict[str, Path]:
    return {path.stem: path for path in sorted((BUNDLED / "leagues").glob("*.toml"))}


def locate(name: str) -> Path:
    if Path(name).is_file():
        return Path(name)
    path = (bundled_cups() | bundled_leagues()).get(name.lower())
    if path is None:
        known = ", ".join(bundled_cups())
        raise FootyError(f"There is no competition file {name}. The bundled cups are {known}.")
    return path


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Say in which file a mistake is."""
    try:
        yield
    except ValidationError as error:
        raise FootyError(f"{name}: {first_problem(error)}.") from None
    except RecursionError:
        raise FootyError(f"{name}: its entries are nested too deeply.") from None
    except ValueError as error:
        raise FootyError(f"{name}: {str(error).rstrip('.')}.") from None


@dataclass(frozen=True)
class CompetitionFile:
    name: str
    entries: dict[str, Any]

    @classmethod
    def open(cls, name: str) -> "CompetitionFile":
        path = locate(name)
        if path.stat().st_size > _MAX_BYTES:
            raise FootyError(f"{name} is past the limit of 1 MB for a competition file.")
        with _naming(name):
            text = path.read_text(encoding="utf-8-sig")
            if _DEEP_KEY.search(text):
                raise RecursionError
            entries = tomllib.loads(text)
            require_known_version("The file", entries.get("format_version"), VERSION)
        return cls(name, entries)

    def content(self, start: str = LATEST) -> ContentEntry:
        """The entries for the season that starts in a year and month, such as 2024-07."""
        entries = dict(self.entries)
        is_like_version_1 = bool(entries.keys() & {"rounds", "groups"})
        with _naming(self.name):
            if entries.get("format_version", 1 if is_like_version_1 else VERSION) == 1:
                return from_version_1(competition_1.ContentEntry.model_validate(entries))
            eras, seasons = (_by_season(entries, key) for key in ("eras", "seasons"))
            for changes in [eras[first] for first in sorted(eras) if first <= start]:
                entries |= changes
            for changes in [seasons[own] for own in seasons if start.startswith(own)]:
                entries |= changes
            return ContentEntry.model_validate(entries)

    def build(self, content: ContentEntry) -> Competition:
        with _naming(self.name):
            return build(content)


def _by_season(entries: dict[str, Any], key: str) -> dict[str, dict[str, Any]]:
    found = entries.pop(key, {})
    if not isinstance(found, dict) or not all(
        season[:4].isdecimal() and isinstance(changes, dict) for season, changes in found.items()
    ):
        raise ValueError(f"{key}: each needs a starting year, as in [{key}.2024]")
    return found


def load(name: str) -> Competition:
    file = CompetitionFile.open(name)
    return file.build(file.content())
