"""Marks on the files that people go on to edit, by which a later run knows that nothing would be lost."""

import hashlib
import io
import json
import zipfile
from pathlib import Path
from typing import Any

_COMMENT = b"reportgen"


def zipped(files: dict[str, bytes]) -> bytes:
    """An archive without dates, so that equal files give equal bytes. Its comment is the seal."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = _COMMENT
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def sealed_archive(content: bytes) -> bytes:
    """An Office file with the seal, which is gone once a program saves the file."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return zipped({name: archive.read(name) for name in archive.namelist()})


def sealed_notebook(notebook: dict[str, Any], data: bytes) -> dict[str, Any]:
    """With digests of its cells and of the data file that goes with it."""
    seal = {"cells": _digest_of_cells(notebook), "data": hashlib.sha256(data).hexdigest()}
    return notebook | {"metadata": notebook["metadata"] | {"reportgen": seal}}


def is_sealed(path: Path) -> bool:
    """Whether an Office file or a notebook is as reportgen wrote it. Running a notebook changes nothing."""
    try:
        if path.suffix.lower() == ".ipynb":
            notebook = json.loads(path.read_bytes())
            return bool(notebook["metadata"]["reportgen"]["cells"] == _digest_of_cells(notebook))
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _COMMENT
    except (OSError, ValueError, LookupError, TypeError, zipfile.BadZipFile):
        return False


def is_data_of(notebook: Path, data: Path) -> bool:
    """Whether a file is the very one that was written with this notebook."""
    try:
        digest = json.loads(notebook.read_bytes())["metadata"]["reportgen"]["data"]
        return bool(digest == hashlib.sha256(data.read_bytes()).hexdigest())
    except (OSError, ValueError, LookupError, TypeError):
        return False


def _digest_of_cells(notebook: dict[str, Any]) -> str:
    sources = ["".join(cell["source"]) for cell in notebook["cells"]]
    return hashlib.sha256(json.dumps([source for source in sources if source]).encode()).hexdigest()
