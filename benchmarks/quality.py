"""The ARI of the answer, with the classes hidden, beside that of K-means at the best silhouette.

python -m benchmarks.quality [FOLDER] [--label COLUMN] [--mixed]
"""

import argparse
from pathlib import Path

import pandas as pd
from sklearn.metrics import adjusted_rand_score

import reportgen
from benchmarks.labelled import in_folder, packaged

# The other methods take no part in a table's answer.
METHODS = ["kmeans", "ward", "single", "spectral", "gmm", "pam"]


def main() -> None:
    """Print a Markdown table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, help="CSV files to use in place of the packaged tables"
    )
    parser.add_argument("--label", default="truth", help="their column of classes")
    parser.add_argument("--mixed", action="store_true", help="tables with categories, beside PAM")
    arguments = parser.parse_args()
    tables = packaged(mixed=arguments.mixed)
    if arguments.folder:
        tables = in_folder(arguments.folder, arguments.label)
    rival = "pam" if arguments.mixed else "kmeans"
    print(f"| Table | Classes | Structure | K | Answer | {rival} |\n|---|---|---|---|---|---|")
    scores = []
    for name, frame, classes in tables:
        study = reportgen.analyze(frame, columns=list(frame), methods=METHODS, repeats=1, quiet=True)
        found = study.clusters
        answer, other = (adjusted_rand_score(classes[found.index], found[by]) for by in ("cluster", rival))
        scores.append((answer, other))
        cells = (
            name,
            classes.nunique(),
            study.structure,
            found.cluster.nunique(),
            f"{answer:.3f}",
            f"{other:.3f}",
        )
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    print("| Mean | | | | {:.3f} | {:.3f} |".format(*pd.DataFrame(scores).mean()))


if __name__ == "__main__":
    main()
