"""Data that is numbers already: arrays in memory, and .npy and .npz files."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reportgen.data import limits
from reportgen.data.decisions import Note
from reportgen.data.readers import pixels
from reportgen.data.readers.cells import Sheet, number_cells, object_cells
from reportgen.errors import InputError, unknown
from reportgen.settings import ReadingOptions

_LABEL_KEYS = ("y", "label", "labels", "target", "targets", "class", "classes")


def read_array(array: NDArray[Any], classes: NDArray[Any] | None = None, label: str = "label") -> Sheet:
    """Rows of measurements, or images as (n, height, width) or (n, height, width, colours)."""
    if array.dtype.names or (array.dtype.kind in "OUS" and array.ndim <= 2):
        import pandas as pd

        from reportgen.data.readers.frames import read_frame

        return read_frame(pd.DataFrame(array.astype(str) if array.dtype.kind == "S" else array))
    if array.dtype.kind not in "biuf":
        raise InputError(f"the array holds {array.dtype} values; convert it to real numbers")
    if array.size == 0:
        raise InputError("the array is empty")
    if array.ndim in (1, 2):
        matrix = array.reshape(len(array), -1)
        return named_columns(matrix, [""] * matrix.shape[1], classes, label)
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


def read_images(images: NDArray[Any], shrunk: int, classes: NDArray[Any] | None, label: str) -> Sheet:
    """Images of one size, of which `shrunk` had another."""
    shape = images.shape[1:]
    sheet = named_columns(images.reshape(len(images), -1), pixels.names(shape), classes, label)
    return replace(sheet, notes=(Note("shrunk-images", shrunk),), image_shape=shape)


def read_npy(path: Path) -> Sheet:
    """One array. Pickled objects are never loaded."""
    limits.check_bytes(path.stat().st_size)
    return read_array(np.lib.format.open_memmap(path, mode="r"))


def read_npz(path: Path, options: ReadingOptions) -> Sheet:
    """The archive's one matrix, or the one that --sheet names, with the labels that go with it."""
    limits.check_archive(path)
    with np.load(path, allow_pickle=False) as archive:
        arrays = {}
        for key in archive:
            with suppress(ValueError):  # An array of objects is a pickle.
                arrays[key] = archive[key]
    if not arrays:
        raise InputError(f"{path.name!r} holds only Python objects, which are never loaded; save numbers")
    matrices = [key for key, array in arrays.items() if array.ndim > 1 and array.size > len(array)]
    if options.sheet is not None and str(options.sheet) not in arrays:
        raise unknown("--sheet", str(options.sheet), arrays)
    if options.sheet is None and len(matrices or arrays) != 1:
        raise InputError(f"the file holds the arrays {list(arrays)}; choose the data with --sheet")
    array = arrays.pop(next(iter(matrices or arrays)) if options.sheet is None else str(options.sheet))

    vectors = [
        key for key, other in arrays.items() if other.shape in (array.shape[:1], (*array.shape[:1], 1))
    ]
    vectors = [key for key in vectors if not key.endswith("names")]
    usual = [key for key in vectors if key.lower() in _LABEL_KEYS]
    keys = [str(options.label)] if options.label in vectors else usual or vectors
    if len(keys) > 1 and not options.no_label:
        raise InputError(f"any of the arrays {keys} could be the labels; choose one with --label")
    if not keys:
        return read_array(array)
    classes = arrays[keys[0]].ravel()
    return read_array(array, classes.astype(str) if classes.dtype.kind == "S" else classes, keys[0])


def named_columns(
    matrix: NDArray[Any], names: Sequence[str], classes: NDArray[Any] | None, label: str
) -> Sheet:
    limits.check_shape(*matrix.shape)
    numbers = np.asarray(np.ma.filled(matrix.astype(float, order="F"), np.nan))
    columns = [number_cells(column) for column in numbers.T]
    headings: list[tuple[str, ...]] = [(str(name),) if name else () for name in names]
    if classes is None:
        return Sheet(columns, headings, measured=True)
    return Sheet(
        [*columns, object_cells(classes.tolist())], [*headings, (label,)], measured=True, has_label=True
    )
