"""Which reader takes which input."""

import csv
import os
import zipfile
import zlib
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

import numpy as np
import pandas as pd
from python_calamine import CalamineError

from reportgen.data import BUNDLED
from reportgen.data.assembly import Reading, assemble
from reportgen.data.dataset import Dataset
from reportgen.data.delimited import read_delimited
from reportgen.data.frames import check_numbered_columns, read_frame
from reportgen.data.grid import tidy
from reportgen.data.matrices import read_array, read_bundled, read_npy, read_npz
from reportgen.data.workbook import read_workbook
from reportgen.errors import InputError
from reportgen.files import expanded
from reportgen.settings import Settings

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_UNREADABLE = (
    ".pkl",
    ".pickle",
    ".parquet",
    ".json",
    ".zip",
    ".pdf",
    ".hwp",
    ".sav",
    ".png",
    ".jpg",
    ".jpeg",
)
_DAMAGE = (OSError, EOFError, ValueError, csv.Error, zlib.error, zipfile.BadZipFile, CalamineError)


def read(data: object, settings: Settings) -> Dataset:
    if isinstance(data, str) and data in BUNDLED:
        return assemble(read_bundled(data), settings, data, "bundled")
    if isinstance(data, pd.DataFrame | pd.Series):
        check_numbered_columns(frame := pd.DataFrame(data), settings)
        dataset = assemble(Reading(read_frame(frame)), settings, "", "memory")
        return replace(dataset, index=frame.index[dataset.positions - 1])
    if not isinstance(data, str | os.PathLike):
        return assemble(_read_object(data), settings, "", "memory")
    if data == "":
        raise InputError("--data is empty; give a file, a folder or a bundled name")
    path = expanded(data)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        from reportgen.data.folder import read_folder

        return assemble(read_folder(path, settings.pixel_shape), settings, "", "folder")
    return assemble(_read_file(path, settings), settings, tidy(path.name), "file")


def _read_object(data: object) -> Reading:
    if not (isinstance(data, list | tuple) or hasattr(data, "__array__")):
        raise InputError(f"cannot read a {type(data).__name__}; give a path, a DataFrame or an array")
    try:
        array = np.asanyarray(data)
    except ValueError:
        raise InputError("the rows differ in length; give each row the same number of values") from None
    return read_array(array)


def _read_file(path: Path, settings: Settings) -> Reading:
    try:
        return _read_by_suffix(path, settings)
    except FileNotFoundError:
        raise _not_found(path) from None
    except PermissionError:
        raise InputError(
            f"{path.name!r} may not be read; close it elsewhere or check its permissions"
        ) from None
    except InputError:
        raise
    except _DAMAGE as error:
        cause = tidy(error.strerror or error if isinstance(error, OSError) else error)
        raise InputError(
            f"{path.name!r} is damaged or not what its ending says ({cause}); save it again"
        ) from error


def _read_by_suffix(path: Path, settings: Settings) -> Reading:
    suffix = path.suffix.lower()
    if path.stat().st_size == 0:
        raise InputError(f"{path.name!r} is empty")
    if suffix in _UNREADABLE:
        raise InputError(f"{suffix} files are not read; give CSV, .xlsx, .npy, .npz or a folder of images")
    if suffix in _WORKBOOKS:
        return Reading(read_workbook(path, settings.sheet))
    if suffix == ".npz":
        return read_npz(path, settings)
    if settings.sheet is not None:
        raise InputError(f"{path.name!r} has no sheets; drop --sheet")
    return read_npy(path) if suffix == ".npy" else Reading(read_delimited(path))


def _not_found(path: Path) -> InputError:
    neighbours = [entry.name for entry in path.parent.glob("*")]
    nearest = get_close_matches(path.name, [*BUNDLED, *neighbours], n=1)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"the bundled sets are {', '.join(BUNDLED)}"
    return InputError(f"no such file or folder: {str(path)!r}; {hint}")
