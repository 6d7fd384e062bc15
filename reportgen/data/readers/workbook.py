"""Spreadsheets, through calamine: .xlsx, .xls and .ods."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from reportgen.data import limits, vocabulary
from reportgen.data.decisions import Note
from reportgen.data.readers import sheet_xml
from reportgen.data.readers.cells import Sheet, row_cells
from reportgen.errors import InputError, unknown
from reportgen.settings import MIN_ROWS


def read_workbook(path: Path, wanted: str | int | None) -> Sheet:
    """The sheet asked for, or the first visible one that holds a table."""
    is_ods = path.suffix.lower() == ".ods"
    is_xml = zipfile.is_zipfile(path)
    if is_xml:
        limits.check_archive(path)
        sheet_xml.check_extent(path)
    with CalamineWorkbook.from_path(path) as book:
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        if wanted is not None:
            names = [_sheet_name(book.sheet_names, wanted)]
        sheet = _first_with_a_table(book.get_sheet_by_name(n, load_merged_cells=not is_ods) for n in names)
    limits.check_shape(sheet.height - limits.SPARE_ROWS, sheet.width)
    rows = sheet.to_python(skip_empty_area=False)
    notes = [Note("other-sheets", len(names) - 1, (sheet.name,))]
    if is_ods:
        merges, hidden = sheet_xml.survey_ods(path, sheet.name)
    else:
        merges = sheet.merged_cell_ranges
        hidden = sheet_xml.survey_xlsx(path, sheet.name) if is_xml else []
    # A cell merged down over several rows is the value of each of them.
    for (top, left), (bottom, right) in merges:
        if left == right and left < len(rows[0]):
            for row in rows[top : bottom + 1]:
                row[left] = rows[top][left]
    return Sheet(row_cells(rows), notes=(*notes, *hidden))


def _sheet_name(names: list[str], wanted: str | int) -> str:
    text = str(wanted)
    by_name = [name for name in names if vocabulary.key(name) == vocabulary.key(text)]
    by_position = [name for position, name in enumerate(names, start=1) if str(position) == text]
    matches = by_name + by_position if isinstance(wanted, str) else by_position + by_name
    if not matches:
        raise unknown("--sheet", text, names)
    return matches[0]


def _first_with_a_table(sheets: Iterator[CalamineSheet]) -> CalamineSheet:
    """The first sheet with enough rows, which skips a cover; failing that, the longest."""
    short = []
    for sheet in sheets:
        if sheet.height >= MIN_ROWS:
            return sheet
        short.append(sheet)
    if not any(sheet.height for sheet in short):
        raise InputError("the sheet is empty; choose another with --sheet")
    return max(short, key=lambda sheet: sheet.height)
