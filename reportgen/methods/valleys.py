"""Whether groups that overlap still leave a valley between them."""

from itertools import combinations

import numpy as np
import scipy

from reportgen.arrays import Floats, Ints
from reportgen.methods.internal import cluster_means
from reportgen.methods.linkage import cut

MAX_GROUPS = 4
# Rows are counted this far to either side of a point, as a share of the way between two centres.
WINDOW = 0.2
_ROWS_PER_DIMENSION = 15
_MAX_DIMS = 10
_RIDGE = 0.02
_REFINEMENTS = 3


def dims_for(rows: int) -> int:
    """In how many components to look for valleys. In more, any groups of so few rows would have one."""
    return min(max(rows // _ROWS_PER_DIMENSION, 2), _MAX_DIMS)


def valley_depth(standard: Floats) -> float:
    """The deepest valley between 2 to MAX_GROUPS groups of these standardised rows, in standard errors."""
    axes, lengths, _ = np.linalg.svd(standard, full_matrices=False)
    points = (axes * lengths)[:, : dims_for(len(standard))]
    tree = scipy.cluster.hierarchy.linkage(points, "ward")
    # Kurtosis less squared skewness is lowest for a column with two humps.
    most_humped = np.argmin(np.mean(standard**4, axis=0) - np.mean(standard**3, axis=0) ** 2)
    starts = [cut(tree, k) for k in range(2, min(MAX_GROUPS + 1, len(points)))]
    starts += [(column > 0).astype(int) for column in (points[:, 0], standard[:, most_humped])]
    return max(_depth(points, np.unique(start, return_inverse=True)[1]) for start in starts)


def discriminate(points: Floats, labels: Ints, ridge: float = _RIDGE) -> tuple[Ints, Floats, Floats]:
    """Linear discriminant analysis of centred points: where it puts each row, the means, and their slopes."""
    shares = np.bincount(labels) / len(points)
    means = cluster_means(points, labels)
    within = points.T @ points / len(points) - (means.T * shares) @ means + ridge * np.eye(points.shape[1])
    slopes = np.linalg.solve(within, means.T).T
    return (points @ slopes.T - 0.5 * np.vecdot(means, slopes) + np.log(shares)).argmax(axis=1), means, slopes


def valleys_between(points: Floats, labels: Ints) -> tuple[Floats, Floats]:
    """For each pair of clusters: its valley's depth in standard errors, and height over the lower peak's."""
    _, means, slopes = discriminate(points, labels)
    counts = []
    for first, second in combinations(range(len(means)), 2):
        direction = slopes[second] - slopes[first]
        along = (points[(labels == first) | (labels == second)] - means[first]) @ direction
        along /= (means[second] - means[first]) @ direction
        counts.append([np.sum(np.abs(along - place) < WINDOW) for place in (0, 0.5, 1)])
    start, middle, end = np.array(counts).T
    peak = np.minimum(start, end)
    # Anscombe's square root gives a count the standard error 1/2.
    depths = np.sqrt(2) * (np.sqrt(peak + 3 / 8) - np.sqrt(middle + 3 / 8))
    return np.maximum(depths, 0), middle / np.maximum(peak, 1)


def _depth(points: Floats, labels: Ints) -> float:
    """After a few rounds of discriminant analysis, the valley that parts the groups in two."""
    sizes = np.bincount(labels)
    if len(sizes) < 2 or sizes.min() < 2:
        return 0.0
    for _ in range(_REFINEMENTS):
        better = discriminate(points, labels)[0]
        if np.bincount(better, minlength=len(sizes)).min() < 2:
            break
        labels = better
    return float(scipy.cluster.hierarchy.linkage(valleys_between(points, labels)[0], "single")[-1, 2])
