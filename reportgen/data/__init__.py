"""A file, a folder or a table in memory becomes a Dataset. All validation of data happens here.

There is one path, which `steps` walks: `readers` turn bytes into cells, `layout` finds the table in them,
and `columns` gives each column a type and a role. The `Reading` records those decisions, and `assembly`
builds the Dataset from it. Arrow and pandas are slow to import, so they load only when something is read.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from reportgen.data.dataset import Dataset
from reportgen.errors import InputError
from reportgen.files import source_path
from reportgen.settings import ReadingOptions

if TYPE_CHECKING:
    from reportgen.data.reading import Reading


def inspect(data: object, options: ReadingOptions) -> "Reading":
    """How a bundled name, a path, a data frame or an array is read. Bad data raises InputError."""
    from reportgen.data.steps import read

    with _guarded():
        return read(data, options)


def load(data: object, options: ReadingOptions) -> Dataset:
    """Like `inspect`, and build the Dataset."""
    from reportgen.data.assembly import assemble

    with _guarded():
        dataset = assemble(inspect(data, options), options.pixel_shape)
    if hasattr(data, "iloc"):
        return replace(dataset, index=data.index[dataset.positions - 1])  # type: ignore[attr-defined]
    return replace(dataset, path=source_path(data)) if dataset.source in ("file", "folder") else dataset


@contextmanager
def _guarded() -> Iterator[None]:
    """Statistics of empty or infinite cells are NaN, which every test of them takes for a no."""
    try:
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            yield
    except MemoryError:
        raise InputError("the data does not fit in memory; keep fewer rows or columns") from None
