"""Every table as a workbook, and each row's clusters as CSV. A user's text is never a formula."""

import io
from datetime import datetime, time
from typing import Any

from reportgen.provenance import report_date
from reportgen.study.study import Study

# A sheet of a million rows takes minutes to write; the CSV holds the same in seconds.
MAX_SHEET_ROWS = 100_000
MAX_SHEET_NAME = 31
# Text that a spreadsheet would evaluate, unless it is only a signed number.
_FORMULA_START = r"^(?=\s*[=+\-@])(?![+\-]?[\d.]*$)"


def clusters_csv(study: Study) -> bytes:
    """With a byte-order mark, without which Korean Excel takes UTF-8 for CP949."""
    frame = study.clusters
    for name in frame.select_dtypes(exclude="number"):
        frame[name] = frame[name].astype(object).str.replace(_FORMULA_START, "'", regex=True)
    frame.columns = frame.columns.astype(object).str.replace(_FORMULA_START, "'", regex=True)
    text: str = frame.to_csv(index=False, lineterminator="\r\n")
    return text.encode("utf-8-sig")


def workbook(study: Study) -> bytes:
    """One sheet for each of the study's tables."""
    import xlsxwriter

    buffer = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(buffer, options) as book:
        book.set_properties({"created": datetime.combine(report_date(), time())})
        heading = book.add_format({"bold": True, "bottom": 1})
        for name, table in study.tables.items():
            sheet = book.add_worksheet(name[:MAX_SHEET_NAME])
            # Left to itself, XlsxWriter takes "{=...}" for an array formula whatever the options say.
            sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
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


def _cell(value: Any) -> Any:
    return ", ".join(map(str, value)) if isinstance(value, list) else value
