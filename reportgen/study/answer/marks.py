"""A candidate's mark: the weighted sum of four things that speak for a grouping."""

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.study.answer.pool import Offer

# Against 1 for the fit. docs/methods.md says on which tables these were chosen.
EFFICIENCY_WEIGHT = 0.5
AGREEMENT_WEIGHT = 3.0
EVENNESS_WEIGHT = 1.0
# In nats for each row. Where even the best gains no more than this, small differences must not decide.
SLIGHT_GAIN = 0.05
# Agreement is measured on at most this many rows.
COMPARED_ROWS = 1000


def fit_shares(gains: list[Floats]) -> Floats:
    """1 for the best gain, about 0 for none and at worst -1, averaged over the ways of measuring it."""
    shortfalls = [(gain.max() - gain) / (max(gain.max(), 0) + SLIGHT_GAIN) for gain in gains]
    return np.asarray(1 - np.minimum(shortfalls, 2).mean(axis=0))


def marks(offers: list[Offer], fit: Floats, efficiency: Floats) -> Floats:
    """Fit alone keeps splitting a class that is not normal; the other three hold it back."""
    evenness = np.array([np.exp(offer.entropy) / offer.k for offer in offers])
    # Fine partitions are many and alike, so each counts for 1 / K.
    agreement = np.average(mutual_aris(offers), axis=1, weights=[1 / offer.k for offer in offers])
    return np.asarray(
        fit + EFFICIENCY_WEIGHT * efficiency + AGREEMENT_WEIGHT * agreement + EVENNESS_WEIGHT * evenness
    )


def mutual_aris(offers: list[Offer]) -> Floats:
    """The ARI between every two candidates."""
    rows = np.random.default_rng(0).permutation(len(offers[0].labels))[:COMPARED_ROWS]
    labels = np.array([offer.labels[rows] for offer in offers], np.intp)
    together = np.zeros((len(offers), len(offers)))
    for at, offer in enumerate(offers):
        together[at, at:] = together[at:, at] = _pairs_together(labels[at], offer.k, labels[at:])
    own = together.diagonal()
    by_chance = np.outer(own, own) / (len(rows) * (len(rows) - 1) / 2)
    room = (own[:, None] + own) / 2 - by_chance
    return np.asarray(np.divide(together - by_chance, room, out=np.ones_like(room), where=room > 0))


def _pairs_together(labels: Ints, k: int, others: Ints) -> Ints:
    """For each of the other partitions, the pairs of rows that share a cluster both there and in `labels`."""
    cells = k * (int(others.max()) + 1)
    codes = others * k + labels + cells * np.arange(len(others))[:, None]
    counts = np.bincount(codes.ravel(), minlength=cells * len(others)).reshape(-1, cells)
    return np.asarray(np.vecdot(counts, counts - 1) // 2)
