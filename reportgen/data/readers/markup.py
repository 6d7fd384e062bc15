"""Tables in HTML or Excel 2003 XML, which portals offer for download as .xls."""

import warnings
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from reportgen.data import limits
from reportgen.data.readers.cells import Sheet, row_cells
from reportgen.data.readers.text import read_text
from reportgen.errors import InputError


def read_markup(path: Path) -> Sheet:
    """The table with the most rows. A cell that spans rows is the value of each of them."""
    with warnings.catch_warnings(action="ignore"):  # That XML is parsed as HTML.
        page = BeautifulSoup(read_text(path), "html.parser")
    tables = [table.find_all(["tr", "row"]) for table in page.find_all("table") if not table.find("table")]
    lines = max(tables, key=len, default=None)
    if not lines:
        raise InputError(f"{path.name!r} is a web page without a table; save the table as .xlsx or CSV")
    cells: dict[tuple[int, int], str] = {}
    for row, line in enumerate(lines):
        column = 0
        for cell in line.find_all(["td", "th", "cell"]):
            column = _whole(cell, "ss:index", column + 1) - 1
            while (row, column) in cells:
                column += 1
            down = _whole(cell, "rowspan", 1 + _whole(cell, "ss:mergedown", 0))
            across = _whole(cell, "colspan", 1 + _whole(cell, "ss:mergeacross", 0))
            limits.check_shape(len(lines), column + across)
            for below in range(row, min(row + down, len(lines))):
                cells |= {(below, column + step): "" for step in range(across)}
                cells[below, column] = cell.get_text(" ")
            column += across
    width = 1 + max((column for _, column in cells), default=0)
    return Sheet(row_cells([[cells.get((row, at)) for at in range(width)] for row in range(len(lines))]))


def _whole(cell: Tag, attribute: str, default: int) -> int:
    text = str(cell.get(attribute, ""))
    return int(text) if text.isdecimal() else default
