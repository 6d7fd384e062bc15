"""Factor analysis of mixed data (Pagès, 2004): principal components of numbers and categories together."""

from dataclasses import dataclass

import numpy as np

from reportgen.methods.method import Details, Embedding, Problem, Skip, Space
from reportgen.tasks.graph import Task

MAX_FACTORS = 10


@dataclass(frozen=True)
class MixedFactors(Details):
    """How many factors were kept, and their share of the variance."""

    published = ("factors", "explained")

    factors: int
    explained: float


def leading_factors(source: Embedding) -> Embedding:
    """Those with more than the mean variance, as by Kaiser's rule; at least two."""
    axes, lengths, _ = np.linalg.svd(source.points - source.points.mean(axis=0), full_matrices=False)
    variances = lengths[lengths > 1e-8 * lengths[0]] ** 2
    kept = min(len(variances), int(np.clip(np.sum(variances > variances.mean()), 2, MAX_FACTORS)))
    return Embedding(
        (axes * lengths)[:, :kept], MixedFactors(kept, float(variances[:kept].sum() / variances.sum()))
    )


def _embed(source: Task[Embedding], _: Problem) -> Task[Embedding]:
    return Task(leading_factors, source)


def _obstacle(problem: Problem) -> Skip | None:
    return None if problem.has_categories else Skip("no-categories")


FACTORS = Space("famd", _embed, _obstacle)
