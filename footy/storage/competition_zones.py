"""What it means to reach each round of a competition, and to win it."""

from collections.abc import Mapping, Sequence

import numpy as np

from footy.arrays import Ints
from footy.competition.competition import Round, Stage, Table
from footy.storage.competition_places import Places
from footy.wording import listed

# A result's rows have a key for each round beside these.
_RESERVED = (
    "team",
    "winner",
    "group",
    "positions",
    "error",
    "plays_in",
    "group_position",
    "group_played",
    "group_goal_difference",
    "group_points",
)


def reaching_rounds(
    stages: Sequence[Stage], zones: Mapping[str, Ints], places: Places
) -> dict[str, Ints]:
    """A team reaches a round if it goes out there or gets further, so a bye counts."""
    rounds = [stage for stage in stages if isinstance(stage, Round)]
    names = [round_.name for round_ in rounds]
    if len({*names, *_RESERVED}) < len(names) + len(_RESERVED):
        raise ValueError(f"rounds: names must differ, and not be {', '.join(_RESERVED)}")
    main = _without_consolation(rounds, places)
    tables = [stage.entrants for stage in stages if isinstance(stage, Table)]
    going_on = np.concatenate([*tables, *(round_.entrants.ravel() for round_ in main)])
    ends = [np.setdiff1d(np.append(each.winners, each.losers), going_on) for each in main]
    reached = {round_.name: np.concatenate(ends[at:]) for at, round_ in enumerate(main)}
    for at, stage in enumerate(stages):  # a later table is further on as well
        if isinstance(stage, Table):
            for name in reached.keys() & {each.name for each in stages[:at]}:
                reached[name] = np.append(reached[name], stage.places)
    if "title" in zones:
        return reached | {"winner": zones["title"]}
    winners = [slot for round_ in main for slot in round_.winners.tolist() if slot not in going_on]
    if len(winners) > 1 and not zones:
        stranded = listed(dict.fromkeys(map(places.label, winners[:-1])))
        raise ValueError(f"rounds: {stranded} must play on, until one final is left")
    if not winners and "1" in places.slots:
        winners = [places.slots["1"]]
    return reached | {"winner": np.array(winners)} if len(winners) == 1 else reached


def _without_consolation(rounds: Sequence[Round], places: Places) -> list[Round]:
    """A round of losers whose winners go no further, such as a third-place match, is no stage."""
    losers = {slot for round_ in rounds for slot in round_.losers.tolist()}
    return [
        round_
        for round_ in rounds
        if not losers >= set(round_.entrants.ravel().tolist())
        or places.used & set(round_.winners.tolist())
    ]
