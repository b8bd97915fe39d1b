"""Short names for teams, to fit a grid. No two teams share one."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from footy.clubs import BUNDLED, Club, club_called
from footy.teams import fold, team_key

# Initials and years, as in "1. FC Köln" or "Bologna FC 1909".
_FILLER = re.compile(r"A?[A-Z]?[FCS][A-Z]?|UD|V[fF][BLR]|\d+\.?|Club")
_LINKS = ("&", "de", "and")
_LONGEST = 18


def short_names(teams: Sequence[str]) -> dict[str, str]:
    """Such as Wolverhampton for Wolverhampton Wanderers FC."""
    return _distinct(teams, lambda team: [_first_words(team)], {})


def team_codes(teams: Sequence[str], countries: Mapping[str, str]) -> dict[str, str]:
    """A known club's is the same under any spelling: its usual one, or else from its own name."""
    clubs = {
        team: club
        for team in teams
        if countries.get(team) and (club := club_called(team_key(team), countries[team]))
    }
    usual = {team: code for team, club in clubs.items() if (code := usual_codes().get(club))}
    uses = Counter(usual.values())
    return _distinct(
        teams,
        lambda team: _codes(clubs[team].name if team in clubs else team),
        {team: code for team, code in usual.items() if uses[code] == 1},
    )


@cache
def usual_codes() -> dict[Club | None, str]:
    lines = (BUNDLED / "club_codes.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split(": ") for line in lines if not line.startswith("#"))
    return {
        club_called(team_key(entry[4:]), country): entry[:3]
        for country, entries in rows
        for entry in entries.split(", ")
    }


def _first_words(team: str) -> str:
    words = [word for word in team.split() if not _FILLER.fullmatch(word)] or team.split()
    while len(words) > 1 and (len(" ".join(words)) > _LONGEST or words[-1] in _LINKS):
        words.pop()
    return " ".join(words)


def _codes(team: str) -> list[str]:
    words = re.findall(r"\w+", fold(_first_words(team)).upper()) or [team]
    letters = "".join(words)
    return [letters[:3], words[0][0] + words[1][:2] if words[1:] else letters[:4], letters[:5]]


def _distinct(
    teams: Sequence[str], choices: Callable[[str], list[str]], fixed: Mapping[str, str]
) -> dict[str, str]:
    """Each team's first choice that no other wants or has, or else its whole name."""
    taken = dict(fixed)
    for names in zip(*map(choices, teams), strict=True):
        wanted = dict(zip(teams, names, strict=True)) | taken
        uses = Counter(wanted.values())
        taken |= {
            team: name
            for team, name in wanted.items()
            if uses[name] == 1 and (name == team or name not in teams)
        }
    return {team: taken.get(team, team) for team in teams}
