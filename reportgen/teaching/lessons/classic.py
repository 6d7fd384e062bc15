"""K-means step by step, and three linkages on one table of distances."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.teaching.board import SIX_POINTS, point_names, squared_distances

# A poor start, so that there is something to repair.
_STARTS = [0, 1]
# On a line, and spaced so that no two merges tie and the linkages disagree.
_POSITIONS = np.array([0, 3, 7, 12, 18], float)
_LINKAGES: dict[str, Callable[[Floats], float]] = {"single": np.min, "complete": np.max, "average": np.mean}


@dataclass(frozen=True)
class Round:
    """One assignment, and the update that follows it."""

    centres: Floats
    squares: Floats
    """(centres, points): the squared distances."""
    labels: Ints
    means: Floats
    wss: float
    """About the means."""


@dataclass(frozen=True)
class KMeansLesson:
    """Every round, up to the first that changes nothing."""

    points: Floats
    names: list[str]
    starts: list[str]
    rounds: list[Round]
    alone: list[str]
    """The first cluster after the first assignment."""
    moved: list[str]
    """The points that the second assignment moves."""


@dataclass(frozen=True)
class Merge:
    """Two clusters, as the numbers of their points, and the distance at which they join."""

    left: list[int]
    right: list[int]
    height: float


@dataclass(frozen=True)
class LinkageLesson:
    """The dictionaries are by linkage."""

    names: list[str]
    distances: Floats
    merges: dict[str, list[Merge]]
    first: Merge
    """The nearest two points, with which every linkage begins."""
    neighbour: int
    """The point nearest to those two."""
    to_neighbour: list[float]
    linked: dict[str, float]
    """The distance from the first cluster to that point."""


def kmeans_lesson() -> KMeansLesson:
    """Lloyd's algorithm on six points."""
    points, names = SIX_POINTS, point_names(len(SIX_POINTS))
    centres = points[_STARTS]
    rounds: list[Round] = []
    while len(rounds) < 2 or not np.array_equal(rounds[-1].labels, rounds[-2].labels):
        squares = squared_distances(centres, points)
        labels = squares.argmin(axis=0)
        means = np.array([points[labels == cluster].mean(axis=0) for cluster in range(len(centres))])
        rounds.append(Round(centres, squares, labels, means, float(((points - means[labels]) ** 2).sum())))
        centres = means
    return KMeansLesson(
        points,
        names,
        starts=[names[at] for at in _STARTS],
        rounds=rounds,
        alone=[names[at] for at in np.flatnonzero(rounds[0].labels == 0)],
        moved=[names[at] for at in np.flatnonzero(rounds[0].labels != rounds[1].labels)],
    )


def linkage_lesson() -> LinkageLesson:
    """The linkages that need nothing but the table."""
    distances = np.abs(_POSITIONS[:, None] - _POSITIONS)
    merges = {name: agglomerate(distances, name) for name in _LINKAGES}
    first, second = merges["single"][:2]
    neighbour = second.right[0]
    to_neighbour = distances[first.left + first.right, neighbour]
    return LinkageLesson(
        names=point_names(len(distances)),
        distances=distances,
        merges=merges,
        first=first,
        neighbour=neighbour,
        to_neighbour=to_neighbour.tolist(),
        linked={name: float(rule(to_neighbour)) for name, rule in _LINKAGES.items()},
    )


def agglomerate(distances: Floats, linkage: str) -> list[Merge]:
    """Every merge in order, found as one would by hand."""
    rule = _LINKAGES[linkage]
    clusters, merges = [[at] for at in range(len(distances))], []
    while clusters[1:]:
        offers = (Merge(a, b, float(rule(distances[np.ix_(a, b)]))) for a, b in combinations(clusters, 2))
        merge = min(offers, key=lambda offer: offer.height)
        others = [each for each in clusters if each not in (merge.left, merge.right)]
        clusters = sorted([*others, merge.left + merge.right])
        merges.append(merge)
    return merges
