"""One partition, tabulated against the features and the categories."""

from dataclasses import dataclass

import numpy as np
import scipy

from reportgen.arrays import NOISE, Floats, Ints
from reportgen.data.dataset import MISSING, Categorical, Dataset
from reportgen.study.external import cross_count

TYPICAL_ROWS = 3


@dataclass(frozen=True)
class CategoryCounts:
    """A categorical column within one cluster."""

    column: str
    levels: tuple[str, ...]
    counts: Ints
    overall: Ints


@dataclass(frozen=True)
class Group:
    """One cluster."""

    cluster: int
    size: int
    means: Floats | None
    """In the data's own units; None where they may not be shown."""
    deviations: Floats
    """The means less the overall means, in standard deviations."""
    typical: list[int]
    """The rows nearest the mean, nearest first."""
    categories: list[CategoryCounts]


@dataclass(frozen=True)
class Profile:
    """The clusters, and how far each feature sets them apart."""

    groups: list[Group]
    between: Floats
    """For each feature, the share of its variance that lies between the clusters. For ordering only."""
    explained: float | None
    """The largest of those shares, where it may be shown."""
    withheld: list[int]
    """The clusters that are not among `groups`."""
    hides_a_large_cluster: bool = False
    """One of those is withheld only so that the others cannot be worked out from the whole."""


def make_profile(dataset: Dataset, labels: Ints) -> Profile:
    """`labels` holds a cluster for every row."""
    values = dataset.values
    assigned = np.flatnonzero(labels != NOISE)
    sizes = np.bincount(labels[assigned])
    shares = 1 / sizes[labels[assigned]]
    averaging = scipy.sparse.coo_array((shares, (labels[assigned], assigned)), (len(sizes), len(values)))
    means = averaging @ values
    if dataset.gaps is not None:  # A filled cell is nobody's value.
        present = averaging @ (~dataset.gaps).astype(float)
        np.divide(averaging @ (values * ~dataset.gaps), present, out=means, where=present > 0)
    spread = np.array([feature.std or 1.0 for feature in dataset.features])
    deviations = (means - [feature.mean for feature in dataset.features]) / spread
    # Pixels share a unit; a table's columns must be brought to one before a distance means anything.
    unit = 1.0 if dataset.image_shape else spread
    tables = [(column, _counts(column, labels)) for column in dataset.descriptors]
    groups = []
    for cluster, mean in enumerate(means):
        members = np.flatnonzero(labels == cluster)
        gaps = (values[members] - mean) / unit
        typical = members[np.argsort(np.vecdot(gaps, gaps), kind="stable")[:TYPICAL_ROWS]].tolist()
        categories = [
            CategoryCounts(column.name, column.levels, counts[cluster + 1], counts.sum(axis=0))
            for column, counts in tables
        ]
        groups.append(Group(cluster, len(members), mean, deviations[cluster], typical, categories))
    between = np.minimum(sizes @ deviations**2 / len(labels), 1)
    return Profile(groups, between, float(between.max()), [])


def _counts(column: Categorical, labels: Ints) -> Ints:
    present = column.codes != MISSING
    return cross_count(labels[present] + 1, column.codes[present], int(labels.max()) + 2, len(column.levels))
