"""The ARI of the best method, of the one recommended without labels, and of K-means with the silhouette.

python -m benchmarks.quality [--seeds N] ["FILE OPTIONS" ...]

Each extra argument is a labelled file with its options, such as "penguins.csv --label species".
"""

import argparse
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets

import reportgen
from reportgen.cli.report import build_parser
from reportgen.settings import BUNDLED

TRIANGLE = [[0, 0], [8, 0], [4, 7]]


def shapes() -> dict[str, tuple[np.ndarray, np.ndarray]]:
    points, group = datasets.make_blobs(600, centers=TRIANGLE, random_state=4)
    return {
        "3 blobs, 150 rows": datasets.make_blobs(150, centers=TRIANGLE, random_state=1),
        "3 blobs, 3,000 rows": datasets.make_blobs(3000, centers=TRIANGLE, random_state=2),
        "unequal sizes": datasets.make_blobs([600, 150, 50], centers=TRIANGLE, random_state=3),
        "stretched": (points @ [[0.6, -0.6], [-0.4, 0.8]], group),
        "unequal spreads": datasets.make_blobs(
            600, centers=TRIANGLE, cluster_std=[0.5, 1, 2], random_state=5
        ),
        "8 blobs, 30 columns": datasets.make_blobs(800, 30, centers=8, cluster_std=6, random_state=6),
        "moons": datasets.make_moons(500, noise=0.06, random_state=7),
        "rings": datasets.make_circles(500, noise=0.05, factor=0.5, random_state=8),
    }


def labelled_sets(files: list[str]) -> Iterator[tuple[str, object, dict[str, Any]]]:
    for name in BUNDLED:
        yield name, name, {}
    for name, (points, group) in shapes().items():
        yield name, pd.DataFrame(points).add_prefix("x").assign(truth=group), {"label": "truth"}
    for file in files:
        options = vars(build_parser().parse_args(["--data", *shlex.split(file)]))
        path = options.pop("data")
        yield Path(path).stem, path, options


def score(data: object, options: dict[str, Any], seed: int) -> dict[str, Any]:
    """No method and no recommendation sees the labels, so one labelled run gives all three scores."""
    study = reportgen.analyze(data, seed=seed, repeats=1, quiet=True, **options)
    table, choice = study.comparison, study.recommended
    return {
        "best": table.ari[study.top[0]],
        # Recommending nothing counts as finding nothing.
        "recommended": table.ari[choice] if choice else 0.0,
        "kmeans": table.ari["kmeans"],
        "best method": study.top[0],
        "choice": f"{choice}, K={table.k[choice]}" if choice else "none",
        "structure": study.structure,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*")
    parser.add_argument("--seeds", type=int, default=1, help="report the median over seeds 0, 1, ...")
    arguments = parser.parse_args()
    print("| Set | Structure | Best | Recommended | K-means |\n|---|---|---|---|---|")
    medians = []
    for name, data, options in labelled_sets(arguments.files):
        runs = pd.DataFrame(score(data, options, seed) for seed in range(arguments.seeds))
        medians.append(median := runs.median(numeric_only=True))
        usual = runs.mode().iloc[0]
        best, chosen = (
            f"{median.best:.3f} ({usual['best method']})",
            f"{median.recommended:.3f} ({usual.choice})",
        )
        print(f"| {name} | {usual.structure} | {best} | {chosen} | {median.kmeans:.3f} |", flush=True)
    table = pd.DataFrame(medians)
    share = (table.recommended / table.best).mean()
    mean = table.mean()
    print(
        f"| Mean | | {mean.best:.3f} | {mean.recommended:.3f} ({share:.1%} of the best) | {mean.kmeans:.3f} |"
    )


if __name__ == "__main__":
    main()
