"""Names and personal numbers end up in `identifiers` and nowhere else."""

from dataclasses import replace

import numpy as np
import pytest
from data.samples import INCOME, KOREAN_NAMES, MAJORS, MIDTERM, STUDENTS, marks, names, read, reasons, table
from PIL import Image

from reportgen.data.explanation import decisions
from reportgen.errors import InputError

PEOPLE = {
    "all different": KOREAN_NAMES,
    "namesakes": KOREAN_NAMES[:9] + KOREAN_NAMES[:3],
    "three people, four times": KOREAN_NAMES[::4] * 4,
    "masked": ["김*나", "박*다", "이*라"] * 4,
    "numbered": STUDENTS[:3] * 4,
    "western": ["John Doe", "Jane Doe", "Richard Roe"] * 4,
    "e-mail": ["a@example.org", "b@example.org"] * 6,
    "phone": ["010-0000-0001", "010-0000-0002"] * 6,
    "phone without dashes": [f"0100000{amount % 9973:04}" for amount in INCOME],
    "student number": [str(20210000 + amount % 9973) for amount in INCOME],
    "repeated student number": ["2021310045", "2022310101", "2023310007"] * 4,
    "padded number": [f"{amount:07}" for amount in INCOME],
}


def assert_hidden(dataset, cells):
    public = repr(replace(dataset, identifiers={}, neutral_names={})) + "".join(decisions(dataset))
    assert dataset.private
    assert not [cell for cell in cells if cell in public]


@pytest.mark.parametrize("kind", PEOPLE)
@pytest.mark.parametrize("header", [True, False])
def test_people_are_hidden_whatever_the_header(kind, header, saved):
    rows = marks(major=MAJORS, 항목=PEOPLE[kind])
    dataset = read(saved(rows if header else rows[1:]))
    assert list(dataset.identifiers.values()) == [PEOPLE[kind]]
    assert_hidden(dataset, PEOPLE[kind])


@pytest.mark.parametrize("kind", PEOPLE)
def test_people_cannot_be_classes(kind, saved):
    with pytest.raises(InputError, match="identifies people"):
        read(saved(marks(who=PEOPLE[kind])), label="who")


def test_people_cannot_be_encoded(saved):
    path = saved(table(who=KOREAN_NAMES[:3] * 4, major=MAJORS, passed=["yes", "no"] * 6))
    assert_hidden(read(path), KOREAN_NAMES)
    with pytest.raises(InputError, match="holds names"):
        read(path, columns="who")


@pytest.mark.parametrize(
    "cells", [["결석", "결석"], ["자퇴", "자퇴"], ["병가", "자퇴"], ["병가", 80], ["", ""]]
)
def test_an_absent_first_student_is_no_header(cells, saved):
    rows = marks(name=KOREAN_NAMES)[1:]
    rows[0][1:] = cells
    dataset = read(saved(rows))
    assert names(dataset) == ["column 2", "column 3"]
    assert_hidden(dataset, KOREAN_NAMES)


def test_the_first_row_of_a_text_only_file_is_no_header(saved):
    dataset = read(saved(table(a=KOREAN_NAMES, b=["철학", *MAJORS[1:]], c=["yes", "no"] * 6)[1:]))
    assert dataset.rows == 12
    assert_hidden(dataset, KOREAN_NAMES)


def test_any_number_before_the_names_is_an_identifier(saved):
    rows = marks(key_=[30100 + mark for mark in MIDTERM], name=STUDENTS)[1:]
    assert reasons(read(saved(rows))) == {"column 1": "identifier", "column 2": "identifier"}


@pytest.mark.parametrize("options", [{"exclude": "name"}, {"columns": "midterm"}])
def test_leaving_names_out_keeps_them_private(options, saved):
    dataset = read(saved(marks(name=STUDENTS)), **options)
    assert dataset.identifiers == {"name": STUDENTS}
    assert_hidden(dataset, STUDENTS)


def test_id_names_the_column_that_may_be_shown(saved):
    dataset = read(saved(marks(seat=INCOME, name=STUDENTS)), id="seat")
    assert (dataset.id_column, dataset.private) == ("seat", False)
    assert dataset.identifiers == {"seat": list(map(str, INCOME)), "name": STUDENTS}
    assert names(dataset) == ["midterm", "final"]


@pytest.mark.parametrize(
    ("options", "private"), [({}, True), ({"id": "major"}, True), ({"id": "row"}, False)]
)
def test_a_table_without_identifiers_is_private_too(options, private, saved):
    assert read(saved(marks(major=MAJORS)), **options).private == private


@pytest.mark.parametrize(
    ("people", "header"),
    [
        (KOREAN_NAMES, "{}"),
        (KOREAN_NAMES, "기여도 [{}]"),
        ([f"Zq{letter}x" for letter in "abcdefghijkl"], "{}"),
    ],
)
def test_people_in_headers_get_neutral_names(people, header, saved):
    ratings = np.random.default_rng(0).integers(1, 11, (12, 12))
    path = saved(
        table(rater=people, **{header.format(name): each for name, each in zip(people, ratings, strict=True)})
    )
    dataset = read(path, exclude=header.format(people[0]))
    assert names(dataset) == [f"column {position}" for position in range(3, 14)]
    assert_hidden(dataset, people)
    assert names(read(path, id="rater"))[0] == header.format(people[0])


def test_people_as_folders_get_neutral_names(tmp_path):
    for name in ("김가나", "박나다"):
        (tmp_path / name).mkdir()
        for shade in range(6):
            Image.new("L", (3, 3), 20 * shade).save(tmp_path / name / f"{shade}.png")
    assert read(tmp_path).label.levels == ("class 1", "class 2")
    assert read(tmp_path, id="row").label.levels == ("김가나", "박나다")
