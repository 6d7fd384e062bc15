"""How much data is too much. Readers check these before they allocate."""

import zipfile
from pathlib import Path

from reportgen.errors import InputError
from reportgen.settings import MIN_ROWS

MAX_ROWS = 1_000_000
MAX_COLUMNS = 5_000
MAX_CLASSES = 100
MAX_BYTES = 2**30
MIN_DISTINCT_ROWS = 3
# Titles, headers and footnotes, which are not yet known to be such while a file is being read.
SPARE_ROWS = 1_000

_BYTES_PER_NUMBER = 8


def check_shape(rows: int, columns: int) -> None:
    """Refuse too many rows, columns or numbers."""
    if rows > MAX_ROWS:
        raise InputError(f"the data has over {MAX_ROWS:,} rows; save a sample of them")
    if columns > MAX_COLUMNS:
        raise InputError(f"the data has {columns:,} columns, over the limit of {MAX_COLUMNS:,}; keep fewer")
    check_bytes(rows * columns * _BYTES_PER_NUMBER)


def check_row_count(rows: int) -> None:
    """Refuse too few rows."""
    if rows < MIN_ROWS:
        raise InputError(f"the data has too few usable rows ({rows}); clustering needs at least {MIN_ROWS}")


def check_bytes(size: int) -> None:
    """Refuse too many bytes."""
    if size > MAX_BYTES:
        raise InputError("the data is over 1 GB once unpacked; keep fewer rows or columns")


def check_archive(path: Path) -> None:
    """Refuse a zip container (.xlsx, .ods, .npz) by the sizes in its directory, without unpacking it."""
    with zipfile.ZipFile(path) as archive:
        check_bytes(sum(member.file_size for member in archive.infolist()))
