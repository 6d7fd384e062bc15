"""The reader's decisions in English. No line holds a cell's value."""

import shlex
from collections.abc import Sequence

from reportgen.data.dataset import Dataset
from reportgen.data.decisions import Note, NoteKind, Reason, Role

_NAMES_SHOWN = 8
_FEATURES_SHOWN = 60

_REASONS: dict[Reason, str] = {
    "identifier": "identifier or row number",
    "text": "free text",
    "date": "date or time",
    "constant": "the same in every row",
    "mostly-empty": "over half empty",
    "total": "total or average of other columns",
    "answer": "named like the answer; to score the clusters against it, pass --label {first!r}",
    "label-copy": "the label in another form",
    "bookkeeping": "the survey platform's own records",
    "category": "categories, used to describe the clusters",
    "code": "numeric codes, used to describe the clusters",
    "user": "as asked",
}
ROLES: dict[Role, str] = dict.fromkeys(_REASONS, "left out") | {  # type: ignore[assignment]
    "feature": "clustered",
    "label": "label",
    "category": "describes",
    "code": "describes",
}
# What is counted, and the line about it.
_NOTES: dict[NoteKind, tuple[str, str]] = {
    "total-rows": ("row", "dropped {count} of totals or statistics; --keep-totals keeps them"),
    "empty-rows": ("row", "dropped {count} with no value to cluster"),
    "filled-cells": ("empty cell", "filled {count} with the column's median in {columns}"),
    "unlabelled-rows": ("row", "{count} without a value in {columns} will be clustered but not scored"),
    "dash-zero": ("cell", "read '-' as 0 in {count} of {columns}, since the totals add up that way"),
    "blank-zero": ("blank cell", "read {count} of {columns} as 0, since the totals add up that way"),
    "dash-missing": ("cell", "read '-' as missing in {count} of {columns}"),
    "missing-codes": ("cell", "read a code as missing in {count} of {columns}"),
    "stray-words": ("cell", "read text as missing in {count} of {columns}"),
    "scales": ("column", "scored the worded answers of {count} as points: {columns}"),
    "encoded": ("column", "encoded {count} as one 0/1 feature per category: {columns}"),
    "single-class": ("row", "label {columns} has fewer than two classes, so the data counts as unlabelled"),
    "neutral-names": ("name", "replaced {count} of people in headers or folders by numbers; --id keeps them"),
    "shrunk-images": ("image", "resized {count} to one size"),
    "skipped-files": ("file", "skipped {count} that the folder holds beside its pictures"),
    "other-sheets": ("other sheet", "read sheet {columns} and skipped {count}; choose one with --sheet"),
    "hidden-rows": ("hidden row", "read {count} like any other; delete rows to leave them out"),
    "hidden-columns": ("hidden column", "read {count} like any other; --exclude leaves columns out"),
}


def decisions(dataset: Dataset) -> list[str]:
    """What every run says of its data."""
    names = [feature.name for feature in dataset.features]
    what = _quoted(names, _FEATURES_SHOWN)
    if dataset.image_shape:
        what = f"their {'x'.join(map(str, dataset.image_shape))} pixels"
    lines = [f"clustering {dataset.rows:,} rows by {what}"]
    for reason, why in _REASONS.items():
        if names := [column.name for column in dataset.excluded if column.reason == reason]:
            lines.append(f"left out {_quoted(names)}: {why.format(first=names[0])}")
    lines += note_lines(dataset.notes)
    if dataset.private:
        option = shlex.join(["--id", _best_id(dataset)])
        lines.append(f"the report shows no single rows or very small clusters; to show them, pass {option}")
    return lines


def _best_id(dataset: Dataset) -> str:
    """A reader knows rows by their names, not by their numbers or by remarks on them."""
    remarks = {column.name for column in dataset.excluded if column.reason == "text"}
    cells = dataset.identifiers
    # A private run's own --id column identified nobody.
    names = [name for name in cells if name != dataset.id_column]
    return min(names, key=lambda name: (name in remarks, cells[name][0].isdigit()), default="row")


def note_lines(notes: Sequence[Note]) -> list[str]:
    """A line for each note that counts anything."""
    lines = []
    for note in (note for note in notes if note.count):
        noun, line = _NOTES[note.kind]
        count = f"{note.count:,} {noun}{'' if note.count == 1 else 's'}"
        lines.append(line.format(count=count, columns=_quoted(note.columns)))
    return lines


def _quoted(names: Sequence[str], shown: int = _NAMES_SHOWN) -> str:
    more = f" and {len(names) - shown:,} more" if len(names) > shown else ""
    return ", ".join(map(repr, names[:shown])) + more
