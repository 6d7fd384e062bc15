"""Messages and progress on stderr: a live bar on a terminal, plain lines anywhere else."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress


class Terminal:
    """Use it in a `with` block, which clears the bar."""

    def __init__(self, quiet: bool) -> None:
        self.quiet = quiet
        self.stage: str | None = None
        self.bar: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()

    def say(self, *lines: str) -> None:
        """Printed unless quiet."""
        if not self.quiet:
            self.warn(*lines)

    def warn(self, *lines: str) -> None:
        """Printed even when quiet."""
        self._clear()
        # A reader that has gone away, such as `head`, is no reason to lose the report.
        with suppress(OSError):
            for line in lines:
                print(line, file=sys.stderr)

    def progress(self, stage: str, done: int, total: int) -> None:
        """Advance the bar, or name a new stage."""
        if self.quiet:
            return
        if sys.stderr.isatty():
            bar = self.bar or self._start_bar()
            bar.update(bar.task_ids[0], description=stage, completed=done, total=total)
        elif stage != self.stage:
            self.say(f"{stage}...")
        self.stage = stage

    def _start_bar(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn

        spinner = SpinnerColumn("dots" if sys.stderr.encoding.lower().startswith("utf") else "line")
        columns = spinner, "{task.description}", BarColumn(), MofNCompleteColumn()
        self.bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
        self.bar.add_task("")
        self.bar.start()
        return self.bar

    def _clear(self) -> None:
        if self.bar:
            self.bar.stop()
            self.bar = None
