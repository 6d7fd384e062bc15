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


def spare_name(folder: Path) -> Path:
    """A name in the folder that no file has."""
    return folder / f".reportgen-{secrets.token_hex(8)}.tmp"


def replace_files(contents: Mapping[Path, bytes], *, durable: bool = True) -> None:
    """Write every file beside its target, and only then swap them in: either all are replaced, or none."""
    drafts: dict[Path, Path] = {}
    try:
        for target, content in {path.resolve(): content for path, content in contents.items()}.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = drafts[target] = spare_name(target.parent)
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(content)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
        _swap_in(drafts)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _swap_in(drafts: Mapping[Path, Path]) -> None:
    """On Windows a file that was opened meanwhile cannot be replaced. The earlier ones are then put back."""
    copies = {target: spare_name(target.parent) for target in list(drafts)[:-1] if target.exists()}
    swapped = []
    try:
        for target, copy in copies.items():
            shutil.copy2(target, copy)
        for target, draft in drafts.items():
            draft.replace(target)
            swapped.append(target)
    except OSError as error:
        for done in swapped:
            if done in copies:
                copies[done].replace(done)
            else:
                done.unlink()
        if isinstance(error, PermissionError):
            raise PermissionError(f"{target} is open in another program; close it and run again") from error
        raise
    finally:
        for copy in copies.values():
            copy.unlink(missing_ok=True)
