"""How much the results owe to choices that could have gone otherwise: scaling, distance, loss and start."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

import numpy as np

from reportgen.arrays import Ints
from reportgen.methods.kmeans import Start, plan_runs
from reportgen.methods.linkage import Metric, linked
from reportgen.methods.lloyd import Runs
from reportgen.methods.method import Probe, Proposal
from reportgen.methods.networks import Refinement, deep_embedded
from reportgen.settings import Scale
from reportgen.study.external import Agreement, similarity
from reportgen.study.outcomes import Result
from reportgen.study.sample import Sample
from reportgen.tasks.graph import Task

COMPARED_SCALES: tuple[Scale, ...] = ("standard", "minmax", "none")
# The original DEC, ours, and a tenth on the KL term as in IDEC.
DEC_WEIGHTS = (0.0, 1.0, 10.0)
# Manhattan and Minkowski distances have no matrix product to speed them up.
MAX_DISTANCE_TERMS = 10**9


@dataclass(frozen=True)
class Variation:
    """One method, refitted with one factor changed."""

    factor: Probe
    value: str | float
    method_id: str
    agreement: Agreement | None
    similarity: float
    """ARI with the same method at the same K and the factor as in the study."""
    largest_share: float
    refinement: Refinement | None
    is_usual: bool = False
    """The factor is as in the study."""

    @property
    def score(self) -> float:
        """The ARI against the classes or, without labels, against the usual fit."""
        return self.agreement.ari if self.agreement else self.similarity


@dataclass(frozen=True)
class Starts:
    """K-means from one kind of start, over its runs."""

    start: Start
    best_wss: float
    mean_wss: float
    worst_wss: float
    mean_iterations: float
    wss_error: float
    """The standard error of the mean."""


@dataclass(frozen=True)
class Sensitivity:
    """Every varied fit."""

    k: int
    """The K at which scalings and distances are compared."""
    k_is_class_count: bool
    variations: tuple[Variation, ...]
    starts: tuple[Starts, ...]
    starts_k: int | None

    def of(self, factor: Probe) -> list[Variation]:
        """The fits that vary one factor."""
        return [variation for variation in self.variations if variation.factor == factor]


@dataclass(frozen=True)
class _Experiment:
    factor: Probe
    method_id: str
    fits: Mapping[str | float, Task[Proposal]]
    usual: str | float


class SensitivityPlan:
    """The tasks of the sensitivity study, for those of the results that it concerns."""

    def __init__(self, sample: Sample, results: Sequence[Result], fallback_k: int) -> None:
        problem, label = sample.problem, sample.dataset.label
        self.k_is_class_count = label is not None and len(label.levels) < problem.distinct_rows
        self.k = len(label.levels) if label and self.k_is_class_count else fallback_k
        self.experiments: list[_Experiment] = []
        self.starts: dict[Start, Task[Runs]] = {}
        self.starts_k: int | None = None
        for result in results:
            self._add_experiments(sample, result)

    def _add_experiments(self, sample: Sample, result: Result) -> None:
        method, problem = result.method, sample.problem
        at_k = replace(problem, ks=range(self.k, self.k + 1))
        chosen_k = result.fit.chosen.candidate.k
        fits: dict[str | float, Task[Proposal]]
        if "scaling" in method.probes:
            fits = {
                scale: method.propose(replace(at_k, inputs={method.space.input: sample.space(scale)}))
                for scale in dict.fromkeys((*COMPARED_SCALES, result.scale))
            }
            self.experiments.append(_Experiment("scaling", method.id, fits, result.scale))
        if "distance" in method.probes and problem.rows**2 * problem.columns / 2 <= MAX_DISTANCE_TERMS:
            fits = {
                metric: replace(method, clusterer=linked("average", metric)).propose(at_k)
                for metric in get_args(Metric)
            }
            self.experiments.append(_Experiment("distance", method.id, fits, "euclidean"))
        if "dec-weight" in method.probes and (refinement := result.fit.find(Refinement)):
            fits = {
                weight: replace(method, clusterer=deep_embedded(weight)).propose(problem)
                for weight in DEC_WEIGHTS
            }
            self.experiments.append(
                _Experiment("dec-weight", method.id, fits, refinement.reconstruction_weight)
            )
        if "starts" in method.probes:
            space = method.space.plan(problem)
            self.starts = {start: plan_runs(space, chosen_k, problem, start) for start in get_args(Start)}
            self.starts_k = chosen_k

    @property
    def tasks(self) -> list[Task[Any]]:
        """All that has to run."""
        return [*(fit for each in self.experiments for fit in each.fits.values()), *self.starts.values()]

    def collect(
        self, value: Callable[[Task[Any]], Any], score: Callable[[Ints], Agreement | None]
    ) -> Sensitivity:
        """`value` gives None for a task that failed; its experiment is then left out."""
        variations = []
        for experiment in self.experiments:
            fits = {setting: value(task) for setting, task in experiment.fits.items()}
            if None not in fits.values():
                variations += [
                    Variation(
                        experiment.factor,
                        setting,
                        experiment.method_id,
                        score(fit.labels),
                        similarity(fit.labels, fits[experiment.usual].labels),
                        float(np.bincount(fit.labels).max() / len(fit.labels)),
                        fit.detail if isinstance(fit.detail, Refinement) else None,
                        is_usual=setting == experiment.usual,
                    )
                    for setting, fit in fits.items()
                ]
        starts = tuple(_starts(start, runs) for start, task in self.starts.items() if (runs := value(task)))
        return Sensitivity(self.k, self.k_is_class_count, tuple(variations), starts, self.starts_k)


def _starts(start: Start, runs: Runs) -> Starts:
    wss = runs.wss
    error = wss.std(ddof=1) / len(wss) ** 0.5
    return Starts(start, *map(float, (wss.min(), wss.mean(), wss.max(), runs.iterations.mean(), error)))
