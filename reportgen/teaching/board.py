"""The points that several examples share, so that a reader meets them once."""

import numpy as np

from reportgen.arrays import Floats

SIX_POINTS = np.array([(1, 1), (2, 3), (3, 2), (6, 3), (7, 5), (8, 4)], float)


def point_names(count: int) -> list[str]:
    """P1, P2 and so on. Bare letters would clash with the symbols in the formulas."""
    return [f"P{number}" for number in range(1, count + 1)]


def squared_distances(first: Floats, second: Floats) -> Floats:
    """From each row of `first` to each row of `second`."""
    squares: Floats = ((first[:, None] - second[None]) ** 2).sum(axis=2)
    return squares
