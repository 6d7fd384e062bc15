"""One command, running in a process of its own so that it can be cancelled."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import psutil

State = Literal["running", "done", "failed", "cancelled"]


class Job:
    """`reportgen ARGUMENTS`. `then` is called once it has written its files."""

    def __init__(self, product: str, arguments: Sequence[str], cache: Path, then: Callable[[], None]) -> None:
        self.product = product
        self.state: State = "running"
        self.stage = "Reading"
        self.messages: list[str] = []
        self._process = psutil.Popen(
            [sys.executable, "-m", "reportgen", *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"PYTHONIOENCODING": "utf-8", "REPORTGEN_CACHE": str(cache)},
        )
        self._follower = threading.Thread(target=self._follow, args=(then,), daemon=True)
        self._follower.start()

    def cancel(self) -> None:
        """End it and its workers. Windows has no gentler way, and a run replaces no file before its end."""
        if self.state == "running":
            self.state = "cancelled"
            with suppress(psutil.Error):
                workers = self._process.children(recursive=True)
                self._process.kill()
                for worker in workers:
                    with suppress(psutil.Error):
                        worker.kill()
        self._follower.join(timeout=5)

    def _follow(self, then: Callable[[], None]) -> None:
        assert self._process.stderr
        with self._process.stderr as lines:
            for line in map(str.strip, lines):
                if line.endswith("...") and " " not in line:
                    self.stage = line.removesuffix("...")
                else:
                    self.messages.append(line)
        has_succeeded = self._process.wait() == 0
        if self.state == "running":
            # With a failed method, the status is not 0 but the rest is written.
            with suppress(OSError):
                then()
            self.state = "done" if has_succeeded else "failed"
