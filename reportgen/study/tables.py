"""One partition, tabulated against the true classes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.arrays import NOISE, Ints

COVER_PERCENT = 80
HOLDING_ROWS = 10
TOP_COUNTS = (1, 2, 3, 5)
LARGEST_CLUSTERS = 3


@dataclass(frozen=True)
class Composition:
    """A cluster by class. Its size counts labelled rows only."""

    cluster: int
    size: int
    majority: int
    majority_count: int
    runner_up: int | None
    runner_up_count: int

    @property
    def purity(self) -> float:
        """The majority's share."""
        return self.majority_count / self.size


@dataclass(frozen=True)
class Split:
    """A class by cluster."""

    level: int
    size: int
    to_cover: int | None
    """The fewest clusters that hold COVER_PERCENT of it; None if too much of it is noise."""
    holding: int
    """Clusters with at least HOLDING_ROWS of it."""
    top_shares: tuple[float, ...]
    """The share of it in its largest clusters, for each of TOP_COUNTS."""
    largest: tuple[tuple[int, int], ...]
    """(cluster, rows)"""


@dataclass(frozen=True)
class Crosstab:
    """A partition against the true classes."""

    counts: Ints
    """(clusters + 1, classes), the noise last."""

    @property
    def noise(self) -> Ints:
        """The noise's count in each class."""
        row: Ints = self.counts[NOISE]
        return row

    @cached_property
    def compositions(self) -> list[Composition]:
        """Ordered by majority class, then by size, so that the large counts run down a diagonal."""
        rows = []
        for cluster, counts in enumerate(self.counts[:-1]):
            first, second = map(int, np.argsort(-counts, kind="stable")[:2])
            if size := int(counts.sum()):
                runner_up = second if counts[second] else None
                rows.append(
                    Composition(cluster, size, first, int(counts[first]), runner_up, int(counts[second]))
                )
        return sorted(rows, key=lambda row: (row.majority, -row.size))

    @cached_property
    def splits(self) -> list[Split]:
        """One for each class."""
        return [_split(level, column[:-1], int(column.sum())) for level, column in enumerate(self.counts.T)]


def _split(level: int, counts: Ints, size: int) -> Split:
    order = np.argsort(-counts, kind="stable")
    covered = np.cumsum(counts[order])
    is_enough = 100 * covered >= COVER_PERCENT * size
    return Split(
        level=level,
        size=size,
        to_cover=int(is_enough.argmax()) + 1 if is_enough.any() else None,
        holding=int((counts >= HOLDING_ROWS).sum()),
        top_shares=tuple(float(counts[order[:top]].sum() / size) for top in TOP_COUNTS),
        largest=tuple((int(at), int(counts[at])) for at in order[:LARGEST_CLUSTERS] if counts[at]),
    )
