"""Where the table is in a grid: under which titles and header rows, and above which footnotes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.arrays import Ints, Mask
from reportgen.data import people, vocabulary
from reportgen.data.grid import Grid, Kind
from reportgen.data.headers import are_units, headings_of, names_every_column
from reportgen.errors import InputError

_SURVEYED_ROWS = 1000
_MAX_HEADER_ROWS = 5
_MAX_GROUP_ROWS = 2


@dataclass(frozen=True)
class Layout:
    header: list[int]
    body: Ints
    headings: dict[int, tuple[str, ...]]
    """The header cells of each column that is not blank."""


@dataclass(frozen=True)
class _Survey:
    """A grid, and what its ordinary rows look like."""

    grid: Grid

    @cached_property
    def filled(self) -> Ints:
        return np.asarray(np.count_nonzero(self.grid.kinds, axis=1))

    @cached_property
    def rows(self) -> Ints:
        return np.flatnonzero(self.filled)

    @cached_property
    def wide(self) -> Mask:
        """The rows with more cells than a title or a footnote has."""
        usual = np.percentile(self.filled[self.rows[:_SURVEYED_ROWS]], 75, method="lower")
        return np.asarray(self.filled > usual / 2)

    @cached_property
    def top(self) -> Ints:
        return np.flatnonzero(self.wide)[:_SURVEYED_ROWS]

    @cached_property
    def numeric(self) -> Mask:
        kinds = self.grid.kinds[self.top]
        return np.asarray((kinds == Kind.NUMBER).sum(axis=0) > (kinds[1:] == Kind.WORD).sum(axis=0))

    def cells(self, row: int, columns: Mask) -> list[str]:
        return [text for text, wanted in zip(self.grid.texts(row), columns, strict=True) if wanted]

    def words(self, row: int) -> list[str]:
        """The words that a row has where the others have numbers."""
        words = self.cells(row, self.numeric & (self.grid.kinds[row] == Kind.WORD))
        return [word for word in words if not vocabulary.NO_NUMBER.fullmatch(vocabulary.key(word))]

    def numbered(self, row: int) -> Mask:
        return np.asarray(self.numeric & (self.grid.kinds[row] == Kind.NUMBER))

    def is_footnote(self, row: int) -> bool:
        return vocabulary.is_footnote("".join(self.grid.texts(row)))


def find_layout(grid: Grid) -> Layout:
    survey = _Survey(grid)
    header = _header_rows(survey)
    start = header[-1] + 1 if header else _first_data_row(survey)
    body = _without_footnotes(survey, survey.rows[survey.rows >= start])
    body = _without_repeated_headers(survey, body, header)
    _refuse_second_table(survey, body)

    stack = [grid.texts(row) for row in [*_group_rows(survey, header), *header]]
    has_cells = grid.kinds[body].any(axis=0)
    columns = np.flatnonzero(has_cells | grid.kinds[header].any(axis=0)).tolist()
    headings = headings_of([[texts[index] for index in columns] for texts in stack], survey.numeric[columns])
    return Layout(header, body, dict(zip(columns, headings, strict=True)))


def _header_rows(survey: _Survey) -> list[int]:
    first = int(survey.top[0])
    if not _starts_header(survey, first):
        return []
    header = [first]
    for row in survey.rows[survey.rows > first][: _MAX_HEADER_ROWS - 1].tolist():
        if not _continues_header(survey, row, header):
            break
        header.append(row)
    return header


def _starts_header(survey: _Survey, row: int) -> bool:
    words = survey.words(row)
    if len(set(words)) > 2 or any(map(vocabulary.is_known_header, words)):
        return True
    if _recurs(survey, row):
        return False
    if any(map(vocabulary.is_known_header, survey.cells(row, ~survey.numeric))):
        return True
    if _names_a_person(survey, row):
        return False
    mostly_words = len(words) >= max(1, survey.numbered(row).sum())
    return (
        not survey.numeric.any() or mostly_words or len(set(words)) > 1 or _has_numbers_for_names(survey, row)
    )


def _names_a_person(survey: _Survey, row: int) -> bool:
    """Whether a row is someone with words in place of marks, whose name must not become a header."""
    texts = survey.grid.lexicon.texts
    for index, cell in enumerate(survey.grid.texts(row)):
        if not survey.numeric[index] and people.is_personal(cell) and not vocabulary.is_known_header(cell):
            below = {texts[code] for code in survey.grid.codes[survey.top[survey.top > row], index]} - {""}
            if people.are_people(below) or people.could_be_people(below):
                return True
    return False


def _recurs(survey: _Survey, row: int) -> bool:
    """Whether a row's words are values that other rows have too, apart from repeats of the whole row."""
    codes, is_word = survey.grid.codes, survey.grid.kinds[row] == Kind.WORD
    below = codes[survey.top[survey.top > row + _MAX_GROUP_ROWS]]
    if not survey.numeric.any():
        return bool((below == codes[row]).any(axis=0)[is_word].sum() > is_word.sum() / 2)
    below = below[(below != codes[row]).any(axis=1)]
    return bool(is_word.any() and (below == codes[row]).any(axis=0)[is_word].all())


