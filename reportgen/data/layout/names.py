"""One heading for each column, out of header rows whose cells may span several columns."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress

from reportgen.arrays import Mask
from reportgen.data.readers.numerals import UNIT
from reportgen.data.vocabulary import DASHES, key

_IN_BRACKETS = re.compile(r"\(.*\)|\[.*\]")
_UNIT_CELL = re.compile(rf"{_IN_BRACKETS.pattern}|{UNIT}|[a-zA-Z]+/[a-zA-Z0-9]+")


def headings_of(rows: list[list[str]], numeric: Mask) -> list[tuple[str, ...]]:
    """The header cells above each column. An upper row counts only if the lower ones leave columns alike."""
    if not rows:
        return [()] * len(numeric)
    rows = [["" if cell in DASHES else cell for cell in row] for row in rows]
    has_units = len(rows) > 1 and are_units(list(compress(rows[-1], numeric)))
    if not has_units and all(rows[0]) and names_every_column(rows[:1]):
        rows = rows[:1]  # Survey platforms put each question's wording and code under its name.
    *upper, lowest = _spread(rows[:-1] if has_units else rows)
    kept = [lowest]
    for row in reversed(upper):
        if names_every_column([list(compress(lower, numeric)) for lower in kept]):
            row = ["" if any(below) else cell for cell, *below in zip(row, *kept, strict=True)]
        kept.insert(0, row)
    if has_units:
        kept.append([_bracketed(cell) if n else "" for cell, n in zip(rows[-1], numeric, strict=True)])
    return [_without_repeats(cells) for cells in zip(*kept, strict=True)]


def own_name(heading: tuple[str, ...]) -> str:
    """A column's lowest header cell that is not a unit."""
    return next((cell for cell in reversed(heading) if not _IN_BRACKETS.fullmatch(cell)), "")


def names_every_column(rows: list[list[str]]) -> bool:
    """Whether these header rows tell all their columns apart. The first may be an unnamed row number."""
    headings = list(zip(*rows, strict=True))
    return len(set(headings)) == len(headings) and all(map(any, headings[1:]))


def distinct_names(headings: Sequence[tuple[str, ...]], positions: Sequence[int]) -> list[str]:
    """A different name for each column, also where headers repeat or are missing."""
    names: dict[str, None] = {}
    uses: Counter[str] = Counter()
    for heading, position in zip(headings, positions, strict=True):
        name = stem = " ".join(heading) or f"column {position}"
        while name in names:
            uses[stem] += 1
            name = f"{stem} ({uses[stem] + 1})"
        names[name] = None
    return list(names)


def are_units(cells: list[str]) -> bool:
    """Whether most of these header cells are units, such as cm or (명)."""
    stated = [cell for cell in cells if cell and cell not in DASHES]
    return sum(bool(_UNIT_CELL.fullmatch(cell)) for cell in stated) >= 0.6 * len(stated)


def _bracketed(unit: str) -> str:
    return f"({unit})" if unit and not _IN_BRACKETS.fullmatch(unit) else unit


def _without_repeats(cells: tuple[str, ...]) -> tuple[str, ...]:
    first_spelling: dict[str, str] = {}
    for cell in filter(None, cells):
        first_spelling.setdefault(key(cell).strip("()"), cell)
    return tuple(first_spelling.values())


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
