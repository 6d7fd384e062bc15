"""Lloyd's iterations for K-means, with all starts in one array.

The steps, the stopping rule and the results are those of scikit-learn's KMeans.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from reportgen.arrays import Floats, Ints, Mask

MAX_ITERATIONS = 300
# Of the columns' mean variance: a start ends when its centres' squared moves add up to less.
TOLERANCE = 1e-4
_VALUES_AT_ONCE = 400_000


@dataclass(frozen=True)
class Runs:
    """K-means from each of several starts."""

    labels: Ints
    """(starts, rows)"""
    wss: Floats
    iterations: Ints


def iterate(points: Floats, centres: Floats) -> Runs:
    """Assign and update until nothing moves. `centres` is (starts, k, columns), and `points` are centred."""
    starts, k, _ = centres.shape
    tolerance = TOLERANCE * points.var(axis=0).mean()
    centres, running = centres.copy(), np.arange(starts)
    labels, iterations = np.zeros((starts, len(points)), np.int16), np.zeros(starts, int)
    # Every row begins in cluster 0. From then on, only those that change cluster change the sums.
    sums = np.zeros(centres.shape)
    sums[:, 0] = points.sum(axis=0)
    columns = np.vstack([points.T, np.ones(len(points))])
    for iteration in range(1, MAX_ITERATIONS + 1):
        before = centres[running]
        nearest = _nearest(columns, before)
        has_moved = nearest != labels[running]
        sums[running] += _moved_sums(points, has_moved, labels[running], nearest, k)
        centres[running] = after = _means(points, nearest, sums[running], before)
        labels[running], iterations[running] = nearest, iteration
        is_far = ((after - before) ** 2).sum(axis=(1, 2)) > tolerance
        running = running[is_far & (has_moved.any(axis=1) | (iteration == 1))]
        if not len(running):
            break
    labels[:] = _nearest(columns, centres)
    gaps = (points - own[each] for own, each in zip(centres, labels, strict=True))
    return Runs(labels, np.array([np.vdot(each, each) for each in gaps]), iterations)


def _nearest(columns: Floats, centres: Floats) -> Ints:
    """(starts, rows): the first of the nearest centres. `columns` are the points', and then one of ones."""
    starts, k, _ = centres.shape
    rows = columns.shape[1]
    # One product with these gives |c|² - 2cx, which is least for the nearest centre.
    pulls = np.concatenate([-2 * centres, np.einsum("ijk,ijk->ij", centres, centres)[..., None]], axis=2)
    nearest = np.empty((starts, rows), np.int16)
    countdown = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))[:, None]
    together = max(1, _VALUES_AT_ONCE // (k * rows))
    for at in range(0, starts, together):
        squares = (pulls[at : at + together].reshape(-1, len(columns)) @ columns).reshape(-1, k, rows)
        # Over so short an axis, argmin takes several times as long as these passes.
        is_least = squares == squares.min(axis=1, keepdims=True)
        nearest[at : at + together] = k - (is_least.view(np.uint8) * countdown).max(axis=1)
    return nearest


def _moved_sums(points: Floats, has_moved: Mask, before: Ints, after: Ints, k: int) -> Floats:
    """What each cluster's sum gains from the rows that join it, less those that leave."""
    moved = np.flatnonzero(has_moved)
    start, row = np.divmod(moved, len(points))
    clusters = np.column_stack([after.ravel()[moved], before.ravel()[moved]]) + k * start[:, None]
    signs = np.tile([1.0, -1.0], len(moved))
    changes = scipy.sparse.coo_array(
        (signs, (clusters.ravel(), row.repeat(2))), (len(after) * k, len(points))
    )
    return np.asarray(changes @ points).reshape(len(after), k, -1)


def _means(points: Floats, labels: Ints, sums: Floats, before: Floats) -> Floats:
    sizes = np.array([np.bincount(each, minlength=before.shape[1]) for each in labels])
    for start in np.flatnonzero(sizes.min(axis=1) == 0):
        _refill(points, labels[start], before[start], sums[start], sizes[start])
    return np.where(sizes[..., None] > 0, sums * (1 / np.maximum(sizes, 1))[..., None], before)


def _refill(points: Floats, labels: Ints, centres: Floats, sums: Floats, sizes: Ints) -> None:
    """Each empty cluster takes one of the rows that lie farthest from their centres."""
    empty = np.flatnonzero(sizes == 0)
    squares = ((points - centres[labels]) ** 2).sum(axis=1)
    if not squares.any():
        return
    for cluster, row in zip(empty, np.argpartition(squares, -len(empty))[::-1], strict=False):
        sums[labels[row]] -= points[row]
        sizes[labels[row]] -= 1
        sums[cluster], sizes[cluster] = points[row], 1
