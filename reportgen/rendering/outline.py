"""Numbering and cross-references. As in LaTeX, one pass collects the numbers and the next prints them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

Kind = Literal["front", "chapter", "appendix", "section", "table", "figure"]

HEADINGS_IN_ONE_COLUMN = 24


@dataclass(frozen=True)
class Entry:
    """A numbered part of the report."""

    key: str
    kind: Kind
    number: str
    title: str


class Outline:
    """The parts met in one pass, and those known from the pass before."""

    def __init__(self, earlier: "Outline | None" = None) -> None:
        self.entries: dict[str, Entry] = {}
        self.known: Mapping[str, Entry] = earlier.entries if earlier else {}
        self.is_first_pass = earlier is None
        self.counts: Counter[Kind] = Counter()
        self.prefix = ""
        self.explained: set[str] = set()

    def enter(self, kind: Kind, key: str, title: str = "") -> Entry:
        """Number a new part."""
        if key in self.entries:
            raise ValueError(f"two parts of the report are both called {key!r}")
        self.counts[kind] += 1
        count = self.counts[kind]
        number = "" if kind == "front" else f"{self.prefix}{count}"
        if kind in ("chapter", "appendix"):
            number = str(count) if kind == "chapter" else ascii_uppercase[count - 1]
            self.prefix = f"{number}."
            self.counts["section"] = self.counts["table"] = self.counts["figure"] = 0
        self.entries[key] = Entry(key, kind, number, title)
        return self.entries[key]

    def first_time(self, topic: str) -> bool:
        """True once for each topic, so that a recurring table is explained only where it first appears."""
        is_new = topic not in self.explained
        self.explained.add(topic)
        return is_new

    def find(self, key: str) -> Entry:
        """Raises KeyError on the second pass if the report has no such part."""
        return Entry(key, "section", "0", "") if self.is_first_pass else self.known[key]

    @property
    def headings(self) -> list[Entry]:
        """The chapters and sections, in order."""
        return [entry for entry in self.known.values() if entry.kind not in ("table", "figure")]

    @property
    def columns(self) -> list[list[Entry]]:
        """The contents: if long, in two columns that part at the first chapter past the middle."""
        headings = self.headings
        if len(headings) <= HEADINGS_IN_ONE_COLUMN:
            return [headings]
        middle = len(headings) // 2
        cut = next(at for at in range(middle, len(headings)) if headings[at].kind != "section")
        return [headings[:cut], headings[cut:]]
