"""K-means and mixtures."""

import math
from random import Random

import numpy as np

from reportgen.teaching.board import point_names, squared_distances
from reportgen.teaching.lessons.mixture import normal_density
from reportgen.teaching.questions.question import Question, distinct_values, grid_points, is_whole

_LARGEST_K = 8


def kmeans_step(random: Random) -> Question | None:
    """One round from the first two of six points, which ends in two threes with whole means."""
    points = grid_points(random, 6, width=12, height=9)
    squares = squared_distances(points[:2], points)
    labels = squares.argmin(axis=0)
    if labels.sum() != 3 or (squares[0] == squares[1]).any():
        return None
    groups = np.array([points[labels == cluster] for cluster in (0, 1)])
    means = groups.mean(axis=1)
    if not is_whole(means):
        return None
    names = point_names(len(points))
    sums = ((groups - means[:, None]) ** 2).sum(axis=(1, 2))
    members = [[names[at] for at in np.flatnonzero(labels == cluster)] for cluster in (0, 1)]
    working = {"squares": squares, "members": members, "means": means, "sums": sums}
    return Question("kmeans-step", {"points": points, "names": names}, working, sums.sum())


def seeding(random: Random) -> Question | None:
    """The chance that k-means++ takes one of five values for its second centre."""
    values = distinct_values(random, 5, highest=15)
    centre, value = random.sample(values.tolist(), 2)
    squares, own = (values - centre) ** 2, (value - centre) ** 2
    if own < 0.05 * squares.sum():
        return None
    given = {"sample": values, "centre": centre, "value": value}
    working = {"squares": squares, "own": own, "total": squares.sum()}
    return Question("seeding", given, working, own / squares.sum(), 3)


def elbow(random: Random) -> Question:
    """The share of the total sum of squares that is gone at a plain elbow."""
    k = random.randint(3, 5)
    steep = sorted(random.sample(range(200, 290, 10), k - 1), reverse=True)
    gentle = sorted(random.sample(range(5, 45, 5), _LARGEST_K - k), reverse=True)
    drops = np.array([0, *steep, *gentle], float)
    wss = random.randrange(60, 300, 5) + drops.sum() - drops.cumsum()
    working = {"k": k, "before": drops[k - 1], "after": drops[k], "wss": wss[k - 1]}
    return Question("elbow", {"wss": wss}, working, 1 - wss[k - 1] / wss[0], 3)


def responsibility(random: Random) -> Question | None:
    """Of the first of two components with one variance, for a value between their means."""
    first, value, second = distinct_values(random, 3, highest=9)
    weight, variance = random.choice([0.2, 0.3, 0.4, 0.6, 0.7, 0.8]), random.choice([1.0, 2.0, 4.0])
    weights, means = np.array([weight, 1 - weight]), np.array([first, second])
    densities = normal_density(np.array(value), means, np.array(variance))
    joint = weights * densities
    # Small densities would lose their digits on paper, and equal ones leave nothing to work out.
    if densities.min() < 0.04 or densities[0] == densities[1]:
        return None
    given = {"weights": weights, "means": means, "variance": variance, "value": value}
    working = {"densities": densities, "joint": joint}
    return Question("responsibility", given, working, joint[0] / joint.sum(), 3)


def bic(random: Random) -> Question:
    """Of a mixture with full covariances, whose parameters are to be counted first."""
    rows, columns, k = random.randrange(100, 550, 50), random.randint(2, 4), random.randint(2, 4)
    likelihood = -random.randint(2 * rows, 4 * rows)
    counts = [k - 1, k * columns, k * math.comb(columns + 1, 2)]
    given = {"rows": rows, "log_rows": math.log(rows), "columns": columns, "k": k, "likelihood": likelihood}
    working = {"counts": counts, "parameters": sum(counts)}
    return Question("bic", given, working, -2 * likelihood + sum(counts) * math.log(rows), 1)
