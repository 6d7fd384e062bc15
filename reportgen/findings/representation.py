"""Clustering after a change of space: the trade-off over PCA's dimensions, and what DEC adds to its start."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from reportgen.findings.grades import Order, highest, order
from reportgen.methods.networks import Refinement, Training
from reportgen.methods.projection import Projection
from reportgen.study.external import Agreement, agreement
from reportgen.study.outcomes import Result
from reportgen.study.ranking import score_by
from reportgen.study.study import Study


@dataclass(frozen=True)
class ProjectionFindings:
    results: list[Result]
    projection: Projection
    explained: dict[int, float]
    """By number of dimensions kept."""
    silhouette_falls: bool
    """With every step up in dimensions, for every clusterer."""
    best: list[Result]
    """None of them, if all score alike."""
    best_has_best_silhouette: bool
    mixture_to_kmeans: Counter[Order]
    """How the mixture's score stands to that of K-means, counted over the dimensions that have both."""


@dataclass(frozen=True)
class RefinementFindings:
    result: Result
    refinement: Refinement
    start_agreement: Agreement | None
    ari: Order | None
    silhouette: Order


@dataclass(frozen=True)
class NetworkFindings:
    results: list[Result]
    trainings: list[Training]
    dec: RefinementFindings | None


def read_projection(study: Study, results: list[Result]) -> ProjectionFindings:
    projection: Projection = results[0].fit.space_detail
    by_dims: dict[int, list[Result]] = {}
    silhouettes: dict[str, list[float]] = {}
    for result in results:
        by_dims.setdefault(result.method.space.dims or 0, []).append(result)
        silhouettes.setdefault(result.method.clusterer.kind, []).append(result.fit.chosen.silhouette or 0)
    steps = [order(later, earlier) for each in silhouettes.values() for earlier, later in pairwise(each)]

    def score(result: Result) -> float:
        return score_by(result.scores, study.criterion)

    best = highest(results, score)
    top_silhouette = max(map(max, silhouettes.values()))
    return ProjectionFindings(
        results=results,
        projection=projection,
        explained={dims: float(projection.variance_shares[:dims].sum()) for dims in by_dims},
        silhouette_falls=set(steps) == {"lower"},
        best=best if len(best) < len(results) else [],
        best_has_best_silhouette=any(
            order(each.fit.chosen.silhouette or 0, top_silhouette) == "same" for each in best
        ),
        mixture_to_kmeans=Counter(
            order(score(pair[1]), score(pair[0])) for pair in by_dims.values() if pair[1:]
        ),
    )


def read_networks(study: Study, results: list[Result]) -> NetworkFindings:
    trainings = {result.fit.space_detail.hidden: result.fit.space_detail for result in results}
    refined = [result for result in results if isinstance(result.fit.detail, Refinement)]
    return NetworkFindings(
        results, list(trainings.values()), _refinement(study, refined[0]) if refined else None
    )


def _refinement(study: Study, result: Result) -> RefinementFindings:
    refinement: Refinement = result.fit.detail
    start, end = refinement.start, result.scores.agreement
    before = agreement(study.counts_by_class(start.candidate.labels).counts) if end else None
    return RefinementFindings(
        result=result,
        refinement=refinement,
        start_agreement=before,
        ari=order(end.ari, before.ari) if end and before else None,
        silhouette=order(result.fit.chosen.silhouette or 0, start.silhouette or 0),
    )
