"""What the answer says: each cluster's name and firmness, and which indices would choose the same K."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.findings.grades import follows_classes, match
from reportgen.findings.likeness import Likeness, find_regrouping
from reportgen.findings.mixture import NEAR_BIC
from reportgen.findings.profiles import Portrait, ProfileReading, read_profile
from reportgen.study.answer.answer import Answer, Grouping, KRow
from reportgen.study.answer.evidence import Index
from reportgen.study.external import Agreement, agreement, cross_count, similarity
from reportgen.study.outcomes import Result, is_mostly_noise, is_one_mass
from reportgen.study.profiles import Profile
from reportgen.study.publication import ANSWER, FINER, Publication

# Hennig's guide to the mean Jaccard index.
STABLE = 0.75
DOUBTFUL = 0.6
BORDERLINE = 0.7
# A cluster touches another if this share of its rows have a stranger among their neighbours.
TOUCHING_SHARE = 0.02
# A cluster is high or low throughout if this share of three or more features depart this far, all one way.
THROUGHOUT_SHARE = 0.8
THROUGHOUT_DEVIATION = 0.3
# So it is if this many or more features all depart one way, and most of them by half as far.
UNANIMOUS_FEATURES = 6
NAMED_TRAITS = 2
# Kaufman and Rousseeuw's guide: below this, no substantial structure.
LOW_SILHOUETTE = 0.25
NARROW_SHARE = 0.97
# A plane with less of the variance than this brings rows together that are far apart.
FAITHFUL_PLANE = 0.7

Firmness = Literal["stable", "doubtful", "unstable"]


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
class Subcluster:
    """One of the parts into which the finer level divides a cluster."""

    named: NamedCluster
    """After what sets it apart from the other parts."""
    home: int
    """The answer's cluster that holds most of it."""
    part: int
    """Its number from 1 within that cluster."""


@dataclass(frozen=True)
class Level:
    """An alternative, and the answer's clusters that it joins or divides."""

    grouping: Grouping
    is_finer: bool
    changed: list[list[int]]
    moved_rows: Ints
    """The rows that do not follow the nesting."""
    subclusters: list[Subcluster]
    """Of a finer level."""


@dataclass(frozen=True)
class Support:
    """How like the answer the methods' partitions are at its K. One mass or mostly noise does not count."""

    likenesses: list[Likeness]
    left_out: Sequence[Result] = ()

    @property
    def aris(self) -> list[float]:
        """Each method's, with the answer."""
        return [each.similarity for each in self.likenesses]

    @property
    def close(self) -> int:
        """How many are mostly the same as the answer."""
        return sum(each.match == "close" for each in self.likenesses)

    @property
    def grade(self) -> Literal["broad", "divided", "narrow"]:
        """Broad if two in three find the answer again, and narrow if the greater part find something else."""
        if 2 * sum(not follows_classes(match(ari)) for ari in self.aris) > len(self.aris):
            return "narrow"
        return "broad" if 3 * self.close >= 2 * len(self.aris) else "divided"


@dataclass(frozen=True)
class AnswerFindings:
    """The answer, judged."""

    answer: Answer
    profile: ProfileReading
    clusters: list[NamedCluster]
    levels: list[Level]
    is_borderline: Mask
    """Of each row: its cluster is uncertain."""
    agreement: Agreement | None
    support: Support
    aris_at_its_k: dict[str, float]
    """By method, where it has a partition with the answer's K."""

    @property
    def borderline(self) -> int:
        """How many rows are borderline."""
        return int(self.is_borderline.sum())

    @property
    def apart_and_touching(self) -> tuple[list[int], list[int]] | None:
        """The clusters that stand apart and those that touch, where there are both."""
        labels = self.answer.labels
        touches = np.bincount(labels, self.answer.certainty < 1) / np.bincount(labels) >= TOUCHING_SHARE
        apart, touching = np.flatnonzero(~touches).tolist(), np.flatnonzero(touches).tolist()
        return (apart, touching) if apart and touching[1:] else None

    @property
    def is_by_level(self) -> bool:
        """Whether every cluster is high or low throughout."""
        return all(cluster.name and cluster.name.throughout for cluster in self.clusters)

    @property
    def singles_out_no_feature(self) -> bool:
        """Whether the clusters differ in level, and by about as much in most features."""
        return self.is_by_level and self.profile.is_shared


def read_answer(study: Publication) -> AnswerFindings | None:
    """None for images, whose answer is the recommended method's result."""
    answer = study.answer
    if answer is None or ANSWER not in study.profiles:
        return None
    profile = read_profile(study.profiles[ANSWER], study.data.features)
    clusters = _named_clusters(study, answer.labels, profile, answer.stability)
    scored = None
    if label := study.data.label:
        known = label.codes >= 0
        scored = agreement(
            cross_count(answer.labels[known], label.codes[known], answer.k + 1, len(label.levels))
        )
    levels = [_level(study, answer, grouping) for grouping in answer.alternatives]
    is_borderline = answer.certainty < BORDERLINE
    support, aris = _support(study, answer)
    return AnswerFindings(answer, profile, clusters, levels, is_borderline, scored, support, aris)


