"""Names in a cup's own results that are not quite those of its entrants."""

from collections.abc import Sequence
from difflib import get_close_matches

from footy.api.model import BUNDLED_NAME, load
from footy.competition.competition import Competition
from footy.errors import UnknownTeamError
from footy.teams import fold, teams_called
from footy.wording import listed, option

_MOST_LISTED = 40
_SLIP = 0.8  # of difflib's likeness


def entrant_meant(cup: Competition, name: str) -> int | None:
    """The only one that has all the name's words, as RB Leipzig has those of "Leipzig"."""
    if not any(cup.countries) and load(BUNDLED_NAME).ratings.index.get(name) is not None:
        return None  # Guinea is a team of its own, and not Equatorial Guinea
    found = teams_called(name, cup.teams)
    return cup.teams.index(found[0]) if len(found) == 1 else None


def unknown_entrants(cup: Competition, names: Sequence[str]) -> UnknownTeamError:
    """All at once, so that one edit mends the file."""
    asked = []
    for name in names[:_MOST_LISTED]:
        close = cup.index.choices(name) or cup.index.suggestions(name) or _misspelt(cup, name)
        asked.append(f"'{name}'" + (f" (did you mean {' or '.join(close)}?)" if close else ""))
    are = "are no teams" if names[1:] else "is no team"
    return UnknownTeamError(
        f"There {are} {listed([*asked, *names[_MOST_LISTED:]], _MOST_LISTED)} in {cup.name}. "
        f"Correct the results, or use {option('alias')}."
    )


def _misspelt(cup: Competition, name: str) -> list[str]:
    """The entrants with a word that is spelt almost like this name."""
    return [
        team for team in cup.teams if get_close_matches(fold(name), fold(team).split(), 1, _SLIP)
    ]
