"""The user's options, laid over the automatic roles."""

from dataclasses import replace

from reportgen.data import limits
from reportgen.data.columns.identifiers import points_to_rows
from reportgen.data.columns.roles import Verdict, label_copies
from reportgen.data.decisions import DESCRIPTIVE, HIDDEN
from reportgen.data.layout.table import Column, Table
from reportgen.errors import InputError
from reportgen.settings import ReadingOptions


def select(
    table: Table,
    found: dict[str, Verdict],
    options: ReadingOptions,
    label: Column | None,
    shown: Column | None,
) -> dict[str, Verdict]:
    """Each column's final role. `shown` is the column of --id."""
    chosen = table.find_all(options.columns, "--columns")
    excluded = table.find_all(options.exclude, "--exclude")
    if label is not None:
        _check_label(label, may_be_shown=label is shown or options.label is None)
    for column in chosen:
        if column is label or column is shown or column in excluded:
            other = "the label" if column is label else "the --id" if column is shown else "in --exclude"
            raise InputError(f"column {column.name!r} is {other}, so --columns cannot name it too")
        _check_chosen(column)
    features = [column for column in table.columns if found[column.name].role == "feature"]
    copies = label_copies(label, features) if label and options.label is not None else []

    def verdict_on(column: Column) -> Verdict:
        verdict = found[column.name]
        if column is shown:
            return replace(verdict, role="identifier", why="named in --id, so the report shows it")
        if column is label:
            return replace(verdict, role="label", why="the true classes, used only to score")
        if column in chosen:
            return replace(verdict, role="feature", why="named in --columns")
        if column in excluded and verdict.role not in HIDDEN:
            return replace(verdict, role="user", why="named in --exclude")
        if options.mixed and not chosen and verdict.role in DESCRIPTIVE and column not in copies:
            return replace(verdict, role="feature", why="a category, with --mixed")
        if chosen and verdict.role == "feature":
            return replace(verdict, role="user", why="not named in --columns")
        if column in copies:
            return replace(verdict, role="label-copy", why="it follows from the label alone")
        return verdict

    return _with_some_feature({column.name: verdict_on(column) for column in table.columns})


def weights_of(table: Table, verdicts: dict[str, Verdict], options: ReadingOptions) -> dict[str, float]:
    """--weight, by column name."""
    weights = {table.find(name, "--weight").name: float(weight) for name, weight in options.weight.items()}
    for name in weights:
        if verdicts[name].role != "feature":
            raise InputError(f"--weight names {name!r}, which is not clustered; add it to --columns")
    return weights


def _check_label(column: Column, may_be_shown: bool) -> None:
    if column.distinct > limits.MAX_CLASSES:
        raise InputError(
            f"label {column.name!r} has {column.distinct:,} classes, over the limit of {limits.MAX_CLASSES}; "
            "give --label a column of categories"
        )
    if not may_be_shown and points_to_rows(column):
        raise InputError(
            f"label {column.name!r} identifies people or single rows, not classes; "
            "give --label a column of categories, or let the report show this one by naming it with --id too"
        )


def _check_chosen(column: Column) -> None:
    if not column.present.any():
        raise InputError(f"column {column.name!r} is empty; take it out of --columns")
    if not column.is_numeric and (points_to_rows(column) or column.distinct > limits.MAX_CLASSES):
        raise InputError(
            f"column {column.name!r} holds names, dates or free text, not categories; "
            "take it out of --columns"
        )


def _with_some_feature(verdicts: dict[str, Verdict]) -> dict[str, Verdict]:
    """Where no number is left, the categories are clustered."""
    if any(verdict.role == "feature" for verdict in verdicts.values()):
        return verdicts
    return {
        name: replace(verdict, role="feature", why="the table has no numbers")
        if verdict.role in DESCRIPTIVE
        else verdict
        for name, verdict in verdicts.items()
    }
