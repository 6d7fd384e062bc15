"""One table, saved in every way, is one Dataset."""

import csv
import gzip
import unicodedata
import zipfile
from datetime import date

import numpy as np
import pandas as pd
import pytest
from data.samples import (
    FINAL,
    INCOME,
    MAJORS,
    MIDTERM,
    STUDENTS,
    assert_same,
    column,
    counts,
    names,
    read,
    reasons,
    table,
    text_of,
)

from reportgen.data import delimited
from reportgen.errors import InputError

SHEET = table(이름=STUDENTS, 학과=MAJORS, 중간=MIDTERM, 기말=FINAL, 용돈=INCOME)


def respelled(spell, rows=SHEET):
    return [[cell if isinstance(cell, str) else spell(cell) for cell in row] for row in rows]


def european(number):
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


TEXTS = {
    "semicolons": text_of(SHEET, ";"),
    "tabs": text_of(SHEET, "\t"),
    "pipes": text_of(SHEET, "|"),
    "spaces": text_of(SHEET, " "),
    "aligned with spaces": "\n".join("".join(f"{cell!s:>9}" for cell in row) for row in SHEET),
    "doubled tabs": text_of(SHEET, "\t").replace("\t85", "\t\t85"),
    "crlf": text_of(SHEET, lineterminator="\r\n"),
    "cr": text_of(SHEET, lineterminator="\r"),
    "blank line after each": text_of(SHEET, lineterminator="\r\r\n"),
    "all quoted": text_of(SHEET, quoting=csv.QUOTE_ALL),
    "stray spaces": text_of(SHEET).replace(",", " , "),
    "trailing commas": text_of(SHEET).replace("\n", ",\n"),
    "thousands": text_of(respelled("{:,}".format)),
    "thousands between tabs": text_of(respelled("{:,}".format), "\t"),
    "decimal commas": text_of(respelled(european), ";"),
    "quoted decimal commas": text_of(respelled(european)),
    "percent signs": text_of(respelled("{}%".format)),
    "exponents": text_of(respelled("{:E}".format)),
    "decomposed hangul": unicodedata.normalize("NFD", text_of(SHEET)),
    "blank rows and columns": text_of([[""] * 7, *(["", *r[:2], "", *r[2:]] for r in SHEET), [""] * 7]),
    "title and unit": "1학기 성적, 최종\n\n(단위: 점)\n" + text_of(SHEET),
    "title between spaces": "2024년 1학기 성적\n" + text_of(SHEET, " ") + "자료: 학사 시스템\n",
    "excel separator line": "sep=;\n" + text_of(SHEET, ";"),
    "details above": "과목,통계학\n인원,12\n\n" + text_of(SHEET),
    "group row above": "학생,,점수,,기타\n" + text_of(SHEET),
    "footnotes": text_of(SHEET) + "\n※ 결시자 제외\n자료: 학사 시스템, 2024, 표 3\n",
    "count below": text_of(SHEET) + "\n출력,2024\n",
    "header repeated": text_of([*SHEET[:7], SHEET[0], *SHEET[7:]]),
}


@pytest.fixture
def clean(saved):
    return read(saved(SHEET, "clean.csv"), label="학과")


def test_the_clean_file(clean):
    assert (clean.name, clean.source) == ("clean.csv", "file")
    assert clean.values.T.tolist() == [MIDTERM, FINAL, INCOME]
    assert [clean.label.levels[code] for code in clean.label.codes] == MAJORS
    assert clean.identifiers == {"이름": STUDENTS}
    assert clean.positions.tolist() == list(range(1, 13))


@pytest.mark.parametrize("way", TEXTS)
def test_text_layouts(way, saved, clean):
    assert_same(read(saved(TEXTS[way]), label="학과"), clean)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_encodings(encoding, saved, clean):
    assert_same(read(saved(SHEET, encoding=encoding), label="학과"), clean)


def test_western_encoding(saved):
    assert names(read(saved(table(Größe=MIDTERM, Höhe=FINAL), encoding="cp1252"))) == ["Größe", "Höhe"]


def test_gzip(saved, clean):
    assert_same(read(saved(gzip.compress(text_of(SHEET).encode()), "table.csv.gz"), label="학과"), clean)


