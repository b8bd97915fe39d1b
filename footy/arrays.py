"""Names for the shared types. Shapes are given where the arrays are made."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Dates = NDArray[np.datetime64]
Array = NDArray[Any]

Progress = Callable[[int, int], None]  # called with the work done, and the whole
