"""The study in rounds: fit every method; score and repeat them; vary their settings; settle the answer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from reportgen.arrays import NOISE, Ints
from reportgen.methods.edges import has_edges
from reportgen.methods.graph import Neighbourhood
from reportgen.methods.internal import silhouettes
from reportgen.methods.method import Embedding, Fit, Method, Problem
from reportgen.methods.neighbours import plan_edges
from reportgen.study.answer.plan import AnswerPlan
from reportgen.study.demonstration import demonstrate
from reportgen.study.external import Agreement, Tally, agreement
from reportgen.study.outcomes import Failed, Outcome, Result, Scores, Skipped, find_warnings
from reportgen.study.ranking import recommend
from reportgen.study.sample import Sample
from reportgen.study.sensitivity import SensitivityPlan
from reportgen.study.study import Study
from reportgen.tasks.graph import SCIKIT_LEARN, Task
from reportgen.tasks.runner import Failure, Runner

T = TypeVar("T")
Judgement = tuple[float | None, float, float]
"""A partition's label-free scores, as in Scores."""


def run_study(sample: Sample, methods: Sequence[Method], runner: Runner) -> Study:
    """Fit, score and rank these methods on the sample."""
    problem, recipe = sample.problem, sample.recipe
    other_seeds = range(recipe.seed + 1, recipe.seed + recipe.repeats)
    lost: list[Failure] = []

    def optional(task: Task[T]) -> T | None:
        outcome = runner.retried(task)
        if isinstance(outcome, Failure):
            lost.append(outcome)
            return None
        return outcome

    outcomes: dict[Method, Outcome] = {
        method: Skipped(method, skip) for method in methods if (skip := method.space.obstacle(problem))
    }
    searches = {method: method.plan(problem) for method in methods if method not in outcomes}
    answer = AnswerPlan(sample, methods)
    demonstration = Task(demonstrate, cost=0.2, toolkit=SCIKIT_LEARN)
    lookups = sample.plan_lookups()
    # The spaces for the repeats are slow and wait for no choice of K, so they start now.
    other_spaces = [
        Task(_discard, method.space.plan(replace(problem, seed=seed)), cost=0.01)
        for method in searches
        for seed in other_seeds
        if method.space.is_random
    ]
    runner.run("Fitting", [*searches.values(), *answer.tasks, demonstration, *lookups, *other_spaces])

    fits: dict[Method, Fit] = {}
    for method, search in searches.items():
        if isinstance(fit := runner.outcome(search), Failure):
            outcomes[method] = Failed(method, fit)
        else:
            fits[method] = fit
    refits = {
        (method, seed): method.propose(_at_chosen_setting(problem, fit, seed))
        for method, fit in fits.items()
        for seed in other_seeds
        if method.is_random
    }
    judged = _plan_judging(problem, [fit.labels for fit in fits.values()])
    runner.run("Scoring", [judged, *refits.values()])

    scorer = _Scorer(sample, sample.nearest_fitted([runner.value(lookup) for lookup in lookups]))
    results = [
        scorer.result(*pair, each) for pair, each in zip(fits.items(), runner.value(judged), strict=True)
    ]
    sensitivity = None
    if other_seeds:
        reruns = {key: refitted.labels for key, refit in refits.items() if (refitted := optional(refit))}
        rejudged = _plan_judging(problem, list(reruns.values()))
        choice = answer.choice and runner.value(answer.choice)
        favourite = choice.chosen if choice else recommend(results)
        plan = SensitivityPlan(
            sample, results, min(favourite.k, problem.ks[-1]) if favourite else problem.ks[0]
        )
        runner.run("Varying", [rejudged, *plan.tasks])
        sensitivity = plan.collect(optional, scorer.agreement)
        rescored = dict(zip(reruns, map(scorer.scores, reruns.values(), runner.value(rejudged)), strict=True))
        results = [
            replace(
                result, reruns={seed: each for (of, seed), each in rescored.items() if of is result.method}
            )
            for result in results
        ]

    outcomes |= {result.method: result for result in results}
    grouping = answer.finish(runner, results, scorer.nearest_fitted)
    if grouping and answer.is_table and not scorer.classes:
        scored = Task(_modularities, problem.inputs["common"], grouping.labels[None, sample.rows])
        runner.run("Answering", [scored])
        grouping = replace(grouping, modularity=runner.value(scored)[0])
    return Study(
        dataset=sample.dataset,
        recipe=recipe,
        ks=problem.ks,
        scales=sample.scales,
        fitted_rows=sample.rows,
        nearest_fitted=scorer.nearest_fitted,
        classes=scorer.classes,
        outcomes=tuple(outcomes[method] for method in methods),
        evidence=runner.value(answer.structure),
        answer=grouping,
        sensitivity=sensitivity,
        demonstration=runner.value(demonstration),
        lost=tuple(lost),
    )


