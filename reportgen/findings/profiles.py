"""What sets each cluster apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from reportgen.arrays import Floats
from reportgen.data.dataset import Feature
from reportgen.study.outcomes import TINY_CLUSTER_ROWS
from reportgen.study.profiles import CategoryCounts, Group, Profile

TRAIT_DEVIATION = 0.5
TRAITS_AT_MOST = 3
SHOWN_FEATURES = 12
# A feature parts the clusters as well as the best one if it comes this close to it.
NEAR_TIE = 0.95
SHARED_SHARE = 0.75
# In standard deviations: two clusters are alike in a feature within the first, and apart from the second.
ALIKE_DEVIATION = 0.6
APART_DEVIATION = 1.0
# A category marks a cluster when it fills this much of it, and this much more than it does overall.
MARK_SHARE = 0.6
MARK_EXCESS = 0.2


@dataclass(frozen=True)
class Mark:
    """A category that is much commoner in a cluster than overall."""

    column: str
    level: str
    share: float
    overall_share: float


@dataclass(frozen=True)
class Portrait:
    """One cluster."""

    cluster: int
    size: int
    means: Floats | None
    deviations: Floats
    traits: list[int]
    """The features that differ most from the whole, most first."""
    marks: list[Mark]
    typical: list[int]


@dataclass(frozen=True)
class ProfileReading:
    """All clusters of one partition that may be shown."""

    portraits: list[Portrait]
    withheld: list[int]
    hides_a_large_cluster: bool
    features: list[int]
    """Those whose means differ most between clusters, most first."""
    separating: list[int]
    """The feature with the largest share of its variance between the clusters, and those close behind."""
    is_shared: bool
    """Most of several features part the clusters nearly as well as the best."""
    explained: float | None
    most_distinct: Portrait | None
    """Tiny clusters aside."""

    @property
    def shows_means(self) -> bool:
        """Whether the means may be given as figures."""
        return all(portrait.means is not None for portrait in self.portraits)


def read_profile(profile: Profile, features: Sequence[Feature] = ()) -> ProfileReading:
    """The traits of each cluster, and the features that part them."""
    indicators = [at for at, feature in enumerate(features) if feature.category]
    portraits = [_portrait(group, indicators) for group in profile.groups]
    ranked = np.argsort(-profile.between, kind="stable").tolist()
    return ProfileReading(
        portraits=portraits,
        withheld=profile.withheld,
        hides_a_large_cluster=profile.hides_a_large_cluster,
        features=ranked[:SHOWN_FEATURES],
        separating=[at for at in ranked if profile.between[at] >= NEAR_TIE * profile.between.max()],
        is_shared=len(ranked) > 3
        and bool(np.median(profile.between) >= SHARED_SHARE * profile.between.max()),
        explained=profile.explained,
        most_distinct=max(
            (portrait for portrait in portraits if portrait.traits and portrait.size >= TINY_CLUSTER_ROWS),
            key=lambda portrait: abs(portrait.deviations[portrait.traits[0]]),
            default=None,
        ),
    )


def overlooked_pair(profile: ProfileReading) -> tuple[list[int], int] | None:
    """Two of a few clusters that are alike in the most separating features, and what does part them."""
    if not (profile.shows_means and profile.separating) or len(profile.portraits) not in (3, 4):
        return None
    for first, second in combinations(profile.portraits, 2):
        apart = np.abs(first.deviations - second.deviations)
        if apart[profile.separating].max() < ALIKE_DEVIATION and apart.max() >= APART_DEVIATION:
            return [first.cluster, second.cluster], int(apart.argmax())
    return None


def _portrait(group: Group, indicators: list[int]) -> Portrait:
    departures = np.abs(group.deviations)
    # That a category is rare in a cluster only repeats that another is common.
    departures[indicators] = np.maximum(group.deviations[indicators], 0)
    largest = np.argsort(-departures, kind="stable")[:TRAITS_AT_MOST]
    traits = [int(at) for at in largest if departures[at] >= TRAIT_DEVIATION]
    marks = [mark for mark in map(_mark, group.categories) if mark]
    return Portrait(group.cluster, group.size, group.means, group.deviations, traits, marks, group.typical)


def _mark(category: CategoryCounts) -> Mark | None:
    level, rows = category.counts.argmax(), category.counts.sum()
    if rows < TINY_CLUSTER_ROWS:
        return None
    share, overall = category.counts[level] / rows, category.overall[level] / category.overall.sum()
    if not category.levels[level] or share < max(MARK_SHARE, overall + MARK_EXCESS):
        return None
    return Mark(category.column, category.levels[level], share, overall)
