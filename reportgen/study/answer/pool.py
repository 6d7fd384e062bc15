"""The candidates: each textbook method, at every K, under each preparation."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.methods.em import fit_mixture
from reportgen.methods.factors import leading_factors
from reportgen.methods.gaussians import COVARIANCES
from reportgen.methods.graph import laplacian_spectrum, link, nearest_rows, neighbour_count
from reportgen.methods.kmeans import best_labels
from reportgen.methods.linkage import cut, merge_tree, pair_distances
from reportgen.methods.medoids import partition_around_medoids
from reportgen.methods.method import Embedding
from reportgen.methods.scaling import Preparation
from reportgen.study.answer.cleaning import Prepared
from reportgen.study.external import entropy

STARTS = 5
SPECTRAL_STARTS = 2
MIXTURE_DIMS = 10
MIXTURE_SHAPES = ("tied", "full")
# Wider tables are clustered on this many principal components.
MAX_DIMS = 60

Starts = dict[int, tuple[Ints, ...]]
"""The partitions from which the mixtures start, by K."""


@dataclass(frozen=True, eq=False)
class Offer:
    """One candidate grouping of the cleaned rows."""

    method: str
    """An id of the catalogue."""
    preparation: Preparation
    labels: Ints
    covariance: str | None = None
    bic: float | None = None

    @property
    def k(self) -> int:
        """How many clusters it has."""
        return int(self.labels.max()) + 1

    @property
    def entropy(self) -> float:
        """What it costs to name a row's cluster."""
        return entropy(np.bincount(self.labels))


def by_size(labels: Ints) -> Ints:
    """The same partition with its largest cluster first; of equals, the one that starts earlier."""
    _, first, inverse, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
    return np.lexsort((first, -sizes)).argsort()[inverse].astype(np.int16)


def components(points: Floats, dims: int) -> Floats:
    """The leading principal components, without the directions in which the rows do not vary."""
    axes, lengths, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    return np.asarray((axes * lengths)[:, : min(dims, int(np.sum(lengths > 1e-3 * lengths[0])))])


def make_offers(
    prepared: Prepared, methods: tuple[str, ...], ks: range, covariance: str | None = None
) -> list[Offer]:
    """These methods' partitions at each K. Mixtures have each of MIXTURE_SHAPES, unless one is given."""
    points, preparation = prepared.points, prepared.preparation
    ks = range(ks[0], min(ks[-1], len(np.unique(points, axis=0))) + 1)
    if not ks:
        return []
    if preparation == "famd":
        points = leading_factors(Embedding(points)).points
    elif points.shape[1] > MAX_DIMS and "pam" not in methods:
        points = components(points, MAX_DIMS)
    needed = set(methods) - {"gmm"} | ({"kmeans", "ward"} if "gmm" in methods else set())
    found = {method: list(_PARTITIONS[method](points, ks)) for method in sorted(needed)}
    offers = [
        Offer(method, preparation, by_size(labels)) for method in methods for labels in found.get(method, ())
    ]
    if "gmm" in methods:
        starts: Starts = dict(zip(ks, zip(found["kmeans"], found["ward"], strict=True), strict=True))
        if not covariance:
            # The BIC of no division, without which the BIC would always speak for one.
            starts = {1: (np.zeros(len(points), np.int16),)} | starts
        for shape in (covariance,) if covariance else MIXTURE_SHAPES:
            offers += _mixtures(points, preparation, shape, starts)
    return offers


def _kmeans(points: Floats, ks: range) -> Iterator[Ints]:
    return (best_labels(points, k, STARTS) for k in ks)


def _linkage(name: str) -> Callable[[Floats, range], Iterator[Ints]]:
    def cuts(points: Floats, ks: range) -> Iterator[Ints]:
        merges = merge_tree(pair_distances(points), name)
        return (by_size(cut(merges, k)) for k in ks)

    return cuts


def _spectral(points: Floats, ks: range) -> Iterator[Ints]:
    _, vectors = laplacian_spectrum(link(nearest_rows(points, neighbour_count(len(points)))), ks[-1] + 1)
    return (best_labels(vectors[:, :k], k, SPECTRAL_STARTS) for k in ks)


def _medoids(points: Floats, ks: range) -> Iterator[Ints]:
    return (each.labels for each in partition_around_medoids(Embedding(points), ks).candidates)


def _mixtures(points: Floats, preparation: Preparation, shape: str, starts: Starts) -> Iterator[Offer]:
    """From the partitions of K-means and Ward, as long as there are more rows than parameters."""
    reduced = components(points, MIXTURE_DIMS)
    unit = reduced[:, 0].std()
    model = COVARIANCES[shape](reduced / unit)
    for k, partitions in starts.items():
        if k * (reduced.shape[1] + 1) - 1 + model.covariance_parameters(k) >= len(points):
            break
        with suppress(np.linalg.LinAlgError):
            mixture = fit_mixture(model, np.array(partitions), k)
            # In the points' own unit again, as the mixtures' chapter has it.
            bic = float(mixture.bic + 2 * reduced.size * np.log(unit))
            yield Offer("gmm", preparation, by_size(mixture.responsibilities.argmax(axis=0)), shape, bic)


_PARTITIONS: dict[str, Callable[[Floats, range], Iterator[Ints]]] = {
    "kmeans": _kmeans,
    "ward": _linkage("ward"),
    "single": _linkage("single"),
    "spectral": _spectral,
    "pam": _medoids,
}
