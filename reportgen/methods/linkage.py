"""Agglomerative clustering: one tree per linkage, cut at every K."""

from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from typing import Literal

import numpy as np
import scipy

from reportgen.arrays import Floats, Ints
from reportgen.methods.effort import MANY_ROWS
from reportgen.methods.internal import distance_blocks
from reportgen.methods.method import Clusterer, Details, Embedding, Problem, Proposal, candidate
from reportgen.tasks.graph import Task

Metric = Literal["euclidean", "manhattan", "minkowski", "cosine"]

MINKOWSKI_ORDER = 3
# Up to here, distances are summed term by term, so that ties break as they do in scikit-learn.
EXACT_DISTANCE_DIMS = 100


@dataclass(frozen=True)
class Tree(Details):
    """The merges of an agglomerative clustering."""

    published = ("cophenetic",)

    merges: Floats
    """SciPy's linkage matrix."""
    cophenetic: float | None
    """The correlation between the distances and the heights at which pairs merge."""


def pair_distances(points: Floats, metric: Metric = "euclidean") -> Floats:
    """The upper triangle of the distance matrix, row by row."""
    distances: Floats
    if metric == "minkowski":
        # SciPy calls pow() for every term, which is several times slower.
        gaps = (np.abs(points[at + 1 :] - row) for at, row in enumerate(points))
        distances = np.cbrt(np.concatenate([np.vecdot(gap * gap, gap) for gap in gaps]))
    elif metric == "euclidean" and points.shape[1] > EXACT_DISTANCE_DIMS:
        distances, filled = np.empty(len(points) * (len(points) - 1) // 2), 0
        for block in distance_blocks(points, only_later=True):
            later = block[np.triu(np.ones(block.shape, bool), 1)]
            distances[filled : filled + len(later)] = later
            filled += len(later)
    else:
        distances = scipy.spatial.distance.pdist(points, "cityblock" if metric == "manhattan" else metric)
    # A row at the origin has no angle; it counts as unrelated to every other.
    return np.nan_to_num(distances, copy=False, nan=1.0) if metric == "cosine" else distances


def merge_tree(distances: Floats, linkage: str, *, keeps_distances: bool = False) -> Floats:
    """A linkage matrix. Unless it is to keep the distances, it may overwrite them."""
    # fastcluster takes half the time, but breaks ties otherwise than scikit-learn.
    if len(distances) > MANY_ROWS**2 / 2 and find_spec("fastcluster"):
        import fastcluster

        return np.asarray(fastcluster.linkage(distances, linkage, preserve_input=keeps_distances))
    return np.asarray(scipy.cluster.hierarchy.linkage(distances, linkage))


def cut(merges: Floats, k: int) -> Ints:
    """Undo the last k - 1 merges. Cutting by height would fail on the inversions of a centroid tree."""
    rows = len(merges) + 1
    parent = np.arange(2 * rows - 1)
    parent[merges[: rows - k, :2].astype(int)] = np.arange(rows, 2 * rows - k)[:, None]
    while not np.array_equal(parent, grandparent := parent[parent]):
        parent = grandparent
    return parent[:rows]


def grow_tree(
    space: Embedding, linkage: str, ks: range, metric: Metric = "euclidean", is_rerun: bool = False
) -> Proposal:
    """One tree, cut at each K."""
    distances = pair_distances(space.points, metric)
    merges = merge_tree(distances, linkage, keeps_distances=not is_rerun)
    tree = None if is_rerun else Tree(merges, _cophenetic(distances, merges))
    return Proposal([candidate(k, cut(merges, k)) for k in ks], tree)


def _cophenetic(distances: Floats, merges: Floats) -> float | None:
    """Overwrites the distances, which are too many to copy."""
    heights = scipy.cluster.hierarchy.cophenet(merges)
    distances -= distances.mean()
    heights -= heights.mean()
    spread = np.linalg.norm(distances) * np.linalg.norm(heights)
    return float(distances @ heights / spread) if spread else None


def _propose(linkage: str, metric: Metric, space: Task[Embedding], problem: Problem) -> Task[Proposal]:
    return Task(grow_tree, space, linkage, problem.ks, metric, problem.is_rerun, cost=0.2)


def linked(linkage: str, metric: Metric = "euclidean") -> Clusterer:
    """The clusterer of one of SciPy's linkages."""
    return Clusterer(partial(_propose, linkage, metric))
