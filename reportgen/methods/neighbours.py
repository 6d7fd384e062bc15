"""Methods that look only at who is near whom: spectral clustering and t-SNE maps."""

from dataclasses import dataclass
from importlib.util import find_spec

import numpy as np

from reportgen.arrays import Floats
from reportgen.methods.edges import MIN_SIDE, describe_edges, has_edges
from reportgen.methods.effort import MANY_ROWS
from reportgen.methods.graph import Neighbourhood, laplacian_spectrum
from reportgen.methods.kmeans import best_labels
from reportgen.methods.method import Clusterer, Details, Embedding, Problem, Proposal, Skip, Space, candidate
from reportgen.tasks.graph import SCIKIT_LEARN, Task

SPECTRAL_STARTS = 3
# Added to both eigenvalues of a ratio, so that one between two zeros is 1.
EIGENVALUE_FLOOR = 1e-4
PERPLEXITY = 30
EDGE_EXAGGERATION = 2.0


@dataclass(frozen=True)
class Spectrum(Details):
    """The Laplacian's smallest eigenvalues, and the K at which each kind of gap between them is widest."""

    values: Floats
    by_difference: int
    by_ratio: int


@dataclass(frozen=True)
class NeighbourMap(Details):
    """The fitted rows on a t-SNE map."""

    plane: Floats
    perplexity: float
    exaggeration: float


def _spectral(space: Embedding, ks: range, seed: int) -> Proposal:
    """The widest eigengap, as a difference and as a ratio, nominates two Ks; modularity decides."""
    neighbourhood = Neighbourhood(space.points)
    values, vectors = laplacian_spectrum(neighbourhood.graph, ks[-1] + 1)
    # With more pieces than any K, every gap is 0 and the largest K is taken.
    nominees = [
        max(reversed(ks), key=lambda k: gaps[k - 1])
        for gaps in (np.diff(values), np.diff(np.log(values + EIGENVALUE_FLOOR)))
    ]
    offers = []
    for k in ks:
        labels = best_labels(vectors[:, :k], k, SPECTRAL_STARTS, seed)
        is_judged = k in nominees and len(ks) > 1
        offers.append(candidate(k, labels, neighbourhood.guarded_modularity(labels) if is_judged else None))
    return Proposal(offers, Spectrum(values, *nominees))


def _tsne(source: Embedding, seed: int, exaggeration: float) -> Embedding:
    # The start from principal components needs two columns.
    points = np.pad(
        source.points - source.points.mean(axis=0), ((0, 0), (0, int(source.points.shape[1] == 1)))
    )
    perplexity = min(PERPLEXITY, (len(points) - 1) / 3)
    if find_spec("openTSNE"):
        plane = _by_opentsne(points, perplexity, seed, exaggeration)
    else:
        plane, exaggeration = _by_scikit_learn(points, perplexity, seed), 1.0
    return Embedding(plane, NeighbourMap(plane, perplexity, exaggeration))


def _by_scikit_learn(points: Floats, perplexity: float, seed: int) -> Floats:
    """Where openTSNE has no wheel. It is slower, and cannot exaggerate to the end."""
    from sklearn.manifold import TSNE

    return np.asarray(
        TSNE(perplexity=perplexity, max_iter=500, random_state=seed).fit_transform(points), float
    )


def _by_opentsne(points: Floats, perplexity: float, seed: int, exaggeration: float) -> Floats:
    from openTSNE import TSNE

    tsne = TSNE(
        perplexity=perplexity,
        early_exaggeration_iter=100,
        n_iter=200,
        exaggeration=exaggeration,
        # Barnes and Hut's tree is the faster for few rows, and a coarse grid for many.
        negative_gradient_method="fft" if len(points) > MANY_ROWS else "bh",
        theta=0.8,
        min_num_intervals=10,
        ints_in_interval=2,
        neighbors="exact",
        random_state=seed,
    )
    return np.array(tsne.fit(points))


def plan_edges(source: Task[Embedding], problem: Problem) -> Task[Embedding]:
    """The task that describes images by their edges."""
    return Task(describe_edges, source, problem.image_shape, cost=0.1)


def _propose_spectral(space: Task[Embedding], problem: Problem) -> Task[Proposal]:
    return Task(_spectral, space, problem.ks, problem.seed, cost=0.4)


def _map_task(source: Task[Embedding], problem: Problem, exaggeration: float) -> Task[Embedding]:
    return Task(_tsne, source, problem.seed, exaggeration, cost=problem.rows / 1200, toolkit=SCIKIT_LEARN)


def _plan_map(source: Task[Embedding], problem: Problem) -> Task[Embedding]:
    return _map_task(source, problem, 1.0)


def _plan_edge_map(source: Task[Embedding], problem: Problem) -> Task[Embedding]:
    return _map_task(plan_edges(source, problem), problem, EDGE_EXAGGERATION)


def _needs_images(problem: Problem) -> Skip | None:
    return None if has_edges(problem.image_shape) else Skip("not-images", MIN_SIDE)


SPECTRAL = Clusterer(_propose_spectral, is_random=True)
TSNE_MAP = Space("common", _plan_map, is_random=True, is_map=True)
EDGE_MAP = Space("common", _plan_edge_map, _needs_images, is_random=True, is_map=True, uses_edges=True)
