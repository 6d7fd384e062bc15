"""The search over Gaussian mixtures: every covariance structure at every K."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats
from reportgen.methods.em import Mixture, fit_mixture
from reportgen.methods.gaussians import COVARIANCES
from reportgen.methods.kmeans import Runs, plan_runs
from reportgen.methods.method import Clusterer, Embedding, Problem, Proposal, candidate
from reportgen.tasks.graph import Task

STARTS = 10
# The work on a covariance matrix grows with the square of the dimensions, and its factorisation with the cube.
MAX_MATRIX_DIMS = 80
MATRIX_COVARIANCES = ("tied", "full")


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


@dataclass(frozen=True)
class Winner:
    model: Model
    responsibilities: Floats
    """(rows, components)"""


@dataclass(frozen=True)
class MixtureSearch:
    models: tuple[Model, ...]
    by_bic: Winner
    by_aic: Winner
    too_wide_for: tuple[str, ...]
    """The covariance structures left out because the space has over MAX_MATRIX_DIMS dimensions."""


def _too_wide_for(space: Embedding) -> tuple[str, ...]:
    return MATRIX_COVARIANCES if space.points.shape[1] > MAX_MATRIX_DIMS else ()


def _fit_structures(space: Embedding, runs: Runs, k: int, covariances: tuple[str, ...]) -> list[Winner]:
    # Starts that differ only in how they number their clusters end in the same mixture.
    distinct = {}
    for labels in runs.labels[:STARTS]:
        _, first_rows, inverse = np.unique(labels, return_index=True, return_inverse=True)
        distinct.setdefault(first_rows[inverse].tobytes(), labels)
    starts = np.array(list(distinct.values()))

    fitted = []
    for covariance in covariances:
        if covariance not in _too_wide_for(space):
            # Huge collinear values can make one structure singular; the others still compete.
            with suppress(np.linalg.LinAlgError):
                mixture = fit_mixture(COVARIANCES[covariance](space.points.astype(float)), starts, k)
                fitted.append(Winner(_record(mixture, covariance, k), mixture.responsibilities.T))
    return fitted


def _record(mixture: Mixture, covariance: str, k: int) -> Model:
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
    )


def _compare(space: Embedding, fitted_by_k: list[list[Winner]]) -> Proposal:
    """On offer: the lowest BIC at each K, and the lowest AIC of all."""
    fitted = [each for at_k in fitted_by_k for each in at_k]
    offers = [min(at_k, key=lambda each: each.model.bic) for at_k in fitted_by_k if at_k]
    by_bic = min(offers, key=lambda each: each.model.bic)
    by_aic = min(fitted, key=lambda each: each.model.aic)
    if all(by_aic is not offer for offer in offers):
        offers.append(by_aic)
    return Proposal(
        [
            candidate(
                each.model.k, each.responsibilities.argmax(axis=1), each.model.bic, each.model.covariance
            )
            for each in offers
        ],
        MixtureSearch(tuple(each.model for each in fitted), by_bic, by_aic, _too_wide_for(space)),
    )


def _propose(space: Task[Embedding], problem: Problem) -> Task[Proposal]:
    # An input space is wider, and so slower, than one derived from it.
    cost_per_k = 0.08 if space in problem.inputs.values() else 0.015
    fitted = [
        Task(
            _fit_structures,
            space,
            plan_runs(space, k, problem.seed),
            k,
            problem.covariances,
            cost=cost_per_k * k,
        )
        for k in problem.ks
    ]
    return Task(_compare, space, fitted)


MIXTURE = Clusterer("mixture", _propose, is_random=True)
