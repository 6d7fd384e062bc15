"""Workbooks in which a user's text is never a formula."""

import io
from datetime import date, datetime, time
from typing import Any


def new_workbook(buffer: io.BytesIO, created: date = date(2000, 1, 1)) -> Any:
    """An XlsxWriter workbook, to be used in a `with` block."""
    import xlsxwriter

    book = xlsxwriter.Workbook(
        buffer, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    )
    book.set_properties({"created": datetime.combine(created, time())})
    return book


def text_sheet(book: Any, name: str) -> Any:
    """A new sheet that writes every text as text."""
    sheet = book.add_worksheet(name)
    # Left to itself, XlsxWriter takes "{=...}" for an array formula whatever the options say.
    sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
    return sheet
