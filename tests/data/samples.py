"""Small tables for the tests, and ways to look at what was read."""

import csv
import io
from dataclasses import asdict

import numpy as np

from reportgen.data import load
from reportgen.settings import Settings

ROWS = 12
MIDTERM = [71, 85, 62, 90, 55, 78, 93, 67, 81, 49, 74, 88]
FINAL = [68.5, 91.25, 57.0, 84.5, 61.75, 80.0, 97.5, 59.25, 77.0, 52.5, 70.75, 94.0]
INCOME = [1250, 980, 23400, 1875, 640, 15200, 3100, 720, 8850, 1010, 4475, 12030]
STUDENTS = [f"학생{number:02}" for number in range(1, ROWS + 1)]
# Common surnames joined to common syllables, in dictionary order.
KOREAN_NAMES = [surname + given for surname in "김박이" for given in ("가나", "나다", "다라", "라미")]
MAJORS = ["통계", "경영", "수학"] * 4


def table(**columns):
    """A header and rows. With no columns named, three that are plainly measurements."""
    columns = columns or {"midterm": MIDTERM, "final": FINAL, "income": INCOME}
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def marks(**first):
    """Some columns, followed by two of marks."""
    return table(**first, midterm=MIDTERM, final=FINAL)


def text_of(rows, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **{"lineterminator": "\n", **options}).writerows(rows)
    return text.getvalue()


def read(data, **options):
    return load(data, Settings(**options))


def names(dataset):
    return [feature.name for feature in dataset.features]


def column(dataset, name):
    return dataset.values[:, names(dataset).index(name)].tolist()


def reasons(dataset):
    return {excluded.name: excluded.reason for excluded in dataset.excluded}


def counts(dataset):
    return {note.kind: note.count for note in dataset.notes}


def assert_same(dataset, expected):
    """Everything but where the data came from."""
    origin = {"name": "", "source": "", "index": None, "path": None}
    np.testing.assert_equal(asdict(dataset) | origin, asdict(expected) | origin)
