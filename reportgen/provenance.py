"""What a reader needs to make the same report again. No folder of the user's machine is named."""

import os
import shlex
from dataclasses import fields
from datetime import UTC, date, datetime
from importlib.metadata import version
from typing import Any

from reportgen.errors import InputError
from reportgen.settings import Edition, Recipe
from reportgen.study.publication import Publication
from reportgen.tasks.versions import library_versions

NUMERIC_LIBRARIES = ("numpy", "scipy", "scikit-learn", "opentsne", "keras", "jax")


def report_date() -> date:
    """Today, unless SOURCE_DATE_EPOCH fixes it."""
    if not (epoch := os.environ.get("SOURCE_DATE_EPOCH")):
        return date.today()
    try:
        return datetime.fromtimestamp(int(epoch), UTC).date()
    except (ValueError, OverflowError, OSError) as error:
        raise InputError(f"SOURCE_DATE_EPOCH must be a time in whole seconds, not {epoch!r}") from error


def versions() -> dict[str, str]:
    """Ours, and those of the libraries that the numbers depend on."""
    return {"reportgen": version("reportgen")} | {
        name: library_versions()[name] for name in NUMERIC_LIBRARIES
    }


def rebuild_command(study: Publication, edition: Edition) -> str:
    """The command line that gives this report."""
    data = study.data
    words = ["python", "-m", "reportgen"]
    if not data.is_digits:
        words += ["--data", data.name or ("FOLDER" if data.source == "folder" else "FILE")]
    for chosen, usual in ((study.recipe, Recipe()), (edition, Edition())):
        for option in fields(usual):
            if (value := getattr(chosen, option.name)) != getattr(usual, option.name):
                words += _words(option.name, value)
    return shlex.join([*words, "--out", "report.pdf"])


def _words(option: str, value: Any) -> list[str]:
    flag = "--" + option.replace("_", "-")
    if value is True:
        return [flag]
    if option == "weight":
        return [word for column, weight in value.items() for word in (flag, f"{column}={weight:g}")]
    if option in ("templates", "remarks"):
        return [flag, "FOLDER" if option == "templates" else "FILE.md"]
    if option in ("columns", "exclude", "categorical") and any("," in str(item) for item in value):
        return [word for item in value for word in (flag, str(item))]
    if isinstance(value, tuple):
        value = {"k": "-", "image_shape": "x"}.get(option, ",").join(map(str, value))
    if str(value).startswith("-"):
        return [f"{flag}={value}"]
    return [flag, str(value)] if value != "" else []
