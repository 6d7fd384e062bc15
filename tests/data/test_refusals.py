"""Bad data gives one line that names the cause."""

import gzip

import numpy as np
import pandas as pd
import pytest
from data.samples import FINAL, INCOME, MAJORS, MIDTERM, STUDENTS, marks, read, table, text_of
from PIL import Image

from reportgen.data import limits
from reportgen.errors import InputError


def refusal(data, **options):
    with pytest.raises(InputError) as caught:
        read(data, **options)
    message = str(caught.value)
    assert "\n" not in message
    return message


THREE_DECIMALS = [f"1.{100 + mark}" for mark in MIDTERM]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("\n \n", "is empty"),
        (",,\n,,\n", "is empty"),
        ("a,b\n", "too few usable rows (0)"),
        (table()[:10], "too few usable rows (9)"),
        (table(a=[1, 2] * 6, b=[3, 4] * 6), "under 3 distinct rows"),
        (table(name=STUDENTS, same=[1] * 12), "no usable column ('name': identifier, 'same': constant)"),
        (marks(x=[*INCOME[1:], "-inf"]), "'x' has an infinite or overlarge value in data row 12"),
        (marks(x=["1 kg", "900 g"] * 6), "'x' mixes the units 'g' and 'kg'"),
        (text_of(table(x=THREE_DECIMALS, y=MIDTERM), ";"), "'1.171' in row 2 of column 'x'"),
        (marks(x=["1,5", "2.5", "1,250"] * 4), "'1,250' in row 4 of column 'x'"),
        (text_of(table()).replace("23400", "23,400"), "row 4 has more cells"),
        (text_of(table(), " ").replace(" 57.0", ""), "row 4 has fewer cells"),
        (text_of(marks(name=STUDENTS)).replace("학생11", '"학생11'), "quotation mark in row 12"),
        ([*table(), [], *table(a=MIDTERM, b=FINAL, c=INCOME)], "second table starts in row 15"),
        ([[10, 20, 30, 40], *table(a=MIDTERM, b=range(12), c=range(0, 60, 5), d=FINAL)[1:]], "--header-rows"),
        (bytes(range(256)) * 9, "damaged"),
        ([range(limits.MAX_COLUMNS + 1)] * 10, "5,001 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_bad_tables(content, cause, saved):
    assert cause in refusal(saved(content))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"label": "majr"}, "unknown --label column 'majr'; did you mean 'major'?"),
        ({"exclude": "9"}, "positions run from 1 to 3"),
        ({"weight": {"major": 2}}, "not clustered"),
        ({"label": "major", "columns": "major,final"}, "is the label"),
        ({"exclude": "1,2,3"}, "no usable column"),
        ({"image_shape": "2x2"}, "needs 4 columns, but there are 2"),
        ({"sheet": "a"}, "has no sheets"),
    ],
)
def test_bad_options(options, cause, saved):
    assert cause in refusal(saved(marks(major=MAJORS)), **options)


@pytest.mark.parametrize(
    "name",
    ["a.xlsx", "a.sav", "a.dta", "a.sas7bdat", "a.parquet", "a.arff", "a.ods", "a.gz", "a.npy", "a.npz"],
)
def test_damaged_files(name, saved):
    assert f"{name!r} is damaged" in refusal(saved(table(), name))


def test_a_truncated_gzip(saved):
    assert "damaged" in refusal(saved(gzip.compress(text_of(table()).encode())[:-20], "a.gz"))


def test_missing_files(tmp_path, saved):
    saved(table(), "grades.csv")
    assert "did you mean 'grades.csv'?" in refusal(tmp_path / "grade.csv")
    assert "did you mean 'digits'?" in refusal("digit")


def test_thousands_points_typed_among_real_numbers(workbook):
    cells = [amount if amount < 1000 else f"{amount / 1000:.3f}" for amount in INCOME]
    assert "'1.250' in row 2 of column 'x'" in refusal(workbook(a=table(x=cells)))


@pytest.mark.parametrize("row", [1, 6, 12])
def test_a_space_inside_a_cell_between_spaces(row, saved):
    text = text_of(table(name=STUDENTS, a=MAJORS, b=MAJORS, c=FINAL), " ")
    assert f"row {row + 1} has more cells" in refusal(saved(text.replace(STUDENTS[row - 1], "two words")))


def test_an_unknown_sheet(workbook):
    assert "did you mean 'marks'?" in refusal(workbook(marks=table()), sheet="mark")


def test_pickles_are_never_loaded(tmp_path, saved):
    objects = np.array([{}] * 12)
    np.save(tmp_path / "a.npy", objects)
    np.savez(tmp_path / "a.npz", objects)
    assert "objects" in refusal(tmp_path / "a.npy").lower()
    assert "object" in refusal(tmp_path / "a.npz").lower()
    assert ".pkl files are not read" in refusal(saved(b"x", "a.pkl"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (np.zeros((limits.MAX_ROWS + 1, 1)), "over 1,000,000 rows"),
        (np.broadcast_to(0.0, (100_000, 2_000)), "over 1 GB"),
        (np.zeros((12, 2, 2, 2, 2)), "has shape"),
        (np.zeros((12, 2), complex), "complex"),
        (np.full((12, 2), np.nan), "empty"),
        (pd.DataFrame(), "empty"),
        ([[1, 2], [3]], "differ in length"),
        (None, "cannot read a NoneType"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_objects(data, cause):
    assert cause in refusal(data)


def test_too_many_classes():
    frame = pd.DataFrame({"kind": [f"k{row % 101}" for row in range(505)], "x": np.sin(range(505))})
    assert "101 classes" in refusal(frame, label="kind")


def test_too_many_rows_in_a_file(saved):
    assert "over 1,000,000 rows" in refusal(saved(gzip.compress(b"1,2\n" * 3_000_000, 1), "a.gz"))


def test_the_unpacked_size_counts(monkeypatch, saved, workbook, tmp_path):
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)
    np.savez_compressed(tmp_path / "a.npz", np.zeros((100, 100)))
    for path in saved(gzip.compress(b"1" * 20_000), "a.gz"), workbook(a=table()), tmp_path / "a.npz":
        assert path.stat().st_size < limits.MAX_BYTES
        assert "over 1 GB once unpacked" in refusal(path)


def test_a_far_off_cell_in_a_sheet(workbook):
    assert "reaches cell XFD999999" in refusal(
        workbook(merged=[(999_998, 16_383, 999_999, 16_383, "x")], a=table())
    )


def test_bad_folders(tmp_path, saved):
    assert "holds no images" in refusal(tmp_path)
    saved(b"not a picture", "a.png")
    assert "'a.png' is damaged" in refusal(tmp_path)
    Image.new("1", (9000, 9000)).save(tmp_path / "a.png")
    assert "'a.png' is over 64 megapixels" in refusal(tmp_path)


@pytest.mark.parametrize("seed", range(60))
def test_mangled_text_is_read_or_refused(seed, saved):
    random = np.random.default_rng(seed)
    text = list(text_of(marks(name=STUDENTS, major=MAJORS), random.choice(list(",;\t "))))
    for place in random.integers(len(text), size=random.integers(1, 40)):
        text[place] = random.choice([*',;\t \n"-.(#', "", "계", "inf"])
    try:
        dataset = read(saved("".join(text)))
    except InputError as error:
        assert "\n" not in str(error) and "damaged or not what" not in str(error)
    else:
        assert np.isfinite(dataset.values).all()
        assert dataset.values.shape == (len(dataset.positions), len(dataset.features))
