"""One heading for each column, out of header rows whose cells may span several columns."""

import re

from reportgen.arrays import Mask
from reportgen.data.numerals import UNIT

_UNIT_CELL = re.compile(rf"\(.*\)|\[.*\]|{UNIT}|[a-zA-Z]+/[a-zA-Z0-9]+")


def headings_of(rows: list[list[str]], numeric: Mask) -> list[tuple[str, ...]]:
    """The header cells above each column. Upper rows count only if they say something about the columns."""
    if not rows:
        return [()] * len(numeric)
    rows = _spread(rows)
    kept = [rows[-1]]
    for row in reversed(rows[:-1]):
        over_numbers, *below = ([cell for cell, n in zip(r, numeric, strict=True) if n] for r in (row, *kept))
        groups = set(over_numbers)
        if len(groups) == 1 < len(over_numbers) and names_every_column(below):
            # One year or title over every number tells none apart, but the row may name the other columns.
            kept.insert(0, ["" if is_number else cell for cell, is_number in zip(row, numeric, strict=True)])
        elif len(groups) < len(over_numbers) or not names_every_column(below) or are_units(below[0]):
            kept.insert(0, row)
    return [tuple(dict.fromkeys(cell for cell in cells if cell)) for cells in zip(*kept, strict=True)]


def names_every_column(rows: list[list[str]]) -> bool:
    """Whether these header rows tell all their columns apart. The first may be an unnamed row number."""
    headings = list(zip(*rows, strict=True))
    return len(set(headings)) == len(headings) and all(map(any, headings[1:]))


def are_units(cells: list[str]) -> bool:
    return 2 * sum(bool(_UNIT_CELL.fullmatch(cell)) for cell in cells) >= len(cells)


def _spread(rows: list[list[str]]) -> list[list[str]]:
    """Repeat a merged cell over the columns that it spans: up to the next cell in its row or one above."""
    spread = [list(row) for row in rows]
    for level, row in enumerate(spread[:-1]):
        for index in range(1, len(row)):
            starts_span = any(upper[index] and upper[index] != upper[index - 1] for upper in rows[:level])
            subdivided = all(any(lower[i] for lower in rows[level + 1 :]) for i in (index - 1, index))
            if not row[index] and subdivided and not starts_span:
                row[index] = row[index - 1]
    return spread
