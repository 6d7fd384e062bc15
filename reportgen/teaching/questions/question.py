"""What every question has."""

from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from reportgen.arrays import Floats

# In units of the last decimal asked for. It allows for rounding along the way.
TOLERANCE = 2


@dataclass(frozen=True)
class Question:
    """A question with one number for its answer."""

    kind: str
    given: dict[str, Any]
    """All that the question's text may see."""
    working: dict[str, Any]
    """The steps of the solution."""
    answer: float
    decimals: int = 0

    @property
    def rounded(self) -> float:
        """The answer as the key prints it."""
        return round(float(self.answer), self.decimals)

    @property
    def tolerance(self) -> float:
        """How far from `rounded` a right answer may be. A whole number must be exact."""
        return TOLERANCE / int(10**self.decimals) if self.decimals else 0.0


def distinct_values(random: Random, count: int, highest: int) -> Floats:
    """Different whole numbers from 1 to `highest`, in order."""
    return np.array(sorted(random.sample(range(1, highest + 1), count)), float)


def grid_points(random: Random, count: int, width: int, height: int) -> Floats:
    """(count, 2): different points with whole coordinates from 1."""
    cells = random.sample(range(width * height), count)
    return np.array([(cell // height + 1, cell % height + 1) for cell in cells], float)


def is_whole(values: Floats | float) -> bool:
    """Whether there is no fraction to carry along."""
    return bool(np.all(np.mod(values, 1) == 0))
