"""K-means from k-means++ starts (Arthur and Vassilvitskii, 2007), and a trial of other starts."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.methods.internal import DOUBLE_PRECISION_DIMS, cluster_means, working_copy
from reportgen.methods.method import Candidate, Clusterer, Details, Embedding, Problem, Proposal, candidate
from reportgen.tasks.graph import Task

STARTS = 20

Start = Literal["random-points", "random-partition", "k-means++"]


@dataclass(frozen=True)
class Centres(Details):
    """Marks a fit as made by K-means."""


@dataclass(frozen=True)
class Runs:
    """K-means from each of STARTS starts."""

    labels: Ints
    """(starts, rows)"""
    wss: Floats
    iterations: Ints


def run_kmeans(space: Embedding, k: int, seed: int, start: Start = "k-means++") -> Runs:
    """Single fits that draw from one generator are exactly the starts of KMeans(n_init=STARTS).

    Their first ten are also the starts of GaussianMixture(n_init=10), so the mixtures reuse them.
    """
    from sklearn import config_context
    from sklearn.cluster import KMeans

    points = working_copy(space.points)
    random = np.random.RandomState(seed)
    init = {"random-points": "random", "random-partition": _partition_means}.get(start, start)
    # Elkan's bounds give the same result, and pay only where a distance is dear.
    algorithm = "elkan" if points.shape[1] > DOUBLE_PRECISION_DIMS else "lloyd"
    with config_context(assume_finite=True, skip_parameter_validation=True):
        fits = [
            KMeans(k, init=init, n_init=1, random_state=random, algorithm=algorithm).fit(points)
            for _ in range(STARTS)
        ]
    return Runs(
        labels=np.array([fit.labels_ for fit in fits], np.int16),
        wss=np.array([fit.inertia_ for fit in fits]),
        iterations=np.array([fit.n_iter_ for fit in fits]),
    )


def _partition_means(points: Floats, k: int, random_state: np.random.RandomState) -> Floats:
    return cluster_means(points, random_state.permutation(len(points)) % k)


def plan_runs(space: Task[Embedding], k: int, seed: int, start: Start = "k-means++") -> Task[Runs]:
    """The task of `run_kmeans`, which the mixtures share."""
    return Task(run_kmeans, space, k, seed, start, cost=0.008 * k)


def best_run(k: int, runs: Runs) -> Candidate:
    """The start with the lowest WSS."""
    # Starts that reach the same partition differ by rounding; like scikit-learn, keep the first.
    is_best = np.isclose(runs.wss, runs.wss.min(), rtol=1e-12, atol=0)
    return candidate(k, runs.labels[is_best.argmax()])


def _best_runs(ks: range, runs: list[Runs]) -> Proposal:
    return Proposal([best_run(k, each) for k, each in zip(ks, runs, strict=True)], Centres())


def _propose(space: Task[Embedding], problem: Problem) -> Task[Proposal]:
    return Task(_best_runs, problem.ks, [plan_runs(space, k, problem.seed) for k in problem.ks], cost=0.01)


KMEANS = Clusterer(_propose, is_random=True)
