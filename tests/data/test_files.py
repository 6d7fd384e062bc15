"""What workbooks, archives and picture folders hold beside their values."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
from data.samples import FINAL, MIDTERM, counts, names, read, table
from data.sas import sas7bdat
from PIL import Image

from reportgen.errors import InputError


@pytest.fixture
def edited(tmp_path):
    def save(edit):
        book = openpyxl.Workbook()
        for row in table():
            book.active.append(row)
        edit(book.active)
        book.save(tmp_path / "t.xlsx")
        return tmp_path / "t.xlsx"

    return save


def test_a_far_off_format_is_no_data(edited):
    assert read(edited(lambda sheet: setattr(sheet["XFD1000000"], "number_format", "0.0"))).rows == 12


def test_hidden_rows_and_columns_are_read_and_named(edited):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True

    dataset = read(edited(hide))
    assert (dataset.values.shape, counts(dataset)) == ((12, 3), {"hidden-rows": 1, "hidden-columns": 1})


def test_a_formula_without_a_value_is_named(edited):
    with pytest.raises(InputError, match="formula in cell B4"):
        read(edited(lambda sheet: sheet.cell(4, 2, "=A4*2")))


@pytest.mark.parametrize("suffix", ["ods", "xlsx", "html"])
def test_cells_merged_down(suffix, tmp_path):
    index = pd.MultiIndex.from_product([["north", "south"], range(6)], names=["region", "plot"])
    frame, path = pd.DataFrame({"a": MIDTERM, "b": FINAL}, index), tmp_path / f"t.{suffix}"
    if suffix == "html":
        frame.to_html(path)
    else:
        frame.to_excel(path, engine={"ods": "odf"}.get(suffix))
    assert read(path, label="region").label.codes.tolist() == [0] * 6 + [1] * 6


def test_sas(saved):
    header, *rows = table()
    dataset = read(saved(sas7bdat(header, rows), "t.sas7bdat"))
    assert (names(dataset), dataset.values.tolist()) == (header, rows)


def test_an_npz_that_also_holds_objects(tmp_path):
    np.savez(tmp_path / "t.npz", X=table()[1:], about=np.array([{}]))
    assert read(tmp_path / "t.npz").values.tolist() == table()[1:]


@pytest.mark.parametrize("suffix", ["jpg", "jfif", "png", "webp", "tif", "avif"])
def test_pictures_are_turned_upright(suffix, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    for shade in range(10):
        picture = Image.new("L", (16, 8), 10 * shade)
        picture.paste(255, (0, 0, 8, 8))
        picture.save(tmp_path / f"{shade}.{suffix}", exif=exif.tobytes())
    (tmp_path / "notes.txt").write_text("a")
    dataset = read(tmp_path)
    assert (dataset.image_shape[:2], counts(dataset)) == ((16, 8), {"skipped-files": 1})
    top, bottom = np.split(dataset.values[0], 2)
    assert top.mean() > 200 > 50 > bottom.mean()


def test_heic_is_named(saved, tmp_path):
    saved(b"x", "IMG_1.HEIC")
    with pytest.raises(InputError, match="HEIC"):
        read(tmp_path)
