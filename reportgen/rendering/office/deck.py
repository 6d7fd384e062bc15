"""What is on each slide. templates/slides.html names the report's parts; here they are fetched and fitted."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bs4 import Tag
from rich.cells import cell_len

from reportgen.rendering.office.runs import Run, runs_of
from reportgen.rendering.office.source import CellLook, Picture, Source, cells_of, column_shares, picture
from reportgen.rendering.page import Page
from reportgen.rendering.remarks import place_after

MAX_SLIDES = 30
# In inches: what is left of a slide under its title.
BODY_WIDTH, BODY_HEIGHT = 12.1, 5.5
LINE_POINTS = 20
TABLE_POINTS = (20, 18, 16, 14, 12)
FORMULA_ZOOM = 2.2


@dataclass(frozen=True)
class Line:
    """A paragraph of a slide's text."""

    runs: list[Run]
    depth: int = 0
    marker: str | None = "•"

    @property
    def height(self) -> float:
        """In inches."""
        return text_height(self.runs, LINE_POINTS, BODY_WIDTH - 0.5 * (self.depth + 1))


@dataclass(frozen=True)
class Grid:
    """A table, or as much of one as fits. Its first row is the heading."""

    rows: list[list[tuple[list[Run], CellLook]]]
    shares: list[float]
    points: int = TABLE_POINTS[0]

    def row_height(self, at: int) -> float:
        """In inches."""
        cells = zip(self.rows[at], self.shares, strict=False)
        return max(
            text_height(runs, self.points, share * BODY_WIDTH - sum(cell_margins(look)))
            for (runs, look), share in cells
        )

    @property
    def height(self) -> float:
        """In inches."""
        return sum(map(self.row_height, range(len(self.rows))))


@dataclass(frozen=True)
class Slide:
    """From the top: the title, the lines, a formula, and a figure or a table."""

    title: str
    chapter: str
    lines: list[Line] = field(default_factory=list)
    formula: tuple[Picture, str] | None = None
    figure: tuple[Picture, str] | None = None
    """These two with their descriptions."""
    grid: Grid | None = None
    notes: list[list[Run]] = field(default_factory=list)

    @property
    def lines_height(self) -> float:
        """In inches."""
        return sum(line.height for line in self.lines)

    @property
    def formula_size(self) -> tuple[float, float]:
        """In inches."""
        if not self.formula:
            return 0, 0
        drawn = self.formula[0]
        zoom = min(FORMULA_ZOOM, BODY_WIDTH / drawn.width, BODY_HEIGHT / 2 / drawn.height)
        return zoom * drawn.width, zoom * drawn.height

    @property
    def room(self) -> float:
        """The inches that are left for a figure or a table."""
        gaps = 0.2 * (bool(self.lines) + bool(self.formula))
        return BODY_HEIGHT - self.lines_height - self.formula_size[1] - gaps


def cell_margins(look: CellLook) -> tuple[float, float]:
    """Left and right, in inches. Words keep away from the number in the cell before them."""
    return (0.03, 0.08) if look.is_right else (0.2, 0.03)


def text_height(runs: Sequence[Run], points: float, inches: float) -> float:
    """A generous guess, since the reader's font is not known. A Hangul syllable is two cells and one em."""
    ems = 0.55 * cell_len("".join(run.text for run in runs))
    across = inches * 72 / points
    # Lines break between words, and so are not full.
    lines = 1 if ems <= across else math.ceil(ems / (0.88 * across))
    return (1.33 * lines + 0.3) * points / 72


def plan_slides(page: Page) -> list[Slide]:
    """From the cover on. The instructor's remarks come on top of MAX_SLIDES."""
    report, plan = Source(page.fill()), Source(page.fill("slides.html"))
    planned = [(section, list(_fitted(_slide(section, report)))) for section in plan.tree.find_all("section")]
    for section, slides in reversed(planned):
        if section.has_attr("data-optional") and 1 + sum(len(each) for _, each in planned) > MAX_SLIDES:
            slides.clear()
    deck = [slide for _, slides in planned for slide in slides]
    for box in report.tree.select(".remark"):
        chapter = _chapter_of(box)
        at = place_after(chapter, [slide.chapter for slide in deck], list(page.outline.entries))
        deck[at:at] = [each for slide in _remark_slides(box, chapter, report) for each in _fitted(slide)]
    return [_cover(report), *deck]


def _cover(report: Source) -> Slide:
    details = report.tree.select(".cover p:not(.title, .edition)")
    lines = [Line(runs, marker=None) for line in details if (runs := runs_of(line))]
    summary = report.tree.find(id="summary")
    title = report.tree.title.text if report.tree.title else ""
    return Slide(title, "", lines, notes=_notes(summary) if summary else [])


