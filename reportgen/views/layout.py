"""Fitting tables to the page. WeasyPrint silently drops whatever passes its edge."""

import math
from collections.abc import Sequence
from typing import TypeVar

from rich.cells import cell_len

T = TypeVar("T")
Cell = str | tuple[str, str]
"""A table cell's text, with its style if it has one."""

HEAT_STEPS = 5
DEVIATION_PER_STEP = 0.5


def blocks(items: Sequence[T], at_most: int) -> list[Sequence[T]]:
    """The fewest runs of at most that many items, as even as they can be."""
    size = math.ceil(len(items) / math.ceil(len(items) / at_most)) if items else 1
    return [items[start : start + size] for start in range(0, len(items), size)]


def widest(texts: Sequence[str]) -> int:
    """In Latin characters; a Hangul syllable takes two."""
    return max(map(cell_len, texts))


def heat(share: float) -> int:
    """The shade of a cell that holds this share of its cluster; 0 only if it is empty."""
    return math.ceil(share * HEAT_STEPS)


def deviation_heat(deviation: float) -> int:
    """The shade of a mean that is this many standard deviations from the overall one."""
    return min(HEAT_STEPS - 1, int(abs(deviation) / DEVIATION_PER_STEP))
