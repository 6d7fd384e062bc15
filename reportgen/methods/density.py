"""DBSCAN (Ester et al., 1996) and HDBSCAN (Campello et al., 2013), which find K themselves."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.methods.internal import chord_gaps, distance_blocks
from reportgen.methods.method import Clusterer, Details, Embedding, Problem, Proposal, candidate
from reportgen.tasks.graph import SCIKIT_LEARN, Task

MIN_POINTS = 5
ROWS_PER_SMALLEST_CLUSTER = 40
# Given more, scikit-learn copies the whole distance matrix.
_WORKING_MEGABYTES = 16


@dataclass(frozen=True)
class Density(Details):
    """DBSCAN's radius, and what it was read from."""

    published = ("radius", "core_points")

    k_distances: Floats
    """Each row's distance to its MIN_POINTS-th nearest row, itself included; ascending."""
    radius: float
    core_points: int
    tighter_radius: float
    """The median k-distance, tried only to show what a smaller radius would do."""
    tighter_labels: Ints


@dataclass(frozen=True)
class DensityTree(Details):
    """HDBSCAN's setting."""

    smallest_cluster: int


def _dbscan(space: Embedding) -> Proposal:
    distances = _distance_matrix(space)
    k_distances = np.sort([np.partition(row, MIN_POINTS - 1)[MIN_POINTS - 1] for row in distances])
    knee = k_distances[chord_gaps(k_distances).argmax()]
    # The margin keeps equal distances, duplicates among them, on one side of the radius despite rounding.
    radius, tighter_radius = np.array([knee, np.median(k_distances)]) + 1e-7 * distances.max()
    are_far, are_far_if_tighter = distances > radius, distances > tighter_radius
    del distances
    (core_points, labels), (_, tighter_labels) = _expand(are_far), _expand(are_far_if_tighter)
    return _found(labels, Density(k_distances, radius, core_points, tighter_radius, tighter_labels))


def _expand(are_far: Mask) -> tuple[int, Ints]:
    """The number of core points, and the clusters. scikit-learn copies its input, so that is kept small."""
    from sklearn import config_context
    from sklearn.cluster import dbscan

    with config_context(working_memory=_WORKING_MEGABYTES):
        cores, labels = dbscan(are_far.view(np.uint8), 0.5, min_samples=MIN_POINTS, metric="precomputed")
    return len(cores), labels


def _hdbscan(space: Embedding) -> Proposal:
    from sklearn.cluster import HDBSCAN

    smallest = max(MIN_POINTS, len(space.points) // ROWS_PER_SMALLEST_CLUSTER)
    # Centred, lest |x|² - 2xy + |y|² cancel badly.
    centred = space.points - space.points.mean(axis=0)
    labels = HDBSCAN(smallest, min_samples=MIN_POINTS, algorithm="brute", copy=False).fit_predict(centred)
    return _found(labels, DensityTree(smallest))


def _distance_matrix(space: Embedding) -> Floats:
    distances, start = np.empty((len(space.points),) * 2), 0
    for block in distance_blocks(space.points):
        end = start + len(block)
        distances[start:end] = block
        # Rounding leaves it not quite symmetric, and a row would then not be its neighbour's neighbour.
        larger = np.maximum(distances[start:end, :end], distances[:end, start:end].T)
        distances[start:end, :end], distances[:end, start:end] = larger, larger.T
        start = end
    return distances


def _found(labels: Ints, detail: Details) -> Proposal:
    return Proposal([candidate(int(labels.max()) + 1, labels)], detail)


def _propose_dbscan(space: Task[Embedding], _: Problem) -> Task[Proposal]:
    return Task(_dbscan, space, cost=0.1, toolkit=SCIKIT_LEARN)


def _propose_hdbscan(space: Task[Embedding], _: Problem) -> Task[Proposal]:
    return Task(_hdbscan, space, cost=0.2, toolkit=SCIKIT_LEARN)


DBSCAN = Clusterer(_propose_dbscan)
# Its distances are full of ties, which each processor's sort breaks in its own way.
HDBSCAN = Clusterer(_propose_hdbscan, drifts=True)
