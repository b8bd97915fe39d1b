"""How long each team has been out of play, by the matches of the others."""

import numpy as np

from footy.arrays import Floats, Ints

_SMALLEST_LEAGUE = 8  # or two clubs that go on in a cup would leave the rest idle


def idle_matches(sides: Ints, groups: Ints, back: int) -> Floats:
    """How many matches each team's rivals have played for each of its own last `back`."""
    match_groups = groups[sides[0]]
    position = np.empty(len(match_groups), np.intp)
    position[np.argsort(match_groups, kind="stable")] = np.arange(len(position))
    teams, position = sides.ravel(), np.concatenate([position, position])
    last = np.full(len(groups), len(position))
    for _ in range(back):
        earlier = np.full(len(groups), -1)
        np.maximum.at(earlier, teams, np.where(position < last[teams], position, -1))
        last = np.where(earlier < 0, last, earlier)
    matches_since = np.cumsum(np.bincount(match_groups))[groups] - 1 - last
    teams_since = np.cumsum(np.bincount(groups))[groups] - np.searchsorted(np.sort(last), last)
    idle: Floats = 2 * matches_since / teams_since / back
    return idle


def idle_in_league(sides: Ints, leagues: Ints) -> Floats:
    """How many matches the clubs of each one's league have played since its last, on average."""
    teams = sides.T.ravel()
    order = np.argsort(leagues[teams], kind="stable")
    last = np.zeros(len(leagues), np.intp)
    last[teams[order]] = np.arange(len(teams))
    since = np.cumsum(np.bincount(leagues[teams]))[leagues] - 1 - last
    still_playing = np.cumsum(np.bincount(leagues))[leagues] - np.searchsorted(np.sort(last), last)
    idle: Floats = since / np.maximum(still_playing, _SMALLEST_LEAGUE)
    return idle
