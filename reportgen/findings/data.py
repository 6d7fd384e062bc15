"""What is worth saying of the data before any clustering."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.data.dataset import MISSING
from reportgen.study.publication import PublicData

BALANCED_RATIO = 1.5
UNEQUAL_SPREAD_RATIO = 3.0
LISTED_FEATURES = 40
SAMPLE_PICTURES = 30
SAMPLES_PER_CLASS = 3


@dataclass(frozen=True)
class DataFindings:
    """The classes' balance and the features' spreads."""

    class_sizes: Ints | None
    is_balanced: bool
    constant_features: int
    widest: int
    narrowest: int
    """Features, by standard deviation, among those that vary."""
    spreads_differ: bool
    listed_features: list[int]
    """All of a table's, or the widest few where there are too many to print."""
    samples: list[tuple[int | None, Floats]]
    """(class, pixels): the first images of each class, or without labels the first of all."""


def read_data(dataset: PublicData) -> DataFindings:
    """Look the data over."""
    label = dataset.label
    sizes = np.bincount(label.codes[label.codes != MISSING], minlength=len(label.levels)) if label else None
    spreads = np.array([feature.std for feature in dataset.features])
    by_spread = [int(at) for at in np.argsort(-spreads, kind="stable") if spreads[at] > 0]
    lists_all = not dataset.image_shape and len(spreads) <= LISTED_FEATURES
    widest, narrowest = by_spread[0], by_spread[-1]
    return DataFindings(
        class_sizes=sizes,
        is_balanced=sizes is not None and bool(sizes.max() <= BALANCED_RATIO * sizes.min()),
        constant_features=len(spreads) - len(by_spread),
        widest=widest,
        narrowest=narrowest,
        spreads_differ=bool(spreads[widest] >= UNEQUAL_SPREAD_RATIO * spreads[narrowest]),
        listed_features=list(range(len(spreads)))
        if lists_all
        else list(dict.fromkeys(by_spread[:3] + by_spread[-3:])),
        samples=_samples(dataset),
    )


def _samples(dataset: PublicData) -> list[tuple[int | None, Floats]]:
    if not (dataset.image_shape and dataset.single_rows):
        return []
    values = dataset.single_rows.values
    if not dataset.label:
        return [(None, pixels) for pixels in values[:SAMPLE_PICTURES]]
    classes = len(dataset.label.levels)
    members = [np.flatnonzero(dataset.label.codes == level) for level in range(classes)]
    turns = max(1, min(SAMPLES_PER_CLASS, SAMPLE_PICTURES // classes))
    return [
        (level, values[rows[turn]])
        for turn in range(turns)
        for level, rows in enumerate(members)
        if turn < len(rows)
    ]
