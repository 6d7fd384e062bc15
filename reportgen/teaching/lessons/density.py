"""Core, border and noise points among ten."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
import scipy

from reportgen.arrays import NOISE, Floats, Ints
from reportgen.teaching.board import point_names, squared_distances

Role = Literal["core", "border", "noise"]

_POINTS = np.array([(1, 1), (1, 2), (2, 1), (2, 2), (3, 3), (5, 3), (7, 1), (8, 2), (8, 3), (9, 1)], float)
# On a grid this reaches the eight surrounding points, so that neighbours can be counted by eye.
_RADIUS = 1.5
_MIN_POINTS = 4


@dataclass(frozen=True)
class DensityLesson:
    """DBSCAN's verdict on each point."""

    points: Floats
    names: list[str]
    radius: float
    min_points: int
    counts: list[int]
    """The points within the radius of each, itself included."""
    roles: list[Role]
    named: dict[Role, list[str]]
    labels: Ints
    clusters: int


def density_lesson(points: Floats = _POINTS) -> DensityLesson:
    """Core points within reach of each other form a cluster, and a border point joins its core point's."""
    is_near = squared_distances(points, points) <= _RADIUS**2
    counts = is_near.sum(axis=1)
    is_core = counts >= _MIN_POINTS
    to_cores = is_near[:, is_core]
    clusters, of_cores = scipy.sparse.csgraph.connected_components(to_cores[is_core])
    labels = np.where(to_cores, of_cores, NOISE).max(axis=1, initial=NOISE)
    roles: list[Role] = [
        "core" if core else "noise" if label == NOISE else "border"
        for core, label in zip(is_core, labels, strict=True)
    ]
    names = point_names(len(points))
    named = {role: [names[at] for at, own in enumerate(roles) if own == role] for role in get_args(Role)}
    return DensityLesson(points, names, _RADIUS, _MIN_POINTS, counts.tolist(), roles, named, labels, clusters)
