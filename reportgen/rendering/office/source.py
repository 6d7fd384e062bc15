"""What Word and PowerPoint take from the page: its tree, its figures as bitmaps, and its tables' look."""

import re
from base64 import b64decode
from dataclasses import dataclass

import resvg_py
from bs4 import BeautifulSoup, Tag
from rich.cells import cell_len

from reportgen.plots.fonts import TEXT_FONTS

# Every Korean Windows has it, and Office brings it to a Mac.
FONT = "맑은 고딕"
NAVY, ORANGE, INK, GREY, CREAM = "1F4468", "B8500A", "1D2733", "56616D", "FBF5EE"

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CLASS_RULE = re.compile(r"^((?:\.[\w-]+(?:, )?)+) \{ background: #(\w{6});( color: #fff;)? \}", re.MULTILINE)
_WIDTH = re.compile(r"width: ([\d.]+)%")


@dataclass(frozen=True)
class Picture:
    """A figure or a formula, with its size in print."""

    svg: str
    width: float
    height: float
    """Inches."""

    def png(self, pixels_across: int) -> bytes:
        """As a bitmap."""
        fonts = [str(font.path) for font in TEXT_FONTS]
        png = resvg_py.svg_to_bytes(
            self.svg, width=pixels_across, dpi=72, background="#fff", skip_system_fonts=True, font_files=fonts
        )
        return bytes(png)


@dataclass(frozen=True)
class CellLook:
    """What the style sheet makes of a table's cell."""

    is_right: bool
    is_bold: bool
    fill: str | None
    colour: str | None


class Source:
    """A filled template."""

    def __init__(self, html: str) -> None:
        self.tree = BeautifulSoup(_NOT_XML.sub("", html), "lxml")
        self.shades = {
            name: (fill.upper(), "FFFFFF" if is_dark else None)
            for names, fill, is_dark in _CLASS_RULE.findall(self.tree.style.text if self.tree.style else "")
            for name in re.findall(r"[\w-]+", names)
        }
        self.displayed = self.tree.select(".display img")
        # A bar only repeats the number beside it, and is drawn by CSS.
        for table in self.tree.select("table:has(.bar)"):
            for cell in table.select("tr > :last-child"):
                cell.decompose()

    def look(self, cell: Tag) -> CellLook:
        """A cell's alignment, weight and shading."""
        own, row = cell.get_attribute_list("class"), cell.parent.get_attribute_list("class")  # type: ignore[union-attr]
        is_heading = cell.find_parent("thead") is not None
        fill, colour = next((self.shades[name] for name in own if name in self.shades), (None, None))
        is_right = "n" in own or "name" in own or "right" in str(cell.get("style"))
        return CellLook(is_right, is_heading or "chosen" in own + row, fill, NAVY if is_heading else colour)


def cells_of(table: Tag) -> list[list[Tag]]:
    """Row by row."""
    return [list(row.find_all(["th", "td"])) for row in table.find_all("tr")]


def column_shares(table: Tag) -> list[float]:
    """Each column's share of the table's width: as the template says, or else by its longest text."""
    rows = cells_of(table)
    stated = [_WIDTH.search(str(cell.get("style"))) for cell in rows[0]]
    longest = [
        3 + max(min(cell_len(row[at].text.strip()), 40) for row in rows[1:] or rows if row[at:])
        for at in range(len(stated))
    ]
    spare = max(0.0, 100 - sum(float(width[1]) for width in stated if width))
    unstated = sum(length for length, width in zip(longest, stated, strict=True) if not width)
    widths = [
        float(width[1]) if width else max(4, spare * length / unstated)
        for length, width in zip(longest, stated, strict=True)
    ]
    return [width / sum(widths) for width in widths]


def picture(image: Tag) -> Picture | None:
    """An <img> of ours. None for any other, such as a logo in the user's template."""
    head, _, encoded = str(image["src"]).partition(",")
    if head != "data:image/svg+xml;base64":
        return None
    svg = b64decode(encoded).decode()
    box = re.search(r'viewBox="([^"]*)"', svg)
    if box is None:
        return None
    _, _, width, height = map(float, box[1].split())
    return Picture(svg, width / 72, height / 72)
