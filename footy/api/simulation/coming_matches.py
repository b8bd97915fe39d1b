"""A competition's matches still to play, each with its forecast."""

from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np

from footy.api.fixture_rates import RESULTS, FixtureHeading, ResultChances
from footy.api.predict import ScoreChance, likeliest_scores
from footy.api.result import rows_of
from footy.api.simulation.inputs import ForecastInputs
from footy.api.simulation.situation import Situation
from footy.competition.competition import Round
from footy.competition.known import Fixtures, Match
from footy.probability.grid import GoalRates


class ComingMatch(FixtureHeading, ResultChances):
    likeliest_scores: list[ScoreChance]
    first_leg: list[int] | None


def rates_of(inputs: ForecastInputs, matches: Sequence[Match]) -> GoalRates:
    fixtures, entrants = Fixtures.of(matches), inputs.rated.entrants
    teams = entrants.teams[fixtures.sides]
    rates = inputs.rated.model.ratings.rates(teams, fixtures.at_home[0], inputs.rated.league)
    return rates.times(entrants.what_ifs(fixtures.sides))


def rated_matches(inputs: ForecastInputs) -> list[Match]:
    """By date, with the undated last. A club from another league has no rating, and is left out."""
    situation, size = inputs.situation, len(inputs.rated.entrants.teams)
    known = situation.known
    matches = [match for table in known.tables.values() for match in table.matches]
    for at, round_ in known.rounds.items():
        stage = cast(Round, situation.competition.stages[at])
        legs = [match for tie in round_.ties.values() for match in tie]
        matches += [_at_its_venue(situation, stage, match) for match in legs]
    matches = [each for each in matches if each.pair[1] < size]
    return [matches[at] for at in np.argsort([each.date for each in matches], kind="stable")]


def _at_its_venue(situation: Situation, stage: Round, match: Match) -> Match:
    """A file may name a home side for a final that the rules put on neutral ground."""
    if stage.home != "neutral":
        return match
    host = situation.possible.host_for(stage, match.home)
    return (match.turned() if match.away == host else match)._replace(
        neutral=host not in match.pair
    )


def _first_legs(situation: Situation) -> dict[tuple[int, int], list[int]]:
    """By the second leg's home and away sides, and with its home side's goals first."""
    return {
        (legs[0].away, legs[0].home): [int(goals) for goals in legs[0].goals[::-1]]
        for at, round_ in situation.known.rounds.items()
        if cast(Round, situation.competition.stages[at]).legs == 2
        for legs in round_.ties.values()
        if legs and legs[0].goals
    }


def _unlisted_ties(situation: Situation) -> Iterator[Match]:
    """The next match of each certain tie that no file lists, if it is known who is at home."""
    to_play = situation.possible.pairings(only_to_play=True)
    for at, stage in enumerate(situation.competition.stages):
        if not isinstance(stage, Round):
            continue
        known = situation.known.rounds.get(at)
        for tie in to_play.get(stage.name, ()):
            legs = known.ties.get((min(tie), max(tie)), []) if known else []
            if stage.legs == 2 and len(legs) == 1 and legs[0].is_played:
                yield Match(legs[0].away, legs[0].home)
            elif not legs and stage.legs == 1 and stage.home == "neutral":
                is_placed = situation.possible.host_for(stage, tie[0]) is not None
                if is_placed or not np.isin(tie, stage.hosts).any():
                    yield _at_its_venue(situation, stage, Match(tie[0], tie[1]))


def coming_matches(inputs: ForecastInputs) -> list[ComingMatch]:
    """Without those that are overdue, which may never be played."""
    matches = [
        each
        for each in rated_matches(inputs)
        if not (each.is_played or each.is_supposed or inputs.situation.is_overdue(each))
    ]
    size = len(inputs.rated.entrants.teams)
    matches += [each for each in _unlisted_ties(inputs.situation) if each.pair[1] < size]
    if not matches:
        return []
    rates, names = rates_of(inputs, matches), inputs.situation.competition.teams
    first_legs = _first_legs(inputs.situation)
    scores: dict[int, list[ScoreChance]] = {}
    for batch, grid in rates.grids() if rates.family.has_scores else ():
        scores |= zip(batch.tolist(), likeliest_scores(grid), strict=True)
    return rows_of(
        ComingMatch,
        date=[None if np.isnat(each.date) else str(each.date) for each in matches],
        home=[names[each.home] for each in matches],
        away=[names[each.away] for each in matches],
        neutral=[bool(each.neutral) for each in matches],
        **dict(zip(RESULTS, rates.result_chances(), strict=True)),
        likeliest_scores=[scores.get(at, []) for at in range(len(matches))],
        first_leg=[first_legs.get((each.home, each.away)) for each in matches],
    )
