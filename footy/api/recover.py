"""The parameter-recovery study."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from footy.api.public import LongJob, forbid, public
from footy.api.result import Result
from footy.api.runs import RunsOption, SeedOption, check_runs
from footy.errors import require_between
from footy.estimators.settings import Fitting, settings_from
from footy.evaluation import recovery
from footy.evaluation.recovery import RecoveryRow
from footy.options import About
from footy.wording import option

_MATCHES_A_TEAM = (5, 10, 20, 50, 200)
_MOST_WEEKS = 10_000


@dataclass(frozen=True, repr=False, eq=False)
class RecoverRequest(Fitting, LongJob):
    teams: Annotated[int, About("How many teams to invent.", "N")] = 20
    sizes: Annotated[Sequence[int] | None, About("The numbers of matches to try.", "100,400")] = (
        None
    )
    runs: RunsOption = 100
    seed: SeedOption = 0
    _: KW_ONLY
    drift: Annotated[
        bool, About("Let the true ratings move, with a match a week, and recover the last.")
    ] = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Recovery(Result):
    teams: int
    plain: bool
    drift: bool
    sizes: list[RecoveryRow]

    main_table = "sizes"


@public(RecoverRequest)
def recover(request: RecoverRequest) -> Recovery:
    """Invent ratings, simulate so many matches, refit and compare, `runs` times for each size."""
    require_between(option("teams"), request.teams, 3, 1_000)
    check_runs(request.runs, request.seed, 100_000)
    forbid(request, ("use", "covariate", "weight"), "here: invented matches have only goals")
    if not request.drift:
        forbid(request, ["half_life"], f"without {option('drift')}, as the matches have no dates")
    sizes = request.sizes or [request.teams * each for each in _MATCHES_A_TEAM]
    most = min(1_000_000, _MOST_WEEKS * request.teams // 2) if request.drift else 1_000_000
    for size in sizes:
        require_between(f"Each of {option('sizes')}", size, 1, most)
    rows = recovery.recover(
        request.teams,
        sizes,
        request.runs,
        settings_from(request),
        request.drift,
        request.seed,
        request.progress,
    )
    return Recovery(teams=request.teams, plain=request.plain, drift=request.drift, sizes=rows)
