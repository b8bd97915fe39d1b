"""The ratings that play out a cup."""

from itertools import zip_longest

from footy.api.entrants import WhatIfs, find_entrants
from footy.api.model import BUNDLED_MODELS, DEFAULT_MODEL, Model, load, model_for
from footy.api.simulation.rated_teams import RatedTeams
from footy.competition.competition import Competition
from footy.errors import UnknownTeamError
from footy.options import PathLike
from footy.ratings import OWN_COMPETITION
from footy.wording import option


def rated_entrants(
    cup: Competition, named: Model | PathLike | None, what_ifs: WhatIfs
) -> RatedTeams:
    model = model_for(named, cup.teams)
    countries = dict(zip(cup.teams, cup.countries, strict=False))
    try:
        entrants = find_entrants(model, cup.teams, what_ifs, countries)
    except UnknownTeamError:
        if named is None and DEFAULT_MODEL.exists():
            _refuse_leftover(model, cup)
        raise
    league = OWN_COMPETITION
    if any(cup.countries):  # clubs score as they do in this cup, if the model has seen it
        league = model.ratings.competition_named(cup.label or "", 0)
    return RatedTeams(model, entrants, league, [])


def _refuse_leftover(model: Model, cup: Competition) -> None:
    """The folder's model may have been fitted for something else, and then no name is at fault."""
    known, size = _count_known(model, cup), len(cup.teams)
    for name, kind in BUNDLED_MODELS.items() if 2 * known < size else ():
        if _count_known(load(name), cup) == size:
            raise UnknownTeamError(
                f"Add {option('model', name)} to use the bundled {kind} ratings. Without it footy "
                f"takes this folder's {DEFAULT_MODEL}, which knows {known or 'none'} of the {size} "
                f"teams in {cup.name}."
            )


def _count_known(model: Model, cup: Competition) -> int:
    teams = zip_longest(cup.teams, cup.countries, fillvalue="")
    return sum(model.ratings.index.get(team, country) is not None for team, country in teams)
