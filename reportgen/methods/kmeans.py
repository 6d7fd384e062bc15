"""K-means from k-means++ starts (Arthur and Vassilvitskii, 2007), and a trial of other starts."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.methods.effort import effort_for
from reportgen.methods.internal import cluster_means
from reportgen.methods.method import Candidate, Clusterer, Details, Embedding, Problem, Proposal, candidate
from reportgen.methods.projection import plan_components
from reportgen.tasks.graph import Task

# Wider points are divided by their leading principal components, and scored as they are.
MAX_DIMS = 300
REDUCED_DIMS = 50

Start = Literal["random-points", "random-partition", "k-means++"]


@dataclass(frozen=True)
class Centres(Details):
    """Marks a fit as made by K-means."""

    reduced_to: int | None = None
    """The number of principal components divided, if the points were too wide to divide as they are."""


@dataclass(frozen=True)
class Runs:
    """K-means from each of several starts."""

    labels: Ints
    """(starts, rows)"""
    wss: Floats
    iterations: Ints


def run_kmeans(space: Embedding, k: int, seed: int, start: Start = "k-means++") -> Runs:
    """Exactly the starts of KMeans(n_init=starts). The mixtures reuse the first, as GaussianMixture would."""
    points, random = space.points - space.points.mean(axis=0), np.random.RandomState(seed)
    starts = effort_for(len(points)).kmeans_starts
    if start == "k-means++":
        centres = list(points[_greedy_seeds(points, k, starts, random)])
    elif start == "random-points":
        centres = [points[random.choice(len(points), k, replace=False)] for _ in range(starts)]
    else:
        centres = [cluster_means(points, random.permutation(len(points)) % k) for _ in range(starts)]
    fits = [_best_fit(points, [each]) for each in centres]
    return Runs(
        labels=np.array([fit.labels_ for fit in fits], np.int16),
        wss=np.array([fit.inertia_ for fit in fits]),
        iterations=np.array([fit.n_iter_ for fit in fits]),
    )


def best_labels(points: Floats, k: int, seed: int, starts: int) -> Ints:
    """The clusters of the best of the starts that `run_kmeans` would make, where the others do not matter."""
    points = points - points.mean(axis=0)
    seeds = _greedy_seeds(points, k, starts, np.random.RandomState(seed))
    return candidate(k, _best_fit(points, list(points[seeds])).labels_).labels


def _best_fit(points: Floats, centres: list[Floats]) -> Any:
    """All starts in one call: on few rows, scikit-learn's checks take longer than its iterations."""
    from sklearn import config_context
    from sklearn.cluster import KMeans

    starts = iter(centres)
    model = KMeans(len(centres[0]), init=lambda *_, **__: next(starts), n_init=len(centres), random_state=0)
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return model.fit(points)


def _greedy_seeds(points: Floats, k: int, starts: int, random: np.random.RandomState) -> Ints:
    """(starts, k): the rows that scikit-learn's k-means++ would pick, for all starts at once.

    One at a time, the picking takes longer than the iterations that follow it.
    """
    rows, trials, each = len(points), 2 + int(np.log(k)), np.arange(starts)
    draws = random.uniform(size=(starts, 1 + (k - 1) * trials))
    # One product of these two gives |x|² - 2xy + |y|².
    norms, ones = np.vecdot(points, points)[:, None], np.ones((rows, 1))
    left, right = np.hstack([points, norms, ones]), np.hstack([-2 * points, ones, norms]).T.copy()
    seeds = [(draws[:, 0] * rows).astype(int)]
    nearest = np.maximum(left[seeds[0]] @ right, 0)
    for shares in draws[:, 1:].reshape(starts, k - 1, trials).swapaxes(0, 1):
        totals = nearest.cumsum(axis=1)
        offered = np.array(
            [total[:-1].searchsorted(share * total[-1]) for total, share in zip(totals, shares, strict=True)]
        )
        squares = (left[offered.ravel()] @ right).reshape(starts, trials, rows)
        best = np.minimum(squares, nearest[:, None], out=squares).sum(axis=2).argmin(axis=1)
        seeds.append(offered[each, best])
        nearest = np.maximum(squares[each, best], 0)
    return np.array(seeds).T


def plan_runs(space: Task[Embedding], k: int, problem: Problem, start: Start = "k-means++") -> Task[Runs]:
    """The task of `run_kmeans`, which the mixtures share."""
    if dims := problem.reduced_dims(space, MAX_DIMS, REDUCED_DIMS):
        space = plan_components(space, dims)
    return Task(run_kmeans, space, k, problem.seed, start, cost=0.008 * k)


def best_run(k: int, runs: Runs) -> Candidate:
    """The start with the lowest WSS."""
    # Starts that reach the same partition differ by rounding; like scikit-learn, keep the first.
    is_best = np.isclose(runs.wss, runs.wss.min(), rtol=1e-12, atol=0)
    return candidate(k, runs.labels[is_best.argmax()])


def _best_runs(ks: range, runs: list[Runs], reduced_to: int | None) -> Proposal:
    return Proposal([best_run(k, each) for k, each in zip(ks, runs, strict=True)], Centres(reduced_to))


def _propose(space: Task[Embedding], problem: Problem) -> Task[Proposal]:
    runs = [plan_runs(space, k, problem) for k in problem.ks]
    return Task(_best_runs, problem.ks, runs, problem.reduced_dims(space, MAX_DIMS, REDUCED_DIMS), cost=0.01)


KMEANS = Clusterer(_propose, is_random=True)
