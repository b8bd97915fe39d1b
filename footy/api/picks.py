"""The best score to enter in a prediction pool."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from footy.api.forecast import best_cells
from footy.api.report import Report, Row
from footy.api.slate import Slate
from footy.errors import require_choice
from footy.probability.grid import grids
from footy.probability.pool import Points, expected_points

_SHOWN = 5


@dataclass(frozen=True, kw_only=True)
class Picks(Report):
    """For one match, `picks` is its best scores in order. For a file, it is each fixture's best,
    with its `runners_up`.
    """

    picks: list[Row]
    points: dict[str, float]
    model: Row | None

    main_table = "picks"


def pick_scores(slate: Slate, points: Mapping[str, float] | None) -> Picks:
    """Once any of the points is given, those left out are 0."""
    slate.require_scores("scores to pick")
    for name in points or ():
        require_choice("A name in --points", name, asdict(Points()))
    scheme = Points(**(dict.fromkeys(asdict(Points()), 0.0) | dict(points))) if points else Points()
    ranked: dict[int, list[Row]] = {}
    for batch, grid in grids(slate.family, slate.rates):
        best = best_cells(expected_points(grid, scheme), _SHOWN, grid.score, "expected_points")
        for column, (at, options) in enumerate(zip(batch.tolist(), best, strict=True)):
            for option in options:
                option["probability"] = float(
                    grid.cells[option["home_goals"], option["away_goals"], column]
                )
            ranked[at] = options
    if slate.dates is None:
        picks = [slate.heading(0) | option for option in ranked[0]]
    else:
        picks = [
            slate.heading(at) | ranked[at][0] | {"runners_up": ranked[at][1:]}
            for at in range(len(ranked))
        ]
    return Picks(picks=picks, points=asdict(scheme), model=slate.about, notes=slate.notes)
