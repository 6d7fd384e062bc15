"""Delimited text of any size, through Arrow's CSV parser. Every cell is read as text."""

import gzip
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from bs4 import UnicodeDammit
from pyarrow import csv

from reportgen.arrays import Ints
from reportgen.data import limits, vocabulary
from reportgen.data.readers.cells import Sheet, text_cells
from reportgen.data.readers.dialect import SPACES, Trial, count_numbers, sniff
from reportgen.errors import InputError

_SNIFFED_LINES = 100
_BLOCK_BYTES = 2**22


def decoded(raw: bytes) -> str:
    """Bytes as text. A byte-order mark decides; without one, the first encoding that fits."""
    return UnicodeDammit(raw, user_encodings=["utf-8", "cp949", "cp1252"]).unicode_markup or ""


def read_text(path: Path) -> str:
    """A file's text, unpacked if it is gzipped, with one kind of line end."""
    limits.check_bytes(path.stat().st_size)
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with opener(path, "rb") as file:
        # A first pass that keeps nothing refuses what is far too large.
        size = lines = 0
        while block := file.read(_BLOCK_BYTES):
            size, lines = size + len(block), lines + block.count(b"\n")
            limits.check_bytes(size)
            limits.check_shape(lines // 2 - limits.SPARE_ROWS, 1)  # Every other line may be blank.
        file.seek(0)
        text = decoded(file.read(size))
    if "\0" in text:
        raise InputError("the file is damaged or is not text; save it as CSV (UTF-8) or .xlsx")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_delimited(path: Path) -> Sheet:
    """A text file's cells, titles and footnotes included."""
    trial, content = _sniffed(read_text(path))
    columns, lengths = _split(content, trial)
    if len(lengths) < content.count(b"\n"):
        _check_quotes(columns, trial)
    del content
    with ThreadPoolExecutor(2) as threads:
        cells = list(threads.map(text_cells, columns))
    pa.default_memory_pool().release_unused()
    dialect = trial.dialect
    return Sheet(cells, delimiter=dialect.delimiter, is_aligned=bool(dialect.padding), row_lengths=lengths)


def _sniffed(text: str) -> tuple[Trial, bytes]:
    """The file's dialect, and its content with one delimiter and nothing else before each cell."""
    head = "\n".join(text[:_BLOCK_BYTES].split("\n", _SNIFFED_LINES)[:_SNIFFED_LINES])
    if not head.strip(",;| \t\n"):
        raise InputError("the file is empty")
    trial = sniff(head)
    limits.check_shape(0, trial.width)
    text, delimiter = trial.dialect.unpadded(text), trial.dialect.delimiter
    if f'{delimiter} "' in head:
        text = re.sub(f'{re.escape(delimiter)} +"(?=[^\n{re.escape(delimiter)}])', f'{delimiter}"', text)
    return trial, text.encode()


def _split(content: bytes, trial: Trial) -> tuple[list[pa.ChunkedArray], Ints]:
    """The columns, and the number of cells on each line.

    Arrow takes only lines of one length. The others are set aside, padded, parsed and put back.
    """
    delimiter = trial.dialect.delimiter
    table, uneven = _parse(content, delimiter, trial.width)
    lengths = np.full(len(table) + len(uneven), trial.width)
    if not uneven:
        return table.columns, lengths
    places = np.array([row.number - 1 for row in uneven])
    even = np.setdiff1d(np.arange(len(lengths)), places, assume_unique=True)
    lines, lengths[places] = zip(*_mended(uneven, trial), strict=True)
    width = max(trial.width, int(lengths.max()))
    limits.check_shape(len(lengths) // 2, width)
    padded = (line + delimiter * (width - size) for line, size in zip(lines, lengths[places], strict=True))
    rest, unclosed = _parse("\n".join(padded).encode() + b"\n", delimiter, width)
    if unclosed:
        raise _unclosed_quote(places[unclosed[0].number - 1])
    blank = pa.chunked_array([pa.repeat("", len(table))])
    order = np.argsort(np.concatenate([even, places]))
    own = [*table.columns, *[blank] * (width - trial.width)]
    joined = (pa.chunked_array(a.chunks + b.chunks) for a, b in zip(own, rest.columns, strict=True))
    return [column.take(order) for column in joined], lengths


def _parse(content: bytes, delimiter: str, width: int) -> tuple[pa.Table, list[csv.InvalidRow]]:
    uneven: list[csv.InvalidRow] = []

    def set_aside(row: csv.InvalidRow) -> str:
        uneven.append(row)
        return "skip"

    names = list(map(str, range(width)))
    table = csv.read_csv(
        pa.BufferReader(content),
        # Only a single thread knows the numbers of the rows that it sets aside.
        csv.ReadOptions(use_threads=False, block_size=_BLOCK_BYTES, column_names=names),
        csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    return table, uneven


def _mended(uneven: list[csv.InvalidRow], trial: Trial) -> Iterator[tuple[str, int]]:
    """Each uneven line and its number of cells, once the known causes are undone."""
    delimiter, lacks_corner = trial.dialect.delimiter, trial.lacks_corner
    titles = {" ".join(cells) for cells in takewhile(lambda cells: len(cells) != trial.width, trial.records)}
    for row in uneven:
        line, size = row.text, row.actual_columns
        if lacks_corner and size == trial.width - 1:
            line, size, lacks_corner = delimiter + line, size + 1, False
        elif delimiter == SPACES and line.startswith("# ") and size == trial.width + 1:
            line, size = line[2:], size - 1  # numpy.savetxt starts its header with a hash.
        elif delimiter == SPACES and _is_sentence(line, line in titles):
            line, size = '"' + line.replace('"', '""') + '"', 1
        yield line, size


def _is_sentence(line: str, is_above_table: bool) -> bool:
    """Whether spaces have cut a title or a footnote into words."""
    words = line.split()
    if is_above_table:
        return 2 * count_numbers(words) < len(words)
    return vocabulary.is_footnote(line) or not count_numbers(words)


def _check_quotes(columns: list[pa.ChunkedArray], trial: Trial) -> None:
    """Refuse a quoted cell whose further lines are really rows of the table."""
    for column in columns:
        for row in np.flatnonzero(pc.match_substring(column, "\n").to_numpy()):
            further = [line.split(trial.dialect.delimiter) for line in column[row].as_py().splitlines()[1:]]
            rows = sum(len(cells) == trial.width and count_numbers(cells) > 0 for cells in further)
            if rows > len(further) / 2:
                raise _unclosed_quote(int(row))


def _unclosed_quote(row: int) -> InputError:
    return InputError(f"a quotation mark in row {row + 1} is not closed; close or remove it")
