"""Data that is numbers already: the bundled sets, arrays in memory, and .npy and .npz files."""

import math
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from reportgen.data import limits, pixels
from reportgen.data.assembly import Reading
from reportgen.data.dataset import Note
from reportgen.data.frames import read_frame
from reportgen.data.grid import lexicon_of
from reportgen.data.table import Column, Table
from reportgen.errors import InputError, unknown
from reportgen.settings import Settings

_DIGITS_FILE = "sklearn/datasets/data/digits.csv.gz"
_LABEL_KEYS = ("y", "label", "labels", "target", "targets", "class", "classes")


def read_bundled(name: str) -> Reading:
    if name == "digits":
        # The default data is read from scikit-learn's file: importing it would add a second to every run.
        table = np.loadtxt(str(distribution("scikit-learn").locate_file(_DIGITS_FILE)), delimiter=",")
        return read_array(table[:, :-1].reshape(-1, 8, 8), table[:, -1].astype(int), "digit")

    from sklearn import datasets

    bunch = getattr(datasets, f"load_{name}")()
    classes = bunch.target_names[bunch.target]
    return _reading(bunch.data, bunch.feature_names, classes, "species" if name == "iris" else "class")


def read_array(array: NDArray[Any], classes: ArrayLike | None = None, label: str = "label") -> Reading:
    """Rows of measurements, or images as (n, height, width) or (n, height, width, colours)."""
    if array.dtype.names or (array.dtype.kind in "OUS" and array.ndim <= 2):
        return Reading(read_frame(pd.DataFrame(array.astype(str) if array.dtype.kind == "S" else array)))
    if array.dtype.kind not in "biuf":
        raise InputError(f"the array holds {array.dtype} values; convert it to real numbers")
    if array.size == 0:
        raise InputError("the array is empty")
    if array.ndim in (1, 2):
        matrix = array.reshape(len(array), -1)
        return _reading(matrix, [f"column {place + 1}" for place in range(matrix.shape[1])], classes, label)
    if array.ndim == 0 or array.shape[3:] not in ((), (1,), (3,)):
        raise InputError(
            f"the array has shape {array.shape}; reshape it to (rows, columns), "
            "or to (images, height, width) with an optional last axis of 3 colours"
        )
    images = array[..., 0] if array.shape[3:] == (1,) else array
    shape = pixels.shrunk_shape(images.shape[1:])
    limits.check_shape(len(images), math.prod(shape))
    if shape == images.shape[1:]:
        return read_images(images, 0, classes, label)
    return read_images(
        np.array([pixels.resized(image, shape) for image in images]), len(images), classes, label
    )


def read_images(images: NDArray[Any], shrunk: int, classes: ArrayLike | None, label: str) -> Reading:
    shape = images.shape[1:]
    reading = _reading(images.reshape(len(images), -1), pixels.names(shape), classes, label)
    return replace(reading, table=reading.table.noting(Note("shrunk-images", shrunk)), image_shape=shape)


def read_npy(path: Path) -> Reading:
    limits.check_bytes(path.stat().st_size)
    return read_array(np.lib.format.open_memmap(path, mode="r"))


def read_npz(path: Path, settings: Settings) -> Reading:
    """The archive's one matrix, or the one that --sheet names, with the labels that go with it."""
    limits.check_archive(path)
    with np.load(path, allow_pickle=False) as archive:
        arrays = dict(archive)
    matrices = [key for key, array in arrays.items() if array.ndim > 1 and array.size > len(array)]
    if settings.sheet is not None and str(settings.sheet) not in arrays:
        raise unknown("--sheet", str(settings.sheet), arrays)
    if settings.sheet is None and len(matrices or arrays) != 1:
        raise InputError(f"the file holds the arrays {list(arrays)}; choose the data with --sheet")
    array = arrays.pop(next(iter(matrices or arrays)) if settings.sheet is None else str(settings.sheet))

    vectors = [
        key for key, other in arrays.items() if other.shape in (array.shape[:1], (*array.shape[:1], 1))
    ]
    vectors = [key for key in vectors if not key.endswith("names")]
    usual = [key for key in vectors if key.lower() in _LABEL_KEYS]
    keys = [str(settings.label)] if settings.label in vectors else usual or vectors
    if len(keys) > 1 and not settings.no_label:
        raise InputError(f"any of the arrays {keys} could be the labels; choose one with --label")
    if not keys:
        return read_array(array)
    classes = arrays[keys[0]].ravel()
    return read_array(array, classes.astype(str) if classes.dtype.kind == "S" else classes, keys[0])


def _reading(matrix: NDArray[Any], names: Sequence[str], classes: ArrayLike | None, label: str) -> Reading:
    """A matrix has no text to interpret, so it skips the grid and the copies that come with it."""
    limits.check_shape(*matrix.shape)
    numbers = np.ma.filled(matrix.astype(float, order="F"), np.nan)
    no_text, lexicon = np.zeros(len(matrix), np.int32), lexicon_of([""])
    columns = [
        Column(str(name), (), index + 1, np.asarray(numbers[:, index]), no_text, lexicon)
        for index, name in enumerate(names)
    ]
    if classes is not None:
        (column,) = read_frame(pd.DataFrame({label: classes})).columns
        columns.append(replace(column, position=len(columns) + 1))
    table = Table(tuple(columns), np.arange(1, len(matrix) + 1))
    return Reading(table, measured=True, label=None if classes is None else columns[-1].name)
