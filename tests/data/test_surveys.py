"""Ordered scales, missing codes, and what a file declares."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import rdata
from data.samples import FINAL, MIDTERM, column, counts, marks, names, read, reasons, table

SCALES = [
    "전혀 그렇지 않다/그렇지 않다/보통이다/그렇다/매우 그렇다",
    "전혀 그렇지 않다/별로 그렇지 않다/보통/그런 편이다/매우 그렇다",
    "매우 불만족/불만족/만족/매우 만족",
    "매우 불만족/불만족/약간 불만족/보통/약간 만족/만족/매우 만족",
    "전혀 동의하지 않는다/동의하지 않는다/보통이다/동의한다/매우 동의한다",
    "매우 반대/반대/중립/찬성/매우 찬성",
    "전혀 유익하지 않았다/유익하지 않았다/보통이었다/유익했다/매우 유익했다",
    "전혀 안 한다/거의 안 한다/가끔 한다/자주 한다/항상 한다",
    "전혀 없다/가끔/자주/매우 자주",
    "Strongly disagree/Disagree/Neither agree nor disagree/Agree/Strongly agree",
    "Strongly Disagree/Disagree/Slightly Disagree/Slightly Agree/Agree/Strongly Agree",
    "Very dissatisfied/Somewhat dissatisfied/Neutral/Somewhat satisfied/Very satisfied",
    "Not at all useful/Not very useful/Somewhat useful/Very useful",
    "Not at all satisfied/Slightly satisfied/Moderately satisfied/Very satisfied/Extremely satisfied",
    "Never/Rarely/Sometimes/Often/Always",
    "Never/Monthly/Weekly/Daily",
    "1 (전혀 아니다)/2/3/4/5 (매우 그렇다)",
    "1 - Awful/2/3/4/5/6/7 - Splendid",
    "① 매우 불만/② 불만/③ 보통/④ 만족/⑤ 매우 만족",
    "전혀 아니다(1점)/아니다(2점)/보통(3점)/그렇다(4점)/매우 그렇다(5점)",
]


@pytest.mark.parametrize("scale", SCALES)
def test_answers_in_words_are_their_points(scale, saved):
    words = np.array(scale.split("/"))
    points = np.random.default_rng(0).integers(len(words), size=(3, 60))
    points[2] = points[2].clip(2)  # Nobody chose the lowest answers here.
    stamps = [f"2026/03/02 09:{at:02}:00 AM GMT+9" for at in range(60)]
    questions = ["I like it", "It is worth it", "Would do so again"]
    dataset = read(saved(table(Timestamp=stamps, **dict(zip(questions, words[points], strict=True)))))
    assert names(dataset) == questions
    np.testing.assert_array_equal(dataset.values.T, points + 1)


@pytest.mark.parametrize(
    "answers",
    [
        "1. 남자/2. 여자",
        "Poor/Average/Good/Excellent",
        "North/South/Union/Nottingham",
        "예/아니오/모름",
        "서울/부산/대구/불광",
    ],
)
def test_other_words_are_categories(answers, saved):
    assert reasons(read(saved(marks(x=(answers.split("/") * 6)[:12])))) == {"x": "category"}


def test_no_answer_is_missing_and_categorical_overrides(saved):
    path = saved(marks(x=[*SCALES[0].split("/"), "잘 모르겠다"] * 2))
    assert (read(path).features[0].mean, counts(read(path))) == (3, {"scales": 1, "filled-cells": 2})
    assert reasons(read(path, categorical="x")) == {"x": "category"}


@pytest.mark.parametrize(
    ("cells", "code", "is_missing"),
    [
        (FINAL, -999, True),
        (FINAL, 9999, True),
        (FINAL, -99.9, True),
        ([1, 2, 3, 4, 5, 3] * 2, 99, True),
        ([1, 2, 3, 4, 5, 3] * 2, 9, True),
        ([1, 2, 3, 4, 5, 3] * 2, -1, True),
        (MIDTERM, 99, False),
        ([0, 1, 2, 4] * 3, 9, False),
        (np.arange(12) * 7 % 12, -1, False),
        (FINAL, 1234, False),
    ],
)
def test_a_code_far_outside_the_scale(cells, code, is_missing, saved):
    path = saved(marks(x=[*cells[:5], code, *cells[6:]]))
    assert (code not in column(read(path), "x")) == is_missing
    assert code in column(read(path, keep_codes=True), "x")
    assert code not in column(read(path, missing=f"{code},?"), "x")


def test_a_platforms_own_columns(saved):
    points = np.random.default_rng(0).integers(1, 6, (2, 12))
    rows = table(Start=["2026-04-01 10:00"] * 12, Seconds=MIDTERM, Lat=FINAL, Q1=points[0], Q2=points[1])
    rows[1:1] = [[f"About {name}" for name in rows[0]], [f'{{"ImportId":"{name}"}}' for name in rows[0]]]
    assert reasons(read(saved(rows))) == {"Start": "date", "Seconds": "bookkeeping", "Lat": "bookkeeping"}


def test_header_rows_and_decimal(saved):
    path = saved("a;b\nc;d\n" + "".join(f"1.{100 + mark};{mark}\n" for mark in MIDTERM))
    assert column(read(path, header_rows=2, decimal="comma"), "a")[0] == 1171
    assert read(saved([[10, 20, 30], *table()[1:]]), header_rows=1).rows == 12
    assert read(saved([[2020, 2021, 2022], *table()[1:]]), header_rows=0).rows == 13


@pytest.mark.parametrize("suffix", ["sav", "dta"])
def test_declared_labels_and_missing_codes_win(suffix, tmp_path):
    frame = pd.DataFrame({"x": FINAL, "v1": [1, 2, 3, 4, 5, 6] * 2, "v2": [10, 20, 30] * 4})
    labels = {"v1": dict(enumerate([*SCALES[9].split("/"), "Skipped"], 1)), "v2": {10: "a", 20: "b", 30: "c"}}
    path = tmp_path / f"survey.{suffix}"
    if suffix == "sav":
        pyreadstat.write_sav(frame, path, variable_value_labels=labels, missing_ranges={"v1": [6]})
    else:
        pyreadstat.write_dta(frame.assign(v1=frame.v1.replace(6, np.nan)), path, variable_value_labels=labels)
    dataset = read(path)
    assert (names(dataset), dataset.features[1].mean) == (["x", "v1"], 3)
    assert dataset.descriptors[0].levels == ("a", "b", "c")


def test_r_factors(tmp_path):
    size = pd.Categorical(["S", "L", "M"] * 4, ["S", "M", "L"], ordered=True)
    frame = pd.DataFrame({"x": FINAL, "size": size, "gear": pd.Categorical(["3", "40", "500"] * 4)})
    assert column(read(frame), "size")[:3] == [1, 3, 2]
    rdata.write_rds(tmp_path / "t.rds", frame.drop(columns="size"))
    assert reasons(read(tmp_path / "t.rds")) == {"gear": "code"}


@pytest.mark.parametrize(
    "scale",
    [
        "매우 적다/적다/보통/많다/매우 많다",
        "전혀 도움이 안 됨/도움이 안 됨/보통/도움이 됨/매우 도움이 됨",
        "전혀 그렇지 않다/조금 그렇다/보통이다/상당히 그렇다/매우 그렇다",
        "전혀 아니다/약간 그렇다/상당히 그렇다/매우 그렇다",
        "Disagree strongly/Disagree a little/Neither agree nor disagree/Agree a little/Agree strongly",
        "Strongly disagree/Disagree/Uncertain/Agree/Strongly agree",
        "Not important/Slightly important/Moderately important/Important/Very important",
        "Not at all/A little/Somewhat/Quite a bit/Very much",
        "Not at all clear/Not so clear/Somewhat clear/Very clear/Extremely clear",
        "Very low/Low/Medium/High/Very high",
        "Never/Almost never/Sometimes/Fairly often/Very often",
        "Never/Sometimes/About half the time/Most of the time/Always",
        "Strongly disagree/2/3/Neutral/5/6/Strongly agree",
        "전혀 아니다/2/3/4/매우 그렇다",
        "1전혀 아니다/2/3/4/5매우 그렇다",
    ],
)
def test_each_answer_has_a_point_of_its_own(scale, saved):
    words = scale.split("/")
    points = np.arange(12) % len(words)
    assert column(read(saved(marks(x=[words[at] for at in points]))), "x") == list(points + 1)


@pytest.mark.parametrize(
    ("answers", "points"),
    [
        ("Rarely/Sometimes/Often/Always", [2, 3, 4, 5]),
        ("Slightly sure/Moderately sure/Very sure/Extremely sure", [2, 3, 4, 5]),
        ("Strongly disagree/Disagree/Neutral/Somewhat agree/Agree/Strongly agree", [1, 2, 4, 5, 6, 7]),
    ],
)
def test_an_answer_that_nobody_chose_keeps_its_place(answers, points, saved):
    assert column(read(saved(marks(x=(answers.split("/") * 3)[:12]))), "x") == (points * 3)[:12]


def test_opposites_that_are_not_understood_stay_categories(saved):
    answers = ["Very cold", "Cold", "Neutral", "Hot", "Very hot", "Hot"]
    assert reasons(read(saved(marks(x=answers * 2)))) == {"x": "category"}


def test_one_negative_code_far_below_the_marks(saved):
    assert -1 not in column(read(saved(marks(x=[*FINAL[1:], -1]))), "x")


def test_a_named_question_before_the_numbered_ones(saved):
    points = np.random.default_rng(0).integers(1, 6, (2, 12))
    rows = table(Start=["2026-04-01 10:00"] * 12, Duration=MIDTERM, trust=points[0], Q2=points[1])
    rows.insert(1, [f"About {name}" for name in rows[0]])
    rows.insert(2, [f'{{"ImportId":"{name}"}}' for name in rows[0]])
    assert names(read(saved(rows))) == ["trust", "Q2"]


@pytest.mark.parametrize("scale", [SCALES[0], SCALES[9], SCALES[14], SCALES[18]])
@pytest.mark.parametrize("strays", [["그렇타"], ["해당 수업 안 들음"], ["agre", "good question"]])
def test_a_stray_text_is_a_gap_and_costs_no_question(scale, strays, saved):
    words = np.array(scale.split("/"), object)
    points = np.random.default_rng(0).integers(1, len(words), size=(3, 60))
    points[0, 9], points[2] = 0, points[2].clip(2)  # An answer that one row gave is no stray.
    answers = words[points]
    answers[0, : len(strays)] = strays
    dataset = read(saved(table(**dict(zip("abc", answers, strict=True)))))
    assert names(dataset) == ["a", "b", "c"]
    assert counts(dataset)["stray-words"] == len(strays)
    np.testing.assert_array_equal(dataset.values.T[:, len(strays) :], points[:, len(strays) :] + 1)
