"""Which files a run writes, checked before any work is done."""

import os
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from reportgen.errors import InputError
from reportgen.files import expanded
from reportgen.settings import FilePath

SUFFIXES = (".pdf", ".html", ".json", ".xlsx", ".csv")
DEFAULT_SUFFIXES = (".pdf", ".html", ".json")


@dataclass(frozen=True)
class Outputs:
    files: tuple[Path, ...]
    figures: Path | None

    def wants(self, *suffixes: str) -> bool:
        return any(path.suffix.lower() in suffixes for path in self.files)


def plan_outputs(
    out: FilePath | Iterable[FilePath] | None, figures: FilePath | None, data: object, *, answers: bool
) -> Outputs:
    """Raises InputError for a path that cannot be written, or that is the input."""
    paths = [out] if isinstance(out, str | os.PathLike) else list(out or ())
    if out is None:
        # The answer key never takes the place of the file that goes to the class.
        paths = [f"output/{'report-answers' if answers else 'report'}{suffix}" for suffix in DEFAULT_SUFFIXES]
        figures = figures or "figures"
    files = tuple(dict.fromkeys(expanded(path) for path in paths))
    folder = expanded(figures) if figures else None
    source = expanded(data) if isinstance(data, str | os.PathLike) else None
    for path in files:
        if path.suffix.lower() not in SUFFIXES:
            raise InputError(f"cannot write {path}: the name must end in {', '.join(SUFFIXES)}")
        _require_writable(path, path.parent, source)
    if folder in files:
        raise InputError(f"{folder} cannot be both an output file and the folder for figures")
    if folder:
        _require_writable(folder / "figure.png", folder, source)
    return Outputs(files, folder)


def _require_writable(path: Path, folder: Path, source: Path | None) -> None:
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise InputError(f"cannot write {path}: it is a folder, a device or read-only")
        if source and source.exists():
            if path.exists() and path.samefile(source):
                raise InputError(f"cannot write {path}: it is the input")
            if path.suffix == ".png" and path.resolve().is_relative_to(source.resolve()):
                raise InputError(f"cannot write figures to {folder}: it is within the input")
        with tempfile.TemporaryFile(dir=next(each for each in (folder, *folder.parents) if each.exists())):
            pass
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from error
