"""A competition's format in a sentence."""

from footy.competition.competition import Competition, Group, Round, Table

_TIMES = {1: "once", 2: "twice"}
_CARRIED = {
    "kept": "points kept",
    "halved_up": "points halved, rounded up",
    "halved_down": "points halved, rounded down",
}


def described(competition: Competition) -> str:
    """Such as "each pair meets 3 times; then places 1-6 meet once (points kept)"."""
    parts, rounds = [], []
    for stage in competition.stages:
        if isinstance(stage, Round):
            rounds.append(stage.name.replace("play_", "play-").replace("_", " "))
        elif isinstance(stage, Table) and stage.is_split:
            parts.append(", ".join(map(_part_of_split, stage.groups)))
        elif isinstance(stage, Table):
            parts.append(_table(stage))
    if rounds:
        parts.append(f"play-offs ({', '.join(rounds)})")
    return "; then ".join(parts)


def _times(meetings: int) -> str:
    return _TIMES.get(meetings, f"{meetings} times")


def _table(table: Table) -> str:
    first = table.groups[0]
    if first.fixtures is not None or not first.meetings:
        return "the listed fixtures"
    within = " in a group" if len(table.groups) > 1 else ""
    further = f", and each team plays {table.matches} in all" if table.matches else ""
    return f"each pair{within} meets {_times(first.meetings)}{further}"


def _part_of_split(group: Group) -> str:
    places = f"{group.places_above + 1}-{group.places_above + len(group.places)}"
    return f"places {places} meet {_times(group.meetings)} ({_CARRIED[group.carry or 'kept']})"
