"""The sets that ship with scikit-learn, read from its files: importing it would add a second to every run."""

from importlib.metadata import distribution
from pathlib import Path

import numpy as np

from reportgen.data.readers.arrays import named_columns, read_array
from reportgen.data.readers.cells import Sheet

_OF_NUCLEI = (
    "radius,texture,perimeter,area,smoothness,compactness,concavity,concave points,symmetry,fractal dimension"
)
_OF_WINES = (
    "alcohol,malic_acid,ash,alcalinity_of_ash,magnesium,total_phenols,flavanoids,nonflavanoid_phenols,"
    "proanthocyanins,color_intensity,hue,od280/od315_of_diluted_wines,proline"
)
# Each table's file, and the names that the file lacks: of its measurements, and of its classes' column.
_TABLES = {
    "iris": (
        "iris.csv",
        [f"{part} {way} (cm)" for part in ("sepal", "petal") for way in ("length", "width")],
        "species",
    ),
    "wine": ("wine_data.csv", _OF_WINES.split(","), "class"),
    "breast_cancer": (
        "breast_cancer.csv",
        [
            form.format(trait)
            for form in ("mean {}", "{} error", "worst {}")
            for trait in _OF_NUCLEI.split(",")
        ],
        "class",
    ),
}


def read_bundled(name: str) -> Sheet:
    """One of the sets, with its classes."""
    folder = Path(str(distribution("scikit-learn").locate_file("sklearn/datasets/data")))
    if name == "digits":
        table = np.loadtxt(folder / "digits.csv.gz", delimiter=",")
        return read_array(table[:, :-1].reshape(-1, 8, 8), table[:, -1].astype(int), "digit")
    file, names, label = _TABLES[name]
    # The first line has the table's shape, and then the classes' names.
    first, *lines = (folder / file).read_text("ascii").splitlines()
    table, classes = np.loadtxt(lines, delimiter=","), np.array(first.split(",")[2:])
    return named_columns(table[:, :-1], names, classes[table[:, -1].astype(int)], label)
