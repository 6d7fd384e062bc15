"""What is clustered, the options that override it, and what is said about it."""

import numpy as np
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
)

from reportgen.data.dataset import MISSING
from reportgen.data.explanation import decisions


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("Id", INCOME, "identifier"),
        ("store_id", [1, 2, 3] * 4, "identifier"),
        ("customerID", INCOME, "identifier"),
        ("순 번", range(1, 13), "identifier"),
        ("Unnamed: 0", INCOME, "identifier"),
        ("x", range(12), "identifier"),
        ("행정구역코드", [11010 + 10 * place for place in range(12)], "identifier"),
        ("when", [f"2024-03-{day:02}" for day in range(1, 13)], "date"),
        ("when", ["2024. 3. 5.", "2024. 4. 15."] * 6, "date"),
        ("when", ["3/5/2024 9:30 AM", "4/15/2024 1:00 PM"] * 6, "date"),
        ("기준일", range(45001, 45013), "date"),
        ("same", [7] * 12, "constant"),
        ("sparse", [*INCOME[:5], *[""] * 7], "mostly-empty"),
        ("Target", [0, 1] * 6, "answer"),
        ("class", MAJORS, "answer"),
        ("major", MAJORS, "category"),
        ("passed", [True, False] * 6, "category"),
        ("district", ["강남구", "강동구", "서초구", "성동구", "노원구", "마포구"] * 2, "category"),
        ("province", ["경기도", "강원도", "제주도"] * 4, "category"),
        ("animal", ["고양이", "강아지", "오소리"] * 4, "category"),
        ("rating", ["Very Good", "Not Bad"] * 6, "category"),
        ("year", [2007, 2008, 2009] * 4, "code"),
        ("반", [1, 2] * 6, "code"),
        ("비고", ["", "병결"] * 6, "text"),
        ("reply", [f"I would say it was {mark} out of 100" for mark in MIDTERM], "text"),
        ("학 번", INCOME, "identifier"),
        ("1. 귀하의 사번을 적어 주세요.", INCOME, "identifier"),
        ("What is your student number?", INCOME, "identifier"),
        ("매장ID", INCOME, "identifier"),
        ("order_key", INCOME, "identifier"),
        ("No.", range(101, 113), "identifier"),
        ("자리", [20100 + 100 * (at % 3) + 3 * at for at in range(12)], "identifier"),
        ("t", range(45001, 45085, 7), "date"),
        ("거주 지역", [1, 5, 3, 2] * 3, "code"),
        ("Outlet", [1, 2, 3] * 4, "code"),
        ("rooms", [1, 2, 3] * 4, None),
        ("자녀수", [1, 2, 3] * 4, None),
        ("smoker", [0, 1] * 6, None),
        ("NO", MIDTERM, None),
        ("예산", [10**12 + 7**14 * mark % 10**12 for mark in MIDTERM], None),
        ("How often do you lose your ID?", [0, 1, 4] * 4, None),
        ("income", sorted(INCOME), None),
        ("age", range(20, 32), None),
        ("price index", INCOME, None),
        ("number of rooms", MIDTERM, None),
        ("students", MIDTERM, None),
        ("2024년", INCOME, None),
        ("paid", INCOME, None),
        ("large", [10**8 + amount for amount in INCOME], None),
    ],
)
def test_roles(name, cells, reason, saved):
    assert reasons(read(saved(marks(**{name: cells})))).get(name) == reason


def test_labels_ignore_case_and_spaces(saved):
    dataset = read(
        saved(marks(Kind=["Cat", "cat ", "Cat", "big dog", "Big  Dog", "big dog"] * 2)), label="kind"
    )
    assert dataset.label.levels == ("big dog", "Cat")
    assert dataset.label.codes.tolist() == [1, 1, 1, 0, 0, 0] * 2


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["10.0", "2", "-1", "2.0"], ("-1", "2", "10")),
        (["type10", "type2", "None", "type2"], ("None", "type2", "type10")),
        (["+", "-"] * 2, ("+", "-")),
        (["<b>", "$$", "=1+1", "{{7*7}}"], ("$$", "<b>", "=1+1", "{{7*7}}")),
    ],
)
def test_levels(cells, levels, saved):
    assert read(saved(marks(kind=cells * 3)), label=1).label.levels == levels


def test_rows_without_a_label_stay(saved):
    dataset = read(saved(marks(major=["NA", *MAJORS[1:]])), label="major")
    assert dataset.label.codes[0] == MISSING
    assert counts(dataset) == {"unlabelled-rows": 1}


def test_one_class_is_no_label(saved):
    dataset = read(saved(marks(kind=["a"] * 12)), label="kind")
    assert (dataset.label, counts(dataset)) == (None, {"single-class": 12})


def test_a_column_called_name_may_hold_classes(saved):
    assert read(saved(marks(Name=["setosa", "virginica"] * 6)), label="name").label.levels == (
        "setosa",
        "virginica",
    )


def test_columns_overrides_the_roles(saved):
    dataset = read(saved(marks(target=INCOME, major=MAJORS)), columns="target, major, 3", weight={"major": 2})
    assert names(dataset) == ["target", "major=경영", "major=수학", "major=통계", "midterm"]
    assert column(dataset, "major=통계") == [1, 0, 0] * 4
    assert [feature.weight for feature in dataset.features] == [1, 2, 2, 2, 1]
    assert reasons(dataset) == {"final": "user"}


def test_exclude_also_removes_a_descriptor(saved):
    dataset = read(saved(marks(major=MAJORS)), exclude=["Major", 3])
    assert (names(dataset), dataset.descriptors) == (["midterm"], ())


def test_categories_are_encoded_when_nothing_is_numeric(saved):
    dataset = read(saved(table(name=STUDENTS, major=MAJORS, passed=["yes", "no"] * 6)))
    assert (dataset.values.shape, counts(dataset)) == ((12, 5), {"encoded": 2})


def test_pixels_stay_even_if_constant(saved):
    rows = table(id=range(12), label=[0, 1] * 6, p0=[0] * 12, p1=MIDTERM, p2=FINAL, p3=INCOME)
    dataset = read(saved(rows), image_shape="2x2")
    assert (names(dataset), dataset.image_shape) == (["p0", "p1", "p2", "p3"], (2, 2))


def test_more_columns_than_rows(saved):
    values = np.random.default_rng(0).integers(0, 50, (10, 300))
    np.testing.assert_array_equal(read(saved(values.tolist())).values, values)


def test_decisions(saved):
    rows = marks(name=STUDENTS, target=[0, 1] * 6, quiz=["oops", *INCOME[1:]])
    assert decisions(read(saved([*rows, ["Total", "", 1, 2, 3]]))) == [
        "clustering 12 rows by 'quiz', 'midterm', 'final'",
        "left out 'name': identifier or row number",
        "left out 'target': named like the answer; to score the clusters against it, pass --label 'target'",
        "dropped 1 row of totals or statistics; --keep-totals keeps them",
        "read text as missing in 1 cell of 'quiz'",
        "filled 1 empty cell with the column's median in 'quiz'",
        "the report shows no single rows or very small clusters; to show them, pass --id name",
    ]


def test_a_clean_table_needs_no_decision(saved):
    assert decisions(read(saved(table()), id="row")) == ["clustering 12 rows by 'midterm', 'final', 'income'"]
