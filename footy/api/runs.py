"""The number of runs and the seed, for anything that is simulated."""

from typing import Annotated

from footy.competition.sampling import MAX_RUNS
from footy.errors import require_between
from footy.options import About
from footy.wording import option

DEFAULT_RUNS = 100_000

RunsOption = Annotated[int, About("How many times to simulate.", "N")]
SeedOption = Annotated[int, About("The same seed gives the same result.", "N")]


def check_seed(seed: int) -> None:
    require_between(option("seed"), seed, 0, 2**63)


def check_runs(runs: int, seed: int, most: int = MAX_RUNS) -> None:
    require_between(option("runs"), runs, 1, most)
    check_seed(seed)
