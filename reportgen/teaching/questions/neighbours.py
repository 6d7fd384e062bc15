"""Linkages, dendrograms and DBSCAN's kinds of point."""

from random import Random

import numpy as np

from reportgen.teaching.board import point_names
from reportgen.teaching.lessons.classic import agglomerate
from reportgen.teaching.lessons.density import density_lesson
from reportgen.teaching.questions.question import Question, distinct_values, grid_points, is_whole


def single_linkage(random: Random) -> Question | None:
    """The height of the third merge of five points."""
    return _third_merge("single", random)


def complete_linkage(random: Random) -> Question | None:
    """The height of the third merge of five points."""
    return _third_merge("complete", random)


def ward(random: Random) -> Question | None:
    """What merging two clusters on a line adds to the sum of squares."""
    values = distinct_values(random, 5, highest=30)
    groups = values[:2], values[2:], values
    means = np.array([group.mean() for group in groups])
    if not is_whole(means[:2]):
        return None
    sums = np.array([((group - group.mean()) ** 2).sum() for group in groups])
    working = {"means": means, "sums": sums}
    return Question("ward", {"clusters": groups[:2]}, working, sums[2] - sums[:2].sum(), 1)


def dendrogram(random: Random) -> Question | None:
    """How wide the range of heights is that leaves a given number of clusters."""
    positions = distinct_values(random, 7, highest=45)
    distances = np.abs(positions[:, None] - positions)
    merges = agglomerate(distances, "complete")
    heights = np.array([merge.height for merge in merges])
    # Closer heights could not be told apart in the figure.
    if np.diff(heights, prepend=0).min() < 2:
        return None
    k = random.randint(2, 4)
    given = {
        "names": point_names(len(positions)),
        "merges": [(merge.left, merge.right, merge.height) for merge in merges],
        "k": k,
    }
    low, high = heights[-k], heights[1 - k]
    return Question("dendrogram", given, {"low": low, "high": high}, high - low)


def point_types(random: Random) -> Question | None:
    """How many of nine points are of one type, where there are some of each."""
    lesson = density_lesson(np.unique(grid_points(random, 9, width=6, height=5), axis=0))
    if not all(lesson.named.values()):
        return None
    role = random.choice(list(lesson.named))
    given = {
        "points": lesson.points,
        "names": lesson.names,
        "radius": lesson.radius,
        "min_points": lesson.min_points,
        "role": role,
    }
    working = {"counts": lesson.counts, "named": lesson.named}
    return Question("point-types", given, working, len(lesson.named[role]))


def _third_merge(linkage: str, random: Random) -> Question | None:
    points = grid_points(random, 5, width=20, height=20)
    distances = np.abs(points[:, None] - points).sum(axis=2)
    pairs = distances[np.triu_indices(len(points), 1)]
    if len(set(pairs)) < len(pairs):
        return None
    merges = agglomerate(distances, linkage)[:3]
    # The third smallest distance can be read off without any merging.
    if merges[-1].height == np.sort(pairs)[2]:
        return None
    given = {"names": point_names(len(points)), "distances": distances}
    return Question(f"{linkage}-linkage", given, {"merges": merges}, merges[-1].height)