def _support(study: Publication, answer: Answer) -> tuple[Support, dict[str, float]]:
    """With the ARI of every method that has a partition at the answer's K, counted or not."""
    own = answer.labels[study.fitted_rows]
    likenesses, left_out, aris = [], [], {}
    for result in study.results:
        trial = result.at(answer.k)[0]
        if trial is None or (answer.basis, answer.method) == ("contest", result.id):
            continue
        labels = trial.candidate.labels
        aris[result.id] = similarity(own, labels)
        if _divides(labels):
            likenesses.append(Likeness(aris[result.id], "same", find_regrouping(own, labels)))
        else:
            left_out.append(result)
    return Support(likenesses, left_out), aris


def _divides(labels: Ints) -> bool:
    counts = np.bincount(labels + 1)
    return not (is_one_mass(counts[1:], counts[0]) or is_mostly_noise(counts[1:], counts[0]))


def firmness(stability: float) -> Firmness:
    """Grade a cluster's mean Jaccard index."""
    if stability >= STABLE:
        return "stable"
    return "doubtful" if stability >= DOUBTFUL else "unstable"


def narrow_picks(table: Sequence[KRow]) -> dict[Index, int]:
    """Of the indices that pick their best value, those whose next best is nearly as good, with its K."""
    highest_wins: dict[Index, list[tuple[float, int]]] = {
        "silhouette": sorted((row.indices.silhouette or 0, row.indices.k) for row in table),
        "calinski-harabasz": sorted((row.indices.calinski_harabasz or 0, row.indices.k) for row in table),
    }
    narrow = {
        index: k
        for index, (*_, (second, k), (first, _)) in highest_wins.items()
        if second >= NARROW_SHARE * first > 0
    }
    bics = sorted((row.bic, row.indices.k) for row in table if row.bic is not None)
    if bics[1:] and bics[1][0] - bics[0][0] < NEAR_BIC:
        narrow["bic"] = bics[1][1]
    return narrow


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


def _named_clusters(
    study: Publication, labels: Ints, profile: ProfileReading, stabilities: Floats | None = None
) -> list[NamedCluster]:
    portraits = {portrait.cluster: portrait for portrait in profile.portraits}
    names = {
        number: replace(name, is_of_categories=all(study.data.features[at].category for at in name.high))
        for number, name in name_clusters(profile.portraits).items()
    }
    clusters = []
    for number, size in enumerate(np.bincount(labels).tolist()):
        stability = None if stabilities is None else round(float(stabilities[number]), 2)
        share, grade = size / study.data.rows, None if stability is None else firmness(stability)
        clusters.append(
            NamedCluster(number, size, share, portraits.get(number), names.get(number), stability, grade)
        )
    return clusters


def _level(study: Publication, answer: Answer, other: Grouping) -> Level:
    counts = cross_count(answer.labels, other.labels, answer.k, other.k)
    if other.k < answer.k:
        joined = [np.flatnonzero(counts.argmax(axis=1) == whole).tolist() for whole in range(other.k)]
        moved = np.flatnonzero(counts.argmax(axis=1)[answer.labels] != other.labels)
        return Level(other, False, [parts for parts in joined if len(parts) > 1], moved, [])
    homes = counts.argmax(axis=0)
    divided = np.flatnonzero(np.bincount(homes) > 1).tolist()
    subclusters = []
    for home in divided:
        parts = np.flatnonzero(homes == home).tolist()
        profile = read_profile(_against_each_other(study.profiles[FINER], parts), study.data.features)
        named = _named_clusters(study, other.labels, profile)
        subclusters += [Subcluster(named[number], home, at) for at, number in enumerate(parts, 1)]
    moved = np.flatnonzero(homes[other.labels] != answer.labels)
    return Level(other, True, [[home] for home in divided], moved, subclusters)


def _against_each_other(profile: Profile, clusters: list[int]) -> Profile:
    """These clusters alone, each departing from the rest of them. None, if one may not be shown."""
    groups = [group for group in profile.groups if group.cluster in clusters]
    if len(groups) < len(clusters):
        return replace(profile, groups=[])
    rows, total = sum(each.size for each in groups), sum(each.size * each.deviations for each in groups)
    rests = [(total - each.size * each.deviations) / (rows - each.size) for each in groups]
    return replace(
        profile,
        groups=[
            replace(each, deviations=each.deviations - rest) for each, rest in zip(groups, rests, strict=True)
        ],
    )
