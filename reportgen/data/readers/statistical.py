"""Files that declare their columns: SPSS, Stata, SAS, R, Parquet and ARFF."""

import re
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from reportgen.data import limits, vocabulary
from reportgen.data.decisions import ColumnType
from reportgen.data.readers.cells import Cells, Sheet, object_cells
from reportgen.data.readers.frames import read_frame
from reportgen.data.readers.text import read_text
from reportgen.errors import InputError

_MEASURES: dict[str, ColumnType] = {"nominal": "category", "ordinal": "scale", "scale": "number"}
# Weka allows dates, and a range after a numeric type. The library knows neither.
_ARFF_ATTRIBUTE = r"""(?im)^([ \t]*@attribute\s+(?:'[^']*'|"[^"]*"|\S+)\s+)"""


def read_labelled(path: Path) -> Sheet:
    """SPSS, Stata or SAS. The library already blanks what the file declares missing."""
    import pyreadstat

    readers = {".dta": pyreadstat.read_dta, ".sas7bdat": pyreadstat.read_sas7bdat}
    read: Any = readers.get(path.suffix.lower(), pyreadstat.read_sav)
    try:
        with path.open("rb") as file:
            size = read(file, metadataonly=True)[1]
            limits.check_shape(size.number_rows or 0, size.number_columns or 0)
            file.seek(0)
            frame, about = read(file)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        raise ValueError(error) from error
    sheet = read_frame(frame)
    columns = [
        _with_labels(
            cells, frame[name], about.variable_value_labels.get(name, {}), about.variable_measure.get(name)
        )
        for name, cells in zip(frame, sheet.columns, strict=True)
    ]
    return replace(sheet, columns=columns)


def _with_labels(cells: Cells, codes: pd.Series, labels: dict[object, str], measure: str | None) -> Cells:
    """The codes stay the cells' numbers, and their labels become the cells' text."""
    if codes.dtype.kind not in "iuf":
        return object_cells(codes.replace(labels).where(codes.notna(), None)) if labels else cells
    declared = _MEASURES.get(measure or "")
    if not labels:
        return replace(cells, declared=declared)
    excuses = [
        code for code, label in labels.items() if vocabulary.NO_ANSWER.fullmatch(vocabulary.key(label))
    ]
    answered = codes.notna() & ~codes.isin(excuses)
    if declared != "scale" and codes[answered].isin(labels).all():
        declared = "category"
    worded = object_cells(codes.astype(object).replace(labels).where(answered, None))
    return replace(cells.setting(~answered.to_numpy(), float("nan")), texts=worded.texts, declared=declared)


def read_rds(path: Path) -> Sheet:
    """An R data frame or matrix. Factors are categories, and ordered ones scales."""
    import rdata

    try:
        with warnings.catch_warnings(action="ignore"):  # Of classes that it leaves as plain vectors.
            value = rdata.read_rds(path)
    except NotImplementedError as error:
        raise ValueError(error) from error
    if hasattr(value, "to_pandas"):
        value = value.to_pandas()
    if getattr(value, "ndim", 0) != 2:
        raise InputError(f"{path.name!r} holds no data frame or matrix; save one with saveRDS()")
    return read_frame(pd.DataFrame(value))


def read_parquet(path: Path) -> Sheet:
    """A Parquet file, with the index and categories that pandas stored in it."""
    from pyarrow import parquet

    with path.open("rb") as file:
        table = parquet.ParquetFile(file)
        limits.check_shape(table.metadata.num_rows, table.metadata.num_columns)
        return read_frame(table.read().to_pandas())


def read_arff(path: Path) -> Sheet:
    """Weka's format. Nominal attributes are categories."""
    import arff

    text = re.sub(rf"{_ARFF_ATTRIBUTE}date\b.*", r"\1string", read_text(path))
    try:
        content = arff.loads(re.sub(rf"{_ARFF_ATTRIBUTE}(integer|real|numeric)\b.*", r"\1numeric", text))
    except arff.ArffException as error:
        raise ValueError(error) from error
    frame = pd.DataFrame(content["data"], columns=[name for name, _ in content["attributes"]])
    nominal = [name for name, kind in content["attributes"] if isinstance(kind, list)]
    return read_frame(frame.astype(dict.fromkeys(nominal, "category")))
