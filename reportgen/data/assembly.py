"""From a Reading to the Dataset: the clustered columns as one matrix, with its gaps filled."""

import math
from dataclasses import replace

import numpy as np

from reportgen.arrays import Floats, Mask
from reportgen.data import limits
from reportgen.data.columns.categories import categories_of
from reportgen.data.columns.scales import worded_scales
from reportgen.data.dataset import MISSING, Categorical, Dataset, Excluded, Feature
from reportgen.data.decisions import DESCRIPTIVE, HIDDEN, Note, note_on
from reportgen.data.layout.table import Column, Table
from reportgen.data.readers.cells import Kind
from reportgen.data.readers.numerals import read_numeral
from reportgen.data.reading import ColumnReading, Reading
from reportgen.errors import InputError

# Squared distances between larger values overflow.
_LARGEST_VALUE = 1e150


def assemble(reading: Reading, pixel_shape: tuple[int, ...] | None) -> Dataset:
    """Raises InputError if there is nothing to cluster."""
    table = reading.table
    pairs = list(zip(reading.columns, table.columns, strict=True))
    clustered = [(read, column) for read, column in pairs if read.role == "feature"]
    if not clustered:
        reasons = ", ".join(f"{read.header!r}: {read.role}" for read in reading.columns[:6])
        raise InputError(f"no usable column ({reasons}); name the ones to cluster with --columns")
    limits.check_row_count(reading.rows)
    values, gaps, features = _feature_matrix(table, clustered)
    _check_distinct_rows(values)

    label = next((categories_of(column) for _, column in pairs if column.name == reading.label), None)
    identifiers = {read.name: column.as_typed() for read, column in pairs if read.role in HIDDEN}
    image_shape = _image_shape(reading, pixel_shape, len(features))
    hides_identifiers = bool(identifiers.keys() - {reading.id_column}) and not reading.shows_rows
    is_open = reading.source == "bundled" or (image_shape is not None and not hides_identifiers)
    if reading.files:
        identifiers["file"] = [reading.files[place - 1] for place in table.positions]
    names = {read.header: read.name for read in reading.columns}
    filled = {feature.category or feature.name: feature.filled for feature in features}
    notes = [*table.notes, note_on("filled-cells", filled)]
    return Dataset(
        name=reading.name,
        source=reading.source,
        values=values,
        gaps=gaps if gaps.any() else None,
        features=features,
        positions=table.positions,
        label=label if label and len(label.levels) > 1 else None,
        image_shape=image_shape,
        descriptors=tuple(
            replace(categories_of(column), name=read.name)
            for read, column in pairs
            if read.role in DESCRIPTIVE
        ),
        identifiers=identifiers,
        id_column=reading.id_column,
        private=not (reading.shows_rows or is_open),
        scales=worded_scales({read.name: column for read, column in clustered if not read.is_encoded}),
        unit=table.unit,
        excluded=tuple(
            Excluded(read.name, read.role)
            for read in reading.columns
            if read.role != "feature" and read.role != "label"
        ),
        neutral_names={header: name for header, name in names.items() if header != name},
        notes=tuple(
            replace(note, columns=tuple(names.get(name, name) for name in note.columns))
            for note in (*notes, *_label_notes(label))
            if note.count
        ),
    )


def _feature_matrix(
    table: Table, clustered: list[tuple[ColumnReading, Column]]
) -> tuple[Floats, Mask, tuple[Feature, ...]]:
    parts: list[tuple[ColumnReading, str | None, Floats]] = []
    for read, column in clustered:
        if read.is_encoded:
            categories = categories_of(column)
            limits.check_shape(len(table.positions), len(parts) + len(categories.levels))
            # A row without a category has no value in any of its indicators.
            codes = np.where(categories.codes == MISSING, np.nan, categories.codes)
            parts += [
                (read, level, 1 - np.sign(np.abs(codes - at))) for at, level in enumerate(categories.levels)
            ]
        else:
            _check_numbers(column, table)
            parts.append((read, None, column.numbers))

    values = np.empty((len(table.positions), len(parts)))
    gaps = np.zeros(values.shape, bool)
    features = []
    for index, (read, level, numbers) in enumerate(parts):
        empty = np.isnan(numbers)
        known = numbers[~empty]
        values[:, index] = numbers
        if empty.any():
            values[empty, index], gaps[:, index] = np.median(known), empty
        mean, std, minimum, maximum = map(float, (known.mean(), known.std(), known.min(), known.max()))
        feature = Feature(read.name, mean, std, minimum, maximum, int(empty.sum()), read.weight)
        if level is not None:
            feature = replace(feature, name=f"{read.name}={level}", category=read.name, level=level)
        features.append(feature)
    return values, gaps, tuple(features)


def _check_numbers(column: Column, table: Table) -> None:
    huge = np.abs(column.numbers) > _LARGEST_VALUE
    if huge.any():
        raise InputError(
            f"column {column.name!r} has an infinite or overlarge value in data row "
            f"{table.positions[huge.argmax()]}; empty that cell, or leave the column out with --exclude"
        )
    quantities = column.cells.take(np.flatnonzero(column.cells.kinds == Kind.QUANTITY)).spellings[0]
    units = sorted({numeral.unit for numeral in map(read_numeral, quantities) if numeral})
    if len(units) > 1:
        raise InputError(
            f"column {column.name!r} mixes the units {units[0]!r} and {units[1]!r}; "
            "convert it to one, or leave it out with --exclude"
        )


def _check_distinct_rows(values: Floats) -> None:
    unseen = np.ones(len(values), bool)
    for _ in range(limits.MIN_DISTINCT_ROWS):
        if not unseen.any():
            raise InputError(
                f"the data has under {limits.MIN_DISTINCT_ROWS} distinct rows, so there is nothing to cluster"
            )
        unseen &= (values != values[unseen.argmax()]).any(axis=1)


def _image_shape(reading: Reading, stated: tuple[int, ...] | None, features: int) -> tuple[int, ...] | None:
    shape = stated or reading.image_shape
    if shape is None or math.prod(shape) == features:
        return shape
    if stated is None:
        return None  # Some pixels were left out, and the rest is no picture.
    raise InputError(
        f"--image-shape {'x'.join(map(str, shape))} needs {math.prod(shape):,} columns, but there are "
        f"{features:,}; correct it, or name the other columns with --label, --id or --exclude"
    )


def _label_notes(label: Categorical | None) -> list[Note]:
    if label is None:
        return []
    if len(label.levels) < 2:
        return [Note("single-class", len(label.codes), (label.name,))]
    return [Note("unlabelled-rows", int((label.codes == MISSING).sum()), (label.name,))]
