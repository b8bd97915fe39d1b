"""Download match files. Each is read and checked, and never replaces one that holds more."""

from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from footy.arrays import Progress
from footy.errors import FootyError, NotMatchDataError
from footy.matches import Matches
from footy.reading.extras import Extras
from footy.reading.headers import squash
from footy.reading.options import Reading
from footy.reading.reader import MatchData, read_matches
from footy.storage.archives import match_files
from footy.storage.network import Connection, MissingError, UnreachableError
from footy.storage.saving import write_whole
from footy.storage.sources import Download
from footy.teams import team_key
from footy.wording import counted, listed, option

_MOST_UNREACHABLE = 2  # files in a row; after that the site is down, and asking on would be rude


class Saved(NamedTuple):
    """How many of each a file holds."""

    results: int
    fixtures: int


@dataclass
class Outcome:
    saved: dict[str, Saved] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def download_all(
    items: list[Download], to: Path | None, timeout: float, force: bool, progress: Progress | None
) -> Outcome:
    """A season that the site lacks is only a note. Any other failure raises, after the rest."""
    outcome, unreachable, untried = Outcome(), 0, 0
    with Connection(timeout, progress) as connection:
        for done, item in enumerate(items, 1):
            folder = to or Path(item.folder)
            try:
                content = connection.get(item.url)
                if item.is_archive:
                    _save_archive(outcome, item, content, folder, force)
                else:
                    path = folder / item.file_name
                    read = _read_fixtures if item.is_fixtures else _read_download
                    outcome.saved[str(path)] = _save(
                        item, path, content, read(item, content), force
                    )
                unreachable = 0
            except FootyError as error:
                message = f"Could not fetch {item.url}: {str(error).rstrip('.')}."
                is_gap = isinstance(error, MissingError) and item.year is not None
                (outcome.notes if is_gap else outcome.failures).append(message)
                unreachable += isinstance(error, UnreachableError)
            if unreachable == _MOST_UNREACHABLE:
                untried = len(items) - done
                break
    if outcome.failures or not outcome.saved:
        problems = [*outcome.failures, *outcome.notes]
        causes = " ".join(problems[:3])
        if others := len(problems[3:]) + untried:
            causes += f" {counted(others, 'more file')} could not be fetched either."
        saved = f"Saved: {listed(outcome.saved, 3)}." if outcome.saved else "Nothing was changed."
        raise FootyError(f"{causes} {saved}")
    return outcome


def _save(item: Download, path: Path, content: bytes, new: MatchData, force: bool) -> Saved:
    if path.exists() and not force and (loss := _what_would_be_lost(item, path, content, new)):
        raise FootyError(
            f"{path} is kept, as {loss}. Move it, or add {option('force', True)} to replace it"
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)
    played = int(new.matches.is_played.sum())
    return Saved(played, len(new.matches) - played)


def _save_archive(
    outcome: Outcome, item: Download, archive: bytes, folder: Path, force: bool
) -> None:
    """A file that footy cannot read is left out, so that the folder can be fitted."""
    for name, content in match_files(archive, item.seasons):
        path = folder / item.file_name / name
        if not path.resolve().is_relative_to(folder.resolve()):
            raise FootyError(f"{path} is a link that leads out of {folder}")
        try:
            data = _read_content(content, Reading())
        except FootyError as error:
            outcome.notes.append(f"Left out {item.file_name}/{name}: {error}")
            continue
        try:
            outcome.saved[str(path)] = _save(item, path, content, data, force)
        except FootyError as error:
            outcome.failures.append(f"{str(error).rstrip('.')}.")


def _read_content(content: bytes, options: Reading) -> MatchData:
    with TemporaryDirectory() as folder:
        draft = Path(folder, "download")
        draft.write_bytes(content)
        try:
            return read_matches(draft, options, Extras(measures=False))
        except FootyError as error:
            is_missing = isinstance(error, NotMatchDataError) or "no matches" in str(error)
            cause = (
                str(error).replace(str(draft), "the download").replace(" Download it again.", "")
            )
            raise (MissingError if is_missing else FootyError)(cause) from None


def _read_download(item: Download, content: bytes) -> MatchData:
    """For a season that it lacks, the site may send a web page or another league's file."""
    options = Reading(column={"competition": item.league[0]} if item.league else None)
    data = _read_content(content, options)
    results = data.matches.results()
    if not len(results):
        raise MissingError("it holds no results yet")
    found = {results.competition.names[code] for code in set(results.competition.codes.tolist())}
    if item.league and {name.lower() for name in found} != {item.league[1].lower()}:
        raise MissingError(
            f"it holds another league ({listed(sorted(found))}, not {item.league[1]})"
        )
    first = results.date_range()[0]
    if item.year and first and not f"{item.year}-06" <= first < f"{item.year + 1}-06":
        raise MissingError(f"it holds another season, which starts on {first}")
    return data


def _read_fixtures(_: Download, content: bytes) -> MatchData:
    data = _read_content(content, Reading(column={"competition": "Div"}))
    if data.matches.is_played.all():
        raise MissingError("it holds no fixtures")
    return data


def _what_would_be_lost(item: Download, path: Path, content: bytes, new: MatchData) -> str | None:
    """None if the download holds all that the file does, as a later copy of it would.

    The fixtures in an earlier download of fixtures are no loss, as they change every week.
    """
    if not path.is_file():
        return "it is not a file"
    if path.stat().st_size <= len(content) and content.startswith(path.read_bytes()):
        return None
    try:
        old = read_matches(path, Reading(keep_zeros=item.is_fixtures), Extras(measures=False))
    except FootyError:
        return (
            f"it holds something other than these {'fixtures' if item.is_fixtures else 'results'}"
        )
    known = {*map(squash, new.files[0].headers), ""}
    if own := [header for header in old.files[0].headers if squash(header) not in known]:
        return f"it has columns that the download lacks ({listed(own, 3)})"
    downloaded = set(_signatures(new.matches))
    downloaded |= {signature[:2] for signature in downloaded}
    lost = [row for row, each in enumerate(_signatures(old.matches)) if each not in downloaded]
    # A list of the user's own would not have the site's many columns of prices.
    if item.is_fixtures and 2 * len(old.files[0].headers) > len(new.files[0].headers):
        lost = [row for row in lost if old.matches.is_played[row]]
    if lost:
        example = old.matches.describe(lost[0])
        return f"it has {counted(len(lost), 'match')} that the download lacks, such as {example}"
    if old.files[0].skipped > new.files[0].skipped or len(old.files) > 1:
        return "it has rows of its own"
    return None


def _signatures(matches: Matches) -> list[tuple[object, ...]]:
    """A result's teams, date and score. A fixture may move, so it has only its teams."""
    keys = [team_key(name) for name in matches.teams]
    columns = (*matches.sides, matches.is_played, matches.dates, *matches.goals)
    return [
        (keys[home], keys[away], *rest) if is_played else (keys[home], keys[away])
        for home, away, is_played, *rest in zip(
            *(column.tolist() for column in columns), strict=True
        )
    ]
