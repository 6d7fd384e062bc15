import warnings

import pytest
import xlsxwriter
from data.samples import text_of


@pytest.fixture(autouse=True)
def no_warnings():
    with warnings.catch_warnings(action="error"):
        yield


@pytest.fixture
def saved(tmp_path):
    """Write rows, text or bytes to a file and give its path."""

    def save(content, name="table.csv", encoding="utf-8"):
        if isinstance(content, list):
            content = text_of(content)
        path = tmp_path / name
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def workbook(tmp_path):
    """Write sheets of rows to an .xlsx file. `merged` holds (top, left, bottom, right, text)."""

    def save(corner=(0, 0), merged=(), **sheets):
        path = tmp_path / "book.xlsx"
        with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for place, row in enumerate(rows):
                    sheet.write_row(corner[0] + place, corner[1], row)
                for merge in merged:
                    sheet.merge_range(*merge)
        return path

    return save
