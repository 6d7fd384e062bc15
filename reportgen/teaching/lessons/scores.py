"""A silhouette, a purity and an ARI by hand."""

from dataclasses import dataclass
from math import comb

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.study.external import adjusted_rand, cross_count
from reportgen.teaching.board import SIX_POINTS, point_names, squared_distances

_CLUSTERS = np.array([0, 0, 0, 1, 1, 1])
_CLASSES = np.array([0, 0, 1, 1, 1, 1])
_FOCUS = 2


@dataclass(frozen=True)
class SilhouetteLesson:
    """One point's silhouette, in a partition into two."""

    points: Floats
    names: list[str]
    labels: Ints
    focus: int
    to_own: list[float]
    to_other: list[float]
    """The distances from the point in focus to the rest of its cluster, and to the other cluster."""
    within: float
    between: float
    value: float
    mean: float
    """Over all the points."""


@dataclass(frozen=True)
class AgreementLesson:
    """The same partition against known classes."""

    points: Floats
    names: list[str]
    labels: Ints
    classes: Ints
    crosstab: list[list[int]]
    majorities: list[int]
    purity: float
    cluster_pairs: list[int]
    class_pairs: list[int]
    cell_pairs: list[int]
    """The pairs within each cluster, each class, and each cell that has any."""
    pairs: int
    expected: float
    ari: float


def silhouette_lesson() -> SilhouetteLesson:
    """In focus is the point of the first cluster that is nearest to the second."""
    distances = np.sqrt(squared_distances(SIX_POINTS, SIX_POINTS))
    is_other = _CLUSTERS[:, None] != _CLUSTERS
    is_own = ~is_other & ~np.eye(len(distances), dtype=bool)
    within, between = distances.mean(axis=1, where=is_own), distances.mean(axis=1, where=is_other)
    values = (between - within) / np.maximum(within, between)
    return SilhouetteLesson(
        points=SIX_POINTS,
        names=point_names(len(SIX_POINTS)),
        labels=_CLUSTERS,
        focus=_FOCUS,
        to_own=distances[_FOCUS, is_own[_FOCUS]].tolist(),
        to_other=distances[_FOCUS, is_other[_FOCUS]].tolist(),
        within=float(within[_FOCUS]),
        between=float(between[_FOCUS]),
        value=float(values[_FOCUS]),
        mean=float(values.mean()),
    )


def agreement_lesson() -> AgreementLesson:
    """One point lies in the wrong cluster, which costs the ARI far more than the purity."""
    table, rows = cross_count(_CLUSTERS, _CLASSES, 2, 2), len(_CLUSTERS)
    cluster_pairs, class_pairs = count_pairs(table.sum(axis=1)), count_pairs(table.sum(axis=0))
    return AgreementLesson(
        points=SIX_POINTS,
        names=point_names(rows),
        labels=_CLUSTERS,
        classes=_CLASSES,
        crosstab=table.tolist(),
        majorities=table.max(axis=1).tolist(),
        purity=float(table.max(axis=1).sum() / rows),
        cluster_pairs=cluster_pairs,
        class_pairs=class_pairs,
        cell_pairs=count_pairs(table.ravel()),
        pairs=comb(rows, 2),
        expected=sum(cluster_pairs) * sum(class_pairs) / comb(rows, 2),
        ari=adjusted_rand(table),
    )


def count_pairs(counts: Ints) -> list[int]:
    """The pairs within each group that has any."""
    return [comb(count, 2) for count in counts.tolist() if count > 1]
