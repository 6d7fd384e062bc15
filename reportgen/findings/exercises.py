"""Questions on this run's tables. Each answer follows from the printed numbers, and is not one of them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from reportgen.findings.classes import ClassReading
from reportgen.findings.details import Detail
from reportgen.findings.grades import printed
from reportgen.findings.mixture import MixtureFindings
from reportgen.study.outcomes import Result
from reportgen.study.publication import Publication

AT_MOST = 10


@dataclass(frozen=True)
class Exercise:
    """A question's kind, the numbers that it gives and those of its solution."""

    kind: str
    given: dict[str, float]
    answer: dict[str, float]
    result: Result | None = None
    """The method that it is about."""
    covariance: str | None = None


def set_exercises(
    study: Publication, leader: Detail | None, mixture: MixtureFindings | None
) -> list[Exercise]:
    """The questions that this run's tables allow."""
    exercises = [*_on_counts(study)]
    if leader:
        exercises += _on_sizes(leader.result)
        # Distances on a t-SNE map mean nothing, so these two ask about the best method that has real ones.
        measurable = (place.leader for place in study.places if not place.leader.method.space.is_map)
        if result := next(measurable, None):
            exercises += _on_distances(result)
        if leader.classes and leader.classes.table.compositions[1:]:
            exercises += _on_classes(leader.result, leader.classes)
    if mixture:
        model = mixture.by_bic.model
        likelihood = model.parameters - round(model.aic, 1) / 2
        exercises.append(
            Exercise("likelihood", {}, {"log_likelihood": likelihood}, covariance=model.covariance)
        )
    return exercises[:AT_MOST]


def _on_counts(study: Publication) -> Iterator[Exercise]:
    rows, columns = len(study.fitted_rows), len(study.data.features)
    pairs = math.comb(rows, 2)
    yield Exercise(
        "distance-matrix", {"rows": rows}, {"pairs": pairs, "growth": math.comb(10 * rows, 2) / pairs}
    )
    # One more than was searched, so that no table holds the answer.
    k = study.ks[-1] + 1
    shared = k * columns + k - 1
    counts = {"spherical": shared + k, "full": shared + k * math.comb(columns + 1, 2)}
    yield Exercise("parameters", {"k": k, "columns": columns}, dict(counts))


def _on_sizes(result: Result) -> Iterator[Exercise]:
    sizes = result.sizes.tolist()
    together = sum(math.comb(size, 2) for size in sizes)
    yield Exercise(
        "pairs-together", {}, {"pairs": together, "share": together / math.comb(sum(sizes), 2)}, result
    )
    entropy = -sum(size / sum(sizes) * math.log(size / sum(sizes)) for size in sizes)
    yield Exercise("entropy", {}, {"entropy": entropy, "most": math.log(len(sizes))}, result)


def _on_distances(result: Result) -> Iterator[Exercise]:
    silhouette = printed(result.fit.chosen.silhouette or 0)
    if silhouette < 1:
        ratio = 1 / (1 - silhouette) if silhouette >= 0 else 1 + silhouette
        yield Exercise("silhouette", {"silhouette": silhouette}, {"ratio": ratio}, result)
    wss = round(result.fit.chosen.wss or 0, 1)
    rows = int((result.fit.labels >= 0).sum())
    yield Exercise("radius", {"wss": wss, "rows": rows}, {"radius": math.sqrt(wss / rows)}, result)


def _on_classes(result: Result, reading: ClassReading) -> Iterator[Exercise]:
    table = reading.table
    first, second = sorted(table.compositions, key=lambda row: row.purity)[:2]
    merged = table.counts[first.cluster] + table.counts[second.cluster]
    yield Exercise(
        "merge",
        {"first": first.cluster, "second": second.cluster},
        {"size": merged.sum(), "majority_count": merged.max(), "purity": merged.max() / merged.sum()},
        result,
    )
    class_size = table.splits[first.majority].size
    yield Exercise(
        "f1",
        {"cluster": first.cluster, "level": first.majority},
        {
            "hits": first.majority_count,
            "cluster_size": first.size,
            "class_size": class_size,
            "f1": 2 * first.majority_count / (first.size + class_size),
        },
        result,
    )
    # In a pure cluster the answer would be 1, with nothing to work out.
    largest = max(table.compositions, key=lambda row: (row.purity < 1, row.size))
    alike = sum(math.comb(int(count), 2) for count in table.counts[largest.cluster])
    if pairs := math.comb(largest.size, 2):
        answer = {"alike": alike, "pairs": pairs, "share": alike / pairs}
        yield Exercise("pairs-alike", {"cluster": largest.cluster}, answer, result)
