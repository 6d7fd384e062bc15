"""What sets each cluster apart, as far as the data's privacy lets the report say."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import NOISE, Floats, Ints
from reportgen.data.dataset import MISSING, Categorical, Dataset
from reportgen.findings.grades import highest
from reportgen.study.external import cross_count
from reportgen.study.outcomes import TINY_CLUSTER_ROWS
from reportgen.study.tables import Profile

PRIVATE_ROWS = 5
TRAIT_DEVIATION = 0.5
TRAITS_AT_MOST = 3
SHOWN_FEATURES = 12
# A category marks a cluster when it fills this much of it, and this much more than it does overall.
MARK_SHARE = 0.6
MARK_EXCESS = 0.2


@dataclass(frozen=True)
class Mark:
    column: str
    level: str
    share: float
    overall_share: float


@dataclass(frozen=True)
class Portrait:
    cluster: int
    size: int
    means: Floats
    deviations: Floats
    traits: list[int]
    """The features that differ most from the whole, most first."""
    marks: list[Mark]
    typical: list[int]
    """Rows; none for private data."""


@dataclass(frozen=True)
class ProfileReading:
    portraits: list[Portrait]
    withheld: list[int]
    shows_means: bool
    """Private data gets figures for one partition only: two that differ by a row would give that row away."""
    features: list[int]
    """Those whose means differ most between clusters, most first."""
    separating: list[int]
    """The features with the largest share of their variance between the clusters."""
    explained: float | None
    """That share; not given where it would help to work out a withheld cluster's mean."""
    most_distinct: Portrait | None
    """Tiny clusters aside."""


def read_profile(
    dataset: Dataset, profile: Profile, labels: Ints, *, is_first: bool = True
) -> ProfileReading:
    shows_means = is_first or not dataset.private
    withheld = _withheld(profile.sizes, int((labels == NOISE).sum())) if dataset.private else []
    marks = [_marks(column, labels) for column in dataset.descriptors if shows_means]
    portraits = [
        Portrait(
            cluster=cluster,
            size=int(profile.sizes[cluster]),
            means=profile.means[cluster],
            deviations=deviations,
            traits=[
                int(at)
                for at in np.argsort(-np.abs(deviations), kind="stable")[:TRAITS_AT_MOST]
                if abs(deviations[at]) >= TRAIT_DEVIATION
            ],
            marks=[by_cluster[cluster] for by_cluster in marks if cluster in by_cluster],
            typical=[] if dataset.private else profile.typical[cluster].tolist(),
        )
        for cluster, deviations in enumerate(profile.deviations)
        if cluster not in withheld
    ]
    between = profile.sizes @ profile.deviations**2 / len(labels)
    return ProfileReading(
        portraits=portraits,
        withheld=withheld,
        shows_means=shows_means,
        features=np.argsort(-between, kind="stable")[:SHOWN_FEATURES].tolist(),
        separating=highest(range(len(between)), between.tolist().__getitem__),
        explained=None if withheld or not shows_means else float(between.max()),
        most_distinct=max(
            (portrait for portrait in portraits if portrait.traits and portrait.size >= TINY_CLUSTER_ROWS),
            key=lambda portrait: abs(portrait.deviations[portrait.traits[0]]),
            default=None,
        ),
    )


def _withheld(sizes: Ints, noise: int) -> list[int]:
    """The small clusters, and the next smallest too if the whole less the rest would reveal them."""
    withheld, hidden_rows = [], noise
    for cluster in np.argsort(sizes, kind="stable"):
        if sizes[cluster] < PRIVATE_ROWS or 0 < hidden_rows < PRIVATE_ROWS:
            withheld.append(int(cluster))
            hidden_rows += sizes[cluster]
    return sorted(withheld)


def _marks(column: Categorical, labels: Ints) -> dict[int, Mark]:
    present = column.codes != MISSING
    counts = cross_count(
        labels[present] + 1, column.codes[present], int(labels.max()) + 2, len(column.levels)
    )
    overall = counts.sum(axis=0) / max(counts.sum(), 1)
    marks = {}
    for cluster, row in enumerate(counts[1:]):
        level = row.argmax()
        share = row[level] / max(row.sum(), 1)
        if row.sum() >= PRIVATE_ROWS and share >= max(MARK_SHARE, overall[level] + MARK_EXCESS):
            marks[cluster] = Mark(column.name, column.levels[level], share, overall[level])
    return marks
