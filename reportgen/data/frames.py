"""DataFrames, whose header and rows are already known."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.data import limits
from reportgen.data.grid import grid_of, tidy
from reportgen.data.table import Table, table_of
from reportgen.errors import InputError
from reportgen.settings import Settings, listed


def read_frame(frame: pd.DataFrame) -> Table:
    limits.check_shape(*frame.shape)
    index = _meaningful_index(frame.index)
    cells = pd.concat([index, frame.reset_index(drop=True)], axis=1, ignore_index=True)
    # The labels 0, 1, 2 ... are pandas' own, and would be confused with positions, which start at 1.
    unnamed = list(frame.columns) == list(range(frame.shape[1]))
    headings = [(tidy(name),) for name in index] + [() if unnamed else _heading(name) for name in frame]
    # The index goes last for naming, so that "column 1" is the first real column.
    order = [*range(index.shape[1], cells.shape[1]), *range(index.shape[1])]
    table = table_of(grid_of([cells]), np.arange(len(frame)), {place: headings[place] for place in order})

    own = [
        replace(column, categorical=isinstance(dtype, pd.CategoricalDtype))
        for column, dtype in zip(table.columns, frame.dtypes, strict=False)
    ]
    levels = [replace(column, position=0) for column in table.columns[len(own) :]]
    return replace(table, columns=(*levels, *own))


def check_numbered_columns(frame: pd.DataFrame, settings: Settings) -> None:
    """Refuse a number that is one column's label and another's position."""
    named = [
        settings.label,
        settings.id,
        *listed(settings.columns),
        *listed(settings.exclude),
        *settings.weight,
    ]
    for position, label in enumerate(frame.columns, start=1):
        if isinstance(label, int) and label in named and label != position and 0 < label <= frame.shape[1]:
            raise InputError(
                f"column {label} is ambiguous: positions count from 1, so the column labelled {label} "
                f"is number {position}; name the columns with text, as with df.add_prefix('x')"
            )


def _meaningful_index(index: pd.Index) -> pd.DataFrame:
    """The index as columns, unless it only numbers the rows, as it still does after a filter or a shuffle."""
    counts_rows = index.name is None and index.dtype.kind in "iu" and not (index >= limits.MAX_ROWS).any()
    if counts_rows:
        return pd.DataFrame(index=range(len(index)))
    levels = pd.DataFrame({level: index.get_level_values(level) for level in range(index.nlevels)})
    return levels.set_axis(["index" if name is None else name for name in index.names], axis=1)


def _heading(label: object) -> tuple[str, ...]:
    parts = map(tidy, label if isinstance(label, tuple) else (label,))
    return tuple(dict.fromkeys(part for part in parts if part))
