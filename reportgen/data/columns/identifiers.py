"""Whether a column tells rows or people apart, going by its values first and its header second."""

import re

import numpy as np

from reportgen.data import people, vocabulary
from reportgen.data.layout.table import Column

COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
# A year of entry and a serial number; a mobile number, with or without its zero; a resident or card number.
_PERSONAL_NUMBER = re.compile(
    r"(19[89]|20[0-3])\d{4,7}|(0|\+?82)?10\d{8}|\d\d(0[1-9]|1[0-2])[0-3]\d[1-8]\d{6}|\d{16,}"
)
_SEAT_NUMBER = re.compile(r"[1-6](0[1-9]|1\d)[0-4]\d")
"""Grade, class and number, as Korean schools give them."""
_MAX_LEVELS = 11
"""As many as a scale from 0 to 10 has."""
_ZERO_PADDED = re.compile(r"0\d+")


def mostly_match(pattern: re.Pattern[str], column: Column) -> bool:
    """Whether nearly all of a column's values have this form."""
    misses = 0
    for text in column.sample:
        misses += not pattern.fullmatch(text)
        if misses > 0.1 * len(column.sample):
            return False
    return True


def names_people(column: Column) -> bool:
    """Whether a column holds people's names, numbers or addresses."""
    if column.is_numeric:
        return mostly_match(_PERSONAL_NUMBER, column) and not mostly_match(COMPACT_DATE, column)
    # "Name" also heads a few species, and "student" a yes or a no.
    many = column.share_distinct > 0.2 or people.could_be_people(column.sample)
    return (
        people.are_people(column.sample)
        or bool(vocabulary.NAME.fullmatch(column.subject) and many)
        or bool(vocabulary.PERSON.fullmatch(column.subject) and column.distinct > 2)
    )


def points_to_rows(column: Column) -> bool:
    """Whether showing a column's values as classes or categories would point to single people or rows."""
    return names_people(column) or (column.distinct > 2 and column.share_distinct > 0.8)


def numbers_identify(column: Column, following: Column | None) -> str | None:
    """Why whole numbers are row numbers, student numbers or the like. Differing is not enough."""
    if vocabulary.IDENTIFIER.fullmatch(column.subject):
        return "whole numbers under an identifier's header"
    if column.values[0] < 0 or column.distinct < 3:
        return None
    steps = np.diff(column.numbers[np.isfinite(column.numbers)])
    # Deleted rows leave a few gaps in a count, and sorting by another column shuffles it.
    counts_up = bool((steps > 0).all() and (steps == 1).mean() >= 0.8)
    is_dense = column.share_distinct == 1 and np.ptp(column.values) < 1.25 * column.distinct
    is_first = column.position == 1 or not column.heading
    if counts_up and is_first and not 1 < column.values[0] <= 2200:
        return "it counts the rows"
    # Subjects that are measured several times are numbered as they come.
    is_numbering = (steps >= 0).all() and (steps[steps > 0] == 1).mean() >= 0.9
    is_category = vocabulary.CODE.fullmatch(column.subject)
    if is_numbering and column.values[0] == 1 and column.distinct > _MAX_LEVELS and not is_category:
        return "it counts the rows, or groups of them"

    lengths = {len(text) for text in column.sample}
    digits = lengths.pop() if len(lengths) == 1 else 0
    is_code = column.share_distinct > 0.9 and digits >= 4
    if digits >= 4 and any(map(_ZERO_PADDED.fullmatch, column.sample)) and (is_first or digits >= 6):
        return "numbers of one length, with leading zeros"
    is_personal = mostly_match(_PERSONAL_NUMBER, column) and (
        is_code or not mostly_match(COMPACT_DATE, column)
    )
    if digits and (is_personal or (is_code and mostly_match(_SEAT_NUMBER, column))):
        return "shaped like student, phone or resident numbers"
    # SID and custid end as "paid" does, but amounts do not all share their first digits.
    shares_prefix = column.subject.endswith("id") and np.ptp(column.values) < 0.05 * column.values[0]
    if is_code and digits >= 5 and (is_dense or shares_prefix):
        return "serial numbers"
    if vocabulary.MAYBE_IDENTIFIER.fullmatch(column.subject) and (counts_up or is_dense or is_code):
        return "a different number in each row, under a header that may name an identifier"
    if following and not following.is_numeric and (is_code or counts_up):
        is_listed = is_code and is_first and (steps > 0).all() and following.share_distinct > 0.8
        if (is_listed and digits >= 5) or names_people(following):
            return "a different number before each name"
    return None
