"""What a column is: a number, an ordered scale, a category, a date, an identifier or text."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from reportgen.data import limits, people, vocabulary
from reportgen.data.columns.identifiers import COMPACT_DATE, mostly_match, names_people, numbers_identify
from reportgen.data.decisions import ColumnType
from reportgen.data.layout.table import Column, Table

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_CLOCK = (
    r"(오[전후] )?\d{1,2}:\d{2}(:\d{2}(\.\d+)?)?( ?[ap]m| 오[전후])?( ?(z|utc|gmt|[a-z]st)?([-+][\d:]+)?)"
)
_DAY = (
    r"\d{4} ?[-./년] ?\d{1,2}월?( ?[-./]? ?\d{1,2}[일.]?)?|\d{1,2}[-./]\d{1,2}[-./]\d{2}(\d{2})?"
    rf"|\d{{1,2}}월 ?\d{{1,2}}일|(\d{{1,2}}[- ])?{_MONTH}\.?[- ](\d{{1,2}},? )?\d{{2,4}}"
)
_DATE = re.compile(rf"({_DAY})([ t]{_CLOCK})?|{_CLOCK}", re.IGNORECASE)
_SENTENCE_WORDS = 5
# A spreadsheet's day numbers for 1982 to 2050.
_FIRST_DAY, _LAST_DAY = 30_000, 55_000
_MAX_CODE = 20
_BATTERY_COLUMNS = 3


@dataclass(frozen=True)
class Typed:
    """A column's type, and the evidence for it. The evidence never quotes a cell."""

    type: ColumnType
    why: str


def column_types(table: Table, categorical: set[str]) -> dict[str, Typed]:
    """What the user says comes first, then what the file declares, then the values, then the header."""
    tops = Counter(column.values[-1] for column in table.columns if _is_coded(column))
    has_measurements = sum(column.is_numeric and column.distinct > 9 for column in table.columns) > 1
    types = {}
    for column, following in zip(table.columns, (*table.columns[1:], None), strict=True):
        if column.name in categorical:
            typed = Typed("category", "named in --categorical")
        elif column.position == 0:
            typed = Typed("identifier", "the frame's index")
        elif column.cells.declared == "date":
            typed = Typed("date", "stored as dates")
        elif column.cells.declared == "scale":
            typed = Typed("scale", "ordered answers, clustered as their points")
        elif column.is_numeric:
            typed = _type_of_numbers(column, following)
        else:
            typed = _type_of_text(column)
        if typed.type == "number" and not column.cells.declared and _is_coded(column):
            typed = _type_of_codes(column, tops[column.values[-1]], has_measurements)
        types[column.name] = typed
    return types


def _type_of_text(column: Column) -> Typed:
    if not column.distinct:
        return Typed("category", "no values")
    if names_people(column):
        return Typed("identifier", "people's names, numbers or addresses")
    if mostly_match(_DATE, column) or vocabulary.DATE.fullmatch(column.subject):
        return Typed("date", "dates or times")
    sentences = np.mean([len(text.split()) for text in column.sample]) >= _SENTENCE_WORDS
    varied = column.share_distinct > 0.5 or column.distinct > limits.MAX_CLASSES
    if vocabulary.FREE_TEXT.fullmatch(column.subject) or (sentences and varied):
        return Typed("text", "free text")
    # Many values with two or three rows each are people who took a test twice, more likely than groups.
    if (
        varied
        or people.could_be_people(column.sample)
        or (column.distinct > 8 and column.share_distinct > 0.25)
    ):
        return Typed("identifier", "text that seldom repeats")
    if vocabulary.IDENTIFIER.fullmatch(column.subject) or vocabulary.NAME.fullmatch(column.subject):
        return Typed("identifier", "text under an identifier's header")
    return Typed("category", f"text with {column.distinct} values")


def _type_of_numbers(column: Column, following: Column | None) -> Typed:
    values, subject = column.values, column.subject
    # Cells that hold only infinity have no value to go by.
    if not len(values):
        return Typed("number", "numbers")
    if vocabulary.DATE.fullmatch(subject) and values[0] >= 100:
        return Typed("date", "numbers under a date's header")
    if column.is_whole and (why := numbers_identify(column, following)):
        return Typed("identifier", why)
    if column.is_whole and (mostly_match(COMPACT_DATE, column) or _are_day_numbers(column)):
        return Typed("date", "dates written as numbers")
    are_years = vocabulary.YEAR.fullmatch(subject) and values[0] >= 1800 and values[-1] < 2200
    is_declared = column.cells.declared == "category"
    if not (is_declared or are_years or (column.is_whole and vocabulary.CODE.fullmatch(subject))):
        return Typed("number", "numbers")
    if column.distinct <= limits.MAX_CLASSES and column.share_distinct <= 0.9:
        return Typed("category", "declared by the file" if is_declared else "numbers under a code's header")
    return Typed("date", "years") if are_years else Typed("identifier", "codes that seldom repeat")


def _are_day_numbers(column: Column) -> bool:
    """Whether the numbers are a spreadsheet's dates, a day, a week or a month apart."""
    steps = np.diff(column.values)
    is_regular = np.isin(steps, (1, 3, 7, 28, 29, 30, 31)).mean() >= 0.9
    is_sorted = (np.diff(column.numbers[column.present]) >= 0).mean() >= 0.9
    return bool(column.values[0] > _FIRST_DAY and column.values[-1] < _LAST_DAY and is_regular and is_sorted)


def _is_coded(column: Column) -> bool:
    """Whether a column holds a few small whole numbers, which may be codes, points or counts."""
    return (
        column.is_whole and column.distinct > 1 and column.values[0] >= 0 and column.values[-1] <= _MAX_CODE
    )


def _type_of_codes(column: Column, columns_alike: int, has_measurements: bool) -> Typed:
    """Counts start at 0, and points come in fives or sevens, or in batteries. What is left are codes."""
    top, from_one = column.values[-1], column.values[0] == 1
    span = f"{column.values[0]:.0f} to {top:.0f}"
    if vocabulary.KIND_OF.fullmatch(column.subject) and column.share_distinct < 0.5:
        return Typed("category", f"codes from {span} under a header that names a kind")
    if from_one and 4 <= top <= 7 and (columns_alike >= _BATTERY_COLUMNS or top in (5, 7)):
        return Typed("scale", f"points from {span}")
    is_unexplained = column.subject and not vocabulary.AMOUNT.fullmatch(column.subject)
    if from_one and top == column.distinct <= 4 and has_measurements and is_unexplained:
        return Typed("category", f"codes from {span} among measurements")
    return Typed("number", "numbers")
