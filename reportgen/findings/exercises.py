"""The report's exercises: questions from the bank, on numbers of their own and on this run's tables."""

from dataclasses import dataclass

import numpy as np

from reportgen.findings.details import Detail
from reportgen.study.outcomes import Result
from reportgen.study.publication import Publication
from reportgen.teaching.questions import tables
from reportgen.teaching.questions.bank import draw_question
from reportgen.teaching.questions.question import Question

# The bank's topics, each with the method whose theory it needs.
_TOPICS = {
    "scaling": None,
    "silhouette": None,
    "ari": None,
    "kmeans": "kmeans",
    "linkage": "ward",
    "responsibility": "gmm",
    "bic": "gmm",
    "density": "dbscan",
}


@dataclass(frozen=True)
class Exercise:
    """A question, and the method whose result it is about, if any."""

    question: Question
    result: Result | None = None
    is_on_answer: bool = False


def set_exercises(study: Publication, leader: Detail | None) -> list[Exercise]:
    """Only on what the report teaches. Another seed gives other numbers."""
    taught = {None, *(result.id for result in study.results)}
    exercises = [
        Exercise(draw_question(topic, study.recipe.seed, "report"))
        for topic, needed in _TOPICS.items()
        if needed in taught
    ]
    if not study.data.label:  # With labels, purity is asked of the report's own cross-tab.
        purity = draw_question("crosstab", study.recipe.seed, "report", tables.purity)
        exercises.insert(list(_TOPICS).index("ari"), Exercise(purity))
    if answer := study.leading_answer:
        on_sizes = _on_sizes(np.bincount(answer.labels).tolist())
        exercises += [Exercise(question, is_on_answer=True) for question in on_sizes]
    elif leader:
        exercises += [Exercise(question, leader.result) for question in _on_result(leader)]
    return exercises


def _on_result(leader: Detail) -> list[Question]:
    if leader.classes and leader.classes.table.compositions[1:]:
        table = leader.classes.table
        first, second = (row.cluster for row in sorted(table.compositions, key=lambda row: row.purity)[:2])
        return [tables.merged_purity_of(table.counts, first, second), tables.f1_of(table.counts, first)]
    return _on_sizes(leader.result.sizes.tolist())


def _on_sizes(sizes: list[int]) -> list[Question]:
    return [tables.pairs_together_of(sizes), tables.entropy_of(sizes)]
