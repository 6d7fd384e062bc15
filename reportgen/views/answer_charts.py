"""The values of the answer's figures."""

from dataclasses import dataclass

import numpy as np
import scipy

from reportgen.arrays import Floats, Ints
from reportgen.findings.profiles import ProfileReading
from reportgen.methods.linkage import cut
from reportgen.methods.scaling import columns_of, make_scaler
from reportgen.study.answer.answer import Answer
from reportgen.study.answer.pool import by_size
from reportgen.study.external import similarity
from reportgen.study.publication import Publication, PublicData

_CLUSTERS_DRAWN = 10
_NAMES_DRAWN = 60
_ARROWS_DRAWN = 6


@dataclass(frozen=True)
class ProfileChart:
    """Each cluster's means, in standard deviations from the overall ones."""

    clusters: list[int]
    features: list[str]
    deviations: Floats


@dataclass(frozen=True)
class Biplot:
    """The rows on the first two principal components, with each feature's loadings on those."""

    points: Floats
    labels: Ints
    names: list[str]
    """Of the rows; none if there are too many."""
    arrows: list[tuple[str, Floats]]
    shares: tuple[float, float]


@dataclass(frozen=True)
class NamedTree:
    """Ward's dendrogram of a few named rows."""

    merges: Floats
    labels: Ints
    names: list[str]
    matches: bool
    """Its largest branches are the clusters."""


def profile_chart(data: PublicData, profile: ProfileReading) -> ProfileChart | None:
    """None where the means may not be shown, which a figure would give away too."""
    portraits = profile.portraits[:_CLUSTERS_DRAWN]
    if not (portraits and profile.shows_means):
        return None
    # A line suggests an order, so it is the file's: years and a survey's questions stay in theirs.
    features = sorted(profile.features)
    deviations = np.array([portrait.deviations[features] for portrait in portraits])
    names = [data.features[at].name for at in features]
    return ProfileChart([portrait.cluster for portrait in portraits], names, deviations)


def biplot(study: Publication, answer: Answer, features: list[int]) -> Biplot | None:
    """`features` are those that part the clusters, most first."""
    points = _prepared(study.data, answer)
    if points is None:
        return None
    axes, lengths, directions = np.linalg.svd(points, full_matrices=False)
    if len(lengths) < 2 or lengths[1] < 1e-6 * lengths[0]:
        return None
    loadings = directions[:2].T
    # The sign of a component is arbitrary; this way most arrows point right and up.
    signs = np.where(loadings.sum(axis=0) < 0, -1, 1)
    first, second = (lengths[:2] ** 2 / np.sum(lengths**2)).round(3).tolist()
    return Biplot(
        points=(axes * lengths)[:, :2] * signs,
        labels=answer.labels[answer.fitted],
        names=_names(study.data, answer),
        arrows=[(study.data.features[at].name, loadings[at] * signs) for at in features[:_ARROWS_DRAWN]],
        shares=(first, second),
    )


def named_tree(study: Publication, answer: Answer) -> NamedTree | None:
    """None unless every row's name fits."""
    names, points = _names(study.data, answer), _prepared(study.data, answer)
    if points is None or not names:
        return None
    merges, labels = scipy.cluster.hierarchy.linkage(points, "ward"), answer.labels[answer.fitted]
    return NamedTree(merges, labels, names, similarity(by_size(cut(merges, answer.k)), labels) == 1)


def _prepared(data: PublicData, answer: Answer) -> Floats | None:
    if data.single_rows is None:
        return None
    values = data.single_rows.values[answer.fitted]
    columns = columns_of([(feature.weight, feature.category) for feature in data.features])
    points = make_scaler(values, answer.preparation, columns)(values)
    return np.asarray(points - points.mean(axis=0))


def _names(data: PublicData, answer: Answer) -> list[str]:
    names = data.single_rows.names if data.single_rows else None
    return [names[row] for row in answer.fitted] if names and len(answer.fitted) <= _NAMES_DRAWN else []
