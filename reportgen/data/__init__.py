"""A file, a folder or a table in memory becomes a Dataset. All validation of data happens here.

Each reader (`delimited`, `workbook`, `frames`, `matrices`, `folder`) turns its input into a `grid` of cells
and, with `layout` and `notation`, into a `table` of named columns. `totals`, `roles` and `selection` decide
what is clustered, and `assembly` builds the Dataset.
"""

import numpy as np

from reportgen.data.dataset import Dataset
from reportgen.data.explanation import decisions
from reportgen.errors import InputError
from reportgen.settings import Settings

__all__ = ["BUNDLED", "decisions", "load"]

BUNDLED = ("digits", "iris", "wine", "breast_cancer")


def load(data: object, settings: Settings) -> Dataset:
    """Read a bundled name, a path, a DataFrame or an array. Bad data raises InputError."""
    from reportgen.data.sources import read  # Brings in pandas, which takes a while.

    try:
        # Infinite cells are refused by name once it is known that their column is clustered.
        with np.errstate(all="ignore"):
            return read(data, settings)
    except MemoryError:
        raise InputError("the data does not fit in memory; keep fewer rows or columns") from None