def _discard(_: Embedding) -> None:
    """Only a goal is cached. Behind this one, a space is computed early and its points stay off the disk."""


def _at_chosen_setting(problem: Problem, fit: Fit, seed: int) -> Problem:
    chosen = fit.chosen.candidate
    covariances = (chosen.covariance,) if chosen.covariance else problem.covariances
    return replace(problem, ks=range(chosen.k, chosen.k + 1), covariances=covariances, seed=seed)


def _plan_judging(problem: Problem, partitions: list[Ints]) -> Task[list[Judgement]]:
    # One array hashes alike whether its parts came from a worker or from the cache.
    labelings = np.array(partitions)
    common = problem.inputs["common"]
    views = [common, plan_edges(common, problem)] if has_edges(problem.image_shape) else [common]
    modularities = [Task(_modularities, view, labelings, cost=0.4) for view in views]
    return Task(_judge, Task(_silhouettes, common, labelings, cost=0.2), modularities)


def _silhouettes(space: Embedding, labelings: Ints) -> list[float | None]:
    return silhouettes(space.points, list(labelings))


def _modularities(space: Embedding, labelings: Ints) -> list[float]:
    return list(map(Neighbourhood(space.points).guarded_modularity, labelings))


def _judge(scores: list[float | None], modularities: list[list[float]]) -> list[Judgement]:
    return list(zip(scores, np.mean(modularities, axis=0).tolist(), modularities[0], strict=True))


class _Scorer:
    """Extends a fit from the sample to all rows, and scores it there."""

    def __init__(self, sample: Sample, nearest_fitted: Ints) -> None:
        self.sample = sample
        self.nearest_fitted = nearest_fitted
        self.rows_behind = np.bincount(nearest_fitted)
        self.classes = Tally(sample.dataset.label, nearest_fitted) if sample.dataset.label else None

    def agreement(self, labels: Ints) -> Agreement | None:
        return agreement(self.classes.crosstab(labels)) if self.classes else None

    def scores(self, labels: Ints, judgement: Judgement) -> Scores:
        return Scores(self.agreement(labels), *judgement)

    def _in_reading_order(self, fit: Fit) -> Fit:
        """The chosen clusters numbered by their majority class if there are labels, and by size."""
        sizes = np.bincount(fit.labels + 1, self.rows_behind)[1:]
        majorities = self.classes.crosstab(fit.labels)[:-1].argmax(axis=1) if self.classes else 0 * sizes
        numbers = np.append(np.lexsort((-sizes, majorities)).argsort(), NOISE).astype(np.int16)
        chosen = replace(fit.chosen, candidate=replace(fit.chosen.candidate, labels=numbers[fit.labels]))
        return replace(fit, trials=tuple(chosen if trial is fit.chosen else trial for trial in fit.trials))

    def result(self, method: Method, fit: Fit, judgement: Judgement) -> Result:
        fit = self._in_reading_order(fit)
        counts = np.bincount(fit.labels + 1, self.rows_behind).astype(int)
        noise, sizes = int(counts[0]), counts[1:]
        return Result(
            method=method,
            fit=fit,
            scale=self.sample.scales[method.space.input],
            sizes=sizes,
            noise=noise,
            scores=self.scores(fit.labels, judgement),
            trial_agreements=tuple(self.agreement(trial.candidate.labels) for trial in fit.trials),
            warnings=find_warnings(method, fit, self.sample.problem, sizes, noise),
        )
