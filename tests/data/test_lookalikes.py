"""Rows, columns and delimiters that resemble something else."""

import numpy as np
import pandas as pd
import pytest
from data.samples import FINAL, MAJORS, MIDTERM, column, marks, names, read, reasons, table

PLACES = ["New York", "Ohio", "North West Bay", "Area 51", *(f"Elm {letter}" for letter in "ABCDEFGH")]


@pytest.mark.parametrize(
    ("header", "cells", "reason"),
    [
        ("Chick", np.arange(36) // 3 + 1, "identifier"),
        ("t", np.arange(36) + 1, "identifier"),
        ("month", np.arange(36) // 3 + 1, "code"),
        ("age", np.arange(36) // 3 + 20, None),
        ("rating", np.arange(36) // 4 + 1, None),
        ("SID", 3_030_000_000 + np.arange(36) * 7919 % 10_000, "identifier"),
        ("Employee #", 31_000 + np.arange(36) * 7919 % 10_000, "identifier"),
        ("paid", 31_000 + np.arange(36) * 7919 % 10_000, None),
    ],
)
def test_numberings_after_the_first_column(header, cells, reason, saved):
    dataset = read(saved(table(midterm=MIDTERM * 3, final=FINAL * 3, **{header: cells})))
    assert reasons(dataset).get(header) == reason


def test_rising_codes_before_the_names_of_places(saved):
    assert names(read(saved(marks(A=range(11010, 11130, 10), place=PLACES)))) == ["midterm", "final"]


def test_a_header_that_is_also_an_excuse(saved):
    rows = table(major=MAJORS * 3, pace=["slow", "fast"] * 18, room=["a", "b"] * 18, absent=MIDTERM * 3)
    assert column(read(saved(rows)), "absent") == MIDTERM * 3


def test_a_last_row_that_starts_like_a_footnote(saved):
    rows = marks(user=[f"#u{at}" for at in range(12)], quiz=[*FINAL[:0:-1], "EX"])
    assert column(read(saved(rows)), "midterm") == MIDTERM


@pytest.mark.parametrize("has_index", [True, False])
def test_columns_one_space_apart(has_index, saved):
    frame = pd.DataFrame({"place": PLACES, "midterm": MIDTERM, "final": FINAL})
    if has_index:
        lines = [f"{'':14} midterm final", *(f"{a:14} {b:7} {c:5}" for a, b, c in frame.to_numpy())]
    else:
        lines = frame.to_string(index=False).split("\n")
    dataset = read(saved("\n".join(lines), "table.txt"))
    assert (column(dataset, "midterm"), column(dataset, "final")) == (MIDTERM, FINAL)


def test_remarks_of_many_lines(saved):
    remarks = [f"it was fine {at}" + "\nand so it went" * 11 for at in range(12)]
    assert column(read(saved(table(midterm=MIDTERM, remark=remarks, final=FINAL))), "final") == FINAL


def test_marks_out_of_a_maximum(saved):
    rows = marks(score=[f"{mark}.00 / 100" for mark in MIDTERM], bp=[f"1{mark} / {mark}" for mark in MIDTERM])
    dataset = read(saved(rows))
    assert (column(dataset, "score"), list(reasons(dataset))) == (MIDTERM, ["bp"])


def test_arff_dates_and_ranges(saved):
    head = "@relation r\n@attribute 'due date' DATE 'yyyy-MM-dd'\n@attribute date real [0, 99]\n@data\n"
    body = "".join(f"2026-03-{day:02},{mark}\n" for day, mark in enumerate(FINAL, 1))
    dataset = read(saved(head + body, "table.arff"))
    assert (column(dataset, "date"), reasons(dataset)) == (FINAL, {"due date": "date"})
