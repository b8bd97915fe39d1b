"""Download results files. Each is read and checked, and never replaces one that holds more."""

from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from footy.arrays import Progress
from footy.errors import FootyError, NotMatchDataError
from footy.matches import Matches
from footy.reading.extras import Extras
from footy.reading.headers import squash
from footy.reading.options import Reading
from footy.reading.reader import MatchData, read_matches
from footy.storage.network import Connection, MissingError, UnreachableError
from footy.storage.saving import write_whole
from footy.storage.sources import Download
from footy.teams import team_key
from footy.wording import counted, listed, option

_MOST_UNREACHABLE = 2  # files in a row; after that the site is down, and asking on would be rude


@dataclass
class Outcome:
    """`saved` has the number of results in each file."""

    saved: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def download_all(
    items: list[Download], folder: Path, timeout: float, force: bool, progress: Progress | None
) -> Outcome:
    """A season that the site lacks is only a note. Any other failure raises, after the rest."""
    outcome, unreachable = Outcome(), 0
    failures: list[str] = []
    with Connection(timeout, progress) as connection:
        for item in items:
            path = folder / item.file_name
            try:
                outcome.saved[str(path)] = _download(connection, item, path, force)
                unreachable = 0
            except FootyError as error:
                message = f"Could not fetch {item.url}: {str(error).rstrip('.')}."
                (outcome.notes if isinstance(error, MissingError) else failures).append(message)
                unreachable += isinstance(error, UnreachableError)
            if unreachable == _MOST_UNREACHABLE:
                break
    if failures or not outcome.saved:
        causes = " ".join([*failures, *outcome.notes][:3])
        saved = f"Saved: {listed(outcome.saved)}." if outcome.saved else "Nothing was changed."
        raise FootyError(f"{causes} {saved}")
    return outcome


def _download(connection: Connection, item: Download, path: Path, force: bool) -> int:
    content = connection.get(item.url)
    new = _read_download(item, content)
    if path.exists() and not force and (loss := _what_would_be_lost(path, content, new)):
        raise FootyError(
            f"{path} is kept, as {loss}. Move it, or add {option('force', True)} to replace it"
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)
    return int(new.matches.is_played.sum())


def _read_download(item: Download, content: bytes) -> MatchData:
    """For a season that it lacks, the site may send a web page or another league's file."""
    options = Reading(column={"competition": item.league[0]} if item.league else None)
    with TemporaryDirectory() as folder:
        draft = Path(folder, "download")
        draft.write_bytes(content)
        try:
            data = read_matches(draft, options, Extras(measures=False))
        except FootyError as error:
            is_missing = isinstance(error, NotMatchDataError) or "no matches" in str(error)
            cause = (
                str(error).replace(str(draft), "the download").replace(" Download it again.", "")
            )
            raise (MissingError if is_missing else FootyError)(cause) from None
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


def _what_would_be_lost(path: Path, content: bytes, new: MatchData) -> str | None:
    """None if the download holds all that the file does, as a later copy of it would."""
    if not path.is_file():
        return "it is not a file"
    if path.stat().st_size <= len(content) and content.startswith(path.read_bytes()):
        return None
    try:
        old = read_matches(path, extras=Extras(measures=False))
    except FootyError:
        return "it holds something other than these results"
    known = {*map(squash, new.files[0].headers), ""}
    if own := [header for header in old.files[0].headers if squash(header) not in known]:
        return f"it has columns that the download lacks ({listed(own, 3)})"
    downloaded = set(_signatures(new.matches))
    downloaded |= {signature[:2] for signature in downloaded}
    lost = [row for row, each in enumerate(_signatures(old.matches)) if each not in downloaded]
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
