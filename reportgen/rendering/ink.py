"""A typeset formula as PDF drawing commands.

WeasyPrint's general SVG painter spends a sixth of a PDF's time on the outlines of the formulas' letters.
They are all filled shapes in one colour, and need nothing of it.
"""

import re
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from reportgen.rendering.formulas import INK

_SEGMENT = re.compile(r"([A-Za-z])([^A-Za-z]*)")
_OPERATORS = {"M": "m", "L": "l", "Q": "c", "C": "c", "Z": "h"}
_COLOUR = " ".join(f"{part / 255:.4f}" for part in bytes.fromhex(INK[1:]))


@dataclass(frozen=True)
class Ink:
    """Takes an image's place in WeasyPrint's cache of images, and so has the two methods that it calls."""

    view_box: tuple[float, ...]
    commands: str

    def get_intrinsic_size(self, *_: object) -> tuple[float, float, float]:
        """Width, height and their ratio."""
        width, height = self.view_box[2:]
        return width, height, width / height

    def draw(self, stream: Any, width: float, height: float, *_: object) -> None:
        """Fill a box of this size, whose top left corner is the origin."""
        left, top, own_width, own_height = self.view_box
        across, down = width / own_width, height / own_height
        placing = f"{across:.5f} 0 0 {down:.5f} {-left * across:.4f} {-top * down:.4f} cm"
        stream.stream.append(f"q {placing} {_COLOUR} rg\n{self.commands}\nQ".encode())


def ink_of(svg: bytes) -> Ink | None:
    """None for any picture but a formula in plain ink, such as a figure, or a remark's boxed formula."""
    if INK.encode() not in svg or b"<text" in svg:
        return None
    root = fromstring(svg)
    if not len(root) or not all(map(_is_plain, root)):
        return None
    return Ink(tuple(map(float, root.attrib["viewBox"].split())), "\n".join(map(_filled, root)))


def _is_plain(shape: Element) -> bool:
    geometry = shape.attrib.keys() - {"fill"}
    is_outline = geometry == {"d"} and set(re.findall("[A-Za-z]", shape.attrib["d"])) <= _OPERATORS.keys()
    # ziamath draws some rules in black, whatever the formula's colour.
    return (is_outline or geometry == {"x", "y", "width", "height"}) and shape.get("fill") in (INK, "black")


def _filled(shape: Element) -> str:
    if "d" not in shape.attrib:
        return "{x} {y} {width} {height} re f".format_map(shape.attrib)
    commands: list[str] = []
    pen: list[str] = []
    for letter, text in _SEGMENT.findall(shape.attrib["d"]):
        numbers = text.split()
        commands += [*(_cubic(pen, numbers) if letter == "Q" else numbers), _OPERATORS[letter]]
        pen = numbers[-2:]
    return " ".join([*commands, "f"])


def _cubic(start: list[str], quadratic: list[str]) -> list[str]:
    """The same curve with two control points, since a PDF has none with one."""
    x0, y0, x1, y1, x2, y2 = map(float, start + quadratic)
    controls = ((x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3, (x2 + 2 * x1) / 3, (y2 + 2 * y1) / 3)
    return [*(f"{each:.2f}" for each in controls), *quadratic[2:]]
