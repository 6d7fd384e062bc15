"""What the answer says: each cluster's name and firmness, and which indices would choose the same K."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np

from reportgen.arrays import Floats, Mask
from reportgen.findings.classic import find_elbow
from reportgen.findings.grades import follows_classes, match
from reportgen.findings.profiles import Portrait, ProfileReading, read_profile
from reportgen.study.answer.answer import Answer, Grouping
from reportgen.study.external import Agreement, agreement, cross_count
from reportgen.study.publication import ANSWER, Publication
from reportgen.study.ranking import is_sound

# Hennig's guide to the mean Jaccard index.
STABLE = 0.75
DOUBTFUL = 0.6
BORDERLINE = 0.7
# A cluster is high or low throughout if this share of three or more features depart this far, all one way.
THROUGHOUT_SHARE = 0.8
THROUGHOUT_DEVIATION = 0.3
# So it is if this many or more features all depart one way, and most of them by half as far.
UNANIMOUS_FEATURES = 6
NAMED_TRAITS = 2
BROAD_SUPPORT = 0.75

Firmness = Literal["stable", "doubtful", "unstable"]
Index = Literal["silhouette", "elbow", "gap", "calinski-harabasz", "bic"]


@dataclass(frozen=True)
class Name:
    """What a cluster is called after: the features on which it is high or low, or all of them."""

    high: tuple[int, ...] = ()
    low: tuple[int, ...] = ()
    throughout: Literal["high", "low"] | None = None
    is_of_categories: bool = False
    """What is high are categories' shares."""
    is_extreme: bool = False
    """Another cluster has the same traits, less strongly."""


@dataclass(frozen=True)
class NamedCluster:
    """One cluster of the answer."""

    number: int
    size: int
    share: float
    portrait: Portrait | None
    name: Name | None
    """These two are None where the cluster is too small to be described."""
    stability: float | None
    firmness: Firmness | None


@dataclass(frozen=True)
class Level:
    """An alternative, and the answer's clusters that it joins or divides."""

    grouping: Grouping
    is_finer: bool
    changed: list[list[int]]


@dataclass(frozen=True)
class Support:
    """How like the answer the methods' partitions are. One mass or mostly noise does not count."""

    aris: list[float]

    @property
    def close(self) -> int:
        """How many are mostly the same as the answer."""
        return sum(match(ari) == "close" for ari in self.aris)

    @property
    def grade(self) -> Literal["broad", "divided", "narrow"]:
        """Broad if most methods find the answer again, and narrow if the greater part find something else."""
        if 2 * sum(not follows_classes(match(ari)) for ari in self.aris) > len(self.aris):
            return "narrow"
        return "broad" if self.close >= BROAD_SUPPORT * len(self.aris) else "divided"


@dataclass(frozen=True)
class AnswerFindings:
    """The answer, judged."""

    answer: Answer
    profile: ProfileReading
    clusters: list[NamedCluster]
    levels: list[Level]
    picks: dict[Index, int]
    """The K that each textbook index would choose."""
    is_borderline: Mask
    """Of each row: its cluster is uncertain."""
    agreement: Agreement | None
    support: Support

    @property
    def borderline(self) -> int:
        """How many rows are borderline."""
        return int(self.is_borderline.sum())

    @property
    def is_by_level(self) -> bool:
        """Whether every cluster is high or low throughout, so that no feature should be singled out."""
        return all(cluster.name and cluster.name.throughout for cluster in self.clusters)


