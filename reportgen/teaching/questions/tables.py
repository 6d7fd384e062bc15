"""Questions on a cross-tab or on clusters' sizes: made-up ones, or those of a report."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np

from reportgen.arrays import Ints
from reportgen.teaching.lessons.scores import count_pairs
from reportgen.teaching.questions.question import Question


def purity(random: Random) -> Question | None:
    """Of a whole partition."""
    if (counts := _crosstab(random)) is None:
        return None
    working = {"majorities": counts.max(axis=1), "rows": counts.sum()}
    return Question("purity", {"counts": counts}, working, counts.max(axis=1).sum() / counts.sum(), 3)


def f1(random: Random) -> Question | None:
    """`f1_of` a made-up cross-tab."""
    counts = _crosstab(random)
    return None if counts is None else f1_of(counts, random.randrange(len(counts)))


def ari(random: Random) -> Question | None:
    """Of two clusters against two classes."""
    many, few = range(4, 11), range(5)
    counts = np.array([[random.choice(many), random.choice(few)], [random.choice(few), random.choice(many)]])
    together, alike = (sum(count_pairs(counts.sum(axis=axis))) for axis in (1, 0))
    both = sum(count_pairs(counts.ravel()))
    pairs = math.comb(counts.sum(), 2)
    expected = together * alike / pairs
    answer = (both - expected) / ((together + alike) / 2 - expected)
    if not 0.05 < answer < 1:
        return None
    working = {"together": together, "alike": alike, "both": both, "pairs": pairs, "expected": expected}
    return Question("ari", {"counts": counts}, working, answer, 3)


def f1_of(counts: Ints, cluster: int) -> Question:
    """A cluster as a prediction of its majority class. `counts` is (clusters, classes)."""
    level = int(counts[cluster].argmax())
    hits, size, class_size = counts[cluster, level], counts[cluster].sum(), counts[:, level].sum()
    given = {"counts": counts, "cluster": cluster, "level": level}
    working = {"hits": hits, "size": size, "class_size": class_size}
    return Question("f1", given, working, 2 * hits / (size + class_size), 3)


def merged_purity_of(counts: Ints, first: int, second: int) -> Question:
    """The purity of two clusters taken together."""
    merged = counts[first] + counts[second]
    given = {"counts": counts, "first": first, "second": second}
    working = {"size": merged.sum(), "majority": merged.max()}
    return Question("merged-purity", given, working, merged.max() / merged.sum(), 3)


def pairs_together_of(sizes: Sequence[int]) -> Question:
    """The chance that two rows share a cluster."""
    together, pairs = sum(math.comb(size, 2) for size in sizes), math.comb(sum(sizes), 2)
    working = {"together": together, "pairs": pairs}
    return Question("pairs-together", {"sizes": sizes}, working, together / pairs, 3)


def entropy_of(sizes: Sequence[int]) -> Question:
    """A partition's entropy, in nats."""
    shares = np.array(sizes) / sum(sizes)
    working = {"shares": shares, "most": math.log(len(sizes))}
    return Question("entropy", {"sizes": sizes}, working, -shares @ np.log(shares), 3)


def _crosstab(random: Random) -> Ints | None:
    """Three clusters by three classes, with one clear majority in each cluster and a round total."""
    counts = np.array([[random.randint(0, 9) for _ in range(3)] for _ in range(3)])
    counts[range(3), random.sample(range(3), 3)] = [random.randint(12, 40) for _ in range(3)]
    return None if counts.sum() % 10 else counts
