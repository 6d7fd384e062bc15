"""Spreadsheets: .xlsx, .xls and .ods."""

import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import pandas as pd
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from reportgen.data import limits, vocabulary
from reportgen.data.dataset import Note
from reportgen.data.grid import Grid, grid_of
from reportgen.data.layout import find_layout
from reportgen.data.table import Table, table_of
from reportgen.errors import InputError, unknown
from reportgen.settings import MIN_ROWS

_BLOCK_CELLS = 200_000
# What calamine may allocate for each cell of a sheet's rectangle. Out of memory, it aborts the process.
_BYTES_PER_CELL = 64
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="(?:[A-Z]+\d+:)?([A-Z]+)(\d+)"')


def read_workbook(path: Path, wanted: str | int | None) -> Table:
    if zipfile.is_zipfile(path):
        limits.check_archive(path)
        _check_dimensions(path)
    with CalamineWorkbook.from_path(path) as book:
        visible = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        names = visible if wanted is None else [_sheet_name(book.sheet_names, wanted)]
        has_merges = path.suffix.lower() != ".ods"
        sheet = _first_with_a_table(book.get_sheet_by_name(n, load_merged_cells=has_merges) for n in names)
    grid = grid_of(_blocks(sheet))
    if has_merges:
        _fill_merged_rows(grid, sheet)
    layout = find_layout(grid)
    table = table_of(grid, layout.body, layout.headings)
    return table.noting(Note("other-sheets", len(names) - 1, (sheet.name,)))


def _check_dimensions(path: Path) -> None:
    """Refuse a sheet that one far-off cell stretches past what memory holds."""
    with zipfile.ZipFile(path) as archive:
        for member in archive.namelist():
            with archive.open(member) as part:
                corner = _DIMENSION.search(part.read(4096)) if "worksheets/" in member else None
            if corner is None:
                continue
            letters, rows = corner[1].decode(), int(corner[2])
            columns = sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(letters[::-1]))
            if rows * columns * _BYTES_PER_CELL > limits.MAX_BYTES:
                raise InputError(
                    f"a sheet reaches cell {letters}{rows}, which is over 1 GB once unpacked; "
                    "delete the rows and columns outside the table, or save it as CSV"
                )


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


def _blocks(sheet: CalamineSheet) -> Iterator[pd.DataFrame]:
    """A sheet's cells, from its first row and its first used column."""
    limits.check_shape(0, sheet.width)
    rows = sheet.iter_rows()
    while block := list(islice(rows, _BLOCK_CELLS // sheet.width)):
        yield pd.DataFrame(block)


def _fill_merged_rows(grid: Grid, sheet: CalamineSheet) -> None:
    """A cell merged down over several rows is the value of each of them."""
    first_column = sheet.start[1] if sheet.start else 0
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        column = left - first_column
        if left == right and top < len(grid.codes) and 0 <= column < sheet.width:
            for cells in (grid.numbers, grid.codes):
                cells[top : bottom + 1, column] = cells[top, column]
