"""Where the table is in a sheet: under which titles and header rows, and above which footnotes."""

import re

import numpy as np

from reportgen.arrays import Ints
from reportgen.data import limits
from reportgen.data.layout.header import header_rows
from reportgen.data.layout.names import distinct_names, headings_of
from reportgen.data.layout.notation import with_decimal_marks
from reportgen.data.layout.survey import Survey
from reportgen.data.layout.table import Column, Table
from reportgen.data.readers.cells import Kind, Sheet
from reportgen.data.readers.numerals import UNIT
from reportgen.errors import InputError
from reportgen.settings import ReadingOptions

# (단위: 천 원), Unit: kg, (단위: 대, 2024년 말 기준). Of several units nobody can tell which is whose,
# and any other word may be a person's name.
_STATED_UNIT = re.compile(
    rf"(?:^|[(\[])\s*(?:단위|[Uu]nits?)\s*:\s*(?P<unit>(?:[십백]?[천만억] ?)?(?:{UNIT}))"
    r"\s*(?:[)\]]|$|,[^,]*(?:기준|현재))"
)


def find_table(sheet: Sheet, options: ReadingOptions) -> Table:
    """The named columns of a sheet's body."""
    cells, headings, header, unit = sheet.columns, sheet.headings, [], None
    if not cells or not len(cells[0].kinds):
        raise InputError("the data is empty")
    body: Ints = np.arange(len(cells[0].kinds))
    if headings is None:
        survey = Survey(cells)
        header = header_rows(survey, options.header_rows)
        body = _body_rows(survey, header)
        _check_row_lengths(sheet, survey, header, body)
        unit = _stated_unit(survey, header)
        used = np.asarray(survey.kinds[body].any(axis=0) | survey.kinds[header].any(axis=0))
        headings = headings_of([survey.cells(row, used) for row in header], survey.numeric[used])
        cells = [cells[index].take(body) for index in np.flatnonzero(used)]
    elif options.header_rows is not None:
        raise InputError("this data names its columns itself; drop --header-rows")
    limits.check_shape(len(body), len(cells))
    positions = [max(0, index + 1 - sheet.index_columns) for index in range(len(cells))]
    columns = tuple(map(Column, distinct_names(headings, positions), headings, positions, cells))
    table = Table(columns, np.arange(1, len(body) + 1), body + 1, len(header), sheet.notes, unit)
    return with_decimal_marks(table, sheet.delimiter, options.decimal)


def _stated_unit(survey: Survey, header: list[int]) -> str | None:
    titles = survey.rows[survey.rows < min(header, default=0)]
    stated = (_STATED_UNIT.search(text) for row in titles for text in survey.cells(row))
    return next((found["unit"] for found in stated if found), None)


def _body_rows(survey: Survey, header: list[int]) -> Ints:
    start = header[-1] + 1 if header else int(survey.top[0])
    # In a file with no header, rows with few cells are data too if they hold only numbers there.
    while not header and start > 0 and survey.numbered(start - 1).any() and not survey.words(start - 1):
        start -= 1
    body = _without_footnotes(survey, survey.rows[survey.rows >= start])
    for row in header:
        body = body[~np.isin(body, survey.repeats_of(row, body))]
    _refuse_second_table(survey, body)
    return body


def _without_footnotes(survey: Survey, body: Ints) -> Ints:
    if len(body) == 0:
        return body
    # Some exports put a blank line after every row, and then a gap sets nothing apart.
    gaps = np.diff(body, prepend=body[0] - 1)
    after_gap = gaps > np.median(gaps)
    end = len(body)
    for place in range(len(body) - 1, 0, -1):
        row = body[place]
        numbers = survey.numbered(row).sum()
        marked = survey.is_footnote(row) and len(survey.words(row)) >= numbers
        if survey.wide[row] and not marked:
            break
        remark = survey.filled[row] == 1 or survey.words(row)
        if marked or after_gap[place] or (remark and not numbers and end == place + 1):
            end = place
    return body[:end]


def _refuse_second_table(survey: Survey, body: Ints) -> None:
    after_gap = body[1:-1][np.diff(body)[:-1] > 1]
    kinds = survey.kinds[after_gap][:, survey.numeric]
    for row in after_gap[((kinds == Kind.WORD).sum(axis=1) > 1) & ~(kinds >= Kind.NUMBER).any(axis=1)]:
        if len(set(survey.words(row))) > 1:
            raise InputError(f"a second table starts in row {row + 1}; keep one table in a file or sheet")


def _check_row_lengths(sheet: Sheet, survey: Survey, header: list[int], body: Ints) -> None:
    """Refuse a row of a text file whose cells have slipped into the wrong columns."""
    if sheet.row_lengths is None or not len(body):
        return
    lengths = sheet.row_lengths[body]
    width = sheet.row_lengths[header].max() if header else np.bincount(lengths).argmax()
    if not header and not sheet.is_aligned and np.mean(lengths > width) > 0.1:
        return  # Many longer rows: the others only leave out their empty last cells.
    long = survey.kinds[body, width:].any(axis=1)
    if long.any():
        raise InputError(
            f"row {body[long.argmax()] + 1} has more cells than the table has columns; "
            f"if a cell holds {sheet.delimiter!r}, put quotes around such cells"
        )
    # Between spaces an empty cell leaves no trace, so there is no telling which one a short row lacks.
    short = (lengths < width) & (lengths > 1)
    if sheet.is_aligned and short.any():
        raise InputError(
            f"row {body[short.argmax()] + 1} has fewer cells than the table has columns; "
            "if a cell is left blank, write NA in empty cells"
        )
