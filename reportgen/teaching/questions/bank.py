"""Which questions a sheet has, and whose numbers they get."""

from collections.abc import Callable
from random import Random

from reportgen.teaching.questions import centres, distances, neighbours, tables
from reportgen.teaching.questions.question import Question

Kind = Callable[[Random], Question | None]

# A sheet has one question on each topic. The kinds of one topic take about the same work.
TOPICS: dict[str, tuple[Kind, ...]] = {
    "distance": (distances.euclidean, distances.manhattan),
    "scaling": (distances.standard_score, distances.cosine),
    "silhouette": (distances.silhouette,),
    "crosstab": (tables.purity, tables.f1),
    "ari": (tables.ari,),
    "kmeans": (centres.kmeans_step,),
    "squares": (centres.seeding, neighbours.ward),
    "elbow": (centres.elbow,),
    "linkage": (neighbours.single_linkage, neighbours.complete_linkage),
    "dendrogram": (neighbours.dendrogram,),
    "responsibility": (centres.responsibility,),
    "bic": (centres.bic,),
    "density": (neighbours.point_types,),
}


def draw_question(topic: str, seed: int, owner: str, kind: Kind | None = None) -> Question:
    """The same for the same arguments, whatever else is drawn. Without `kind`, any of the topic's."""
    # Unlike NumPy's generators, Python's takes text for a seed.
    random = Random(repr((seed, owner, topic)))
    kind = kind or random.choice(TOPICS[topic])
    while (question := kind(random)) is None:
        pass
    return question


def draw_sheet(seed: int, student_id: str) -> list[Question]:
    """One student's homework."""
    return [draw_question(topic, seed, f"student {student_id}") for topic in TOPICS]


def draw_variants(seed: int, count: int) -> dict[str, list[Question]]:
    """By topic, for a learning management system to pick from."""
    return {topic: [draw_question(topic, seed, f"variant {at}") for at in range(count)] for topic in TOPICS}
