"""Scores that need no labels. Noise is no cluster, and is left out of each."""

from collections.abc import Iterator, Sequence

import numpy as np

from reportgen.arrays import NOISE, Floats, Ints
from reportgen.methods.effort import MANY_ROWS

ROWS_PER_BLOCK = 256
# Beyond this, products of rows take most of a run, and single precision halves their time.
DOUBLE_PRECISION_DIMS = 300
ROUGH_RANGE = 30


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


def distance_blocks(points: Floats, *, is_rough: bool = False, only_later: bool = False) -> Iterator[Floats]:
    """The Euclidean distance matrix, some rows at a time.

    `is_rough` asks for single precision. `only_later` leaves out the columns before a block's first row.
    """
    # Centred, lest |x|² - 2xy + |y|² cancel badly.
    centred = points - points.mean(axis=0)
    if is_rough or points.shape[1] > DOUBLE_PRECISION_DIMS:
        centred = centred.astype(np.float32)
    norms = np.vecdot(centred, centred)
    for start in range(0, len(points), ROWS_PER_BLOCK):
        rows, first = slice(start, start + ROWS_PER_BLOCK), start if only_later else 0
        block = (centred[rows] * -2 @ centred[first:].T).astype(np.float32 if is_rough else float, copy=False)
        block += norms[first:]
        block += norms[rows, None]
        np.fill_diagonal(block[:, start - first :], 0)
        yield np.sqrt(np.maximum(block, 0, out=block), out=block)


def nearest_known(points: Floats, known: Floats) -> Ints:
    """For each point, the nearest of the known ones."""
    centre = np.median(known, axis=0)
    precision = np.float32 if _bears_rounding(known) else float
    # |y|² - 2xy as one product. Its |x|² is the same for every y.
    left = np.hstack([points - centre, np.ones((len(points), 1))]).astype(precision)
    right = np.vstack([-2 * (known - centre).T, ((known - centre) ** 2).sum(axis=1)]).astype(precision)
    blocks = (left[start : start + ROWS_PER_BLOCK] for start in range(0, len(left), ROWS_PER_BLOCK))
    return np.concatenate([(block @ right).argmin(axis=1) for block in blocks]).astype(np.int32)


def silhouettes(points: Floats, labelings: Sequence[Ints]) -> list[float | None]:
    """The mean silhouette (Rousseeuw, 1987) of many partitions, from one pass over the distances."""
    if not labelings:
        return []
    members = [membership(labels) for labels in labelings]
    totals = _summed_distances(points, np.hstack(members))
    ends = np.cumsum([each.shape[1] for each in members])
    return [
        _silhouette(total[labels != NOISE], labels[labels != NOISE])
        for total, labels in zip(np.hsplit(totals, ends[:-1]), labelings, strict=True)
    ]


def _summed_distances(points: Floats, members: Floats) -> Floats:
    """From each row to the members of each cluster. A distance is worked out once, for both rows."""
    is_rough = _bears_rounding(points)
    members = members.astype(np.float32 if is_rough else float)
    totals, start = np.zeros(members.shape), 0
    for block in distance_blocks(points, is_rough=is_rough, only_later=True):
        end = start + len(block)
        totals[start:end] += block @ members[start:]
        totals[end:] += block[:, len(block) :].T @ members[start:end]
        start = end
    return totals


def _bears_rounding(points: Floats) -> bool:
    """Whether single precision pays and is enough: there are many rows, and no wild value dwarfs the rest."""
    if len(points) <= MANY_ROWS:
        return False
    usual_distance = np.median(np.linalg.norm(points[1:] - points[:-1], axis=1))
    return bool(np.ptp(points, axis=0).max() < ROUGH_RANGE * usual_distance)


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


def farthest_from_chord(curve: Floats) -> int:
    """The inner point that lies farthest from the line between the curve's ends."""
    return int(np.abs(chord_gaps(curve)[1:-1]).argmax()) + 1


def chord_gaps(curve: Floats) -> Floats:
    """How far each point lies below the line between the curve's ends, with both axes scaled to 0-1."""
    scaled = (curve - curve.min()) / (np.ptp(curve) or 1)
    gaps: Floats = np.linspace(scaled[0], scaled[-1], len(curve)) - scaled
    return gaps
