"""Distances, scaling and the silhouette."""

from random import Random

import numpy as np

from reportgen.arrays import Floats
from reportgen.teaching.questions.question import Question, distinct_values, is_whole


def euclidean(random: Random) -> Question | None:
    """Between two rows of four columns."""
    first, second = _two_rows(random, 4, highest=9)
    squares = (first - second) ** 2
    if not squares.all():
        return None
    working = {"squares": squares, "total": squares.sum()}
    return Question("euclidean", {"first": first, "second": second}, working, np.sqrt(squares.sum()), 2)


def manhattan(random: Random) -> Question | None:
    """Between two rows of four columns."""
    first, second = _two_rows(random, 4, highest=30)
    gaps = np.abs(first - second)
    if not gaps.all():
        return None
    return Question("manhattan", {"first": first, "second": second}, {"gaps": gaps}, gaps.sum())


def cosine(random: Random) -> Question | None:
    """Between two rows whose lengths are whole."""
    first, second = rows = _two_rows(random, 3, highest=9)
    lengths = np.linalg.norm(rows, axis=1)
    distance = 1 - first @ second / lengths.prod()
    if not is_whole(lengths) or distance < 0.05:
        return None
    working = {"product": first @ second, "lengths": lengths}
    return Question("cosine", {"first": first, "second": second}, working, distance, 3)


def standard_score(random: Random) -> Question | None:
    """Of one of five values whose mean and standard deviation are whole."""
    values = distinct_values(random, 5, highest=30)
    value, mean, deviation = random.choice(values.tolist()), values.mean(), values.std()
    if not is_whole(np.array([mean, deviation])) or value == mean:
        return None
    working = {"mean": mean, "squares": (values - mean) ** 2, "deviation": deviation}
    given = {"sample": values, "value": value}
    return Question("standard-score", given, working, (value - mean) / deviation, 2)


def silhouette(random: Random) -> Question | None:
    """Of a point in the middle one of three clusters on a line."""
    values = distinct_values(random, 7, highest=30)
    clusters = values[:2], values[2:5], values[5:]
    value = random.choice(clusters[1].tolist())
    to_own = np.abs(clusters[1][clusters[1] != value] - value)
    within = to_own.mean()
    to_others = np.array([np.abs(cluster - value).mean() for cluster in clusters[::2]])
    between = to_others.min()
    if to_others[0] == to_others[1] or within == between:
        return None
    working = {"to_own": to_own, "within": within, "to_others": to_others, "between": between}
    answer = (between - within) / max(within, between)
    return Question("silhouette", {"clusters": clusters, "value": value}, working, answer, 3)


def _two_rows(random: Random, columns: int, highest: int) -> Floats:
    return np.array([[random.randint(1, highest) for _ in range(columns)] for _ in range(2)], float)
