"""The leagues of a model."""

import numpy as np

from footy.arrays import Bools, Floats, Ints, sums
from footy.errors import FootyError
from footy.ratings import Ratings
from footy.teams import fold, team_key
from footy.wording import listed


def league_averages(ratings: Ratings, is_counted: Bools) -> tuple[Ints, Floats]:
    """For each competition, how many teams have it as their league, and their mean ratio."""
    leagues, size = ratings.leagues[is_counted], len(ratings.competitions.names)
    attack, defence = ratings.strengths[:, is_counted]
    counts = np.bincount(leagues, minlength=size)
    return counts, np.exp(sums(leagues, np.log(attack / defence), size) / np.maximum(counts, 1))


def find_league(ratings: Ratings, name: str, is_active: Bools) -> int:
    """By its own name; by `fetch`'s name for it; by its country; or by part of its name."""
    from footy.reading.countries import country_called
    from footy.storage.leagues import league_labelled

    counts, ratios = league_averages(ratings, is_active)
    labels = ratings.competitions.names
    leagues = sorted(
        (at for at in np.flatnonzero(counts).tolist() if labels[at]), key=lambda at: -ratios[at]
    )
    members = {at: np.flatnonzero(ratings.leagues == at).tolist() for at in leagues}
    countries = {at: _usual_country(ratings, teams) for at, teams in members.items()}

    def is_bundled_as(at: int) -> bool:
        teams = [ratings.teams[team] for team in members[at]]
        league = league_labelled(labels[at].partition(" (")[0], teams, [countries[at]])
        return league is not None and team_key(name) in {team_key(league.key), *league.labels}

    found = [at for at in leagues if team_key(labels[at]) == team_key(name)]
    found = found or [at for at in leagues if is_bundled_as(at)][:1]
    found = found or [at for at in leagues if countries[at] == country_called(name)][:1]
    found = found or [
        at for at in leagues if team_key(labels[at].partition(" (")[0]) == team_key(name)
    ]
    found = found or [at for at in leagues if fold(name) in fold(labels[at])]
    if len(found) == 1:
        return int(found[0])
    if found:
        raise FootyError(
            f"Several leagues are called {name}: {listed(labels[at] for at in found)}."
        )
    known = listed((labels[at] for at in leagues), 12) or "none by name"
    raise FootyError(f"There is no league '{name}'. The model has: {known}.")


def _usual_country(ratings: Ratings, teams: list[int]) -> str:
    countries = [ratings.countries[team] for team in teams] if ratings.countries else [""]
    return max(sorted(set(countries)), key=countries.count)
