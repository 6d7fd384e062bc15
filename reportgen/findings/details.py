"""Everything the report says of one method in detail, and how it differs from the one ranked above."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats
from reportgen.findings.classes import ClassReading, Confusion, Stray, read_classes
from reportgen.findings.grades import Match, Order, match, order
from reportgen.findings.likeness import Likeness, find_regrouping
from reportgen.findings.profiles import ProfileReading, read_profile
from reportgen.study.external import similarity
from reportgen.study.outcomes import TINY_CLUSTER_ROWS, Result
from reportgen.study.publication import Publication

MISPLACED_EXAMPLES = 10


@dataclass(frozen=True)
class Contrast(Likeness):
    """How a partition differs from the one ranked above it."""

    above: Result
    new_confusions: list[Confusion]
    resolved_confusions: list[Confusion]
    has_same_pattern: bool
    """The same classes are whole, split and without a cluster."""
    has_same_features: bool
    """The same features separate the clusters most."""


@dataclass(frozen=True)
class Picture:
    """An image that stands for a cluster."""

    cluster: int
    pixels: Floats
    level: int | None
    """The true class of the row shown, if it has one."""


@dataclass(frozen=True)
class Detail:
    """One method's partition, interpreted."""

    result: Result
    rank: int | None
    twins: list[Result]
    match: Match | None
    """With the true classes."""
    accuracy_to_purity: Order | None
    classes: ClassReading | None
    profile: ProfileReading
    tiny: list[int]
    largest_cluster: int
    representatives: list[Picture]
    """Real rows, or where those may not be shown the clusters' means."""
    misplaced: list[tuple[Stray, Picture]]
    contrast: Contrast | None
    to_answer: Likeness | None
    """Where the answer opens the report."""


def describe(study: Publication, result: Result, above: Detail | None) -> Detail:
    """Interpret one of the detailed methods."""
    dataset = study.data
    classes = read_classes(study.counts_by_class(result.fit.labels)) if study.classes else None
    profile = read_profile(study.profiles[result.id], dataset.features)
    agreement = result.scores.agreement
    return Detail(
        result=result,
        rank=study.rank_of(result),
        twins=[twin for p in study.places if result in p.results for twin in p.results if twin is not result],
        match=match(agreement.ari) if agreement else None,
        accuracy_to_purity=order(agreement.accuracy, agreement.purity) if agreement else None,
        classes=classes,
        profile=profile,
        tiny=np.flatnonzero(result.sizes < TINY_CLUSTER_ROWS).tolist(),
        largest_cluster=int(result.sizes.argmax()),
        representatives=_representatives(study, profile, classes) if dataset.image_shape else [],
        misplaced=_misplaced(study, result, classes.strays) if classes and dataset.image_shape else [],
        contrast=_contrast(study, result, classes, profile, above) if above else None,
        to_answer=_to_answer(study, result),
    )


def _representatives(
    study: Publication, profile: ProfileReading, classes: ClassReading | None
) -> list[Picture]:
    pictures, rows = [], study.data.single_rows
    for portrait in profile.portraits:
        if rows:
            pictures.append(_picture(study, rows.values, portrait.cluster, portrait.typical[0]))
        elif portrait.means is not None:
            pictures.append(Picture(portrait.cluster, portrait.means, None))
    place = {row.cluster: at for at, row in enumerate(classes.table.compositions)} if classes else {}
    return sorted(pictures, key=lambda picture: place.get(picture.cluster, len(place)))


def _misplaced(study: Publication, result: Result, strays: list[Stray]) -> list[tuple[Stray, Picture]]:
    """For each of the largest groups of strays, the row nearest that group's mean."""
    dataset, labels = study.data, study.labels(result.id)
    if not (dataset.label and dataset.single_rows):
        return []
    values = dataset.single_rows.values
    examples = []
    for stray in strays[:MISPLACED_EXAMPLES]:
        rows = np.flatnonzero((labels == stray.cluster) & (dataset.label.codes == stray.level))
        gaps = values[rows] - values[rows].mean(axis=0)
        examples.append((stray, _picture(study, values, stray.cluster, rows[np.vecdot(gaps, gaps).argmin()])))
    return examples


def _picture(study: Publication, values: Floats, cluster: int, row: int) -> Picture:
    label = study.data.label
    level = int(label.codes[row]) if label and label.codes[row] >= 0 else None
    return Picture(cluster, values[row], level)


def _to_answer(study: Publication, result: Result) -> Likeness | None:
    if not (answer := study.leading_answer):
        return None
    ari = study.similarities_to_answer[result.id]
    regrouping = find_regrouping(answer.labels, study.labels(result.id))
    return Likeness(ari, order(result.k, answer.k), regrouping)


def _contrast(
    study: Publication, result: Result, classes: ClassReading | None, profile: ProfileReading, above: Detail
) -> Contrast:
    ari = similarity(result.fit.labels, above.result.fit.labels)
    return Contrast(
        above=above.result,
        similarity=ari,
        k=order(result.k, above.result.k),
        new_confusions=_only_in(classes, above.classes),
        resolved_confusions=_only_in(above.classes, classes),
        regrouping=find_regrouping(study.labels(above.result.id), study.labels(result.id)),
        has_same_pattern=bool(classes and above.classes and classes.pattern == above.classes.pattern),
        has_same_features=set(profile.separating) == set(above.profile.separating),
    )


def _only_in(reading: ClassReading | None, other: ClassReading | None) -> list[Confusion]:
    """The pairs that `other` tells apart. Two classes lost in a third one's cluster are not told apart."""
    if not (reading and other):
        return []
    confused = {pair.levels for pair in other.confusions}
    return [
        pair
        for pair in reading.confusions
        if pair.levels not in confused and not set(pair.levels) & set(other.leaderless)
    ]
