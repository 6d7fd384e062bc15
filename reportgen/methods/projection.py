"""Principal components of the scaled input."""

from dataclasses import dataclass
from functools import partial

from reportgen.arrays import Floats
from reportgen.methods.method import Details, Embedding, Problem, Skip, Space
from reportgen.tasks.graph import SCIKIT_LEARN, Task

# All who want no more components than this share one rotation. The rest would only take up memory.
_SHARED_DIMS = 50


@dataclass(frozen=True)
class Projection(Details):
    """What the principal components explain."""

    published = ("variance_shares",)

    variance_shares: Floats
    """Of every component, kept or not."""
    plane: Floats
    """The rows on the first two components."""


def _rotate(source: Embedding, dims: int) -> Embedding:
    from sklearn.decomposition import PCA

    rows, columns = source.points.shape
    # Both solvers are exact; left to choose, PCA would turn to a randomised one on wide data.
    pca = PCA(svd_solver="covariance_eigh" if rows > 2 * columns else "full")
    scores = pca.fit_transform(source.points - source.points.mean(axis=0))
    return Embedding(scores[:, :dims].copy(), Projection(pca.explained_variance_ratio_, scores[:, :2].copy()))


def _keep(rotated: Embedding, dims: int) -> Embedding:
    return Embedding(rotated.points[:, :dims].copy(), rotated.detail)


def plan_components(source: Task[Embedding], dims: int) -> Task[Embedding]:
    """The task that keeps the first `dims` components."""
    rotated = Task(_rotate, source, max(dims, _SHARED_DIMS), toolkit=SCIKIT_LEARN)
    return Task(_keep, rotated, dims, cost=0.01)


def _embed(dims: int, source: Task[Embedding], _: Problem) -> Task[Embedding]:
    return plan_components(source, dims)


def _obstacle(dims: int, problem: Problem) -> Skip | None:
    if problem.columns <= dims:
        return Skip("too-few-columns", dims + 1)
    # n distinct rows span only n - 1 dimensions.
    if problem.distinct_rows < dims + 2:
        return Skip("too-few-rows", dims + 2)
    return None


def principal_components(dims: int) -> Space:
    """The space of the first `dims` components."""
    return Space("scaled", partial(_embed, dims), partial(_obstacle, dims), dims)
