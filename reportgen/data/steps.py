"""The path from cells to a Reading, step by step."""

import math
from dataclasses import replace

import numpy as np

from reportgen.arrays import Mask
from reportgen.data import vocabulary
from reportgen.data.columns import missing
from reportgen.data.columns.anonymous import neutral_names
from reportgen.data.columns.derived import derived_columns, with_their_groups
from reportgen.data.columns.roles import Verdict, automatic_roles, role_of
from reportgen.data.columns.scales import with_scales
from reportgen.data.columns.selection import select, weights_of
from reportgen.data.columns.types import Typed, column_types
from reportgen.data.decisions import HIDDEN, Note, note_on
from reportgen.data.layout.body import find_table
from reportgen.data.layout.table import Column, Table
from reportgen.data.layout.totals import summary_rows
from reportgen.data.limits import check_row_count
from reportgen.data.readers import read_sheet
from reportgen.data.readers.cells import Kind, Sheet
from reportgen.data.reading import ColumnReading, DroppedRow, Reading
from reportgen.settings import ROW_ID, ReadingOptions, listed


def read(data: object, options: ReadingOptions) -> Reading:
    """Read any input, and decide everything about it."""
    sheet, source, name = read_sheet(data, options)
    table = missing.with_stated_missing(find_table(sheet, options), list(map(str, listed(options.missing))))
    check_row_count(len(table.positions))
    categorical = {column.name for column in table.find_all(options.categorical, "--categorical")}
    dropped: list[DroppedRow] = []
    if sheet.measured or options.pixel_shape:
        verdicts = _measured_roles(table, sheet, options, categorical)
    else:
        table, dropped, verdicts = _interpreted(table, options, categorical)

    label = table.columns[-1] if sheet.has_label else None
    if options.label is not None:
        label = table.find(options.label, "--label")
    shown = _shown_column(table, options)
    identifies = shown is not None and (verdicts[shown.name].role in HIDDEN or shown.share_distinct > 0.5)
    # Showing a column that identifies nobody is no consent to show the people in the others.
    shows_rows = identifies or (options.id is not None and shown is None)
    verdicts = select(table, verdicts, options, label, shown)
    weights = weights_of(table, verdicts, options)

    has_value = _rows_with_a_value(table, verdicts)
    dropped += [DroppedRow(int(line), "no value to cluster") for line in table.lines[~has_value]]
    neutral = {} if shows_rows or sheet.measured else neutral_names(table, verdicts)
    table = table.changed(table.columns, Note("empty-rows", int((~has_value).sum()))).keeping(has_value)
    features = [column for column in table.columns if verdicts[column.name].role == "feature"]
    encoded = [
        column for column in features if not column.is_numeric or verdicts[column.name].type == "category"
    ]
    notes = *_cell_notes(features, encoded), Note("neutral-names", len(neutral))
    return Reading(
        name=name,
        source=source,
        columns=tuple(
            ColumnReading(
                name=neutral.get(column.name, column.name),
                header=column.name,
                position=column.position,
                type=verdicts[column.name].type,
                role=verdicts[column.name].role,
                why=verdicts[column.name].why,
                weight=weights.get(column.name, 1.0),
                is_encoded=column in encoded,
            )
            for column in table.columns
        ),
        dropped=tuple(sorted(dropped, key=lambda row: row.line)),
        table=table.changed(table.columns, *notes),
        label=label.name if label and not options.no_label else None,
        id_column=shown.name if shown else None,
        shows_rows=shows_rows,
        image_shape=sheet.image_shape,
        files=sheet.files,
    )


def _interpreted(
    table: Table, options: ReadingOptions, categorical: set[str]
) -> tuple[Table, list[DroppedRow], dict[str, Verdict]]:
    """A table that people made: its scales scored, its totals found, its gaps and codes read."""
    table = with_scales(table, categorical)
    summaries = summary_rows(table)
    kept = np.ones(len(table.positions), bool)
    kept[[match.row for match in summaries]] = False
    zero_by_rows = missing.zero_by_rows(table, summaries, kept)
    dropped = []
    if not options.keep_totals:
        dropped = [
            DroppedRow(int(table.lines[match.row]), match.evidence(table.lines)) for match in summaries
        ]
        table = table.changed(table.columns, Note("total-rows", len(summaries))).keeping(kept)
        check_row_count(len(table.positions))

    types = column_types(table, categorical)
    measures = {name for name, typed in types.items() if typed.type in ("number", "scale")}
    derived = list(derived_columns([column for column in table.columns if column.name in measures]))
    zero_by_columns = {
        name for each in derived if each.counts_gaps_as_zero for name in (each.name, *each.parts)
    }
    read_anew = missing.with_zeros(table, zero_by_rows, zero_by_columns)
    if not options.keep_codes:
        read_anew = missing.without_missing_codes(read_anew, measures)
    if read_anew.columns != table.columns:
        types = column_types(read_anew, categorical)
    derived = [] if options.keep_totals else with_their_groups(derived, table.columns)
    return read_anew, dropped, automatic_roles(read_anew, types, derived)


def _measured_roles(
    table: Table, sheet: Sheet, options: ReadingOptions, categorical: set[str]
) -> dict[str, Verdict]:
    """The roles of an array's columns, or of pixels, which are kept even when constant."""
    types = {column.name: Typed("number", "numbers") for column in table.columns}
    if options.pixel_shape and not sheet.image_shape:
        taken = table.find_all(options.exclude, "--exclude")
        taken += [] if options.label is None else [table.find(options.label, "--label")]
        spare = [column for column in table.columns if column.is_numeric and column not in taken]
        if len(spare) > math.prod(options.pixel_shape) or len(spare) + len(taken) < len(table.columns):
            found = column_types(table, categorical)
            types |= {name: typed for name, typed in found.items() if typed.type != "scale"}
    types |= dict.fromkeys(categorical, Typed("category", "named in --categorical"))
    verdicts = {}
    for column in table.columns:
        # An array's columns have no header to read a meaning into.
        verdict = role_of(replace(column, heading=()) if sheet.measured else column, types[column.name])
        is_pixel = (
            (sheet.image_shape or options.pixel_shape) and verdict.role == "constant" and column.is_numeric
        )
        verdicts[column.name] = Verdict("number", "feature", "numbers") if is_pixel else verdict
    return verdicts


def _shown_column(table: Table, options: ReadingOptions) -> Column | None:
    """The column that --id names. "row" needs none, unless the table has one of that name."""
    has_own = any(vocabulary.key(column.name) == ROW_ID for column in table.columns)
    if options.id is None or (options.id == ROW_ID and not has_own):
        return None
    return table.find(options.id, "--id")


def _rows_with_a_value(table: Table, verdicts: dict[str, Verdict]) -> Mask:
    features = [column for column in table.columns if verdicts[column.name].role == "feature"]
    has_value = np.full(len(table.positions), not features)
    for column in features:
        has_value |= ~np.isnan(column.numbers) if column.is_numeric else column.present
    return has_value


def _cell_notes(features: list[Column], encoded: list[Column]) -> list[Note]:
    numeric = [column for column in features if column not in encoded]

    def count(kind: Kind) -> dict[str, int]:
        return {column.name: int(np.count_nonzero(column.cells.kinds == kind)) for column in numeric}

    worded = [
        column for column in numeric if column.cells.declared == "scale" and column.cells.texts is not None
    ]
    return [
        note_on("scales", {column.name: 1 for column in worded}),
        note_on("dash-missing", count(Kind.DASH)),
        note_on("stray-words", count(Kind.WORD)),
        note_on("encoded", {column.name: 1 for column in encoded}),
    ]
