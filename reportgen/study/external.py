"""Scores against the true classes, all from the cross-tab.

Working from the table lets a partition of the sample be scored on a million rows at no extra cost.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from reportgen.arrays import Floats, Ints
from reportgen.data.dataset import MISSING, Categorical


@dataclass(frozen=True)
class Agreement:
    """How far a partition agrees with the true classes."""

    ari: float
    nmi: float
    purity: float
    accuracy: float
    """Under the best one-to-one matching of clusters to classes."""


class Tally:
    """Counts one categorical column by cluster, over all rows, given the clusters of the fitted rows."""

    def __init__(self, column: Categorical, nearest_fitted: Ints) -> None:
        present = column.codes != MISSING
        self.counts = cross_count(
            nearest_fitted[present], column.codes[present], nearest_fitted.max() + 1, len(column.levels)
        )

    def crosstab(self, labels: Ints) -> Ints:
        """(clusters + 1, levels). The last row is the noise, which is where its label of -1 points."""
        table = np.zeros((int(labels.max()) + 2, self.counts.shape[1]), np.int64)
        np.add.at(table, labels, self.counts)
        return table


def cross_count(first: Ints, second: Ints, rows: int, columns: int) -> Ints:
    """The (rows, columns) cross-tab of two codings from 0."""
    return np.bincount(first.astype(np.int64) * columns + second, minlength=rows * columns).reshape(
        rows, columns
    )


def agreement(crosstab: Ints) -> Agreement:
    """Noise is one more group for ARI and NMI, and a miss for purity and accuracy."""
    clusters, rows = crosstab[:-1], crosstab.sum()
    matched = clusters[scipy.optimize.linear_sum_assignment(clusters, maximize=True)]
    return Agreement(
        ari=adjusted_rand(crosstab),
        nmi=normalised_mutual_information(crosstab),
        purity=float(clusters.max(axis=1).sum() / rows),
        accuracy=float(matched.sum() / rows),
    )


def adjusted_rand(table: Ints) -> float:
    """Hubert and Arabie (1985). Python's integers keep the products of pair counts exact."""
    both, first, second, pairs = (
        int((counts * (counts - 1) // 2).sum())
        for counts in (table, table.sum(axis=1), table.sum(axis=0), table.sum())
    )
    room = pairs * (first + second) - 2 * first * second
    return 2 * (pairs * both - first * second) / room if room else 1.0


def normalised_mutual_information(table: Ints) -> float:
    """Normalised by the arithmetic mean of the two entropies."""
    marginal = entropy(table.sum(axis=1)) + entropy(table.sum(axis=0))
    return min(1.0, max(0.0, 2 * (marginal - entropy(table)) / marginal)) if marginal else 1.0


def similarity(first: Ints, second: Ints) -> float:
    """The ARI between two partitions of the same rows."""
    return adjusted_rand(cross_count(first + 1, second + 1, int(first.max()) + 2, int(second.max()) + 2))


def entropy(counts: Ints) -> float:
    """In nats."""
    # Sorted, so that renumbering the clusters cannot change the last digit and break a tie.
    shares: Floats = np.sort(counts[counts > 0]) / counts.sum()
    return float(-(shares * np.log(shares)).sum())
