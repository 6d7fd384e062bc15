"""From what a reader found to the Dataset: choose the columns, drop empty rows, fill empty cells."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats, Mask
from reportgen.data import limits, roles
from reportgen.data.categories import categories_of
from reportgen.data.dataset import (
    MISSING,
    Categorical,
    Dataset,
    Excluded,
    Feature,
    Note,
    NoteKind,
    Reason,
    Source,
)
from reportgen.data.grid import Kind
from reportgen.data.selection import Selection, automatic_roles, pixel_roles, select
from reportgen.data.table import Column, Table
from reportgen.data.totals import settle_totals
from reportgen.errors import InputError
from reportgen.settings import MIN_ROWS, Settings

# Squared distances between larger values overflow.
_LARGEST_VALUE = 1e150


@dataclass(frozen=True)
class Reading:
    table: Table
    measured: bool = False
    """The columns are known to be measurements, as in an array, so nothing is read into their names."""
    label: str | None = None
    """The column of classes that comes with the data."""
    image_shape: tuple[int, ...] | None = None
    files: tuple[str, ...] = ()
    """The image file of each row."""


def assemble(reading: Reading, settings: Settings, name: str, source: Source) -> Dataset:
    _check_row_count(len(reading.table.positions))
    table, found = _with_roles(reading, settings)
    wanted = reading.label if settings.label is None else settings.label
    selection = select(table, found, settings, None if wanted is None else table.find(wanted, "--label"))

    has_value = _rows_with_a_value(table, selection)
    table = table.keeping(has_value).noting(Note("empty-rows", int((~has_value).sum())))
    _check_row_count(len(table.positions))
    columns = {column.name: column for column in table.columns}
    values, features = _feature_matrix(table, selection)
    _check_distinct_rows(values)

    label = None if selection.label is None or settings.no_label else categories_of(columns[selection.label])
    notes = [*table.notes, *_cell_notes(columns, selection, features), *_label_notes(label)]
    left_out = selection.left_out
    identifiers = {name: columns[name].as_typed() for name in left_out if left_out[name] in roles.HIDDEN}
    files = {"file": [reading.files[place - 1] for place in table.positions]} if reading.files else {}
    # Showing a column that identifies nobody is no consent to show the people in the hidden ones.
    shows_who = selection.id is not None and (
        found[selection.id] in roles.HIDDEN or 2 * columns[selection.id].distinct > len(values)
    )
    return Dataset(
        name=name,
        source=source,
        values=values,
        features=features,
        positions=table.positions,
        label=label if label and len(label.levels) > 1 else None,
        image_shape=_image_shape(reading, settings, len(features)),
        descriptors=tuple(categories_of(columns[n]) for n in left_out if left_out[n] in roles.DESCRIPTIVE),
        identifiers=identifiers | files,
        id_column=selection.id,
        private=bool(identifiers.keys() - {selection.id}) and not shows_who,
        excluded=tuple(Excluded(*entry) for entry in left_out.items()),
        notes=tuple(note for note in notes if note.count),
    )


def _with_roles(reading: Reading, settings: Settings) -> tuple[Table, dict[str, Reason | None]]:
    table = reading.table
    if reading.image_shape:
        return table, {column.name: None if column.distinct else "mostly-empty" for column in table.columns}
    if settings.pixel_shape:
        return table, pixel_roles(table, settings, settings.pixel_shape)
    if reading.measured:
        return table, {column.name: roles.emptiness_of(column) for column in table.columns}
    table, totals = settle_totals(table)
    _check_row_count(len(table.positions))
    return table, automatic_roles(table, totals)


def _rows_with_a_value(table: Table, selection: Selection) -> Mask:
    has_value = np.zeros(len(table.positions), bool)
    for column in _clustered(table, selection):
        has_value |= column.present if column.name in selection.encoded else ~np.isnan(column.numbers)
    return has_value


def _clustered(table: Table, selection: Selection) -> list[Column]:
    names = set(selection.features)
    return [column for column in table.columns if column.name in names]


def _feature_matrix(table: Table, selection: Selection) -> tuple[Floats, tuple[Feature, ...]]:
    parts: list[tuple[str, Floats, float]] = []
    for column in _clustered(table, selection):
        weight = selection.weights.get(column.name, 1.0)
        if column.name in selection.encoded:
            categories = categories_of(column)
            limits.check_shape(len(table.positions), len(parts) + len(categories.levels))
            parts += [(name, numbers, weight) for name, numbers in _indicators(categories)]
        else:
            _check_numbers(column, table)
            parts.append((column.name, column.numbers, weight))

    values = np.empty((len(table.positions), len(parts)))
    features = []
    for index, (name, numbers, weight) in enumerate(parts):
        empty = np.isnan(numbers)
        known = numbers[~empty]
        values[:, index] = np.where(empty, np.median(known), numbers) if empty.any() else numbers
        mean, std, minimum, maximum = map(float, (known.mean(), known.std(), known.min(), known.max()))
        features.append(Feature(name, mean, std, minimum, maximum, int(empty.sum()), weight))
    return values, tuple(features)


def _indicators(categories: Categorical) -> Iterator[tuple[str, Floats]]:
    """A column of zeros and ones for each level. A row without a category has no value in any of them."""
    for code, level in enumerate(categories.levels):
        yield (
            f"{categories.name}={level}",
            np.where(categories.codes == MISSING, np.nan, categories.codes == code),
        )


def _check_numbers(column: Column, table: Table) -> None:
    huge = np.abs(column.numbers) > _LARGEST_VALUE
    if huge.any():
        raise InputError(
            f"column {column.name!r} has an infinite or overlarge value in data row "
            f"{table.positions[huge.argmax()]}; empty that cell, or leave the column out with --exclude"
        )
    if column.lexicon.units:
        units = sorted(
            {column.lexicon.units.get(code, "") for code in np.unique(column.codes).tolist()} - {""}
        )
        if len(units) > 1:
            raise InputError(
                f"column {column.name!r} mixes the units {units[0]!r} and {units[1]!r}; "
                "convert it to one, or leave it out with --exclude"
            )


def _check_row_count(rows: int) -> None:
    if rows < MIN_ROWS:
        raise InputError(f"the data has too few usable rows ({rows}); clustering needs at least {MIN_ROWS}")


def _check_distinct_rows(values: Floats) -> None:
    unseen = np.ones(len(values), bool)
    for _ in range(limits.MIN_DISTINCT_ROWS):
        if not unseen.any():
            raise InputError(
                f"the data has under {limits.MIN_DISTINCT_ROWS} distinct rows, so there is nothing to cluster"
            )
        unseen &= (values != values[unseen.argmax()]).any(axis=1)


def _image_shape(reading: Reading, settings: Settings, features: int) -> tuple[int, ...] | None:
    shape = settings.pixel_shape or reading.image_shape
    if shape is None or math.prod(shape) == features:
        return shape
    if settings.pixel_shape is None:
        return None  # Some pixels were left out, and the rest is no picture.
    raise InputError(
        f"--image-shape {'x'.join(map(str, shape))} needs {math.prod(shape):,} columns, but there are "
        f"{features:,}; correct it, or name the other columns with --label, --id or --exclude"
    )


def _cell_notes(
    columns: dict[str, Column], selection: Selection, features: tuple[Feature, ...]
) -> list[Note]:
    numeric = [columns[name] for name in selection.features if name not in selection.encoded]
    return [
        _note("dash-missing", {c.name: int(np.count_nonzero(c.kinds == Kind.DASH)) for c in numeric}),
        _note("stray-words", {c.name: int(np.count_nonzero(c.kinds == Kind.WORD)) for c in numeric}),
        _note("filled-cells", {feature.name: feature.filled for feature in features}),
        _note("encoded", dict.fromkeys(selection.encoded, 1)),
    ]


def _note(kind: NoteKind, counts: dict[str, int]) -> Note:
    return Note(kind, sum(counts.values()), tuple(name for name, count in counts.items() if count))


def _label_notes(label: Categorical | None) -> list[Note]:
    if label is None:
        return []
    if len(label.levels) < 2:
        return [Note("single-class", len(label.codes), (label.name,))]
    return [Note("unlabelled-rows", int((label.codes == MISSING).sum()), (label.name,))]
