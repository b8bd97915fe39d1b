"""Names for the shared types, and two sums. Shapes are given where the arrays are made."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Dates = NDArray[np.datetime64]
Array = NDArray[Any]

Progress = Callable[[int, int], None]  # called with the work done, and the whole


def dot(one: Array, other: Array) -> float:
    """BLAS is quickest, but wakes threads for long vectors and then waits if a core is busy."""
    return float(one.dot(other) if len(one) < 8_000 else np.einsum("i,i", one, other))


def sums(labels: Ints, values: Array, size: int = 0) -> Floats:
    """The sum of the values that have each label."""
    return cast(Floats, np.bincount(labels, values, size))
