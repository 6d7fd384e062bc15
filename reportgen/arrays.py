"""Names for the array types that every stage passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

NOISE = -1
"""The label of a row that is in no cluster."""
