"""What a reader needs to make the same report again. No folder of the user's machine is named."""

import os
import shlex
from dataclasses import replace
from datetime import UTC, date, datetime
from importlib.metadata import version

from reportgen.arguments import arguments_of
from reportgen.errors import InputError
from reportgen.settings import Edition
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
    installed = library_versions()
    return {"reportgen": version("reportgen")} | {
        name: installed[name] for name in NUMERIC_LIBRARIES if name in installed
    }


def rebuild_command(study: Publication, edition: Edition) -> str:
    """The command line that gives this report."""
    data = study.data
    words = ["python", "-m", "reportgen"]
    if not data.is_digits:
        words += ["--data", data.name or ("FOLDER" if data.source == "folder" else "FILE")]
    nameless = replace(
        edition, templates=edition.templates and "FOLDER", remarks=edition.remarks and "FILE.md"
    )
    return shlex.join([*words, *arguments_of(study.recipe), *arguments_of(nameless), "--out", "report.pdf"])
