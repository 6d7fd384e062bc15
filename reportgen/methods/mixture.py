"""The search over Gaussian mixtures: every covariance structure at every K."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.methods.effort import effort_for
from reportgen.methods.em import Mixture, fit_mixture
from reportgen.methods.gaussians import COVARIANCES, VARIANCE_FLOOR
from reportgen.methods.kmeans import plan_runs, run_kmeans
from reportgen.methods.lloyd import Runs
from reportgen.methods.method import Caution, Clusterer, Details, Embedding, Problem, Proposal, candidate
from reportgen.methods.projection import plan_components
from reportgen.tasks.graph import Task

# With more rows, every model is first fitted from one start, and only the contenders from all.
SCREENED_ROWS = 1000
CONTENDERS = {"bic": 6, "aic": 2}
# The work on a covariance matrix grows with the square of the dimensions.
# Wider points are modelled by their leading principal components.
MAX_DIMS = 80
REDUCED_DIMS = 25
# A component with too few rows for its covariance, or whose rows share a value, has a likelihood that only
# the variance floor bounds. A model may spend such components on the strays of a large table, and on no more.
COLLAPSED_SHARE = 0.01
LARGE_ROWS = 1000

Collapse = Literal["few-rows", "shared-value"]


@dataclass(frozen=True)
class Model:
    """One mixture's record."""

    covariance: str
    k: int
    aic: float
    bic: float
    log_likelihood: float
    parameters: int
    iterations: int
    converged: bool
    floored_dims: float
    collapse: Collapse | None = None
    """Why some of its components have no covariance, if they hold more than a few strays."""
    is_screened: bool = False
    """It was fitted from one start only, and fell too far behind to be worth the others."""


@dataclass(frozen=True)
class Winner:
    """A mixture with each row's likeliest component."""

    model: Model
    labels: Ints
    certainty: Floats
    """That component's responsibility. Those of all components would outweigh the data."""


@dataclass(frozen=True)
class MixtureSearch(Details):
    """Every mixture that was fitted, and the winners."""

    published = ("reduced_to",)

    models: tuple[Model, ...]
    by_bic: Winner
    by_aic: Winner
    reduced_to: int | None
    """The number of principal components modelled, if the points were too wide to model as they are."""

    @property
    def compared(self) -> list[Model]:
        """Those among which the criteria chose."""
        return _comparable(self.models)

    @property
    def cautions(self) -> tuple[Caution, ...]:
        """Of the model that the BIC picks."""
        model = self.by_bic.model
        raised: dict[Caution, bool] = {
            "variance-floor": model.floored_dims > 0,
            "not-converged": not model.converged,
        }
        return tuple(code for code, is_raised in raised.items() if is_raised)


def _comparable(models: Sequence[Model]) -> list[Model]:
    """Collapsed models compete only if there are no others."""
    return [model for model in models if not model.collapse] or list(models)


def _fit_structures(space: Embedding, runs: Runs, k: int, covariances: tuple[str, ...]) -> list[Winner]:
    # Starts that differ only in how they number their clusters end in the same mixture.
    distinct: dict[bytes, Ints] = {}
    for labels in runs.labels[: effort_for(len(space.points)).mixture_starts]:
        _, first_rows, inverse = np.unique(labels, return_index=True, return_inverse=True)
        distinct.setdefault(first_rows[inverse].tobytes(), labels)
    starts = np.array(list(distinct.values()))

    fitted = []
    for covariance in covariances:
        # Huge collinear values can make one structure singular; the others still compete.
        with suppress(np.linalg.LinAlgError):
            gaussians = COVARIANCES[covariance](space.points)
            mixture = fit_mixture(gaussians, starts, k)
            shares = mixture.responsibilities
            labels = shares.argmax(axis=0).astype(np.int16)
            collapse = _collapse(mixture, np.bincount(labels), gaussians.rows_needed(), space.points)
            fitted.append(Winner(_record(mixture, covariance, k, collapse), labels, shares.max(axis=0)))
    return fitted


def search_mixtures(points: Floats, ks: Sequence[int], seed: int) -> list[Model]:
    """Every structure at every K, from every start: for a few rows outside the contest."""
    space = Embedding(points)
    fitted = (_fit_structures(space, run_kmeans(space, k, seed), k, tuple(COVARIANCES)) for k in ks)
    return [each.model for at_k in fitted for each in at_k]


