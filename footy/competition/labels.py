"""What the labels in match files say: a cup, a play-off, a group, or a league's other name."""

import re
from collections.abc import Mapping
from itertools import combinations

import numpy as np

from footy.arrays import Bools, Ints
from footy.matches import Matches
from footy.teams import fold

_CUP = re.compile(
    r"cup(en)?\b|\b(copa|coupe|coppa|taca|cupa|puchar|kupasi|kupa|beker|trophy|trophee|shield|vase"
    r"|plate|friendly|friendlies|supercopa|supercoppa|uefa)\b|pokal"
)
_OWN_TOURNAMENT = re.compile(r"apertura|clausura|opening|closing")
_PLAY_OFF = re.compile(
    r"play[- ]?(offs?|outs?|in)\b|\bfinal(e|es|s)?\b(?! (round|stage|phase|day|series \d))"
    r"|(semi|quarter|halb|demi)[- ]?final|liguilla|barrage|knock[- ]?out"
)
_GROUP = re.compile(r"\b(?:group|gruppe|groupe|grupo|girone|zone|zona|pool) ([a-z]\d?|\d\d?)\b")
_MOST_LABELS = 300  # past this many, they are not leagues' names
_A_SEASON = np.timedelta64(200, "D")
_SAME_TEAMS = 0.6


def is_play_off(matches: Matches) -> Bools:
    def says_so(label: str) -> bool:
        return bool(_PLAY_OFF.search(fold(label)))

    return matches.round.where(says_so) | matches.competition.where(says_so)


def groups_named(matches: Matches) -> list[str]:
    """The groups that the rounds are labelled with."""
    labels = (fold(matches.round.names[code]) for code in np.unique(matches.round.codes))
    return sorted({found[1].upper() for label in labels if (found := _GROUP.search(label))})


def is_cup(season: Matches) -> bool:
    """By its name, or because many teams went out after one match while others played on."""
    played = season.appearances()[np.unique(season.sides)]
    is_knock_out = played.max() >= 3 and (played == 1).mean() >= 0.4
    label = season.competition.names[season.competition.codes[-1]]
    return bool(is_knock_out or _CUP.search(fold(label)))


def same_leagues(matches: Matches, bundled: Mapping[int, str | None]) -> Ints:
    """For each competition label, a number that it shares with its league's other labels.

    `matches` are in order, and `bundled` has the league that each label is known to mean.
    """
    league_of = np.arange(len(matches.competition.names))
    if not 1 < len(bundled) <= _MOST_LABELS:
        return league_of
    own = {code: matches[rows] for code, rows in matches.competition.groups().items()}
    leagues = [code for code in own if bundled[code] or not is_cup(own[code])]
    leagues.sort(key=lambda code: str(own[code].dates[0]))
    for old, new in combinations(leagues, 2):
        if bundled[old] and bundled[new]:
            is_same = bundled[old] == bundled[new]
        else:
            is_same = _is_renamed(own[old], own[new])
        if is_same:
            league_of[league_of == league_of[new]] = league_of[old]
    return league_of


def _is_renamed(old: Matches, new: Matches) -> bool:
    """The teams go on under a label that follows the first, or that only adds words to it."""
    labels = [fold(each.competition.names[each.competition.codes[0]]) for each in (old, new)]
    if any(map(_OWN_TOURNAMENT.search, labels)):
        return False
    shorter, longer = sorted((set(re.findall(r"\w+", label)) for label in labels), key=len)
    adds_words = shorter < longer and all(len(word) > 2 for word in longer - shorter)
    if not (adds_words or old.dates[-1] <= new.dates[0]):
        return False
    change = min(old.dates[-1], new.dates[0])
    then = set(old.sides[:, ~(np.abs(old.dates - change) > _A_SEASON)].ravel().tolist())
    now = set(new.sides[:, ~(new.dates > new.dates[0] + _A_SEASON)].ravel().tolist())
    both = len(then & now)
    if adds_words:
        return both >= _SAME_TEAMS * min(len(then), len(now))
    return both >= _SAME_TEAMS * max(len(then), len(now))
