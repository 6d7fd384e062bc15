"""Finished tasks on disk. Whatever goes wrong here costs a recomputation and nothing else."""

import hashlib
import os
import pickle
import platform
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from platformdirs import user_cache_path

from reportgen.files import replace_files
from reportgen.tasks.versions import code_fingerprint

MAX_BYTES = 256 * 2**20


class Cache:
    """A folder of values by task key, trimmed on leaving a `with` block."""

    def __init__(self, folder: Path | None = None, max_bytes: int = MAX_BYTES) -> None:
        self.folder = (
            folder or Path(os.environ.get("REPORTGEN_CACHE") or user_cache_path("reportgen")) / "results"
        )
        self.max_bytes = max_bytes
        self.salt = code_fingerprint() + platform.machine()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.trim()

    def load(self, key: str) -> Any:
        """Raises KeyError for an entry that is missing, fails its checksum or cannot be unpickled."""
        path = self._path(key)
        try:
            value = pickle.loads(zlib.decompress(path.read_bytes()))
        except Exception as error:
            raise KeyError(key) from error
        with suppress(OSError):
            os.utime(path)
        return value

    def store(self, key: str, value: Any) -> None:
        """Keep a value, if the folder can be written."""
        # Level 0 compresses nothing, but adds the checksum.
        content = zlib.compress(pickle.dumps(value, pickle.HIGHEST_PROTOCOL), level=0)
        with suppress(OSError):
            # Entries derive from the user's data, so only the user may read them.
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            replace_files({self._path(key): content}, durable=False)

    def trim(self) -> None:
        """Delete the entries used longest ago until the rest fit."""
        entries = []
        for path in self.folder.glob("*"):
            with suppress(OSError):
                entries.append((path.stat(), path))
        total = 0
        for stat, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            total += stat.st_size
            if total > self.max_bytes:
                with suppress(OSError):
                    path.unlink()

    def _path(self, key: str) -> Path:
        return self.folder / hashlib.sha256((self.salt + key).encode()).hexdigest()