def _slide(section: Tag, report: Source) -> Slide:
    part = report.tree.find(id=str(section["data-part"]))
    assert part and section.h1
    lines = [Line(runs_of(item)) for item in section.find_all("li")]
    chapter = str(section["data-chapter"]) or _chapter_of(part)
    slide = Slide(" ".join(section.h1.text.split()), chapter, lines, notes=_notes(part))
    if start := str(section["data-formula"]):
        displayed = (image for image in report.displayed if str(image["alt"]).startswith(start))
        slide = replace(slide, formula=_described(next(displayed, None)))
    if part.table:
        return replace(slide, grid=_grid(part.table, report))
    return replace(slide, figure=_described(part.select_one("img.plot")))


def _chapter_of(part: Tag) -> str:
    heading = part if part.name == "h1" else part.find_previous("h1")
    return str(heading["id"]) if heading else ""


def _notes(part: Tag) -> list[list[Run]]:
    """The report's own text: the section in which the part stands, and the part's caption and note."""
    heading = part if part.name in ("h1", "h2") else part.find_previous(["h1", "h2"])
    blocks = part.select("figcaption, caption, .note")
    for block in heading.find_next_siblings() if heading else ():
        if block.name in ("h1", "h2"):
            break
        if block.name in ("p", "ul", "ol"):
            blocks += block.find_all("li") or [block]
    return [runs_of(block) for block in blocks]


def _described(image: Tag | None) -> tuple[Picture, str] | None:
    drawn = picture(image) if image else None
    return (drawn, str(image["alt"])) if image and drawn else None


def _grid(table: Tag, report: Source) -> Grid:
    rows = [[(runs_of(cell), report.look(cell)) for cell in row] for row in cells_of(table)]
    return Grid(rows, column_shares(table))


def _fitted(slide: Slide) -> Iterator[Slide]:
    """A table in the largest type that fits. If none does, it goes on over further slides."""
    if slide.grid is None:
        yield slide
        return
    for points in TABLE_POINTS:
        grid = replace(slide.grid, points=points)
        if grid.height <= slide.room:
            yield replace(slide, grid=grid)
            return
    heading, *rows = grid.rows
    while rows:
        shown = [heading, rows.pop(0)]
        if replace(grid, rows=shown).height > slide.room and (halves := _halved(shown[1])):
            rows[:0] = halves
            continue
        while rows and replace(grid, rows=[*shown, rows[0]]).height <= slide.room:
            shown.append(rows.pop(0))
        yield replace(slide, grid=replace(grid, rows=shown))


def _halved(row: list[tuple[list[Run], CellLook]]) -> list[list[tuple[list[Run], CellLook]]]:
    """Two rows, which share the words of the longest cell between them. None if it has one word."""
    texts = ["".join(run.text for run in runs) for runs, _ in row]
    at = texts.index(max(texts, key=len))
    words = re.findall(r"\S+\s*", texts[at])
    halves = words[: len(words) // 2], words[len(words) // 2 :]
    return [[*row[:at], ([Run("".join(half))], row[at][1]), *row[at + 1 :]] for half in halves if all(halves)]


def _remark_slides(box: Tag, chapter: str, report: Source) -> Iterator[Slide]:
    """A new slide starts when one is full, and after a displayed formula or a table."""
    title, *blocks = box.select("p, li, pre, table")
    slide = empty = Slide(title.text, chapter)
    for block in blocks:
        displayed = [image.extract() for image in block.select(":scope > .display img")]
        for line in _lines(block) if block.name != "table" else ():
            if slide.lines and replace(slide, lines=[*slide.lines, line]).room < 0:
                yield slide
                slide = empty
            slide = replace(slide, lines=[*slide.lines, line])
        shown = [replace(empty, formula=_described(image)) for image in displayed]
        for last in [*shown, *([replace(empty, grid=_grid(block, report))] if block.name == "table" else [])]:
            joined = replace(last, lines=slide.lines)
            is_crowded = joined.room < (BODY_HEIGHT / 2 if joined.grid else 0)
            yield from (slide, last) if is_crowded else (joined,)
            slide = empty
    if slide.lines:
        yield slide


def _lines(block: Tag) -> list[Line]:
    if block.name == "pre":
        return [Line([Run(text)], marker=None) for text in block.text.splitlines()]
    item = block if block.name == "li" else block.find_parent("li")
    runs, depth, marker = runs_of(block), max(0, len(block.find_parents(["ul", "ol"])) - 1), None
    # Where items have blank lines between them, their text is in paragraphs, of which the first is marked.
    if item and item.parent and block in (item, item.p):
        number = int(str(item.parent.get("start", "1"))) + len(item.find_previous_siblings("li"))
        marker = "•" if item.parent.name == "ul" else f"{number}."
    # A paragraph that is longer than a slide is cut between its sentences.
    lines: list[list[Run]] = [[]]
    for piece in (replace(run, text=text) for run in runs for text in re.split(r"(?<=[.?!] )", run.text)):
        if lines[-1] and text_height([*lines[-1], piece], LINE_POINTS, BODY_WIDTH - 1) > BODY_HEIGHT - 1:
            lines.append([])
        lines[-1].append(piece)
    return [Line(line, depth, marker) for line in lines if any(run.text.strip() for run in line)]
