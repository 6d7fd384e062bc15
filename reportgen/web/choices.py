"""What was entered on the page, as options. Whether they make sense is for the API to say."""

from collections.abc import Mapping
from typing import Any

import reportgen
from reportgen.errors import InputError
from reportgen.settings import COVER_OPTIONS, Assignment, Settings

ROLE_FIELD = "role:"
"""Before a column's header, the name of the field that corrects its role."""
# The fields that are about one file. Those of the layout decide which columns there are.
COLUMN_FIELDS = (ROLE_FIELD, "id")
LAYOUT_FIELDS = ("sheet", "header_rows")
VALUE_FIELDS = ("decimal", "missing", "keep_totals", "keep_codes")

_TEXTS = (*COVER_OPTIONS, "id", "sheet", "decimal", "missing", "k")
_FLAGS = ("keep_totals", "keep_codes", "mixed", "brief", "answers")


def report_settings(data: str, entered: Mapping[str, str]) -> Settings:
    """Raises InputError as the command would."""
    roles = {
        name.removeprefix(ROLE_FIELD): role for name, role in entered.items() if name.startswith(ROLE_FIELD)
    }
    having = {role: [header for header in roles if roles[header] == role] for role in roles.values()}
    if len(labels := having.get("label", [])) > 1:
        raise InputError(f"only one column can be the label, not both {labels[0]!r} and {labels[1]!r}")
    options: dict[str, Any] = _filled(entered, _TEXTS, numbers=("header_rows",)) | dict.fromkeys(
        entered.keys() & _FLAGS, True
    )
    settings = Settings(
        **options,
        label=labels[0] if labels else None,
        exclude=having.get("exclude", ()),
        categorical=having.get("category", ()),
    )
    if not having.keys() & {"feature", "exclude"}:
        return settings
    columns = reportgen.inspect(data, settings).columns
    if any(column.role == "label" and roles.get(column.header) == "exclude" for column in columns):
        settings = settings.updated({"no_label": True})
    added = [
        column for column in columns if column.role != "feature" and roles.get(column.header) == "feature"
    ]
    clustered = [column.header for column in columns if column.role == "feature" or column in added]
    return settings.updated({"columns": clustered}) if added else settings


def assignment(entered: Mapping[str, str], *, has_roster: bool) -> Assignment:
    """The homework shares the report's course and author, but not its title or date."""
    numbers = ("seed",) if has_roster else ("seed", "students")
    options = _filled(entered, ("author", "course"), numbers)
    return Assignment(**options, id=entered.get("roster_id", "").strip() or None)


def _filled(entered: Mapping[str, str], texts: tuple[str, ...], numbers: tuple[str, ...]) -> dict[str, Any]:
    """A number that is none stays text, for the API to refuse."""
    given = {name: text for name in (*texts, *numbers) if (text := entered.get(name, "").strip())}
    return {name: int(text) if name in numbers and text.isdecimal() else text for name, text in given.items()}
