"""What a cross-tab says: which clusters are pure or mixed, and which classes are whole, split or confused."""

from dataclasses import dataclass

import numpy as np

from reportgen.findings.grades import printed
from reportgen.study.outcomes import TINY_CLUSTER_ROWS
from reportgen.study.tables import Composition, Crosstab, Split

PURE = 0.95
MIXED = 0.7
WHOLE = 0.9
# A class is called split well below the table's 80%, so that one row either way does not change the story.
SPLIT = 0.75
# A pair is confused when its swapped rows reach this share of the smaller class, and this count.
CONFUSED_SHARE = 0.05
CONFUSED_ROWS = 3
# A confusion recurs when this share of the partitions have it.
RECURRING_SHARE = 0.5
RECURRING_AT_MOST = 4


@dataclass(frozen=True)
class Confusion:
    """Rows of either class that lie in a cluster where the other is the majority."""

    levels: tuple[int, int]
    rows: int


@dataclass(frozen=True)
class Recurrence:
    """A pair that many partitions confuse."""

    levels: tuple[int, int]
    partitions: int
    mean_rows: float
    """Over the partitions that confuse it."""


@dataclass(frozen=True)
class RecurringConfusions:
    """The pairs of classes that many partitions confuse."""

    partitions: int
    """How many were looked at."""
    pairs: list[Recurrence]
    """Most rows in all first."""


@dataclass(frozen=True)
class Stray:
    """The rows of one class in a cluster that another class leads."""

    cluster: int
    majority: int
    level: int
    rows: int


@dataclass(frozen=True)
class ClassReading:
    """What one cross-tab says."""

    table: Crosstab
    pure: list[Composition]
    mixed: list[Composition]
    """Most rows outside the majority first."""
    whole: list[int]
    """Classes that have one cluster nearly to themselves, and nearly all their rows in it."""
    split: list[Split]
    """Most scattered first."""
    leaderless: list[int]
    """Classes that are the majority nowhere, tiny clusters aside unless they hold the whole class."""
    confusions: list[Confusion]
    """Worst first."""
    strays: list[Stray]
    """Largest first."""

    @property
    def split_levels(self) -> list[int]:
        """The split classes, in their own order."""
        return sorted(split.level for split in self.split)

    @property
    def leaderless_lead_tiny(self) -> bool:
        """Whether a leaderless class is the majority of some tiny cluster."""
        return any(row.majority in self.leaderless for row in self.table.compositions)

    @property
    def pattern(self) -> tuple[set[int], ...]:
        """What became of each class, whatever the clusters are called."""
        return set(self.whole), {split.level for split in self.split}, set(self.leaderless)


def read_classes(table: Crosstab) -> ClassReading:
    """Grade each cluster and each class of a cross-tab."""
    classes = table.counts.shape[1]
    sizeable = [row for row in table.compositions if row.size >= TINY_CLUSTER_ROWS]
    strays = [
        Stray(row.cluster, row.majority, level, int(rows))
        for row in table.compositions
        for level, rows in enumerate(table.counts[row.cluster])
        if rows and level != row.majority
    ]
    whole = [
        row.majority
        for row in table.compositions
        if row.purity >= WHOLE and row.majority_count / table.splits[row.majority].size >= WHOLE
    ]
    return ClassReading(
        table=table,
        pure=[row for row in sizeable if printed(row.purity) >= PURE],
        mixed=sorted(
            (row for row in sizeable if printed(row.purity) < MIXED),
            key=lambda row: row.majority_count - row.size,
        ),
        whole=whole,
        split=sorted(
            (split for split in table.splits if (split.to_cover or 0) > 1 and split.top_shares[0] < SPLIT),
            key=lambda split: (-(split.to_cover or 0), split.top_shares[0]),
        ),
        leaderless=[
            level
            for level in range(classes)
            if sizeable
            and level not in whole
            and all(table.counts[row.cluster, level] < row.majority_count for row in sizeable)
        ],
        confusions=_confusions(table, strays),
        strays=sorted(strays, key=lambda stray: -stray.rows),
    )


def find_recurring(readings: list[ClassReading]) -> RecurringConfusions | None:
    """None if no pair recurs, or if one partition or one pair of classes is all there is."""
    if len(readings) < 2 or len(readings[0].table.splits) < 3:
        return None
    rows: dict[tuple[int, int], list[int]] = {}
    for reading in readings:
        for pair in reading.confusions:
            rows.setdefault(pair.levels, []).append(pair.rows)
    pairs = [
        Recurrence(levels, len(counts), sum(counts) / len(counts))
        for levels, counts in sorted(rows.items(), key=lambda item: -sum(item[1]))
        if len(counts) >= max(2, RECURRING_SHARE * len(readings))
    ]
    return RecurringConfusions(len(readings), pairs[:RECURRING_AT_MOST]) if pairs else None


def _confusions(table: Crosstab, strays: list[Stray]) -> list[Confusion]:
    sizes = table.counts.sum(axis=0)
    swapped = np.zeros((len(sizes), len(sizes)), int)
    for stray in strays:
        swapped[min(stray.level, stray.majority), max(stray.level, stray.majority)] += stray.rows
    is_confused = (swapped >= CONFUSED_ROWS) & (swapped / np.minimum.outer(sizes, sizes) >= CONFUSED_SHARE)
    pairs = [Confusion((int(a), int(b)), int(swapped[a, b])) for a, b in np.argwhere(is_confused)]
    return sorted(pairs, key=lambda pair: -pair.rows)
