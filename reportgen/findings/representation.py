"""Clustering after a change of space: the trade-off over PCA's dimensions, and what DEC adds to its start."""

from dataclasses import dataclass
from itertools import pairwise, product

from reportgen.findings.grades import Order, notable_order, order
from reportgen.methods.kmeans import Centres
from reportgen.methods.method import Clusterer
from reportgen.methods.networks import Refinement, Training
from reportgen.methods.projection import Projection
from reportgen.study.external import Agreement, agreement
from reportgen.study.outcomes import Result
from reportgen.study.publication import Publication
from reportgen.study.ranking import score_by


@dataclass(frozen=True)
class ProjectionFindings:
    """The methods on principal components, compared."""

    results: list[Result]
    projection: Projection
    explained: dict[int, float]
    """By number of dimensions kept."""
    silhouette_falls: bool
    """With every step up in dimensions, for every clusterer."""
    mixture_to_kmeans: dict[int, Order]
    """By dimensions that have both: how the mixture's score stands to K-means'. A small gap is the same."""
    duels_differ_in_k: bool


@dataclass(frozen=True)
class RefinementFindings:
    """DEC against its own start."""

    result: Result
    refinement: Refinement
    start_agreement: Agreement | None
    ari: Order | None
    silhouette: Order


@dataclass(frozen=True)
class NetworkFindings:
    """The methods on an autoencoder's code."""

    results: list[Result]
    trainings: list[Training]
    dec: RefinementFindings | None


def read_projection(study: Publication, results: list[Result]) -> ProjectionFindings | None:
    """Of those results that cluster principal components."""
    projections = {result: own for result in results if (own := result.fit.find(Projection))}
    if not projections:
        return None
    results, projection = list(projections), next(iter(projections.values()))
    by_dims: dict[int, list[Result]] = {}
    silhouettes: dict[Clusterer, list[float]] = {}
    for result in results:
        by_dims.setdefault(result.method.space.dims or 0, []).append(result)
        silhouettes.setdefault(result.method.clusterer, []).append(result.fit.chosen.silhouette or 0)
    steps = [order(later, earlier) for each in silhouettes.values() for earlier, later in pairwise(each)]

    def score(result: Result) -> float:
        return score_by(result.scores, study.criterion)

    duels = [
        (mixture, kmeans)
        for alike in by_dims.values()
        for mixture, kmeans in product(alike, alike)
        if mixture.mixtures and kmeans.fit.find(Centres)
    ]
    return ProjectionFindings(
        results=results,
        projection=projection,
        explained={dims: float(projection.variance_shares[:dims].sum()) for dims in by_dims},
        silhouette_falls=set(steps) == {"lower"},
        mixture_to_kmeans={
            mixture.method.space.dims or 0: notable_order(score(mixture), score(kmeans))
            for mixture, kmeans in duels
        },
        duels_differ_in_k=any(mixture.k != kmeans.k for mixture, kmeans in duels),
    )


def read_networks(study: Publication, results: list[Result]) -> NetworkFindings | None:
    """Of those results that cluster an autoencoder's code."""
    trained = {result: own for result in results if (own := result.fit.find(Training))}
    if not trained:
        return None
    trainings = {training.hidden: training for training in trained.values()}
    refined = (_refinement(study, result, dec) for result in trained if (dec := result.fit.find(Refinement)))
    return NetworkFindings(list(trained), list(trainings.values()), next(refined, None))


def _refinement(study: Publication, result: Result, refinement: Refinement) -> RefinementFindings:
    start, end = refinement.start, result.scores.agreement
    before = agreement(study.counts_by_class(start.candidate.labels).counts) if end else None
    return RefinementFindings(
        result=result,
        refinement=refinement,
        start_agreement=before,
        ari=order(end.ari, before.ari) if end and before else None,
        silhouette=order(result.fit.chosen.silhouette or 0, start.silhouette or 0),
    )
