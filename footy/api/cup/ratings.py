"""The ratings that play out a cup."""

from footy.api.entrants import WhatIfs, find_entrants
from footy.api.model import Model, model_for
from footy.api.simulation.rated_teams import RatedTeams
from footy.competition.competition import Competition
from footy.options import PathLike
from footy.ratings import OWN_COMPETITION


def rated_entrants(
    cup: Competition, named: Model | PathLike | None, what_ifs: WhatIfs
) -> RatedTeams:
    model, countries = (
        model_for(named, cup.teams),
        dict(zip(cup.teams, cup.countries, strict=False)),
    )
    entrants = find_entrants(model, cup.teams, what_ifs, countries)
    league = OWN_COMPETITION
    if any(cup.countries):  # clubs score as they do in this cup, if the model has seen it
        league = model.ratings.competition_named(cup.label or "", 0)
    return RatedTeams(model, entrants, league, [])