def read_answer(study: Publication) -> AnswerFindings | None:
    """None for images, whose answer is the recommended method's result."""
    answer = study.answer
    if answer is None or ANSWER not in study.profiles:
        return None
    profile = read_profile(study.profiles[ANSWER], study.data.features)
    portraits = {portrait.cluster: portrait for portrait in profile.portraits}
    names = {
        number: replace(name, is_of_categories=all(study.data.features[at].category for at in name.high))
        for number, name in name_clusters(profile.portraits).items()
    }
    clusters = []
    for number, size in enumerate(np.bincount(answer.labels).tolist()):
        stability = None if answer.stability is None else round(float(answer.stability[number]), 2)
        share, grade = size / study.data.rows, None if stability is None else firmness(stability)
        clusters.append(
            NamedCluster(number, size, share, portraits.get(number), names.get(number), stability, grade)
        )
    scored = None
    if label := study.data.label:
        known = label.codes >= 0
        scored = agreement(
            cross_count(answer.labels[known], label.codes[known], answer.k + 1, len(label.levels))
        )
    levels = [_level(answer, grouping) for grouping in answer.alternatives]
    is_borderline = answer.certainty < BORDERLINE
    others = [each for each in study.results if (answer.basis, answer.method) != ("contest", each.id)]
    support = Support([study.similarity_to(answer, each) for each in others if is_sound(each)])
    return AnswerFindings(answer, profile, clusters, levels, _picks(answer), is_borderline, scored, support)


def firmness(stability: float) -> Firmness:
    """Grade a cluster's mean Jaccard index."""
    if stability >= STABLE:
        return "stable"
    return "doubtful" if stability >= DOUBTFUL else "unstable"


def name_clusters(portraits: list[Portrait]) -> dict[int, Name]:
    """Short names where those differ, and longer ones where they would not."""
    names = {each.cluster: _name(each, NAMED_TRAITS) for each in portraits}
    for widen in (True, False):
        for name in set(names.values()):
            alike = [each for each in portraits if names[each.cluster] == name]
            if len(alike) > 1 and widen and not name.throughout:
                names |= {each.cluster: _name(each, NAMED_TRAITS + 1) for each in alike}
            elif len(alike) > 1 and not widen and name != Name():
                features = [*name.high, *name.low] or slice(None)
                strongest = max(alike, key=lambda each: np.abs(each.deviations[features]).sum())
                names[strongest.cluster] = replace(name, is_extreme=True)
    return names


def _name(portrait: Portrait, count: int) -> Name:
    deviations = portrait.deviations
    if _is_high_throughout(deviations):
        return Name(throughout="high")
    if _is_high_throughout(-deviations):
        return Name(throughout="low")
    traits = portrait.traits[:count]
    high = tuple(sorted(at for at in traits if deviations[at] > 0))
    return Name(high, tuple(sorted(set(traits) - set(high))))


def _is_high_throughout(deviations: Floats) -> bool:
    is_mostly_far = len(deviations) > 2 and np.mean(deviations >= THROUGHOUT_DEVIATION) >= THROUGHOUT_SHARE
    is_unanimous = len(deviations) >= UNANIMOUS_FEATURES and deviations.min() > 0
    return bool(is_mostly_far or (is_unanimous and np.median(deviations) >= THROUGHOUT_DEVIATION / 2))


def _level(answer: Answer, other: Grouping) -> Level:
    counts = cross_count(answer.labels, other.labels, answer.k, other.k)
    if other.k > answer.k:
        homes = np.bincount(counts.argmax(axis=0), minlength=answer.k)
        return Level(other, True, [[int(number)] for number in np.flatnonzero(homes > 1)])
    joined = [np.flatnonzero(counts.argmax(axis=1) == whole).tolist() for whole in range(other.k)]
    return Level(other, False, [parts for parts in joined if len(parts) > 1])


def _picks(answer: Answer) -> dict[Index, int]:
    rows = [row.indices for row in answer.by_k]
    if len(rows) < 3:
        return {}
    picks: dict[Index, int] = {"silhouette": max(rows[1:], key=lambda row: row.silhouette or -1).k}
    if elbow := find_elbow(np.array([row.wss for row in rows])):
        picks["elbow"] = rows[elbow.by_chord].k
    # The first K whose gap is within a standard error of the next one's.
    settled = (row.k for row, after in pairwise(rows) if row.gap >= after.gap - after.gap_error)
    picks["gap"] = next(settled, rows[-1].k)
    picks["calinski-harabasz"] = max(rows[1:], key=lambda row: row.calinski_harabasz or 0).k
    if fitted := [row for row in answer.by_k if row.bic is not None]:
        picks["bic"] = min(fitted, key=lambda row: row.bic or 0).indices.k
    return picks
