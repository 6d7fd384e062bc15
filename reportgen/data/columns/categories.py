"""A column as categories, however each row spells them."""

import re

import numpy as np

from reportgen.data import vocabulary
from reportgen.data.dataset import MISSING, Categorical
from reportgen.data.layout.table import Column

_WHOLE_WITH_ZEROS = re.compile(r"(-?\d+)[.,]0{1,2}")


def categories_of(column: Column) -> Categorical:
    """Spellings that differ only in case or spaces are one level, which takes the commonest of them."""
    spellings, rows = column.cells.spellings
    spellings = [match[1] if (match := _WHOLE_WITH_ZEROS.fullmatch(text)) else text for text in spellings]
    present = column.present
    if {"+", "-"} <= set(spellings):  # Opposite a plus sign, a dash is a class and not a gap.
        present = present | (rows == spellings.index("-"))
    uses = np.bincount(rows[present], minlength=len(spellings))

    shown: dict[str, str] = {}
    for index in np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]:
        shown.setdefault(vocabulary.key(spellings[index]), spellings[index])
    levels = sorted(shown.values(), key=vocabulary.natural_order)
    code_of = {vocabulary.key(level): code for code, level in enumerate(levels)}
    codes = np.array([code_of.get(vocabulary.key(text), MISSING) for text in spellings])
    return Categorical(column.name, tuple(levels), np.where(present, codes[rows], MISSING))
