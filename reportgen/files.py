"""Paths, and writing a file so that nobody ever sees half of it."""

import os
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path


def expanded(path: str | os.PathLike[str]) -> Path:
    """A path with "~" replaced."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on an unknown user)


def source_path(data: object) -> Path | None:
    """Where the data is, if it is a file or a folder."""
    return expanded(data).absolute() if isinstance(data, str | os.PathLike) else None


def replace_files(contents: Mapping[Path, bytes], *, durable: bool = True) -> None:
    """Write every file beside its target, and only then swap them in: a full disk replaces none."""
    drafts: dict[Path, Path] = {}
    try:
        for target, content in {path.resolve(): content for path, content in contents.items()}.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = drafts[target] = target.with_name(f".reportgen-{secrets.token_hex(8)}.tmp")
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(content)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
        for target, draft in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
