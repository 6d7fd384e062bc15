"""What a grouping comes to in plain terms: a rule of a few splits, and whether it is only about size."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.study.answer.cleaning import Cleaned
from reportgen.study.outcomes import TINY_CLUSTER_ROWS

MAX_SPLITS = 3
# A further split must place this share of the rows better.
WORTH_A_SPLIT = 0.02
# The first component is size if it has this share of the variance, every column rises with it,
# and the columns are amounts whose standard deviations are at least this share of their means.
SIZE_SHARE = 0.5
SIZE_VARIATION = 0.25
SIZE_COLUMNS = 3
# Values with decimals are as often rates as amounts, so there every column must follow the size this closely.
SIZE_LOADING = 0.7
# Of a column of counts. Its filled cells are no whole numbers.
WHOLE_SHARE = 0.8


@dataclass(frozen=True)
class Condition:
    """A feature against a threshold."""

    feature: int
    is_above: bool
    threshold: float


@dataclass(frozen=True)
class Leaf:
    """The rows that meet some conditions, and the cluster that most of them are in."""

    conditions: tuple[Condition, ...]
    cluster: int
    rows: int
    hits: int


def simple_rule(cleaned: Cleaned, labels: Ints) -> tuple[Leaf, ...]:
    """The leaves of a small classification tree; none if no split helps."""
    from sklearn.tree import DecisionTreeClassifier

    # The tree works in single precision, where large values would all look alike.
    ranks = np.array([np.unique(column, return_inverse=True)[1] for column in cleaned.values.T]).T
    best: tuple[Leaf, ...] = ()
    hits = np.bincount(labels).max()
    for leaves in range(2, MAX_SPLITS + 2):
        model = DecisionTreeClassifier(
            max_leaf_nodes=leaves, min_samples_leaf=TINY_CLUSTER_ROWS, random_state=0
        )
        tree = model.fit(ranks, labels).tree_
        found, pending = [], [(0, np.arange(len(labels)), tuple[Condition, ...]())]
        while pending:
            node, rows, conditions = pending.pop()
            if (at := int(tree.feature[node])) < 0:
                counts = np.bincount(labels[rows])
                found.append(Leaf(conditions, int(counts.argmax()), len(rows), int(counts.max())))
                continue
            above = ranks[rows, at] > tree.threshold[node]
            threshold = _roundest(
                cleaned.values[rows[~above], at].max(), cleaned.values[rows[above], at].min()
            )
            for child, is_above in ((tree.children_left[node], False), (tree.children_right[node], True)):
                # A tighter bound on the same side of a feature makes the earlier one needless.
                kept = tuple(each for each in conditions if (each.feature, each.is_above) != (at, is_above))
                pending.append((child, rows[above == is_above], (*kept, Condition(at, is_above, threshold))))
        if sum(leaf.hits for leaf in found) >= hits + WORTH_A_SPLIT * len(labels):
            best, hits = tuple(found), sum(leaf.hits for leaf in found)
    return best


def size_share(cleaned: Cleaned) -> float | None:
    """The first principal component's share of the variance, if that component is only size."""
    values: Floats = cleaned.values[
        :, (cleaned.columns.categories < 0) & (np.ptp(cleaned.values, axis=0) > 0)
    ]
    if values.shape[1] < SIZE_COLUMNS or values.min() < 0 or np.median(values.max(axis=0)) <= 10:
        return None
    _, lengths, axes = np.linalg.svd((values - values.mean(axis=0)) / values.std(axis=0), full_matrices=False)
    share = float(lengths[0] ** 2 / np.sum(lengths**2))
    varies = np.median(values.std(axis=0) / values.mean(axis=0)) >= SIZE_VARIATION
    loadings = axes[0] * np.sign(axes[0].sum()) * lengths[0] / np.sqrt(len(values))
    are_counts = np.mean(np.mean(values % 1 == 0, axis=0) > WHOLE_SHARE) > 0.5
    rise_together = loadings.min() > (0 if are_counts else SIZE_LOADING)
    return share if share >= SIZE_SHARE and varies and rise_together else None


def _roundest(low: float, high: float) -> float:
    """The number with the fewest digits that lies strictly between two values, and so is neither."""
    middle = (low + high) / 2
    return float(
        next((each for digits in range(-15, 16) if low < (each := round(middle, digits)) < high), middle)
    )
