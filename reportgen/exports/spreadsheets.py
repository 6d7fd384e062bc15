"""Every table as a workbook, and each row's clusters as CSV. A user's text is never a formula."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from reportgen.provenance import report_date
from reportgen.spreadsheet import new_workbook, text_sheet
from reportgen.study.study import Study

if TYPE_CHECKING:
    from pandas import DataFrame

# A sheet of a million rows takes minutes to write; the CSV holds the same in seconds.
MAX_SHEET_ROWS = 100_000
MAX_SHEET_NAME = 31
# Text that a spreadsheet would evaluate, unless it is only a signed number.
_FORMULA_START = r"^(?=\s*[=+\-@])(?![+\-]?[\d.]*$)"


def clusters_csv(study: Study) -> bytes:
    """Each row's identifiers and clusters."""
    return _csv(study.clusters)


def lab_csv(study: Study, names: Sequence[str]) -> bytes:
    """What the notebook reads: the clustered columns under `names`, the label, and which rows were fitted."""
    import pandas as pd

    dataset, rows = study.dataset, np.arange(study.dataset.rows)
    columns = [pd.DataFrame(dataset.with_gaps(rows), columns=list(names))]
    if label := dataset.label:
        columns.append(pd.Series(np.array([*label.levels, None], object)[label.codes], name=label.name))
    if len(study.fitted_rows) < dataset.rows:
        columns.append(pd.Series(np.isin(rows, study.fitted_rows).astype(int), name="fitted"))
    return _csv(pd.concat(columns, axis="columns"))


def workbook(study: Study) -> bytes:
    """One sheet for each of the study's tables."""
    buffer = io.BytesIO()
    with new_workbook(buffer, report_date()) as book:
        heading = book.add_format({"bold": True, "bottom": 1})
        for name, table in study.tables.items():
            sheet = text_sheet(book, name[:MAX_SHEET_NAME])
            if len(table) > MAX_SHEET_ROWS:
                sheet.write(0, 0, f"Over {MAX_SHEET_ROWS:,} rows: write them with --out clusters.csv")
                continue
            index = [table.index.name] if table.index.name and name != "clusters" else []
            sheet.write_row(0, 0, [*index, *table.columns], heading)
            for row, cells in enumerate(
                table.astype(object).where(table.notna(), None).itertuples(bool(index), None), 1
            ):
                sheet.write_row(row, 0, map(_cell, cells))
            sheet.freeze_panes(1, 1)
            sheet.set_column(0, len(table.columns), 14)
    return buffer.getvalue()


def _csv(frame: "DataFrame") -> bytes:
    """With a byte-order mark, without which Korean Excel takes UTF-8 for CP949."""
    for name in frame.select_dtypes(exclude="number"):
        frame[name] = frame[name].astype(object).str.replace(_FORMULA_START, "'", regex=True)
    frame.columns = frame.columns.astype(object).str.replace(_FORMULA_START, "'", regex=True)
    text: str = frame.to_csv(index=False, lineterminator="\r\n")
    return text.encode("utf-8-sig")


def _cell(value: Any) -> Any:
    return ", ".join(map(str, value)) if isinstance(value, list) else value
