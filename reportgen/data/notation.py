"""Whether 1,234 is a thousand or a little over one.

A column's other cells decide, then the rest of the table, then the kind of file. If none does, we stop.
"""

import re

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.data.grid import Grid, Kind, Lexicon
from reportgen.errors import InputError


def numbers_by_column(
    grid: Grid, rows: Ints, names: dict[int, str], delimiter: str | None
) -> dict[int, Floats]:
    """The value of every cell in the named columns, NaN where it is no number."""
    lexicon = grid.lexicon
    typed = {index: _typed_numbers(grid, rows, index) for index in names}
    table_marks = set().union(*(proven_marks(lexicon, codes) for codes in typed.values()))
    if re.search("[가-힣]", "".join(names.values())):
        delimiter = None  # Korean is never written with decimal commas, whatever is between the cells.

    numbers = {}
    for index, codes in typed.items():
        mark = _decimal_mark(lexicon, codes, grid.numbers[rows, index], table_marks, delimiter)
        if mark is None:
            raise _ambiguity(grid, rows, index, names[index])
        numbers[index] = _values(grid, rows, index, mark)
    return numbers


def proven_marks(lexicon: Lexicon, codes: Ints) -> set[str]:
    """The decimal marks without which one of these numbers cannot be read."""
    by_point, by_comma = ~np.isnan(lexicon.with_point[codes]), ~np.isnan(lexicon.with_comma[codes])
    needed = {".": by_point & ~by_comma, ",": by_comma & ~by_point}
    return {mark for mark, cells in needed.items() if cells.any()}


def is_ambiguous(lexicon: Lexicon, codes: Ints) -> Mask:
    with_point, with_comma = lexicon.with_point[codes], lexicon.with_comma[codes]
    return (with_point < with_comma) | (with_point > with_comma)


def _typed_numbers(grid: Grid, rows: Ints, index: int) -> Ints:
    """The distinct numbers that a column holds as text. A few of them among words prove nothing."""
    codes, kinds = grid.codes[rows, index], grid.kinds[rows, index]
    mostly_words = np.count_nonzero(kinds == Kind.WORD) > 4 * np.count_nonzero(kinds == Kind.NUMBER)
    return np.unique(codes[(kinds == Kind.NUMBER) & (codes != 0) & (not mostly_words)])


def _decimal_mark(
    lexicon: Lexicon, codes: Ints, untyped: Floats, table_marks: set[str], delimiter: str | None
) -> str | None:
    ambiguous = is_ambiguous(lexicon, codes)
    if not ambiguous.any():
        return "."
    own_marks = proven_marks(lexicon, codes)
    if len(own_marks or table_marks) == 1:
        return min(own_marks or table_marks)
    if own_marks:
        return None
    # Beside 987, the cells 1.234 and 2.345 are thousands: decimals would come in other lengths too.
    grouped = bool((np.abs(np.append(lexicon.with_point[codes[~ambiguous]], untyped)) >= 100).any())
    separators = {"," if "," in lexicon.texts[code] else "." for code in codes[ambiguous]}
    return _customary_mark(separators, grouped, delimiter)


def _customary_mark(separators: set[str], grouped: bool, delimiter: str | None) -> str | None:
    """The mark for a column in which every separator is followed by exactly three digits."""
    if separators == {","}:
        return "." if grouped or delimiter in (None, ",") else None
    if separators == {"."} and delimiter == ";":
        return "," if grouped else None
    return "." if separators == {"."} and not grouped else None


def _values(grid: Grid, rows: Ints, index: int, mark: str) -> Floats:
    codes, numbers = grid.codes[rows, index], grid.numbers[rows, index]
    typed = codes != 0
    with_point, with_comma = grid.lexicon.with_point[codes[typed]], grid.lexicon.with_comma[codes[typed]]
    usual, other = (with_point, with_comma) if mark == "." else (with_comma, with_point)
    numbers[typed] = np.where(np.isnan(usual), other, usual)
    return np.asarray(numbers)


def _ambiguity(grid: Grid, rows: Ints, index: int, name: str) -> InputError:
    row = rows[is_ambiguous(grid.lexicon, grid.codes[rows, index]).argmax()]
    return InputError(
        f"{grid.texts(row)[index]!r} in row {row + 1} of column {name!r} may hold a decimal mark or a "
        "thousands separator; store the cells as numbers in an .xlsx file, or save comma-separated "
        "text with decimal points and no thousands separators"
    )
