"""Which files a run writes, checked before any work is done."""

import os
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from reportgen.errors import InputError
from reportgen.files import expanded, spare_name
from reportgen.methods.catalogue import METHODS
from reportgen.plots.drawing import is_figure_file
from reportgen.seals import is_data_of, is_sealed
from reportgen.settings import FilePath

SUFFIXES = (".pdf", ".html", ".docx", ".pptx", ".ipynb", ".json", ".xlsx", ".csv")
_SEALED = (".docx", ".pptx", ".ipynb")
DEFAULT_SUFFIXES = (".pdf", ".html", ".json")


@dataclass(frozen=True)
class Outputs:
    """The files to write, and the folder for figures."""

    files: tuple[Path, ...] = ()
    figures: Path | None = None

    def wants(self, *suffixes: str) -> bool:
        """Whether any file has one of these endings."""
        return any(path.suffix.lower() in suffixes for path in self.files)


def plan_outputs(
    out: FilePath | Iterable[FilePath] | None,
    figures: FilePath | None,
    source: Path | None,
    *,
    answers: bool = False,
    force: bool = False,
) -> Outputs:
    """Raises InputError for a path that cannot be written, is the input, or holds a user's table."""
    if out is None:
        # The answer key never takes the place of the file that goes to the class.
        out = [f"output/{'report-answers' if answers else 'report'}{suffix}" for suffix in DEFAULT_SUFFIXES]
        figures = figures or "figures"
    paths = list(out) if isinstance(out, Iterable) and not isinstance(out, str) else [out]
    if not all(isinstance(path, str | os.PathLike) for path in [*paths, figures or ""]):
        raise InputError("out and figures take paths")
    # Two spellings of one file count once.
    files = {os.path.normcase(os.path.realpath(expanded(path))): expanded(path) for path in reversed(paths)}
    for path in files.values():
        if path.suffix.lower() not in SUFFIXES:
            raise InputError(f"cannot write {path}: the name must end in {', '.join(SUFFIXES)}")
        require_replaceable(path, source, force=force)
        if path.suffix.lower() == ".ipynb":
            data = lab_data_path(path)
            if os.path.normcase(os.path.realpath(data)) in files:
                raise InputError(f"{data} cannot be an output: the notebook's data is written there")
            require_replaceable(data, source, force=force or is_data_of(path, data), needs_seal=True)
    folder = expanded(figures) if figures else None
    if folder and os.path.normcase(folder.resolve()) in files:
        raise InputError(f"{folder} cannot be both an output file and the folder for figures")
    if folder:
        _require_writable(folder / "figure.png", source)
    return Outputs(tuple(reversed(files.values())), folder)


def lab_data_path(notebook: Path) -> Path:
    """Where the rows that a notebook reads are written."""
    return notebook.with_name(f"{notebook.stem}-data.csv")


def require_replaceable(path: Path, source: Path | None, *, force: bool, needs_seal: bool = False) -> None:
    """Raises InputError if a file cannot be written, is the input, or may hold somebody's work."""
    _require_writable(path, source)
    target = path.resolve()
    if force or not target.exists() or not target.stat().st_size:
        return
    advice = "choose another name, or pass --force"
    if needs_seal or target.suffix.lower() in _SEALED:
        if not is_sealed(target):
            raise InputError(f"{path} was edited, or reportgen did not write it; {advice}")
    elif _is_users_table(target):
        raise InputError(f"{path} exists and reportgen did not write it; {advice}")


def stale_figures(folder: Path, current: Iterable[Path]) -> list[Path]:
    """The figures that an earlier run left in the folder. One that was renamed is the user's."""
    return [path for path in set(folder.glob("*")) - set(current) if is_figure_file(path)]


def _require_writable(path: Path, source: Path | None) -> None:
    try:
        # Resolved first: "new/../data.csv" does not exist until "new" does.
        target = Path(os.path.realpath(path))
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"cannot write {path}: it is a folder, a device or read-only")
        if source and source.exists():
            if target.exists() and target.samefile(source):
                raise InputError(f"cannot write {path}: it is the input")
            if path.suffix == ".png" and target.is_relative_to(source.resolve()):
                raise InputError(f"cannot write figures to {path.parent}: it is within the input")
        if target.exists() and _is_locked(target):
            raise InputError(f"{path} is open in another program; close it and run again")
        # Not through tempfile, which on Windows takes a refusal for a name in use and tries on and on.
        trial = spare_name(next(folder for folder in target.parents if folder.exists()))
        trial.touch(exist_ok=False)
        trial.unlink()
    except OSError as error:
        raise InputError(f"cannot write to {path.parent}: {error.strerror}") from error


def _is_locked(path: Path) -> bool:
    """Whether Excel, Acrobat or the like keeps others from writing to it, as they do on Windows."""
    try:
        path.open("r+b").close()
    except PermissionError:
        return True
    return False


def _is_users_table(path: Path) -> bool:
    """Whether a file is a workbook or a CSV that is not one of our exports, and so may be the only copy."""
    suffix = path.suffix.lower()
    if suffix not in (".xlsx", ".csv"):
        return False
    if suffix == ".csv":
        with path.open("rb") as file:
            header = file.readline(2**20).decode(errors="replace")
        ours = "|".join(re.escape(method.id) for method in METHODS)
        return not re.fullmatch(rf"\ufeffrow_*,(.*,)?({ours})_*\r\n", header)
    try:
        with zipfile.ZipFile(path) as book:
            sheets = re.findall(rb'<sheet name="([^"]*)"', book.read("xl/workbook.xml"))
    except (zipfile.BadZipFile, KeyError):
        return True
    return sheets[:1] + sheets[-1:] != [b"comparison", b"clusters"]
