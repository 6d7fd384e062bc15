"""Which columns are clustered: the automatic roles, overridden by the user's options."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from reportgen import settings as options
from reportgen.data import limits, roles
from reportgen.data.dataset import Reason
from reportgen.data.table import Column, Table
from reportgen.errors import InputError
from reportgen.settings import Settings


@dataclass(frozen=True)
class Selection:
    """Columns by name, in the table's order."""

    label: str | None
    id: str | None
    features: list[str]
    encoded: list[str]
    """The features that are categories."""
    left_out: dict[str, Reason]
    weights: dict[str, float]


def automatic_roles(table: Table, totals: set[str]) -> dict[str, Reason | None]:
    """The roles in a table that people made, where a column may be anything."""
    found: dict[str, Reason | None] = {}
    for column, following in zip(table.columns, (*table.columns[1:], None), strict=True):
        found[column.name] = roles.role_of(column, following) or ("total" if column.name in totals else None)
    return found


def pixel_roles(table: Table, settings: Settings, shape: tuple[int, ...]) -> dict[str, Reason | None]:
    """The roles in a table of pixels. These are often constant, so only the columns to spare are judged."""
    single = {"--label": settings.label, "--id": settings.id}
    taken = [table.find(name, option) for option, name in single.items() if name is not None]
    taken += _find_all(table, settings.exclude, "--exclude")
    spare = sum(column.is_numeric for column in table.columns if column not in taken) > math.prod(shape)
    found: dict[str, Reason | None] = {}
    for column in table.columns:
        judged = spare or not column.is_numeric or column in taken
        role = roles.role_of(column, None) if judged else None
        found[column.name] = None if role == "constant" and column.is_numeric else role
    return found


def select(
    table: Table, found: dict[str, Reason | None], settings: Settings, label: Column | None
) -> Selection:
    shown = None if settings.id is None else table.find(settings.id, "--id")
    chosen = _find_all(table, settings.columns, "--columns")
    excluded = _find_all(table, settings.exclude, "--exclude")
    if label is not None:
        _check_label(label, may_be_shown=label is shown or settings.label is None)
    for column in chosen:
        if column is label or column is shown or column in excluded:
            other = "the label" if column is label else "the --id" if column is shown else "in --exclude"
            raise InputError(f"column {column.name!r} is {other}, so --columns cannot name it too")
        _check_chosen(column)

    left_out: dict[str, Reason] = {}
    for column in table.columns:
        role = found[column.name]
        if column is shown:
            left_out[column.name] = "identifier"
        elif column is label or column in chosen:
            continue
        elif role not in roles.HIDDEN and (column in excluded or (chosen and role is None)):
            left_out[column.name] = "user"
        elif role is not None:
            left_out[column.name] = role
    candidates = [column for column in table.columns if column is not label]
    if all(column.name in left_out for column in candidates):
        left_out = _with_categories_as_features(left_out)

    features = [column for column in candidates if column.name not in left_out]
    return Selection(
        label=label.name if label else None,
        id=shown.name if shown else None,
        features=[column.name for column in features],
        encoded=[c.name for c in features if not c.is_numeric or found[c.name] == "code"],
        left_out=left_out,
        weights=_weights(table, settings, features),
    )


def _find_all(table: Table, choice: str | Sequence[options.Column], option: str) -> list[Column]:
    # A header may itself hold a comma.
    whole = [c for c in table.columns if isinstance(choice, str) and "," in choice and c.name == choice]
    return whole or [table.find(name, option) for name in options.listed(choice)]


def _check_label(column: Column, may_be_shown: bool) -> None:
    if column.distinct > limits.MAX_CLASSES:
        raise InputError(
            f"label {column.name!r} has {column.distinct:,} classes, over the limit of {limits.MAX_CLASSES}; "
            "give --label a column of categories"
        )
    if not may_be_shown and roles.must_stay_hidden(column):
        raise InputError(
            f"label {column.name!r} identifies people or single rows, not classes; "
            "give --label a column of categories, or let the report show this one by naming it with --id too"
        )


def _check_chosen(column: Column) -> None:
    if column.distinct == 0:
        raise InputError(f"column {column.name!r} is empty; take it out of --columns")
    if not column.is_numeric and (roles.must_stay_hidden(column) or column.distinct > limits.MAX_CLASSES):
        raise InputError(
            f"column {column.name!r} holds names, dates or free text, not categories; "
            "take it out of --columns"
        )


def _with_categories_as_features(left_out: dict[str, Reason]) -> dict[str, Reason]:
    rest = {name: reason for name, reason in left_out.items() if reason not in roles.DESCRIPTIVE}
    if len(rest) == len(left_out):
        reasons = ", ".join(f"{name!r}: {reason}" for name, reason in list(rest.items())[:6])
        raise InputError(
            f"no usable column ({reasons or 'there is only the label'}); "
            "name the ones to cluster with --columns"
        )
    return rest


def _weights(table: Table, settings: Settings, features: list[Column]) -> dict[str, float]:
    weights = {}
    for name, weight in settings.weight.items():
        column = table.find(name, "--weight")
        if column not in features:
            raise InputError(f"--weight names {column.name!r}, which is not clustered; add it to --columns")
        weights[column.name] = float(weight)
    return weights
