"""The search over Gaussian mixtures: every covariance structure at every K."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.methods.em import Mixture, fit_mixture
from reportgen.methods.gaussians import COVARIANCES
from reportgen.methods.kmeans import Runs, plan_runs
from reportgen.methods.method import Caution, Clusterer, Details, Embedding, Problem, Proposal, candidate
from reportgen.methods.projection import plan_components
from reportgen.tasks.graph import Task

STARTS = 10
# The work on a covariance matrix grows with the square of the dimensions.
# Wider points are modelled by their leading principal components.
MAX_DIMS = 80
REDUCED_DIMS = 25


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
    """A mixture with its soft assignments."""

    model: Model
    responsibilities: Floats
    """(rows, components)"""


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
    def cautions(self) -> tuple[Caution, ...]:
        """Of the model that the BIC picks."""
        model = self.by_bic.model
        raised: dict[Caution, bool] = {
            "variance-floor": model.floored_dims > 0,
            "not-converged": not model.converged,
        }
        return tuple(code for code, is_raised in raised.items() if is_raised)


def _fit_structures(space: Embedding, runs: Runs, k: int, covariances: tuple[str, ...]) -> list[Winner]:
    # Starts that differ only in how they number their clusters end in the same mixture.
    distinct: dict[bytes, Ints] = {}
    for labels in runs.labels[:STARTS]:
        _, first_rows, inverse = np.unique(labels, return_index=True, return_inverse=True)
        distinct.setdefault(first_rows[inverse].tobytes(), labels)
    starts = np.array(list(distinct.values()))

    fitted = []
    for covariance in covariances:
        # Huge collinear values can make one structure singular; the others still compete.
        with suppress(np.linalg.LinAlgError):
            mixture = fit_mixture(COVARIANCES[covariance](space.points), starts, k)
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


def _compare(fitted_by_k: list[list[Winner]], reduced_to: int | None) -> Proposal:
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
        MixtureSearch(tuple(each.model for each in fitted), by_bic, by_aic, reduced_to),
    )


def _propose(space: Task[Embedding], problem: Problem) -> Task[Proposal]:
    is_input = space in problem.inputs.values()
    reduced_to = (
        min(REDUCED_DIMS, problem.distinct_rows - 1) if is_input and problem.columns > MAX_DIMS else None
    )
    modelled = plan_components(space, reduced_to) if reduced_to else space
    # An input space is wider, and so slower, than one derived from it.
    cost_per_k = 0.08 if is_input else 0.015
    fitted = [
        Task(
            _fit_structures,
            modelled,
            plan_runs(space, k, problem.seed),
            k,
            problem.covariances,
            cost=cost_per_k * k,
        )
        for k in problem.ks
    ]
    return Task(_compare, fitted, reduced_to)


MIXTURE = Clusterer(_propose, is_random=True)
