"""What a partition explains, less what it costs to state: the ICL of Biernacki, Celeux and Govaert (2000).

Measurements count by their ranks, so that a score is the same under any preparation and deaf to skew.
"""

from collections.abc import Iterable

import numpy as np
import scipy

from reportgen.arrays import Floats, Mask
from reportgen.methods.internal import membership
from reportgen.methods.ties import steps
from reportgen.study.answer.cleaning import Cleaned, Prepared
from reportgen.study.answer.pool import Offer

SCORED_DIMS = 15
# The share of each column's variance that no grouping may claim to explain.
RIDGE = 0.02
# A cluster must pay its way in a table of this many rows. In a large one, any wrinkle would.
PAYING_ROWS = 500


def score_ranks(cleaned: Cleaned, offers: list[Offer]) -> Floats:
    """Each candidate's gain over a single cluster, for each row, in nats."""
    partitions = (membership(offer.labels) for offer in offers)
    if cleaned.is_categorical:
        return np.array(_with_categories(cleaned, partitions))
    return np.array(_of_measurements(*_ranks(cleaned, np.ptp(cleaned.values, axis=0) > 0), partitions))


def score_values(prepared: Prepared, offers: list[Offer]) -> Floats:
    """The same of the prepared values themselves."""
    points = prepared.points - prepared.points.mean(axis=0)
    noise = RIDGE * points.var(axis=0).mean() + steps(points) ** 2 / 12
    return np.array(_of_measurements(points, noise, (membership(offer.labels) for offer in offers)))


def _of_measurements(centred: Floats, noise: Floats, partitions: Iterable[Floats]) -> list[float]:
    """Under a mixture of normal distributions of one shape."""
    axes, lengths, _ = np.linalg.svd(centred / np.sqrt(noise), full_matrices=False)
    points = (axes * lengths)[:, :SCORED_DIMS]
    total = points.T @ points / len(points) + np.eye(points.shape[1])
    scores = []
    for members in partitions:
        sums = members.T @ points
        within = total - (sums.T / members.sum(axis=0)) @ sums / len(points)
        explained = (np.linalg.slogdet(total)[1] - np.linalg.slogdet(within)[1]) / 2
        scores.append(explained - _cost(members, points.shape[1]))
    return scores


def _with_categories(cleaned: Cleaned, partitions: Iterable[Floats]) -> list[float]:
    """Under a latent class model, in which the columns are independent within a cluster.

    Every mix of categories is a ready-made cluster, so the gain seldom stops rising. Hence the root of K.
    """
    categories = cleaned.columns.categories
    flags = cleaned.flags
    is_set = cleaned.values[:, flags] > cleaned.values[:, flags].min(axis=0)
    indicators = np.hstack([cleaned.values[:, categories >= 0], is_set, ~is_set])
    ranks, noise = _ranks(cleaned, (categories < 0) & ~flags & (np.ptp(cleaned.values, axis=0) > 0))
    free = len(categories) - len(np.unique(categories[categories >= 0]))
    scores = []
    for members in partitions:
        rows, shares = len(members), members.mean(axis=0)
        joint = members.T @ indicators / rows
        between = ((members.T @ ranks / rows) ** 2 / shares[:, None]).sum(axis=0)
        explained = scipy.special.rel_entr(joint, np.outer(shares, indicators.mean(axis=0))).sum()
        explained -= np.log1p(-between / (1 + noise)).sum() / 2
        scores.append((explained - _cost(members, free)) / np.sqrt(len(shares)))
    return scores


def _ranks(cleaned: Cleaned, columns: Mask) -> tuple[Floats, Floats]:
    """Some columns' standardised ranks, and the variance that counts as noise in each."""
    if not columns.any():
        return cleaned.values[:, columns], np.zeros(0)
    ranks = scipy.stats.zscore(scipy.stats.rankdata(cleaned.values[:, columns], axis=0))
    weights = cleaned.columns.weights[columns]
    # Rounding is noise too. Without it, splitting by a yes-or-no column would explain that column for free.
    return ranks, RIDGE * (weights.max() / weights) ** 2 + steps(ranks) ** 2 / 12


def _cost(members: Floats, dims: int) -> float:
    """Of naming each row's cluster, and of the further clusters' means and sizes."""
    rows, shares = min(len(members), PAYING_ROWS), members.mean(axis=0)
    return float(-shares @ np.log(shares) + (len(shares) - 1) * (dims + 1) * np.log(rows) / (2 * rows))
