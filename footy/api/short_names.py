"""Short names for teams, to fit a grid. No two teams share one."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

# Initials and years, as in "1. FC Köln" or "Bologna FC 1909".
_FILLER = re.compile(r"A?[A-Z]?[FCS][A-Z]?|UD|V[fF][BLR]|\d+\.?|Club")
_LINKS = ("&", "de", "and")
_LONGEST = 18


def short_names(teams: Sequence[str]) -> dict[str, str]:
    """Such as Wolverhampton for Wolverhampton Wanderers FC."""
    return _distinct(teams, lambda team: [_first_words(team)])


def team_codes(teams: Sequence[str]) -> dict[str, str]:
    """Such as ARS, and MCI and MUN where two would be MAN."""
    return _distinct(teams, _codes)


def _first_words(team: str) -> str:
    words = [word for word in team.split() if not _FILLER.fullmatch(word)] or team.split()
    while len(words) > 1 and (len(" ".join(words)) > _LONGEST or words[-1] in _LINKS):
        words.pop()
    return " ".join(words)


def _codes(team: str) -> list[str]:
    words = re.findall(r"\w+", _first_words(team).upper()) or [team]
    letters = "".join(words)
    return [letters[:3], words[0][0] + words[1][:2] if words[1:] else letters[:4], letters[:5]]


def _distinct(teams: Sequence[str], choices: Callable[[str], list[str]]) -> dict[str, str]:
    """Each team's first choice that no other wants or has, or else its whole name."""
    taken: dict[str, str] = {}
    for names in zip(*map(choices, teams), strict=True):
        wanted = dict(zip(teams, names, strict=True)) | taken
        uses = Counter(wanted.values())
        taken |= {
            team: name
            for team, name in wanted.items()
            if uses[name] == 1 and (name == team or name not in teams)
        }
    return {team: taken.get(team, team) for team in teams}
