"""The report's exercises: questions from the bank, on numbers of their own and on this run's tables."""

from dataclasses import dataclass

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


def set_exercises(study: Publication, leader: Detail | None) -> list[Exercise]:
    """Only on what the report teaches. Another seed gives other numbers."""
    taught = {None, *(result.id for result in study.results)}
    exercises = [
        Exercise(draw_question(topic, study.recipe.seed, "report"))
        for topic, needed in _TOPICS.items()
        if needed in taught
    ]
    if leader:
        exercises += [Exercise(question, leader.result) for question in _on_result(leader)]
    return exercises


def _on_result(leader: Detail) -> list[Question]:
    if leader.classes and leader.classes.table.compositions[1:]:
        table = leader.classes.table
        first, second = (row.cluster for row in sorted(table.compositions, key=lambda row: row.purity)[:2])
        return [tables.merged_purity_of(table.counts, first, second), tables.f1_of(table.counts, first)]
    sizes = leader.result.sizes.tolist()
    return [tables.pairs_together_of(sizes), tables.entropy_of(sizes)]
