"""Recognise columns by their words, whoever wrote the file."""

import re
from collections.abc import Iterator
from functools import lru_cache

from footy.teams import fold

# A header is read as a run of these words. One unknown word, as in `home_team_id` or
# `proj_score1`, and it has no role.
_WORDS = {
    "home": "home h 1 one host hosts local locale locales casa mandante heim domicile dom "
    "recevant recevante visitado locaux thuis",
    "away": "away a v 2 two visitor visitors visiting guest guests road visitante visita fora "
    "fuera gast gaste auswarts exterieur ext visiteur visiteuse visiteurs ospite ospiti "
    "trasferta fuori "
    "uit b",
    "team": "team teams side club name title equipo equipa equipe time clube mannschaft verein "
    "squadra nome nombre nom",
    "goals": "goals goal g score scores scored result results res ft final finale fulltime "
    "gol gols "
    "goles golos marcador placar resultado tore ergebnis endstand buts but resultat reti "
    "risultato punteggio uitslag scoreline",
    "points": "points pts",
    "shots": "shots shot s totalshots tiros remates chutes schusse tirs tiri",
    "shots_on_target": "shotsontarget shotontarget shotsongoal st sot",
    "xg": "xg xgoals expectedgoals",
    "odds": "odds odd price cuota cote quota quote",
    "draw": "draw d x tie empate nul pareggio unentschieden",
    "date": "date datetime fecha data datum kickoff matchdate gamedate",
    "day": "day dia tag jour giorno timestamp when",
    "neutral": "neutral neutro neutre neutralvenue neutralground neutralsite neutrallocation",
    "competition": "div division league competition comp tournament liga ligue lega torneo "
    "torneio competicion competicao campeonato campionato wettbewerb",
    "season": "season temporada saison stagione",
    "status": "status isresult finished played completed",
    "": "de del da do di der du des of the is count match game win gmt utc time str int "
    "current fixture start on played",
}
_MEANINGS: dict[str, list[str]] = {}
for _meaning, _words in _WORDS.items():
    for _word in _words.split():
        _MEANINGS.setdefault(_word, []).append(_meaning)

# The role that a set of meanings gives, with its rank: a lower rank wins the role.
_ROLES: dict[frozenset[str], list[tuple[str, int]]] = {
    frozenset(meanings.split()): roles
    for meanings, roles in {
        "goals": [("score", 0)],
        "date": [("date", 0)],
        "day": [("date", 1)],
        "date home": [("date", 1)],
        "odds draw": [("draw_odds", 0)],
        "odds draw goals": [("draw_odds", 0)],
        "neutral": [("neutral", 0)],
        "competition": [("competition", 0)],
        "competition team": [("competition", 1)],
        "season": [("season", 0)],
        "status": [("status", 0)],
    }.items()
}
for _side in ("home", "away"):
    for _said, _roles in {
        "": [(_side, 1), (f"{_side}_goals", 2)],
        "team": [(_side, 0)],
        "goals": [(f"{_side}_goals", 0)],
        "points": [(f"{_side}_goals", 1)],
        "odds": [(f"{_side}_odds", 0)],
        "odds goals": [(f"{_side}_odds", 0)],
        **{kind: [(f"{_side}_{kind}", 0)] for kind in ("shots", "shots_on_target", "xg")},
    }.items():
        _ROLES[frozenset([_side, *_said.split()])] = _roles
        _ROLES.setdefault(frozenset([_side, "team", *_said.split()]), _roles)

# Whole headers that the words would misread. "Local" is also Portuguese for the venue, and
# "Host" often the host country.
_WHOLE_HEADERS = {
    "ht": [("home", 3)],
    "at": [("away", 3)],
    "local": [("home", 2), ("home_goals", 2)],
    "host": [("home", 2)],
    "h": [("home_goals", 2)],
    "f": [("home_goals", 2)],
    "a": [("away_goals", 2)],
    "hs": [("home_shots", 0), ("home_goals", 3)],
    "as": [("away_shots", 0), ("away_goals", 3)],
    "1": [("home_odds", 1)],
    "x": [("draw_odds", 1)],
    "2": [("away_odds", 1)],
    "venue": [("neutral", 1)],
    "gl": [("home_goals", 1)],
    "goalsa": [("away_goals", 0)],
    "oddsftover25": [("over_odds", 0)],
    "oddsover25": [("over_odds", 0)],
    "oddsunder25": [("under_odds", 0)],
    "over25": [("over_odds", 0)],
    "under25": [("under_odds", 0)],
}
_PAIRED = {"goals": "_goals", "xg": "_xg", "shots": "_shots", "team": ""}

