"""Headers, numbers, totals and gaps."""

import numpy as np
import pandas as pd
import pytest
from data.samples import (
    FINAL,
    INCOME,
    MAJORS,
    MIDTERM,
    STUDENTS,
    column,
    counts,
    marks,
    names,
    read,
    reasons,
    table,
    text_of,
)

BODY = table(a=STUDENTS, b=MIDTERM, c=FINAL, d=INCOME, e=MIDTERM[::-1])[1:]
DISTRICTS = [f"제{number}구" for number in range(1, 13)]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("", ["column 2", "column 3", "column 4", "column 5"]),
        (",a,b,a,\n", ["a", "b", "a (2)", "column 5"]),
        ("city,2019,2020,2021,2022\n", ["2019", "2020", "2021", "2022"]),
        ("who,1,2,3,4\n", ["1", "2", "3", "4"]),
        ("id,400.5,410,419.5,431\n", ["400.5", "410", "419.5", "431"]),
        ("이름,중간,,기말,\n,국어,영어,국어,영어\n", ["중간 국어", "중간 영어", "기말 국어", "기말 영어"]),
        (",중간,,기말,\n이름,국어,영어,국어,영어\n", ["중간 국어", "중간 영어", "기말 국어", "기말 영어"]),
        ("구분,2022,2022,2023,2023\n구분,남,여,남,여\n", ["2022 남", "2022 여", "2023 남", "2023 여"]),
        ("구분,2023,2023,2023,2023\n구분,가,나,다,라\n", ["가", "나", "다", "라"]),
        ("구분,2022.01,2022.02,2022.03,2022.04\n", ["2022.01", "2022.02", "2022.03", "2022.04"]),
        ("이름,시험,,과제,출석\n,중간,기말,,\n", ["시험 중간", "시험 기말", "과제", "출석"]),
        ("이름,퀴즈,,,\n,1,2,3,4\n", ["1", "2", "3", "4"]),
        ("동,가,가,가,나\n동,ㄱ,ㄴ,ㄴ,ㄱ\n동,ㄱ,남,여,ㄱ\n", ["가 ㄱ", "가 ㄴ 남", "가 ㄴ 여", "나 ㄱ"]),
        ("who,height,mass,pay,rank\n-,cm,(kg),$,-\n", ["height (cm)", "mass (kg)", "pay ($)", "rank"]),
        ("동,10대,20대,30대,40대\n", ["10대", "20대", "30대", "40대"]),
        ("who,Q1,Q2,Q3,Q4\nWho?,How big?,How old?,How far?,How dear?\n", ["Q1", "Q2", "Q3", "Q4"]),
        ('who,"mid\nterm",b,c,d\n', ["mid term", "b", "c", "d"]),
    ],
)
def test_headers(header, expected, saved):
    dataset = read(saved(header + text_of(BODY)))
    assert names(dataset) == expected
    assert dataset.values.tolist() == [row[1:] for row in BODY]
    assert dataset.notes == ()


@pytest.mark.parametrize("index", [True, False])
def test_pandas_export_of_an_array(index, saved):
    values = np.array(table()[1:])
    dataset = read(saved(pd.DataFrame(values).to_csv(index=index)))
    assert names(dataset) == ["0", "1", "2"]
    np.testing.assert_array_equal(dataset.values, values)


def test_a_first_row_that_happens_to_count_is_data(saved):
    answers = np.random.default_rng(0).integers(1, 6, (20, 3)).tolist()
    assert read(saved([[1, 2, 3], *answers])).rows == 21


@pytest.mark.parametrize("delimiter", [" ", "\t", ","])
def test_r_leaves_no_header_above_row_names(delimiter, saved):
    header, *rows = table()
    dataset = read(saved(text_of([header, *([n, *row] for n, row in enumerate(rows, 1))], delimiter)))
    assert names(dataset) == header
    assert column(dataset, "midterm") == MIDTERM


def test_numpy_savetxt(tmp_path):
    np.savetxt(tmp_path / "values.txt", table()[1:], header="a b c")
    assert column(read(tmp_path / "values.txt"), "b") == FINAL


