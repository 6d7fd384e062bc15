"""What calamine does not tell of a sheet: its extent, hidden rows, uncomputed formulas and ODS merges."""

import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from reportgen.data import limits
from reportgen.data.decisions import Note
from reportgen.errors import InputError

Merge = tuple[tuple[int, int], tuple[int, int]]

# What calamine may allocate for each cell of a sheet's rectangle. Out of memory, it aborts the process.
_BYTES_PER_CELL = 64
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="(?:[A-Z]+\d+:)?([A-Z]+)(\d+)"')
# A cell that only has a format is an empty element.
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)')
_UNCOMPUTED = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


def check_extent(path: Path) -> None:
    """Refuse a sheet that one far-off value stretches past what memory holds."""
    with zipfile.ZipFile(path) as archive:
        for member in (name for name in archive.namelist() if "worksheets/" in name):
            with archive.open(member) as part:
                claimed = _DIMENSION.findall(part.read(4096))
            if _is_too_large(claimed) and _is_too_large(filled := _FILLED_CELL.findall(archive.read(member))):
                letters, row = max(filled, key=lambda cell: _column_number(cell[0]) * int(cell[1]))
                raise InputError(
                    f"a sheet reaches cell {letters.decode()}{int(row)}, which is over 1 GB once unpacked; "
                    "delete the rows and columns outside the table, or save it as CSV"
                )


def survey_xlsx(path: Path, name: str) -> list[Note]:
    """Notes on a sheet's hidden rows and columns. A formula without a stored value is refused."""
    with zipfile.ZipFile(path) as archive:
        if "xl/workbook.xml" not in archive.namelist():  # .xlsb is a zip of binary parts.
            return []
        sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        link = next(sheet.get(_RELATION) for sheet in sheets if sheet.get("name") == name)
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        targets = [each.get("Target", "") for each in links if each.get("Id") == link]
        xml = b"".join(archive.read("xl/" + target.removeprefix("/xl/")) for target in targets)
    if b"<f" in xml and (cell := _UNCOMPUTED.search(xml)):
        raise InputError(
            f"the formula in cell {cell[1].decode()} has no stored value; "
            "open the workbook in Excel or LibreOffice and save it again"
        )
    hidden = re.findall(rb'<(row|col) ([^>]*hidden="(?:1|true)"[^>]*)>', xml)
    spans = [dict(re.findall(rb'(min|max)="(\d+)"', rest)) for tag, rest in hidden if tag == b"col"]
    columns = sum(int(span[b"max"]) - int(span[b"min"]) + 1 for span in spans)
    return [Note("hidden-rows", len(hidden) - len(spans)), Note("hidden-columns", columns)]


def survey_ods(path: Path, name: str) -> tuple[list[Merge], list[Note]]:
    """A sheet's merged cells, and notes on its hidden rows and columns."""
    with zipfile.ZipFile(path) as archive:
        tables = ElementTree.fromstring(archive.read("content.xml")).iter(f"{_TABLE}table")
    table = next(table for table in tables if table.get(f"{_TABLE}name") == name)

    def count(element: ElementTree.Element, what: str) -> int:
        return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))

    def hidden(what: str) -> int:
        parts = table.iter(f"{_TABLE}table-{what}")
        concealed = (part for part in parts if part.get(f"{_TABLE}visibility", "visible") != "visible")
        return sum(count(part, f"{what}s-repeated") for part in concealed)

    merges, top = [], 0
    for row in table.iter(f"{_TABLE}table-row"):
        left = 0
        for cell in row:
            if (rows := count(cell, "rows-spanned")) > 1:
                merges.append(((top, left), (top + rows - 1, left + count(cell, "columns-spanned") - 1)))
            left += count(cell, "columns-repeated")
        top += count(row, "rows-repeated")
    return merges, [Note("hidden-rows", hidden("row")), Note("hidden-columns", hidden("column"))]


def _is_too_large(cells: list[tuple[bytes, bytes]]) -> bool:
    rows = max((int(row) for _, row in cells), default=0)
    columns = max(map(_column_number, {letters for letters, _ in cells}), default=0)
    return rows * columns * _BYTES_PER_CELL > limits.MAX_BYTES


def _column_number(letters: bytes) -> int:
    return int(sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters[::-1])))
