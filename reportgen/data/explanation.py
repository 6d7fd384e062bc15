"""The reader's decisions in English, for stderr."""

from collections.abc import Sequence

from reportgen.data.dataset import Dataset, NoteKind, Reason

_NAMES_SHOWN = 8

_REASONS: dict[Reason, str] = {
    "identifier": "identifier or row number",
    "text": "free text",
    "date": "date or time",
    "constant": "the same in every row",
    "mostly-empty": "over half empty",
    "total": "total or average of other columns",
    "answer": "named like the answer; to score the clusters against it, pass --label {first!r}",
    "category": "categories, used to describe the clusters",
    "code": "numeric codes, used to describe the clusters",
    "user": "as asked",
}
# What is counted, and the line about it.
_NOTES: dict[NoteKind, tuple[str, str]] = {
    "total-rows": ("row", "dropped {count} of totals or statistics"),
    "empty-rows": ("row", "dropped {count} with no value to cluster"),
    "filled-cells": ("empty cell", "filled {count} with the column's median in {columns}"),
    "unlabelled-rows": ("row", "{count} without a value in {columns} will be clustered but not scored"),
    "dash-zero": ("cell", "read '-' as 0 in {count} of {columns}, since the totals add up that way"),
    "dash-missing": ("cell", "read '-' as missing in {count} of {columns}"),
    "stray-words": ("cell", "read text as missing in {count} of {columns}"),
    "encoded": ("column", "encoded {count} as one 0/1 feature per category: {columns}"),
    "single-class": ("row", "label {columns} has fewer than two classes, so the data counts as unlabelled"),
    "shrunk-images": ("image", "resized {count} to {shape}"),
    "other-sheets": ("other sheet", "read sheet {columns} and skipped {count}; choose one with --sheet"),
}


def decisions(dataset: Dataset) -> list[str]:
    """One line for each thing that the reader decided. No line holds a cell's value."""
    lines = []
    for reason, why in _REASONS.items():
        if names := [column.name for column in dataset.excluded if column.reason == reason]:
            lines.append(f"left out {_quoted(names)}: {why.format(first=names[0])}")
    shape = "x".join(map(str, dataset.image_shape or ()))
    for note in dataset.notes:
        noun, line = _NOTES[note.kind]
        count = f"{note.count:,} {noun}{'' if note.count == 1 else 's'}"
        lines.append(line.format(count=count, columns=_quoted(note.columns), shape=shape))
    if dataset.private:
        lines.append(
            f"the report hides the values of {_quoted(list(dataset.identifiers))}, single rows and "
            "very small clusters; to show rows by one of these columns, name it with --id"
        )
    return lines


def _quoted(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(map(repr, names[:_NAMES_SHOWN])) + more
