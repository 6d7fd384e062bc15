"""Partitioning around medoids (Kaufman and Rousseeuw, 1990) under Gower's (1971) distance.

In the "gower" input, Gower's distance is the Manhattan distance over the number of columns.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from reportgen.arrays import Floats, Ints
from reportgen.methods.internal import membership, row_silhouettes
from reportgen.methods.method import Clusterer, Details, Embedding, Problem, Proposal, Space, candidate
from reportgen.tasks.graph import Task

# The medoids are sought among this many rows, as in CLARA, so that the distance matrix stays small.
MAX_ROWS = 1000


@dataclass(frozen=True)
class Medoids(Details):
    """Among how many rows the medoids were sought."""

    rows: int


def find_medoids(distances: Floats, k: int, start: Ints | None = None) -> Ints:
    """PAM: add the row that lowers the total distance most until there are k, then swap while that pays."""
    medoids = [int(distances.sum(axis=1).argmin())] if start is None else start.tolist()
    while len(medoids) < k:
        totals = np.minimum(distances, distances[medoids].min(axis=0)).sum(axis=1)
        totals[medoids] = np.inf
        medoids.append(int(totals.argmin()))
    while True:
        nearest, second = np.partition(distances[medoids], 1, axis=0)[:2]
        owners = np.eye(k, dtype=distances.dtype)[distances[medoids].argmin(axis=0)]
        # Every swap at once (Schubert and Rousseeuw, 2019): a new medoid draws the rows nearer to it,
        # and the rows of the one that leaves go to it or to their second nearest.
        drawn = np.minimum(distances, nearest)
        totals = drawn.sum(axis=1, keepdims=True) + (np.minimum(distances, second) - drawn) @ owners
        row, leaving = np.unravel_index(totals.argmin(), totals.shape)
        if totals[row, leaving] >= nearest.sum() * (1 - 1e-5):
            return np.array(medoids)
        medoids[leaving] = int(row)


def partition_around_medoids(space: Embedding, ks: range) -> Proposal:
    """Each K starts from the medoids of the one before. The silhouettes are Gower's, too."""
    rows = np.sort(np.random.default_rng(0).permutation(len(space.points))[:MAX_ROWS])
    pairs = scipy.spatial.distance.pdist(space.points[rows], "cityblock")
    distances = scipy.spatial.distance.squareform(pairs.astype(np.float32))
    offers, scores, medoids = [], [], None
    for k in ks:
        medoids = find_medoids(distances, k, medoids)
        labels = scipy.spatial.distance.cdist(space.points, space.points[rows[medoids]], "cityblock").argmin(
            axis=1
        )
        offers.append(candidate(k, labels))
        own = candidate(k, labels[rows]).labels
        scores.append(float(row_silhouettes(distances @ membership(own), own).mean()) if own.any() else None)
    return Proposal(offers, Medoids(len(rows)), silhouettes=scores)


def _propose(space: Task[Embedding], problem: Problem) -> Task[Proposal]:
    return Task(partition_around_medoids, space, problem.ks, cost=0.5)


GOWER = Space("gower")
PAM = Clusterer(_propose, drifts=True)