def _has_numbers_for_names(survey: _Survey, row: int) -> bool:
    """Whether a row's numbers are years, question numbers or wavelengths that head their columns."""
    columns = survey.numbered(row)
    numbers = survey.grid.rough_numbers(row)[columns]
    below = survey.grid.rough_numbers(survey.top[survey.top > row])[:, columns]
    if len(numbers) < 2 or len(below) == 0:
        return False
    low, high = np.fmin.reduce(below), np.fmax.reduce(below)
    steps = np.diff(numbers)

    if ((numbers >= 1900) & (numbers < 2100)).all() and (np.abs(steps) <= 10).all():
        return not ((low >= 1800) & (high < 2200)).all()
    if not (steps > 0).all():
        return False
    first_column = survey.grid.kinds[survey.top].any(axis=0).argmax()
    if numbers[0] in (0, 1) and (steps == 1).all():
        blank_corner = survey.grid.kinds[row, first_column] == Kind.EMPTY
        foreign = (numbers < low) | (numbers > high) | (below % 1 > 0).any(axis=0)
        return bool(blank_corner or len(numbers) > 5 or foreign.mean() > 0.5)
    return bool(((numbers < low - (high - low)) | (numbers > high + (high - low))).all())


def _continues_header(survey: _Survey, row: int, header: list[int]) -> bool:
    stack = [survey.cells(above, survey.numeric) for above in header]
    unfinished = not names_every_column(stack)
    if survey.numbered(row).any():
        named = any(map(vocabulary.is_known_header, survey.cells(row, ~survey.numeric)))
        return unfinished and (named or _has_numbers_for_names(survey, row))
    # Under a header cell that spans several rows, a row has nothing or the same text again.
    own, above = survey.cells(row, ~survey.numeric), survey.cells(header[-1], ~survey.numeric)
    repeats = {*vocabulary.DASHES, "", "단위", "unit", "units", *map(vocabulary.key, above)}
    news = [text for text in own if vocabulary.key(text) not in repeats]
    words = survey.words(row)
    if not words:  # A row of units has dashes where there are none.
        return not news and bool((survey.grid.kinds[row, survey.numeric] == Kind.DASH).any())
    if not news:
        return len(set(words)) > 1 or bool(own) or unfinished or are_units(words)
    if _names_a_person(survey, row):
        return False
    return (
        unfinished
        or len(set(words)) == survey.numeric.sum() > 1
        or any(map(vocabulary.is_known_header, news))
    )


def _group_rows(survey: _Survey, header: list[int]) -> list[int]:
    """Sparse rows right above the header, whose cells may each span several columns."""
    groups: list[int] = []
    for row in range(header[0] - 1, max(header[0] - 1 - _MAX_GROUP_ROWS, -1), -1) if header else ():
        texts = [text for text in survey.grid.texts(row) if text]
        if len(texts) < 2 or survey.is_footnote(row) or any(":" in text for text in texts):
            break
        groups.insert(0, row)
    return groups


def _first_data_row(survey: _Survey) -> int:
    """In a file with no header, rows with few cells are data too if they hold only numbers there."""
    first = int(survey.top[0])
    while first > 0 and survey.numbered(first - 1).any() and not survey.words(first - 1):
        first -= 1
    return first


def _without_footnotes(survey: _Survey, body: Ints) -> Ints:
    if len(body) == 0:
        return body
    has_number = (survey.grid.kinds[body][:, survey.numeric] == Kind.NUMBER).any(axis=1)
    # Some exports put a blank line after every row, and then a gap sets nothing apart.
    gaps = np.diff(body, prepend=body[0] - 1)
    after_gap = gaps > np.median(gaps)
    end = len(body)
    for place in range(len(body) - 1, 0, -1):
        row = body[place]
        marked = survey.is_footnote(row) and (survey.words(row) or not has_number[place])
        if survey.wide[row] and not marked:
            break
        remark = survey.filled[row] == 1 or survey.words(row)
        if marked or after_gap[place] or (remark and not has_number[place] and end == place + 1):
            end = place
    return body[:end]


def _without_repeated_headers(survey: _Survey, body: Ints, header: list[int]) -> Ints:
    """Files that were joined, or printed page by page, have their header more than once."""
    codes = survey.grid.codes
    for row in header:
        is_word = survey.grid.kinds[row] == Kind.WORD
        if is_word.any():
            first = is_word.argmax()
            suspects = body[codes[body, first] == codes[row, first]]
            repeats = suspects[(codes[suspects] == codes[row]).all(axis=1)]
            body = body[~np.isin(body, repeats)]
    return body


def _refuse_second_table(survey: _Survey, body: Ints) -> None:
    after_gap = body[1:-1][np.diff(body)[:-1] > 1]
    kinds = survey.grid.kinds[after_gap][:, survey.numeric]
    for row in after_gap[((kinds == Kind.WORD).sum(axis=1) > 1) & ~(kinds == Kind.NUMBER).any(axis=1)]:
        if len(set(survey.words(row))) > 1:
            raise InputError(f"a second table starts in row {row + 1}; keep one table in a file or sheet")
