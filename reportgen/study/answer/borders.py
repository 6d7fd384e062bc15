"""Groupings whose borders are in the data: valleys between all their clusters, or gaps around them."""

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.methods.graph import Neighbourhood
from reportgen.methods.ties import unrepeated_rows, unrounded
from reportgen.methods.valleys import dims_for, discriminate, valleys_between
from reportgen.study.answer.cleaning import Cleaned, Prepared
from reportgen.study.answer.pool import MIXTURE_DIMS, Offer, components
from reportgen.study.answer.scores import score_values
from reportgen.study.outcomes import TINY_CLUSTER_ROWS

# A valley is this many standard errors deep, and at most this share of the lower peak beside it.
VALLEY_DEPTH = 2.5
VALLEY_HEIGHT = 0.35
# Gaps part a grouping if this share of all neighbour links stay inside, and this share of each cluster's.
GAP_SHARE = 0.995
GAP_SHARE_OF_EACH = 0.9
# Its clusters are bent if straight borders misplace this share of the rows.
BENT_SHARE = 0.05


def parted_by_valleys(cleaned: Cleaned, spaces: list[Prepared], offers: list[Offer]) -> Offer | None:
    """Of the best candidates at each K, the finest with a valley between every two of its clusters."""
    rows = unrepeated_rows(cleaned.values)
    found = []
    for space in spaces:
        points = components(_smooth(space, rows), dims_for(len(rows)))
        best = {offers[at].k: offers[at] for at in np.argsort(score_values(space, offers), kind="stable")}
        for offer in (offer for offer in best.values() if _is_sizeable(offer, rows)):
            depths, heights = valleys_between(points, offer.labels[rows])
            if depths.min() >= VALLEY_DEPTH and heights.max() <= VALLEY_HEIGHT:
                found.append((offer.k, float(depths.min()), offer))
    return max(found, key=lambda each: each[:2])[2] if found else None


def parted_by_gaps(
    cleaned: Cleaned, spaces: list[Prepared], offers: list[Offer]
) -> tuple[Offer | None, bool]:
    """The candidate of highest modularity that hardly cuts the neighbour graph, and whether it is bent."""
    rows = unrepeated_rows(cleaned.values)
    parted, is_bent, best = None, False, 0.0
    # On a line, the neighbour graph is easy to cut anywhere.
    for space in spaces if len(rows) >= 4 * TINY_CLUSTER_ROWS and cleaned.values.shape[1] > 1 else ():
        points = _smooth(space, rows)
        graph = Neighbourhood(points)
        for offer in offers:
            labels = offer.labels[rows]
            if (
                offer.preparation != space.preparation
                or not _is_sizeable(offer, rows)
                or _crosses(graph, labels)
            ):
                continue
            if (modularity := graph.guarded_modularity(labels)) > best + 1e-9:
                misplaced = discriminate(components(points, MIXTURE_DIMS), labels, ridge=1e-6)[0] != labels
                parted, is_bent, best = offer, bool(misplaced.mean() > BENT_SHARE), modularity
    return parted, is_bent


def _smooth(space: Prepared, rows: Ints) -> Floats:
    points = unrounded(space.points[rows], np.random.default_rng(0))
    return np.asarray(points / np.sqrt(points.var(axis=0).mean()))


def _is_sizeable(offer: Offer, rows: Ints) -> bool:
    return bool(np.bincount(offer.labels[rows], minlength=offer.k).min() >= TINY_CLUSTER_ROWS)


def _crosses(graph: Neighbourhood, labels: Ints) -> bool:
    source = labels[graph.source]
    links = np.bincount(source)
    inside = np.bincount(source[source == labels[graph.target]], minlength=len(links))
    return bool(inside.sum() < GAP_SHARE * links.sum() or (inside < GAP_SHARE_OF_EACH * links).any())
