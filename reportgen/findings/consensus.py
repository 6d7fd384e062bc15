"""What the top places agree on, against the true classes."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import NOISE, Floats, Ints
from reportgen.findings.classes import Confusion, Recurrence, RecurringConfusions
from reportgen.findings.details import Detail
from reportgen.study.outcomes import TINY_CLUSTER_ROWS
from reportgen.study.publication import Publication

COMMON_CONFUSIONS = 3
OFFSHOOT_SHARE = 0.1
DIVIDED_CLASSES_AT_MOST = 3


@dataclass(frozen=True)
class Subgroup:
    """Rows of one class that every method keeps together."""

    level: int
    rows: int
    is_main: bool
    """It is the largest. The others are offshoots, which every method keeps apart from it."""
    pixels: Floats | None
    """The mean image, where single images may be shown."""


@dataclass(frozen=True)
class Consensus:
    """Empty without labels."""

    wholes: list[int]
    """The classes that every method finds nearly whole."""
    confusions: list[Confusion]
    """The pairs that every method confuses, with the rows added up; worst first."""
    overcome: list[Recurrence]
    """The pairs that most methods confuse, and none of these."""
    subgroups: list[Subgroup]
    """Of the classes that have offshoots."""

    @property
    def offshoots(self) -> list[Subgroup]:
        """The subgroups beside the main ones."""
        return [each for each in self.subgroups if not each.is_main]


def find_consensus(study: Publication, top: list[Detail], recurring: RecurringConfusions | None) -> Consensus:
    """`recurring` is among all methods."""
    readings = [each.classes for each in top if each.classes]
    if not readings:
        return Consensus([], [], [], [])
    confused = [{pair.levels: pair.rows for pair in reading.confusions} for reading in readings]
    shared = [
        Confusion(levels, sum(each[levels] for each in confused))
        for levels in confused[0]
        if all(levels in each for each in confused)
    ]
    # Two classes lost in a third one's cluster are not told apart.
    lost = {level for reading in readings for level in reading.leaderless}
    return Consensus(
        wholes=sorted(set.intersection(*(set(reading.whole) for reading in readings))),
        confusions=sorted(shared, key=lambda pair: -pair.rows)[:COMMON_CONFUSIONS],
        overcome=[
            pair
            for pair in (recurring.pairs if recurring else ())
            if not any(pair.levels in each for each in confused) and not lost & set(pair.levels)
        ],
        subgroups=_subgroups(study, [study.labels(each.result.id) for each in top]) if top[1:] else [],
    )


def find_subgroups(rows: Ints, partitions: list[Ints]) -> list[Ints]:
    """Of one class's rows: the main body and its offshoots, largest first, or nothing if it has none."""
    # Rows with the same code share a cluster in every partition.
    codes = np.zeros(len(rows), int)
    for labels in partitions:
        codes = np.unique(codes * (labels.max() + 2) + labels[rows] + 1, return_inverse=True)[1]
    sizes, least = np.bincount(codes), max(TINY_CLUSTER_ROWS, OFFSHOOT_SHARE * len(rows))
    groups = [rows[codes == code] for code in np.argsort(-sizes, kind="stable") if sizes[code] >= least]
    groups = [group for group in groups if all(labels[group[0]] != NOISE for labels in partitions)]
    offshoots = [
        group
        for group in groups[1:]
        if all(labels[group[0]] != labels[groups[0][0]] for labels in partitions)
    ]
    return [groups[0], *offshoots] if offshoots else []


def _subgroups(study: Publication, partitions: list[Ints]) -> list[Subgroup]:
    data = study.data
    assert data.label
    images = data.single_rows.values if data.single_rows and data.image_shape else None
    divided = [
        (level, groups)
        for level in range(len(data.label.levels))
        if (groups := find_subgroups(np.flatnonzero(data.label.codes == level), partitions))
    ]
    return [
        Subgroup(level, len(rows), rows is groups[0], None if images is None else images[rows].mean(axis=0))
        for level, groups in divided[:DIVIDED_CLASSES_AT_MOST]
        for rows in groups
    ]
