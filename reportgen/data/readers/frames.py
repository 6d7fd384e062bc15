"""Data frames, whose header, rows and types are already known."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from reportgen.data import limits
from reportgen.data.readers.cells import (
    LARGEST_EXACT,
    Cells,
    Sheet,
    number_cells,
    object_cells,
    text_cells,
    tidy,
)
from reportgen.errors import InputError
from reportgen.settings import ReadingOptions, listed


def as_frame(data: object) -> pd.DataFrame | None:
    """A pandas, polars or Arrow table as a pandas one; None for anything else."""
    if isinstance(data, pd.DataFrame | pd.Series):
        return pd.DataFrame(data)
    if hasattr(data, "__arrow_c_stream__") and hasattr(data, "schema"):
        return pa.table(data).to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)
    return None


def read_frame(frame: pd.DataFrame) -> Sheet:
    """The columns, after the index if that does more than number the rows."""
    limits.check_shape(*frame.shape)
    index = frame.index
    counts_rows = index.name is None and index.dtype.kind in "iu" and not (index >= limits.MAX_ROWS).any()
    levels = [] if counts_rows else [pd.Series(index.get_level_values(at)) for at in range(index.nlevels)]
    # The labels 0, 1, 2 ... are pandas' own, and would be confused with positions, which start at 1.
    unnamed = list(frame.columns) == list(range(frame.shape[1]))
    headings = [_heading("index" if level.name is None else level.name) for level in levels]
    headings += [() if unnamed else _heading(name) for name in frame]
    columns = [series_cells(series) for series in (*levels, *(series for _, series in frame.items()))]
    return Sheet(columns, headings, index_columns=len(levels))


def series_cells(series: pd.Series) -> Cells:
    """One column, with the type that its dtype declares."""
    if isinstance(series.dtype, pd.CategoricalDtype):
        cells = series_cells(series.astype(object))
        if not series.cat.ordered:
            return replace(cells, declared="category")
        if series.cat.categories.dtype.kind not in "iuf":
            cells = cells.setting(series.notna().to_numpy(), series.cat.codes.to_numpy() + 1.0)
        return replace(cells, declared="scale")
    kind = series.dtype.kind
    if kind == "f" or (kind in "iu" and not (series >= LARGEST_EXACT).any()):
        return number_cells(series.to_numpy(float, na_value=np.nan))
    if kind == "M" or isinstance(series.dtype, pd.StringDtype):
        cells = text_cells(
            pa.chunked_array([pa.array(series.astype("string").fillna("").tolist(), pa.string())])
        )
        return replace(cells, declared="date" if kind == "M" else None)
    return object_cells(series.astype(object).where(series.notna(), None))


def check_numbered_columns(frame: pd.DataFrame, options: ReadingOptions) -> None:
    """Refuse a number that is one column's label and another's position."""
    lists = (options.columns, options.exclude, options.categorical)
    named = [options.label, options.id, *options.weight, *(name for each in lists for name in listed(each))]
    for position, label in enumerate(frame.columns, start=1):
        if isinstance(label, int) and label in named and label != position and 0 < label <= frame.shape[1]:
            raise InputError(
                f"column {label} is ambiguous: positions count from 1, so the column labelled {label} "
                f"is number {position}; name the columns with text, as with df.add_prefix('x')"
            )


def _heading(label: object) -> tuple[str, ...]:
    parts = map(tidy, label if isinstance(label, tuple) else (label,))
    return tuple(dict.fromkeys(part for part in parts if part))