# Bookmakers' prefixes, best first: sharp closing prices, then earlier ones.
_BOOKMAKERS = ("psc", "avgc", "b365c", "avg", "bbav", "b365", "ps", "p", "wh", "iw", "bw", "gb")
_TOTALS_BOOKMAKERS = ("pc", "avgc", "b365c", "avg", "bbav", "b365", "p", "gb")
_BOOKS_KEPT = {"odds": 5, "total_odds": 3}  # each costs reading time, and these leave few gaps

# Headers found only in files that write the day first.
_DAY_FIRST = re.compile(
    "fthg|hg|avgh|b365h|matchnumber|fecha|datum|mandante|visitante|heim.*|domicile|ospit."
    "|trasferta|exterieur"
)

ROLES = tuple(
    dict.fromkeys(
        role for table in (_ROLES, _WHOLE_HEADERS) for found in table.values() for role, _ in found
    )
)


@lru_cache(maxsize=4096)
def squash(header: str) -> str:
    """A header without case, accents, spacing or punctuation."""
    return re.sub(r"[^\w<>]|_", "", fold(header))


def _readings(text: str) -> Iterator[tuple[str, ...]]:
    if not text:
        yield ()
    for end in range(len(text), 0, -1):
        for meaning in _MEANINGS.get(text[:end], ()):
            yield from ((meaning, *rest) for rest in _readings(text[end:]))


@lru_cache(maxsize=4096)
def _meanings(text: str) -> frozenset[str]:
    """The reading in the fewest words that has a role, or else the one in the fewest."""
    if len(text) > 32 or text.isdecimal() or (len(text) == 1 and text != "g"):
        return frozenset()
    usable = []
    for _, reading in zip(range(200), _readings(text), strict=False):
        said = [meaning for meaning in reading if meaning]
        if said.count("home") + said.count("away") < 2:
            usable.append((frozenset(said) not in _ROLES, len(reading), sorted(said)))
    return frozenset(min(usable)[2]) if usable else frozenset()


@lru_cache(maxsize=256)
def candidates(headers: tuple[str, ...]) -> dict[str, list[tuple[int, int]]]:
    """For each role, the rank and position of every column whose header could fill it."""
    found: dict[str, list[tuple[int, int]]] = {}
    texts = [squash(header) for header in headers]
    for position, text in enumerate(texts):
        meanings = _meanings(text)
        roles = _WHOLE_HEADERS.get(text) or _ROLES.get(meanings, [])
        # Beside a B, as in `team_a_xg` and `team_b_xg`, an A is the first side and not "away".
        if any(text[:at] + "b" + text[at + 1 :] in texts for at in _letter_a(text) if roles):
            roles = [(role.replace("away", "home"), rank) for role, rank in roles]
        for role, rank in roles:
            found.setdefault(role, []).append((rank, position))
    _add_pairs(found, texts)
    return found


def _letter_a(text: str) -> Iterator[int]:
    return (at for at, letter in enumerate(text) if letter == "a")


def _add_pairs(found: dict[str, list[tuple[int, int]]], texts: list[str]) -> None:
    """Two columns with one name, as in `Home,xG,Score,xG,Away`, come in the teams' order."""
    home, away = (min(found.get(side, [(0, 0)]))[1] for side in ("home", "away"))
    for meaning, suffix in _PAIRED.items():
        pair = [at for at, text in enumerate(texts) if _meanings(text) == {meaning}]
        if len(pair) == 2 and texts[pair[0]] == texts[pair[1]]:
            for side, position in zip(
                ("home", "away"), pair[:: 1 if home <= away else -1], strict=True
            ):
                found.setdefault(side + suffix, []).append((1 if suffix else 4, position))


@lru_cache(maxsize=256)
def price_columns(headers: tuple[str, ...]) -> dict[str, list[tuple[int, ...]]]:
    """The positions of each bookmaker's whole book, best first, for the result and the total."""
    at = {squash(header): position for position, header in enumerate(headers)}
    books = {
        "odds": [[maker + end for end in "hda"] for maker in _BOOKMAKERS],
        "total_odds": [[maker + end for end in (">25", "<25")] for maker in _TOTALS_BOOKMAKERS],
    }
    return {
        market: [tuple(at[name] for name in book) for book in names if set(book) <= at.keys()][
            : _BOOKS_KEPT[market]
        ]
        for market, names in books.items()
    }


def is_day_first_layout(headers: tuple[str, ...]) -> bool:
    return any(_DAY_FIRST.fullmatch(squash(header)) for header in headers)
