"""What the lab notebook does again, and the report's numbers to hold its own against."""

from dataclasses import dataclass

import numpy as np

from reportgen.findings.grades import printed
from reportgen.methods import kmeans
from reportgen.methods.internal import DOUBLE_PRECISION_DIMS
from reportgen.methods.neighbours import NeighbourMap
from reportgen.methods.networks import Training
from reportgen.methods.projection import Projection
from reportgen.methods.scaling import Preparation
from reportgen.study.answer import pool
from reportgen.study.answer.answer import Answer
from reportgen.study.outcomes import Result
from reportgen.study.publication import ANSWER, Publication

_LINKAGES = ("ward", "complete", "average", "single")
# Besides those on principal components and on maps, the templates under lab/ have code for these.
_WRITTEN = (*_LINKAGES, "kmeans", "gmm", "dbscan", "ae-kmeans", "dec", "spectral")


@dataclass(frozen=True)
class LabView:
    """Which cells the notebook has."""

    results: dict[str, Result]
    linkages: list[str]
    on_components: list[Result]
    maps: list[Result]
    has_mixtures: bool
    mixture_ks: dict[str, list[int]]
    """Of each search that was screened: the contenders with the winner's structure."""
    has_spectrum: bool
    compared: list[tuple[Result, list[float | None]]]
    """K, the silhouette and, with labels, the ARI and the NMI."""
    inexact: list[Result]
    """Plain scikit-learn or Keras takes another path than the study did."""
    scalings: list[Preparation]
    has_gaps: bool
    weights: list[float] | None
    indicators: list[int] | None
    """None unless a scaling tells them from measurements."""
    categories: list[list[int]]
    """The indicators of each category."""
    answer: Answer | None
    answer_sizes: list[int]
    answer_is_reduced: bool
    answer_is_partial: bool


def lab_view(study: Publication) -> LabView:
    """The answer is made again only where it came from the pool of candidates."""
    features = study.data.features
    on_components = [result for result in study.results if result.fit.find(Projection)]
    maps = [result for result in study.results if result.fit.find(NeighbourMap)]
    results = [each for each in study.results if each.id in _WRITTEN or each in (*on_components, *maps)]
    ids = [result.id for result in results]
    answer = study.answer
    if answer and (ANSWER not in study.profiles or answer.basis == "contest"):
        answer = None
    scalings = [study.scales["scaled"], study.scales["common"]]
    scalings += [result.scale for result in results if result.fit.find(Training)]
    scalings += [answer.preparation] if answer else []
    tells_kinds = set(scalings) & {"log", "unskewed", "gower", "famd", "balanced"}
    weights = [feature.weight for feature in features]
    sizes = np.bincount(answer.labels[answer.fitted]).tolist() if answer else []
    return LabView(
        results=dict(zip(ids, results, strict=True)),
        linkages=[linkage for linkage in _LINKAGES if linkage in ids],
        on_components=on_components,
        maps=maps,
        has_mixtures=any(result.mixtures for result in results),
        mixture_ks={each.id: ks for each in results if (ks := _contending_ks(each))},
        has_spectrum="spectral" in (*ids, answer and answer.method),
        compared=[(result, _scores(result)) for result in results],
        inexact=[result for result in results if _is_inexact(result, len(features))],
        scalings=list(dict.fromkeys(scalings)),
        has_gaps=any(feature.filled for feature in features),
        weights=weights if set(weights) != {1} else None,
        indicators=[at for at, feature in enumerate(features) if feature.category] if tells_kinds else None,
        categories=[
            [at for at, feature in enumerate(features) if feature.category == name]
            for name in dict.fromkeys(feature.category for feature in features if feature.category)
        ],
        answer=answer,
        answer_sizes=sorted(sizes, reverse=True),
        answer_is_reduced=answer is not None and answer.method != "pam" and len(features) > pool.MAX_DIMS,
        answer_is_partial=answer is not None and len(answer.fitted) < study.data.rows,
    )


def _scores(result: Result) -> list[float | None]:
    agreement = result.scores.agreement
    scores = [result.fit.chosen.silhouette, *([agreement.ari, agreement.nmi] if agreement else [])]
    return [result.k, *(None if score is None else printed(float(score)) for score in scores)]


def _contending_ks(result: Result) -> list[int]:
    search = result.mixtures
    if search is None or not any(model.is_screened or model.collapse for model in search.models):
        return []
    winner = search.by_bic.model
    alike = (model for model in search.compared if model.covariance == winner.covariance)
    return [model.k for model in alike if model == winner or not model.is_screened]


def _is_inexact(result: Result, columns: int) -> bool:
    # With that many columns, K-means ran on principal components or distances had single precision.
    return result.method.space.is_random or columns > min(kmeans.MAX_DIMS, DOUBLE_PRECISION_DIMS)
