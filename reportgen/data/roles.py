"""What a column is, going by its header and its values: a measurement, or a reason not to be one."""

import re

import numpy as np

from reportgen.arrays import Floats
from reportgen.data import limits, people, vocabulary
from reportgen.data.dataset import Reason
from reportgen.data.headers import own_name
from reportgen.data.table import Column

HIDDEN: tuple[Reason, ...] = ("identifier", "text")
DESCRIPTIVE: tuple[Reason, ...] = ("category", "code")

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_CLOCK = r"(오[전후] )?\d{1,2}:\d{2}(:\d{2}(\.\d+)?)?( ?[ap]m)?(z|[-+]\d{2}:?\d{2})?"
_DAY = (
    r"\d{4} ?[-./년] ?\d{1,2}월?( ?[-./]? ?\d{1,2}[일.]?)?|\d{1,2}[-./]\d{1,2}[-./]\d{2}(\d{2})?"
    rf"|\d{{1,2}}월 ?\d{{1,2}}일|(\d{{1,2}}[- ])?{_MONTH}\.?[- ](\d{{1,2}},? )?\d{{2,4}}"
)
_DATE = re.compile(rf"({_DAY})([ t]{_CLOCK})?|{_CLOCK}", re.IGNORECASE)
_COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
# A year of entry and a serial number; a mobile number, with or without its zero; a card or resident number.
_PERSONAL_NUMBER = re.compile(r"(19[89]|20[0-3])\d{4,7}|(0|\+?82)?10\d{8}|\d{13,}")
_ZERO_PADDED = re.compile(r"0\d+")
_SENTENCE_WORDS = 5


def role_of(column: Column, following: Column | None) -> Reason | None:
    """Why a column is no feature, or None if it is a measurement."""
    header = _header(column)
    if column.distinct == 0:
        return "mostly-empty"
    if column.position == 0:
        return "identifier"
    if vocabulary.ANSWER.fullmatch(header) and not names_people(column):
        return "answer"
    role = _role_of_numbers(column, following) if column.is_numeric else _role_of_text(column)
    if role in (*HIDDEN, "date"):
        return role
    return emptiness_of(column) or role


def emptiness_of(column: Column) -> Reason | None:
    """Why a column says too little to be used, if it does."""
    present = ~np.isnan(column.numbers) if column.is_numeric else column.present
    if present.mean() < 0.5:
        return "mostly-empty"
    return "constant" if column.distinct == 1 else None


def names_people(column: Column) -> bool:
    if column.is_numeric:
        return _match(_PERSONAL_NUMBER, column) and not _match(_COMPACT_DATE, column)
    header = _header(column)
    # "Name" also heads a few species, and "student" a yes or a no.
    many = column.distinct > column.present.sum() / 5 or people.could_be_people(column.sample)
    return (
        people.are_people(column.sample)
        or bool(vocabulary.NAME.fullmatch(header) and many)
        or bool(vocabulary.PERSON.fullmatch(header) and column.distinct > 2)
    )


def must_stay_hidden(column: Column) -> bool:
    """Whether showing a column's values as classes or categories would point to single people or rows."""
    return names_people(column) or (column.distinct > 2 and _share_distinct(column) > 0.8)


def _role_of_text(column: Column) -> Reason:
    header = _header(column)
    if names_people(column):
        return "identifier"
    if _match(_DATE, column) or vocabulary.DATE.fullmatch(header):
        return "date"
    sentences = np.mean([len(text.split()) for text in column.sample]) >= _SENTENCE_WORDS
    varied = _share_distinct(column) > 0.5 or column.distinct > limits.MAX_CLASSES
    if vocabulary.FREE_TEXT.fullmatch(header) or (sentences and varied):
        return "text"
    if varied or people.could_be_people(column.sample):
        return "identifier"
    # Many values with two or three rows each are people who took a test twice, more likely than groups.
    thin = column.distinct > 8 and _share_distinct(column) > 0.25
    named = any(pattern.fullmatch(header) for pattern in (vocabulary.IDENTIFIER, vocabulary.NAME))
    return "identifier" if thin or named else "category"


def _role_of_numbers(column: Column, following: Column | None) -> Reason | None:
    header = _header(column)
    numbers = column.numbers[np.isfinite(column.numbers)]
    whole = len(numbers) > 0 and bool((numbers % 1 == 0).all())
    if vocabulary.DATE.fullmatch(header):
        return "date"
    if whole and _identifies(column, numbers, following):
        return "identifier"
    if whole and _match(_COMPACT_DATE, column):
        return "date"
    years = vocabulary.YEAR.fullmatch(header) and ((numbers >= 1800) & (numbers < 2200)).all()
    if column.categorical or years or (whole and vocabulary.CODE.fullmatch(header)):
        many = column.distinct > limits.MAX_CLASSES or _share_distinct(column) > 0.9
        return "code" if not many else "date" if years else "identifier"
    return None


def _identifies(column: Column, numbers: Floats, following: Column | None) -> bool:
    """Whether whole numbers are row numbers, student numbers or the like. Differing is not enough."""
    header = _header(column)
    if vocabulary.IDENTIFIER.fullmatch(header):
        return True
    if numbers.min() < 0 or column.distinct < 3:
        return False
    distinct = _share_distinct(column) > 0.9
    steps = np.diff(numbers)
    first = column.position == 1
    # Deleted rows leave a few gaps in a count.
    counts_up = bool((steps > 0).all() and (steps == 1).mean() >= 0.8)
    if counts_up and (first or not column.heading) and (numbers[0] <= 1 or numbers[0] > 2200):
        return True

    lengths = {len(text) for text in column.sample}
    digits = lengths.pop() if len(lengths) == 1 else 0
    if digits >= 4 and any(map(_ZERO_PADDED.fullmatch, column.sample)) and (first or digits >= 6):
        return True
    if _match(_PERSONAL_NUMBER, column) and digits and (distinct or not _match(_COMPACT_DATE, column)):
        return True
    if vocabulary.MAYBE_IDENTIFIER.fullmatch(header) and (counts_up or (distinct and digits >= 4)):
        return True
    before_names = following is not None and not following.is_numeric and names_people(following)
    return distinct and before_names and (digits >= 4 or counts_up)


def _header(column: Column) -> str:
    return vocabulary.phrase(own_name(column.heading))


def _share_distinct(column: Column) -> float:
    return column.distinct / max(1, int(column.present.sum()))


def _match(pattern: re.Pattern[str], column: Column) -> bool:
    """Whether nearly all of a column's values have this form."""
    misses = 0
    for text in column.sample:
        misses += not pattern.fullmatch(text)
        if misses > 0.1 * len(column.sample):
            return False
    return True
