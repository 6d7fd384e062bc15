"""A file, a folder or a table in memory becomes a Dataset. All validation of data happens here."""

from pathlib import Path

import numpy as np

from reportgen.data.dataset import Categorical, Dataset, Excluded, Feature
from reportgen.settings import Settings


def load(data: object, settings: Settings) -> Dataset:
    """Read a bundled set, a clean CSV file, a DataFrame or an array."""
    import pandas as pd
    from sklearn import datasets

    name, label = data if isinstance(data, str) else "", settings.label
    bundled = name in ("digits", "iris", "wine", "breast_cancer")
    if bundled:
        bunch = getattr(datasets, f"load_{name}")()
        label = "digit" if name == "digits" else "class"
        frame = pd.DataFrame(bunch.data, columns=bunch.feature_names)
        frame[label] = bunch.target_names[bunch.target]
    else:
        frame = pd.read_csv(data) if isinstance(data, str | Path) else pd.DataFrame(data)
    classes = None
    if label is not None:
        codes, levels = pd.factorize(frame[label], sort=True)
        classes = Categorical(str(label), tuple(map(str, levels)), codes)
        frame = frame.drop(columns=label)
    numbers = frame.select_dtypes("number")
    return Dataset(
        name=Path(name).name,
        source="bundled" if bundled else "file" if name else "memory",
        values=np.ascontiguousarray(numbers.fillna(numbers.median()), dtype=float),
        features=tuple(Feature(str(n), c.mean(), c.std(), c.min(), c.max()) for n, c in numbers.items()),
        positions=np.arange(1, len(frame) + 1),
        label=None if settings.no_label else classes,
        image_shape=(8, 8) if name == "digits" else settings.pixel_shape,
        excluded=tuple(Excluded(str(n), "category") for n in frame if n not in numbers),
    )


def decisions(dataset: Dataset) -> list[str]:
    """One English line for each thing that the reader decided."""
    return [f"left out {column.name!r}: {column.reason}" for column in dataset.excluded]
