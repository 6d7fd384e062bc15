"""What a reader needs to make the same report again. No folder of the user's machine is named."""

import os
import shlex
from dataclasses import fields
from datetime import UTC, date, datetime
from importlib.metadata import version
from typing import Any

from reportgen.errors import InputError
from reportgen.settings import Settings
from reportgen.study.study import Study
from reportgen.tasks.versions import library_versions

# These change how the work is done, never what comes of it.
EXECUTION_OPTIONS = ("jobs", "scheduler", "no_cache", "quiet")
NUMERIC_LIBRARIES = ("numpy", "scipy", "scikit-learn", "opentsne", "keras", "jax")


def report_date() -> date:
    if not (epoch := os.environ.get("SOURCE_DATE_EPOCH")):
        return date.today()
    try:
        return datetime.fromtimestamp(int(epoch), UTC).date()
    except (ValueError, OverflowError, OSError) as error:
        raise InputError(f"SOURCE_DATE_EPOCH must be a time in whole seconds, not {epoch!r}") from error


def versions() -> dict[str, str]:
    return {"reportgen": version("reportgen")} | {
        name: library_versions()[name] for name in NUMERIC_LIBRARIES
    }


def rebuild_command(study: Study) -> str:
    dataset, defaults = study.dataset, Settings()
    words = ["python", "-m", "reportgen"]
    if (dataset.source, dataset.name) != ("bundled", "digits"):
        words += ["--data", dataset.name or ("FOLDER" if dataset.source == "folder" else "FILE")]
    for option in (field.name for field in fields(Settings) if field.name not in EXECUTION_OPTIONS):
        if (value := getattr(study.settings, option)) != getattr(defaults, option):
            words += _words(option, value)
    return shlex.join([*words, "--out", "report.pdf"])


def _words(option: str, value: Any) -> list[str]:
    flag = "--" + option.replace("_", "-")
    if value is True:
        return [flag]
    if option == "weight":
        return [word for column, weight in value.items() for word in (flag, f"{column}={weight:g}")]
    if option == "templates":
        return [flag, "FOLDER"]
    if isinstance(value, tuple):
        value = {"k": "-", "image_shape": "x"}.get(option, ",").join(map(str, value))
    if str(value).startswith("-"):
        return [f"{flag}={value}"]
    return [flag, str(value)] if value != "" else []
