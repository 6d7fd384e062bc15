"""Scores that need no labels. Noise is no cluster, and is left out of each."""

from collections.abc import Iterator, Sequence

import numpy as np

from reportgen.arrays import NOISE, Floats, Ints

ROWS_PER_BLOCK = 256
# Beyond this, products of rows take most of a run, and single precision halves their time.
DOUBLE_PRECISION_DIMS = 300


def working_copy(points: Floats) -> Floats:
    """Centred, lest |x|² - 2xy + |y|² cancel badly; in single precision if very wide."""
    centred: Floats = points - points.mean(axis=0)
    return centred.astype(np.float32) if points.shape[1] > DOUBLE_PRECISION_DIMS else centred


def membership(labels: Ints) -> Floats:
    """(rows, clusters) of ones and zeros; a noise row has no one."""
    members: Floats = (labels[:, None] == np.arange(int(labels.max()) + 1)).astype(float)
    return members


def cluster_means(points: Floats, labels: Ints) -> Floats:
    """(clusters, columns)."""
    members = membership(labels)
    means: Floats = members.T @ points / np.maximum(members.sum(axis=0), 1)[:, None]
    return means


def within_squares(points: Floats, labels: Ints) -> float | None:
    """The WSS; None if every row is noise."""
    assigned = labels != NOISE
    if not assigned.any():
        return None
    residuals = points[assigned] - cluster_means(points, labels)[labels[assigned]]
    return float(np.vdot(residuals, residuals))


def distance_blocks(points: Floats) -> Iterator[Floats]:
    """The Euclidean distance matrix, some rows at a time."""
    centred = working_copy(points)
    norms = np.vecdot(centred, centred)
    for start in range(0, len(points), ROWS_PER_BLOCK):
        block = (centred[start : start + ROWS_PER_BLOCK] * -2 @ centred.T).astype(float, copy=False)
        block += norms
        block += norms[start : start + ROWS_PER_BLOCK, None]
        np.fill_diagonal(block[:, start:], 0)
        yield np.sqrt(np.maximum(block, 0, out=block), out=block)


def silhouettes(points: Floats, labelings: Sequence[Ints]) -> list[float | None]:
    """The mean silhouette (Rousseeuw, 1987) of many partitions, from one pass over the distances."""
    if not labelings:
        return []
    members = [membership(labels) for labels in labelings]
    all_members = np.hstack(members)
    totals = np.vstack([block @ all_members for block in distance_blocks(points)])
    ends = np.cumsum([each.shape[1] for each in members])
    return [
        _silhouette(total[labels != NOISE], labels[labels != NOISE])
        for total, labels in zip(np.hsplit(totals, ends[:-1]), labelings, strict=True)
    ]


def _silhouette(totals: Floats, labels: Ints) -> float | None:
    return float(row_silhouettes(totals, labels).sum() / len(labels)) if labels.any() else None


def row_silhouettes(totals: Floats, labels: Ints) -> Floats:
    """Each row's silhouette. `totals` holds each row's summed distance to each cluster."""
    sizes = np.bincount(labels)
    own = np.arange(len(labels)), labels
    inside = totals[own] / np.maximum(sizes[labels] - 1, 1)
    means = totals / sizes
    means[own] = np.inf
    outside = means.min(axis=1)
    larger = np.maximum(inside, outside)
    defined = (sizes[labels] > 1) & (larger > 0)
    return np.where(defined, (outside - inside) / np.where(defined, larger, 1), 0)


def chord_gaps(curve: Floats) -> Floats:
    """How far each point lies below the line between the curve's ends, with both axes scaled to 0-1."""
    scaled = (curve - curve.min()) / (np.ptp(curve) or 1)
    gaps: Floats = np.linspace(scaled[0], scaled[-1], len(curve)) - scaled
    return gaps
