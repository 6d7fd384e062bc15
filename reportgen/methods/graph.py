"""The nearest-neighbour graph: its spectrum, and how well a partition fits it."""

from functools import cached_property
from typing import Any

import numpy as np
import scipy

from reportgen.arrays import NOISE, Floats, Ints
from reportgen.methods.internal import distance_blocks

NEIGHBOURS = 10
# A cluster's long axis is read from this many principal components at most.
AXIS_DIMS = 30
DENSE_EIGEN_ROWS = 300
# A cluster keeps half its credit when its border is 0.4 of its waist, and little beyond that.
BORDER_WEIGHT = 2.5
BORDER_POWER = 3

Graph = Any
"""A symmetric sparse (rows, rows) matrix of ones."""


def neighbour_count(rows: int, wanted: int = NEIGHBOURS) -> int:
    """Fewer than wanted where the rows are few."""
    return min(wanted, rows // 3)


def nearest_rows(points: Floats, count: int) -> Ints:
    """(rows, count), nearest first. Of equally near rows the earlier wins, on every processor."""
    tie_breaker = np.linspace(0, 1e-6, len(points)) * points.std(axis=0).max()
    nearest: list[Ints] = []
    for block in distance_blocks(points):
        block += tie_breaker
        np.fill_diagonal(block[:, sum(map(len, nearest)) :], np.inf)
        found = np.argpartition(block, count - 1)[:, :count]
        nearest.append(np.take_along_axis(found, np.take_along_axis(block, found, 1).argsort(), 1))
    return np.vstack(nearest)


def link(nearest: Ints) -> Graph:
    """Two rows are linked when either is among the other's nearest."""
    rows, count = nearest.shape
    ends = np.arange(rows).repeat(count), nearest.ravel()
    directed = scipy.sparse.csr_array((np.ones(nearest.size), ends), (rows, rows))
    return directed.maximum(directed.T)


def normalised(graph: Graph) -> tuple[Graph, Floats]:
    """D^-1/2 W D^-1/2, whose eigenvalues are one less the Laplacian's; and the diagonal of D^-1/2."""
    weight = graph.sum(axis=1) ** -0.5
    return scipy.sparse.csr_array(graph * weight * weight[:, None]), weight


def laplacian_spectrum(graph: Graph, count: int) -> tuple[Floats, Floats]:
    """The smallest eigenvalues of the random-walk Laplacian, and their vectors as columns.

    Each connected piece is solved alone, since Lanczos iteration misses repeated eigenvalues.
    """
    walk, weight = normalised(graph)
    _, pieces = scipy.sparse.csgraph.connected_components(graph, directed=False)
    found = []
    for piece in np.argsort(-np.bincount(pieces), kind="stable")[:count]:
        rows = np.flatnonzero(pieces == piece)
        block = walk[rows][:, rows]
        if len(rows) <= max(DENSE_EIGEN_ROWS, 4 * count):
            values, vectors = np.linalg.eigh(block.toarray())
        else:
            random = np.random.default_rng(0)
            values, vectors = scipy.sparse.linalg.eigsh(
                block, count, which="LA", ncv=4 * count, tol=1e-7, rng=random
            )
        # Exactly, so that rounding cannot put a small piece before a large one.
        values[-1] = 1
        found += [(1 - value, rows, vector) for value, vector in zip(values, vectors.T, strict=True)]
    found = sorted(found, key=lambda each: each[0])[:count]
    space = np.zeros((len(pieces), len(found)))
    for column, (_, rows, vector) in enumerate(found):
        space[rows, column] = vector * weight[rows]
    return np.array([each[0] for each in found]), space


class Neighbourhood:
    """The graph of one space, ready to score many partitions."""

    def __init__(self, points: Floats) -> None:
        self.graph = link(nearest_rows(points, neighbour_count(len(points))))
        self.source, self.target = self.graph.nonzero()
        self.centred = points - points.mean(axis=0)

    @cached_property
    def points(self) -> Floats:
        """The rows, in few enough dimensions to find a cluster's long axis in."""
        if self.centred.shape[1] <= AXIS_DIMS:
            return np.asarray(self.centred)
        from sklearn.decomposition import PCA

        return np.asarray(PCA(min(AXIS_DIMS, len(self.centred)), random_state=0).fit_transform(self.centred))

    def guarded_modularity(self, labels: Ints) -> float:
        """Modularity (Newman and Girvan, 2004), with each cluster's term discounted by b / w.

        Plain modularity rewards cutting one blob into many. There the border b (links to the cluster
        it touches most, and to noise) is as thick as the waist w (1 + links across its own long axis).
        """
        source, target = labels[self.source], labels[self.target]
        total = 0.0
        for cluster in range(int(labels.max()) + 1):
            links = np.flatnonzero(source == cluster)
            inside = links[target[links] == cluster]
            reached = np.bincount(target[links] - NOISE, minlength=cluster + 2)
            border = reached[0] + np.delete(reached, [0, cluster + 1]).max(initial=0)
            term = len(inside) / len(source) - (len(links) / len(source)) ** 2
            thickness = border / (1 + self._waist(labels == cluster, inside))
            total += term / (1 + (BORDER_WEIGHT * thickness) ** BORDER_POWER)
        return float(total)

    def _waist(self, members: Any, inside: Ints) -> float:
        """The links cut by a slice across the long axis, averaged over its three quartiles."""
        centred = self.points[members] - self.points[members].mean(axis=0)
        axis = np.linalg.eigh(centred.T @ centred)[1][:, -1]
        along = self.points @ (axis * np.sign(axis[np.abs(axis).argmax()]))
        beyond = along[:, None] > np.quantile(along[members], [0.25, 0.5, 0.75])
        return float(np.sum(beyond[self.source[inside]] & ~beyond[self.target[inside]]) / 3)
