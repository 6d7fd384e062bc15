"""A column as categories, however each row spells them."""

import re

import numpy as np

from reportgen.data import vocabulary
from reportgen.data.dataset import MISSING, Categorical
from reportgen.data.table import Column

_WHOLE_WITH_ZEROS = re.compile(r"(-?\d+)[.,]0{1,2}")


def categories_of(column: Column) -> Categorical:
    """Spellings that differ only in case or spaces are one level, which takes the commonest of them."""
    spellings, rows = column.spellings()
    spellings = [match[1] if (match := _WHOLE_WITH_ZEROS.fullmatch(text)) else text for text in spellings]
    # Opposite a plus sign, a dash is a class and not a gap.
    present = (
        column.present | (rows == spellings.index("-")) if {"+", "-"} <= set(spellings) else column.present
    )
    uses = np.bincount(rows[present], minlength=len(spellings))

    shown: dict[str, str] = {}
    for index in np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]:
        shown.setdefault(vocabulary.key(spellings[index]), spellings[index])
    levels = sorted(shown.values(), key=natural_order)
    code_of = {vocabulary.key(level): code for code, level in enumerate(levels)}
    codes = np.array([code_of.get(vocabulary.key(text), MISSING) for text in spellings])
    return Categorical(column.name, tuple(levels), codes[rows])


def natural_order(text: str) -> tuple[float, list[str | int]]:
    """A sort key that puts 2 before 10, also inside a text, and numbers before words."""
    if re.fullmatch(r"-?\d+(\.\d+)?", text):
        return float(text), []
    pieces = re.split(r"(\d{1,100})", text.casefold())
    return np.inf, [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]
