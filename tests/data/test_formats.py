"""One table, saved in every way, is one Dataset."""

import csv
import gzip
import os
import unicodedata
from dataclasses import replace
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
    unit = "점" if way == "title and unit" else None
    assert_same(read(saved(TEXTS[way]), label="학과"), replace(clean, unit=unit))


@pytest.mark.parametrize(
    ("line", "unit"),
    [
        ("(단위 : 대, '24.12.31. 기준)", "대"),
        ("현황 [단위: 백만 원]", "백만 원"),
        ("(단위: 명, 1,000원)", None),
        ("(단위: 점, 담임 김가나)", None),
        ("단위: 점 김가나", None),
        ("조사 단위: 가구", None),
        ("Unit: kg", "kg"),
        ("단위 수업의 성적", None),
        ("Community: Seoul", None),
    ],
)
def test_only_the_unit_is_taken_from_above_the_header(line, unit, workbook):
    assert read(workbook(sheet=[["성적"], [line], *SHEET])).unit == unit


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


@pytest.mark.parametrize("row", [50, 140, 200])
@pytest.mark.parametrize("extra", [[1], [1, 2, 3]])
def test_a_late_long_row(row, extra, saved):
    rows = table(major=MAJORS * 20, final=FINAL * 20, income=INCOME * 20)
    rows[row] += extra
    with pytest.raises(InputError, match=f"row {row + 1} has more cells"):
        read(saved(rows))


@pytest.mark.parametrize("levels", [("A반", "B반"), ("①②③", "℃"), ("○", "×")])
def test_cp949_with_few_letters(levels, saved):
    rows = table(a=MIDTERM, b=FINAL, kind=levels * 6)
    assert set(read(saved(rows, encoding="cp949"), label="kind").label.levels) == set(levels)


def test_a_file_name_in_cp949_bytes(saved):
    assert read(saved(table(), os.fsdecode("성적.csv".encode("cp949")))).name == "성적.csv"


def test_aligned_columns_whose_names_hold_spaces(saved):
    places = [f"Port {'Upper ' * (at % 3)}Vale {at}a" for at in range(12)]
    text = "\n".join(f"{a:<30}{b:>8}{c:>8}" for a, b, c in table(place=places, x=MIDTERM, y=FINAL))
    assert read(saved(text)).identifiers == {"place": places}


def test_a_few_typographic_minus_signs_in_plain_utf8(saved):
    rows = "".join(f"{at * 7 % 23},{at * 5 % 19}\n" for at in range(2, 22))
    assert column(read(saved(f"a,b\n−1.5,2\n{rows}")), "a")[0] == -1.5
