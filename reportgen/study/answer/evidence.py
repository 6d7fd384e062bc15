"""The evidence for a grouping: textbook indices by K, each cluster's stability, each row's certainty."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.methods.graph import nearest_rows, neighbour_count
from reportgen.methods.internal import (
    distance_blocks,
    farthest_from_chord,
    membership,
    row_silhouettes,
    silhouettes,
    within_squares,
)
from reportgen.methods.kmeans import best_labels
from reportgen.study.answer.cleaning import Prepared
from reportgen.study.answer.pool import MAX_DIMS, Offer, by_size, components, make_offers
from reportgen.study.external import cross_count

GAP_REFERENCES = 10
TABLE_STARTS = 20
RESAMPLES = 30
# The indices and the resamples take at most this many rows.
MAX_ROWS = 1000

Index = Literal["silhouette", "elbow", "gap", "calinski-harabasz", "bic"]


@dataclass(frozen=True)
class Indices:
    """The textbook indices of K-means at one K."""

    k: int
    wss: float
    silhouette: float | None
    calinski_harabasz: float | None
    gap: float
    gap_error: float


@dataclass(frozen=True)
class RowEvidence:
    """For each row of a grouping."""

    silhouettes: Floats
    certainty: Floats
    """The share of the row and its nearest neighbours that are in its cluster."""


def index_table(prepared: Prepared, ks: range, chosen: Offer) -> list[Indices]:
    """From K = 1, with the gap statistic of Tibshirani, Walther and Hastie (2001)."""
    random = np.random.default_rng(0)
    drawn = random.permutation(len(prepared.points))[:MAX_ROWS]
    points = components(prepared.points[drawn], MAX_DIMS)
    rows, distinct = len(points), len(np.unique(points.round(9), axis=0))
    tried = [1, *(k for k in ks if k < distinct)]
    # If the answer is K-means too, its row is about the answer, and not about what other starts would find.
    is_alike = chosen.method == "kmeans" and chosen.preparation != "famd"
    own = {chosen.k: by_size(chosen.labels[drawn])} if is_alike else {}
    partitions = [own[k] if k in own else best_labels(points, k, starts=TABLE_STARTS) for k in tried]
    wss = [within_squares(points, labels) or 0.0 for labels in partitions]
    boxes = random.uniform(points.min(axis=0), points.max(axis=0), (GAP_REFERENCES, *points.shape))
    expected = np.log(
        [[within_squares(box, best_labels(box, k, starts=1)) or 1 for k in tried] for box in boxes]
    )
    gaps = expected.mean(axis=0) - np.log(wss)
    errors = expected.std(axis=0) * np.sqrt(1 + 1 / GAP_REFERENCES)
    table = []
    for k, within, silhouette, gap, error in zip(
        tried, wss, silhouettes(points, partitions), gaps, errors, strict=True
    ):
        ratio = (wss[0] - within) / (k - 1) / (within / (rows - k)) if k > 1 else None
        table.append(Indices(k, within, silhouette, ratio, float(gap), float(error)))
    return table


def textbook_picks(table: list[Indices], bics: dict[int, float]) -> dict[Index, int]:
    """The K that each index would choose; none if the table is too short to have a shape."""
    if len(table) < 3:
        return {}
    # The first K whose gap is within a standard error of the next one's.
    settled = (row.k for row, after in pairwise(table) if row.gap >= after.gap - after.gap_error)
    picks: dict[Index, int] = {
        "silhouette": max(table[1:], key=lambda row: row.silhouette or -1).k,
        "elbow": table[farthest_from_chord(np.array([row.wss for row in table]))].k,
        "gap": next(settled, table[-1].k),
        "calinski-harabasz": max(table[1:], key=lambda row: row.calinski_harabasz or 0).k,
    }
    if fitted := [row.k for row in table if row.k in bics]:
        picks["bic"] = min(fitted, key=bics.__getitem__)
    return picks


def stability(prepared: Prepared, offer: Offer) -> Floats:
    """Hennig's (2007): each cluster's mean Jaccard index with its best match in bootstrap samples."""
    random = np.random.default_rng(0)
    rows = len(offer.labels)
    matches = np.full((RESAMPLES, offer.k), np.nan)
    for match in matches:
        drawn = np.unique(random.integers(rows, size=min(rows, MAX_ROWS)))
        sample = replace(prepared, points=prepared.points[drawn])
        fits = make_offers(sample, (offer.method,), range(offer.k, offer.k + 1), offer.covariance)
        for fit in fits:
            shared = cross_count(offer.labels[drawn], fit.labels, offer.k, fit.k)
            sizes = shared.sum(axis=1)
            best = (shared / (sizes[:, None] + shared.sum(axis=0) - shared)).max(axis=1)
            match[sizes > 0] = best[sizes > 0]
    counted = ~np.isnan(matches)
    return np.asarray(np.nansum(matches, axis=0) / np.maximum(counted.sum(axis=0), 1))


def neighbours_counted(labels: Ints) -> Ints:
    """For each cluster. In a small one, even a sure row has strangers nearer than its farthest fellows."""
    return np.clip(np.bincount(labels) // 2, 1, neighbour_count(len(labels)))


def row_evidence(prepared: Prepared, labels: Ints) -> RowEvidence:
    """By Euclidean distance under the grouping's own preparation."""
    points, members = prepared.points, membership(labels)
    totals = np.vstack([block @ members for block in distance_blocks(points)])
    nearest = nearest_rows(points, neighbour_count(len(points)))
    counted = np.arange(nearest.shape[1]) < neighbours_counted(labels)[labels, None]
    alike = ((labels[nearest] == labels[:, None]) & counted).sum(axis=1)
    return RowEvidence(row_silhouettes(totals, labels), (1 + alike) / (1 + counted.sum(axis=1)))
