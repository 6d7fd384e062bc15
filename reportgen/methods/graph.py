"""The nearest-neighbour graph, and how well a partition fits it."""

from typing import Any

import numpy as np
import scipy

from reportgen.arrays import Floats, Ints
from reportgen.methods.internal import distance_blocks, membership

NEIGHBOURS = 10

Graph = Any
"""A symmetric sparse (rows, rows) matrix."""


def neighbour_graph(points: Floats) -> Graph:
    rows = len(points)
    count = min(NEIGHBOURS, max(2, rows // 4))
    nearest = np.vstack([np.argpartition(block, count)[:, : count + 1] for block in distance_blocks(points)])
    edges = np.repeat(np.arange(rows, dtype=np.int32), count + 1), nearest.ravel().astype(np.int32)
    directed = scipy.sparse.csr_array((np.ones(nearest.size), edges), (rows, rows))
    directed.setdiag(0)
    return directed.maximum(directed.T)


def modularity(graph: Graph, labels: Ints) -> float:
    members = membership(labels)
    links = graph @ members / graph.sum()
    return float((links * members).sum() - np.square(links.sum(axis=0)).sum())
