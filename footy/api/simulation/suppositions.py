"""Results that the user supposes, from their words and back."""

import re
from collections.abc import Sequence

from footy.competition.known import Match
from footy.errors import UsageError
from footy.options import as_texts
from footy.teams import TeamIndex, plain_text
from footy.wording import option

_SUPPOSITION = re.compile(
    r"(.+?) (?:(\d{1,3}) ?[-–:] ?(\d{1,3})|(beat|draw|lose)s?(?: with| to)?) (.+)", re.IGNORECASE
)
_RESULTS = {"beat": 1, "draw": 0, "lose": -1}


def supposed_matches(suppose: str | Sequence[str] | None, index: TeamIndex) -> list[Match]:
    matches = []
    for text in as_texts(suppose):
        found = _SUPPOSITION.fullmatch(plain_text(text[:300]))
        if not found or found[5].startswith("("):
            raise UsageError(
                f'{option("suppose")} takes "Spain 2-0 Japan", "Spain beats Japan" or "Spain '
                f"draws Japan\", not '{text}'."
            )
        home, away = (
            index.find(name, "the competition", f"Check {option('suppose')}.")
            for name in (found[1], found[5])
        )
        if home == away:
            raise UsageError(f"{option('suppose')} needs two different teams, not '{text}'.")
        goals = (float(found[2]), float(found[3])) if found[2] else None
        result = None if goals else _RESULTS[found[4].lower()]
        matches.append(Match(home, away, goals, result=result, is_supposed=True))
    return matches


def suppositions_in_words(supposed: Sequence[Match], teams: Sequence[str]) -> list[str]:
    texts, verbs = [], {1: "beats", 0: "draws with", -1: "loses to", None: ""}
    for match in supposed:
        ending = "{:.0f}-{:.0f}".format(*match.goals) if match.goals else verbs[match.result]
        home, away = (teams[team] for team in (match.home, match.away))
        texts.append(f"{home} {ending} {away}")
    return texts
