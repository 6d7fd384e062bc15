"""Which rows are the header: those that are unlike the rows below them."""

import numpy as np

from reportgen.data import people, vocabulary
from reportgen.data.layout.names import are_units, names_every_column
from reportgen.data.layout.survey import Survey
from reportgen.data.readers.cells import Kind
from reportgen.errors import InputError

_MAX_HEADER_ROWS = 5
_MAX_GROUP_ROWS = 2
_COMPARED_COLUMNS = 12


def header_rows(survey: Survey, stated: int | None) -> list[int]:
    """The header's rows, from the top. `stated` is their number if the user gave it."""
    first = int(survey.top[0])
    following: list[int] = survey.rows[survey.rows >= first].tolist()
    if stated is not None:
        return (_group_rows(survey, first) + following)[:stated] if stated > 1 else following[:stated]
    if not _starts_header(survey, first):
        # Two sparse rows may name all columns between them, as pandas does with a named index.
        above = _group_rows(survey, first)
        return above if (survey.kinds[above] == Kind.WORD).any(axis=0)[survey.kinds[first] > 0].all() else []
    header = [first]
    for row in following[1:_MAX_HEADER_ROWS]:
        if not _continues_header(survey, row, header):
            break
        header.append(row)
    return _group_rows(survey, first) + header


def _starts_header(survey: Survey, row: int) -> bool:
    words = survey.words(row)
    if any(map(vocabulary.is_known_header, words)):
        return True
    if _share_recurring(survey, row) > (0.99 if survey.numeric.any() else 0.5):
        return False
    if len(set(words)) > 2 or _has_known_header(survey, row):
        return True
    if _names_a_person(survey, row):
        return False
    numbers = survey.numbered(row).sum()
    mostly_words = len(words) >= max(1, numbers) or (not numbers and _describes_answers(survey, row))
    return (
        not survey.numeric.any() or mostly_words or len(set(words)) > 1 or _has_numbers_for_names(survey, row)
    )


def _continues_header(survey: Survey, row: int, header: list[int]) -> bool:
    unfinished = not names_every_column([survey.cells(above, survey.numeric) for above in header])
    if survey.numbered(row).any():
        return unfinished and (_has_known_header(survey, row) or _has_numbers_for_names(survey, row))
    if _share_recurring(survey, row) > 0.5 or _names_a_person(survey, row):
        return False
    # Under a header cell that spans several rows, a row has nothing or the same text again.
    own, above = survey.cells(row, ~survey.numeric), survey.cells(header[-1], ~survey.numeric)
    repeats = {*vocabulary.DASHES, "", "단위", "unit", "units", *map(vocabulary.key, above)}
    news = [text for text in own if vocabulary.key(text) not in repeats]
    words = survey.words(row)
    if not words:
        has_dashes = (survey.kinds[row, survey.numeric] == Kind.DASH).any()  # For "no unit".
        return bool(has_dashes and not news) or _describes_answers(survey, row)
    if not news:
        return len(set(words)) > 1 or bool(own) or unfinished or are_units(words)
    return unfinished or len(set(words)) == survey.numeric.sum() > 1 or _has_known_header(survey, row)


def _has_known_header(survey: Survey, row: int) -> bool:
    return any(map(vocabulary.is_known_header, survey.cells(row, ~survey.numeric)))


def _words_and_values(survey: Survey, row: int) -> list[tuple[str, list[str]]]:
    columns = np.flatnonzero(survey.worded(row))[:_COMPARED_COLUMNS]
    return [(survey.columns[index].text(row), survey.values_below(row, index)) for index in columns]


def _share_recurring(survey: Survey, row: int) -> float:
    """The share of a row's words that are values of other rows too."""
    recurs = [word in below for word, below in _words_and_values(survey, row)]
    return float(np.mean(recurs)) if recurs else 0.0


def _describes_answers(survey: Survey, row: int) -> bool:
    """Whether a row has a word of its own in each of several columns that hold only a few answers."""
    closed = [
        word in below for word, below in _words_and_values(survey, row) if 4 * len(set(below)) < len(below)
    ]
    return len(closed) > 2 and not any(closed)


def _names_a_person(survey: Survey, row: int) -> bool:
    """Whether a row is someone with words in place of marks, whose name must not become a header."""
    for index in np.flatnonzero(~survey.numeric).tolist():
        cell = survey.columns[index].text(row)
        if people.is_personal(cell) and not vocabulary.is_known_header(cell):
            below = set(survey.values_below(row, index))
            if people.are_people(below) or people.could_be_people(below):
                return True
    return False


def _has_numbers_for_names(survey: Survey, row: int) -> bool:
    """Whether a row's numbers are years, question numbers or wavelengths that head their columns."""
    columns = survey.numbered(row)
    numbers, below = survey.numbers(row, columns), survey.numbers(survey.top[survey.top > row], columns)
    if len(numbers) < 2 or len(below) == 0:
        return False
    low, high = np.fmin.reduce(below), np.fmax.reduce(below)
    steps = np.diff(numbers)
    if ((numbers >= 1900) & (numbers < 2100)).all() and (np.abs(steps) <= 10).all():
        return not ((low >= 1800) & (high < 2200)).all()
    if not (steps > 0).all():
        return False
    foreign = (numbers < low) | (numbers > high) | ((below % 1 > 0).any(axis=0) & (numbers % 1 == 0))
    if numbers[0] in (0, 1) and (steps == 1).all():
        blank_corner = survey.kinds[row, survey.kinds[survey.top].any(axis=0).argmax()] == Kind.EMPTY
        return bool(blank_corner or len(numbers) > 5 or foreign.mean() > 0.5)
    if ((numbers < low - (high - low)) | (numbers > high + (high - low))).all():
        return True
    is_even = len(numbers) > 3 and np.allclose(steps, steps[0])
    if is_even and (np.abs(np.diff(below, 2)) < 1e-9).all(axis=1).mean() < 0.01:
        if foreign.all():
            return True
        raise InputError(
            f"row {row + 1} ({', '.join(survey.cells(row, columns)[:3])}, ...) may be a header or data; "
            "pass --header-rows 1 or --header-rows 0"
        )
    return False


def _group_rows(survey: Survey, first: int) -> list[int]:
    """Sparse rows right above the header, whose cells may each span several columns."""
    groups: list[int] = []
    for row in reversed(range(max(0, first - _MAX_GROUP_ROWS), first)):
        texts = [text for text in survey.cells(row) if text]
        if len(texts) < 2 or survey.is_footnote(row) or any(":" in text for text in texts):
            break
        groups.insert(0, row)
    return groups
