"""The parameter-recovery study."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

from footy.api.fit import FitOptions, settings_from
from footy.api.report import Report, Row
from footy.arrays import Progress
from footy.errors import require_between
from footy.evaluation import recovery
from footy.reading.options import check_names


@dataclass(frozen=True, kw_only=True)
class Recovery(Report):
    """`bias`, `error` (root mean square) and `coverage` are of log(attack / defence)."""

    teams: int
    plain: bool
    sizes: list[Row]

    main_table = "sizes"


def recover(
    teams: int = 20,
    sizes: Sequence[int] | None = None,
    runs: int = 100,
    seed: int = 0,
    *,
    progress: Progress | None = None,
    **options: Unpack[FitOptions],
) -> Recovery:
    """Invent ratings, simulate so many matches, refit and compare, `runs` times for each size."""
    check_names(options, FitOptions)
    require_between("--teams", teams, 3, 1_000)
    require_between("--runs", runs, 1, 100_000)
    require_between("--seed", seed, 0, 2**63)
    sizes = sizes or [teams * each for each in (5, 10, 20, 50, 200)]
    for size in sizes:
        require_between("Each of --sizes", size, 1, 1_000_000)
    settings = settings_from(options)
    return Recovery(
        teams=teams,
        plain=settings.plain,
        sizes=recovery.recover(teams, sizes, runs, settings, seed, progress),
    )
