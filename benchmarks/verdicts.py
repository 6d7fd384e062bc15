"""How often the verdict finds structure in noise, and in two groups that overlap.

python -m benchmarks.verdicts
"""

from collections import Counter, defaultdict

import numpy as np
from threadpoolctl import threadpool_limits

from reportgen.methods.structure import assess_structure

SHAPES = [(30, 3), (50, 2), (50, 12), (80, 5), (120, 3), (200, 2), (200, 8), (400, 4)]
DRAWS = 3


def tables(rows: int, columns: int, random: np.random.Generator) -> dict[str, np.ndarray]:
    """One table of each kind. Only the last has groups."""
    bell, factor = random.normal(size=(rows, columns)), random.normal(size=(rows, 1))
    return {
        "normal": bell,
        "uniform": random.uniform(size=bell.shape),
        "skewed": np.exp(bell),
        "heavy-tailed": bell / np.sqrt(random.chisquare(3, (rows, 1)) / 3),
        "correlated": bell + 2 * factor,
        "five-point scales": np.clip(np.rint(3 + 0.7 * bell + 0.8 * factor), 1, 5),
        "counts": random.poisson(1.5, bell.shape).astype(float),
        "each row three times": np.repeat(random.normal(size=bell.shape), 3, axis=0),
        "two groups 4 SD apart": bell + 4 * np.outer(np.arange(rows) % 2, np.arange(columns) == 0),
    }


def answers(rows: int, columns: int, random: np.random.Generator) -> dict[str, np.ndarray]:
    """Tables of categories with three levels, coded from 0. Only the last has groups."""
    guesses, usual = (
        random.integers(3, size=(rows, columns)),
        (np.arange(rows)[:, None] + np.arange(columns)) % 3,
    )
    trait = random.normal(size=(rows, 1)) + random.normal(size=guesses.shape)
    return {
        "independent categories": guesses,
        "categories cut from one trait": np.digitize(trait, [-0.6, 0.6]),
        "three groups, a fifth of answers guessed": np.where(
            random.random(usual.shape) < 0.2, guesses, usual
        ),
    }


def main() -> None:
    """Print a Markdown table."""
    random = np.random.default_rng(1)
    verdicts: dict[str, Counter[str]] = defaultdict(Counter)
    with threadpool_limits(1):
        for shape in SHAPES * DRAWS:
            for kind, table in tables(*shape, random).items():
                verdicts[kind][assess_structure(table / table.std(axis=0)).verdict] += 1
        for rows, columns in SHAPES * DRAWS:
            for kind, table in answers(rows, columns, random).items():
                indicators = np.eye(3)[table].reshape(rows, -1)
                verdicts[kind][assess_structure(indicators, np.arange(columns).repeat(3)).verdict] += 1
    print("| Table | none | weak | clear |\n|---|---|---|---|")
    for kind, counts in verdicts.items():
        print(f"| {kind} | {counts['none']} | {counts['weak']} | {counts['clear']} |")


if __name__ == "__main__":
    main()
