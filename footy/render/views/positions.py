"""What cups and seasons both show."""

from collections.abc import Mapping, Sequence

from footy.render.blocks import Column, Note, Table, figures
from footy.render.phrases import percent

_LONG_TABLE = 8


def signed(goal_difference: int) -> str:
    return f"{goal_difference:+}" if goal_difference else "0"


def by_mean_position(positions: Mapping[str, Sequence[float]]) -> list[str]:
    return sorted(
        positions, key=lambda team: sum(at * chance for at, chance in enumerate(positions[team]))
    )


def positions_table(title: str, positions: Mapping[str, Sequence[float]]) -> Table:
    """Each team's chance of each place. A long table shows whole percentages."""
    is_long = len(positions) >= _LONG_TABLE

    def cell(chance: float) -> str:
        if not is_long:
            return percent(chance)
        return f"{100 * chance:.0f}" if chance >= 0.005 else "."

    rows = [[team, *map(cell, positions[team])] for team in by_mean_position(positions)]
    return Table([Column(title), *figures(*range(1, len(positions) + 1))], rows, is_compact=is_long)


def simulation_error(runs: int) -> Note:
    return Note(
        f"Simulation error: one standard error is at most {50 / runs**0.5:.2g} percentage points.",
        is_quiet=True,
    )
