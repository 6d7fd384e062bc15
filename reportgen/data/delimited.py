"""Text files, plain or gzipped.

The head of a file is split in Python, cell by cell. It settles how pandas' C parser reads the rest.
"""

import gzip
import io
import re
import warnings
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

import charset_normalizer
import numpy as np
import pandas as pd

from reportgen.arrays import Ints
from reportgen.data import limits, vocabulary
from reportgen.data.dialect import SPACES, Dialect, sniff
from reportgen.data.grid import Grid, Kind, grid_of
from reportgen.data.layout import Layout, find_layout
from reportgen.data.notation import is_ambiguous, proven_marks
from reportgen.data.table import Table, table_of
from reportgen.errors import InputError

_SNIFFED_LINES = 100
_HEAD_CELLS = 100_000
_BLOCK_CELLS = 1_000_000
_BLOCK_BYTES = 2**24
_LOST_AS_A_FLOAT = re.compile(r"0\d+|\+\d+|\d{16,}")


def read_delimited(path: Path) -> Table:
    grid, dialect, lengths = _read_grid(path)
    layout = find_layout(grid)
    _check_row_lengths(grid, layout, dialect, lengths)
    return table_of(grid, layout.body, layout.headings, dialect.delimiter)


def _read_grid(path: Path) -> tuple[Grid, Dialect, list[int]]:
    """A file's cells, its dialect, and the number of cells on each line of its head."""
    stream = _decoded(_unpacked(path))
    lines = [line.removeprefix("\ufeff") for line in islice(stream, _SNIFFED_LINES)]
    dialect = sniff(lines)
    head_rows = max(_SNIFFED_LINES, _HEAD_CELLS // dialect.width)
    records = dialect.records(chain(lines, stream), head_rows)
    lengths = [len(record) for record in records]
    limits.check_shape(len(records), max(lengths))
    # The spare column catches cells that overflow a row further down.
    width = max(lengths) + (max(lengths) < limits.MAX_COLUMNS)
    head = pd.DataFrame([record + [""] * (width - len(record)) for record in records], dtype=object)
    rest = _remaining_blocks(stream, head, dialect) if len(records) == head_rows else ()
    # pandas warns if its first row is too long, which the spare column turns into a refusal anyway.
    with warnings.catch_warnings(action="ignore", category=pd.errors.ParserWarning):
        return grid_of(chain([head], rest)), dialect, lengths


def _unpacked(path: Path) -> bytes:
    """A file's bytes. A first pass that keeps nothing refuses what is far too large."""
    limits.check_bytes(path.stat().st_size)
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with opener(path, "rb") as file:
        size = lines = 0
        while block := file.read(_BLOCK_BYTES):
            size, lines = size + len(block), lines + block.count(b"\n")
            limits.check_bytes(size)
            limits.check_shape(lines // 2 - limits.SPARE_ROWS, 1)  # Every other line may be blank.
        file.seek(0)
        return file.read(size)


def _decoded(raw: bytes) -> TextIO:
    matches = charset_normalizer.from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp949", "cp1252"])
    # Best first, but valid UTF-8 is no accident: a few minus signs would otherwise pass for CP1252.
    match = max(matches, key=lambda each: each.encoding == "utf_8", default=None)
    if match is None:
        raise InputError("the file is damaged or is not text; save it as CSV (UTF-8) or .xlsx")
    return io.TextIOWrapper(io.BytesIO(raw), encoding=match.encoding)


def _remaining_blocks(stream: TextIO, head: pd.DataFrame, dialect: Dialect) -> Iterator[pd.DataFrame]:
    grid = grid_of([head])
    body = find_layout(grid).body
    marks = proven_marks(grid.lexicon, grid.codes[body])
    typed = [index for index in head.columns if _must_stay_text(grid, body, index, marks)]
    blocks = pd.read_csv(
        io.StringIO(re.sub("\t+", "\t", stream.read())) if dialect.padded else stream,
        sep=r"\s+" if dialect.delimiter == SPACES else dialect.delimiter,
        decimal="," if marks == {","} and dialect.delimiter != "," else ".",
        names=head.columns,
        index_col=False,
        dtype=dict.fromkeys(typed, object),
        keep_default_na=False,
        na_values=["", "NA", "NaN", "nan"],
        skip_blank_lines=False,
        skipinitialspace=True,
        low_memory=False,
        chunksize=_BLOCK_CELLS // head.shape[1],
    )
    try:
        yield from blocks
    except pd.errors.ParserError as error:
        line = re.search(r"in line (\d+)", str(error))
        if line is None:
            raise
        raise _uneven_row(len(head) + int(line[1]), "more", dialect) from None


def _must_stay_text(grid: Grid, body: Ints, index: int, marks: set[str]) -> bool:
    """Whether conversion would lose leading zeros, or settle a decimal mark that the head leaves open."""
    codes = np.unique(grid.codes[body, index])
    if len(marks) != 1 and not proven_marks(grid.lexicon, codes) and is_ambiguous(grid.lexicon, codes).any():
        return True
    texts = grid.lexicon.texts
    header = (texts[code] for code in grid.codes[: body[0], index]) if len(body) else ()
    return any(_LOST_AS_A_FLOAT.fullmatch(texts[code]) for code in codes) or any(
        map(vocabulary.is_known_header, header)
    )


def _check_row_lengths(grid: Grid, layout: Layout, dialect: Dialect, lengths: list[int]) -> None:
    """Refuse a row whose cells have slipped into the wrong columns."""
    width = max((lengths[row] for row in layout.header if row < len(lengths)), default=dialect.width)
    if not layout.header and dialect.delimiter != SPACES and np.mean(np.array(lengths) > width) > 0.1:
        width = max(lengths)  # Many longer rows: the others only leave out their empty last cells.
    filled = grid.kinds[layout.body] != Kind.EMPTY
    long = filled[:, width:].any(axis=1)
    if long.any():
        raise _uneven_row(layout.body[long.argmax()] + 1, "more", dialect)
    # Between spaces an empty cell leaves no trace, so there is no telling which one a short row lacks.
    short = ~filled[:, width - 1] & (filled.sum(axis=1) > 1)
    if dialect.delimiter == SPACES and short.any():
        raise _uneven_row(layout.body[short.argmax()] + 1, "fewer", dialect)


def _uneven_row(row: int, comparison: str, dialect: Dialect) -> InputError:
    remedy = "write NA in empty cells" if comparison == "fewer" else "put quotes around such cells"
    cause = "a cell is left blank" if comparison == "fewer" else f"a cell holds {dialect.delimiter!r}"
    return InputError(f"row {row} has {comparison} cells than the table has columns; if {cause}, {remedy}")
