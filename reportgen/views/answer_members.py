"""Who is in each cluster of the answer, and in each part of its finer level."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from reportgen.findings.answer import (
    AnswerFindings,
    NamedCluster,
    Subcluster,
)
from reportgen.study.publication import Publication
from reportgen.views.profile_tables import RowName, row_names

_MEMBERS_LISTED = 300
_MEMBERS_LISTED_TWICE = 60
_SUBCLUSTERS_LISTED = 10


@dataclass(frozen=True)
class Members:
    """Who is in one cluster, each with whether it is borderline."""

    cluster: NamedCluster
    rows: list[tuple[RowName, bool]]


def member_lists(study: Publication, found: AnswerFindings) -> list[Members]:
    """Only with --id, and where the rows are few enough to print."""
    answer = found.answer
    if not _lists_members(study, _MEMBERS_LISTED):
        return []
    members = []
    for cluster in found.clusters:
        rows = np.flatnonzero(answer.labels == cluster.number).tolist()
        are_borderline = found.is_borderline[rows].tolist()
        members.append(Members(cluster, list(zip(row_names(study.data, rows), are_borderline, strict=True))))
    return members


def subclusters(study: Publication, found: AnswerFindings) -> list[tuple[Subcluster, list[RowName]]]:
    """The finer level's parts, with their members where those are few."""
    finer = next((level for level in found.levels if level.is_finer), None)
    if finer is None or len(finer.subclusters) > _SUBCLUSTERS_LISTED:
        return []
    if not _lists_members(study, _MEMBERS_LISTED_TWICE):
        is_described = any(
            (name := each.named.name) and (name.high or name.low or name.throughout)
            for each in finer.subclusters
        )
        return [(each, []) for each in finer.subclusters if is_described]
    labels = finer.grouping.labels
    return [
        (each, row_names(study.data, np.flatnonzero(labels == each.named.number).tolist()))
        for each in finer.subclusters
    ]


def miscounted(found: AnswerFindings) -> list[tuple[NamedCluster, int]]:
    """The clusters whose parts add up to another size, and that size."""
    sizes: Counter[int] = Counter()
    for part in (each for level in found.levels for each in level.subclusters):
        sizes[part.home] += part.named.size
    return [(found.clusters[home], rows) for home, rows in sizes.items() if rows != found.clusters[home].size]


def _lists_members(study: Publication, at_most: int) -> bool:
    return study.recipe.id is not None and study.data.single_rows is not None and study.data.rows <= at_most
