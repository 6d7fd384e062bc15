"""All that the page remembers: the data, what was entered, and what has been made of them."""

import hashlib
import os
import re
import secrets
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING

import reportgen
from reportgen.arguments import arguments_of
from reportgen.errors import InputError
from reportgen.settings import BUNDLED, MAX_SEED
from reportgen.web.choices import COLUMN_FIELDS, LAYOUT_FIELDS, VALUE_FIELDS, assignment, report_settings
from reportgen.web.job import Job

if TYPE_CHECKING:
    from reportgen.data.reading import Reading

HOMEWORK = "homework"
FILES = {
    "html": "report.html",
    "pdf": "report.pdf",
    "docx": "report.docx",
    "pptx": "slides.pptx",
    "ipynb": "lab.ipynb",
    "xlsx": "tables.xlsx",
    "csv": "clusters.csv",
    "json": "results.json",
    HOMEWORK: "homework",
}
_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Command:
    """The words after `reportgen`, short of --out. A path among them is a file in the workspace."""

    words: tuple[str | Path, ...]

    def shown(self, product: str) -> str:
        """As it would be typed in the folder that holds the files."""
        words = [word.name if isinstance(word, Path) else word for word in self.words]
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        return join(["reportgen", *words, "--out", FILES[product]])


class Workspace:
    """Its files are all under `folder`, which the server deletes on exit."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.data: str | Path | None = None
        self.roster: Path | None = None
        # The default seed is public, and would let students make the key.
        self.entered = {"seed": str(secrets.randbelow(MAX_SEED))}
        self.reading: Reading | None = None
        self.commands: dict[str, Command] = {}
        self.errors: dict[str, str] = {}
        """These two for the "report" and the HOMEWORK."""
        self.job: Job | None = None

    @property
    def is_busy(self) -> bool:
        """Whether a job is running."""
        return self.job is not None and self.job.state == "running"

    def keep(self, name: str, content: IO[bytes]) -> Path:
        """An upload, under its own name if any system can store that."""
        path = (
            self.folder
            / secrets.token_hex(8)
            / (_UNSAFE.sub("_", name)[-_LONGEST_NAME:].strip(". ") or "data")
        )
        path.parent.mkdir()
        with path.open("wb") as file:
            shutil.copyfileobj(content, file)
        return path

    def update(self, entered: Mapping[str, str], data: str | Path | None = None) -> None:
        """Take what the form sent, and other data if there is any, and read it anew."""
        outdated: tuple[str, ...] = ()
        if data is not None and (isinstance(data, Path) or data in BUNDLED):
            self.data, outdated = data, (*COLUMN_FIELDS, *LAYOUT_FIELDS, *VALUE_FIELDS)
        elif any(entered.get(name, "") != self.entered.get(name, "") for name in LAYOUT_FIELDS):
            outdated = COLUMN_FIELDS
        self.entered = {name: text for name, text in entered.items() if not name.startswith(outdated)}
        self.reading = None if outdated else self.reading
        self.job, self.commands, self.errors = None, {}, {}
        for kind, command_for in (("report", self._report_command), (HOMEWORK, self._homework_command)):
            try:
                if command := command_for():
                    self.commands[kind] = command
            except InputError as error:
                self.errors[kind] = self.without_paths(str(error))

    def start(self, product: str) -> None:
        """Make one of FILES, unless what was entered has an error."""
        if (folder := self._folder_of(product)) is None:
            return
        command = self.commands[HOMEWORK if product == HOMEWORK else "report"]
        arguments = [*map(str, command.words), "--out", str(folder / FILES[product])]
        self.job = Job(product, arguments, self.folder / "cache", lambda: _pack(folder, FILES[product]))

    def made(self, product: str) -> Path | None:
        """The file to download, if it has been made from just what is entered now."""
        if (folder := self._folder_of(product)) is None or (
            self.is_busy and self.job and self.job.product == product
        ):
            return None
        files = folder.with_name(f"{Path(FILES[product]).stem}.zip"), folder / FILES[product]
        return next((path for path in files if path.is_file()), None)

    def without_paths(self, message: str) -> str:
        """A message as it would be in the folder that holds the files."""
        return re.sub(re.escape(str(self.folder)) + r"([/\\][0-9a-f]{16})([/\\]files)?[/\\]", "", message)

    def _report_command(self) -> Command | None:
        if self.data is None:
            return None
        settings = report_settings(str(self.data), self.entered)
        self.reading = reportgen.inspect(str(self.data), settings)
        words: list[str | Path] = ["--data", self.data, *arguments_of(settings)]
        if remarks := self.entered.get("remarks", "").strip():
            path = self.folder / _digest(remarks) / "remarks.md"
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(remarks.encode())
            words += ["--remarks", path]
        return Command(tuple(words))

    def _homework_command(self) -> Command:
        options = arguments_of(assignment(self.entered, has_roster=self.roster is not None))
        return Command((HOMEWORK, *(("--roster", self.roster) if self.roster else ()), *options))

    def _folder_of(self, product: str) -> Path | None:
        command = self.commands.get(HOMEWORK if product == HOMEWORK else "report")
        return self.folder / _digest((command, product)) / "files" if command and product in FILES else None


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def _pack(folder: Path, name: str) -> None:
    """The homework, and a notebook with its data, are several files but one download."""
    if sum(path.is_file() for path in folder.rglob("*")) > 1:
        shutil.make_archive(str(folder.with_name(Path(name).stem)), "zip", folder)