@pytest.mark.parametrize("header", ["final\n", "final score\n", ""])
def test_one_column(header, saved):
    assert read(saved(header + "\n".join(map(str, FINAL)))).values.ravel().tolist() == FINAL


def test_one_column_with_decimal_commas(saved):
    assert column(read(saved("final\n" + "\n".join(map(str, FINAL)).replace(".", ","))), "final") == FINAL


def test_empty_last_cells_may_be_left_out(saved):
    rows = table()
    del rows[3][-1]
    assert counts(read(saved(rows))) == {"filled-cells": 1}


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,234.5", 1234.5),
        ("1 234", 1234),
        ("1'234'567", 1234567),
        ("12,34,567", 1234567),
        ("−3", -3),
        ("△3.5", -3.5),
        ("(1,200)", -1200),
        ("-$5", -5),
        ("₩1,000", 1000),
        ("85점", 85),
        ("12.5 %", 12.5),
        (".5", 0.5),
        ("１２", 12),
        ("7,5", 7.5),
    ],
)
def test_numbers_as_typed(cell, value, saved):
    assert column(read(saved(marks(x=[*INCOME[1:], cell]), encoding="utf-8-sig")), "x")[-1] == value


def test_three_decimals_are_settled_by_another_column(saved):
    rows = table(x=[f"1,{100 + mark}" for mark in MIDTERM], y=[str(mark).replace(".", ",") for mark in FINAL])
    assert column(read(saved(text_of(rows, ";"))), "x")[0] == 1.171


@pytest.mark.parametrize("separator", ",.")
def test_thousands_are_settled_by_smaller_numbers(separator, saved):
    rows = table(x=[f"{number:,}".replace(",", separator) for number in INCOME], y=MIDTERM)
    assert column(read(saved(text_of(rows, ";"))), "x") == INCOME


@pytest.mark.parametrize(
    ("cell", "notes"),
    [("", {}), ("NA", {}), ("#DIV/0!", {}), ("-", {"dash-missing": 1}), ("oops", {"stray-words": 1})],
)
@pytest.mark.parametrize("row", [1, 12])
def test_a_gap_takes_the_median(cell, notes, row, saved):
    rows = table()
    rows[row][0] = cell
    known = MIDTERM[: row - 1] + MIDTERM[row:]
    dataset = read(saved(rows))
    assert dataset.values[row - 1, 0] == np.median(known)
    assert dataset.features[0].mean == pytest.approx(np.mean(known))
    assert counts(dataset) == {"filled-cells": 1, **notes}


@pytest.mark.parametrize("cell", ["", "-", "결석", "자퇴"])
@pytest.mark.parametrize("row", [1, 5])
def test_a_row_without_values_is_dropped(cell, row, saved):
    rows = marks(name=STUDENTS)
    rows[row][1:] = [cell, cell]
    dataset = read(saved(rows))
    assert dataset.positions.tolist() == [place for place in range(1, 13) if place != row]
    assert (names(dataset), counts(dataset)) == (["midterm", "final"], {"empty-rows": 1})


@pytest.mark.parametrize("caption", ["합 계", "총계", "Grand Total", "평균", "1반 평균", "표준편차", "만점"])
@pytest.mark.parametrize(("row", "kept"), [(1, 12), (7, 13), (13, 12)])
def test_a_caption_alone_drops_only_the_first_or_last_row(caption, row, kept, saved):
    rows = marks(name=STUDENTS)
    rows.insert(row, [caption, 70, 70])
    assert read(saved(rows)).rows == kept


@pytest.mark.parametrize(
    ("caption", "statistic"),
    [("합 계", np.sum), ("Average:", np.mean), ("1반 평균", np.mean), ("SD", np.std), ("최고점", np.max)],
)
@pytest.mark.parametrize("row", [1, 7, 13])
def test_a_row_that_is_what_its_caption_claims_goes_anywhere(caption, statistic, row, saved):
    rows = marks(name=STUDENTS)
    rows.insert(row, [caption, round(statistic(MIDTERM), 1), round(statistic(FINAL), 2)])
    dataset = read(saved(rows))
    assert column(dataset, "midterm") == MIDTERM
    assert counts(dataset) == {"total-rows": 1}


