"""K-means from k-means++ starts (Arthur and Vassilvitskii, 2007), and a trial of other starts."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.methods.effort import effort_for
from reportgen.methods.internal import cluster_means
from reportgen.methods.lloyd import Runs, iterate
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


def run_kmeans(space: Embedding, k: int, seed: int, start: Start = "k-means++") -> Runs:
    """Exactly the starts of KMeans(n_init=starts). The mixtures reuse the first, as GaussianMixture would."""
    return _runs(space.points, k, seed, effort_for(len(space.points)).kmeans_starts, start)


def best_labels(points: Floats, k: int, starts: int, seed: int = 0) -> Ints:
    """The clusters of the best of so many starts, where the others do not matter."""
    return best_run(k, _runs(points, k, seed, starts, "k-means++")).labels


def _runs(points: Floats, k: int, seed: int, starts: int, start: Start) -> Runs:
    points, random = np.ascontiguousarray(points - points.mean(axis=0), float), np.random.RandomState(seed)
    if start == "k-means++":
        centres = points[_greedy_seeds(points, k, starts, random)]
    elif start == "random-points":
        centres = np.array([points[random.choice(len(points), k, replace=False)] for _ in range(starts)])
    else:
        centres = np.array(
            [cluster_means(points, random.permutation(len(points)) % k) for _ in range(starts)]
        )
    return iterate(points, centres)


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
    return Task(run_kmeans, space, k, problem.seed, start, cost=0.004 * k)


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