@pytest.mark.parametrize("rows", [SHEET, respelled("{:,}".format), [["성적표"], [], *SHEET, ["※ 끝"]]])
@pytest.mark.parametrize("corner", [(0, 0), (3, 2)])
def test_xlsx(rows, corner, workbook, clean):
    assert_same(read(workbook(corner, 성적=rows), label="학과"), clean)


def test_ods(tmp_path, clean):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in SHEET)
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr(
            "content.xml", f'<office:body><table:table table:name="a">{rows}</table:table></office:body>'
        )
    assert_same(read(tmp_path / "book.ods", label="학과"), clean)


@pytest.mark.parametrize("dtype", [None, object, str])
def test_dataframe(dtype, clean):
    assert_same(read(pd.DataFrame(SHEET[1:], columns=SHEET[0], dtype=dtype), label="학과"), clean)


def test_sheets(workbook):
    path = workbook(cover=[["Read me"]], first=table(a=MIDTERM), second=table(b=FINAL))
    assert names(read(path)) == ["a"]
    assert counts(read(path)) == {"other-sheets": 2}
    assert names(read(path, sheet="Second")) == names(read(path, sheet=3)) == ["b"]


def test_cells_merged_down_and_dates(workbook):
    rows = table(region=[""] * 12, day=[date(2024, 3, day) for day in range(1, 13)], size=MIDTERM)
    shifted = [(2, 1, 7, 1, "north"), (8, 1, 13, 1, "south")]
    dataset = read(workbook((1, 1), shifted, data=rows))
    assert dataset.descriptors[0].codes.tolist() == [0] * 6 + [1] * 6
    assert reasons(dataset) == {"region": "category", "day": "date"}


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_survive_random_spellings(seed, saved):
    random = np.random.default_rng(seed)
    values = random.normal(0, 10.0 ** random.integers(0, 6), random.integers((10, 2), (30, 7))).round(2)
    header = [f"x{place}" for place in range(values.shape[1])]
    spell = random.choice([str, "{:,}".format, european, "{:+.2f}".format])
    rows = respelled(spell, [header] * random.integers(2) + values.tolist())
    text = text_of(rows, random.choice(list(",;\t ")), lineterminator=random.choice(["\n", "\r\n"]))
    path = saved(random.choice(["", "Survey\n\n"]) + text, encoding=random.choice(["utf-8", "utf-16"]))
    np.testing.assert_array_equal(read(path).values, values)


class TestLongFiles:
    """Past its head a file goes through pandas' parser, which must make no difference."""

    @pytest.fixture(autouse=True)
    def short_head(self, monkeypatch):
        monkeypatch.setattr(delimited, "_HEAD_CELLS", 1)
        monkeypatch.setattr(delimited, "_BLOCK_CELLS", 200)

    @staticmethod
    def rows():
        numbers = [f"{number:06}" for number in range(240)]
        return table(serial=numbers, major=MAJORS * 20, final=FINAL * 20, income=INCOME * 20)

    @pytest.mark.parametrize(
        ("spell", "delimiter"), [(str, ","), (str, " "), (european, ";"), ("{:,}".format, "\t")]
    )
    def test_values(self, spell, delimiter, saved):
        dataset = read(saved(text_of(respelled(spell, self.rows()), delimiter) + "\nSource: survey\n"))
        assert dataset.values.T.tolist() == [FINAL * 20, INCOME * 20]
        assert dataset.identifiers["serial"][-1] == "000239"

    def test_a_late_word_and_total(self, saved):
        rows = [*self.rows(), ["Total", "", 1, 2]]
        rows[200][2] = "oops"
        dataset = read(saved(rows))
        assert counts(dataset) == {"total-rows": 1, "stray-words": 1, "filled-cells": 1}
        assert column(dataset, "final")[200:] == (FINAL * 20)[200:]

    @pytest.mark.parametrize("row", [100, 140, 200])
    @pytest.mark.parametrize("extra", [[1], [1, 2, 3]])
    def test_a_late_long_row(self, row, extra, saved):
        rows = self.rows()
        rows[row] += extra
        with pytest.raises(InputError, match=f"row {row + 1} has more cells"):
            read(saved(rows))


def test_a_few_typographic_minus_signs_in_plain_utf8(saved):
    rows = "".join(f"{at * 7 % 23},{at * 5 % 19}\n" for at in range(2, 22))
    assert column(read(saved(f"a,b\n−1.5,2\n{rows}")), "a")[0] == -1.5