def _collapse(mixture: Mixture, sizes: Ints, rows_needed: int, points: Floats) -> Collapse | None:
    rows = len(points)
    tolerated = COLLAPSED_SHARE * rows if rows > LARGE_ROWS else 0.5
    if sizes[sizes < rows_needed].sum() > tolerated:
        return "few-rows"
    return "shared-value" if mixture.floored_share * rows > tolerated and not _is_flat(points) else None


def _is_flat(points: Floats) -> bool:
    """Whether even all rows together have no variance in some direction, so that no model is to blame."""
    return bool(np.linalg.eigvalsh(np.atleast_2d(np.cov(points.T, bias=True)))[0] < VARIANCE_FLOOR)


def _screen(space: Embedding, runs: Runs, k: int, covariances: tuple[str, ...]) -> list[Winner]:
    """From the start with the lowest WSS alone."""
    best = [runs.wss[: effort_for(len(space.points)).mixture_starts].argmin()]
    fitted = _fit_structures(
        space, Runs(runs.labels[best], runs.wss[best], runs.iterations[best]), k, covariances
    )
    return [replace(each, model=replace(each.model, is_screened=True)) for each in fitted]


def _contenders(screened: list[list[Winner]]) -> list[Model]:
    """The best few by each criterion, and the best of each structure."""
    models = sorted(
        _comparable([each.model for at_k in screened for each in at_k]), key=lambda model: model.bic
    )
    leaders = {model.covariance: model for model in reversed(models)}
    by_aic = sorted(models, key=lambda model: model.aic)
    return [*models[: CONTENDERS["bic"]], *by_aic[: CONTENDERS["aic"]], *leaders.values()]


def _refit(space: Embedding, runs: Runs, k: int, contenders: list[Model]) -> list[Winner]:
    """The contenders of one K, now from every start."""
    covariances = tuple(dict.fromkeys(model.covariance for model in contenders if model.k == k))
    return _fit_structures(space, runs, k, covariances) if covariances else []


def _record(mixture: Mixture, covariance: str, k: int, collapse: Collapse | None) -> Model:
    return Model(
        covariance,
        k,
        mixture.aic,
        mixture.bic,
        mixture.log_likelihood,
        mixture.parameters,
        mixture.iterations,
        mixture.converged,
        mixture.floored_dims,
        collapse,
    )


def _compare(
    first_by_k: list[list[Winner]], refitted: list[list[Winner]], reduced_to: int | None
) -> Proposal:
    """On offer: the lowest BIC at each K, and the lowest AIC of all."""
    better = {(each.model.k, each.model.covariance): each for at_k in refitted for each in at_k}
    latest = [better.get((each.model.k, each.model.covariance), each) for at_k in first_by_k for each in at_k]
    fitted = {each.model: each for each in latest}
    models = _comparable(list(fitted))
    offers = [
        fitted[min(at_k, key=lambda model: model.bic)] for _, at_k in groupby(models, lambda model: model.k)
    ]
    by_bic = min(offers, key=lambda each: each.model.bic)
    by_aic = fitted[min(models, key=lambda model: model.aic)]
    if all(by_aic is not offer for offer in offers):
        offers.append(by_aic)
    return Proposal(
        [candidate(each.model.k, each.labels, each.model.bic, each.model.covariance) for each in offers],
        MixtureSearch(tuple(fitted), by_bic, by_aic, reduced_to),
    )


def _propose(space: Task[Embedding], problem: Problem) -> Task[Proposal]:
    reduced_to = problem.reduced_dims(space, MAX_DIMS, REDUCED_DIMS)
    modelled = plan_components(space, reduced_to) if reduced_to else space
    # An input space is wider, and so slower, than one derived from it.
    cost = 0.08 if space in problem.inputs.values() else 0.015
    runs = {k: plan_runs(modelled, k, problem) for k in problem.ks}
    is_screened = problem.rows > SCREENED_ROWS and len(runs) > 1
    first = _screen if is_screened else _fit_structures
    fitted = [Task(first, modelled, runs[k], k, problem.covariances, cost=cost * k) for k in runs]
    refitted = []
    if is_screened:
        contenders = Task(_contenders, fitted, cost=0.01)
        refitted = [Task(_refit, modelled, runs[k], k, contenders, cost=cost * k) for k in runs]
    return Task(_compare, fitted, refitted, reduced_to)


MIXTURE = Clusterer(_propose, is_random=True)
