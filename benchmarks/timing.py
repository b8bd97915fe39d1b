"""Time a job beside its yardstick, in the same run, and judge the ratio."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
FIVETHIRTYEIGHT = DATA / "fivethirtyeight" / "spi_matches.csv"
INTERNATIONALS = DATA / "internationals" / "results.csv"
LEAGUES = DATA / "leagues"
TOP_FIVE = ("premier-league", "la-liga", "serie-a", "bundesliga", "ligue-1")
FOOTY = Path(sys.executable).with_name("footy")
SCRATCH = Path(tempfile.mkdtemp())
misses = []

# A fresh, small parent, because a child's peak memory starts from its parent's.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def best(job, budget=1.0):
    """The least time of as many calls as fit in the budget, and the job's result."""
    times = []
    while sum(times) < budget:
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return min(times), result


def process(*command, repeats=5):
    """The least seconds and megabytes of a whole process, with one BLAS thread as footy has."""
    command = [sys.executable, "-c", _MEASURE, *map(str, command)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    runs = [subprocess.check_output(command, env=environment).split() for _ in range(repeats)]
    return min(float(run[0]) for run in runs), min(float(run[1]) for run in runs)


def python(code, **options):
    return process(sys.executable, "-c", code, **options)


def _seconds(value):
    return f"{value:.2f} s" if value >= 1 else f"{1000 * value:.3g} ms"


def row(job, ours, yardstick, ratio, target, is_met):
    if not is_met:
        misses.append(job)
    print(
        f"| {job} | {ours} | {yardstick} | {ratio} | {target}{'' if is_met else ', MISSED'} |",
        flush=True,
    )


def faster(job, ours, name, theirs, target):
    ratio = theirs / ours
    row(
        job,
        _seconds(ours),
        f"{name} {_seconds(theirs)}",
        f"{ratio:,.0f} times faster",
        f"{target:,}",
        ratio >= target,
    )


def within(job, ours, name, floor, target=None):
    ratio = ours / floor
    row(
        job,
        _seconds(ours),
        f"{name} {_seconds(floor)}",
        f"{ratio:.2f} times as long",
        target or "",
        ratio <= (target or ratio),
    )


def memory(job, megabytes, target):
    row(job, f"{megabytes:,.0f} MB", "", "", f"{target:,} MB", megabytes <= target)
