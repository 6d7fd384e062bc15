"""What a partition explains, and what it costs to state, as in the ICL of Biernacki et al. (2000).

Measurements count both by their ranks, which are deaf to skew, and by their values, which show gaps.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from reportgen.arrays import Floats, Ints, Mask
from reportgen.methods.internal import membership
from reportgen.methods.ties import mid_ranks, steps
from reportgen.study.answer.cleaning import Cleaned, Prepared
from reportgen.study.answer.pool import Offer

SCORED_DIMS = 15
# The share of each column's variance that no grouping may claim to explain.
RIDGE = 0.02
# A cluster must pay its way in a table of this many rows. In a large one, any wrinkle would.
PAYING_ROWS = 500
# A cluster's own shape is drawn towards the common one, as if by this many more rows for each dimension.
BORROWED_ROWS = 2


@dataclass(frozen=True)
class Scores:
    """One value for each candidate."""

    gains: list[Floats]
    """What it explains less what it costs, in nats for each row, in each way of measuring. No split has 0."""
    efficiency: Floats
    """What it explains for each nat that naming a row's cluster costs."""


def score_offers(cleaned: Cleaned, prepared: Prepared, offers: list[Offer]) -> Scores:
    """As latent classes if the table is of categories, and otherwise as normal distributions."""
    if cleaned.is_categorical:
        explained, free = _by_latent_classes(cleaned, offers)
        # Every mix of categories is a ready-made cluster, so the gain seldom stops rising with K.
        gains: list[Floats] = [(explained - _costs(offers, free)) / np.sqrt([offer.k for offer in offers])]
    else:
        ranks = _in_noise_units(*_ranks(cleaned, np.ptp(cleaned.values, axis=0) > 0))
        values = _values(prepared)
        gains = [_gains(ranks, offers), _gains(values, offers)]
        left = np.array([_volume_of_own_shapes(values, offer.labels) for offer in offers])
        explained = (np.linalg.slogdet(_spread(values))[1] - left) / 2
    return Scores(gains, explained / np.array([offer.entropy for offer in offers]))


def score_values(prepared: Prepared, offers: list[Offer]) -> Floats:
    """Each candidate's gain on the prepared values."""
    return _gains(_values(prepared), offers)


def _gains(points: Floats, offers: list[Offer]) -> Floats:
    """Under a mixture of normal distributions of one shape."""
    total = _spread(points)
    within = [total - _between(points, offer.labels) for offer in offers]
    explained = (np.linalg.slogdet(total)[1] - np.linalg.slogdet(within)[1]) / 2
    return np.asarray(explained - _costs(offers, points.shape[1]))


def _volume_of_own_shapes(points: Floats, labels: Ints) -> float:
    """The mean log-determinant, if each cluster is normal with a shape of its own."""
    sizes = np.bincount(labels)
    clusters = np.split(points[np.argsort(labels, kind="stable")], sizes.cumsum()[:-1])
    shapes = np.array([_spread(rows - rows.mean(axis=0)) for rows in clusters])
    common = np.average(shapes, axis=0, weights=sizes)
    own_share = (sizes / (sizes + BORROWED_ROWS * points.shape[1]))[:, None, None]
    volumes = np.linalg.slogdet(own_share * shapes + (1 - own_share) * common)[1]
    return float(np.average(volumes, weights=sizes))


def _by_latent_classes(cleaned: Cleaned, offers: list[Offer]) -> tuple[Floats, int]:
    """What is explained if the columns are independent within a cluster, and a cluster's free parameters."""
    categories = cleaned.columns.categories
    flags = cleaned.flags
    is_set = cleaned.values[:, flags] > cleaned.values[:, flags].min(axis=0)
    indicators = np.hstack([cleaned.values[:, categories >= 0], is_set, ~is_set])
    ranks, noise = _ranks(cleaned, (categories < 0) & ~flags & (np.ptp(cleaned.values, axis=0) > 0))
    explained = []
    for offer in offers:
        members = membership(offer.labels)
        rows, shares = len(members), members.mean(axis=0)
        joint = members.T @ indicators / rows
        between = ((members.T @ ranks / rows) ** 2 / shares[:, None]).sum(axis=0)
        of_categories = scipy.special.rel_entr(joint, np.outer(shares, indicators.mean(axis=0))).sum()
        explained.append(of_categories - np.log1p(-between / (1 + noise)).sum() / 2)
    return np.array(explained), len(categories) - len(np.unique(categories[categories >= 0]))


def _ranks(cleaned: Cleaned, columns: Mask) -> tuple[Floats, Floats]:
    """Some columns' standardised ranks, and the variance that counts as noise in each."""
    if not columns.any():
        return cleaned.values[:, columns], np.zeros(0)
    ranks = mid_ranks(cleaned.values[:, columns])
    ranks = (ranks - ranks.mean(axis=0)) / ranks.std(axis=0)
    weights = cleaned.columns.weights[columns]
    # Rounding is noise too. Without it, splitting by a yes-or-no column would explain that column for free.
    return ranks, RIDGE * (weights.max() / weights) ** 2 + steps(ranks) ** 2 / 12


def _values(prepared: Prepared) -> Floats:
    centred = prepared.points - prepared.points.mean(axis=0)
    return _in_noise_units(centred, RIDGE * centred.var(axis=0).mean() + steps(centred) ** 2 / 12)


def _in_noise_units(centred: Floats, noise: Floats) -> Floats:
    """The leading principal components, on a scale where the noise has variance 1."""
    axes, lengths, _ = np.linalg.svd(centred / np.sqrt(noise), full_matrices=False)
    return np.asarray((axes * lengths)[:, :SCORED_DIMS])


def _spread(centred: Floats) -> Floats:
    """The covariance, with that of the noise."""
    return np.asarray(centred.T @ centred / len(centred) + np.eye(centred.shape[1]))


def _between(points: Floats, labels: Ints) -> Floats:
    members = membership(labels)
    sums = members.T @ points
    return np.asarray((sums.T / members.sum(axis=0)) @ sums / len(points))


def _costs(offers: list[Offer], dims: int) -> Floats:
    """Of naming each row's cluster, and of the further clusters' means and sizes."""
    rows = min(len(offers[0].labels), PAYING_ROWS)
    of_one_more = (dims + 1) * np.log(rows) / (2 * rows)
    return np.array([offer.entropy + (offer.k - 1) * of_one_more for offer in offers])