def test_statistics_below_a_gap_under_a_numeric_column(saved):
    foot = [[], ["Mean", 74.4, 74.5], ["Max", max(MIDTERM), max(FINAL)], ["Min", min(MIDTERM), min(FINAL)]]
    dataset = read(saved(marks(no=range(1, 13)) + foot))
    assert (dataset.rows, counts(dataset)) == (12, {"total-rows": 3})


@pytest.mark.parametrize("caption", ["", "서울시"])
def test_a_total_row_is_known_by_its_sums(caption, saved):
    assert read(saved([*marks(district=DISTRICTS), [caption, sum(MIDTERM), sum(FINAL)]])).rows == 12


@pytest.mark.parametrize(
    "cells",
    [
        ["Good", "Average", "Poor"] * 4,
        ["Total", "Partial", "Annular"] * 4,
        ["전체", "12세", "성인"] * 4,
        ["계"] * 12,
        [*STUDENTS[1:], "Max"],
    ],
)
def test_values_that_sound_like_summaries_stay(cells, saved):
    assert read(saved(marks(kind=cells))).rows == 12


def test_a_dash_is_zero_where_the_total_row_says_so(saved):
    rows = marks(district=DISTRICTS, parks=["-", *INCOME[1:]])
    rows.insert(1, ["소계", sum(INCOME[1:]), sum(MIDTERM), sum(FINAL)])
    dataset = read(saved(rows))
    assert column(dataset, "parks") == [0, *INCOME[1:]]
    assert counts(dataset) == {"total-rows": 1, "dash-zero": 1}


def test_a_dash_is_zero_where_the_total_column_says_so(saved):
    parks = [0] * 8 + INCOME[8:]
    rows = marks(합계=np.sum([parks, MIDTERM, FINAL], axis=0), parks=[count or "-" for count in parks])
    dataset = read(saved(rows))
    assert column(dataset, "parks") == parks
    assert reasons(dataset) == {"합계": "total"}


def test_an_average_row_leaves_a_dash_missing(saved):
    rows = marks(name=STUDENTS, quiz=["-", *INCOME[1:]])
    dataset = read(saved([*rows, ["평균", np.mean(INCOME[1:]), np.mean(MIDTERM), np.mean(FINAL)]]))
    assert counts(dataset)["dash-missing"] == 1


@pytest.mark.parametrize(
    ("name", "weights"),
    [("총점", (1, 1)), ("Total (100)", (0.4, 0.6)), ("평균", (0.5, 0.5)), ("totalScore", (1, 1))],
)
def test_total_columns(name, weights, saved):
    total = np.dot(weights, [MIDTERM, FINAL]).round(1)
    assert reasons(read(saved(marks(**{name: total})))) == {name: "total"}


def test_an_exact_sum_needs_no_name(saved):
    rows = table(people=np.add(MIDTERM, INCOME), men=MIDTERM, women=INCOME)
    assert reasons(read(saved(rows))) == {"people": "total"}


def test_a_total_without_its_parts_is_a_measurement(saved):
    assert reasons(read(saved(marks(**{"total sulfur": INCOME})))) == {}


def test_an_official_table_with_subtotals(saved):
    firms = np.random.default_rng(1).integers(0, 9, (12, 4))

    def line(district, area, row):
        return [district, area, row[0] + row[2], row[1] + row[3], *(count or "-" for count in row)]

    rows = [
        ["자치구", "동", "합계", "합계", "제조업", "제조업", "건설업", "건설업"],
        ["자치구", "동", *["업체", "인원"] * 3],
        line("합계", "합계", firms.sum(axis=0)),
    ]
    for district, block in zip(MAJORS, firms.reshape(3, 4, 4), strict=False):
        rows.append(line(district, "소계", block.sum(axis=0)))
        rows += [line(district, f"{district}{place}동", row) for place, row in enumerate(block)]
    dataset = read(saved(text_of(rows, "\t")))
    np.testing.assert_array_equal(dataset.values, firms)
    assert names(dataset) == ["제조업 업체", "제조업 인원", "건설업 업체", "건설업 인원"]
