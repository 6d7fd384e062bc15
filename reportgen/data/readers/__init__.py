"""Bytes to cells: one module for each format, and the choice among them."""

import csv
import os
import zipfile
import zlib
from difflib import get_close_matches
from pathlib import Path
from xml.etree.ElementTree import ParseError

import numpy as np
from python_calamine import CalamineError

from reportgen.data.decisions import Source
from reportgen.data.readers.arrays import read_array, read_npy, read_npz
from reportgen.data.readers.bundled import read_bundled
from reportgen.data.readers.cells import Sheet, tidy
from reportgen.data.readers.text import decoded, read_delimited
from reportgen.data.readers.workbook import read_workbook
from reportgen.errors import InputError
from reportgen.files import expanded
from reportgen.settings import BUNDLED, ReadingOptions

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_WORKBOOK_SIGNATURES = (b"PK", b"\xd0\xcf")
_LABELLED = (".sav", ".zsav", ".dta", ".sas7bdat")
_UNREADABLE = (".pkl", ".pickle", ".json", ".zip", ".pdf", ".hwp", ".rdata", ".rda", ".png", ".jpg", ".jpeg")
_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    csv.Error,
    zlib.error,
    zipfile.BadZipFile,
    ParseError,
    CalamineError,
)


def read_sheet(data: object, options: ReadingOptions) -> tuple[Sheet, Source, str]:
    """The cells of any input, where they came from, and the name that a report may give them."""
    if isinstance(data, str) and data in BUNDLED:
        return read_bundled(data), "bundled", data
    if not isinstance(data, str | os.PathLike):
        return _read_object(data, options), "memory", ""
    if data == "":
        raise InputError("--data is empty; give a file, a folder or a bundled name")
    path = expanded(data)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        from reportgen.data.readers.images import read_folder

        return read_folder(path, options.pixel_shape, shows_people=options.id is not None), "folder", ""
    name = tidy(decoded(os.fsencode(path.name)))
    try:
        return _read_file(path, options), "file", name
    except FileNotFoundError:
        raise _not_found(path) from None
    except PermissionError:
        raise InputError(f"{name!r} may not be read; close it elsewhere or check its permissions") from None
    except InputError:
        raise
    except _DAMAGE as error:
        cause = tidy(getattr(error, "strerror", None) or error)
        raise InputError(
            f"{name!r} is damaged or not what its ending says ({cause}); save it again"
        ) from error


def _read_object(data: object, options: ReadingOptions) -> Sheet:
    from reportgen.data.readers.frames import as_frame, check_numbered_columns, read_frame

    if (frame := as_frame(data)) is not None:
        check_numbered_columns(frame, options)
        return read_frame(frame)
    if not (isinstance(data, list | tuple) or hasattr(data, "__array__")):
        raise InputError(f"cannot read a {type(data).__name__}; give a path, a DataFrame or an array")
    try:
        array = data if isinstance(data, np.ma.MaskedArray) else np.asarray(data)
    except ValueError:
        raise InputError("the rows differ in length; give each row the same number of values") from None
    return read_array(array)


def _read_file(path: Path, options: ReadingOptions) -> Sheet:
    suffix = path.suffix.lower()
    with path.open("rb") as file:
        start = file.read(512)
    if not start:
        raise InputError(f"{path.name!r} is empty")
    if suffix in _UNREADABLE:
        raise InputError(f"{suffix} files are not read; save the table as CSV or .xlsx")
    # Portals give the ending .xls to anything that Excel opens.
    if suffix in _WORKBOOKS and (suffix != ".xls" or start.startswith(_WORKBOOK_SIGNATURES)):
        return read_workbook(path, options.sheet)
    if suffix == ".npz":
        return read_npz(path, options)
    if options.sheet is not None:
        raise InputError(f"{path.name!r} has no sheets; drop --sheet")
    if suffix == ".npy":
        return read_npy(path)
    if suffix in (*_LABELLED, ".rds", ".parquet", ".arff"):
        from reportgen.data.readers import statistical

        readers = {
            ".rds": statistical.read_rds,
            ".parquet": statistical.read_parquet,
            ".arff": statistical.read_arff,
        }
        return readers.get(suffix, statistical.read_labelled)(path)
    if suffix in (".xls", ".html", ".htm") and decoded(start).lstrip().startswith("<"):
        from reportgen.data.readers.markup import read_markup

        return read_markup(path)
    return read_delimited(path)


def _not_found(path: Path) -> InputError:
    neighbours = [entry.name for entry in path.parent.glob("*")]
    nearest = get_close_matches(path.name, [*BUNDLED, *neighbours], n=1)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"the bundled sets are {', '.join(BUNDLED)}"
    return InputError(f"no such file or folder: {str(path)!r}; {hint}")
